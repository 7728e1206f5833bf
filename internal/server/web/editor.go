package web

import (
	"cmp"
	"fmt"
	"net/http"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/server/catalog"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/util/filetype"
	"github.com/judge/judge/internal/util/notebook"
	"github.com/judge/judge/internal/util/text"
)

// The editor holds this much. Anything larger is sent as files.
const editorFiles, editorBytes = 40, 1 << 20

// typedField is where the script says when a draft was typed, since it may have had to wait for the server.
const typedField = "typed"

// documentName is that of a text which is typed for a marker to read.
const documentName = "answer.txt"

// editor is the files that a problem's page opens with.
type editor struct {
	Files    []model.DraftFile
	Language string
	// Origin says in a sentence where the files come from.
	Origin string
	// IsCopy says that they are an old attempt or the starter, which replace the draft only once they are edited.
	IsCopy, HasDraft bool
	// Saved is when the draft was last edited, in Unix milliseconds.
	Saved int64
}

// typedFiles returns the files of the form. A script may send one source with no name.
func (v *visit) typedFiles() []model.DraftFile {
	names := v.r.PostForm["name"]
	var files []model.DraftFile
	for i, source := range v.r.PostForm["source"] {
		file := model.DraftFile{Text: strings.ReplaceAll(source, "\r\n", "\n")}
		if i < len(names) {
			file.Name = strings.TrimSpace(names[i])
		}
		files = append(files, file)
	}
	return files
}

// usualName is that of a file which nobody has named.
func usualName(l *language.Language) string {
	if l.IsBuilt() {
		return "solution"
	}
	return "solution" + l.Suffixes[0]
}

// editorSubmission returns the editor's files as a submission in a language.
func (v *visit) editorSubmission(l *language.Language) ([]submission.File, error) {
	entry, err := v.problem(v.r.PathValue("problem"))
	if err != nil {
		return nil, err
	}
	typed := v.typedFiles()
	isBlank := func(file model.DraftFile) bool { return strings.TrimSpace(file.Text) == "" }
	if !slices.ContainsFunc(typed, func(file model.DraftFile) bool { return !isBlank(file) }) || l.IsBuilt() {
		return nil, refusef(http.StatusBadRequest, "Paste your source into the box, or choose a file.")
	}
	typed = slices.DeleteFunc(typed, func(file model.DraftFile) bool { return isBlank(file) && file.Name == "" })
	var files []submission.File
	for _, file := range typed {
		name := file.Name
		// Without the script, the menu can be set to another language than the file was named for.
		if len(typed) == 1 && entry.AsksForDocument() {
			name = cmp.Or(name, documentName)
		} else if len(typed) == 1 && !l.Owns(name) {
			name = usualName(l)
		}
		if name == "" {
			return nil, refusef(http.StatusBadRequest, "Give each file a name.")
		}
		files = append(files, submission.File{Name: name, Data: []byte(file.Text)})
	}
	return files, checkNames(files)
}

// keepDraft saves what is in the form's editor, for the language that the editor was opened with.
func (v *visit) keepDraft(entry catalog.Entry) error {
	l, err := language.Find(entry.Allowed, v.r.PostFormValue("shown"))
	files := v.typedFiles()
	if err != nil || len(files) == 0 {
		return nil // the form had no editor
	}
	size := 0
	for _, file := range files {
		size += len(file.Name) + len(file.Text)
	}
	if len(files) > editorFiles || size > editorBytes {
		return refusef(http.StatusRequestEntityTooLarge,
			"The editor holds up to %d files and %s. Send more than that as files.",
			editorFiles, text.Size(editorBytes))
	}
	draft := model.Draft{User: v.user.ID, Problem: entry.ID, Language: l.ID, Time: v.now, Files: files}
	typedAt, err := strconv.ParseInt(v.r.PostFormValue(typedField), 10, 64)
	if err == nil && typedAt < v.now.UnixMilli() {
		draft.Time = time.UnixMilli(typedAt)
	}
	return v.Storage.SaveDraft(draft)
}

