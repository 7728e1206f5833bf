package watch

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/fsnotify/fsnotify"
)

func check(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func write(name, contents string) error {
	return errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, []byte(contents), 0o644))
}

func isPython(path string) bool { return strings.HasSuffix(path, ".py") }

// watching runs a task that reads a file and then lasts until it is cancelled.
// The result waits for it to read some text.
func watching(t *testing.T, target, file string) (await func(want string)) {
	read := make(chan string, 1000)
	ended := make(chan error)
	go func() {
		ended <- Run(t.Context(), Config{Paths: []string{target}, Matters: isPython}, func(ctx context.Context) {
			data, _ := os.ReadFile(file)
			read <- string(data)
			<-ctx.Done()
		})
	}()
	t.Cleanup(func() { check(t, <-ended) })
	return func(want string) {
		t.Helper()
		for got := "?"; got != want; {
			select {
			case got = <-read:
			case <-time.After(time.Minute):
				t.Fatalf("no task read %q", want)
			}
		}
	}
}

func TestEveryWayToSave(t *testing.T) {
	for _, target := range []string{"work/src/mine.py", "work", "work/"} {
		t.Run(target, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			file := filepath.Join(dir, "work/src/mine.py")
			check(t, write(file, "first"))
			await := watching(t, dir+"/"+target, file)
			await("first")
			check(t, write(file, "in place"))
			await("in place")
			check(t, write(file+".tmp", "renamed"), os.Rename(file+".tmp", file))
			await("renamed")
			check(t, os.Remove(file))
			await("")
			check(t, write(file, "made again"))
			await("made again")
			check(t, os.RemoveAll(filepath.Join(dir, "work")))
			await("")
			check(t, write(file, "in new folders"))
			await("in new folders")
			check(t, write(file, "last"))
			await("last")
		})
	}
}

func TestLinkIsFollowed(t *testing.T) {
	file := filepath.Join(t.TempDir(), "real.py")
	link := filepath.Join(t.TempDir(), "link.py")
	check(t, write(file, "first"), os.Symlink(file, link))
	await := watching(t, link, link)
	await("first")
	check(t, write(file, "second"))
	await("second")
}

func TestWhatCounts(t *testing.T) {
	dir := resolve(t.TempDir())
	events, err := fsnotify.NewWatcher()
	check(t, err)
	for _, name := range []string{"env/pyvenv.cfg", "cache/a.py", "src/a.py"} {
		check(t, write(dir+"/work/"+name, ""))
	}
	defer events.Close()
	config := Config{Paths: []string{dir + "/work"}, Matters: isPython, Skip: dir + "/work/cache"}
	w := &watcher{Config: config, events: events}
	check(t, w.scan())
	for name, want := range map[string]bool{
		"work/a.py": true, "work/src/a.py": true, "work/src": true,
		"beside.py": false, "work/run.log": false, "work/.#a.py": false,
		"work/env/a.py": false, "work/cache": false, "work/cache/a.py": false,
	} {
		if got := w.counts(fsnotify.Event{Name: filepath.Join(dir, name), Op: fsnotify.Write}); got != want {
			t.Errorf("a write to %s counts: %v", name, got)
		}
	}
}
