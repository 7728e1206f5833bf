package engine

import (
	"io"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
)

// largestObserved bounds a result or an output that is kept in memory.
const largestObserved = 16 << 20

// Observed is what a run gave, right or wrong.
type Observed struct {
	// Returned says that the call ended with a Value, and Thrown that it ended in an error.
	Returned bool
	Value    value.Value
	Thrown   *language.Thrown
	Changes  []problem.Keyword
	// Output is what was printed, where that is judged.
	Output string
	// Steps has what each step gave, as far as the run got.
	Steps []Observed
}

// observe reads a run's reply and output. What cannot be read is left out, and decide gives the cause.
func (p *program) observe(c *problem.Case, r *run) (observed Observed, err error) {
	if len(c.Steps) > 0 {
		return p.observeSteps(c, r)
	}
	if c.Call == nil {
		observed.Output, err = readObserved(r.stdout.contents())
		return observed, err
	}
	call, err := p.readCall(r, func(size int64) bool { return size > largestObserved })
	if err != nil {
		return observed, err
	}
	return p.observeCall(c, call)
}

func (p *program) observeSteps(c *problem.Case, r *run) (observed Observed, err error) {
	answers, err := p.readSteps(c, r, func(_ int, size int64) bool { return size > largestObserved })
	if err != nil {
		return observed, err
	}
	for i, call := range answers.calls {
		step, err := p.observeCall(c.Steps[i], call)
		if err != nil {
			return observed, err
		}
		observed.Steps = append(observed.Steps, step)
	}
	return observed, nil
}

func (p *program) observeCall(c *problem.Case, call callOutput) (observed Observed, err error) {
	reply := call.reply
	observed.Thrown = reply.Error
	if call.state != replyValid || reply.Error != nil {
		return observed, nil
	}
	calls, f := p.language.Calls, c.Call.Function
	if v, err := calls.Dialect.Decode(reply.Return, f.Returns); err == nil {
		observed.Returned, observed.Value = true, v
	}
	for _, param := range f.Params {
		if param.Changed {
			v, _ := calls.Dialect.Decode(reply.Changed[param.Name], param.Type)
			observed.Changes = append(observed.Changes, problem.Keyword{Name: param.Name, Value: v})
		}
	}
	if !f.Prints {
		return observed, nil
	}
	prints, err := p.printedByCall(call.prints)
	if err != nil {
		return observed, err
	}
	observed.Output, err = readObserved(prints)
	return observed, err
}

// readObserved returns as much of some output as may be kept in memory.
func readObserved(r *io.SectionReader) (string, error) {
	data, err := io.ReadAll(io.NewSectionReader(r, 0, largestObserved))
	return string(data), err
}
