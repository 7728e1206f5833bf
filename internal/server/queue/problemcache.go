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

// shelf has the versions of problems that a worker has loaded.
type shelf struct {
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
	// The shelf's mutex guards users, and bundle once there are none.
	users   int
	loading sync.Mutex
	bundle  *snapshot.Bundle

	searching sync.Mutex
	oracle    *stress.Oracle
	// unfit says that the problem cannot be searched.
	unfit bool
}

// take returns a version, which stays until it is put back.
func (s *shelf) take(hash string, source snapshot.Source) (*version, error) {
	v := &version{hash: hash}
	s.mutex.Lock()
	if i := slices.IndexFunc(s.versions, func(other *version) bool { return other.hash == hash }); i >= 0 {
		v = s.versions[i]
		s.versions = slices.Delete(s.versions, i, i+1)
	}
	s.versions = slices.Insert(s.versions, 0, v)
	v.users++
	s.mutex.Unlock()
	if err := s.load(v, source); err != nil {
		s.putBack(v)
		return nil, err
	}
	return v, nil
}

func (s *shelf) load(v *version, source snapshot.Source) error {
	v.loading.Lock()
	defer v.loading.Unlock()
	if v.bundle != nil {
		return nil
	} else if s.borrowed {
		source = nil
	}
	b, err := snapshot.Open(s.dir, v.hash, source)
	if err != nil {
		return errors.Join(err, s.trim())
	}
	if _, err := s.engine.CheckLanguages(b.Problem); err != nil {
		return errors.Join(err, b.Close())
	}
	s.mutex.Lock()
	v.bundle = b
	s.mutex.Unlock()
	s.evict()
	_ = s.trim() // the next load tries again
	return nil
}

func (s *shelf) trim() error {
	if s.borrowed {
		return nil
	}
	return snapshot.Trim(s.dir, s.limit)
}

func (s *shelf) putBack(v *version) {
	s.mutex.Lock()
	v.users--
	s.mutex.Unlock()
	if s.evict() {
		_ = s.trim() // the next load tries again
	}
}

// evict closes the idle versions that are superseded or over the limits, and reports whether there were any.
func (s *shelf) evict() bool {
	var evicted []*version
	var size int64
	problems := map[string]bool{}
	s.mutex.Lock()
	s.versions = slices.DeleteFunc(s.versions, func(v *version) bool {
		if v.bundle == nil {
			return v.users == 0
		}
		id := v.bundle.Problem.ID
		// The one used last stays whatever its size, or each job would fetch it again.
		over := len(problems) >= mostLoaded || len(problems) > 0 && !s.borrowed && size+v.bundle.Size > s.limit
		if v.users == 0 && (over || problems[id]) {
			evicted = append(evicted, v)
			return true
		}
		problems[id], size = true, size+v.bundle.Size
		return false
	})
	s.mutex.Unlock()
	for _, v := range evicted {
		v.close()
	}
	return evicted != nil
}

// close is for when no job is left.
func (s *shelf) close() {
	for _, v := range s.versions {
		v.close()
	}
}

func (v *version) close() {
	if v.oracle != nil {
		v.oracle.Close()
	}
	v.bundle.Close()
}

// explain says only once that a problem cannot be searched.
func (v *version) explain(ctx context.Context, e *engine.Engine, s *submission.Submission, language string) (_ *result.Counterexample, err error) {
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
