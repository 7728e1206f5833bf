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
	if !isFilePath(name) {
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
		files = putFile(files, entry.Key, l.readData(entry.Value))
	}
	return files
}

// putFile returns the files with one more, which replaces any of the same name.
func putFile(files []File, key yamlnode.Node, data Data) []File {
	name := key.String()
	if !isFilePath(name) {
		key.Expected("a file name such as data.txt or data/words.txt")
	}
	files = slices.DeleteFunc(slices.Clone(files), func(f File) bool { return f.Name == name })
	for _, other := range files {
		if strings.HasPrefix(name, other.Name+"/") || strings.HasPrefix(other.Name, name+"/") {
			key.Failf("%s and %s cannot both be files", other.Name, name)
		}
	}
	return append(files, File{name, data})
}

// readFileList reads a list of paths. It takes a file by its own name, and a folder's files by their paths within it.
// What is the plural by which an error calls them.
func (l *loader) readFileList(list yamlnode.Node, what string) (files []File) {
	for _, n := range list.List() {
		root, info := l.readPath(n)
		if info == nil {
			return nil
		}
		found, err := l.Course.filesAt(root)
		if err != nil {
			n.Failf("%v", l.Course.fileError(root, err))
		}
		for _, file := range found {
			if slices.ContainsFunc(files, func(other File) bool { return other.Name == file.Name }) {
				n.Failf("two %s are called %s", what, file.Name)
			}
			files = append(files, file)
		}
	}
	return files
}

// filesAt returns the file at a path, or the files of the folder there, less the clutter.
func (c *Course) filesAt(root string) (files []File, err error) {
	err = fs.WalkDir(c.FS, root, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && text.IsClutter(entry.Name()):
			return fs.SkipDir
		case entry.IsDir():
			return nil
		}
		info, err := fs.Stat(c.FS, name)
		if err != nil || !info.Mode().IsRegular() || text.IsClutter(entry.Name()) {
			return err
		}
		file := File{Name: strings.TrimPrefix(name, root+"/"), Data: Data{course: c, name: name, Size: info.Size()}}
		if name == root {
			file.Name = path.Base(name)
		}
		files = append(files, file)
		return nil
	})
	return files, err
}

func isFilePath(name string) bool { return fs.ValidPath(name) && name != "." }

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
