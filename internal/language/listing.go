package language

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
)

// A long list of steps is shown by its ends.
const firstShownSteps, lastShownSteps = 8, 24

// widestAligned is the longest line of code that the comments of a listing make room for.
const widestAligned = 48

// Listing is some calls that are to be written as code.
type Listing struct {
	Problem *problem.Problem
	// Calls are steps, or one case that is a call, with what they expect.
	Calls []*problem.Case
	// Files is the submission, whose own names and forms the code should use. It is empty in a statement.
	Files []File
	// Built has the Files of the plan by which the submission was built. It is nil in a statement.
	Built fs.FS
	// Words gives the names of keyword arguments, the messages of errors, and any name that the submission lacks.
	Words problem.Translation
	// Limit is about how many bytes of each argument are shown.
	Limit int
}

// Names returns what the submission calls each function, method and class. Where it has none of the accepted names,
// a function or a method is spelt as is usual in the language, such as by problem.CamelCase.
func (l Listing) Names(usual func(name string) string) map[*problem.Function]string {
	written := Identifiers(Code(l.Files))
	names := map[*problem.Function]string{}
	for _, f := range l.Problem.Callables() {
		accepted := l.Problem.Names(f)
		names[f] = UsualName(l.Problem, l.Words, f, usual)
		isWritten := func(name string) bool { return slices.Contains(written, name) }
		i := slices.IndexFunc(accepted, isWritten)
		if i >= 0 && !isWritten(names[f]) {
			names[f] = accepted[i]
		}
	}
	return names
}

// UsualName returns the name that a starter gives a function, a method or a class.
func UsualName(p *problem.Problem, words problem.Translation, f *problem.Function, usual func(string) string) string {
	name := words.Name(f.Name)
	if slices.Contains(p.Names(f), usual(name)) {
		return usual(name)
	}
	return name
}

// AvoidingNames returns the listing with other names for the objects that have a reserved one, or that of a function,
// a class or a record.
func (l Listing) AvoidingNames(reserved []string) Listing {
	taken := slices.Clone(reserved)
	for _, f := range l.Problem.Callables() {
		if !f.IsMethod() {
			taken = append(taken, l.Problem.Names(f)...)
		}
	}
	for _, record := range l.Problem.Records {
		taken = append(taken, record.Name)
	}
	rename := func(name value.Ref) value.Ref {
		if slices.Contains(taken, string(name)) {
			return "my_" + name
		}
		return name
	}
	calls := make([]*problem.Case, len(l.Calls))
	for i, c := range l.Calls {
		renamed := *c
		renamed.Call = c.Call.WithObjects(rename)
		calls[i] = &renamed
	}
	l.Calls = calls
	return l
}

// ShowSteps writes steps as code, with what each of them should give in a comment.
func (c *Calls) ShowSteps(l Listing) string { return c.showSteps(l, len(l.Calls)) }

// ShowFailedSteps is ShowSteps for steps of which the last one failed. The failure says what that should give.
func (c *Calls) ShowFailedSteps(l Listing) string { return c.showSteps(l, len(l.Calls)-1) }

// showSteps comments on the steps before an index.
func (c *Calls) showSteps(l Listing, commented int) string {
	leftOut := len(l.Calls) - firstShownSteps - lastShownSteps
	if leftOut > 1 {
		l.Calls = slices.Concat(l.Calls[:firstShownSteps], l.Calls[firstShownSteps+leftOut:])
		commented -= leftOut
	}
	lines := c.Steps(l)
	width := 0
	for _, line := range lines {
		length := utf8.RuneCountInString(line)
		if length <= widestAligned {
			width = max(width, length)
		}
	}
	for i, step := range l.Calls[:commented] {
		outcome := c.ShowOutcome(step, l.Words, l.Limit)
		if outcome != "" {
			lines[i] = fmt.Sprintf("%-*s  %s %s", width, lines[i], c.Comment, outcome)
		}
	}
	if leftOut > 1 {
		lines = slices.Insert(lines, firstShownSteps, fmt.Sprintf("%s … %d more steps …", c.Comment, leftOut))
	}
	return strings.Join(lines, "\n")
}

// ShowOutcome says in one line what a call should give, such as `returns 2`. It is empty if it expects nothing.
func (c *Calls) ShowOutcome(call *problem.Case, words problem.Translation, limit int) string {
	f := call.Call.Function
	var parts []string
	switch {
	case call.Raises != nil:
		parts = append(parts, "raises "+c.ShowRaises(words.Raises(call.Raises)))
	case f.HasResult():
		parts = append(parts, "returns "+c.Style.Format(f.Returns, call.Returns, limit))
	}
	for _, change := range call.Changes {
		after := c.Style.Format(f.Param(change.Name).Type, change.Value, limit)
		parts = append(parts, "leaves "+words.Name(change.Name)+" as "+after)
	}
	if call.Prints {
		printed, _ := call.Output.Head(limit) // a file that cannot be read fails the case itself
		parts = append(parts, "prints "+value.Style{}.Format(value.Type{}, printed, limit))
	}
	return strings.Join(parts, ", and ")
}

// PlainSteps is a Calls.Steps that keeps to no language: `shelf = Shelf(2)`, and then `shelf.put("a")`.
func PlainSteps(l Listing) []string {
	show := ShowPositional(value.Style{})
	lines := make([]string, len(l.Calls))
	for i, step := range l.Calls {
		lines[i] = show(step.Call, l.Limit)
		if step.Call.Object != "" {
			lines[i] = string(step.Call.Object) + "." + lines[i]
		}
		if step.Call.Makes != "" {
			lines[i] = string(step.Call.Makes) + " = " + lines[i]
		}
	}
	return lines
}

// DrawArguments draws the small trees among a call's arguments, each under its name.
func (c *Calls) DrawArguments(call *problem.Call) string {
	var drawings []string
	for i, arg := range call.Arguments() {
		drawing := c.Style.Draw(arg)
		if strings.Contains(drawing, "\n") {
			drawings = append(drawings, call.Function.Params[i].Name+":\n"+drawing)
		}
	}
	return strings.Join(drawings, "\n")
}
