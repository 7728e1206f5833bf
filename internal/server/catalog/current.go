package catalog

import (
	"sync"
	"sync/atomic"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/snapshot"
)

// Current holds the catalog that is in force. It is safe for concurrent use.
type Current struct {
	course  *problem.Course
	dataDir string
	catalog atomic.Pointer[Catalog]
	loading sync.Mutex
}

// Open loads a course for the first time.
func Open(course *problem.Course, dataDir string) (*Current, error) {
	c := &Current{course: course, dataDir: dataDir}
	loaded, err := Load(course, dataDir)
	c.catalog.Store(loaded)
	return c, err
}

// Get returns the catalog.
func (c *Current) Get() *Catalog { return c.catalog.Load() }

// Reload reads the course again. If that has a fault, the catalog stays as it was.
func (c *Current) Reload() error {
	c.loading.Lock()
	defer c.loading.Unlock()
	loaded, err := Load(c.course, c.dataDir)
	if err != nil {
		return err
	}
	c.catalog.Store(loaded)
	c.Prune()
	return nil
}

// Prune removes the files of earlier versions. Only the server that has the data folder may call it.
func (c *Current) Prune() {
	// What cannot be removed only takes room, and goes next time.
	_ = snapshot.Prune(snapshot.BlobDir(c.dataDir), c.Get().Versions())
}

// Task tells the queue how a problem is judged now.
func (c *Current) Task(problemID string) (model.Task, bool) {
	entry, found := c.Get().Entry(problemID)
	if !found {
		return model.Task{}, false
	}
	return model.Task{Version: entry.Version, Counterexample: entry.Event.Counterexamples}, true
}
