package web

import (
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/language/highlight"
	"github.com/judge/judge/internal/server/contest"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/util/filetype"
	"github.com/judge/judge/internal/util/text"
)

const (
	longestWait = 30
	// shownSource bounds the bytes of all a page's files, and numberedLines the lines of them that get a number.
	shownSource, numberedLines = 512 << 10, 10_000
)

// awaitSubmission holds a request with ?wait=SECONDS until its submission is done, or has left the status in ?from.
func (v *visit) awaitSubmission(id int64) (model.Submission, *contest.Event, error) {
	seconds, _ := strconv.Atoi(v.r.FormValue("wait"))
	if seconds <= 0 {
		return v.submission(id)
	}
	polls := &v.share().polls
	defer polls.Add(-1)
	if polls.Add(1) > pollsAtOnce {
		return model.Submission{}, nil, v.tooSoon(time.Second, "requests are waiting for a verdict")
	}
	changed, stop := v.Storage.Watch(id)
	defer stop()
	timeout := time.After(time.Duration(min(seconds, longestWait)) * time.Second)
	from := model.Status(v.r.FormValue("from"))
	waiting := true
	for {
		s, rules, err := v.submission(id)
		hasMoved := from != "" && s.Status != from
		if !waiting || err != nil || s.Status == model.Done || hasMoved {
			return s, rules, err
		}
		v.endTurn()
		waiting = false
		select {
		case <-changed:
			waiting = true
		case <-timeout:
		case <-v.closing:
		case <-v.r.Context().Done():
		}
		if err := v.takeTurn(); err != nil {
			return s, rules, err
		}
		v.now = v.Now()
		v.course = v.Catalog.Get()
	}
}

type submissionPage struct {
	Outcome *outcome
	// Standing is nil if the problem has left the course.
	Standing *standing
	// ByHand is nil unless this is the attempt that a marker read.
	ByHand *ownMark
	Files  []sourceFile
	// Judgings is for instructors.
	Judgings []model.Judging
}

type sourceFile struct {
	Name, Text string
	// Remark says why Text is not the whole file.
	Remark   string
	Numbered bool
	// language is the submission's, for a file whose name does not tell.
	language string
}

// Coloured returns the text for a page.
func (f sourceFile) Coloured() highlight.Text { return highlight.File(f.Name, f.language, f.Text) }

// sourceFiles shows as much of a submission as one page takes.
func sourceFiles(files []submission.File, language string) (shown []sourceFile) {
	bytesLeft := shownSource
	linesLeft := numberedLines
	for _, file := range files {
		source := newSourceFile(file)
		if len(source.Text) > bytesLeft {
			remark := "Not shown: the files together are larger than " + text.Size(shownSource) + "."
			shown = append(shown, sourceFile{Name: file.Name, Remark: remark})
			continue
		}
		bytesLeft -= len(source.Text)
		linesLeft -= strings.Count(source.Text, "\n")
		source.Numbered = linesLeft >= 0 && source.Text != ""
		source.language = language
		shown = append(shown, source)
	}
	return shown
}

func newSourceFile(file submission.File) sourceFile {
	source, remark := filetype.Source(file.Data)
	if len(source) > shownSource {
		return sourceFile{Name: file.Name, Remark: "Not shown: it is larger than " + text.Size(shownSource) + "."}
	}
	return sourceFile{Name: file.Name, Text: source, Remark: remark}
}

func (v *visit) submissionPage() (err error) {
	if err := v.followChanges(v.submissionID()); err != nil {
		return err
	}
	s, rules, err := v.awaitSubmission(v.submissionID())
	if errors.Is(err, errNotFound) {
		// Another competitor's solution has a page of its own, with nothing of its result.
		if other, err := v.solution(v.submissionID()); err == nil {
			return v.redirect(other.Path())
		}
	}
	if err != nil {
		return err
	}
	var body submissionPage
	if body.Outcome, err = v.attemptOutcome(s, rules); err != nil {
		return err
	}
	v.refresh = body.Outcome.View == nil
	entry, isInCourse := v.course.Entry(s.Problem)
	if isInCourse {
		entry.Event = rules
		if body.Standing, err = v.standing(body.Outcome.Attempt.Owner, entry); err != nil {
			return err
		}
	}
	if isInCourse && body.Standing.Counted != nil && body.Standing.Counted.ID == s.ID {
		if body.ByHand, err = v.markedByHand(entry); err != nil {
			return err
		}
	}
	files, err := v.Storage.Files(s.ID)
	body.Files = sourceFiles(files, s.Language)
	if err == nil && v.isStaff() {
		body.Judgings, err = v.Storage.Judgings(s.ID)
	}
	if err != nil {
		return err
	}
	return v.render(http.StatusOK, "submission", fmt.Sprint("Submission ", s.ID), body)
}

func (v *visit) submissionFile() error {
	s, _, err := v.submission(v.submissionID())
	if err != nil {
		return err
	}
	files, err := v.Storage.Files(s.ID)
	if err != nil {
		return err
	}
	i, err := strconv.Atoi(v.r.PathValue("file"))
	if err != nil || i < 0 || i >= len(files) {
		return errNotFound
	}
	return v.download(files[i].Name, files[i].Data)
}
