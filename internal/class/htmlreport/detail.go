package htmlreport

import (
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/util/filetype"
	"github.com/judge/judge/internal/util/notebook"
	"github.com/judge/judge/internal/util/text"
)

// These bound what one submission adds to the report.
const (
	sourceLimit   = 16 << 10
	shownFiles    = 20
	shownFailures = 3
	fieldLimit    = 600
	messageLimit  = 2000
	// diffLimit leaves room for both sides of a diff in which spaces are marked.
	diffLimit = 3000
)

// detail is what the page shows of a submission when its cell is clicked.
type detail struct {
	ID string
	result.Overall
	Counterexample *result.Counterexample
	Failures       []result.Failure
	// OtherFailures names those that are not shown in full.
	OtherFailures string
	Files         []sourceFile
	OtherFiles    int
}

type sourceFile struct {
	Name, Text string
	// Remark says why Text is not the whole file.
	Remark string
}

func newDetail(id string, s *submission.Submission, view result.View) detail {
	d := detail{ID: id, Overall: view.Overall}
	d.Message = text.Clip(d.Message, messageLimit)
	if found := view.Counterexample; found != nil {
		d.Counterexample = &result.Counterexample{
			Verdict:  found.Verdict,
			Minimal:  found.Minimal,
			Paste:    found.Paste,
			Language: found.Language,
			Detail:   clipCase(result.CaseView{Detail: found.Detail}).Detail,
		}
	}
	failures := view.Failures()
	shown := min(len(failures), shownFailures)
	for _, failure := range failures[:shown] {
		failure.CaseView = clipCase(failure.CaseView)
		d.Failures = append(d.Failures, failure)
	}
	d.OtherFailures = nameFailures(failures[shown:])
	room := sourceLimit
	for _, name := range s.Files[:min(len(s.Files), shownFiles)] {
		file := readSource(s, name, room)
		room = max(0, room-len(file.Text))
		d.Files = append(d.Files, file)
	}
	d.OtherFiles = len(s.Files) - len(d.Files)
	return d
}

func readSource(s *submission.Submission, name string, room int) sourceFile {
	limit := int64(sourceLimit)
	if notebook.HasSuffix(name) {
		limit = notebook.MaxSize // only its code is shown
	}
	data, err := s.Read(name, limit+1)
	if err != nil {
		return sourceFile{Name: name, Remark: "Could not be read: " + err.Error()}
	}
	source, remark := filetype.Source(data)
	if remark != "" {
		return sourceFile{Name: name, Remark: remark}
	}
	file := sourceFile{Name: name, Text: source}
	if int64(len(data)) > limit || len(file.Text) > room {
		file.Text = text.Clip(file.Text, room)
		file.Remark = "Clipped: the report holds " + text.Size(sourceLimit) + " of each submission."
	}
	return file
}

func clipCase(c result.CaseView) result.CaseView {
	if c.Step > 0 {
		// The last of the steps is the one that failed.
		c.Call = text.Ends(c.Call, diffLimit)
	} else {
		c.Call = text.Clip(c.Call, fieldLimit)
	}
	for _, field := range []*string{&c.Message, &c.Input, &c.Setting, &c.Feedback} {
		*field = text.Clip(*field, fieldLimit)
	}
	c.Diff = text.Clip(c.Diff, diffLimit)
	c.Prints = text.Ends(c.Prints, fieldLimit)
	// Some languages put the cause of a crash first, and others last.
	c.Trace = text.Ends(c.Trace, fieldLimit)
	return c
}
