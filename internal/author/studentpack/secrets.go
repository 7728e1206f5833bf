package studentpack

import (
	"bytes"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/judge/judge/internal/problem"
)

// secrets knows the files of a course that must not reach a student, whatever a spec calls them.
type secrets struct {
	course *problem.Course
	// places gives the reason for each file or folder, by its real path.
	places map[string]string
	// solutions has the problem's accepted references that are single files.
	solutions []string
}

func findSecrets(p *problem.Problem, spec string) *secrets {
	s := &secrets{course: p.Course, places: map[string]string{}}
	s.mark(spec, "is a spec, with its hidden cases")
	for _, name := range s.list("problems") {
		if problem.IsSpecPath(path.Base(name)) {
			s.mark(name, "is a spec, with its hidden cases")
		}
	}
	for _, top := range []string{"cases", "reference"} {
		// The folder of one problem may be a link to elsewhere.
		for _, name := range append(s.list(top), top) {
			s.mark(name, "lies under "+top+"/, which is secret")
		}
	}
	for _, imported := range s.list("packages") {
		s.mark(imported+"/data/secret", "is a hidden case of an imported package")
		s.mark(imported+"/submissions", "is a solution of an imported package")
	}
	s.solutions = slices.Concat(s.list("reference/"+p.ID), s.list("reference/"+p.ID+"/ac"))
	return s
}

func (s *secrets) list(dir string) (names []string) {
	entries, _ := fs.ReadDir(s.course.FS, dir) // a course need not have it
	for _, entry := range entries {
		names = append(names, path.Join(dir, entry.Name()))
	}
	return names
}

func (s *secrets) mark(name, reason string) { s.places[s.real(name)] = reason }

// real returns where a file of the course is, with links followed.
func (s *secrets) real(name string) string {
	if s.course.Dir == "" {
		return filepath.FromSlash(name)
	}
	return realPath(s.course.Path(name))
}

// realPath returns an absolute path with links followed, as far as it exists.
func realPath(name string) string {
	name, _ = filepath.Abs(name) // it fails only with no current folder, and then so does all reading
	if resolved, err := filepath.EvalSymlinks(name); err == nil {
		return resolved
	}
	if parent := filepath.Dir(name); parent != name {
		return filepath.Join(realPath(parent), filepath.Base(name))
	}
	return name
}

func within(name, dir string) bool {
	return name == dir || strings.HasPrefix(name, dir+string(filepath.Separator))
}

// check refuses a file that is secret. Role says what the samples need it as.
func (s *secrets) check(name, role string) error {
	refuse := func(reason string) error {
		return fmt.Errorf("%s: a pack needs this as %s, but it %s; give the spec a file that students may read",
			s.course.Path(name), role, reason)
	}
	top, _, _ := strings.Cut(name, "/")
	if problem.IsSecretPath(name) {
		return refuse("lies under " + top + "/, which is secret")
	}
	for at := s.real(name); at != filepath.Dir(at); at = filepath.Dir(at) {
		if reason, secret := s.places[at]; secret {
			return refuse(reason)
		}
	}
	for _, solution := range s.solutions {
		if s.sameContents(name, solution) {
			return refuse("is a copy of " + solution)
		}
	}
	return nil
}

func (s *secrets) sameContents(a, b string) bool {
	first, errA := fs.Stat(s.course.FS, a)
	second, errB := fs.Stat(s.course.FS, b)
	if errA != nil || errB != nil || first.Size() != second.Size() || first.Size() == 0 {
		return false
	}
	x, errA := fs.ReadFile(s.course.FS, a)
	y, errB := fs.ReadFile(s.course.FS, b)
	return errA == nil && errB == nil && bytes.Equal(x, y)
}
