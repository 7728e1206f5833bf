package record

import (
	"database/sql"
	"encoding/json"
	"strings"
	"time"

	"github.com/judge/judge/internal/database"
	"github.com/judge/judge/internal/result"
	"github.com/judge/judge/internal/submission"
	"github.com/judge/judge/internal/text"
)

// Status is how far a submission has come.
type Status string

// The statuses, named as in the API.
const (
	Queued  Status = "queued"
	Running Status = "running"
	Done    Status = "done"
)

// Submission is one that was acknowledged, without its files.
type Submission struct {
	ID, User int64
	Problem  string
	// Name is its file's, or its folder's. Language is empty where the files tell.
	Name, Language string
	Time           time.Time
	Status         Status
	// Round starts at 1, and each rejudge adds one.
	Round int

	// The rest sums up the latest result. During a rejudge, that is the one before.
	Verdict result.Verdict
	// SampleVerdict is what the samples alone give.
	SampleVerdict result.Verdict
	Score         *float64
	// Free says that it takes no attempt: the judge failed, or nothing of it could be run.
	Free bool
	// SamplesOnly is set in a copy whose Verdict has been replaced by that of the samples.
	SamplesOnly bool
}

const selectSubmissions = "SELECT id, user, problem, name, language, time, status, round, verdict, sample_verdict, score, free FROM submissions "

func scanSubmission(row database.Row) (s Submission, err error) {
	var milliseconds int64
	err = row.Scan(&s.ID, &s.User, &s.Problem, &s.Name, &s.Language, &milliseconds, &s.Status, &s.Round, &s.Verdict, &s.SampleVerdict, &s.Score, &s.Free)
	s.Time = time.UnixMilli(milliseconds)
	return s, err
}

// Cap limits a user's attempts at a problem since some time. With no Attempts, there is no limit.
type Cap struct {
	Attempts int
	Since    time.Time
}

// Submit records a submission's User, Problem, Name, Language and Time, and returns its id once all is on disk.
func (r *Record) Submit(s Submission, files []submission.File, limit Cap) (id int64, err error) {
	err = r.write(r.durable, func(tx *sql.Tx) error {
		if limit.Attempts > 0 {
			var used int
			if err := tx.QueryRow("SELECT count(*) FROM submissions WHERE user = ? AND problem = ? AND time >= ? AND NOT free",
				s.User, s.Problem, limit.Since.UnixMilli()).Scan(&used); err != nil {
				return err
			} else if used >= limit.Attempts {
				return refusef("You have used the %s that this problem allows.", text.Count(limit.Attempts, "attempt"))
			}
		}
		err := tx.QueryRow("INSERT INTO submissions (user, problem, name, language, time, status) VALUES (?, ?, ?, ?, ?, ?) RETURNING id",
			s.User, s.Problem, s.Name, s.Language, s.Time.UnixMilli(), Queued).Scan(&id)
		for _, file := range files {
			if err == nil {
				_, err = tx.Exec("INSERT INTO files VALUES (?, ?, coalesce(?, x''))", id, file.Name, file.Data)
			}
		}
		return err
	})
	return id, err
}

// Submission returns one submission.
func (r *Record) Submission(id int64) (Submission, error) {
	return first(r, scanSubmission, selectSubmissions+"WHERE id = ?", id)
}

// Files returns a submission's files.
func (r *Record) Files(id int64) ([]submission.File, error) {
	return database.All(r.reading, func(row database.Row) (f submission.File, err error) {
		err = row.Scan(&f.Name, &f.Data)
		return f, err
	}, "SELECT name, data FROM files WHERE submission = ? ORDER BY name", id)
}

// Filter picks submissions. A field that is zero picks all.
type Filter struct {
	ID, User int64
	Problems []string
	Verdict  result.Verdict
	// Before picks smaller ids. Limit keeps that many, the latest.
	Before int64
	Limit  int
}

func (f Filter) where() (clause string, args []any) {
	tests := []string{"1"}
	add := func(applies bool, test string, arg any) {
		if applies {
			tests, args = append(tests, test), append(args, arg)
		}
	}
	problems, _ := json.Marshal(f.Problems) // it holds only strings
	add(f.ID != 0, "id = ?", f.ID)
	add(f.User != 0, "user = ?", f.User)
	// With a user, the plus keeps SQLite to that index, which is much the narrower.
	add(f.Problems != nil && f.User != 0, "+problem IN (SELECT value FROM json_each(?))", string(problems))
	add(f.Problems != nil && f.User == 0, "problem IN (SELECT value FROM json_each(?))", string(problems))
	add(f.Verdict != "", "verdict = ?", f.Verdict)
	add(f.Before != 0, "id < ?", f.Before)
	return "WHERE " + strings.Join(tests, " AND "), args
}

// Submissions lists those that a filter picks, the latest first.
func (r *Record) Submissions(f Filter) ([]Submission, error) {
	where, args := f.where()
	if f.Limit == 0 {
		f.Limit = -1
	}
	return database.All(r.reading, scanSubmission, selectSubmissions+where+" ORDER BY id DESC LIMIT ?", append(args, f.Limit)...)
}

// Rejudge queues the submissions that a filter picks, and returns how many. A result for an earlier round is then refused.
func (r *Record) Rejudge(f Filter) (count int64, err error) {
	where, args := f.where()
	err = r.write(r.durable, func(tx *sql.Tx) error {
		changed, err := tx.Exec("UPDATE submissions SET status = 'queued', round = round + 1, tries = 0 "+where, args...)
		if err == nil {
			count, err = changed.RowsAffected()
		}
		return err
	})
	return count, err
}

// Backlog counts the submissions that are not done.
func (r *Record) Backlog() (int, error) {
	return first(r, column[int], "SELECT count(*) FROM submissions WHERE status != 'done'")
}
