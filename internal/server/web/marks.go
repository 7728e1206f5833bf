package web

import (
	"bytes"
	"errors"
	"fmt"
	"html/template"
	"io"
	"net/http"
	"os"
	"strings"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/class/gradebook"
	"github.com/judge/judge/internal/class/htmlreport"
	"github.com/judge/judge/internal/server/contest"
	"github.com/judge/judge/internal/server/marks"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/util/text"
)

func (v *visit) facts() (*contest.Event, contest.Facts, error) {
	e, err := v.event()
	if err != nil {
		return nil, contest.Facts{}, err
	}
	facts, err := marks.Gather(v.Storage, e, v.course.Problems)
	return e, facts, err
}

func (v *visit) downloadMarks() error {
	name := v.r.PathValue("download")
	var write func(io.Writer, *class.Class) error
	readClass := marks.Class
	switch name {
	case "grades.csv":
		write = gradebook.WriteGrades
	case "report.html":
		write = htmlreport.WriteReport
	case "feedback.zip":
		write = marks.WriteFeedback
		readClass = marks.ClassForStudents
	default:
		return errNotFound
	}
	e, facts, err := v.facts()
	if err != nil {
		return err
	}
	c, err := readClass(v.Storage, e, facts)
	if err != nil {
		return err
	}
	var file bytes.Buffer
	if err := write(&file, c); err != nil {
		return err
	}
	if name != "report.html" {
		return v.download(e.ID+"-"+name, file.Bytes())
	}
	// The report has a script of its own, which is given no origin and so no session.
	v.w.Header().Set("Content-Security-Policy", htmlreport.Policy()+"; frame-ancestors 'none'; sandbox allow-scripts")
	return v.send(http.StatusOK, "text/html; charset=utf-8", file.Bytes())
}

// withTable hands an uploaded table to a reader of files. Its errors name the file as the user does.
func (v *visit) withTable(read func(path string) error) error {
	files, err := v.uploads("file")
	if err != nil {
		return err
	}
	if len(files) != 1 {
		return refusef(http.StatusBadRequest, "Choose one CSV file.")
	}
	file, err := os.CreateTemp(v.Scratch, "upload-")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = file.Write(files[0].Data)
	if err = errors.Join(err, file.Close()); err != nil {
		return err
	}
	if err := read(file.Name()); err != nil {
		return refusef(http.StatusBadRequest, "%s", strings.ReplaceAll(err.Error(), file.Name(), files[0].Name))
	}
	return nil
}

type gradebookPage struct {
	gradebook.Filled
	Event *contest.Event
	Name  string
	File  template.URL
}

// Deadline returns a student's own.
func (p gradebookPage) Deadline(s *class.Student) string {
	return when(p.Event, p.Event.EndFor(model.User{Login: s.ID}))
}

func (v *visit) fillGradebook() error {
	e, facts, err := v.facts()
	if err != nil {
		return err
	}
	upload := marks.Upload{Column: strings.TrimSpace(v.r.PostFormValue("column"))}
	if v.r.PostFormValue("open") != "fill" {
		upload.Time = v.now
	}
	body := gradebookPage{Event: e, Name: e.ID + "-gradebook.csv"}
	var filled bytes.Buffer
	fill := func(path string) (err error) {
		upload.Path = path
		body.Filled, err = marks.Fill(&filled, upload, v.Storage, e, facts)
		return err
	}
	if err := v.withTable(fill); err != nil {
		return err
	}
	outOfDate, err := v.outOfDate(e.Problems)
	if err != nil {
		return err
	}
	for _, stale := range outOfDate {
		const warning = "%s has %s from before an edit that can change a verdict. Rejudge first."
		body.Warnings = append(body.Warnings, fmt.Sprintf(warning, stale.Title, text.Count(stale.Count, "result")))
	}
	body.File = inlineFile(filled.Bytes())
	return v.render(http.StatusOK, "gradebook", "Gradebook for "+e.Title, body)
}
