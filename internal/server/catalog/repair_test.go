package catalog

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/server/snapshot"
	"github.com/judge/judge/internal/util/testenv"
)

func TestRepairNeverPutsAnEditIntoAVersion(t *testing.T) {
	dir := t.TempDir()
	data := t.TempDir()
	testenv.WriteTree(t, dir, map[string]string{
		"problems/echo.yaml": "title: Echo", "cases/echo/1.in": "in", "cases/echo/1.ans": "out",
	})
	course, err := problem.OpenCourse(dir)
	if err != nil {
		t.Fatal(err)
	}
	current, err := Open(course, data, nil)
	if err != nil {
		t.Fatal(err)
	}
	task, _ := current.Task("echo")
	emptyEveryBlob := func() {
		blobs, _ := filepath.Glob(filepath.Join(snapshot.BlobDir(data), "*"))
		for _, blob := range blobs {
			if err := os.Truncate(blob, 0); err != nil {
				t.Fatal(err)
			}
		}
	}
	emptyEveryBlob()
	if err := current.Repair("echo"); err != nil {
		t.Fatal(err)
	}
	if err := snapshot.Verify(snapshot.BlobDir(data), task.Version); err != nil {
		t.Fatal(err)
	}
	emptyEveryBlob()
	testenv.WriteTree(t, dir, map[string]string{"cases/echo/1.ans": "edited"})
	if err := current.Repair("echo"); err == nil || !strings.Contains(err.Error(), "reload the course") {
		t.Errorf("got %v", err)
	}
}
