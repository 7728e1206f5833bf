package grade

import (
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/problem"
)

// findStored gives a work the summary of its stored result, which is the zero value if there is none.
// Distinct has all the works of its problem.
func (g *Grading) findStored(w *work, distinct []*work) (err error) {
	p := g.Class.Problems[w.problem]
	if w.Summary, err = g.db.Summary(p.ID, w.key()); err != nil {
		return err
	}
	if w.Whole == "" && w.stem != standIn && !w.afresh {
		if err := g.adoptUnnamed(w, distinct); err != nil {
			return err
		}
	}
	isCurrent := w.Whole == g.fingerprints[w.problem].Whole
	if isCurrent && result.ExplainFullScore(w.Verdict, w.Score, problem.Round(p.Points)) != "" {
		return g.scoreAgain(w)
	}
	return nil
}

// adoptUnnamed lets a result stand that the first release stored, which judged every file under the stand-in name.
// It stands only until the problem changes.
func (g *Grading) adoptUnnamed(w *work, distinct []*work) error {
	unnamed, err := g.db.Summary(g.Class.Problems[w.problem].ID, w.mark.Digest)
	if err != nil || unnamed.Whole != g.fingerprints[w.problem].Whole || unnamed.Verdict == result.JE {
		return err
	}
	// Such a result may also be today's, of a classmate's file whose name does not matter.
	for _, other := range distinct {
		if other.key() == w.mark.Digest && !other.adopted {
			return nil
		}
	}
	w.stem = standIn
	w.adopted = true
	w.Summary = unnamed
	return nil
}

// scoreAgain works out a stored result's score from its cases. The first release could round a failure up to the
// full score, and did not explain a full score that was right.
func (g *Grading) scoreAgain(w *work) error {
	p := g.Class.Problems[w.problem]
	r, under, err := g.db.Result(p.ID, w.key())
	if err != nil || r.Note != "" {
		return err
	}
	r.Conclude(p)
	w.Score = r.Score
	return g.db.PutResult(w.key(), under, r)
}
