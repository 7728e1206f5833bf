package marks

import (
	"fmt"
	"slices"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/server/contest"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/storage"
)

// Gather reads from the database all that an event's standings and marks follow from.
func Gather(db *storage.DB, e *contest.Event, problems map[string]*problem.Problem) (contest.Facts, error) {
	submissions, err := db.SubmissionsTo(e.Problems)
	if err != nil {
		return contest.Facts{}, err
	}
	return complete(db, e, problems, submissions)
}

// gatherFor is Gather for a few users alone.
func gatherFor(
	db *storage.DB, e *contest.Event, problems map[string]*problem.Problem, users []int64,
) (contest.Facts, error) {
	var submissions []model.Submission
	for _, user := range users {
		own, err := db.Submissions(storage.Filter{User: user, Problems: e.Problems})
		if err != nil {
			return contest.Facts{}, err
		}
		submissions = append(submissions, own...)
	}
	facts, err := complete(db, e, problems, submissions)
	facts.Users = slices.DeleteFunc(facts.Users, func(u model.User) bool { return !slices.Contains(users, u.ID) })
	return facts, err
}

// complete reads the other facts. Submissions are read first, so that none lacks its opening or its user.
func complete(
	db *storage.DB, e *contest.Event, problems map[string]*problem.Problem, submissions []model.Submission,
) (facts contest.Facts, err error) {
	facts.Submissions = submissions
	for _, id := range e.Problems {
		if problems[id] == nil {
			return contest.Facts{}, fmt.Errorf("%s: the course has no problem %q", e.ID, id)
		}
		facts.Problems = append(facts.Problems, problems[id])
		if e.Board == contest.Falling {
			openings, err := db.Openings(id, 0, e.Start)
			if err != nil {
				return contest.Facts{}, err
			}
			facts.Openings = append(facts.Openings, openings...)
		}
	}
	if e.IsMatch() {
		if facts.Challenges, err = db.ChallengeSummaries(e.ID, e.Start); err != nil {
			return contest.Facts{}, err
		}
		hasLeft := func(c model.Challenge) bool { return !slices.Contains(e.Problems, c.Problem) }
		facts.Challenges = slices.DeleteFunc(facts.Challenges, hasLeft)
	}
	if e.HoldsFreeze {
		if facts.Reveal, err = db.Reveal(e.ID, e.Closes()); err != nil {
			return contest.Facts{}, err
		}
	}
	facts.Users, err = db.Users()
	return facts, err
}
