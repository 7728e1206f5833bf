package htmlreport

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/text"
)

const namedCases = 5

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

// mistake is a group of students with one signature.
type mistake struct {
	Verdict result.Verdict
	Cells   []*cell
	// Failures names the failed cases by verdict. It is empty if none ran.
	Failures string
	// Example is the shortest failing case, and Message the compiler's, both as the first student met them.
	Example *result.CaseView
	Message string

	states   []caseState
	shortest int
}

func newMistake(p *problem.Problem, view result.View) *mistake {
	m := &mistake{
		Verdict:  view.Verdict,
		Failures: nameFailures(view.Cases),
		states:   make([]caseState, len(view.Cases)),
		shortest: -1,
	}
	var least int64
	for i, c := range view.Cases {
		if c.Verdict == result.AC {
			m.states[i] = didPass
		} else if failed(c.Verdict) {
			m.states[i] = didFail
			if size := caseSize(p, i, c); m.shortest < 0 || size < least {
				m.shortest, least = i, size
			}
		}
	}
	return m
}

// caseSize prefers the spec's size of the input, since a result has only its start.
func caseSize(p *problem.Problem, i int, c result.CaseView) int64 {
	input := int64(len(c.Input))
	if i < len(p.Cases) {
		input = max(input, p.Cases[i].Input.Size)
	}
	return input + int64(len(c.Call)+len(c.Setting))
}

func (m *mistake) explain(view result.View) {
	m.Message = text.Clip(view.Message, fieldLimit)
	if m.shortest >= 0 {
		m.Example = new(clipCase(view.Cases[m.shortest]))
	}
}

func nameFailures(cases []result.CaseView) string {
	var verdicts []result.Verdict
	names := map[result.Verdict][]string{}
	for _, c := range cases {
		if failed(c.Verdict) {
			if names[c.Verdict] == nil {
				verdicts = append(verdicts, c.Verdict)
			}
			names[c.Verdict] = append(names[c.Verdict], c.Name)
		}
	}
	var parts []string
	for _, v := range verdicts {
		part := v.Words() + " on " + strings.Join(names[v][:min(len(names[v]), namedCases)], ", ")
		if more := len(names[v]) - namedCases; more > 0 {
			part += fmt.Sprintf(" and %d more", more)
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, "; ")
}
