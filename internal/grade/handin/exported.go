package handin

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/class/exportindex"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/util/text"
	"golang.org/x/text/unicode/norm"
)

// readExport takes the class from the index that "judge export" wrote. It guesses nothing, and so notes nothing, and
// the marks come out as they did on the web judge.
func (r *reader) readExport(dir string, index *exportindex.Index) (students []*class.Student, err error) {
	for _, p := range r.Problems {
		if !slices.Contains(index.Problems, p.ID) {
			advice := text.Suggest(p.ID, index.Problems)
			return nil, fmt.Errorf("%s was exported with no problem %q%s", dir, p.ID, advice)
		}
	}
	for _, listed := range index.Students {
		s, err := r.exportedStudent(dir, listed)
		if err != nil {
			return nil, err
		}
		students = append(students, s)
	}
	if err := r.warnOfUnlisted(dir, index); err != nil {
		return nil, fmt.Errorf("%s: %w", dir, err)
	}
	return r.joinExportToRoster(students), nil
}

func (r *reader) exportedStudent(dir string, listed exportindex.Student) (*class.Student, error) {
	s := &class.Student{
		Person: class.Person{Name: listed.Name, ID: listed.ID, Aliases: listed.Aliases},
		Key:    listed.Folder,
		Origin: class.Origin{Entries: []string{listed.Folder}},
		Marks:  make([]class.Mark, len(r.Problems)),
	}
	if listed.Note != "" {
		s.Notes = []string{listed.Note}
	}
	for i, p := range r.Problems {
		work := listed.Work[p.ID]
		s.Marks[i] = class.Mark{Language: work.Language, Missing: work.Missing}
		// This follows no link out of the export.
		open := func(file string) (io.ReadCloser, error) { return os.OpenInRoot(dir, listed.Path(p.ID, file)) }
		for _, file := range work.Files {
			onDisk := filepath.Join(dir, listed.Path(p.ID, file))
			if info, err := os.Lstat(onDisk); err != nil || !info.Mode().IsRegular() {
				return nil, fmt.Errorf("%s is listed in %s, but is missing or no ordinary file; export again",
					text.Line(onDisk), exportindex.FileName)
			}
		}
		if len(work.Files) > 0 {
			s.Marks[i].Submission = submission.FromNames(work.Name, work.Files, open)
		}
	}
	return s, nil
}

// warnOfUnlisted names the files that someone has added since the export, and may expect to be graded.
func (r *reader) warnOfUnlisted(dir string, index *exportindex.Index) error {
	listed := map[string]bool{exportindex.FileName: true}
	for _, s := range index.Students {
		for id, work := range s.Work {
			for _, file := range work.Files {
				listed[norm.NFC.String(s.Path(id, file))] = true
			}
		}
	}
	files, err := r.list(dir)
	for _, f := range files {
		if !f.isDir && !listed[norm.NFC.String(f.name)] {
			r.warn("%s is not listed in %s, and was left out", f.name, exportindex.FileName)
		}
	}
	return err
}

// joinExportToRoster gives the students their rows, and adds the rows that are nobody's. A roster cannot hold every
// login, so a row may name the student's folder.
func (r *reader) joinExportToRoster(students []*class.Student) []*class.Student {
	if r.Roster == nil {
		return students
	}
	taken := map[int]bool{}
	placed := map[*class.Student]bool{}
	// The surest way goes first, so that nobody takes another's row by an alias.
	for _, find := range []func(*class.Student) []int{
		func(s *class.Student) []int { return r.rowsWithExactID(s.ID) },
		func(s *class.Student) []int { return r.rowsWithExactID(s.Key) },
		func(s *class.Student) []int { return r.roster.withID(s.ID) },
		r.rowsWithAlias,
	} {
		for _, s := range students {
			rows := find(s)
			if !placed[s] && len(rows) == 1 && !taken[rows[0]] {
				s.Listing = r.Roster[rows[0]].Listing
				placed[s] = true
				taken[rows[0]] = true
			}
		}
	}
	hasStrangers := false
	for _, s := range students {
		hasStrangers = hasStrangers || !placed[s]
		if !placed[s] || s.Listing.OffRoster {
			s.Notes = append(s.Notes, "not on the roster")
		}
	}
	return append(students, r.absentFromExport(taken, hasStrangers)...)
}

func (r *reader) rowsWithExactID(id string) []int {
	return rowsWhere(r.roster.ids[fold(id)], func(row int) bool { return r.Roster[row].ID == id })
}

func (r *reader) rowsWithAlias(s *class.Student) (rows []int) {
	for _, alias := range s.Aliases {
		rows = append(rows, r.roster.withID(alias)...)
	}
	slices.Sort(rows)
	return slices.Compact(rows)
}

// absentFromExport returns the people who have no account on the web judge, unless theirs could not be matched.
func (r *reader) absentFromExport(taken map[int]bool, hasStrangers bool) (absent []*class.Student) {
	var handIns []*handIn
	for row, person := range r.Roster {
		if taken[row] || person.Listing.OffRoster {
			continue
		}
		s := &class.Student{Person: person, Marks: make([]class.Mark, len(r.Problems))}
		if hasStrangers {
			s.Doubt = unmatchedMayBeTheirs
		}
		s.Notes = []string{cmp.Or(s.Doubt, "no hand-in")}
		absent = append(absent, s)
		handIns = append(handIns, &handIn{Student: s, identity: "roster/" + s.ID + "/" + s.Name})
	}
	assignKeys(handIns)
	for _, s := range absent {
		s.Key += "+roster" // no folder of an export has a plus
	}
	return absent
}
