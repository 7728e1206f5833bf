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

func expectsAnyMessage(call *problem.Case) bool {
	return call.Raises != nil && call.Raises.Message == nil
}

// thrownBy runs the reference, and returns the error in which each of a case's calls ends, or nil.
func (o *Oracle) thrownBy(ctx context.Context, c *problem.Case) ([]*language.Thrown, error) {
	outcome, observed := o.reference.Judge(ctx, c)
	thrown := make([]*language.Thrown, len(c.Calls()))
	if c.Call != nil {
		thrown[0] = observed.Thrown
	}
	for i, step := range observed.Steps {
		thrown[i] = step.Thrown
	}
	return thrown, judgeError(ctx, outcome)
}

func (o *Oracle) noteErrorKinds(ctx context.Context) error {
	o.errorKinds = map[string]bool{}
	withoutMessage := slices.DeleteFunc(slices.Clone(o.problem.Cases), func(c *problem.Case) bool {
		return !slices.ContainsFunc(c.Calls(), expectsAnyMessage)
	})
	for _, c := range withoutMessage[:min(len(withoutMessage), errorsStudied)] {
		thrown, err := o.thrownBy(ctx, c)
		if err != nil {
			return err
		}
		for i, call := range c.Calls() {
			if expectsAnyMessage(call) && thrown[i] != nil {
				o.errorKinds[errorKind(thrown[i])] = true
			}
		}
	}
	return nil
}

// unexpectedErrors tells the errors that the problem asks for from crashes of the reference.
// It returns the crashes, by their index among the calls of an answered case.
func (o *Oracle) unexpectedErrors(ctx context.Context, answered *problem.Case) (unexpected []int, err error) {
	var thrown []*language.Thrown
	// A case that names no message would take a crash too.
	if slices.ContainsFunc(answered.Calls(), expectsAnyMessage) {
		thrown, err = o.thrownBy(ctx, answered)
	}
	for i, call := range answered.Calls() {
		expected := call.Raises == nil || o.judged.errors[call.Raises]
		if expected && expectsAnyMessage(call) {
			expected = thrown[i] != nil && o.errorKinds[errorKind(thrown[i])]
		}
		if !expected {
			unexpected = append(unexpected, i)
		}
	}
	return unexpected, err
}

// judgedParts is what a problem's cases check besides results.
type judgedParts struct {
	// errors has each error that some call expects.
	errors map[*problem.Raises]bool
	// effects has, for each function, one call for each different choice of prints and changes that are checked.
	effects map[*problem.Function][]*problem.Case
}

func findJudgedParts(p *problem.Problem) judgedParts {
	judged := judgedParts{errors: map[*problem.Raises]bool{}, effects: map[*problem.Function][]*problem.Case{}}
	for _, c := range p.AllCalls() {
		f := c.Call.Function
		checksTheSame := func(other *problem.Case) bool {
			return other.Prints == c.Prints && slices.EqualFunc(other.Changes, c.Changes, sameName)
		}
		if c.Raises != nil {
			judged.errors[c.Raises] = true
		} else if !slices.ContainsFunc(judged.effects[f], checksTheSame) {
			judged.effects[f] = append(judged.effects[f], c)
		}
	}
	return judged
}

func sameName(a, b problem.Keyword) bool { return a.Name == b.Name }

// dropOtherEffects leaves the prints and the changes that every case of the function judges.
// Where only some do, nothing says which kind a new input is.
func (j judgedParts) dropOtherEffects(answered *problem.Case, isStep bool) {
	f := answered.Call.Function
	for _, c := range j.effects[f] {
		prints := answered.Prints && c.Prints
		changes := slices.DeleteFunc(slices.Clone(answered.Changes), func(change problem.Keyword) bool {
			return !slices.ContainsFunc(c.Changes, func(other problem.Keyword) bool { return sameName(other, change) })
		})
		// A single call with no result must keep something to be judged on.
		if prints || len(changes) > 0 || f.Returns.Kind != value.KindVoid || isStep {
			answered.Prints, answered.Changes = prints, changes
		}
	}
	if !answered.Prints {
		answered.Output = problem.Data{}
	}
}

// checkHasInputs refuses a problem that is judged by its suites alone.
func checkHasInputs(p *problem.Problem) error {
	if p.RubricOnly {
		return usageError("no inputs can be made for %s: it has no cases, and is marked by hand", p.ID)
	}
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
