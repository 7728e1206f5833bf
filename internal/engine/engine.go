// Package engine builds a submission, runs its cases and gives the verdicts.
// Every command judges through it, and none has a rule of its own.
package engine

import (
	"cmp"
	"context"
	"errors"
	"runtime"

	"github.com/judge/judge/internal/engine/sandbox"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/language/builtin"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/cache"
)

// Config sets up an engine. Its zero value suits most uses.
type Config struct {
	// Isolation is the strongest that works, if empty.
	Isolation sandbox.Level
	// Jobs is how many programs run at once, and the number of CPUs if 0.
	Jobs int
	// Languages are the built-in ones, if nil.
	Languages []*language.Language
	// Hide lists more folders that no sandbox may read, even if they lie within a toolchain's.
	Hide []string
	// FreshOnly gives every case a process of its own, also where it could share one.
	FreshOnly bool
	// OneOff says that the engine judges one submission, so it starts no sandbox that this is unlikely to need. If no
	// isolation works at all, the result then says so, and New does not.
	OneOff bool
	// Starting is how the sandboxes are started.
	Starting sandbox.Starting
}

// Engine judges submissions. It is safe for concurrent use.
type Engine struct {
	store     *cache.Cache
	host      *sandbox.Host
	languages []*language.Language
	slots     chan struct{}
	hide      []string
	freshOnly bool

	courses    memo[*problem.Course, []*language.Language]
	toolchains memo[any, language.Toolchain]
	canaries   memo[canaryKey, struct{}]
}

// New opens the cache and finds the isolation that this machine gives.
func New(config Config) (*Engine, error) {
	store, err := cache.Open()
	if err != nil {
		return nil, err
	}
	config.Jobs = cmp.Or(config.Jobs, runtime.GOMAXPROCS(0))
	host, err := newHost(config, store.Scratch())
	if err != nil {
		return nil, errors.Join(err, store.Close())
	}
	if config.Languages == nil {
		config.Languages = builtin.Languages()
	}
	slots := make(chan struct{}, config.Jobs)
	e := &Engine{store: store, host: host, languages: config.Languages, slots: slots, hide: config.Hide}
	e.freshOnly = config.FreshOnly
	e.canaries.life = canaryLife
	return e, nil
}

func newHost(config Config, scratch string) (*sandbox.Host, error) {
	if config.OneOff && config.Isolation == "" {
		// The build takes one sandbox, and so does each job.
		return sandbox.NewOneOffHost(1+config.Jobs, scratch), nil
	}
	return sandbox.NewHost(config.Isolation, scratch, config.Starting)
}

// Close waits for the sandboxes to end, and removes the scratch files.
func (e *Engine) Close() error {
	e.host.Close()
	return e.store.Close()
}

// Host returns the maker of the engine's sandboxes.
func (e *Engine) Host() *sandbox.Host { return e.host }

// CacheDir returns where builds are kept.
func (e *Engine) CacheDir() string { return e.store.Dir() }

// Scratch returns a folder that no sandbox can read, and that goes when the engine is closed or killed.
func (e *Engine) Scratch() string { return e.store.Scratch() }

// Jobs returns how many programs run at once.
func (e *Engine) Jobs() int { return cap(e.slots) }

// Toolchain finds a language's toolchain, once.
func (e *Engine) Toolchain(ctx context.Context, l *language.Language) (language.Toolchain, error) {
	var key any = l.ID
	if l.Origin != "" {
		key = l // a course that is read again may define it otherwise
	}
	return e.toolchains.get(ctx, key, func() (language.Toolchain, error) { return l.Locate(ctx, e.store) })
}

// occupy waits for a free job, and returns the function that frees it.
func (e *Engine) occupy(ctx context.Context) (release func(), err error) {
	select {
	case e.slots <- struct{}{}:
		return func() { <-e.slots }, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
