package javascript

import (
	"context"
	"fmt"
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

func executableIn(answer string) string {
	_, executable, _ := strings.Cut(answer, " ")
	return executable
}

func inspect(ctx context.Context, store *cache.Cache, command string) (*toolchain, error) {
	question := []string{command, "-p", `process.versions.node + " " + process.execPath`}
	answer, err := language.Recall(ctx, store, []string{"NODE_OPTIONS=", "NODE_V8_COVERAGE="}, question, executableIn)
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
