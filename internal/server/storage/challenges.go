package storage

import (
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/util/sqlite"
)

const challengeTables = `
CREATE TABLE challenges (
	id         INTEGER PRIMARY KEY AUTOINCREMENT,
	event      TEXT NOT NULL,
	problem    TEXT NOT NULL,
	user       INTEGER NOT NULL REFERENCES users,
	submission INTEGER NOT NULL REFERENCES submissions,
	time       INTEGER NOT NULL,
	outcome    TEXT NOT NULL,
	input      TEXT NOT NULL,
	result     TEXT NOT NULL -- JSON: what the solution did
);
CREATE INDEX challenges_by_event ON challenges (event, id, user, submission, problem, time, outcome);
CREATE INDEX challenges_by_submission ON challenges (submission);
ALTER TABLE submissions ADD COLUMN fell TEXT NOT NULL DEFAULT ''; -- to a challenge, or to one as a system test
ALTER TABLE submissions ADD COLUMN fell_verdict TEXT NOT NULL DEFAULT '';
ALTER TABLE submissions ADD COLUMN fell_to INTEGER NOT NULL DEFAULT 0; -- the challenge
ALTER TABLE submissions ADD COLUMN must_pass INTEGER NOT NULL DEFAULT 0; -- the latest success on its problem
ALTER TABLE submissions ADD COLUMN passed INTEGER NOT NULL DEFAULT 0; -- the latest that it has passed, with all before
CREATE INDEX submissions_untested ON submissions (id) WHERE ` + isUntested + `;
CREATE TRIGGER submissions_rejudge AFTER UPDATE OF round ON submissions WHEN NEW.must_pass > 0 BEGIN
	UPDATE submissions SET passed = 0, fell = iif(fell = 'challenge', fell, '') WHERE id = NEW.id;
END;
`

// isUntested picks the accepted solutions that have yet to be run on some successful challenge.
const isUntested = "passed < must_pass AND fell = '' AND verdict = 'AC'"

// lacksTest picks the solutions to a problem, from a start to an end, that are not yet held to a successful challenge.
const (
	lacksTest = "must_pass < ?1 AND problem = ?2 AND time BETWEEN ?3 AND ?4"
	addTest   = "UPDATE submissions SET must_pass = ?1 WHERE " + lacksTest
)

// ErrFallen says that another challenge came first.
var ErrFallen = errors.New("the solution has fallen already")

// AddChallenge records one and sets its ID, unless its solution has fallen to another. A successful one brings the
// solution down, and joins the system tests of all that were sent to its problem from start to end.
func (r *DB) AddChallenge(c *model.Challenge, start, end time.Time) error {
	data, err := json.Marshal(c.Result)
	if err != nil {
		return err
	}
	defer r.watchers.notify(c.Submission)
	return r.writeRevised(func(tx *sql.Tx) error {
		const insert = `INSERT INTO challenges (event, problem, user, submission, time, outcome, input, result)
			SELECT ?, ?, ?, id, ?, ?, ?, ? FROM submissions WHERE id = ? AND fell != 'challenge' RETURNING id`
		row := tx.QueryRow(insert,
			c.Event, c.Problem, c.User, c.Time.UnixMilli(), c.Outcome, c.Input, string(data), c.Submission)
		err := row.Scan(&c.ID)
		if errors.Is(err, sql.ErrNoRows) {
			return ErrFallen
		}
		if err != nil || c.Outcome != model.Succeeded {
			return err
		}
		const fell = "UPDATE submissions SET fell = 'challenge', fell_verdict = ?, fell_to = ? WHERE id = ?"
		if _, err := tx.Exec(fell, c.Result.Verdict, c.ID, c.Submission); err != nil {
			return err
		}
		_, err = tx.Exec(addTest, c.ID, c.Problem, start.UnixMilli(), end.UnixMilli())
		return err
	})
}

// AddMissingTests holds to a problem's successful challenges the solutions that have come into its match since those
// were made. There are such only if the end has been moved.
func (r *DB) AddMissingTests(event, problem string, start, end time.Time) error {
	latest, err := first(r, column[int64], "SELECT coalesce(max(id), 0) FROM challenges "+whereSucceeded,
		event, problem, start.UnixMilli())
	if err != nil || latest == 0 {
		return err
	}
	args := []any{latest, problem, start.UnixMilli(), end.UnixMilli()}
	lacking, err := first(r, column[int], "SELECT count(*) FROM submissions WHERE "+lacksTest, args...)
	if err != nil || lacking == 0 {
		return err
	}
	return r.write(r.quick, func(tx *sql.Tx) error {
		_, err := tx.Exec(addTest, args...)
		return err
	})
}

