package htmlreport

import (
	"crypto/sha256"
	"fmt"
	"math"
	"strings"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/text"
)

// signature is the same for results that have the same verdict on each case.
type signature [sha256.Size]byte

func signatureOf(view result.View) signature {
	verdicts := []byte(view.Verdict)
	for _, c := range view.Cases {
		verdicts = append(append(verdicts, ' '), c.Verdict...)
	}
	return sha256.Sum256(verdicts)
}

type caseState byte

const (
	notRun caseState = iota
	didPass
	didFail
)

// Mistake is a group of students with one signature.
type Mistake struct {
	Verdict result.Verdict
	Cells   []*cell
	// Failures names the failed cases by verdict. It is empty if none ran.
	Failures string
	// Example is the shortest failing case, and Message the compiler's, both as the first student met them.
	Example *result.CaseView
	Message string
	// IsOfTest says that only tests of suites failed. They have no length, so Example is the first.
	IsOfTest bool

	states   []caseState
	shortest int
}

func newMistake(p *problem.Problem, view result.View) *Mistake {
	m := &Mistake{
		Verdict:  view.Verdict,
		Failures: nameFailures(view.Failures()),
		states:   make([]caseState, len(view.Cases)),
		shortest: -1,
	}
	var least int64
	for i, c := range view.Cases {
		if c.Verdict == result.AC {
			m.states[i] = didPass
		} else if failed(c.Verdict) {
			// A test that could not even be loaded says nothing of whether it is fair.
			if c.Verdict != result.CE || !isTest(p, i) {
				m.states[i] = didFail
			}
			if size := caseSize(p, i, c); m.shortest < 0 || size < least {
				m.shortest, least = i, size
			}
		}
	}
	m.IsOfTest = m.shortest >= 0 && isTest(p, m.shortest)
	return m
}

func isTest(p *problem.Problem, i int) bool { return i < len(p.Cases) && p.Cases[i].Test != nil }

// caseSize prefers the spec's size of the input, since a result has only its start.
func caseSize(p *problem.Problem, i int, c result.CaseView) int64 {
	if isTest(p, i) {
		return math.MaxInt64
	}
	input := int64(len(c.Input))
	if i < len(p.Cases) {
		input = max(input, p.Cases[i].Input.Size)
	}
	return input + int64(len(c.Call)+len(c.Setting))
}

func (m *Mistake) explain(view result.View) {
	m.Message = text.Clip(view.Message, fieldLimit)
	if m.shortest >= 0 {
		m.Example = new(clipCase(view.Cases[m.shortest]))
	}
}

func nameFailures(failures []result.Failure) string {
	var verdicts []result.Verdict
	names := map[result.Verdict][]string{}
	for _, failure := range failures {
		v := failure.Verdict
		if names[v] == nil {
			verdicts = append(verdicts, v)
		}
		names[v] = append(append(names[v], failure.Name), failure.Repeats...)
	}
	var parts []string
	for _, v := range verdicts {
		parts = append(parts, v.Words()+" on "+result.NameCases(names[v]))
	}
	return strings.Join(parts, "; ")
}

// MistakeID is the same for results that the report puts in one group.
func MistakeID(view result.View) string { return fmt.Sprintf("%.6x", signatureOf(view)) }

// DescribeMistake says what is wrong with a result, and with all others that have its MistakeID.
func DescribeMistake(p *problem.Problem, view result.View) *Mistake {
	m := newMistake(p, view)
	m.explain(view)
	return m
}
