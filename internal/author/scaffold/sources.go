package scaffold

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/judge/judge/internal/util/notebook"
	"github.com/judge/judge/internal/util/text"
)

// These stop a folder that was named by mistake, such as a home folder.
const (
	maxFiles = 5000
	maxBytes = 256 << 20
)

// source is a file of the instructor's that is to be copied.
type source struct {
	// origin is its absolute path, and name its slash-separated path within the copy.
	origin, name string
	data         []byte
	// code is its text, if it is a kind of file that can hold tests or import others.
	code string
}

func (s source) suffix() string { return strings.ToLower(path.Ext(s.name)) }

func (s source) isJar() bool { return s.suffix() == ".jar" }

func stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

func hasName(files []source, name string) bool {
	return slices.ContainsFunc(files, func(f source) bool { return strings.EqualFold(f.name, name) })
}

func hasOrigin(files []source, origin string) bool {
	return slices.ContainsFunc(files, func(f source) bool { return f.origin == origin })
}

// given is a file or folder that the command names.
type given struct {
	// label is the path as it was typed, and origin the absolute one.
	label, origin string
	isFolder      bool
	files         []source
}

func (g given) hasOnlyJars() bool {
	return !slices.ContainsFunc(g.files, func(f source) bool { return !f.isJar() })
}

// reader reads what the command names, within the limits.
type reader struct {
	files int
	bytes int64
}

// read returns nothing for an empty path. It leaves out the files of a folder that a course would disregard.
func (r *reader) read(label string) (g given, err error) {
	if label == "" {
		return g, nil
	}
	g.label = label
	g.origin, err = filepath.Abs(label)
	if err != nil {
		return g, err
	}
	info, err := os.Stat(label)
	if err != nil {
		return g, fmt.Errorf("cannot read %s: %w", label, errors.Unwrap(err))
	}
	g.isFolder = info.IsDir()
	switch {
	case g.isFolder:
		err = r.addFolder(&g)
	case !info.Mode().IsRegular():
		err = fmt.Errorf("%s is neither a regular file nor a folder", label)
	case text.IsClutter(filepath.Base(label)):
		err = fmt.Errorf("%s has the name of a hidden file or a backup, which a course disregards; rename it", label)
	default:
		err = r.addFile(&g, g.origin, filepath.Base(label), info.Size())
	}
	if err == nil && len(g.files) == 0 {
		err = fmt.Errorf("the folder %s has no files", label)
	}
	return g, err
}

func (r *reader) addFolder(g *given) error {
	return fs.WalkDir(os.DirFS(g.origin), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return fmt.Errorf("%s: %w", g.label, err)
		}
		isClutter := name != "." && text.IsClutter(entry.Name())
		if isClutter && entry.IsDir() {
			return fs.SkipDir
		}
		if isClutter {
			return nil
		}
		origin := filepath.Join(g.origin, filepath.FromSlash(name))
		info, err := os.Stat(origin)
		if err != nil || !info.Mode().IsRegular() {
			return err
		}
		return r.addFile(g, origin, name, info.Size())
	})
}

func (r *reader) addFile(g *given, origin, name string, size int64) error {
	r.files++
	r.bytes += size
	if r.files > maxFiles || r.bytes > maxBytes {
		return fmt.Errorf("with %s, there are more than %d files or %s to copy; name only the tests and what they need",
			g.label, maxFiles, text.Size(maxBytes))
	}
	data, err := os.ReadFile(origin)
	if err != nil {
		return err
	}
	file := source{origin: origin, name: name, data: data}
	if languageOf(file) != "" || slices.Contains(doctestSuffixes, file.suffix()) {
		file.code = string(text.Decode(data))
	}
	if notebook.HasSuffix(name) {
		script, err := notebook.Read(data)
		if err == nil { // judge verify tells of a damaged one
			file.code = string(script.Bytes())
		}
	}
	g.files = append(g.files, file)
	return nil
}

// topFolder returns the folder that the tests' paths will start from, which is the nearest that holds them all.
func topFolder(tests []given) string {
	// A jar may come from anywhere, and works wherever it is put.
	if slices.ContainsFunc(tests, func(g given) bool { return !g.hasOnlyJars() }) {
		tests = slices.DeleteFunc(slices.Clone(tests), given.hasOnlyJars)
	}
	// A folder of tests keeps its name, since they may import each other by it. An exercise's folder does not.
	first := tests[0]
	isNamedForTests := slices.Contains([]string{"test", "tests", "__tests__", "spec"}, filepath.Base(first.origin))
	top := filepath.Dir(first.origin)
	if first.isFolder && !isNamedForTests && !hasName(first.files, "__init__.py") && len(tests) == 1 {
		top = first.origin
	}
	for _, g := range tests {
		top = widen(top, g.origin)
	}
	return top
}

// widen returns the nearest folder at or above one that holds a path.
func widen(folder, inner string) string {
	for !filepath.IsLocal(nameWithin(folder, inner)) && folder != filepath.Dir(folder) {
		folder = filepath.Dir(folder)
	}
	return folder
}

func nameWithin(folder, origin string) string {
	name, _ := filepath.Rel(folder, origin) // both are absolute
	return filepath.ToSlash(name)
}
