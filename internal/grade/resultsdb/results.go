package resultsdb

import (
	"database/sql"
	"encoding/json"
	"errors"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/problem"
)

// Summary is what is needed of a stored result to give a mark.
type Summary struct {
	// Whole is the problem's fingerprint when it was judged, and empty if it never was.
	Whole     string
	Verdict   result.Verdict
	Score     *float64
	Toolchain string
}

// Summary returns the zero Summary for a submission that has no result.
func (s *DB) Summary(problemID, digest string) (summary Summary, err error) {
	const query = "SELECT whole, verdict, score, toolchain FROM results WHERE problem = ? AND digest = ?"
	err = s.db.QueryRow(query, problemID, digest).
		Scan(&summary.Whole, &summary.Verdict, &summary.Score, &summary.Toolchain)
	if errors.Is(err, sql.ErrNoRows) {
		return summary, nil
	}
	return summary, s.db.Named(err)
}

// Result returns a submission's latest result with the fingerprint that it was judged under, or nil.
func (s *DB) Result(problemID, digest string) (r *result.Result, under problem.Fingerprint, err error) {
	var cases, full []byte
	const query = "SELECT setup, whole, cases, result FROM results WHERE problem = ? AND digest = ?"
	err = s.db.QueryRow(query, problemID, digest).
		Scan(&under.Setup, &under.Whole, &cases, &full)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, under, nil
	}
	if err == nil {
		err = errors.Join(json.Unmarshal(cases, &under.Cases), json.Unmarshal(full, &r))
	}
	return r, under, s.db.Named(err)
}

// PutResult records a submission's result in place of any earlier one.
func (s *DB) PutResult(digest string, under problem.Fingerprint, r *result.Result) error {
	cases, err := json.Marshal(under.Cases)
	if err != nil {
		return s.db.Named(err)
	}
	full, err := json.Marshal(r)
	if err != nil {
		return s.db.Named(err)
	}
	_, err = s.db.Exec("INSERT OR REPLACE INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
		r.Problem, digest, under.Setup, under.Whole, string(r.Verdict), r.Score, r.Toolchain,
		string(cases), string(full))
	return s.db.Named(err)
}
