// Package submission finds the files of a hand-in, and reads them.
package submission

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/judge/judge/internal/util/text"
)

// maxEntries bounds the walk of a folder.
const maxEntries = 10_000

// Submission is a file, or a folder of files. They are not read until their
// language, and so their size limit, is known.
type Submission struct {
	// Name is what the user called it.
	Name     string
	IsFolder bool
	// Files has slash-separated paths within the folder, or the one file's own name.
	Files []string
	open  func(name string) (io.ReadCloser, error)
}

// Open returns the submission at a path.
func Open(name string) (*Submission, error) {
	info, err := os.Stat(name)
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("%s: %w", name, pathError.Err)
	}
	if info.IsDir() {
		return folder(os.DirFS(name), name)
	}
	if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s: not a regular file or a folder", name)
	}
	open := func(string) (io.ReadCloser, error) { return os.Open(name) }
	return &Submission{Name: name, Files: []string{filepath.Base(name)}, open: open}, nil
}

// OpenFS returns the file or folder in a file system. Label is its Name.
func OpenFS(files fs.FS, name, label string) (*Submission, error) {
	info, err := fs.Stat(files, name)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		open := func(string) (io.ReadCloser, error) { return files.Open(name) }
		return &Submission{Name: label, Files: []string{path.Base(name)}, open: open}, nil
	}
	if files, err = fs.Sub(files, name); err != nil {
		return nil, err
	}
	return folder(files, label)
}

// FromSource returns a submission of one file that is held in memory.
func FromSource(name, source string) *Submission {
	open := func(string) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(source)), nil }
	return &Submission{Name: name, Files: []string{path.Base(name)}, open: open}
}

// File is one file of a submission that is held in memory.
type File struct {
	Name string
	Data []byte
}

// FromFiles returns a submission of one file, or a folder of several.
func FromFiles(name string, files []File) *Submission {
	s := &Submission{Name: name, IsFolder: len(files) > 1}
	for _, file := range files {
		s.Files = append(s.Files, file.Name)
	}
	s.open = func(name string) (io.ReadCloser, error) {
		if i := slices.Index(s.Files, name); i >= 0 {
			return io.NopCloser(bytes.NewReader(files[i].Data)), nil
		}
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	return s
}

// FromNames is FromFiles for files that are read only when they are needed. It leaves none of them out.
func FromNames(name string, files []string, open func(file string) (io.ReadCloser, error)) *Submission {
	return &Submission{Name: name, IsFolder: len(files) > 1, Files: files, open: open}
}

// folder leaves out links, which could point at the answers.
func folder(files fs.FS, label string) (*Submission, error) {
	open := func(name string) (io.ReadCloser, error) { return files.Open(name) }
	s := &Submission{Name: label, IsFolder: true, open: open}
	entries := 0
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		entries++
		switch {
		case err != nil || name == ".":
			return err
		case entries > maxEntries:
			return fmt.Errorf("the folder has more than the limit of %d files", maxEntries)
		case entry.IsDir() && (text.IsClutter(entry.Name()) || isVirtualEnv(files, name)):
			return fs.SkipDir
		case entry.Type().IsRegular() && !text.IsClutter(entry.Name()):
			s.Files = append(s.Files, name)
		}
		return nil
	})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", label, err)
	}
	return s, nil
}

func isVirtualEnv(files fs.FS, dir string) bool {
	_, err := fs.Stat(files, path.Join(dir, "pyvenv.cfg"))
	return err == nil
}

// Read returns at most limit bytes of one of the files.
func (s *Submission) Read(name string, limit int64) ([]byte, error) {
	file, err := s.open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, limit))
}
