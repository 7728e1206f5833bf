package golang

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/cache"
)

// oldGo stands in for the go command of Go 1.18. It refuses a flag that is not in that release's "go help list".
const oldGo = `#!/bin/sh
for word; do
	case $word in
	-e | -f | -m | -u | -json | -compiled | -deps | -export | -find | -test | -tags | -trimpath | -gcflags=*) ;;
	-*) echo "flag provided but not defined: $word" >&2; exit 2 ;;
	esac
done
echo "runtime $0"
`

// locateRelease puts a toolchain with oldGo on PATH, and finds it.
func locateRelease(t *testing.T, release string) (language.Toolchain, error) {
	root := t.TempDir()
	compiler := filepath.Join("pkg", "tool", runtime.GOOS+"_"+runtime.GOARCH, "compile")
	for name, contents := range map[string]string{"VERSION": release, "bin/go": oldGo, compiler: ""} {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(contents), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PATH", filepath.Join(root, "bin"))
	t.Setenv("JUDGE_CACHE", t.TempDir())
	store, err := cache.Open()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { store.Close() })
	return locate(t.Context(), store)
}

func TestOldestGoIsGivenOnlyFlagsThatItKnows(t *testing.T) {
	old, err := locateRelease(t, "go1.18")
	if err != nil {
		t.Fatal(err)
	}
	file := language.File{Name: "mine.go", Data: []byte("package main\nfunc main() {}\n")}
	job := language.Job{Problem: problem.Plain("test"), Files: []language.File{file}}
	if _, err := old.Plan(t.Context(), job); err != nil {
		t.Fatal(err)
	}
	if !old.(*toolchain).library.holds("runtime") {
		t.Error("the library lacks what go list gave")
	}
}

func TestTooOldAGoIsNamed(t *testing.T) {
	_, err := locateRelease(t, "go1.17.13")
	missing, ok := errors.AsType[*language.MissingError](err)
	if !ok || !strings.Contains(missing.Advice, "is go1.17.13, and go1.18 or later is needed") {
		t.Errorf("got %v", err)
	}
}
