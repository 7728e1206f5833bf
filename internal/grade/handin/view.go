package handin

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"syscall"
	"time"
)

// view is a file system of chosen files: it maps the student's names to paths on disk.
type view map[string]string

func openFile(disk string) (*os.File, error) {
	return os.OpenFile(disk, os.O_RDONLY|syscall.O_NOFOLLOW, 0)
}

func (v view) Open(name string) (fs.File, error) {
	f, err := openFile(v[name])
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: withoutPath(err)}
	}
	return f, nil
}

func (v view) Stat(name string) (fs.FileInfo, error) {
	if _, found := v[name]; !found && name != "." {
		return nil, fs.ErrNotExist
	}
	return node{path.Base(name), name == "."}, nil
}

func (v view) ReadDir(dir string) (entries []fs.DirEntry, err error) {
	children := map[string]bool{}
	for name := range v {
		if rest, inside := strings.CutPrefix(name, dir+"/"); inside || dir == "." {
			child, _, isDir := strings.Cut(rest, "/")
			children[child] = children[child] || isDir
		}
	}
	for _, child := range slices.Sorted(maps.Keys(children)) {
		entries = append(entries, fs.FileInfoToDirEntry(node{child, children[child]}))
	}
	return entries, nil
}

// unreadable is a file that the judge could not read, which is no fault of the student's.
// It is both the error and a file system that fails with it.
type unreadable struct {
	name  string
	cause error
}

func (u unreadable) Error() string {
	return u.name + " cannot be read: " + withoutPath(u.cause).Error()
}

func (u unreadable) Open(string) (fs.File, error) { return nil, u }

func (u unreadable) Stat(name string) (fs.FileInfo, error) { return node{name: path.Base(name)}, nil }

// node has as much of a file's description as a walk needs.
type node struct {
	name  string
	isDir bool
}

func (n node) Name() string       { return n.name }
func (n node) IsDir() bool        { return n.isDir }
func (n node) Size() int64        { return 0 }
func (n node) ModTime() time.Time { return time.Time{} }
func (n node) Sys() any           { return nil }

func (n node) Mode() fs.FileMode {
	if n.isDir {
		return fs.ModeDir
	}
	return 0
}
