package grade

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/judge/judge/internal/engine/result"
)

// gradingRecord is what results.db keeps of the last grading, so that "judge mark" can find the same class again.
// Its paths are absolute, and as they were at that time.
type gradingRecord struct {
	Out       string `json:"out"`
	Download  string `json:"download"`
	Roster    string `json:"roster,omitempty"`
	Gradebook string `json:"gradebook,omitempty"`
	Times     string `json:"times,omitempty"`
	Marks     string `json:"marks,omitempty"`

	Column        string `json:"column,omitempty"`
	Reveal        bool   `json:"reveal,omitempty"`
	BeforePenalty bool   `json:"before_penalty,omitempty"`

	Problems []problemRecord `json:"problems"`
	// Digests has, by the students' keys, the digest of their hand-in to each problem.
	Digests map[string][]string `json:"digests"`
	// Unstored has the judge errors that are not among the results, by the keys of their works.
	Unstored map[string]*result.Result `json:"unstored,omitempty"`
}

type problemRecord struct {
	ID string `json:"id"`
	// Spec is empty for a problem that is built in.
	Spec string `json:"spec,omitempty"`
	// Whole is the problem's fingerprint. SearchBasis is set if it was searched for counterexamples.
	Whole       string `json:"whole"`
	SearchBasis string `json:"search_basis,omitempty"`
}

// inputs returns the places of the paths of all that was read.
func (r *gradingRecord) inputs() []*string {
	paths := []*string{&r.Download, &r.Roster, &r.Gradebook, &r.Times, &r.Marks}
	for i := range r.Problems {
		paths = append(paths, &r.Problems[i].Spec)
	}
	return slices.DeleteFunc(paths, func(path *string) bool { return *path == "" })
}

func (g *Grading) saveRecord() error {
	request := g.request
	record := gradingRecord{
		Out: request.Out, Download: request.Download,
		Roster: request.Roster, Gradebook: request.Gradebook, Times: request.Times, Marks: request.Marks,
		Column: request.Column, Reveal: request.Reveal, BeforePenalty: request.BeforePenalty,
		Digests: g.digests(), Unstored: map[string]*result.Result{},
	}
	for i, p := range g.Class.Problems {
		record.Problems = append(record.Problems,
			problemRecord{p.ID, p.SpecPath(), g.fingerprints[i].Whole, g.searchBases[p.ID]})
	}
	for _, w := range g.works {
		if w.unstored != nil {
			record.Unstored[w.key()] = w.unstored
		}
	}
	record.Out = realPath(record.Out)
	for _, path := range record.inputs() {
		// The last name stays, since a link's own name may tell a problem's id, or that a file is a zip.
		dir, name := filepath.Split(strings.TrimRight(*path, "/"))
		*path = filepath.Join(realPath(dir), name)
	}
	return g.db.PutGrading(record, g.marks.version())
}

func (g *Grading) digests() map[string][]string {
	digests := map[string][]string{}
	for _, s := range g.Class.Students {
		for _, mark := range s.Marks {
			digests[s.Key] = append(digests[s.Key], mark.Digest)
		}
	}
	return digests
}

// realPath returns the absolute path of a folder. It has no links in it, unless it is a course's problems/, which
// tells by its name where the course is.
func realPath(dir string) string {
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return dir
	}
	if filepath.Base(absolute) == "problems" {
		return filepath.Join(realPath(filepath.Dir(absolute)), "problems")
	}
	if resolved, err := filepath.EvalSymlinks(absolute); err == nil {
		return resolved
	}
	return absolute
}

// relocate finds the inputs of an output folder that may have been moved or copied. One that went along with the
// folder is preferred to one that is still in the old place.
func (r *gradingRecord) relocate(out string) error {
	out = realPath(out)
	for _, path := range r.inputs() {
		if relative, err := filepath.Rel(r.Out, *path); err == nil && exists(filepath.Join(out, relative)) {
			*path = filepath.Join(out, relative)
		}
		if !exists(*path) {
			return fmt.Errorf(`%s was graded with %s, which is gone; put it back, or run "judge grade" again`,
				out, *path)
		}
	}
	return nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return !errors.Is(err, fs.ErrNotExist)
}
