// Package parallel does work in parallel and delivers the results in order.
package parallel

import (
	"context"
	"sync"
)

// Each calls work for 0 to n-1, at most jobs at a time, and passes each result
// to emit as soon as all before it are done. Calls of emit do not overlap.
// When emit returns false, or ctx ends, work in progress is cancelled and
// nothing more is emitted.
func Each[T any](
	ctx context.Context, n, jobs int,
	work func(ctx context.Context, i int) T,
	emit func(i int, result T) bool,
) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var (
		mutex            sync.Mutex
		started, emitted int
		done             = map[int]T{}
		workers          sync.WaitGroup
	)
	for range min(max(jobs, 1), n) {
		workers.Go(func() {
			mutex.Lock()
			defer mutex.Unlock()
			for started < n && ctx.Err() == nil {
				i := started
				started++
				done[i] = unlocked(&mutex, func() T { return work(ctx, i) })
				for result, ready := done[emitted]; ready && ctx.Err() == nil; result, ready = done[emitted] {
					delete(done, emitted)
					if !emit(emitted, result) {
						cancel()
					}
					emitted++
				}
			}
		})
	}
	workers.Wait()
}

func unlocked[T any](mutex *sync.Mutex, f func() T) T {
	mutex.Unlock()
	defer mutex.Lock()
	return f()
}
