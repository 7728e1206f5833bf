package web

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/judge/judge/internal/server/catalog"
	"github.com/judge/judge/internal/server/contest"
	"github.com/judge/judge/internal/server/marks"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/storage"
	"github.com/judge/judge/internal/util/text"
	"github.com/judge/judge/internal/util/yamlnode"
)

// The forms of this file edit an event's YAML file, which stays the only record of it.

const (
	newAssignmentForm = "/manage/assignments/new"
	assignmentForm    = "/manage/assignments/{event}"
)

func termRoutes() []route {
	return []route{
		get(newAssignmentForm, instructors, (*visit).newAssignmentPage),
		post(newAssignmentForm, instructors, (*visit).addAssignment, newAssignmentForm),
		get(assignmentForm, instructors, (*visit).assignmentPage),
		post(assignmentForm, instructors, (*visit).changeAssignment, assignmentForm),
		post(assignmentForm+"/extensions", instructors, (*visit).changeExtension, assignmentForm),
	}
}

// eventFile returns the event in the path with its file, as that is on the disk now.
func (v *visit) eventFile() (*contest.Event, contest.File, error) {
	e, err := v.event()
	if err != nil || e.File == "" {
		return nil, contest.File{}, errNotFound
	}
	data, err := os.ReadFile(e.File)
	if err != nil {
		return nil, contest.File{}, refusef(http.StatusConflict,
			"The file of %s cannot be read: %v. If it has moved, reload the course.", e.Title, err)
	}
	return e, contest.File{Path: e.File, Data: data}, nil
}

// faultInFile is the answer to a file that was broken outside the browser.
func faultInFile(err error) error {
	return refusef(http.StatusConflict, "The file has a fault. Mend it in a text editor.\n%v", err)
}

func (v *visit) addAssignment() error {
	id := strings.TrimSpace(v.r.PostFormValue("id"))
	if id == path.Base(newAssignmentForm) {
		return refusef(http.StatusUnprocessableEntity, "The id %s is this page's own. Choose another.", id)
	}
	if slices.ContainsFunc(v.course.Events, func(e *contest.Event) bool { return strings.EqualFold(e.ID, id) }) {
		return refusef(http.StatusConflict, "The id %s is taken. Choose another.", id)
	}
	file, err := v.Catalog.NewAssignment(id)
	if err == nil {
		file, err = file.With(v.typedSettings())
	}
	if err != nil {
		return refusef(http.StatusUnprocessableEntity, "%s", sentence(err.Error()))
	}
	return v.saveEvent(nil, nil, file)
}

func (v *visit) changeAssignment() error {
	e, file, err := v.eventFile()
	if err != nil {
		return err
	}
	current, err := file.Settings()
	if err != nil {
		return faultInFile(err)
	}
	shown := v.shownSettings()
	if keys := shown.Changed(current); len(keys) > 0 {
		var changes []string
		for _, key := range keys {
			changes = append(changes, fmt.Sprintf("%s is now %s", key, quoteSetting(current[key])))
		}
		return refusef(http.StatusConflict, "Someone else has changed this since you opened it, so nothing was saved:"+
			"\n%s\nThe form now has their changes, with yours on top. Check it, and save again.",
			strings.Join(changes, "\n"))
	}
	edited, err := file.With(v.typedSettings())
	if err != nil {
		return refusef(http.StatusUnprocessableEntity, "%s", sentence(err.Error()))
	}
	return v.saveEvent(e, file.Data, edited)
}

func quoteSetting(value string) string {
	if value == "" {
		return "not set"
	}
	return "“" + text.Clip(strings.ReplaceAll(value, "\n", ", "), 200) + "”"
}

// changeExtension gives a student an extension, or withdraws theirs.
func (v *visit) changeExtension() error {
	e, file, err := v.eventFile()
	if err != nil {
		return err
	}
	wanted, err := v.typedExtension()
	if err != nil {
		return err
	}
	current, err := file.ExtensionOf(wanted.Login)
	if err != nil {
		return faultInFile(err)
	}
	if given := current.Extra + current.End; given != v.shownFields().Get(model.Fold(wanted.Login)) {
		return refusef(http.StatusConflict, "Someone else has changed the extension of %s, which is now %s. "+
			"Nothing was saved. Send the form again to replace it.", wanted.Login, quoteSetting(given))
	}
	edited, err := file.WithExtension(wanted)
	if err != nil {
		return refusef(http.StatusUnprocessableEntity, "%s", sentence(err.Error()))
	}
	return v.saveEvent(e, file.Data, edited)
}

func (v *visit) typedExtension() (contest.Extension, error) {
	login := strings.TrimSpace(v.r.PostFormValue("login"))
	if v.r.PostForm.Has("withdraw") {
		return contest.Extension{Login: login}, nil
	}
	student, err := v.Storage.UserByLogin(login)
	if errors.Is(err, storage.ErrNotFound) || err == nil && student.Role != model.Student {
		err = refusef(http.StatusUnprocessableEntity, "No student has the login %q.", text.Clip(login, 60))
	}
	extension := contest.NewExtension(student.Login, v.r.PostFormValue("extra"), v.r.PostFormValue("until"))
	if err == nil && (extension.Extra == "") == (extension.End == "") {
		err = refusef(http.StatusUnprocessableEntity, "Fill in either the extra time or the student's own end.")
	}
	return extension, err
}

