package engine

import (
	"context"
	"sync"
	"time"
)

// failureLife is how long a failure is remembered. A server outlives a full disk, or a toolchain's absence.
const failureLife = 10 * time.Second

// memo computes a value for each key once, unless that was cancelled or failed.
type memo[K comparable, V any] struct {
	entries sync.Map
	// life, if not 0, is how long a value holds.
	life time.Duration
}

type memoEntry[V any] struct {
	sync.Mutex
	known bool
	since time.Time
	value V
	err   error
}

func (m *memo[K, V]) get(ctx context.Context, key K, compute func() (V, error)) (V, error) {
	stored, _ := m.entries.LoadOrStore(key, &memoEntry[V]{})
	entry := stored.(*memoEntry[V])
	entry.Lock()
	defer entry.Unlock()
	age := time.Since(entry.since)
	retry := entry.err != nil && age > failureLife
	expired := m.life > 0 && age > m.life
	if !entry.known || retry || expired {
		entry.value, entry.err = compute()
		entry.known = ctx.Err() == nil
		entry.since = time.Now()
	}
	return entry.value, entry.err
}
