package problem

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/judge/judge/internal/util/text"
	"github.com/judge/judge/internal/util/yamlnode"
)

// Course is a folder with specs in problems/, and perhaps cases/ and reference/ beside it.
type Course struct {
	FS fs.FS
	// Dir is the folder on disk, and empty for a course that is built in.
	Dir string
	// specDir is "problems", or "." for a spec that stands alone.
	specDir string
	// frozen is set in the course of a problem from Freeze.
	frozen *frozenFS
}

// NewCourse returns the course in a file system that is not on disk.
func NewCourse(files fs.FS) *Course { return &Course{FS: files, specDir: "problems"} }

// OpenCourse returns the course in a folder.
func OpenCourse(dir string) (*Course, error) {
	course := &Course{FS: os.DirFS(dir), Dir: dir, specDir: "problems"}
	specs, err := course.specFiles()
	if err != nil {
		return nil, err
	}
	if len(specs) == 0 {
		return nil, &yamlnode.Error{File: dir, Cause: "not a course: it has no spec (*.yaml) in problems/"}
	}
	return course, nil
}

// FindCourse returns the course in the current folder or the nearest above it, or nil.
func FindCourse() *Course {
	absolute, err := os.Getwd()
	if err != nil {
		return nil
	}
	// The current folder goes by a relative path, which keeps messages short.
	for dir := "."; ; dir = absolute {
		course := &Course{FS: os.DirFS(dir), Dir: dir, specDir: "problems"}
		names, _ := fs.Glob(course.FS, "problems/*")
		isSpec := func(name string) bool { return IsYAML(name) && !text.IsClutter(path.Base(name)) }
		if slices.ContainsFunc(names, isSpec) {
			return course
		}
		if absolute == filepath.Dir(absolute) {
			return nil
		}
		absolute = filepath.Dir(absolute)
	}
}

// IsSpecPath reports whether an argument is the path of a spec rather than an id.
func IsSpecPath(argument string) bool {
	return IsYAML(argument) || strings.ContainsRune(argument, filepath.Separator)
}

// LoadFile loads the spec at a path, with the course that it belongs to.
func LoadFile(file string) (*Problem, error) {
	course, err := courseOf(file)
	if err != nil {
		return nil, err
	}
	return course.load(filepath.Base(file))
}

func courseOf(file string) (*Course, error) {
	absolute, err := filepath.Abs(file)
	if err != nil {
		return nil, err
	}
	if !IsYAML(file) {
		return nil, &yamlnode.Error{File: file, Cause: "not a spec: its name must end in .yaml or .yml"}
	}
	course := &Course{Dir: filepath.Dir(file), specDir: "."}
	if filepath.Base(filepath.Dir(absolute)) == "problems" {
		course = &Course{Dir: filepath.Join(course.Dir, ".."), specDir: "problems"}
	}
	course.FS = os.DirFS(course.Dir)
	return course, nil
}

// IsYAML reports whether a name ends in .yaml or .yml, in any case.
func IsYAML(name string) bool {
	return slices.Contains([]string{".yaml", ".yml"}, strings.ToLower(path.Ext(name)))
}

func stem(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

// Path names a file of the course as its user would.
func (c *Course) Path(name string) string { return filepath.Join(c.Dir, filepath.FromSlash(name)) }

func (c *Course) errorf(name, format string, args ...any) error {
	return &yamlnode.Error{File: c.Path(name), Cause: fmt.Sprintf(format, args...)}
}

// fileError rewords an error of the file system to name the file once.
func (c *Course) fileError(name string, err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return c.errorf(name, "%v", err)
}

// entry is a file or a folder, with links followed.
type entry struct {
	fs.FileInfo
	name string
}

// list returns a folder's entries in natural order, less the clutter. A folder that is not there is empty.
func (c *Course) list(dir string) ([]entry, error) {
	found, err := fs.ReadDir(c.FS, dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, c.fileError(dir, err)
	}
	if err != nil {
		return nil, c.checkLinks(dir)
	}
	var entries []entry
	for _, e := range found {
		if text.IsClutter(e.Name()) {
			continue
		}
		name := path.Join(dir, e.Name())
		info, err := fs.Stat(c.FS, name)
		if err != nil {
			return nil, c.fileError(name, err)
		}
		if !info.IsDir() && !info.Mode().IsRegular() {
			return nil, c.errorf(name, "not a regular file")
		}
		entries = append(entries, entry{info, e.Name()})
	}
	slices.SortFunc(entries, func(a, b entry) int {
		if order := text.CompareNatural(stem(a.name), stem(b.name)); order != 0 {
			return order
		}
		return strings.Compare(a.name, b.name)
	})
	return entries, nil
}

// checkLinks refuses a folder that is missing because a link on its path is broken.
func (c *Course) checkLinks(dir string) error {
	for ; dir != "."; dir = path.Dir(dir) {
		if target, err := fs.ReadLink(c.FS, dir); err == nil {
			if _, err := fs.Stat(c.FS, dir); err != nil {
				return c.errorf(dir, "this is a link to %s, which is not there", target)
			}
		}
	}
	return nil
}

func (c *Course) specFiles() (names []string, err error) {
	entries, err := c.list(c.specDir)
	for _, e := range entries {
		if !e.IsDir() && IsYAML(e.name) {
			names = append(names, e.name)
		}
	}
	return names, err
}

// IDs returns the ids of the course's problems, in natural order.
func (c *Course) IDs() ([]string, error) {
	ids, err := c.specFiles()
	for i := range ids {
		ids[i] = stem(ids[i])
	}
	return slices.Compact(ids), err
}

// Load reads and checks one problem.
func (c *Course) Load(id string) (*Problem, error) {
	file, err := c.specFile(id)
	if err != nil {
		return nil, err
	}
	return c.load(file)
}

func (c *Course) specFile(id string) (string, error) {
	files, err := c.specFiles()
	if err != nil {
		return "", err
	}
	files = slices.DeleteFunc(files, func(name string) bool { return stem(name) != id })
	switch len(files) {
	case 0:
		ids, _ := c.IDs()
		where := "among the built-in ones"
		if c.Dir != "" {
			where = "in " + c.Path(c.specDir)
		}
		return "", &yamlnode.Error{File: id, Cause: "no such problem " + where + text.Suggest(id, ids)}
	case 1:
		return files[0], nil
	}
	return "", c.errorf(path.Join(c.specDir, files[1]), "%s has the same id; remove one of them", files[0])
}

// CheckFolders refuses a folder of cases or references that no spec would read.
func (c *Course) CheckFolders() error {
	ids, err := c.IDs()
	if err != nil {
		return err
	}
	for _, dir := range []string{"cases", "reference"} {
		entries, err := c.list(dir)
		if err != nil {
			return err
		}
		for _, e := range entries {
			if e.IsDir() && !slices.Contains(ids, e.name) {
				return c.errorf(path.Join(dir, e.name), "no spec has this id%s", text.Suggest(e.name, ids))
			}
		}
	}
	return nil
}

func (c *Course) parse(name string) (yamlnode.Node, error) {
	file, err := c.FS.Open(name)
	if err != nil {
		return yamlnode.Node{}, c.fileError(name, err)
	}
	defer func() { _ = file.Close() }()
	return yamlnode.Parse(c.Path(name), file)
}
