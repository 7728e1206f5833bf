package storage

import (
	"database/sql"
	"encoding/json"
	"time"

	"github.com/judge/judge/internal/class/manual"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/util/sqlite"
)

const manualTables = `
CREATE TABLE manual_marks (
	event   TEXT NOT NULL,
	user    INTEGER NOT NULL REFERENCES users,
	problem TEXT NOT NULL,
	mark    TEXT NOT NULL, -- JSON
	PRIMARY KEY (event, user, problem)
);
CREATE TABLE shared_marks (
	event TEXT NOT NULL PRIMARY KEY,
	marks TEXT NOT NULL -- JSON: those that go to groups of students
);
CREATE TABLE releases (
	event TEXT NOT NULL PRIMARY KEY,
	time  INTEGER NOT NULL
);
CREATE TABLE markers (
	event   TEXT NOT NULL,
	user    INTEGER NOT NULL REFERENCES users,
	problem TEXT NOT NULL,
	marker  INTEGER NOT NULL REFERENCES users,
	PRIMARY KEY (event, user, problem)
);
`

// ManualMarks returns those of an event, released or not.
func (r *DB) ManualMarks(event string) (model.ManualMarks, error) { return r.manualMarks(event, 0) }

// ReleasedMarks returns the manual marks that one user may see: their own, once they are released.
func (r *DB) ReleasedMarks(event string, user int64) (marks model.ManualMarks, isReleased bool, err error) {
	isReleased, err = r.IsReleased(event)
	if isReleased {
		marks, err = r.manualMarks(event, user)
	}
	return marks, isReleased, err
}

// manualMarks takes a user of 0 for all. It is one query, so that the shared marks fit the others.
func (r *DB) manualMarks(event string, user int64) (model.ManualMarks, error) {
	all := model.ManualMarks{Marks: map[model.MarkKey]manual.Mark{}}
	scan := func(row sqlite.Row) (key model.MarkKey, err error) {
		var data []byte
		if err := row.Scan(&key.User, &key.Problem, &data); err != nil {
			return key, err
		}
		if key.User == 0 {
			return key, json.Unmarshal(data, &all.Shared)
		}
		var mark manual.Mark
		err = json.Unmarshal(data, &mark)
		all.Marks[key] = mark
		return key, err
	}
	const query = `SELECT user, problem, mark FROM manual_marks WHERE event = ?1 AND ?2 IN (0, user)
		UNION ALL SELECT 0, '', marks FROM shared_marks WHERE event = ?1`
	_, err := sqlite.All(r.reading, scan, query, event, user)
	return all, err
}

// SaveManualMarks replaces some of an event's marks and all of its shared ones, and adds to the history, all or none.
// A mark that is zero is removed.
func (r *DB) SaveManualMarks(event string, changed model.ManualMarks, states []*model.MarkState) error {
	return r.writeRevised(func(tx *sql.Tx) error {
		for key, mark := range changed.Marks {
			if err := saveManualMark(tx, event, key, mark); err != nil {
				return err
			}
		}
		shared, _ := json.Marshal(changed.Shared) // it holds only text and numbers
		if _, err := tx.Exec("REPLACE INTO shared_marks VALUES (?, ?)", event, string(shared)); err != nil {
			return err
		}
		return saveMarkStates(tx, event, states)
	})
}

func saveManualMark(tx *sql.Tx, event string, key model.MarkKey, mark manual.Mark) error {
	if mark.IsZero() {
		const remove = "DELETE FROM manual_marks WHERE event = ? AND user = ? AND problem = ?"
		_, err := tx.Exec(remove, event, key.User, key.Problem)
		return err
	}
	data, _ := json.Marshal(mark) // it holds only text and numbers
	_, err := tx.Exec("REPLACE INTO manual_marks VALUES (?, ?, ?, ?)", event, key.User, key.Problem, string(data))
	return err
}

// MarkedEvents returns the ids of the events that have manual marks.
func (r *DB) MarkedEvents() ([]string, error) {
	return sqlite.All(r.reading, column[string], "SELECT DISTINCT event FROM manual_marks ORDER BY event")
}

// IsReleased reports whether students may see an event's manual marks.
func (r *DB) IsReleased(event string) (bool, error) {
	return first(r, column[bool], "SELECT EXISTS (SELECT 1 FROM releases WHERE event = ?)", event)
}

// SetReleased shows an event's manual marks to its students, or hides them again.
func (r *DB) SetReleased(event string, isReleased bool, now time.Time) error {
	return r.writeRevised(func(tx *sql.Tx) (err error) {
		if isReleased {
			_, err = tx.Exec("INSERT OR IGNORE INTO releases VALUES (?, ?)", event, now.UnixMilli())
		} else {
			_, err = tx.Exec("DELETE FROM releases WHERE event = ?", event)
		}
		return err
	})
}

// Markers returns the id of the user who is to mark each piece of work.
func (r *DB) Markers(event string) (map[model.MarkKey]int64, error) {
	markers := map[model.MarkKey]int64{}
	scan := func(row sqlite.Row) (key model.MarkKey, err error) {
		var marker int64
		err = row.Scan(&key.User, &key.Problem, &marker)
		markers[key] = marker
		return key, err
	}
	_, err := sqlite.All(r.reading, scan, "SELECT user, problem, marker FROM markers WHERE event = ?", event)
	return markers, err
}

// SetMarkers gives pieces of work to markers. A marker of 0 makes the work nobody's.
func (r *DB) SetMarkers(event string, markers map[model.MarkKey]int64) error {
	return r.writeRevised(func(tx *sql.Tx) (err error) {
		for key, marker := range markers {
			if marker == 0 {
				const remove = "DELETE FROM markers WHERE event = ? AND user = ? AND problem = ?"
				_, err = tx.Exec(remove, event, key.User, key.Problem)
			} else {
				_, err = tx.Exec("REPLACE INTO markers VALUES (?, ?, ?, ?)", event, key.User, key.Problem, marker)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}
