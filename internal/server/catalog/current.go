package catalog

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/server/contest"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/snapshot"
)

// Current holds the catalog that is in force. It is safe for concurrent use.
type Current struct {
	course  *problem.Course
	dataDir string
	list    Lister
	catalog atomic.Pointer[Catalog]
	loading sync.Mutex
}

// Open loads a course for the first time.
func Open(course *problem.Course, dataDir string, list Lister) (*Current, error) {
	c := &Current{course: course, dataDir: dataDir, list: list}
	loaded, err := Load(course, dataDir, list)
	c.catalog.Store(loaded)
	return c, err
}

// Get returns the catalog.
func (c *Current) Get() *Catalog { return c.catalog.Load() }

// Reload reads the course again. If that has a fault, the catalog stays as it was.
func (c *Current) Reload() error {
	return c.ReloadIf(func(_, _ *Catalog) error { return nil })
}

// ReloadIf is Reload, with a check that can refuse the new catalog before anyone sees it.
func (c *Current) ReloadIf(check func(before, after *Catalog) error) error {
	c.loading.Lock()
	defer c.loading.Unlock()
	loaded, err := Load(c.course, c.dataDir, c.list)
	if err != nil {
		return err
	}
	if err := check(c.Get(), loaded); err != nil {
		return err
	}
	loaded.Reloads = c.Get().Reloads + 1
	c.catalog.Store(loaded)
	c.Prune()
	return nil
}

// Prune removes the files of earlier versions. Only the server that has the data folder may call it.
func (c *Current) Prune() {
	// What cannot be removed only takes room, and goes next time.
	_ = snapshot.Prune(snapshot.BlobDir(c.dataDir), c.Get().Versions())
}

// Repair writes again the files of a problem's version that are damaged or missing. It takes them from the course, so
// it fails if one of those very files has been edited since the course was loaded.
func (c *Current) Repair(problemID string) error {
	c.loading.Lock()
	defer c.loading.Unlock()
	dir := snapshot.BlobDir(c.dataDir)
	entry, found := c.Get().Entry(problemID)
	if !found || snapshot.Verify(dir, entry.Version) == nil {
		return nil
	}
	// Even if it fails, or gives another version, it has written the files that are unchanged.
	_, publishErr := snapshot.Publish(entry.Problem, dir)
	if err := snapshot.Verify(dir, entry.Version); err != nil {
		return fmt.Errorf("reload the course, and rejudge %s: %w", problemID, errors.Join(err, publishErr))
	}
	return nil
}

// Task tells the queue how a problem is judged now.
func (c *Current) Task(problemID string) (model.Task, bool) {
	entry, found := c.Get().Entry(problemID)
	if !found {
		return model.Task{}, false
	}
	// Each event shows a counterexample only if it allows them.
	isWanted := slices.ContainsFunc(entry.Uses, func(e *contest.Event) bool { return e.Counterexamples })
	task := model.Task{Version: entry.Version, Counterexample: isWanted}
	if entry.missing != nil {
		task.Obstacle = "The server cannot run this problem's tests: " + entry.missing.Error()
	}
	return task, true
}
