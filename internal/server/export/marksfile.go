package export

import (
	"slices"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/class/manual"
	"github.com/judge/judge/internal/class/policy"
)

// encodeMarks returns the marks.yaml.
func (x *exporter) encodeMarks() ([]byte, error) {
	var students []policy.StudentRecord
	for _, s := range x.sheet.Students {
		student := policy.StudentRecord{Login: s.ID}
		for i, p := range x.sheet.Problems {
			counted, _ := x.sheet.Counted(s.Marks[i]) // where none counts, the time is zero
			record := policy.MarkRecord{Problem: p.ID, HandedIn: counted.Time, Manual: x.manualMark(s, i)}
			student.Marks = append(student.Marks, record)
		}
		students = append(students, student)
	}
	isForAnother := func(shared manual.Shared) bool { return !slices.Contains(x.sheet.Event.Problems, shared.Problem) }
	shared := slices.DeleteFunc(slices.Clone(x.sheet.Manual.Shared), isForAnother)
	return x.sheet.Event.EncodeMarksFile(shared, students)
}

// manualMark returns a student's manual mark on one of the problems, as "judge grade" will take it.
func (x *exporter) manualMark(s *class.Student, index int) manual.Mark {
	p, mark := x.sheet.Problems[index], s.Marks[index]
	key := manual.Key{Student: s.Key, Problem: p.ID}
	given := x.sheet.Manual.Marks[key]
	// The web judge knows work by its number, and "judge grade" by its digest. A mark that was given to another
	// attempt keeps that attempt's number, which is no digest, and so stays outdated.
	if given.HandIn == mark.HandIn && mark.Submission != nil {
		given.HandIn = (&policy.Attempt{Digest: mark.Digest}).HandIn()
	}
	// The web judge passes over what no longer fits the rubric or the shared marks, where a file would be refused.
	var misfits []string
	given.Rubric, misfits = policy.FitRubric(p, given)
	for _, misfit := range misfits {
		x.warnf("%s, %s: points are left out: %s", s.ID, p.ID, misfit)
	}
	given.Mistakes = nil
	for _, shared := range x.sheet.Manual.SharedWith(key) {
		given.Mistakes = append(given.Mistakes, shared.Name)
	}
	return given
}
