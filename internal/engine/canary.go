package engine

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
)

// canaryLife is how long a toolchain is trusted, since it may be changed under a server.
const canaryLife = time.Minute

type canaryKey struct {
	language *language.Language
	afresh   bool
}

// checkCanary runs a program that is known to be good. It is called before a
// CE or an RE is given, so a broken toolchain is never a student's zero, and a
// sound one costs right answers nothing.
func (e *Engine) checkCanary(ctx context.Context, l *language.Language, afresh bool) error {
	if l.Canary.Name == "" {
		return nil
	}
	_, err := e.canaries.get(ctx, canaryKey{l, afresh}, func() (none struct{}, err error) {
		if err = e.runCanary(ctx, l, afresh); err != nil {
			// Not wrapped: the cause must not pass for a fault in the submission.
			err = fmt.Errorf("a correct %s program fails here, with isolation %q: %v",
				l.Name, e.host.Level(), err.Error())
		}
		return none, err
	})
	return err
}

// CheckLanguage builds and runs a correct program, and says why if that fails.
func (e *Engine) CheckLanguage(ctx context.Context, l *language.Language) error {
	return e.checkCanary(ctx, l, true)
}

func (e *Engine) runCanary(ctx context.Context, l *language.Language, afresh bool) error {
	c := &problem.Case{Output: problem.Literal("ok")}
	p := problem.Plain("canary", c)
	source := l.Canary
	if afresh {
		// White space at the end gets past the cache in any language.
		blanks := strings.NewReplacer("0", "\n", "1", " \n").Replace(fmt.Sprintf("%b", rand.Uint64()))
		source.Data = fmt.Appendf(nil, "%s\n%s", source.Data, blanks)
	}
	built, err := e.build(ctx, l, language.Job{Problem: p, Files: []language.File{source}}, 0)
	if err != nil {
		return err
	}
	defer built.close()
	outcome, err := built.attempt(ctx, c, nil)
	if err == nil && outcome.Verdict != result.AC {
		err = fmt.Errorf("%s", strings.TrimSpace(outcome.Message+"\n"+outcome.Trace))
	}
	return err
}
