package storage

import (
	"database/sql"
	"time"

	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/util/sqlite"
)

// OpenProblem starts a competitor's clock, unless it was started since the contest began.
func (r *DB) OpenProblem(o model.Opening, since time.Time) error {
	return r.write(r.durable, func(tx *sql.Tx) error {
		_, err := tx.Exec(`INSERT INTO openings SELECT ?1, ?2, ?3
			WHERE NOT EXISTS (SELECT 1 FROM openings WHERE problem = ?1 AND user = ?2 AND time >= ?4)`,
			o.Problem, o.User, o.Time.UnixMilli(), since.UnixMilli())
		return err
	})
}

// Openings returns each user's first opening of a problem since some time. A user of 0 stands for all.
func (r *DB) Openings(problem string, user int64, since time.Time) ([]model.Opening, error) {
	const query = `SELECT user, min(time) FROM openings
		WHERE problem = ?1 AND ?2 IN (0, user) AND time >= ?3 GROUP BY user`
	return sqlite.All(r.reading, func(row sqlite.Row) (model.Opening, error) {
		var milliseconds int64
		o := model.Opening{Problem: problem}
		err := row.Scan(&o.User, &milliseconds)
		o.Time = time.UnixMilli(milliseconds)
		return o, err
	}, query, problem, user, since.UnixMilli())
}