// saveEvent checks an event's file, writes it and reloads the course. Before and old are nil if the event is new.
func (v *visit) saveEvent(before *contest.Event, old []byte, file contest.File) error {
	if catalog.IsReadOnly(file.Path) {
		return refusef(http.StatusConflict, "Nothing was saved. %s", explainReadOnly(file.Path))
	}
	change := contest.Change{Before: before}
	var err error
	change.Events, err = v.Catalog.Check(file)
	if err != nil {
		return refusef(http.StatusUnprocessableEntity, "Nothing was saved. %s", explainFault(file, err))
	}
	isEdited := func(e *contest.Event) bool { return e.File == file.Path }
	change.After = change.Events[slices.IndexFunc(change.Events, isEdited)]
	if err := v.confirm(change); err != nil {
		return err
	}
	if err := v.writeAndReload(old, file); err != nil {
		return err
	}
	v.Log.Info("assignment saved", "user", v.user.Login, "file", file.Path)
	return v.redirect(assignmentAddress(change.After) + "?saved=" + fingerprint(string(file.Data)))
}

func assignmentAddress(e *contest.Event) string { return "/manage/assignments/" + url.PathEscape(e.ID) }

func fingerprint(s string) string { return fmt.Sprintf("%.8x", sha256.Sum256([]byte(s))) }

func explainReadOnly(path string) string {
	return "The server may not change " + path + ". Edit the file where the course is kept, and reload the course. " +
		"To edit it here, make it writable, or move it to the folder of the same name in the data folder."
}

// explainFault quotes the line that is at fault, since a number would point into a file that was never written.
func explainFault(file contest.File, err error) string {
	fault, isInFile := errors.AsType[*yamlnode.Error](err)
	if !isInFile || fault.File != file.Path {
		return "Another file has a fault.\n" + err.Error()
	}
	lines := strings.Split(string(text.Decode(file.Data)), "\n")
	// A fault of the whole file is given the line of its first key.
	if fault.Line <= 1 || fault.Line > len(lines) {
		return sentence(fault.Cause)
	}
	return sentence(fault.Cause) + "\n" + text.Clip(strings.TrimSpace(lines[fault.Line-1]), 200)
}

// confirm refuses a change that has effects, until the instructor has read them and ticked the box.
func (v *visit) confirm(change contest.Change) (err error) {
	if v.r.PostFormValue("confirmed") == v.confirmation() {
		return nil
	}
	if change.Before != nil {
		change.FactsBefore, err = marks.Gather(v.Storage, change.Before, v.course.Problems)
		if err != nil {
			return err
		}
	}
	change.FactsAfter, err = marks.Gather(v.Storage, change.After, v.course.Problems)
	if err != nil {
		return err
	}
	change.Given, err = v.Storage.ManualMarks(change.After.ID)
	if err != nil {
		return err
	}
	effects := change.Effects(v.now)
	if unknown := newlyUnknown(change); len(unknown) > 0 {
		effects = append(effects, "Nobody has these logins: "+text.Clip(strings.Join(unknown, ", "), 200)+".")
	}
	if len(effects) == 0 {
		return nil
	}
	return refusef(statusUnconfirmed, "Nothing is saved yet. If you go on:\n%s", strings.Join(effects, "\n"))
}

// statusUnconfirmed is that of a form which comes back with the box to tick.
const statusUnconfirmed = http.StatusPreconditionRequired

// confirmation stands for what was typed, so that a tick does not cover what is typed after the question.
func (v *visit) confirmation() string {
	typed := contest.NewExtension(v.r.PostFormValue("login"), v.r.PostFormValue("extra"), v.r.PostFormValue("until"))
	return fingerprint(fmt.Sprintf("%q %q", v.typedSettings(), typed))
}

func newlyUnknown(change contest.Change) []string {
	users := change.FactsAfter.Users
	unknown := change.After.UnknownStudents(users)
	if change.Before == nil {
		return unknown
	}
	already := change.Before.UnknownStudents(users)
	return slices.DeleteFunc(unknown, func(login string) bool { return slices.Contains(already, login) })
}

// writeAndReload puts the file back if the course cannot be reloaded, so that a change is in force or is not made.
func (v *visit) writeAndReload(old []byte, file contest.File) error {
	err := v.Catalog.Write(file.Path, old, file.Data)
	switch {
	case errors.Is(err, catalog.ErrReadOnly):
		return refusef(http.StatusConflict, "Nothing was saved. %s", explainReadOnly(file.Path))
	case errors.Is(err, catalog.ErrChanged):
		return refusef(http.StatusConflict, "Someone else has just written %s, so nothing was saved.", file.Path)
	case err != nil:
		return err
	}
	err = v.Reload()
	if err == nil {
		return nil
	}
	if errors.Is(err, errScores) {
		return refusef(http.StatusServiceUnavailable, "It is saved, but %v. Reload the course again.", err)
	}
	if undoErr := v.Catalog.Write(file.Path, file.Data, old); undoErr != nil {
		return refusef(http.StatusConflict, "The file is saved, but is not in force: the course has a fault.\n%v", err)
	}
	return refusef(http.StatusUnprocessableEntity, "The course has a fault elsewhere, so nothing was saved.\n%v", err)
}
