package htmlreport

import (
	"fmt"
	"slices"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/text"
)

const (
	// A case is suspect if this percentage of those who ran it failed, and they are enough to tell.
	suspectPercent  = 90
	suspectStudents = 5
	// explainedMistakes is how many of a problem's groups get an example.
	explainedMistakes = 20
	causeLimit        = 200
)

// analysis is what a class did on one problem.
type analysis struct {
	Problem *problem.Problem
	Figures problemFigures
	// Mistakes and Rarer are the groups with an example and without, largest first.
	Mistakes, Rarer []*Mistake
	Suspects        []caseCount
	Identical       []*work
	Alike           Alike

	class       *class.Class
	index       int
	works       []*work
	byDigest    map[string]*work
	bySignature map[signature]*Mistake
	caseCounts  []caseCount
	// outcomes has every group in order of appearance, the accepted one too.
	outcomes []*Mistake
}

// work is a distinct submission, and those who handed it in.
type work struct {
	ID    string
	Cells []*cell
	// Cause is set after a judge error.
	Cause   string
	mistake *Mistake
}

type caseCount struct {
	Name        string
	Ran, Failed int
}

func newAnalysis(c *class.Class, index int) *analysis {
	return &analysis{
		Problem: c.Problems[index], class: c, index: index,
		byDigest: map[string]*work{}, bySignature: map[signature]*Mistake{},
	}
}

// add counts one student's mark, and calls write if its submission is new.
func (a *analysis) add(c *cell, write func(detail) error) error {
	a.Figures.add(c.Mark)
	if c.Submission == nil {
		return nil
	}
	c.Work = a.byDigest[workKey(c.Mark)]
	if c.Work == nil {
		view, err := loadView(a.class, c.Student, a.index, true)
		if err != nil {
			return err
		}
		c.Work = a.newWork(workKey(c.Mark), view)
		if err := write(newDetail(c.Work.ID, c.Submission, view)); err != nil {
			return err
		}
	}
	c.Work.Cells = append(c.Work.Cells, c)
	if m := c.Work.mistake; m != nil {
		m.Cells = append(m.Cells, c)
	}
	return nil
}

// workKey is the same for the marks that share one result in the report. The same files may have had two outcomes:
// under two names, or before and after a rejudge.
func workKey(mark *class.Mark) string {
	if mark.Digest == "" || mark.Judged == nil {
		return mark.Digest
	}
	return fmt.Sprint(mark.Digest, " ", mark.Verdict, " ", *mark.Judged)
}

func (a *analysis) newWork(digest string, view result.View) *work {
	w := &work{ID: fmt.Sprintf("work-%d-%d", a.index, len(a.works))}
	a.works = append(a.works, w)
	if digest != "" {
		a.byDigest[digest] = w
	}
	if view.Verdict == result.JE {
		w.Cause = text.Clip(view.Message, causeLimit)
		return w
	}
	key := signatureOf(view)
	if a.bySignature[key] == nil {
		a.bySignature[key] = newMistake(a.Problem, view)
		a.outcomes = append(a.outcomes, a.bySignature[key])
	}
	w.mistake = a.bySignature[key]
	for _, c := range view.Cases[min(len(a.caseCounts), len(view.Cases)):] {
		a.caseCounts = append(a.caseCounts, caseCount{Name: c.Name})
	}
	return w
}

func (a *analysis) conclude() (err error) {
	if a.Alike, err = findAlike(a.class, a.index); err != nil {
		return err
	}
	a.findSuspects()
	for _, w := range a.works {
		if len(w.Cells) > 1 {
			a.Identical = append(a.Identical, w)
		}
	}
	slices.SortStableFunc(a.Identical, func(x, y *work) int { return len(y.Cells) - len(x.Cells) })

	mistakes := slices.DeleteFunc(a.outcomes, func(m *Mistake) bool { return m.Verdict.IsSuccess() })
	slices.SortStableFunc(mistakes, func(x, y *Mistake) int { return len(y.Cells) - len(x.Cells) })
	cut := min(len(mistakes), explainedMistakes)
	a.Mistakes, a.Rarer = mistakes[:cut], mistakes[cut:]
	for _, m := range a.Mistakes {
		view, err := loadView(a.class, m.Cells[0].Student, a.index, true)
		if err != nil {
			return err
		}
		m.explain(view)
	}
	return nil
}

func (a *analysis) findSuspects() {
	for _, m := range a.outcomes {
		for i, state := range m.states {
			if state != notRun {
				a.caseCounts[i].Ran += len(m.Cells)
			}
			if state == didFail {
				a.caseCounts[i].Failed += len(m.Cells)
			}
		}
	}
	for _, t := range a.caseCounts {
		if t.Ran >= suspectStudents && 100*t.Failed >= suspectPercent*t.Ran {
			a.Suspects = append(a.Suspects, t)
		}
	}
}
