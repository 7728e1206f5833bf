package grade

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/engine/result"
)

// AddResults gives a class the results that an output folder has for its hand-ins as they are now, on its first
// problem. It judges nothing. It returns how many hand-ins have none.
func AddResults(c *class.Class, out string) (unjudged int, err error) {
	p := c.Problems[0]
	results, err := readResults(filepath.Join(out, resultsFile), p.ID)
	if err != nil {
		return 0, err
	}
	for _, s := range c.Students {
		mark := &s.Marks[0]
		if mark.Submission == nil {
			continue
		}
		mark.Digest, _ = mark.Submission.Digest(p.ID, mark.Language) // one that cannot be read has no result
		if r := results[mark.Digest]; r != nil {
			mark.Verdict = r.Verdict
		} else {
			unjudged++
		}
	}
	c.Result = func(mark class.Mark) (*result.Result, error) {
		return cmp.Or(results[mark.Digest], &result.Result{}), nil
	}
	return unjudged, nil
}

// readResults returns the results on one problem, by the digest of the hand-in.
func readResults(path, problemID string) (map[string]*result.Result, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return nil, fmt.Errorf("%s has no %s, so judge grade did not write it", filepath.Dir(path), resultsFile)
	}
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var all struct{ Students []studentRecord }
	if err := json.NewDecoder(file).Decode(&all); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	results := map[string]*result.Result{}
	for _, student := range all.Students {
		for _, mark := range student.Marks {
			if mark.Problem == problemID && len(mark.History) > 0 {
				results[mark.History[len(mark.History)-1].Digest] = mark.Result
			}
		}
	}
	return results, nil
}
