package contest

import (
	"cmp"
	"slices"
	"time"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/server/model"
)

// Facts is all that an event's standings and marks follow from. Problems is in the event's order.
type Facts struct {
	Problems    []*problem.Problem
	Users       []model.User
	Submissions []model.Submission
	Openings    []model.Opening
}

// Competitor is a student who is ranked and marked, with an Effort for each problem.
type Competitor struct {
	User    model.User
	Efforts []Effort
}

// Effort is what one competitor did on one problem, within their own time.
type Effort struct {
	// Submissions has the earliest first.
	Submissions []model.Submission
	// Opened is zero if they never opened it.
	Opened time.Time
}

// Competitors sorts the facts by student and problem. It leaves out instructors and disabled users.
func (e *Event) Competitors(f Facts) []Competitor {
	var competitors []Competitor
	var ends []time.Time
	rows, columns := make(map[int64]int, len(f.Users)), map[string]int{}
	for _, u := range f.Users {
		if u.Role == model.Student && !u.Disabled {
			rows[u.ID] = len(competitors)
			competitors, ends = append(competitors, Competitor{u, make([]Effort, len(f.Problems))}), append(ends, e.EndFor(u))
		}
	}
	for i, p := range f.Problems {
		columns[p.ID] = i
	}
	find := func(user int64, problem string, at time.Time) *Effort {
		row, competes := rows[user]
		column, belongs := columns[problem]
		if !competes || !belongs || !e.HasBegun(at) || !e.End.IsZero() && at.After(ends[row]) {
			return nil
		}
		return &competitors[row].Efforts[column]
	}
	for _, s := range f.Submissions {
		if effort := find(s.User, s.Problem, s.Time); effort != nil {
			effort.Submissions = append(effort.Submissions, s)
		}
	}
	for _, o := range f.Openings {
		if effort := find(o.User, o.Problem, o.Time); effort != nil && (effort.Opened.IsZero() || o.Time.Before(effort.Opened)) {
			effort.Opened = o.Time
		}
	}
	for _, c := range competitors {
		for _, effort := range c.Efforts {
			slices.SortFunc(effort.Submissions, byTime)
		}
	}
	return competitors
}

func byTime(a, b model.Submission) int {
	return cmp.Or(a.Time.Compare(b.Time), cmp.Compare(a.ID, b.ID))
}
