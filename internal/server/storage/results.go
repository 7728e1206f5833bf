package storage

import (
	"database/sql"
	"encoding/json"
	"errors"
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
		const update = `UPDATE submissions SET status = 'done'
			WHERE id = ? AND round = ? AND status != 'done' RETURNING problem`
		var problemID string
		err := tx.QueryRow(update, j.Submission, j.Round).Scan(&problemID)
		if errors.Is(err, sql.ErrNoRows) {
			return nil
		}
		if err != nil {
			return err
		}
		recorded = true
		const insert = `INSERT INTO results (submission, round, time, worker, version, result)
			VALUES (?, ?, ?, ?, ?, ?)`
		_, err = tx.Exec(insert, j.Submission, j.Round, time.Now().UnixMilli(), j.Worker, j.Version, string(data))
		if err != nil {
			return err
		}
		// The course may have been reloaded while the worker was at it.
		stored, _ := r.scorings.Load(problemID)
		scoring, isSet := stored.(Scoring)
		if isSet && scoring.Version != j.Version {
			return rescoreAll(tx, []int64{j.Submission}, scoring)
		}
		return sumUp(tx, j, j.Version, false)
	})
	r.watchers.notify(j.Submission)
	return recorded && err == nil, err
}

// sumUp copies what lists and marks need from a submission's latest result. ScoredFor is the version whose points
// the result has.
func sumUp(tx *sql.Tx, j model.Judging, scoredFor string, isOutOfDate bool) error {
	const update = `UPDATE submissions SET verdict = ?, sample_verdict = ?, score = ?, free = ?,
		version = ?, scored_for = ?, out_of_date = ? WHERE id = ?`
	sampleVerdict := j.Result.View(false).Samples().Verdict
	_, err := tx.Exec(update, j.Result.Verdict, sampleVerdict, j.Result.Score, policy.IsFree(j.Result),
		j.Version, scoredFor, isOutOfDate, j.Submission)
	return err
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

// Result returns the latest result that a submission had when it was read, or ErrNotFound. It has today's points.
func (r *DB) Result(s model.Submission) (*result.Result, error) {
	round := s.Round
	if s.Status != model.Done {
		round--
	}
	const query = `SELECT submission, round, time, worker, version, coalesce(rescored, result) FROM results
		WHERE submission = ? AND round <= ? ORDER BY round DESC LIMIT 1`
	j, err := first(r, scanJudging, query, s.ID, round)
	if err == nil && s.Fell != model.Stands {
		addFall(j.Result, s)
	}
	return j.Result, err
}

// Judgings returns every result that a submission has had, as it was judged, the latest first.
func (r *DB) Judgings(id int64) ([]model.Judging, error) {
	return sqlite.All(r.reading, scanJudging, selectJudgings+"ORDER BY round DESC", id)
}

// resultColumns is the part of the third migration that lets scores follow an edited problem.
const resultColumns = `
ALTER TABLE submissions ADD COLUMN version TEXT NOT NULL DEFAULT ''; -- that of the latest result
ALTER TABLE submissions ADD COLUMN scored_for TEXT NOT NULL DEFAULT ''; -- the version whose points the score has
ALTER TABLE submissions ADD COLUMN out_of_date INTEGER NOT NULL DEFAULT 0;
UPDATE submissions SET version =
	coalesce((SELECT version FROM results WHERE submission = id ORDER BY round DESC LIMIT 1), '');
UPDATE submissions SET scored_for = version;
CREATE INDEX submissions_out_of_date ON submissions (problem) WHERE out_of_date;
ALTER TABLE results ADD COLUMN rescored TEXT; -- the result with the points of a later version, or NULL
CREATE TABLE versions (
	problem TEXT NOT NULL,
	version TEXT NOT NULL,
	-- The rest is its fingerprint.
	whole   TEXT NOT NULL,
	setup   TEXT NOT NULL,
	cases   TEXT NOT NULL, -- a hash for each, with spaces between
	PRIMARY KEY (problem, version)
);
`
