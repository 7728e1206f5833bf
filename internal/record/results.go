package record

import (
	"database/sql"
	"encoding/json"
	"slices"
	"time"

	"github.com/judge/judge/internal/database"
	"github.com/judge/judge/internal/result"
)

// Judging is one round's result, and where it came from.
type Judging struct {
	Submission int64
	Round      int
	Time       time.Time
	// Worker names who judged it, and Version is the hash of the problem's files.
	Worker, Version string
	Result          *result.Result
}

// Finish records a result, unless its round has one already or is past.
func (r *Record) Finish(j Judging) (recorded bool, err error) {
	data, err := json.Marshal(j.Result)
	if err != nil {
		return false, err
	}
	wasRun := slices.ContainsFunc(j.Result.Cases, func(c result.Case) bool { return c.Verdict != result.CE && c.Verdict != result.Skip })
	err = r.write(r.quick, func(tx *sql.Tx) error {
		changed, err := tx.Exec(`UPDATE submissions SET status = 'done', verdict = ?, sample_verdict = ?, score = ?, free = ?
			WHERE id = ? AND round = ? AND status != 'done'`,
			j.Result.Verdict, j.Result.View(false).Samples().Verdict, j.Result.Score, !wasRun || j.Result.Verdict == result.JE, j.Submission, j.Round)
		if err != nil {
			return err
		}
		count, err := changed.RowsAffected()
		if recorded = count > 0; recorded {
			_, err = tx.Exec("INSERT INTO results VALUES (?, ?, ?, ?, ?, ?)", j.Submission, j.Round, time.Now().UnixMilli(), j.Worker, j.Version, string(data))
		}
		return err
	})
	r.watchers.notify(j.Submission)
	return recorded && err == nil, err
}

const selectJudgings = "SELECT submission, round, time, worker, version, result FROM results WHERE submission = ? "

func scanJudging(row database.Row) (j Judging, err error) {
	var milliseconds int64
	var data []byte
	if err := row.Scan(&j.Submission, &j.Round, &milliseconds, &j.Worker, &j.Version, &data); err != nil {
		return j, err
	}
	j.Time = time.UnixMilli(milliseconds)
	err = json.Unmarshal(data, &j.Result)
	return j, err
}

// Result returns the latest result that a submission had when it was read, or ErrNotFound.
func (r *Record) Result(s Submission) (*result.Result, error) {
	round := s.Round
	if s.Status != Done {
		round--
	}
	j, err := first(r, scanJudging, selectJudgings+"AND round <= ? ORDER BY round DESC LIMIT 1", s.ID, round)
	return j.Result, err
}

// Judgings returns every result that a submission has had, the latest first.
func (r *Record) Judgings(id int64) ([]Judging, error) {
	return database.All(r.reading, scanJudging, selectJudgings+"ORDER BY round DESC", id)
}