// saveDraft is what the script calls as the user types.
func (v *visit) saveDraft() error {
	entry, err := v.problem(v.r.PathValue("problem"))
	if err != nil {
		return err
	}
	wait := v.limits.drafts.take(v.owner(), 1, v.now)
	if wait > 0 {
		return v.tooSoon(wait, "drafts")
	}
	if err := v.keepDraft(entry); err != nil {
		return err
	}
	v.w.WriteHeader(http.StatusNoContent)
	return nil
}

// reopen keeps the draft, and opens the page again. That is how a page with no script changes its language.
func (v *visit) reopen() error {
	entry, err := v.problem(v.r.PathValue("problem"))
	if err != nil {
		return err
	}
	if err := v.keepDraft(entry); err != nil {
		return err
	}
	query := v.choices()
	if v.r.PostForm.Has("add") {
		query.Set("add", "file")
	}
	return v.redirect(problemAddress(entry, query) + "#editor")
}

// openEditor returns what the editor starts with: what was just sent, what the address asks for, the draft, the latest
// attempt in the language, or the starter.
func (v *visit) openEditor(s *shownProblem, drafts []model.Draft, own []model.Submission) (*editor, error) {
	e := &editor{Language: s.Language.ID}
	draft := slices.IndexFunc(drafts, func(d model.Draft) bool { return d.Language == s.Language.ID })
	if draft >= 0 {
		e.HasDraft = true
		e.Saved = drafts[draft].Time.UnixMilli()
	}
	attempt := findAttempt(own, v.r.FormValue("edit"))
	var err error
	switch {
	case v.r.PostForm.Has("source"):
		e.Files = v.typedFiles()
	case v.r.Form.Has("starter"):
		e.IsCopy = true
	case attempt != nil:
		e.IsCopy = true
		err = v.openAttempt(e, *attempt)
	case draft >= 0:
		e.Files = drafts[draft].Files
		e.Origin = "This is your draft."
	default:
		latest := slices.IndexFunc(own, func(earlier model.Submission) bool { return isIn(earlier, s.Language) })
		if latest >= 0 {
			err = v.openAttempt(e, own[latest])
		}
	}
	if len(e.Files) == 0 {
		e.Files = s.Skeleton
		if !s.IsDocument {
			e.Origin = strings.TrimSpace(e.Origin + " This is the starter.")
		}
	}
	if v.r.URL.Query().Has("add") {
		e.Files = append(slices.Clone(e.Files), model.DraftFile{})
	}
	return e, err
}

// openAttempt puts an attempt's files into the editor, if they are all text.
func (v *visit) openAttempt(e *editor, attempt model.Submission) error {
	files, err := v.Storage.Files(attempt.ID)
	if err != nil {
		return err
	}
	e.Origin = fmt.Sprintf("Attempt #%d cannot be opened here: it is too large, or not all text.", attempt.ID)
	if len(files) > editorFiles || sizeOf(files) > editorBytes {
		return nil
	}
	var opened []model.DraftFile
	for _, file := range files {
		source, remark := filetype.Source(file.Data)
		if remark != "" && len(file.Data) > 0 || notebook.HasSuffix(file.Name) {
			return nil
		}
		opened = append(opened, model.DraftFile{Name: file.Name, Text: source})
	}
	e.Files = opened
	e.Origin = fmt.Sprintf("This is attempt #%d.", attempt.ID)
	return nil
}

// findAttempt returns the submission whose number is in a field, or nil.
func findAttempt(own []model.Submission, field string) *model.Submission {
	for i, s := range own {
		if strconv.FormatInt(s.ID, 10) == field {
			return &own[i]
		}
	}
	return nil
}

// isIn reports whether a submission is in a language, as far as its record tells.
func isIn(s model.Submission, l *language.Language) bool {
	return l.ID == s.Language || s.Language == "" && path.Ext(s.Name) != "" && l.Owns(s.Name)
}
