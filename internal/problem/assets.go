package problem

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/judge/judge/internal/util/text"
	"github.com/judge/judge/internal/util/yamlnode"
)

// File is data under a name: a file for the work folder, or a module to build with.
type File struct {
	Name string
	Data Data
}

// readPath reads a path from the course's folder, which must lead to something.
func (l *loader) readPath(n yamlnode.Node) (name string, info fs.FileInfo) {
	name = path.Clean(n.Scalar("a path"))
	if !fs.ValidPath(name) || name == "." {
		n.Expected("a path inside the course, from its top folder")
		return "", nil
	}
	info, err := fs.Stat(l.Course.FS, name)
	if err != nil {
		n.Failf("%v", l.Course.fileError(name, err))
		return "", nil
	}
	return name, info
}

// readData reads text, or {file: PATH}.
func (l *loader) readData(n yamlnode.Node) Data {
	if !n.IsMapping() {
		return Literal(n.String())
	}
	at := n.Fields("file").Need("file")
	name, info := l.readPath(at)
	if info == nil {
		return Data{}
	}
	if !info.Mode().IsRegular() {
		at.Failf("%s is not a regular file", name)
	}
	return Data{course: l.Course, name: name, Size: info.Size()}
}

// readFiles reads a mapping of names to data, and puts it over some inherited files.
func (l *loader) readFiles(n yamlnode.Node, inherited []File) []File {
	files := inherited
	for _, entry := range n.Entries() {
		name := entry.Key.String()
		if !fs.ValidPath(name) || name == "." {
			entry.Key.Expected("a file name such as data.txt or data/words.txt")
		}
		files = slices.DeleteFunc(slices.Clone(files), func(f File) bool { return f.Name == name })
		for _, other := range files {
			if strings.HasPrefix(name, other.Name+"/") || strings.HasPrefix(other.Name, name+"/") {
				entry.Key.Failf("%s and %s cannot both be files", other.Name, name)
			}
		}
		files = append(files, File{name, l.readData(entry.Value)})
	}
	return files
}

// readModules takes a file by its own name, and a folder's files by their paths within it.
func (l *loader) readModules() {
	for _, n := range l.spec.Get("modules").List() {
		root, info := l.readPath(n)
		if info == nil {
			return
		}
		err := fs.WalkDir(l.Course.FS, root, func(name string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return err
			case entry.IsDir() && text.IsClutter(entry.Name()):
				return fs.SkipDir
			case entry.IsDir():
				return nil
			}
			info, err := fs.Stat(l.Course.FS, name)
			module := File{Name: strings.TrimPrefix(name, root+"/")}
			if name == root {
				module.Name = path.Base(name)
			}
			if slices.ContainsFunc(l.Modules, func(other File) bool { return other.Name == module.Name }) {
				n.Failf("two modules are called %s", module.Name)
			}
			if err == nil && info.Mode().IsRegular() && !text.IsClutter(entry.Name()) {
				module.Data = Data{course: l.Course, name: name, Size: info.Size()}
				l.Modules = append(l.Modules, module)
			}
			return err
		})
		if err != nil {
			n.Failf("%v", l.Course.fileError(root, err))
		}
	}
}

// Setting describes a case's command-line arguments and files, with about limit bytes of each file.
func (c *Case) Setting(limit int) (string, error) {
	var lines []string
	if len(c.Argv) > 0 {
		lines = append(lines, "the arguments "+strings.Trim(fmt.Sprintf("%q", c.Argv), "[]"))
	}
	for _, file := range c.Files {
		head, err := file.Data.Head(limit)
		if err != nil {
			return "", err
		}
		indented := strings.ReplaceAll(strings.TrimSuffix(head, "\n"), "\n", "\n  ")
		lines = append(lines, "the file "+file.Name+":\n  "+indented)
	}
	return strings.Join(lines, "\n"), nil
}
