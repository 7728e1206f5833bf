package web

import (
	"errors"
	"fmt"
	"net/http"
	"path"
	"slices"
	"strings"

	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/server/catalog"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/storage"
	"github.com/judge/judge/internal/util/filetype"
	"github.com/judge/judge/internal/util/notebook"
	"github.com/judge/judge/internal/util/text"
)

// sourceRoom is what is stored beyond a problem's limit on source, where the engine says CE.
const sourceRoom = 1 << 20

// sentFiles is what a user sends to be judged. The language is empty where the files tell.
type sentFiles struct {
	files    []submission.File
	language string
}

func (s sentFiles) name() string {
	if len(s.files) > 1 {
		return text.Count(len(s.files), "file")
	}
	return s.files[0].Name
}

// check refuses what no problem could take, and gives the language its id.
func (v *visit) check(entry catalog.Entry, sent *sentFiles) error {
	if sent.language != "" {
		l, err := language.Find(entry.Allowed, sent.language)
		if err != nil {
			allowed := strings.Join(language.IDs(entry.Allowed), ", ")
			return refusef(http.StatusBadRequest, "The languages of this problem are %s.", allowed)
		}
		sent.language = l.ID
	}
	return v.checkSize(entry, sent.files)
}

// submit records files, and returns the id once they are on disk. A key, if there is one, stands for the request.
// The same key gives the same id again and spends nothing, even once the time is over.
func (v *visit) submit(entry catalog.Entry, sent sentFiles, key string) (int64, error) {
	earlier, err := v.Storage.SubmissionByKey(v.user.ID, key)
	if !errors.Is(err, storage.ErrNotFound) {
		return earlier, err
	}
	limit, err := v.maySubmit(entry)
	if err != nil {
		return 0, err
	}
	if err := v.check(entry, &sent); err != nil {
		return 0, err
	}
	files := sent.files
	s := model.Submission{
		User: v.user.ID, Problem: entry.ID, Name: sent.name(), Language: sent.language, Time: v.now, Key: key,
	}
	giveBack, err := v.chargeSubmission(sizeOf(files))
	if err != nil {
		return 0, err
	}
	id, err := v.Storage.Submit(s, files, limit)
	if err != nil {
		giveBack()
		if refused, ok := errors.AsType[storage.Refusal](err); ok {
			return 0, refusef(http.StatusForbidden, "%s", refused)
		}
		return 0, err
	}
	v.Queue.Wake()
	v.metrics.submitted.Inc()
	return id, nil
}

func sizeOf(files []submission.File) (size int64) {
	for _, file := range files {
		size += int64(len(file.Data))
	}
	return size
}

func (v *visit) checkSize(entry catalog.Entry, files []submission.File) error {
	size := sizeOf(files)
	if size > v.MaxUpload {
		return refusef(http.StatusRequestEntityTooLarge, "That is larger than the limit of %s.", text.Size(v.MaxUpload))
	}
	// Most of a notebook is its outputs, which the limit on source does not count.
	isNotebook := func(file submission.File) bool { return notebook.HasSuffix(file.Name) }
	sourceSize := sizeOf(slices.DeleteFunc(slices.Clone(files), isNotebook))
	if sourceSize > 4*entry.Limits.Source+sourceRoom && !isProgram(files) && !entry.RubricOnly {
		return refusef(http.StatusRequestEntityTooLarge,
			"That is far beyond this problem's limit of %s of source.", text.Size(entry.Limits.Source))
	}
	return nil
}

func isProgram(files []submission.File) bool {
	return len(files) == 1 && filetype.IsExecutable(files[0].Data)
}

func (v *visit) submitForm() error {
	entry, sent, err := v.readProblemForm()
	if err != nil {
		return err
	}
	id, err := v.submit(entry, sent, v.formKey)
	if err != nil {
		return err
	}
	if v.formKey == "" {
		return v.redirect(fmt.Sprint("/submissions/", id))
	}
	query := v.choices()
	query.Set("attempt", fmt.Sprint(id))
	// With no script to bring the verdict later, the page waits a little for it.
	if !v.r.PostForm.Has("scripted") {
		query.Set("wait", "5")
	}
	return v.redirect(problemAddress(entry, query) + "#result")
}

// readProblemForm takes the files if any were chosen, and else the editor's. It keeps the draft in either case.
func (v *visit) readProblemForm() (entry catalog.Entry, sent sentFiles, err error) {
	entry, err = v.problem(v.r.PathValue("problem"))
	if err != nil {
		return entry, sent, err
	}
	err = v.keepDraft(entry)
	if err != nil {
		// That is no reason to turn away an attempt, which may be the last before the deadline.
		v.Log.Warn("a draft was not kept", "user", v.user.Login, "problem", entry.ID, "error", err)
	}
	sent.files, err = v.uploads("file")
	if err != nil {
		return entry, sent, err
	}
	l, err := v.chooseLanguage(entry)
	if err != nil {
		return entry, sent, err
	}
	switch {
	case len(sent.files) == 0:
		if !entry.AsksForDocument() {
			sent.language = l.ID
		}
		sent.files, err = v.editorSubmission(l)
	case entry.RubricOnly: // a marker reads them, so they may be in any language, or in none
	case len(sent.files) == 1 && !isProgram(sent.files) && mayBeIn(l, sent.files[0].Name):
		sent.language = l.ID
	default: // their names tell, whatever the menu was left at
		err = checkOneLanguage(entry, sent.files)
	}
	return entry, sent, err
}

// checkOneLanguage refuses files whose names leave a choice, before that costs an attempt.
func checkOneLanguage(entry catalog.Entry, files []submission.File) error {
	var found []string
	for _, file := range files {
		i := slices.IndexFunc(entry.Allowed, func(l *language.Language) bool { return l.Owns(file.Name) })
		if i >= 0 && !notebook.HasSuffix(file.Name) && !slices.Contains(found, entry.Allowed[i].Name) {
			found = append(found, entry.Allowed[i].Name)
		}
	}
	if len(found) > 1 {
		return refusef(http.StatusBadRequest,
			"These files are in %s. Choose the files of one language.", strings.Join(found, " and "))
	}
	return nil
}

func hasSource(files []submission.File, l *language.Language) bool {
	return slices.ContainsFunc(files, func(file submission.File) bool { return l.Owns(file.Name) })
}

// mayBeIn reports whether a file's name fits a language, or says nothing about its language.
func mayBeIn(l *language.Language, name string) bool {
	suffix := path.Ext(name)
	return suffix == "" || strings.EqualFold(suffix, ".txt") || l.Owns(name)
}
