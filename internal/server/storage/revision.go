package storage

import (
	"cmp"
	"database/sql"
	"slices"
	"sort"
	"sync"

	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/util/sqlite"
)

// The database counts the changes that bear on marks and standings, whichever process makes them. Each submission has
// the number of its own latest change, so that only what is new need be read again.
const revisionTables = `
CREATE TABLE revision (
	number INTEGER NOT NULL,
	other  INTEGER NOT NULL -- the number of the latest change that was not to a submission
);
INSERT INTO revision VALUES (0, 0);
ALTER TABLE submissions ADD COLUMN revision INTEGER NOT NULL DEFAULT 0;
CREATE INDEX submissions_by_revision ON submissions (revision);
CREATE TRIGGER submissions_insert AFTER INSERT ON submissions BEGIN ` + reviseSubmission + ` END;
CREATE TRIGGER submissions_update AFTER UPDATE ON submissions WHEN NEW.revision = OLD.revision
	BEGIN ` + reviseSubmission + ` END;
CREATE TRIGGER users_insert AFTER INSERT ON users BEGIN ` + revise + ` END;
CREATE TRIGGER users_update AFTER UPDATE ON users BEGIN ` + revise + ` END;
CREATE TRIGGER openings_insert AFTER INSERT ON openings BEGIN ` + revise + ` END;
`

const (
	revise           = "UPDATE revision SET number = number + 1, other = number + 1;"
	reviseSubmission = `UPDATE revision SET number = number + 1;
		UPDATE submissions SET revision = (SELECT number FROM revision) WHERE id = NEW.id;`
)

// Revision returns a number that grows with every change to users, submissions, openings or marking.
func (r *DB) Revision() (int64, error) { return first(r, column[int64], "SELECT number FROM revision") }

// Submitters returns the users whose submissions have changed since a revision. IsAll says that nothing else has.
func (r *DB) Submitters(since int64) (users []int64, isAll bool, err error) {
	const query = "SELECT DISTINCT user FROM submissions INDEXED BY submissions_by_revision WHERE revision > ?"
	if users, err = sqlite.All(r.reading, column[int64], query, since); err != nil {
		return nil, false, err
	}
	isAll, err = first(r, column[bool], "SELECT other <= ? FROM revision", since)
	return users, isAll, err
}

// writeRevised is a durable write that counts as a change.
func (r *DB) writeRevised(work func(*sql.Tx) error) error {
	return r.write(r.durable, func(tx *sql.Tx) error {
		if _, err := tx.Exec(revise); err != nil {
			return err
		}
		return work(tx)
	})
}

// summaries is a copy in memory of every submission's row, ordered by id.
type summaries struct {
	sync.Mutex
	all []model.Submission
	// idsOf has the ids of each user's, in order.
	idsOf map[int64][]int64
	// unread is the lowest revision that the copy may lack.
	unread int64
}

// SubmissionsTo returns every submission to some problems, the earliest first. Unlike Submissions, it is quick with
// many thousands, since it reads only those that have changed since it was last called.
func (r *DB) SubmissionsTo(problems []string) ([]model.Submission, error) {
	kept := &r.summaries
	kept.Lock()
	defer kept.Unlock()
	if err := r.refreshSummaries(); err != nil {
		return nil, err
	}
	isWanted := func(i int) bool { return slices.Contains(problems, kept.all[i].Problem) }
	count := 0
	for i := range kept.all {
		if isWanted(i) {
			count++
		}
	}
	wanted := make([]model.Submission, 0, count)
	for i := range kept.all {
		if isWanted(i) {
			wanted = append(wanted, kept.all[i])
		}
	}
	return wanted, nil
}

// SubmissionsBy returns a user's submissions to some problems, or with nil to all, the latest first. Nearly every page
// needs them, so they too come from the copy.
func (r *DB) SubmissionsBy(user int64, problems []string) (own []model.Submission, err error) {
	kept := &r.summaries
	kept.Lock()
	defer kept.Unlock()
	if err := r.refreshSummaries(); err != nil {
		return nil, err
	}
	for _, id := range slices.Backward(kept.idsOf[user]) {
		i := sort.Search(len(kept.all), func(i int) bool { return kept.all[i].ID >= id })
		if problems == nil || slices.Contains(problems, kept.all[i].Problem) {
			own = append(own, kept.all[i])
		}
	}
	return own, nil
}

// refreshSummaries reads what has changed. The caller holds the copy's lock.
func (r *DB) refreshSummaries() error {
	kept := &r.summaries
	// The revision is read first, so a change that comes between the two queries is only read twice.
	revision, err := r.Revision()
	if err != nil || revision < kept.unread {
		return err
	}
	const query = selectSubmissions + "WHERE revision >= ?"
	changed, err := sqlite.All(r.reading, scanSubmission, query, kept.unread)
	if err != nil {
		return err
	}
	kept.update(changed)
	kept.unread = revision + 1
	return nil
}

func (kept *summaries) update(changed []model.Submission) {
	byID := func(a, b model.Submission) int { return cmp.Compare(a.ID, b.ID) }
	slices.SortFunc(changed, byID)
	if kept.idsOf == nil {
		kept.idsOf = map[int64][]int64{}
	}
	for _, s := range changed {
		i, isKnown := slices.BinarySearchFunc(kept.all, s, byID)
		if isKnown {
			kept.all[i] = s
		} else {
			kept.all = slices.Insert(kept.all, i, s)
			kept.idsOf[s.User] = append(kept.idsOf[s.User], s.ID) // ids only grow
		}
	}
}
