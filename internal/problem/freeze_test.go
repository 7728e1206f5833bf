package problem

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/judge/judge/internal/util/testenv"
)

func frozenProblem(t *testing.T, files map[string]string) (live, frozen *Problem) {
	dir := t.TempDir()
	testenv.WriteTree(t, dir, files)
	live, err := LoadFile(filepath.Join(dir, "problems", "sum.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	return live, live.Freeze()
}

func TestAFrozenProblemOutlivesItsFiles(t *testing.T) {
	live, frozen := frozenProblem(t, map[string]string{
		"problems/sum.yaml": "checker: checker\nmodules: [lib]\nfiles: {a.txt: {file: a.txt}}",
		"checker/main.py":   "checker", "lib/lib.py": "module", "a.txt": "file",
		"cases/sum/1.in": "", "cases/sum/1.ans": "3", "reference/sum/right.py": "reference",
	})
	state := func(p *Problem) []any {
		fingerprint, err := p.Fingerprint()
		search, searchErr := p.SearchFingerprint(fingerprint)
		references, listErr := p.References()
		if err := errors.Join(err, searchErr, listErr); err != nil {
			t.Fatal(err)
		}
		return []any{fingerprint, search, references}
	}
	want := state(live)
	if err := os.RemoveAll(live.Course.Dir); err != nil {
		t.Fatal(err)
	}
	testenv.WriteTree(t, live.Course.Dir, map[string]string{"languages.yaml": "new", "reference/sum/new.py": "new"})
	if diff := cmp.Diff(want, state(frozen)); diff != "" {
		t.Error(diff)
	}
	checker, _ := fs.Sub(frozen.Course.FS, "checker")
	if names, err := fs.Glob(checker, "*"); err != nil || len(names) != 1 {
		t.Errorf("the checker has %v: %v", names, err)
	}
}

func TestALargeFileThatChangesIsNeverRead(t *testing.T) {
	large := strings.Repeat("1", frozenMemory+1)
	live, frozen := frozenProblem(t, map[string]string{
		"problems/sum.yaml": "title: Sum", "cases/sum/1.in": large, "cases/sum/1.ans": "3",
	})
	if head, err := frozen.Cases[0].Input.Head(1); err != nil || !strings.HasPrefix(head, "1") {
		t.Fatalf("got %q, %v", head, err)
	}
	testenv.WriteTree(t, live.Course.Dir, map[string]string{"cases/sum/1.in": "2" + large})
	frozen.CopyLargeFiles(t.TempDir())
	if _, err := frozen.Cases[0].Input.Head(1); !errors.Is(err, errChanged) {
		t.Errorf("got %v", err)
	}
}
