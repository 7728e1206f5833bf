package policy

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/problem"
)

// Plan is a policy, matched to a class.
type Plan struct {
	*Policy
	class           *class.Class
	exceptions      map[*class.Student]exception
	times, extended map[*class.Student]time.Time
}

// HasDeadline reports whether the time of a hand-in matters.
func (p *Policy) HasDeadline() bool { return !p.deadline.IsZero() }

// For matches the policy's students to a class's. Times says when each handed in, by id in lower case.
func (p *Policy) For(c *class.Class, times map[string]time.Time) (*Plan, error) {
	plan := &Plan{p, c, map[*class.Student]exception{}, matchTimes(c, times), matchTimes(c, p.Extensions)}
	for _, e := range p.students {
		s, err := c.Find(e.id)
		if err != nil {
			e.at.Failf("%v", err)
		} else if other, taken := plan.exceptions[s]; taken {
			e.at.Failf("this is the same student as %q", other.id)
		}
		for _, m := range e.manual {
			for _, graded := range c.Problems {
				if graded.ID == m.problem && m.replaces && m.points.Cmp(graded.Points) > 0 {
					m.at.Failf("%s is worth %v points; use add for a bonus", m.problem, problem.Round(graded.Points))
				}
			}
		}
		if e.at.Err() != nil {
			return nil, e.at.Err()
		}
		plan.exceptions[s] = e
	}
	return plan, nil
}

// matchTimes finds each student's time, and never under an id that is another student's own.
func matchTimes(c *class.Class, times map[string]time.Time) map[*class.Student]time.Time {
	owned, matched := map[string]bool{}, map[*class.Student]time.Time{}
	for _, s := range c.Students {
		owned[strings.ToLower(s.ID)] = true
	}
	for _, s := range c.Students {
		if s.Disputed {
			continue
		} else if s.Listing.Platform == class.Moodle {
			matched[s] = times[class.Participant(s.Listing.Number)]
		} else if s.Origin.Platform == class.Moodle && !s.Origin.IsGroup {
			matched[s] = times[class.Participant(s.Origin.Number)]
		}
		for _, id := range s.IDs() {
			if key := strings.ToLower(id); id == s.ID || !owned[key] {
				matched[s] = cmp.Or(matched[s], times[key])
			}
		}
	}
	return matched
}

// Apply sets each mark's Score from its Judged, and the totals.
func (p *Plan) Apply() {
	for _, s := range p.class.Students {
		lost, lateness := p.penalty(s)
		total, unpenalised, complete := new(big.Rat), new(big.Rat), true
		for i := range s.Marks {
			mark := &s.Marks[i]
			score, reasons := p.score(s, i, lost, lateness)
			if mark.Score, mark.Reasons = nil, reasons; score == nil {
				complete = false
				continue
			}
			mark.Score = new(problem.Round(score))
			if graded := p.class.Problems[i]; len(reasons) > 0 && *mark.Score > problem.Round(graded.Points) {
				s.Notes = append(s.Notes, fmt.Sprintf("%s: %v is more than its %v points", graded.ID, *mark.Score, problem.Round(graded.Points)))
			}
			total.Add(total, exact(*mark.Score))
			score, _ = p.score(s, i, new(big.Rat), "")
			unpenalised.Add(unpenalised, exact(problem.Round(score)))
		}
		if complete {
			s.Total, s.TotalBeforePenalty = new(problem.Round(total)), new(problem.Round(unpenalised))
		}
	}
}

// exact returns the decimal that a rounded score stands for.
func exact(score float64) *big.Rat {
	r, _ := new(big.Rat).SetString(strconv.FormatFloat(score, 'f', 2, 64))
	return r
}

// score is nil where the judge failed or the hand-in is in doubt, and no manual mark stands in.
func (p *Plan) score(s *class.Student, i int, lost *big.Rat, lateness string) (score *big.Rat, reasons []string) {
	manuals := p.exceptions[s].manual
	var m manual
	if at := slices.IndexFunc(manuals, func(m manual) bool { return m.problem == p.class.Problems[i].ID }); at >= 0 {
		m = manuals[at]
	}
	if m.replaces {
		return m.points, []string{"set by hand: " + m.reason}
	} else if s.Marks[i].Judged == nil || s.Doubt != "" {
		return nil, nil
	}
	score = exact(*s.Marks[i].Judged)
	if lost.Sign() > 0 && score.Sign() > 0 {
		score.Sub(score, new(big.Rat).Mul(score, lost))
		reasons = append(reasons, fmt.Sprintf("%s: %v%% off", lateness, problem.Round(new(big.Rat).Mul(lost, big.NewRat(100, 1)))))
	}
	if m.points != nil {
		if score.Add(score, m.points).Sign() < 0 {
			score = new(big.Rat)
		}
		reasons = append(reasons, fmt.Sprintf("%+g by hand: %s", problem.Round(m.points), m.reason))
	}
	return score, reasons
}

// penalty returns the share of each score that a student loses. Where that cannot be known, it says so in a note.
func (p *Plan) penalty(s *class.Student) (lost *big.Rat, lateness string) {
	if s.Origin.Late && !p.HasDeadline() {
		s.Notes = append(s.Notes, "marked late, but no deadline is set, so there is no penalty")
	}
	if !p.HasDeadline() || !slices.ContainsFunc(s.Marks, func(m class.Mark) bool { return m.Submission != nil }) {
		return new(big.Rat), ""
	}
	e := p.exceptions[s]
	handedIn := cmp.Or(e.handedIn, p.times[s])
	if handedIn.IsZero() {
		// Canvas marks all that are late, though not by how much.
		if s.Origin.Late {
			s.Notes = append(s.Notes, "marked late, but the time is not known, so there is no penalty")
		} else if s.Origin.Platform != class.Canvas {
			s.Notes = append(s.Notes, "the time of the hand-in is not known, so there is no penalty")
		}
		return new(big.Rat), ""
	}
	deadline := cmp.Or(e.deadline, p.deadline)
	if until := p.extended[s]; e.deadline.IsZero() && until.After(deadline) {
		deadline = until
		s.Notes = append(s.Notes, "has an extension in Moodle until "+until.Format("2006-01-02 15:04"))
	}
	late := handedIn.Sub(deadline)
	if late <= p.grace {
		return new(big.Rat), ""
	}
	lost = new(big.Rat).Mul(p.share, big.NewRat(int64((late-1)/p.period)+1, 1))
	if lost.Cmp(p.most) > 0 {
		lost = p.most
	}
	minutes := (late-1)/time.Minute + 1
	return lost, fmt.Sprintf("late by %dh%02dm", minutes/60, minutes%60)
}
