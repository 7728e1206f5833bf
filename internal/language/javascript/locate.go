package javascript

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/util/cache"
)

const firstMajor = 18

type toolchain struct {
	executable, release string
	readable, env       []string
}

func (t *toolchain) Version() string { return "Node.js " + t.release }

func locate(ctx context.Context, store *cache.Cache) (language.Toolchain, error) {
	missing := &language.MissingError{
		Language: "JavaScript",
		Advice:   fmt.Sprintf("there is no node on PATH; install Node.js %d or later", firstMajor),
	}
	for _, name := range []string{"node", "nodejs"} {
		command, err := exec.LookPath(name)
		if err != nil {
			continue
		}
		t, err := inspect(ctx, store, command)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if err == nil {
			return t, nil
		}
		missing.Advice = fmt.Sprintf("%s does not work as Node.js %d or later (%v)", command, firstMajor, err)
	}
	return nil, missing
}

// ask returns Node's version, a space, and the path of its executable.
func ask(ctx context.Context, command string) (string, error) {
	return language.Ask(ctx, []string{"NODE_OPTIONS=", "NODE_V8_COVERAGE="},
		command, "-p", `process.versions.node + " " + process.execPath`)
}

// recall saves a start of Node by keeping its answer in the cache. That answer counts only if the command is Node
// itself, since a version manager's shim may choose another Node each time.
func recall(ctx context.Context, store *cache.Cache, command string) (string, error) {
	const answerFile = "answer"
	target, err := filepath.EvalSymlinks(command)
	if err != nil {
		return "", err
	}
	var answer string
	var askErr error
	dir, err := store.Derive(language.Identify("node's answer", target), func(dir string) error {
		answer, askErr = ask(ctx, command)
		if askErr != nil {
			return askErr
		}
		return os.WriteFile(filepath.Join(dir, answerFile), []byte(answer), 0o644)
	})
	if answer != "" || askErr != nil {
		return answer, askErr
	}
	if err == nil && store.Check([]string{dir}) == nil {
		kept, err := os.ReadFile(filepath.Join(dir, answerFile))
		if err == nil && strings.HasSuffix(string(kept), " "+target) {
			return string(kept), nil
		}
	}
	return ask(ctx, command)
}

func inspect(ctx context.Context, store *cache.Cache, command string) (*toolchain, error) {
	answer, err := recall(ctx, store, command)
	if err != nil {
		return nil, err
	}
	t := &toolchain{}
	t.release, t.executable, _ = strings.Cut(answer, " ")
	var major int
	if _, err := fmt.Sscanf(t.release, "%d.", &major); err != nil || major < firstMajor {
		return nil, fmt.Errorf("its version is %.30q", t.release)
	}
	// Node refuses to start if it is denied OpenSSL's usual settings.
	t.env = []string{"OPENSSL_CONF=/dev/null", "UV_THREADPOOL_SIZE=1"}
	t.readable = []string{t.executable}
	// Debian keeps these parts of Node outside the executable.
	for _, part := range []string{"acorn", "acorn-walk", "cjs-module-lexer", "minimatch", "undici"} {
		t.readable = append(t.readable, "/usr/share/nodejs/"+part)
	}
	lib := filepath.Join(t.executable, "..", "..", "lib")
	if shared, _ := filepath.Glob(filepath.Join(lib, "libnode.so*")); len(shared) > 0 {
		t.readable = append(t.readable, lib)
		t.env = append(t.env, "LD_LIBRARY_PATH="+lib)
	}
	return t, nil
}
