package catalog

import (
	"fmt"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/snapshot"
	"github.com/judge/judge/internal/server/storage"
)

// IsOutOfDate reports whether a submission's result is from before an edit that can change its verdicts.
// An edit of the statement, the title or the points is not one. It holds once Rescore has run.
func (e Entry) IsOutOfDate(s model.Submission) bool { return s.OutOfDate && s.Version != e.Version }

// Rescore makes the scores in a database follow the catalog, and notes which results are out of date. From then on,
// the database does the same to a result that a worker brings for an earlier version. Call it after every load, and
// the first time before Prune, which removes what is known of the versions that an earlier release served.
func (c *Current) Rescore(db *storage.DB) error {
	c.loading.Lock()
	defer c.loading.Unlock()
	for id, entry := range c.Get().entries {
		fingerprints, err := c.fingerprints(db, id, entry.Version)
		if err != nil {
			return fmt.Errorf("the scores of %s: %w", id, err)
		}
		rescore := func(r *result.Result, judgedUnder string) bool {
			return engine.Rescore(r, entry.Problem, fingerprints[judgedUnder], fingerprints[entry.Version])
		}
		if err := db.Rescore(id, storage.Scoring{Version: entry.Version, Rescore: rescore}); err != nil {
			return fmt.Errorf("the scores of %s: %w", id, err)
		}
	}
	return nil
}

// fingerprints returns those of a problem's versions. It stores any that are new, since their files will be pruned.
func (c *Current) fingerprints(db *storage.DB, problemID, current string) (map[string]problem.Fingerprint, error) {
	known, err := db.Fingerprints(problemID)
	if err != nil {
		return nil, err
	}
	versions, err := db.JudgedVersions(problemID)
	if err != nil {
		return nil, err
	}
	for _, version := range append(versions, current) {
		if _, isKnown := known[version]; isKnown {
			continue
		}
		fingerprint, err := c.readFingerprint(version)
		if err != nil && version != current {
			continue // its files are gone, so its results count as out of date
		}
		if err != nil {
			return nil, err
		}
		if err := db.AddFingerprint(problemID, version, fingerprint); err != nil {
			return nil, err
		}
		known[version] = fingerprint
	}
	return known, nil
}

// readFingerprint reads the published files, because the course's own may have been edited since.
func (c *Current) readFingerprint(version string) (problem.Fingerprint, error) {
	bundle, err := snapshot.Open(snapshot.BlobDir(c.dataDir), version, nil)
	if err != nil {
		return problem.Fingerprint{}, err
	}
	defer bundle.Close()
	return bundle.Problem.Fingerprint()
}
