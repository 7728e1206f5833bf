package gradescope

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/text"
)

// recorder is a course that lists only one problem, and notes each file that is looked at.
type recorder struct {
	files    fs.FS
	id, spec string
	seen     map[string]bool
}

func (r *recorder) Open(name string) (fs.File, error) {
	file, err := r.files.Open(name)
	if err == nil {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			r.seen[name] = true
		}
	}
	return file, err
}

func (r *recorder) ReadDir(dir string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(r.files, dir)
	switch {
	case dir == "cases":
		entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return e.Name() != r.id })
	case r.spec == "": // the first listing is that of the specs
		entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool {
			suffix, ours := strings.CutPrefix(e.Name(), r.id)
			return !ours || !strings.EqualFold(suffix, ".yaml") && !strings.EqualFold(suffix, ".yml")
		})
		if len(entries) > 0 {
			r.spec = path.Join(dir, entries[0].Name())
		}
	}
	return entries, err
}

// courseFiles returns a problem's spec, and all the files that judging it takes. It
// watches the problem load, so that it need not know which keys can name a file.
func courseFiles(p *problem.Problem) (spec string, names []string, err error) {
	r := &recorder{files: p.Course.FS, id: p.ID, seen: map[string]bool{}}
	course := *p.Course
	course.FS = r
	if _, err := course.Load(p.ID); err != nil {
		return "", nil, err
	}
	if _, _, err := course.LanguageFile(); err != nil {
		return "", nil, err
	}
	for _, program := range programs(p) {
		files, err := filesAt(p.Course.FS, program.Name)
		if err != nil {
			return "", nil, err
		}
		for _, name := range files {
			r.seen[name] = true
		}
	}
	return r.spec, slices.Sorted(maps.Keys(r.seen)), nil
}

func programs(p *problem.Problem) []*problem.Program {
	all := append([]*problem.Program{p.Checker, p.Interactor}, p.Validators...)
	return slices.DeleteFunc(all, func(program *problem.Program) bool { return program == nil })
}

// filesAt returns the file at a path, or the files of the folder there.
func filesAt(course fs.FS, root string) (names []string, err error) {
	err = fs.WalkDir(course, root, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && text.IsClutter(entry.Name()):
			return fs.SkipDir
		case entry.Type().IsRegular() && !text.IsClutter(entry.Name()):
			names = append(names, name)
		}
		return nil
	})
	return names, err
}
