package marks

import (
	"fmt"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/server/contest"
	"github.com/judge/judge/internal/server/storage"
)

// Gather reads from the database all that an event's standings and marks follow from.
func Gather(db *storage.DB, e *contest.Event, problems map[string]*problem.Problem) (contest.Facts, error) {
	var facts contest.Facts
	var err error
	// Submissions are read first and users last, so that no submission lacks its opening or its user.
	facts.Submissions, err = db.SubmissionsTo(e.Problems)
	if err != nil {
		return contest.Facts{}, err
	}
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
	facts.Users, err = db.Users()
	return facts, err
}
