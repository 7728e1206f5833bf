package grade

import (
	"cmp"
	"context"
	"sync"

	"github.com/judge/judge/internal/util/parallel"
)

// forEach does some steps, as many at once as the engine has jobs. It stops at the first error.
func (g *Grading) forEach(ctx context.Context, count int, step func(ctx context.Context, i int) error) error {
	var first error
	parallel.Each(ctx, count, g.engine.Jobs(), step, func(_ int, err error) bool {
		first = err
		return err == nil
	})
	return cmp.Or(ctx.Err(), first)
}

// startProgress returns a function to call as each of some steps ends, from any goroutine.
func (g *Grading) startProgress(total int) (stepEnded func()) {
	if g.request.NewProgress == nil {
		return func() {}
	}
	report := g.request.NewProgress()
	var mutex sync.Mutex
	done := 0
	return func() {
		mutex.Lock()
		defer mutex.Unlock()
		done++
		report(done, total)
	}
}
