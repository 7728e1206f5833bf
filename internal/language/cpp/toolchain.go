package cpp

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/util/cache"
	"github.com/judge/judge/internal/util/lazy"
	"github.com/judge/judge/internal/util/text"
)

type toolchain struct {
	*dialect
	store                      *cache.Cache
	command, version, identity string
	isClang                    bool
	// env is all that the compiler gets, in the sandbox and out of it.
	env []string
	// readable is what the compiler needs, and libraries what a program does.
	readable, libraries []string
}

var (
	versionLine = lazy.Regexp(`(?m)^(gcc|.*clang) version (\S+)`)
	// GCC names itself, and Clang its folder.
	selfLine = lazy.Regexp(`(?m)^(?:COLLECT_GCC=|InstalledDir: )(.+)$`)
)

func (d *dialect) locate(ctx context.Context, store *cache.Cache) (language.Toolchain, error) {
	var fault error
	for _, name := range d.commands {
		command, err := exec.LookPath(name)
		if err != nil {
			continue
		}
		t, err := d.inspect(ctx, command)
		if err == nil {
			t.store = store
			return t, nil
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		fault = cmp.Or(fault, fmt.Errorf("%s does not lead to a compiler (%w)", command, err))
	}
	fault = cmp.Or(fault, fmt.Errorf("there is no %s on PATH; install the package %s, "+
		"or on macOS run xcode-select --install",
		strings.Join(d.commands, " or "), d.commands[0]))
	return nil, &language.MissingError{Language: d.name, Advice: fault.Error()}
}

// inspect asks a command, which may be a shim or ccache, for the compiler behind it.
func (d *dialect) inspect(ctx context.Context, command string) (*toolchain, error) {
	ask := exec.CommandContext(ctx, command, "-v")
	ask.Env = append(os.Environ(), "LC_ALL=C")
	said, err := ask.CombinedOutput()
	if err != nil {
		return nil, err
	}
	version := versionLine().FindSubmatch(said)
	self := selfLine().FindSubmatch(said)
	if version == nil || self == nil {
		return nil, errors.New("it is neither GCC nor Clang")
	}
	t := &toolchain{
		dialect: d,
		command: string(self[1]),
		version: "GCC " + string(version[2]),
		isClang: string(version[1]) != "gcc",
	}
	if t.isClang {
		t.command = filepath.Join(t.command, d.commands[1])
		t.version = "Clang " + string(version[2])
	}
	if t.command, err = exec.LookPath(t.command); err != nil {
		return nil, err
	}
	resolved, err := filepath.EvalSymlinks(t.command)
	if err != nil {
		return nil, err
	}
	if !t.isClang { // Clang takes its language from the name that it is called by
		t.command = resolved
	}
	t.identity = language.Identify(string(said), resolved)
	t.env = []string{"PATH=" + filepath.Dir(resolved) + ":/usr/bin:/bin", "LC_ALL=C"}
	t.addFolders(filepath.Dir(filepath.Dir(resolved)))
	if runtime.GOOS == "darwin" {
		if sdk, err := language.Ask(ctx, nil, "xcrun", "--show-sdk-path"); err == nil {
			t.env = append(t.env, "SDKROOT="+sdk)
		}
	}
	return t, nil
}

// addFolders takes only a compiler's own parts of its prefix, which may be a home folder.
func (t *toolchain) addFolders(prefix string) {
	t.readable = []string{t.command, "/usr/include", "/etc/ld.so.conf", "/etc/ld.so.conf.d"}
	if prefix == "/usr" {
		return
	}
	t.libraries = []string{filepath.Join(prefix, "lib64"), filepath.Join(prefix, "lib")}
	targets, _ := filepath.Glob(filepath.Join(prefix, "*-linux-*"))
	t.readable = slices.Concat(t.readable, t.libraries, targets)
	for _, name := range []string{"bin", "include", "libexec"} {
		t.readable = append(t.readable, filepath.Join(prefix, name))
	}
}

func (t *toolchain) Version() string { return t.version }

// compileOwn runs the compiler outside the sandbox, and so only on the judge's own code.
func (t *toolchain) compileOwn(ctx context.Context, dir string, args ...string) error {
	command := exec.CommandContext(ctx, t.command, args...)
	command.Dir = dir
	command.Env = slices.Concat(t.env, []string{"TMPDIR=" + dir})
	if said, err := command.CombinedOutput(); err != nil {
		complaint := text.Clip(string(bytes.TrimSpace(said)), 1000)
		return fmt.Errorf("cannot compile the judge's own code with %s: %w: %s", t.version, err, complaint)
	}
	return nil
}
