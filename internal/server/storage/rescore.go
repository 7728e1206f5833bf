package storage

import (
	"database/sql"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/sqlite"
)

// Scoring is how a problem is scored now.
type Scoring struct {
	Version string
	// Rescore changes a result that was judged under another version, and reports whether it is out of date.
	Rescore func(r *result.Result, judgedUnder string) (isOutOfDate bool)
}

// rescoreBatch is how many results one transaction takes, so that a new submission never waits long.
const rescoreBatch = 100

// Rescore applies a scoring to the latest result of each of a problem's submissions, and to those that are still to
// come. It always starts from the result as it was judged, so undoing an edit brings back the old scores.
func (r *DB) Rescore(problemID string, scoring Scoring) error {
	r.scorings.Store(problemID, scoring)
	// After an edit that bears on no score, as of the statement, no result need be read.
	const keep = `UPDATE submissions SET scored_for = ?2 WHERE problem = ?1 AND scored_for IN (
		SELECT other.version FROM versions AS other JOIN versions AS latest USING (problem, whole)
		WHERE problem = ?1 AND latest.version = ?2 AND other.version != ?2)`
	err := r.write(r.quick, func(tx *sql.Tx) error {
		_, err := tx.Exec(keep, problemID, scoring.Version)
		return err
	})
	if err != nil {
		return err
	}
	const behind = "SELECT id FROM submissions WHERE problem = ? AND verdict != '' AND scored_for != ?"
	ids, err := sqlite.All(r.reading, column[int64], behind, problemID, scoring.Version)
	if err != nil {
		return err
	}
	for batch := range slices.Chunk(ids, rescoreBatch) {
		if err := r.write(r.quick, func(tx *sql.Tx) error { return rescoreAll(tx, batch, scoring) }); err != nil {
			return err
		}
	}
	return nil
}

func rescoreAll(tx *sql.Tx, ids []int64, scoring Scoring) error {
	for _, id := range ids {
		j, err := scanJudging(tx.QueryRow(selectJudgings+"ORDER BY round DESC LIMIT 1", id))
		if errors.Is(err, sql.ErrNoRows) {
			continue
		}
		if err != nil {
			return err
		}
		isOutOfDate := false
		var rescored *string
		if j.Version != scoring.Version {
			isOutOfDate = scoring.Rescore(j.Result, j.Version)
			data, err := json.Marshal(j.Result)
			if err != nil {
				return err
			}
			rescored = new(string(data))
		}
		const update = "UPDATE results SET rescored = ? WHERE submission = ? AND round = ?"
		if _, err := tx.Exec(update, rescored, id, j.Round); err != nil {
			return err
		}
		if err := sumUp(tx, j, scoring.Version, isOutOfDate); err != nil {
			return err
		}
	}
	return nil
}

// OutOfDate counts, for each problem, the results that are out of date and not yet being judged again.
func (r *DB) OutOfDate() (map[string]int, error) {
	counts := map[string]int{}
	scan := func(row sqlite.Row) (problemID string, err error) {
		var count int
		err = row.Scan(&problemID, &count)
		counts[problemID] = count
		return problemID, err
	}
	const query = "SELECT problem, count(*) FROM submissions WHERE out_of_date AND status = 'done' GROUP BY problem"
	_, err := sqlite.All(r.reading, scan, query)
	return counts, err
}

// JudgedVersions returns the versions under which the latest results of a problem were judged.
func (r *DB) JudgedVersions(problemID string) ([]string, error) {
	const query = "SELECT DISTINCT version FROM submissions WHERE problem = ? AND version != ''"
	return sqlite.All(r.reading, column[string], query, problemID)
}

// AddFingerprint keeps the fingerprint of a problem's version.
func (r *DB) AddFingerprint(problemID, version string, f problem.Fingerprint) error {
	return r.write(r.durable, func(tx *sql.Tx) error {
		const insert = "INSERT OR IGNORE INTO versions VALUES (?, ?, ?, ?, ?)"
		_, err := tx.Exec(insert, problemID, version, f.Whole, f.Setup, strings.Join(f.Cases, " "))
		return err
	})
}

// Fingerprints returns those that were added for a problem, by version.
func (r *DB) Fingerprints(problemID string) (map[string]problem.Fingerprint, error) {
	all := map[string]problem.Fingerprint{}
	scan := func(row sqlite.Row) (version string, err error) {
		var f problem.Fingerprint
		var cases string
		err = row.Scan(&version, &f.Whole, &f.Setup, &cases)
		f.Cases = strings.Fields(cases)
		all[version] = f
		return version, err
	}
	const query = "SELECT version, whole, setup, cases FROM versions WHERE problem = ?"
	_, err := sqlite.All(r.reading, scan, query, problemID)
	return all, err
}
