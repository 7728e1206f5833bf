package web

import (
	"cmp"
	"math/big"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/judge/judge/internal/class/manual"
	"github.com/judge/judge/internal/class/marking"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/language/highlight"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/filetype"
	"github.com/judge/judge/internal/util/text"
)

// markForm has the fields of the marking form, as text.
type markForm struct {
	// Version is what the marker is shown: marking.Sheet.Version, then shownSeparator, and the form's fingerprints.
	Version string
	Rubric  []rubricField
	// Replaces says that Points is the score, and not added to it.
	Replaces       bool
	Points, Reason string
	Comments       []commentField
	Shared         []sharedField
	Answer         string
}

type rubricField struct {
	problem.RubricItem
	Given string
}

// Most is the item's points.
func (f rubricField) Most() float64 { return problem.Round(f.Points) }

// commentField has the place of its file in the hand-in, or -1, since a file's name may be hidden.
type commentField struct {
	File       int
	Line, Text string
}

type sharedField struct {
	manual.Shared
	IsGiven bool
}

// markForm returns the saved mark as a form, or what was typed if that has come back with an error.
func (v *visit) markForm(d *desk, w marking.Work, files []string) markForm {
	saved := savedForm(d, w, files)
	if v.refused == nil || !v.r.PostForm.Has("version") {
		return saved
	}
	typed := v.typedForm(d, w, files)
	if v.refused.status == http.StatusConflict {
		typed.merge(saved)
	}
	return typed
}

func savedForm(d *desk, w marking.Work, files []string) markForm {
	mark := d.Manual.Marks[w.Key()]
	form := markForm{Version: d.Version(w), Replaces: mark.Score != nil, Reason: mark.Reason}
	form.Points = manual.FormatPoints(cmp.Or(mark.Score, mark.Add))
	for _, item := range w.Problem.Rubric {
		form.Rubric = append(form.Rubric, rubricField{item, manual.FormatPoints(mark.Rubric[item.Name])})
	}
	for _, comment := range mark.Comments {
		field := commentField{File: comment.FileIn(files), Text: comment.Text}
		if comment.Line > 0 {
			field.Line = strconv.Itoa(comment.Line)
		}
		form.Comments = append(form.Comments, field)
	}
	form.Shared = sharedFields(d, w, mark.Mistakes)
	form.Version += shownSeparator + strings.Join(form.fingerprints(), " ")
	return form
}

func sharedFields(d *desk, w marking.Work, given []string) (fields []sharedField) {
	for _, shared := range d.Manual.Shared {
		if shared.Problem == w.Problem.ID {
			fields = append(fields, sharedField{shared, slices.Contains(given, shared.Name)})
		}
	}
	return fields
}

func (v *visit) typedForm(d *desk, w marking.Work, files []string) markForm {
	typed := v.r.PostForm
	form := markForm{
		Version:  typed.Get("version"),
		Replaces: typed.Get("adjust") == "score",
		Points:   typed.Get("points"),
		Reason:   marking.CleanText(typed.Get("reason")),
		Shared:   sharedFields(d, w, typed["shared"]),
		Answer:   typed.Get("answer"),
	}
	for _, item := range w.Problem.Rubric {
		form.Rubric = append(form.Rubric, rubricField{item, typed.Get("rubric." + item.Name)})
	}
	// Each comment has one of each of these fields.
	field := func(name string, i int) string {
		if i >= len(typed[name]) {
			return ""
		}
		return marking.CleanText(typed[name][i])
	}
	for i := range typed["comment"] {
		comment := commentField{Line: field("line", i), Text: cmp.Or(field("comment", i), field("reuse", i))}
		var err error
		comment.File, err = strconv.Atoi(field("in", i))
		if err != nil || comment.File < 0 || comment.File >= len(files) {
			comment.File = -1
		}
		if comment.Line != "" && len(files) == 1 {
			comment.File = 0
		}
		if comment.Text != "" {
			form.Comments = append(form.Comments, comment)
		}
	}
	return form
}

// mark reads the form's numbers.
func (form markForm) mark(files []submission.File) (mark manual.Mark, err error) {
	mark.Reason = form.Reason
	for _, field := range form.Rubric {
		points, err := marking.ReadPoints(field.Given, field.Label())
		if err != nil {
			return mark, err
		}
		if points != nil && mark.Rubric == nil {
			mark.Rubric = map[string]*big.Rat{}
		}
		if points != nil {
			mark.Rubric[field.Name] = points
		}
	}
	for _, field := range form.Comments {
		comment, err := field.comment(files)
		if err != nil {
			return mark, err
		}
		mark.Comments = append(mark.Comments, comment)
	}
	for _, field := range form.Shared {
		if field.IsGiven {
			mark.Mistakes = append(mark.Mistakes, field.Name)
		}
	}
	if form.Replaces {
		mark.Score, err = marking.ReadPoints(form.Points, "The score")
	} else {
		mark.Add, err = marking.ReadPoints(form.Points, "The points to add")
	}
	return mark, err
}

func (f commentField) comment(files []submission.File) (manual.Comment, error) {
	comment := manual.Comment{Text: f.Text}
	if f.File >= 0 {
		comment.File = files[f.File].Name
	}
	if f.Line == "" {
		return comment, nil
	}
	if f.File < 0 {
		return comment, refusef(http.StatusBadRequest, "Choose the file of the comment on line %.10s.", f.Line)
	}
	source, _ := filetype.Source(files[f.File].Data)
	lines := len(highlight.Plain(source).Lines())
	comment.Line, _ = strconv.Atoi(f.Line)
	if comment.Line < 1 || comment.Line > lines {
		const format = "A comment is on line %.10s, and its file has %s."
		return comment, refusef(http.StatusBadRequest, format, f.Line, text.Count(lines, "line"))
	}
	return comment, nil
}

func (v *visit) saveMark() error {
	d, err := v.desk()
	if err != nil {
		return err
	}
	w, err := v.work(d)
	if err != nil {
		return err
	}
	// A conflict comes before any fault in the form, whose files and lines may be those of another hand-in.
	seen, _, _ := strings.Cut(v.r.PostFormValue("version"), shownSeparator)
	if err := d.CheckVersion(w, seen); err != nil {
		return err
	}
	if adjust := v.r.PostFormValue("adjust"); adjust != "" && adjust != "add" && adjust != "score" {
		return refusef(http.StatusBadRequest, "Choose whether to add the points, or to set the score.")
	}
	files, err := d.files(w)
	if err != nil {
		return err
	}
	mark, err := v.typedForm(d, w, fileNames(files)).mark(files)
	if err != nil {
		return err
	}
	answered, err := v.readAnswer(d, w)
	if err != nil {
		return err
	}
	mark.By = v.user.Login
	if mark, err = marking.Save(d.book, w, seen, mark); err != nil {
		return err
	}
	if answered != nil {
		if err := v.Storage.AnswerRegrade(*answered); err != nil {
			return err
		}
	}
	if v.r.PostFormValue("then") == "next" {
		return v.redirect(d.nextPath(w))
	}
	return v.redirect(d.Path(w) + "?saved=" + mark.Version())
}