// WithdrawChallenge takes back a challenge's points or its cost. What fell to it stands again, and is tested anew.
func (r *DB) WithdrawChallenge(id int64) error {
	return r.writeRevised(func(tx *sql.Tx) error {
		if _, err := tx.Exec("UPDATE challenges SET outcome = 'withdrawn' WHERE id = ?", id); err != nil {
			return err
		}
		const restore = `UPDATE submissions SET fell = '', passed = 0
			WHERE problem = (SELECT problem FROM challenges WHERE id = ?1) AND fell_to = ?1 AND fell != ''`
		_, err := tx.Exec(restore, id)
		return err
	})
}

// ChallengeSummaries returns an event's challenges without their inputs and results, the oldest first. Those from
// before its start are left out: they were made in a rehearsal, before the start was moved.
func (r *DB) ChallengeSummaries(event string, start time.Time) ([]model.Challenge, error) {
	const query = "SELECT " + challengeColumns + ", '', '{}' FROM challenges WHERE event = ? AND time >= ? ORDER BY id"
	return sqlite.All(r.reading, scanChallenge, query, event, start.UnixMilli())
}

const (
	challengeColumns = "id, event, problem, user, submission, time, outcome"
	selectChallenges = "SELECT " + challengeColumns + ", input, result FROM challenges "
	whereSucceeded   = "WHERE event = ? AND problem = ? AND time >= ? AND outcome = 'succeeded'"
)

func scanChallenge(row sqlite.Row) (c model.Challenge, err error) {
	var milliseconds int64
	var data []byte
	err = row.Scan(&c.ID, &c.Event, &c.Problem, &c.User, &c.Submission, &milliseconds, &c.Outcome, &c.Input, &data)
	c.Time = time.UnixMilli(milliseconds)
	if err == nil {
		err = json.Unmarshal(data, &c.Result)
	}
	return c, err
}

// Challenge returns the one with an id.
func (r *DB) Challenge(id int64) (model.Challenge, error) {
	return first(r, scanChallenge, selectChallenges+"WHERE id = ?", id)
}

// ChallengesOf returns those against one solution, the oldest first.
func (r *DB) ChallengesOf(submission int64) ([]model.Challenge, error) {
	return sqlite.All(r.reading, scanChallenge, selectChallenges+"WHERE submission = ? ORDER BY id", submission)
}

// Successes returns the successful challenges on one of an event's problems since its start, the oldest first.
func (r *DB) Successes(event, problem string, start time.Time) ([]model.Challenge, error) {
	const query = selectChallenges + whereSucceeded + " ORDER BY id"
	return sqlite.All(r.reading, scanChallenge, query, event, problem, start.UnixMilli())
}

// AddedTests is how far one solution is through the successful challenges on its problem, by their ids.
type AddedTests struct {
	Submission       int64
	Round            int
	Passed, MustPass int64
}

// Untested returns the solutions that have some successful challenge still to pass.
func (r *DB) Untested() ([]AddedTests, error) {
	scan := func(row sqlite.Row) (t AddedTests, err error) {
		err = row.Scan(&t.Submission, &t.Round, &t.Passed, &t.MustPass)
		return t, err
	}
	const query = "SELECT id, round, passed, must_pass FROM submissions WHERE " + isUntested + " ORDER BY id"
	return sqlite.All(r.reading, scan, query)
}

// whileUntested keeps a test from being recorded for a solution that has fallen or been rejudged meanwhile.
const whileUntested = " WHERE id = ? AND round = ? AND fell = ''"

// PassAddedTests records that a solution has passed every challenge up to MustPass.
func (r *DB) PassAddedTests(t AddedTests) error {
	return r.write(r.quick, func(tx *sql.Tx) error {
		_, err := tx.Exec("UPDATE submissions SET passed = ?"+whileUntested, t.MustPass, t.Submission, t.Round)
		return err
	})
}

// FailAddedTest records that a solution fails on the input of a challenge, unless that has been withdrawn meanwhile.
func (r *DB) FailAddedTest(t AddedTests, challenge int64, verdict result.Verdict) error {
	return r.write(r.quick, func(tx *sql.Tx) error {
		const update = "UPDATE submissions SET fell = 'test', fell_verdict = ?, fell_to = ?" + whileUntested +
			" AND (SELECT outcome FROM challenges WHERE id = ?2) = 'succeeded'"
		_, err := tx.Exec(update, verdict, challenge, t.Submission, t.Round)
		return err
	})
}

// addFall adds to a result the challenge that its solution fell to, as one more hidden case.
func addFall(r *result.Result, s model.Submission) {
	added := result.Measure{Name: fmt.Sprint("challenge-", s.FellTo), Hidden: true, Verdict: s.Verdict}
	const summary = "A competitor offered this input in the challenge phase. The list of challenges has it."
	r.Cases = append(r.Cases, result.Case{Measure: added, Detail: result.Detail{Message: summary}, Summary: summary})
	r.Total++
	r.Verdict = s.Verdict
	r.Score = s.Score
	r.Note = ""
}
