package web

import (
	"fmt"
	"html/template"
	"net/http"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/class/history"
	"github.com/judge/judge/internal/class/htmlreport"
	"github.com/judge/judge/internal/class/manual"
	"github.com/judge/judge/internal/class/marking"
	"github.com/judge/judge/internal/class/policy"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/server/model"
)

// markWorkPage is where one student's work on one problem is marked.
type markWorkPage struct {
	Desk *desk
	marking.Work
	Form markForm
	// BlankComment is what the script copies for a new comment.
	BlankComment commentField
	// Saved is the mark as it is stored.
	Saved   manual.Mark
	Outcome *outcome
	// MistakeID is that of its group.
	MistakeID string
	Files     []markedFile
	// Notes are the instructor's, on this student.
	Notes    []string
	Used     []string
	History  []history.Entry
	Requests []model.Regrade

	// Previous and Following are the addresses of the neighbours in the table, and Place is between them.
	Previous, Following, Next string
	Place                     int
	// Marker is whose work it is, if not the user's. Reader is another marker who has it open.
	Marker, Reader string
	// Attempt is the id of the submission on the web judge.
	Attempt                         int64
	IsOutOfDate, IsReleased, IsKept bool
}

// markedFile is a file of a hand-in, with the comments that are on its lines.
type markedFile struct {
	Name, Remark string
	Lines        []markedLine
}

type markedLine struct {
	Number   int
	Code     template.HTML
	Comments []commentField
}

func (v *visit) markWork() error {
	d, err := v.desk()
	if err != nil {
		return err
	}
	w, err := v.work(d)
	if err != nil {
		return err
	}
	body := &markWorkPage{Desk: d, Work: w, Saved: d.Manual.Marks[w.Key()], Used: d.UsedComments(w.Problem.ID)}
	// The address says what was saved, so that it cannot say so of a later change by someone else.
	body.IsKept = v.r.URL.Query().Get("saved") == body.Saved.Version()
	files, err := d.files(w)
	if err != nil {
		return err
	}
	body.Form = v.markForm(d, w, fileNames(files))
	body.showFiles(files)
	body.findNeighbours()
	if err := body.showResult(); err != nil {
		return err
	}
	if body.History, err = d.book.History(w.Key()); err != nil {
		return err
	}
	slices.Reverse(body.History)
	if err := v.showCourse(body); err != nil {
		return err
	}
	_, body.Notes = policy.FitRubric(w.Problem, body.Saved)
	if !d.HidesNames {
		body.Notes = append(body.Notes, d.notesOn(w)...)
	}
	body.Reader = v.otherReader(d.Path(w))
	v.readings.Store(v.user.Login, reading{path: d.Path(w), since: v.now})
	return v.render(http.StatusOK, "mark", d.Name(w.Student)+": "+w.Problem.Title, body)
}

// notesOn returns the notes on a student, apart from those on their other problems.
func (d *desk) notesOn(w marking.Work) []string {
	return slices.DeleteFunc(slices.Clone(w.Student.Notes), func(note string) bool {
		problemID, _, _ := strings.Cut(note, ": ")
		return problemID != w.Problem.ID && d.Column(problemID) >= 0
	})
}

func (d *desk) files(w marking.Work) ([]submission.File, error) {
	if !w.IsHandedIn() {
		return nil, nil
	}
	return d.book.Files(*w.Mark)
}

func fileNames(files []submission.File) (names []string) {
	for _, file := range files {
		names = append(names, file.Name)
	}
	return names
}

// fileName is what a file is called on the pages. Students often put their own name in it.
func (d *desk) fileName(name string, place int) string {
	if d.HidesNames {
		return fmt.Sprint("file-", place+1, path.Ext(name))
	}
	return name
}

// masker returns what takes a student's name out of a text, if names are hidden.
func (d *desk) masker(s *class.Student) func(string) string {
	if !d.HidesNames {
		return func(text string) string { return text }
	}
	return marking.Masker(s)
}

// showFiles colours the source, and moves each comment of the form that is on a line to that line.
func (p *markWorkPage) showFiles(files []submission.File) {
	mask := p.Desk.masker(p.Student)
	for i, source := range sourceFiles(files, p.Mark.Language) {
		file := markedFile{Name: p.Desk.fileName(source.Name, i), Remark: source.Remark}
		source.Text = mask(source.Text)
		if source.Text != "" && !source.Numbered {
			file.Remark = fmt.Sprintf("Not shown: the files together have more than %d lines.", numberedLines)
			source.Text = ""
		}
		for n, line := range source.Coloured().Lines() {
			file.Lines = append(file.Lines, markedLine{Number: n + 1, Code: line.HTML()})
		}
		p.Files = append(p.Files, file)
	}
	var others []commentField
	for _, comment := range p.Form.Comments {
		line, _ := strconv.Atoi(comment.Line)
		if comment.File < 0 || line < 1 || line > len(p.Files[comment.File].Lines) {
			others = append(others, comment)
			continue
		}
		on := &p.Files[comment.File].Lines[line-1]
		on.Comments = append(on.Comments, comment)
	}
	p.Form.Comments = append(others, commentField{File: -1})
}

func (p *markWorkPage) showResult() error {
	if !p.IsHandedIn() {
		return nil
	}
	r, err := p.Desk.Result(*p.Mark)
	if err != nil {
		return err
	}
	view := r.View(true)
	if p.Desk.HidesNames {
		view = marking.MaskView(p.Student, view)
	}
	p.Outcome = newOutcome(&view)
	p.MistakeID = htmlreport.MistakeID(view)
	return nil
}

func (p *markWorkPage) findNeighbours() {
	d := p.Desk
	students := d.Ordered(d.HidesNames)
	column := d.Column(p.Problem.ID)
	row := slices.Index(students, p.Student)
	p.Place = row + 1
	if row > 0 {
		p.Previous = d.Path(d.WorkOf(students[row-1], column))
	}
	if row+1 < len(students) {
		p.Following = d.Path(d.WorkOf(students[row+1], column))
	}
	p.Next = d.nextPath(p.Work)
}

func (d *desk) nextPath(w marking.Work) string {
	return d.ProblemPath(w.Problem) + "/next?after=" + marking.Alias(w.Student)
}

// showCourse adds what only the web judge knows.
func (v *visit) showCourse(p *markWorkPage) error {
	d := p.Desk
	if d.stored == nil {
		return nil
	}
	counted, _ := d.stored.Counted(*p.Mark)
	p.Attempt = counted.ID
	p.IsOutOfDate = v.isOutOfDate(d, p.Work)
	divided, err := v.division(d)
	if err != nil {
		return err
	}
	if marker := divided.markers[p.Key()]; marker != nil && marker.ID != v.user.ID {
		p.Marker = marker.Login
	}
	if p.IsReleased, err = v.Storage.IsReleased(d.Event().ID); err != nil {
		return err
	}
	p.Requests, err = v.requestsOn(d.Event().ID, d.stored.StoredKey(p.Key()))
	return err
}

// markedFile sends a file of a hand-in as it is, such as a report that a page cannot show.
func (v *visit) markedFile() error {
	d, err := v.desk()
	if err != nil {
		return err
	}
	w, err := v.work(d)
	if err != nil {
		return err
	}
	files, err := d.files(w)
	if err != nil {
		return err
	}
	i, err := strconv.Atoi(v.r.PathValue("file"))
	if err != nil || i < 0 || i >= len(files) {
		return errNotFound
	}
	return v.download(d.fileName(files[i].Name, i), files[i].Data)
}
