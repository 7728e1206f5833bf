package storage

import (
	"database/sql"
	"encoding/json"
	"time"

	"github.com/judge/judge/internal/class/policy"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/util/sqlite"
)

// Finish records a result, unless its round has one already or is past.
func (r *DB) Finish(j model.Judging) (recorded bool, err error) {
	data, err := json.Marshal(j.Result)
	if err != nil {
		return false, err
	}
	err = r.write(r.quick, func(tx *sql.Tx) error {
		const update = `UPDATE submissions SET status = 'done', verdict = ?, sample_verdict = ?, score = ?, free = ?
			WHERE id = ? AND round = ? AND status != 'done'`
		sampleVerdict := j.Result.View(false).Samples().Verdict
		free := policy.IsFree(j.Result)
		changed, err := tx.Exec(update, j.Result.Verdict, sampleVerdict, j.Result.Score, free, j.Submission, j.Round)
		if err != nil {
			return err
		}
		count, err := changed.RowsAffected()
		recorded = count > 0
		if recorded {
			_, err = tx.Exec("INSERT INTO results VALUES (?, ?, ?, ?, ?, ?)",
				j.Submission, j.Round, time.Now().UnixMilli(), j.Worker, j.Version, string(data))
		}
		return err
	})
	r.watchers.notify(j.Submission)
	return recorded && err == nil, err
}

const selectJudgings = "SELECT submission, round, time, worker, version, result FROM results WHERE submission = ? "

func scanJudging(row sqlite.Row) (j model.Judging, err error) {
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
func (r *DB) Result(s model.Submission) (*result.Result, error) {
	round := s.Round
	if s.Status != model.Done {
		round--
	}
	j, err := first(r, scanJudging, selectJudgings+"AND round <= ? ORDER BY round DESC LIMIT 1", s.ID, round)
	return j.Result, err
}

// Judgings returns every result that a submission has had, the latest first.
func (r *DB) Judgings(id int64) ([]model.Judging, error) {
	return sqlite.All(r.reading, scanJudging, selectJudgings+"ORDER BY round DESC", id)
}

const resultColumns = ``
