package web

import (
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
	"github.com/judge/judge/internal/util/text"
)

const (
	maxFiles    = 200
	maxFileName = 200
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
		files = append(files, file)
	}
	return files, checkNames(files)
}

func checkNames(files []submission.File) error {
	for i, file := range files {
		if !isFileName(file.Name) {
			return refusef(http.StatusBadRequest, "%q cannot be the name of a file.", text.Clip(file.Name, 60))
		}
		if slices.ContainsFunc(files[:i], func(other submission.File) bool { return clash(other.Name, file.Name) }) {
			return refusef(http.StatusBadRequest, "Two files are called %s.", file.Name)
		}
	}
	return nil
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
	contents, err := header.Open()
	if err != nil {
		return file, err
	}
	defer contents.Close()
	file.Data, err = io.ReadAll(contents)
	return file, err
}
