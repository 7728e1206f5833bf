// Package watch repeats a task each time that files are saved.
package watch

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/judge/judge/internal/util/text"
)

const (
	// debounce is how long the files must rest before the task starts: one save is often several events.
	debounce   = 100 * time.Millisecond
	maxFolders = 2000
)

// Config says what to watch.
type Config struct {
	// Paths are files, or folders with all that is in them. Each may go and come back.
	Paths []string
	// Matters picks the files within a folder whose changes count.
	Matters func(path string) bool
	// Skip is a folder that the task itself writes to.
	Skip string
}

type watcher struct {
	Config
	events *fsnotify.Watcher
	// targets has each of Paths, absolute, and what it is a link to. folders has those within the targets.
	targets []string
	folders map[string]bool
}

// Run calls task at once, and again after each save, until ctx ends. A save cancels a
// task that is under way, and no two overlap. The error is a failure to watch.
func Run(ctx context.Context, config Config, task func(context.Context)) error {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return fmt.Errorf("cannot watch files: %w", err)
	}
	defer func() { _ = events.Close() }()
	w := &watcher{Config: config, events: events}
	stop := func() {}
	defer func() { stop() }()
	due := time.NewTimer(0)
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-due.C:
			// Watching comes first, so that no save falls between it and the task's reading.
			if err := w.scan(); err != nil {
				return err
			}
			stop = start(ctx, task)
			continue
		case event := <-events.Events:
			if !w.counts(event) {
				continue
			}
		case err := <-events.Errors:
			// Lost events may have been a save, and a file that has just gone was one.
			if !errors.Is(err, fsnotify.ErrEventOverflow) && !errors.Is(err, fs.ErrNotExist) {
				return fmt.Errorf("cannot watch files: %w", err)
			}
		}
		stop()
		due.Reset(debounce)
	}
}

// start runs a task, and returns a function that cancels it and waits for its end.
func start(ctx context.Context, task func(context.Context)) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	done := make(chan struct{})
	go func() {
		defer close(done)
		task(ctx)
	}()
	return func() {
		cancel()
		<-done
	}
}

// scan watches folders and never files, since many editors save by replacing the file.
func (w *watcher) scan() error {
	w.targets = nil
	w.folders = map[string]bool{}
	for _, path := range w.Paths {
		path, err := filepath.Abs(path)
		if err != nil {
			return err
		}
		// A folder is reported under one name only, so each goes by its real one.
		w.targets = append(w.targets, filepath.Join(resolve(filepath.Dir(path)), filepath.Base(path)), resolve(path))
	}
	for _, target := range w.targets {
		if err := errors.Join(w.addParent(target), w.addFolders(target)); err != nil {
			return fmt.Errorf("cannot watch %s: %w", target, err)
		}
	}
	return nil
}

func resolve(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}

// addParent watches the nearest folder above a path that exists.
func (w *watcher) addParent(path string) error {
	parent := filepath.Dir(path)
	err := w.events.Add(parent)
	if errors.Is(err, fs.ErrNotExist) && parent != path {
		return w.addParent(parent)
	}
	info, _ := os.Stat(path)
	if errors.Is(err, fs.ErrPermission) && info != nil && info.IsDir() {
		return nil // it is watched from within
	}
	return err
}

func (w *watcher) addFolders(root string) error {
	return filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || !entry.IsDir():
			return nil // the task reports what cannot be read
		case path != root && w.skips(path):
			return fs.SkipDir
		case len(w.folders) == maxFolders:
			return fmt.Errorf("it has more than the limit of %d folders", maxFolders)
		}
		w.folders[path] = true
		if err := w.events.Add(path); !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) {
			return err
		}
		return nil
	})
}

func (w *watcher) skips(folder string) bool {
	_, err := os.Stat(filepath.Join(folder, "pyvenv.cfg"))
	return err == nil || text.IsClutter(filepath.Base(folder)) || folder == resolve(w.Skip)
}

// counts reports whether an event may change what the task reads.
func (w *watcher) counts(event fsnotify.Event) bool {
	path := filepath.Clean(event.Name)
	leadsToTarget := func(target string) bool {
		return target == path || strings.HasPrefix(target, path+string(filepath.Separator))
	}
	switch {
	case event.Op == fsnotify.Chmod:
		return false
	case w.folders[path] || slices.ContainsFunc(w.targets, leadsToTarget):
		return true
	case !w.folders[filepath.Dir(path)] || text.IsClutter(filepath.Base(path)):
		return false
	}
	if info, err := os.Lstat(path); err == nil && info.IsDir() {
		return !w.skips(path)
	}
	return w.Matters(path)
}
