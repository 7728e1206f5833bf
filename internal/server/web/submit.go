package web

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"mime"
	"mime/multipart"
	"net/http"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/server/catalog"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/storage"
	"github.com/judge/judge/internal/util/filetype"
	"github.com/judge/judge/internal/util/notebook"
	"github.com/judge/judge/internal/util/text"
)

const (
	maxFiles    = 200
	maxFileName = 200
	// sourceRoom is what is stored beyond a problem's limit on source, where the engine says CE.
	sourceRoom = 1 << 20
)

// uploads returns the files that were sent under a field.
func (v *visit) uploads(field string) (files []submission.File, err error) {
	if v.r.MultipartForm == nil {
		return nil, nil
	}
	headers := v.r.MultipartForm.File[field]
	if len(headers) > maxFiles {
		return nil, refusef(http.StatusRequestEntityTooLarge, "That is more than the limit of %d files.", maxFiles)
	}
	for _, header := range headers {
		file, err := readUpload(header, len(headers) > 1)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(files, func(other submission.File) bool { return clash(other.Name, file.Name) }) {
			return nil, refusef(http.StatusBadRequest, "Two files are called %s.", file.Name)
		}
		files = append(files, file)
	}
	return files, nil
}

// clash reports whether two paths are the same, or one is a folder of the other.
func clash(a, b string) bool { return strings.HasPrefix(a+"/", b+"/") || strings.HasPrefix(b, a+"/") }

func isFileName(name string) bool {
	return fs.ValidPath(name) && name != "." && len(name) <= maxFileName &&
		!strings.ContainsFunc(name, unicode.IsControl)
}

// readUpload keeps the folders in a name only for one of several files.
func readUpload(header *multipart.FileHeader, inFolder bool) (file submission.File, err error) {
	_, params, _ := mime.ParseMediaType(header.Header.Get("Content-Disposition")) // the form's parser has read it
	file.Name = strings.ToValidUTF8(strings.ReplaceAll(params["filename"], `\`, "/"), "_")
	if !inFolder {
		file.Name = path.Base(file.Name)
	}
	if !isFileName(file.Name) {
		return file, refusef(http.StatusBadRequest, "%q cannot be the name of a file.", text.Clip(file.Name, 60))
	}
	contents, err := header.Open()
	if err != nil {
		return file, err
	}
	defer contents.Close()
	file.Data, err = io.ReadAll(contents)
	return file, err
}

// submit records files, and returns the id once they are on disk. The language may be "".
func (v *visit) submit(entry catalog.Entry, files []submission.File, languageName string) (int64, error) {
	limit, err := v.maySubmit(entry.Event)
	if err != nil {
		return 0, err
	}
	s := model.Submission{User: v.user.ID, Problem: entry.ID, Name: files[0].Name, Time: v.now}
	if len(files) > 1 {
		s.Name = text.Count(len(files), "file")
	}
	if languageName != "" {
		l, err := language.Find(entry.Allowed, languageName)
		if err != nil {
			allowed := strings.Join(language.IDs(entry.Allowed), ", ")
			return 0, refusef(http.StatusBadRequest, "The languages of this problem are %s.", allowed)
		}
		s.Language = l.ID
	}
	if err := v.checkSize(entry, files); err != nil {
		return 0, err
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
	if sourceSize > 4*entry.Limits.Source+sourceRoom && !isProgram(files) {
		return refusef(http.StatusRequestEntityTooLarge,
			"That is far beyond this problem's limit of %s of source.", text.Size(entry.Limits.Source))
	}
	return nil
}

func isProgram(files []submission.File) bool {
	return len(files) == 1 && filetype.IsExecutable(files[0].Data)
}

// submitForm takes the files if any were chosen, and else the box.
func (v *visit) submitForm() error {
	entry, err := v.problem(v.r.PathValue("problem"))
	if err != nil {
		return err
	}
	files, languageName, err := v.formSubmission(entry)
	var id int64
	if err == nil {
		id, err = v.submit(entry, files, languageName)
	}
	if err != nil {
		return v.showProblem(entry, v.explain(err))
	}
	return v.redirect(fmt.Sprint("/submissions/", id))
}

func (v *visit) formSubmission(entry catalog.Entry) (files []submission.File, languageName string, err error) {
	if files, err = v.uploads("file"); err != nil {
		return nil, "", err
	}
	l, err := v.chooseLanguage(entry)
	if err != nil {
		return nil, "", err
	}
	source := v.r.PostFormValue("source")
	switch {
	case len(files) == 1 && !isProgram(files) && mayBeIn(l, files[0].Name):
		return files, l.ID, nil
	case len(files) > 0: // their names tell, whatever the menu was left at
		return files, "", nil
	case strings.TrimSpace(source) == "" || l.IsBuilt():
		return nil, "", refusef(http.StatusBadRequest, "Paste your source into the box, or choose a file.")
	default:
		data := []byte(strings.ReplaceAll(source, "\r\n", "\n"))
		return []submission.File{{Name: "solution" + l.Suffixes[0], Data: data}}, l.ID, nil
	}
}

// mayBeIn reports whether a file's name fits a language, or says nothing about its language.
func mayBeIn(l *language.Language, name string) bool {
	suffix := path.Ext(name)
	return suffix == "" || strings.EqualFold(suffix, ".txt") || l.Owns(name)
}
