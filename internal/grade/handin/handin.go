// Package handin reads a class's download: it finds each student, and the
// files that they meant for each problem. It never changes the download.
package handin

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/class/exportindex"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/text"
)

// Options says what to look for in a download.
type Options struct {
	Problems  []*problem.Problem
	Languages []*language.Language
	// Roster is nil if there is none.
	Roster []class.Person
	// Scratch is a private folder to unpack into. The caller removes it once done with the submissions.
	Scratch string
	// Skip is the output folder, which is no student if it lies inside the download.
	Skip string
}

type reader struct {
	Options
	roster   *roster
	names    *nameDecoder
	warnings []string
	// strays are the names of the files that were left out.
	strays   []string
	archives []io.Closer
}

// handIn is one student's part of the download.
type handIn struct {
	*class.Student
	// identity tells it from the others in the download.
	identity string
	// login is the student's id at the school, where Blackboard or Brightspace gives it.
	login string
	// isAnonymous says that the platform hides who it is, and isNameGuessed that the name's code page is a guess.
	isAnonymous, isNameGuessed bool
	attempts                   []*attempt
	files                      []file
	// paths are the names of all its files, those in zips too.
	paths []string
}

// Read finds the students in a download and matches their files to problems.
func Read(path string, options Options) (students []*class.Student, warnings []string, err error) {
	r := &reader{Options: options, roster: newRoster(options.Roster)}
	r.names = &nameDecoder{roster: r.roster, guessed: map[string]bool{}}
	index, err := exportindex.Read(path)
	if err != nil {
		return nil, nil, err
	}
	if index != nil {
		students, err = r.readExport(path, index)
		return students, r.warnings, err
	}
	defer func() {
		for _, archive := range r.archives {
			archive.Close()
		}
	}()
	files, err := r.list(path)
	if err == nil {
		files, err = r.unwrap(files)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", path, err)
	}
	handIns := r.group(r.leaveProblemFolders(files))
	if len(handIns) == 0 {
		const expected = "a folder, a file or a zip for each student"
		return nil, r.warnings, fmt.Errorf("%s: no hand-ins found; expected %s", path, expected)
	}
	for _, h := range handIns {
		if err := r.fill(h); err != nil {
			return nil, nil, fmt.Errorf("%s: %w", path, err)
		}
		h.files = nil
		if h.isNameGuessed {
			h.note("the name in the download is not UTF-8, so its code page was guessed and it may be misspelt; " +
				"give a roster, or save the names as UTF-8")
		}
	}
	assignKeys(handIns)
	for _, h := range handIns {
		h.KeyWithoutRoster = h.Key
	}
	for _, absent := range r.applyRoster(handIns) {
		absent.Marks = make([]class.Mark, len(r.Problems))
		handIns = append(handIns, &handIn{Student: absent, identity: "roster/" + absent.ID + "/" + absent.Name})
	}
	assignKeys(handIns)
	for _, h := range handIns {
		students = append(students, h.Student)
	}
	slices.SortFunc(students, func(a, b *class.Student) int {
		return cmp.Or(text.CompareNatural(fold(unaccent(a.Name)), fold(unaccent(b.Name))), cmp.Compare(a.Key, b.Key))
	})
	return students, r.warnings, nil
}

// fill sets a student's marks. Its error is the machine's fault, never the hand-in's.
func (r *reader) fill(h *handIn) error {
	h.Marks = make([]class.Mark, len(r.Problems))
	if h.Origin.Platform == class.Canvas {
		r.undoRenames(h)
	}
	u := &unpacker{scratch: r.Scratch, names: r.names, room: maxBytes}
	err := u.unpack(h.files, 0)
	for _, f := range slices.Concat(h.files, u.files) {
		h.paths = append(h.paths, f.name)
	}
	// A bad zip refuses the hand-in only if there is no program beside it.
	isProgram := func(f file) bool { return r.languageOf(f.name) != nil }
	if err == nil && len(u.badZips) > 0 && !slices.ContainsFunc(u.files, isProgram) {
		err = u.badZips[0]
	}
	if cause, isUnreadable := errors.AsType[unreadable](err); isUnreadable {
		return h.fail(cause)
	}
	if cause, refused := errors.AsType[refusal](err); refused {
		h.refuse(string(cause))
		return os.RemoveAll(u.folder)
	}
	if err != nil {
		return err
	}
	for _, cause := range u.badZips[:min(len(u.badZips), maxNotedZips)] {
		h.note("a zip was left out: %s", cause)
	}
	for _, link := range u.links {
		h.note("%s is a link or a special file, and was left out", link)
	}
	return r.match(h, u.files)
}

// fail gives each problem a submission that cannot be read, which the grader makes a judge error.
func (h *handIn) fail(cause unreadable) (err error) {
	h.note("%v", cause)
	for i := range h.Marks {
		if h.Marks[i].Submission, err = submission.OpenFS(cause, cause.name, cause.name); err != nil {
			return err
		}
	}
	return nil
}

func (h *handIn) refuse(cause string) {
	h.Refusal = cause
	h.note("hand-in refused: %s", cause)
}

func (h *handIn) note(format string, args ...any) {
	if note := text.Line(fmt.Sprintf(format, args...)); !slices.Contains(h.Notes, note) {
		h.Notes = append(h.Notes, note)
	}
}

func (r *reader) warn(format string, args ...any) {
	r.warnings = append(r.warnings, text.Line(fmt.Sprintf(format, args...)))
}
