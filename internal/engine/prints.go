package engine

import (
	"context"
	"slices"

	"github.com/judge/judge/internal/engine/sandbox"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
)

// A runtime that buffers standard output loses the buffer when the program crashes or is stopped. Writing each print
// at once would slow a program that prints much, and could change the order of its output. So the run that is judged
// keeps its buffer, and a second run without one gives the prints, and nothing else.

// plentyOfPrints is so much output that its last buffer is not worth a second run.
const plentyOfPrints = 64 << 10

// unbufferedPool returns sandboxes in which a program prints at once, or nil if it always does.
func (e *Engine) unbufferedPool(config sandbox.Config) *sandbox.Pool {
	i := slices.Index(config.Env, language.BufferedPrints)
	if i < 0 {
		return nil
	}
	config.Env = slices.Clone(config.Env)
	config.Env[i] = language.UnbufferedPrints
	return e.host.NewPool(config)
}

// recoverPrints gives a run that was cut short the output that it had not yet written.
func (p *program) recoverPrints(ctx context.Context, c *problem.Case, r *run) {
	// The output of a run that ends with a status of its own choice may be judged, and must stay as it is.
	wasCutShort := r.Breaches != 0 || p.crashed(c, r)
	mayHaveLost := p.unbuffered != nil && wasCutShort && !r.Broke(sandbox.OverOutput)
	// Reaching a limit again takes long, and the prints of a hidden case are seldom looked at.
	isWorthIt := r.stdout.size < plentyOfPrints && (!c.Hidden || r.Breaches == 0)
	if !mayHaveLost || !isWorthIt || p.interactor != nil {
		return
	}
	again, err := p.execute(ctx, p.unbuffered, c, 0)
	if err != nil {
		return // the verdict does not depend on it
	}
	defer again.close()
	// A run that ends well did something else, and its output would mislead.
	if !again.OK() && again.stdout.size > r.stdout.size {
		r.stdout, again.stdout = again.stdout, r.stdout
	}
}
