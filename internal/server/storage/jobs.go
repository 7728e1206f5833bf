package storage

import (
	"database/sql"
	"encoding/json"
	"errors"

	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/util/sqlite"
)

// Turns shares the workers between users. Its zero value is ready for use.
type Turns struct {
	// last has the user who was served last, among fresh submissions and among rejudged ones.
	last  [2]int64
	taken int
}

// One turn in rejudgeShare looks at the rejudged submissions first, so that a flood of fresh ones cannot stop them.
const rejudgeShare = 8

// Each of these reads one index from some user on, and stops at the first row that is not left out.
var nextQueued = [2]string{
	`SELECT id, round, user FROM submissions INDEXED BY submissions_fresh
		WHERE status = 'queued' AND verdict = ''` + afterUser,
	`SELECT id, round, user FROM submissions INDEXED BY submissions_rejudged
		WHERE status = 'queued' AND verdict != ''` + afterUser,
}

const afterUser = " AND user > ? AND id NOT IN (SELECT value FROM json_each(?)) ORDER BY user, id LIMIT 1"

// Next returns the oldest queued submission of the user whose turn it is, or ErrNotFound. It skips the ids in except.
func (r *DB) Next(turns *Turns, except []int64) (model.Job, error) {
	ids, _ := json.Marshal(append([]int64{}, except...)) // it holds only numbers
	kinds := []int{0, 1}
	if turns.taken%rejudgeShare == rejudgeShare-1 {
		kinds = []int{1, 0}
	}
	for _, kind := range kinds {
		for _, after := range []int64{turns.last[kind], 0} {
			job, err := first(r, func(row sqlite.Row) (j model.Job, err error) {
				err = row.Scan(&j.ID, &j.Round, &turns.last[kind])
				return j, err
			}, nextQueued[kind], after, string(ids))
			if !errors.Is(err, ErrNotFound) {
				turns.taken++
				return job, err
			}
			if after == 0 {
				break
			}
		}
	}
	return model.Job{}, ErrNotFound
}

// Claim marks a job as running, and returns how often it has failed. A job that is done or rejudged is ErrNotFound.
func (r *DB) Claim(j model.Job) (tries int, err error) { return r.move(j, model.Running, false) }

// Release queues a job again, and counts a try if it failed. A job that is done or rejudged is ErrNotFound.
func (r *DB) Release(j model.Job, failed bool) error {
	_, err := r.move(j, model.Queued, failed)
	return err
}

func (r *DB) move(j model.Job, to model.Status, failed bool) (tries int, err error) {
	err = r.write(r.quick, func(tx *sql.Tx) error {
		const update = `UPDATE submissions SET status = ?, tries = tries + ?
			WHERE id = ? AND round = ? AND status != 'done' RETURNING tries`
		return tx.QueryRow(update, to, failed, j.ID, j.Round).Scan(&tries)
	})
	if errors.Is(err, sql.ErrNoRows) {
		return 0, ErrNotFound
	}
	r.watchers.notify(j.ID)
	return tries, err
}

// ReleaseAll queues all that is running, and counts no try. It is for a server that starts or stops.
func (r *DB) ReleaseAll() error {
	return r.write(r.quick, func(tx *sql.Tx) error {
		_, err := tx.Exec("UPDATE submissions SET status = 'queued' WHERE status != 'done' AND status = 'running'")
		return err
	})
}
