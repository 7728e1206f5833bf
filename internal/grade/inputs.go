package grade

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/class/gradebook"
	"github.com/judge/judge/internal/class/policy"
	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/grade/handin"
)

// Prepare reads and checks the download and every file of the instructor's. It judges nothing, and writes nothing to
// the output folder.
func Prepare(e *engine.Engine, request Request) (*Grading, error) {
	request.Warn = onceEach(request.Warn)
	g, err := readClass(e, request, e.Scratch())
	if err != nil {
		return nil, err
	}
	marks, err := g.readMarksFile()
	if err != nil {
		return nil, err
	}
	if err := g.readPolicy(marks); err != nil {
		return nil, err
	}
	return g, nil
}

// onceEach drops a warning that was given before, since the marks may be read several times.
func onceEach(warn func(string)) func(string) {
	var given sync.Map
	return func(message string) {
		if _, wasGiven := given.LoadOrStore(message, true); !wasGiven {
			warn(message)
		}
	}
}

// readClass reads the students and their hand-ins, which it unpacks beneath a scratch folder.
func readClass(e *engine.Engine, request Request, scratch string) (*Grading, error) {
	if isSameFile(request.Out, request.Download) {
		return nil, fmt.Errorf("%s is the download itself; give --out another folder", request.Out)
	}
	for _, p := range request.Problems {
		if _, err := e.CheckLanguages(p); err != nil {
			return nil, err
		}
	}
	g := &Grading{Class: &class.Class{Problems: request.Problems}, request: request, engine: e}
	if err := g.openSheet(); err != nil {
		return nil, err
	}
	if err := g.readStudents(scratch); err != nil {
		return nil, err
	}
	for _, s := range g.Class.Students {
		g.notesAsRead = append(g.notesAsRead, slices.Clone(s.Notes))
	}
	return g, nil
}

func isSameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

func (g *Grading) openSheet() (err error) {
	path := g.request.Gradebook
	if path == "" {
		return nil
	}
	if g.request.Out != "" && isSameFile(path, filepath.Join(g.request.Out, gradebookFile)) {
		return fmt.Errorf("%s is where the filled-in copy goes; give the export another name", path)
	}
	if g.sheet, err = gradebook.OpenSheet(path, g.request.Column); err != nil {
		return err
	}
	g.warn(g.sheet.Warnings()...)
	return nil
}

// readRoster returns everyone in the roster and in the gradebook. Either may be absent.
func (g *Grading) readRoster() ([]class.Person, []gradebook.Guess, error) {
	if g.request.Roster == "" {
		if g.sheet == nil {
			return nil, nil, nil
		}
		return g.sheet.People(), nil, nil
	}
	roster, warnings, err := gradebook.ReadRoster(g.request.Roster)
	g.warn(warnings...)
	if err != nil || g.sheet == nil {
		return roster, nil, err
	}
	people, guesses := g.sheet.Join(roster)
	return people, guesses, nil
}

func (g *Grading) readStudents(scratch string) (err error) {
	options := handin.Options{Problems: g.Class.Problems, Skip: g.request.Out}
	if options.Languages, err = g.engine.Languages(g.Class.Problems[0].Course); err != nil {
		return err
	}
	var guesses []gradebook.Guess
	if options.Roster, guesses, err = g.readRoster(); err != nil {
		return err
	}
	if options.Scratch, err = os.MkdirTemp(scratch, "hand-ins-"); err != nil {
		return failure(err)
	}
	students, warnings, err := handin.Read(g.request.Download, options)
	if err != nil {
		return err
	}
	g.Class.Students = students
	g.warn(warnings...)
	noteGuesses(students, guesses)
	g.warn(gradebook.FeedbackWarnings(g.Class)...)
	return nil
}

