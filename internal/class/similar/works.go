package similar

import (
	"cmp"
	"strings"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/language/builtin"
	"github.com/judge/judge/internal/language/tokens"
	"github.com/judge/judge/internal/util/filetype"
	"github.com/judge/judge/internal/util/notebook"
)

// longestSource bounds the source that is compared of one work. No student writes that much by hand.
const longestSource = 512 << 10

// IsSource reports whether a file's name is that of source in a built-in language, or of a notebook.
func IsSource(name string) bool { return notebook.HasSuffix(name) || builtin.Dialect(name, "") != "" }

// NewFile reads a file of a program. Language is the program's, for a file whose name does not tell.
func NewFile(name, language string, data []byte) (file File, isSource bool) {
	file = File{Name: name, Dialect: builtin.Dialect(strings.TrimSuffix(name, ".txt"), language)}
	if notebook.HasSuffix(name) {
		file.Dialect = tokens.Python
	}
	if file.Dialect == "" {
		return File{}, false
	}
	file.Text, _ = filetype.Source(data)
	return file, file.Text != ""
}

// FilesOf returns the source among a submission's files, up to longestSource.
func FilesOf(s *submission.Submission, language string) (files []File, err error) {
	room := longestSource
	for _, name := range s.Files {
		if len(s.Files) > 1 && !IsSource(name) {
			continue
		}
		data, err := s.Read(name, notebook.MaxSize)
		if err != nil {
			return nil, err
		}
		if file, isSource := NewFile(name, language, data); isSource && len(file.Text) <= room {
			room -= len(file.Text)
			files = append(files, file)
		}
	}
	return files, nil
}

// WorksOf returns a class's hand-ins to the problem in some column.
func WorksOf(c *class.Class, column int) (works []Work) {
	for _, s := range c.Students {
		mark := s.Marks[column]
		if mark.Submission == nil {
			continue
		}
		work := Work{Name: cmp.Or(s.Name, s.ID, s.Key), ID: s.ID}
		work.Files = func() ([]File, error) {
			// A hand-in that cannot be read is among the Skipped, and must not cost the class its report.
			files, _ := FilesOf(mark.Submission, mark.Language)
			return files, nil
		}
		work.Result = ResultOf(c, mark)
		works = append(works, work)
	}
	return works
}

// ResultOf returns the Result of a mark's work.
func ResultOf(c *class.Class, mark class.Mark) func() (*result.Result, error) {
	if c.Result == nil || mark.Verdict.IsSuccess() {
		return nil
	}
	return func() (*result.Result, error) { return c.Result(mark) }
}
