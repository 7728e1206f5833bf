// Package golang judges Go source. It calls the compiler and the linker
// itself, which is several times faster than the go command and leaves a
// submission no say in the build.
package golang

import (
	"context"
	"fmt"
	"go/version"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
	"github.com/judge/judge/internal/util/cache"
)

const canary = `package main; import "os"; func main() { os.Stdout.WriteString("ok") }`

// oldestRelease is the first Go that compiles the driver. No flag of a later one may be used.
const oldestRelease = "go1.18"

// Language describes Go.
func Language() *language.Language {
	return &language.Language{
		ID: "go", Name: "Go", Aliases: []string{"golang"}, Suffixes: []string{".go"}, Companions: []string{"go.mod"},
		Starter:     starter,
		Locate:      locate,
		Canary:      language.File{Name: "canary.go", Data: []byte(canary)},
		OutOfMemory: regexp.MustCompile(`(?m)^fatal error: (runtime: )?(out of memory|cannot allocate memory)`),
		Deadlock:    regexp.MustCompile(`(?m)^fatal error: all goroutines are asleep`),
		Crash:       goroutineLine(),
		Tidy:        tidy,
		Runners:     []language.Runner{runner},
		Calls: &language.Calls{
			Request: request,
			Style: value.Style{
				Scalar: scalar, Record: recordParts,
				Names: map[value.Kind]string{value.KindList: "a slice", value.KindFloat: "a float64"},
			},
			Show:      language.ShowPositional(codeStyle),
			Signature: signature, Declarations: declarations,
			Steps: steps, Comment: "//", Paste: paste,
		},
	}
}

// RuntimeEnv tells Go's runtime the limits. One CPU keeps the collector's
// cost, and so the verdict, the same on every machine.
func RuntimeEnv(limits problem.Limits) []string {
	return []string{"GOMAXPROCS=1", memorySetting(limits)}
}

func memorySetting(limits problem.Limits) string {
	const unmanaged = 4 << 20 // the program's code, which the runtime does not count
	return fmt.Sprintf("GOMEMLIMIT=%d", max(limits.Memory*4/5-unmanaged, 1<<20))
}

type toolchain struct {
	root, release, tools, identity string
	library                        *library
}

// plainEnv overrides every setting of the user's that could change a build.
var plainEnv = []string{
	"GOENV=off", "GOFLAGS=", "GOTOOLCHAIN=local", "GOWORK=off", "GO111MODULE=off", "GOPROXY=off", "CGO_ENABLED=0",
	"GOROOT=", "GOOS=" + runtime.GOOS, "GOARCH=" + runtime.GOARCH, "GOAMD64=", "GOARM64=", "GOEXPERIMENT=",
	"GOFIPS140=", "GODEBUG=", "GOCACHEPROG=", "GOTMPDIR=",
}

func locate(ctx context.Context, store *cache.Cache) (language.Toolchain, error) {
	command, err := exec.LookPath("go")
	if err != nil {
		return nil, &language.MissingError{
			Language: "Go",
			Advice:   "there is no go on PATH; get it from https://go.dev/dl/",
		}
	}
	resolved, _ := filepath.EvalSymlinks(command)
	t, err := inspect(filepath.Dir(filepath.Dir(resolved)))
	if err != nil { // a shim
		var root string
		if root, err = language.Ask(ctx, plainEnv, command, "env", "GOROOT"); err == nil {
			t, err = inspect(root)
		}
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		return nil, &language.MissingError{
			Language: "Go",
			Advice:   fmt.Sprintf("%s does not lead to a toolchain (%v)", command, err),
		}
	}
	if t.isBefore(oldestRelease) {
		return nil, &language.MissingError{
			Language: "Go",
			Advice: fmt.Sprintf("%s is %s, and %s or later is needed; get it from https://go.dev/dl/",
				command, t.release, oldestRelease),
		}
	}
	t.library, err = openLibrary(t, store)
	return t, err
}

func inspect(root string) (*toolchain, error) {
	t := &toolchain{root: root, tools: filepath.Join(root, "pkg", "tool", runtime.GOOS+"_"+runtime.GOARCH)}
	if _, err := os.Stat(filepath.Join(t.tools, "compile")); err != nil {
		return nil, err
	}
	versionFile, err := os.ReadFile(filepath.Join(root, "VERSION"))
	t.release, _, _ = strings.Cut(string(versionFile), "\n")
	t.identity = language.Identify(t.release+" "+libraryFlags,
		filepath.Join(t.tools, "compile"), filepath.Join(t.tools, "link"))
	return t, err
}

// isBefore reports whether the toolchain is older than a release. A development build is taken to be new.
func (t *toolchain) isBefore(release string) bool {
	return version.IsValid(t.release) && version.Compare(t.release, release) < 0
}

func (t *toolchain) Version() string { return "Go " + strings.TrimPrefix(t.release, "go") }