// noteGuesses adds to the students' notes how the roster was joined to the gradebook.
func noteGuesses(students []*class.Student, guesses []gradebook.Guess) {
	byID := map[string]gradebook.Guess{}
	for _, guess := range guesses {
		byID[guess.Person.ID] = guess
	}
	for _, s := range students {
		guess, found := byID[s.ID]
		if !found || s.Name != guess.Person.Name {
			continue
		}
		s.Notes = append(s.Notes, guess.Note)
		// A hand-in from the platform goes to the gradebook's row, and may yet be theirs.
		if guess.IsUnmatched && len(s.Origin.Entries) == 0 && s.Doubt == "" {
			s.Doubt = guess.Note
		}
	}
}

func (g *Grading) warn(warnings ...string) {
	for _, warning := range warnings {
		g.request.Warn(warning)
	}
}

// readPolicyAgain replaces the class with a copy that has the notes of another policy, and is still to be marked.
func (g *Grading) readPolicyAgain(marks marksFile) error {
	copied := &class.Class{Problems: g.Class.Problems}
	for i, s := range g.Class.Students {
		student := *s
		student.Notes = slices.Clone(g.notesAsRead[i])
		student.Marks = slices.Clone(s.Marks)
		copied.Students = append(copied.Students, &student)
	}
	g.Class = copied
	return g.readPolicy(marks)
}

func (g *Grading) readPolicy(marks marksFile) (err error) {
	g.marks = marks
	rules := &policy.Policy{}
	if marks.path != "" {
		if rules, err = policy.ReadMarksFile(marks.path, g.knownProblems()); err != nil {
			return err
		}
	}
	var times policy.Times
	if times.HandedIn, err = g.readTimes(rules); err != nil {
		return err
	}
	if times.Worksheet, err = g.readWorksheet(rules); err != nil {
		return err
	}
	if g.policy, err = rules.ForDownload(g.Class, times); err != nil {
		return err
	}
	g.warn(g.policy.Warnings...)
	return nil
}

// knownProblems returns the ids that marks.yaml may name. It may have marks for problems that are not graded now.
func (g *Grading) knownProblems() []string {
	var ids []string
	for _, p := range g.Class.Problems {
		others, _ := p.Course.IDs() // without them, only the graded problems are known
		ids = append(ids, others...)
		ids = append(ids, p.ID)
	}
	return ids
}

// readTimes reads the file of --times, or else Moodle's worksheet if there is a deadline.
func (g *Grading) readTimes(rules *policy.Policy) (map[string]time.Time, error) {
	source := g.request.Times
	if source == "" && rules.HasDeadline() && g.sheet != nil && g.sheet.Platform() == class.Moodle {
		source = g.request.Gradebook
	}
	if source == "" {
		return nil, nil
	}
	if !rules.HasDeadline() || rules.Zone == nil {
		return nil, fmt.Errorf("the times in %s need a deadline and a timezone, in the file of --marks", source)
	}
	return gradebook.ReadTimes(source, rules.Zone)
}

// readWorksheet reads the statuses and dates in Moodle's worksheet, whichever flag gave it.
func (g *Grading) readWorksheet(rules *policy.Policy) ([]policy.WorksheetRow, error) {
	var zone *time.Location // dates matter only if there is a deadline
	if rules.HasDeadline() {
		zone = rules.Zone
	}
	if g.sheet != nil && g.sheet.Platform() == class.Moodle {
		return g.sheet.Worksheet(zone)
	}
	if g.request.Times != "" {
		if rows, err := gradebook.ReadWorksheet(g.request.Times, zone); rows != nil || err != nil {
			return rows, err
		}
	}
	// A worksheet that is only the roster may be another assignment's. Its participant numbers then fit no hand-in.
	fitsDownload := slices.ContainsFunc(g.Class.Students, func(s *class.Student) bool {
		return s.Listing.Platform == class.Moodle && s.Listing.Number == s.Origin.Number
	})
	if fitsDownload {
		return gradebook.ReadWorksheet(g.request.Roster, zone)
	}
	return nil, nil
}
