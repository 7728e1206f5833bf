package storage

import (
	"database/sql"
	"encoding/json"
	"errors"
	"strings"
	"time"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/util/sqlite"
	"github.com/judge/judge/internal/util/text"
)

const selectSubmissions = `SELECT id, user, problem, name, language, time, status, round,
	verdict, sample_verdict, score, free, version, out_of_date,
	fell, fell_verdict, fell_to, ` + isUntested + " FROM submissions "

func scanSubmission(row sqlite.Row) (s model.Submission, err error) {
	var milliseconds int64
	var fellVerdict result.Verdict
	err = row.Scan(&s.ID, &s.User, &s.Problem, &s.Name, &s.Language, &milliseconds, &s.Status, &s.Round,
		&s.Verdict, &s.SampleVerdict, &s.Score, &s.Free, &s.Version, &s.OutOfDate,
		&s.Fell, &fellVerdict, &s.FellTo, &s.Untested)
	if s.Fell != model.Stands {
		s.Verdict = fellVerdict
		s.Score = new(0.0)
		s.Free = false
	}
	s.Time = time.UnixMilli(milliseconds)
	return s, err
}

// Cap limits a user's attempts at a problem since some time. With no Attempts, there is no limit.
type Cap struct {
	Attempts int
	Since    time.Time
}

const selectByKey = "SELECT submission FROM submission_keys WHERE user = ? AND key = ?"

// SubmissionByKey returns the id of the user's submission with a key, or ErrNotFound.
func (r *DB) SubmissionByKey(user int64, key string) (int64, error) {
	return first(r, column[int64], selectByKey, user, key)
}

// Submit records a submission's User, Problem, Name, Language and Time, and returns its id once all is on disk.
// If the user has one with its Key already, it returns that one's id.
func (r *DB) Submit(s model.Submission, files []submission.File, limit Cap) (id int64, err error) {
	err = r.write(r.durable, func(tx *sql.Tx) error {
		err := tx.QueryRow(selectByKey, s.User, s.Key).Scan(&id)
		if !errors.Is(err, sql.ErrNoRows) {
			return err
		}
		if limit.Attempts > 0 {
			var used int
			const count = "SELECT count(*) FROM submissions WHERE user = ? AND problem = ? AND time >= ? AND NOT free"
			if err := tx.QueryRow(count, s.User, s.Problem, limit.Since.UnixMilli()).Scan(&used); err != nil {
				return err
			}
			if used >= limit.Attempts {
				return refusef("You have used the %s that this problem allows.", text.Count(limit.Attempts, "attempt"))
			}
		}
		const insert = `INSERT INTO submissions (user, problem, name, language, time, status)
			VALUES (?, ?, ?, ?, ?, ?) RETURNING id`
		err = tx.QueryRow(insert, s.User, s.Problem, s.Name, s.Language, s.Time.UnixMilli(), model.Queued).Scan(&id)
		if err != nil {
			return err
		}
		if s.Key != "" {
			if _, err := tx.Exec("INSERT INTO submission_keys VALUES (?, ?, ?)", s.User, s.Key, id); err != nil {
				return err
			}
		}
		for _, file := range files {
			_, err := tx.Exec("INSERT INTO files VALUES (?, ?, coalesce(?, x''))", id, file.Name, file.Data)
			if err != nil {
				return err
			}
		}
		return nil
	})
	return id, err
}

// Submission returns one submission.
func (r *DB) Submission(id int64) (model.Submission, error) {
	return first(r, scanSubmission, selectSubmissions+"WHERE id = ?", id)
}

// Files returns a submission's files.
func (r *DB) Files(id int64) ([]submission.File, error) {
	return sqlite.All(r.reading, func(row sqlite.Row) (f submission.File, err error) {
		err = row.Scan(&f.Name, &f.Data)
		return f, err
	}, "SELECT name, data FROM files WHERE submission = ? ORDER BY name", id)
}

// Filter picks submissions. A field that is zero picks all.
type Filter struct {
	ID, User int64
	Problems []string
	Verdict  result.Verdict
	// Users, unless it is nil, picks the submissions of any of them.
	Users []int64
	// OutOfDate picks those whose result is, and that are not being judged again already.
	OutOfDate bool
	// Before picks smaller ids. Limit keeps that many, the latest.
	Before int64
	Limit  int
}

func (f Filter) where() (clause string, args []any) {
	tests := []string{"1"}
	add := func(applies bool, test string, arg any) {
		if applies {
			tests = append(tests, test)
			args = append(args, arg)
		}
	}
	problems, _ := json.Marshal(f.Problems) // it holds only strings
	add(f.ID != 0, "id = ?", f.ID)
	add(f.User != 0, "user = ?", f.User)
	// With a user, the plus keeps SQLite to that index, which is much the narrower.
	add(f.Problems != nil && f.User != 0, "+problem IN (SELECT value FROM json_each(?))", string(problems))
	add(f.Problems != nil && f.User == 0, "problem IN (SELECT value FROM json_each(?))", string(problems))
	users, _ := json.Marshal(f.Users) // it holds only numbers
	add(f.Users != nil, "user IN (SELECT value FROM json_each(?))", string(users))
	add(f.OutOfDate, "out_of_date AND status = ?", model.Done)
	add(f.Verdict != "", "verdict = ?", f.Verdict)
	add(f.Before != 0, "id < ?", f.Before)
	return "WHERE " + strings.Join(tests, " AND "), args
}

// Submissions lists those that a filter picks, the latest first.
func (r *DB) Submissions(f Filter) ([]model.Submission, error) {
	where, args := f.where()
	if f.Limit == 0 {
		f.Limit = -1
	}
	query := selectSubmissions + where + " ORDER BY id DESC LIMIT ?"
	return sqlite.All(r.reading, scanSubmission, query, append(args, f.Limit)...)
}

// Count returns how many submissions a filter picks, whatever its Limit, and the id of the latest.
func (r *DB) Count(f Filter) (count int, latest int64, err error) {
	where, args := f.where()
	err = r.reading.QueryRow("SELECT count(*), coalesce(max(id), 0) FROM submissions "+where, args...).
		Scan(&count, &latest)
	return count, latest, r.reading.Named(err)
}

// Rejudge queues the submissions that a filter picks, and returns how many.
// A result for an earlier round is then refused.
func (r *DB) Rejudge(f Filter) (count int64, err error) {
	where, args := f.where()
	err = r.write(r.durable, func(tx *sql.Tx) error {
		const update = "UPDATE submissions SET status = 'queued', round = round + 1, tries = 0 "
		changed, err := tx.Exec(update+where, args...)
		if err == nil {
			count, err = changed.RowsAffected()
		}
		return err
	})
	return count, err
}

// Backlog counts the submissions that are not done.
func (r *DB) Backlog() (int, error) {
	return first(r, column[int], "SELECT count(*) FROM submissions WHERE status != 'done'")
}
