package terminal

import (
	"time"

	"github.com/judge/judge/internal/author/audit"
	"github.com/judge/judge/internal/author/mutate"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/problem"
)

// What is known of a survivor.
const (
	killable          = "killable"
	indistinguishable = "indistinguishable"
	unsearched        = "unsearched"
	stopped           = "stopped"
)

// Audit is how strong a problem's cases are.
type Audit struct {
	Problem string `json:"problem"`
	// Mutants is nil if there was no reference to mutate.
	Mutants   *Mutants       `json:"mutants"`
	Repeats   []audit.Repeat `json:"repeats"`
	Unreached []audit.Gap    `json:"unreached"`
	Timings   []audit.Timing `json:"timings"`
	// Underweight has the functions that carry too few of the points.
	Underweight []audit.Share `json:"underweight"`
}

// Mutants is what the cases made of a reference's mutants.
type Mutants struct {
	Reference string `json:"reference"`
	Seed      uint64 `json:"seed"`
	// Total is the sum of the next five, and leaves out Uncompiled.
	Total             int `json:"total"`
	Killed            int `json:"killed"`
	Killable          int `json:"killable"`
	Indistinguishable int `json:"indistinguishable"`
	Unsearched        int `json:"unsearched"`
	Stopped           int `json:"stopped"`
	Uncompiled        int `json:"uncompiled"`
	// Share is the part that is killed, of those that are neither indistinguishable nor stopped.
	Share         float64    `json:"share"`
	Survivors     []Survivor `json:"survivors"`
	WhyUnsearched string     `json:"why_unsearched,omitempty"`
	// Needed counts the cases that kill the killable, and Saved is the file that has them now.
	Needed int    `json:"cases_needed"`
	Saved  string `json:"saved,omitempty"`

	stoppedAfter time.Duration
}

// Survivor is a change to the reference that no case is known to kill.
type Survivor struct {
	File   string      `json:"file"`
	Line   int         `json:"line"`
	Kind   mutate.Kind `json:"kind"`
	Before string      `json:"before"`
	After  string      `json:"after"`
	Status string      `json:"status"`
	// Input is the call or the input that kills it, with a verdict.
	Input   *string        `json:"input,omitempty"`
	Verdict result.Verdict `json:"verdict,omitempty"`
	Tried   int            `json:"tried"`
	Doubts  int            `json:"doubts,omitempty"`

	detail result.Detail
}

// NewAudit gathers the checks of a problem's cases. In JSON, none of its lists is null.
func NewAudit(p *problem.Problem, repeats []audit.Repeat, gaps []audit.Gap, timings []audit.Timing) Audit {
	return Audit{
		Problem: p.ID, Repeats: append([]audit.Repeat{}, repeats...),
		Unreached: append([]audit.Gap{}, gaps...), Timings: append([]audit.Timing{}, timings...),
		Underweight: append([]audit.Share{}, audit.Underweight(p)...),
	}
}

// NewMutants counts and describes a mutation.
func NewMutants(m *audit.Mutation, seed uint64) *Mutants {
	r := &Mutants{
		Reference:     m.Target.Name,
		Seed:          seed,
		Total:         m.Killed + len(m.Survivors) + len(m.Stopped),
		Killed:        m.Killed,
		Uncompiled:    m.Uncompiled,
		Share:         1,
		Survivors:     []Survivor{},
		WhyUnsearched: m.Unsearched,
		Needed:        len(m.Killers),
		Stopped:       len(m.Stopped),
		stoppedAfter:  m.StoppedAfter.Round(time.Millisecond),
	}
	describe := func(mutant mutate.Mutant) Survivor {
		before, after := mutant.Lines()
		file := m.Target.Path(mutant.File)
		return Survivor{File: file, Line: mutant.Line, Kind: mutant.Kind, Before: before, After: after}
	}
	for _, survivor := range m.Survivors {
		s := describe(survivor.Mutant)
		s.Tried = survivor.Tried
		s.Doubts = survivor.Doubts
		switch failure := survivor.Failure; {
		case failure != nil:
			s.Status = killable
			s.Input = new(given(m.Language, failure.Case))
			s.Verdict = failure.Result.Verdict
			s.detail = failure.Result.Detail
			r.Killable++
		case m.Unsearched != "":
			s.Status = unsearched
			r.Unsearched++
		default:
			s.Status = indistinguishable
			r.Indistinguishable++
		}
		r.Survivors = append(r.Survivors, s)
	}
	for _, mutant := range m.Stopped {
		s := describe(mutant)
		s.Status = stopped
		r.Survivors = append(r.Survivors, s)
	}
	if r.counted() > 0 {
		r.Share = float64(r.Killed) / float64(r.counted())
	}
	return r
}

func (m *Mutants) counted() int { return m.Total - m.Indistinguishable - m.Stopped }
