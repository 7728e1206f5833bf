package java

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/util/cache"
	"github.com/judge/judge/internal/util/lazy"
)

const oldestRelease = 11

type jdk struct {
	home, release, identity string
	// readable is the home, and what its links lead to.
	readable []string
	store    *cache.Cache
}

// plainEnv overrides every variable through which a user adds options.
var plainEnv = []string{"JAVA_TOOL_OPTIONS=", "_JAVA_OPTIONS=", "JDK_JAVA_OPTIONS=", "JDK_JAVAC_OPTIONS=", "CLASSPATH="}

var (
	releaseLine    = lazy.Regexp(`(?m)^JAVA_VERSION="(.+)"`)
	leadingNumber  = lazy.Regexp(`^\d+`)
	releaseSetting = lazy.Regexp(`(?m)^\s*java\.version = (.+)$`)
	homeSetting    = lazy.Regexp(`(?m)^\s*java\.home = (.+)$`)
)

func locate(ctx context.Context, store *cache.Cache) (language.Toolchain, error) {
	found, err := onPath(ctx)
	if home := os.Getenv("JAVA_HOME"); err != nil && filepath.IsAbs(home) {
		if other, otherErr := follow(ctx, filepath.Join(home, "bin", "javac")); otherErr == nil {
			found, err = other, nil
		}
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		return nil, &language.MissingError{
			Language: "Java",
			Advice:   fmt.Sprintf("%v; install a JDK, version %d or later", err, oldestRelease),
		}
	}
	found.store = store
	return found, nil
}

func onPath(ctx context.Context) (*jdk, error) {
	command, err := exec.LookPath("javac")
	if err != nil {
		return nil, errors.New("there is no javac on PATH")
	}
	return follow(ctx, command)
}

// follow finds the JDK behind a javac. It starts one only for a shim, or a JDK with no release file.
func follow(ctx context.Context, javac string) (*jdk, error) {
	resolved, _ := filepath.EvalSymlinks(javac)
	home := filepath.Dir(filepath.Dir(resolved))
	description, _ := os.ReadFile(filepath.Join(home, "release"))
	if release := releaseLine().FindSubmatch(description); release != nil {
		return inspect(home, string(release[1]))
	}
	// The settings go to standard error, which Ask drops.
	ask := exec.CommandContext(ctx, javac, "-J-XshowSettings:properties", "-version")
	ask.Env = append(os.Environ(), plainEnv...)
	settings, _ := ask.CombinedOutput()
	named := homeSetting().FindSubmatch(settings)
	release := releaseSetting().FindSubmatch(settings)
	if named == nil || release == nil {
		return nil, fmt.Errorf("%s does not lead to a JDK", javac)
	}
	return inspect(string(named[1]), string(release[1]))
}

func inspect(home, release string) (*jdk, error) {
	if major, _ := strconv.Atoi(leadingNumber().FindString(release)); major < oldestRelease {
		return nil, fmt.Errorf("%s is Java %s", home, release)
	}
	j := &jdk{home: home, release: release, readable: append(linksOut(home), home)}
	j.identity = language.Identify(release, j.tool("java"), filepath.Join(home, "lib", "modules"))
	_, err := os.Stat(j.tool("java"))
	return j, err
}

// linksOut finds the settings and libraries that a distribution keeps
// elsewhere, as in /etc/java*. Those for remote management may hold passwords.
func linksOut(home string) (links []string) {
	for _, dir := range []string{"conf", "lib"} {
		links = append(links, filepath.Join(home, dir))
		_ = fs.WalkDir(os.DirFS(filepath.Join(home, dir)), ".", func(name string, entry fs.DirEntry, err error) error {
			if err == nil && entry.Type()&fs.ModeSymlink != 0 && !strings.HasPrefix(name, "management") {
				links = append(links, filepath.Join(home, dir, name))
			}
			return nil // what cannot be listed is of no use to a sandbox either
		})
	}
	return links
}

func (j *jdk) tool(name string) string { return filepath.Join(j.home, "bin", name) }

func (j *jdk) Version() string { return "Java " + j.release }
