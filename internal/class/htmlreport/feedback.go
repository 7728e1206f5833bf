package htmlreport

import (
	"bufio"
	"io"
	"slices"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/engine/result"
)

// feedback is all that the template can reach, so it holds no Student and no Result.
type feedback struct {
	Name, ID string
	Refusal  string
	// InDoubt says that the instructor has yet to find out which work is the student's.
	InDoubt  bool
	Total    *float64
	Points   float64
	Problems []problemFeedback
}

type problemFeedback struct {
	Title, File   string
	HandedIn      bool
	Points        float64
	Judged, Score *float64
	Reasons       []string
	View          result.View
	// Pending says why there is no Score, and Missing why no work counts.
	Pending, Missing string
	Remarks          []Remark
}

// WriteFeedback writes one student's page. It keeps hidden cases hidden unless reveal is set.
func WriteFeedback(w io.Writer, c *class.Class, s *class.Student, reveal bool) error {
	page := feedback{Name: displayName(s), ID: s.ID, Refusal: s.Refusal, Total: s.Total, Points: totalPoints(c)}
	page.InDoubt = s.Doubt != ""
	for i, p := range c.Problems {
		mark := s.Marks[i]
		part := problemFeedback{
			Title:   title(p),
			Points:  p.Worth(),
			Judged:  mark.Judged,
			Score:   mark.Score,
			Reasons: mark.Reasons,
			Pending: mark.Pending,
			Missing: mark.Missing,
			Remarks: Remarks(mark.Comments, mark.Submission, mark.Language),
		}
		if mark.Submission != nil {
			view, err := loadView(c, s, i, reveal)
			if err != nil {
				return err
			}
			// Identical submissions share a result, which has the name of only one of them.
			view.Submission = ""
			part.HandedIn = true
			part.File = mark.Submission.Name
			part.View = view
		}
		page.Problems = append(page.Problems, part)
	}
	out := bufio.NewWriter(w)
	if err := templates().ExecuteTemplate(out, "feedback", page); err != nil {
		return err
	}
	return out.Flush()
}

// WasRun reports whether any case has a verdict.
func (f problemFeedback) WasRun() bool {
	return slices.ContainsFunc(f.View.Cases, func(c result.CaseView) bool { return c.Verdict != result.Skip })
}
