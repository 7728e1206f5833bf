package grade

import "errors"

// freezeProblems makes all of the grading see one state of the course, whatever is edited while it runs.
func (g *Grading) freezeProblems() {
	problems := g.Class.Problems
	g.Class.Problems = nil
	for _, p := range problems {
		g.Class.Problems = append(g.Class.Problems, p.Freeze())
	}
}

// copyForJudging copies what some works need into the scratch folder. A grading with nothing to judge copies nothing.
func (g *Grading) copyForJudging(works []*work) {
	problems := map[int]bool{}
	for _, w := range works {
		problems[w.problem] = true
		if w.copied == nil && w.unreadable == nil {
			w.unreadable = g.copyHandIn(w)
		}
	}
	for index := range problems {
		g.Class.Problems[index].CopyLargeFiles(g.scratch)
	}
}

// copyHandIn makes sure that what is judged has the digest under which its result is stored.
func (g *Grading) copyHandIn(w *work) error {
	copied, err := w.mark.Submission.CopyTo(g.scratch)
	if err != nil {
		return err
	}
	digest, err := copied.Digest(g.Class.Problems[w.problem].ID, w.mark.Language)
	if err != nil {
		return err
	}
	if digest != w.mark.Digest {
		return errors.New("a hand-in was changed while the judge was reading it")
	}
	w.copied = copied
	return nil
}
