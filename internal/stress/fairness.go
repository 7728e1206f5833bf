package stress

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
)

// This file keeps a generated input from demanding more of a submission than the problem's own cases do.

// errorsStudied bounds the cases that are run to learn the reference's errors.
const errorsStudied = 50

// errorKind sums up an error, so that a deliberate one can be told from a crash.
func errorKind(thrown *language.Thrown) string {
	// Go's errors have no types, but its panics and its faults announce themselves.
	isPanic := strings.HasPrefix(thrown.Trace, "panic: ")
	isFault := strings.HasPrefix(thrown.Message, "runtime error: ")
	return fmt.Sprint(thrown.Types, isPanic, isFault)
}

func (o *Oracle) noteErrorKinds(ctx context.Context) error {
	o.errorKinds = map[string]bool{}
	withoutMessage := slices.DeleteFunc(slices.Clone(o.problem.Cases), func(c *problem.Case) bool {
		return c.Raises == nil || c.Raises.Message != nil
	})
	for _, c := range withoutMessage[:min(len(withoutMessage), errorsStudied)] {
		outcome, observed := o.reference.Judge(ctx, c)
		if err := judgeError(ctx, outcome); err != nil {
			return err
		}
		if observed.Thrown != nil {
			o.errorKinds[errorKind(observed.Thrown)] = true
		}
	}
	return nil
}

// isExpected tells an error that the problem asks for from a crash of the reference.
func (o *Oracle) isExpected(ctx context.Context, answered *problem.Case) (bool, error) {
	known := slices.ContainsFunc(o.problem.Cases, func(c *problem.Case) bool { return c.Raises == answered.Raises })
	if !known || answered.Raises.Message != nil {
		return known, nil
	}
	// A case that names no message would take a crash too.
	outcome, observed := o.reference.Judge(ctx, answered)
	return observed.Thrown != nil && o.errorKinds[errorKind(observed.Thrown)], judgeError(ctx, outcome)
}

// dropUnjudgedEffects leaves the prints and the changes that every case of the function judges.
// Where only some do, nothing says which kind a new input is.
func (o *Oracle) dropUnjudgedEffects(answered *problem.Case) {
	f := answered.Call.Function
	for _, c := range o.problem.Cases {
		if c.Call.Function != f || c.Raises != nil {
			continue
		}
		prints := answered.Prints && c.Prints
		changes := slices.DeleteFunc(slices.Clone(answered.Changes), func(change problem.Keyword) bool {
			sameName := func(other problem.Keyword) bool { return other.Name == change.Name }
			return !slices.ContainsFunc(c.Changes, sameName)
		})
		// A function with no result must keep something to be judged on.
		if prints || len(changes) > 0 || f.Returns.Kind != value.KindVoid {
			answered.Prints, answered.Changes = prints, changes
		}
	}
	if !answered.Prints {
		answered.Output = problem.Data{}
	}
}

// checkHasInputs refuses a problem that is judged by its suites alone.
func checkHasInputs(p *problem.Problem) error {
	if p.HasOnlySuites() {
		return usageError("no inputs can be made for %s: it is judged by test suites, which bring their own", p.ID)
	}
	return nil
}

// CheckGenerable refuses a standard-input problem whose cases have something that a generator cannot make.
func CheckGenerable(p *problem.Problem) error {
	if err := checkHasInputs(p); err != nil {
		return err
	}
	if p.WritesFiles() {
		return usageError("no inputs can be made for %s: its cases judge files that are written, "+
			"and nothing says which files a new input calls for", p.ID)
	}
	for _, c := range p.WithoutTests().Cases {
		ownFiles := !slices.Equal(c.Files, p.Blank.Files)
		ownCheckerArgs := !slices.Equal(c.CheckerArgs, p.Blank.CheckerArgs)
		ownAnswer := p.Interactor != nil && c.Output.Size > 0
		if len(c.Argv) > 0 || ownFiles || ownCheckerArgs || ownAnswer {
			return usageError("no inputs can be made for %s: its cases bring argv, files, checker_args "+
				"or an interactor's answer of their own", p.ID)
		}
	}
	return nil
}
