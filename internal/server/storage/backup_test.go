package storage_test

import (
	"context"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/judge/judge/internal/server/storage"
)

func TestBackupDuringWritesHasAllThatWasAcknowledged(t *testing.T) {
	r, dir := withStudent(t)
	var acknowledged atomic.Int64
	var writer sync.WaitGroup
	ctx, stop := context.WithCancel(t.Context())
	defer writer.Wait()
	defer stop()
	_, err := handIn(r, storage.Cap{})
	succeed(t, err)
	acknowledged.Store(1)
	writer.Go(func() {
		for ctx.Err() == nil {
			id, err := handIn(r, storage.Cap{})
			acknowledged.Store(id)
			if err != nil {
				t.Error(err)
				return
			}
		}
	})
	for range 4 {
		restored := t.TempDir()
		least := acknowledged.Load()
		target := filepath.Join(restored, storage.File)
		succeed(t, storage.Backup(dir, target))
		entries, _ := os.ReadDir(restored)
		if info, err := os.Stat(target); err != nil || info.Mode().Perm() != 0o600 || len(entries) != 1 {
			t.Fatal(info, entries, err)
		} else if err := storage.Backup(dir, target); !isRefusal(err) {
			t.Errorf("a second backup to the file: %v", err)
		}
		copied := openFolder(t, restored)
		all, err := copied.Submissions(storage.Filter{})
		if err != nil || int64(len(all)) < least {
			t.Fatalf("%d of %d, %v", len(all), least, err)
		} else if files, err := copied.Files(all[0].ID); len(files) != 2 {
			t.Error(files, err)
		}
	}
}

func TestFailedBackupLeavesNothing(t *testing.T) {
	dir := t.TempDir()
	out := t.TempDir()
	if err := storage.Backup(dir, filepath.Join(out, "copy.db")); !isRefusal(err) {
		t.Errorf("with no record: %v", err)
	}
	succeed(t, os.WriteFile(filepath.Join(dir, storage.File), []byte("this is not a database"), 0o600))
	err := storage.Backup(dir, filepath.Join(out, "copy.db"))
	if left, _ := os.ReadDir(out); err == nil || len(left) > 0 {
		t.Error(left, err)
	}
}
