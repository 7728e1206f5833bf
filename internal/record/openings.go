package record

import (
	"database/sql"
	"time"

	"github.com/judge/judge/internal/database"
)

// Opening is when a competitor first saw a problem.
type Opening struct {
	User    int64
	Problem string
	Time    time.Time
}

// OpenProblem starts a competitor's clock, unless it was started since the contest began.
func (r *Record) OpenProblem(o Opening, since time.Time) error {
	return r.write(r.durable, func(tx *sql.Tx) error {
		_, err := tx.Exec(`INSERT INTO openings SELECT ?1, ?2, ?3
			WHERE NOT EXISTS (SELECT 1 FROM openings WHERE problem = ?1 AND user = ?2 AND time >= ?4)`,
			o.Problem, o.User, o.Time.UnixMilli(), since.UnixMilli())
		return err
	})
}

// Openings returns each user's first opening of a problem since some time. A user of 0 stands for all.
func (r *Record) Openings(problem string, user int64, since time.Time) ([]Opening, error) {
	return database.All(r.reading, func(row database.Row) (Opening, error) {
		var milliseconds int64
		o := Opening{Problem: problem}
		err := row.Scan(&o.User, &milliseconds)
		o.Time = time.UnixMilli(milliseconds)
		return o, err
	}, "SELECT user, min(time) FROM openings WHERE problem = ?1 AND ?2 IN (0, user) AND time >= ?3 GROUP BY user", problem, user, since.UnixMilli())
}
