package export

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/class/gradebook"
	"github.com/judge/judge/internal/class/policy"
	"github.com/judge/judge/internal/server/catalog"
	"github.com/judge/judge/internal/util/text"
)

// This file finds what an export cannot reproduce.

func (x *exporter) warnf(format string, args ...any) {
	x.Warnings = append(x.Warnings, text.Line(fmt.Sprintf(format, args...)))
}

// findDifferences warns of each row of grades.csv that will not come out the same, and returns a note for it by the
// student's key. It looks for no particular cause: it marks the class again from the file that was written.
func (x *exporter) findDifferences() (notes map[string]string) {
	again, err := x.markFromFile()
	if err != nil {
		x.warnf("judge grade will refuse the marks until this is mended: %v", err)
		return nil
	}
	notes = map[string]string{}
	for i, s := range x.sheet.Students {
		if x.row(s) == x.row(again.Students[i]) {
			continue
		}
		note := "this may not be the web judge's mark"
		if len(s.Notes) > 0 {
			note += ", which had the note: " + strings.Join(s.Notes, "; ")
		}
		notes[s.Key] = note
		x.warnf("%s: %s", s.ID, note)
	}
	return notes
}

// markFromFile marks the class as "judge grade" will, but with the verdicts that the web judge has.
func (x *exporter) markFromFile() (*class.Class, error) {
	rules, err := policy.ReadMarksFile(filepath.Join(x.out.Name(), MarksFile), x.sheet.Event.Problems)
	if err != nil {
		return nil, err
	}
	c := &class.Class{Problems: x.sheet.Problems}
	for _, s := range x.sheet.Students {
		c.Students = append(c.Students, &class.Student{Person: s.Person, Key: s.Key, Marks: slices.Clone(s.Marks)})
	}
	download, err := rules.ForDownload(c, policy.Times{})
	if err != nil {
		return nil, err
	}
	download.Mark()
	return c, nil
}

// row returns the grades.csv of one student.
func (x *exporter) row(s *class.Student) string {
	var grades strings.Builder
	alone := &class.Class{Problems: x.sheet.Problems, Students: []*class.Student{s}}
	_ = gradebook.WriteGrades(&grades, alone) // a strings.Builder cannot fail
	return grades.String()
}

// warnOfOldVerdicts names the problems whose cases have changed since some of the work was judged.
func (x *exporter) warnOfOldVerdicts(course *catalog.Catalog) {
	for i, p := range x.sheet.Problems {
		entry, _ := course.Entry(p.ID)
		old := 0
		for _, s := range x.sheet.Students {
			counted, found := x.sheet.Counted(s.Marks[i])
			if found && entry.IsOutOfDate(counted) {
				old++
			}
		}
		if old > 0 {
			x.warnf("%s has changed since the judging of %s, so judge grade may give other marks; "+
				"rejudge it, and export again", p.ID, text.Count(old, "hand-in"))
		}
	}
}
