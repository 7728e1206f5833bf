package files_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/judge/judge/internal/util/files"
)

func wantFile(t *testing.T, path, contents string, mode fs.FileMode) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil || string(data) != contents {
		t.Fatalf("%s holds %q (%v), want %q", path, data, err, contents)
	}
	if info, _ := os.Stat(path); info.Mode() != mode {
		t.Errorf("%s has mode %v, want %v", path, info.Mode(), mode)
	}
}

func TestReplaceKeepsPermissionsAndLinks(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	if err := files.Replace(path, []byte("old")); err != nil {
		t.Fatal(err)
	}
	wantFile(t, path, "old", 0o644)
	link := filepath.Join(t.TempDir(), "link")
	if err := errors.Join(os.Chmod(path, 0o660), os.Symlink(path, link)); err != nil {
		t.Fatal(err)
	}
	if err := files.Replace(link, []byte("new")); err != nil {
		t.Fatal(err)
	}
	wantFile(t, path, "new", 0o660)
}

func TestDraftOverwritesOnlyWithReplace(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, strings.Repeat("n", 255)) // the longest name that a file can have
	for _, step := range []struct {
		write   string
		finish  func(*files.Draft) error
		wantErr error
		want    string
	}{
		{"first", (*files.Draft).Create, nil, "first"},
		{"second", (*files.Draft).Create, fs.ErrExist, "first"},
		{"third", (*files.Draft).Replace, nil, "third"},
	} {
		draft, err := files.NewDraft(path, "draft-")
		if err != nil {
			t.Fatal(err)
		}
		_, err = draft.WriteString(step.write)
		if err := errors.Join(err, draft.Close()); err != nil {
			t.Fatal(err)
		}
		if err := step.finish(draft); !errors.Is(err, step.wantErr) {
			t.Errorf("%s: got %v, want %v", step.write, err, step.wantErr)
		}
		draft.Cleanup()
		wantFile(t, path, step.want, 0o600)
		if entries, _ := os.ReadDir(dir); len(entries) != 1 {
			t.Errorf("%s: the folder holds %v", step.write, entries)
		}
	}
}
