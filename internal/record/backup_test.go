package record_test

import (
	"context"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/judge/judge/internal/record"
)

func TestBackupDuringWritesHasAllThatWasAcknowledged(t *testing.T) {
	r, dir := withStudent(t)
	var acknowledged atomic.Int64
	var writer sync.WaitGroup
	ctx, stop := context.WithCancel(t.Context())
	defer writer.Wait()
	defer stop()
	_, err := handIn(r, record.Cap{})
	succeed(t, err)
	acknowledged.Store(1)
	writer.Go(func() {
		for ctx.Err() == nil {
			id, err := handIn(r, record.Cap{})
			if acknowledged.Store(id); err != nil {
				t.Error(err)
				return
			}
		}
	})
	for range 4 {
		restored, least := t.TempDir(), acknowledged.Load()
		target := filepath.Join(restored, record.File)
		succeed(t, record.Backup(dir, target))
		entries, _ := os.ReadDir(restored)
		if info, err := os.Stat(target); err != nil || info.Mode().Perm() != 0o600 || len(entries) != 1 {
			t.Fatal(info, entries, err)
		} else if err := record.Backup(dir, target); !isRefusal(err) {
			t.Errorf("a second backup to the file: %v", err)
		}
		copied := openFolder(t, restored)
		all, err := copied.Submissions(record.Filter{})
		if err != nil || int64(len(all)) < least {
			t.Fatalf("%d of %d, %v", len(all), least, err)
		} else if files, err := copied.Files(all[0].ID); len(files) != 2 {
			t.Error(files, err)
		}
	}
}

func TestFailedBackupLeavesNothing(t *testing.T) {
	dir, out := t.TempDir(), t.TempDir()
	if err := record.Backup(dir, filepath.Join(out, "copy.db")); !isRefusal(err) {
		t.Errorf("with no record: %v", err)
	}
	succeed(t, os.WriteFile(filepath.Join(dir, record.File), []byte("this is not a database"), 0o600))
	err := record.Backup(dir, filepath.Join(out, "copy.db"))
	if left, _ := os.ReadDir(out); err == nil || len(left) > 0 {
		t.Error(left, err)
	}
}
