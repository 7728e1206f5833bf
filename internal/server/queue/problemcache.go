package queue

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/server/snapshot"
	"github.com/judge/judge/internal/stress"
)

// mostLoaded bounds the problems in memory, each perhaps with an oracle's sandboxes.
const mostLoaded = 32

// problemCache has the versions of problems that a worker has loaded.
type problemCache struct {
	engine *engine.Engine
	dir    string
	// borrowed says that the folder is the server's own. Otherwise limit bounds its bytes.
	borrowed bool
	limit    int64

	mutex sync.Mutex
	// versions has the one used last in front.
	versions []*version
}

type version struct {
	hash string
	// The problemCache's mutex guards users, and bundle once there are none.
	users   int
	loading sync.Mutex
	bundle  *snapshot.Bundle

	checking sync.Mutex
	// testsWork says that the reference has passed the suites on this machine.
	testsWork bool

	searching sync.Mutex
	oracle    *stress.Oracle
	// unfit says that the problem cannot be searched.
	unfit bool
}

// take returns a version, which stays until it is put back.
func (c *problemCache) take(hash string, source snapshot.Source) (*version, error) {
	v := &version{hash: hash}
	c.mutex.Lock()
	if i := slices.IndexFunc(c.versions, func(other *version) bool { return other.hash == hash }); i >= 0 {
		v = c.versions[i]
		c.versions = slices.Delete(c.versions, i, i+1)
	}
	c.versions = slices.Insert(c.versions, 0, v)
	v.users++
	c.mutex.Unlock()
	if err := c.load(v, source); err != nil {
		c.putBack(v)
		return nil, err
	}
	return v, nil
}

func (c *problemCache) load(v *version, source snapshot.Source) error {
	v.loading.Lock()
	defer v.loading.Unlock()
	if v.bundle != nil {
		return nil
	}
	b, err := snapshot.Open(c.dir, v.hash, source)
	if err != nil {
		return errors.Join(err, c.trim())
	}
	if _, err := c.engine.CheckLanguages(b.Problem); err != nil {
		return errors.Join(err, b.Close())
	}
	c.mutex.Lock()
	v.bundle = b
	c.mutex.Unlock()
	c.evict()
	_ = c.trim() // the next load tries again
	return nil
}

func (c *problemCache) trim() error {
	if c.borrowed {
		return nil
	}
	return snapshot.Trim(c.dir, c.limit)
}

func (c *problemCache) putBack(v *version) {
	c.mutex.Lock()
	v.users--
	c.mutex.Unlock()
	if c.evict() {
		_ = c.trim() // the next load tries again
	}
}

// evict closes the idle versions that are superseded or over the limits, and reports whether there were any.
func (c *problemCache) evict() bool {
	var evicted []*version
	var size int64
	problems := map[string]bool{}
	c.mutex.Lock()
	c.versions = slices.DeleteFunc(c.versions, func(v *version) bool {
		if v.bundle == nil {
			return v.users == 0
		}
		id := v.bundle.Problem.ID
		// The one used last stays whatever its size, or each job would fetch it again.
		over := len(problems) >= mostLoaded || len(problems) > 0 && !c.borrowed && size+v.bundle.Size > c.limit
		if v.users == 0 && (over || problems[id]) {
			evicted = append(evicted, v)
			return true
		}
		problems[id] = true
		size += v.bundle.Size
		return false
	})
	c.mutex.Unlock()
	for _, v := range evicted {
		v.close()
	}
	return evicted != nil
}

// close is for when no job is left.
func (c *problemCache) close() {
	for _, v := range c.versions {
		v.close()
	}
}

func (v *version) close() {
	if v.oracle != nil {
		v.oracle.Close()
	}
	v.bundle.Close()
}

// checkTests returns an error if the reference fails a suite here. The tests were listed on the server's machine, and
// another version of a runner or a package may name them otherwise, or fail them.
func (v *version) checkTests(ctx context.Context, e *engine.Engine) error {
	v.checking.Lock()
	defer v.checking.Unlock()
	if v.testsWork {
		return nil
	}
	err := e.CheckTests(ctx, v.bundle.Problem)
	v.testsWork = err == nil
	return err
}

// explain searches for a counterexample. If the problem cannot be searched, only the first call gives an error.
func (v *version) explain(
	ctx context.Context, e *engine.Engine, s *submission.Submission, language string,
) (_ *result.Counterexample, err error) {
	if v.bundle.Problem.HasOnlySuites() {
		return nil, nil
	}
	v.searching.Lock()
	if v.oracle == nil && !v.unfit {
		v.oracle, err = stress.NewOracle(ctx, e, v.bundle.Problem)
		_, v.unfit = errors.AsType[*engine.UsageError](err)
	}
	oracle := v.oracle
	v.searching.Unlock()
	if oracle == nil {
		return nil, err
	}
	found, err := oracle.Explain(ctx, s, language)
	if err != nil {
		return nil, err
	}
	return found, nil
}
