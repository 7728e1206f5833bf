package contest

import (
	"cmp"
	"slices"
	"time"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/class/policy"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/server/model"
)

// Facts is all that an event's standings and marks follow from. Problems is in the event's order.
type Facts struct {
	Problems    []*problem.Problem
	Users       []model.User
	Submissions []model.Submission
	Openings    []model.Opening
	Challenges  []model.Challenge
	Reveal      model.Reveal
}

// Competitor is a student who is ranked and marked, with an Effort for each problem.
type Competitor struct {
	User    model.User
	Terms   policy.Terms
	Efforts []Effort
}

// Mark sets the marks and totals of the competitor's student, who has a mark for each of the problems.
func (c Competitor) Mark(s *class.Student, problems []*problem.Problem, given model.ManualMarks) []policy.Outcome {
	works := make([]policy.Work, len(problems))
	for i, effort := range c.Efforts {
		works[i] = effort.markedWork(given, model.MarkKey{User: c.User.ID, Problem: problems[i].ID})
	}
	return c.Terms.Mark(s, problems, works)
}

// Effort is what one competitor did on one problem, within their own time.
type Effort struct {
	// Submissions has the earliest first.
	Submissions []model.Submission
	// Opened is zero if they never opened it.
	Opened time.Time
}

// Work returns the effort as the marking policy takes it. Each attempt has the ID of its submission.
func (effort Effort) Work() policy.Work {
	work := policy.Work{Opened: effort.Opened, Attempts: make([]policy.Attempt, len(effort.Submissions))}
	for i, s := range effort.Submissions {
		work.Attempts[i] = policy.Attempt{
			ID: s.ID, Time: s.Time, Verdict: s.Verdict, Score: s.Score, Free: s.Free,
			Pending: s.Status != model.Done || s.Untested, Challenged: s.Fell == model.ToChallenge,
		}
	}
	return work
}

// markedWork is Work, with what markers gave under some key.
func (effort Effort) markedWork(given model.ManualMarks, key model.MarkKey) policy.Work {
	work := effort.Work()
	work.Manual = given.Marks[key]
	work.Shared = work.Manual.SharedAmong(given.Shared, key.Problem)
	return work
}

// Submission returns the submission behind one of the attempts of Work, or nil if the attempt is nil.
func (effort Effort) Submission(attempt *policy.Attempt) *model.Submission {
	if attempt == nil {
		return nil
	}
	i := slices.IndexFunc(effort.Submissions, func(s model.Submission) bool { return s.ID == attempt.ID })
	return &effort.Submissions[i]
}

// Competitors sorts the facts by student and problem. It leaves out staff, disabled users and the students that
// the event is not for, and every attempt outside a student's own time.
func (e *Event) Competitors(f Facts) []Competitor {
	var competitors []Competitor
	rows := make(map[int64]int, len(f.Users))
	for _, u := range f.Users {
		if u.Role == model.Student && !u.Disabled && e.IsFor(u) {
			rows[u.ID] = len(competitors)
			competitor := Competitor{User: u, Terms: e.ForLogin(u.Login), Efforts: make([]Effort, len(f.Problems))}
			competitors = append(competitors, competitor)
		}
	}
	columns := map[string]int{}
	for i, p := range f.Problems {
		columns[p.ID] = i
	}
	// find returns nil for what does not count.
	find := func(user int64, problem string, at time.Time) *Effort {
		row, competes := rows[user]
		column, belongs := columns[problem]
		if !competes || !belongs || !competitors[row].Terms.Accepts(at) {
			return nil
		}
		return &competitors[row].Efforts[column]
	}
	distribute(f.Submissions, func(s *model.Submission) *Effort { return find(s.User, s.Problem, s.Time) })
	for _, opening := range f.Openings {
		effort := find(opening.User, opening.Problem, opening.Time)
		if effort != nil && (effort.Opened.IsZero() || opening.Time.Before(effort.Opened)) {
			effort.Opened = opening.Time
		}
	}
	for _, c := range competitors {
		for _, effort := range c.Efforts {
			slices.SortFunc(effort.Submissions, byTime)
		}
	}
	return competitors
}

// distribute adds each submission to its effort, if it has one. It counts them first, since growing the lists would
// copy a large contest's submissions several times for each scoreboard.
func distribute(submissions []model.Submission, effortOf func(*model.Submission) *Effort) {
	efforts := make([]*Effort, len(submissions))
	counts := map[*Effort]int{}
	for i := range submissions {
		efforts[i] = effortOf(&submissions[i])
		counts[efforts[i]]++
	}
	for i, effort := range efforts {
		if effort == nil {
			continue
		}
		if effort.Submissions == nil {
			effort.Submissions = make([]model.Submission, 0, counts[effort])
		}
		effort.Submissions = append(effort.Submissions, submissions[i])
	}
}

func byTime(a, b model.Submission) int {
	return cmp.Or(a.Time.Compare(b.Time), cmp.Compare(a.ID, b.ID))
}
