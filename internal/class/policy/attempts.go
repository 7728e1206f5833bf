package policy

import (
	"slices"

	"github.com/judge/judge/internal/engine/result"
)

// IsFree reports whether a result costs its student no attempt: the judge failed, or no case could be run.
func IsFree(r *result.Result) bool {
	wasRun := func(c result.Case) bool { return c.Verdict != result.CE && c.Verdict != result.Skip }
	return r.Verdict == result.JE || !slices.ContainsFunc(r.Cases, wasRun)
}
