package problem

import (
	"errors"
	"strings"

	"github.com/judge/judge/internal/util/yamlnode"
)

// QuestionName is what errors and results call an input that a student typed.
const QuestionName = "your input"

// largestExpandedQuestion keeps a short text with many aliases from filling a server's memory.
const largestExpandedQuestion = 8 << 20

// TakesQuestions reports whether a student may try an input of their own. That needs a sample to go by.
// An interactor is left out, since it was not written to keep its secrets from any input at all.
func (p *Problem) TakesQuestions() bool { return p.Interactor == nil && p.FirstOrdinarySample() != nil }

// FirstOrdinarySample returns the first sample that comes from no suite, or nil.
func (p *Problem) FirstOrdinarySample() *Case {
	for _, c := range p.Cases {
		if !c.Hidden && c.Test == nil {
			return c
		}
	}
	return nil
}

// ReadQuestion makes a case with no answer from what a student typed. That is standard input as it is, or else YAML
// with a call or with steps. It has no key that could name a file of the course. The files and the command-line
// arguments are those of the first sample.
func (p *Problem) ReadQuestion(typed string) (*Case, error) {
	if !p.TakesQuestions() {
		return nil, errors.New("this problem takes no input of your own")
	}
	sample := p.FirstOrdinarySample()
	c := &Case{Name: QuestionName, Files: sample.Files, Argv: sample.Argv}
	if !p.HasCalls() {
		c.Input = Literal(typed)
		return c, nil
	}
	root, err := yamlnode.Parse(QuestionName, strings.NewReader(typed))
	if err != nil {
		return nil, err
	}
	// Samples are shown as code, so that is what a student is likely to type.
	if !root.IsMapping() && strings.Contains(typed, "(") {
		return nil, errors.New(QuestionName + " cannot be code: " +
			`write it as the box first had it, with "args" or "steps"`)
	}
	if root.ExpandedSize() > largestExpandedQuestion {
		return nil, errors.New(QuestionName + " is too large once its aliases are written out")
	}
	fields := root.Fields("call", "args", "kwargs", "steps")
	for _, step := range fields.Get("steps").List() {
		step.Fields("new", "call", "object", "as", "args", "kwargs")
	}
	if root.Err() != nil {
		return nil, root.Err()
	}
	unchecked := *p
	unchecked.Checker = nil
	l := loader{Problem: &unchecked, draft: &Draft{}}
	if fields.Has("steps") {
		l.readSteps(c, fields, QuestionName)
	} else {
		l.readCall(c, fields, nil)
	}
	return c, root.Err()
}
