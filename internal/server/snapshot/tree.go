package snapshot

import (
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"syscall"
	"time"
)

// tree shows a manifest's blobs as the course that they came from.
type tree struct {
	dir   string
	nodes map[string]*node
}

// node is a file, or a folder if it has no hash.
type node struct {
	blob     blob
	name     string
	children []fs.DirEntry
}

func newTree(dir string, m manifest) *tree {
	t := &tree{dir, map[string]*node{".": {name: "."}}}
	for name, b := range m.Files {
		t.add(name).blob = b
	}
	for _, name := range m.Folders {
		t.add(name)
	}
	return t
}

func (t *tree) add(name string) *node {
	if t.nodes[name] == nil {
		t.nodes[name] = &node{name: path.Base(name)}
		parent := t.add(path.Dir(name))
		parent.children = append(parent.children, fs.FileInfoToDirEntry(t.nodes[name]))
	}
	return t.nodes[name]
}

func (t *tree) Stat(name string) (fs.FileInfo, error) {
	if n := t.nodes[name]; n != nil {
		return n, nil
	}
	return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
}

func (t *tree) ReadDir(name string) ([]fs.DirEntry, error) {
	if _, err := t.Stat(name); err != nil {
		return nil, err
	}
	byName := func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) }
	return slices.SortedFunc(slices.Values(t.nodes[name].children), byName), nil
}

// Open opens only files, since package fs turns to Stat and ReadDir for folders.
func (t *tree) Open(name string) (fs.File, error) {
	info, err := t.Stat(name)
	if err != nil {
		return nil, err
	}
	if info.IsDir() {
		return nil, &fs.PathError{Op: "open", Path: name, Err: syscall.EISDIR}
	}
	opened, err := OpenBlob(t.dir, t.nodes[name].blob.Hash)
	if err != nil {
		return nil, err
	}
	return file{opened, t.nodes[name]}, nil
}

// Sub is needed since the one of package fs would open a folder to stat it.
func (t *tree) Sub(dir string) (fs.FS, error) {
	sub := &tree{t.dir, map[string]*node{".": t.nodes[dir]}}
	for name, n := range t.nodes {
		if rest, within := strings.CutPrefix(name, dir+"/"); within {
			sub.nodes[rest] = n
		}
	}
	_, err := t.Stat(dir)
	return sub, err
}

type file struct {
	*os.File
	node *node
}

func (f file) Stat() (fs.FileInfo, error) { return f.node, nil }

func (n *node) Name() string       { return n.name }
func (n *node) Size() int64        { return n.blob.Size }
func (n *node) IsDir() bool        { return n.blob.Hash == "" }
func (n *node) ModTime() time.Time { return time.Time{} }
func (n *node) Sys() any           { return nil }

func (n *node) Mode() fs.FileMode {
	if n.IsDir() {
		return fs.ModeDir | 0o500
	}
	return 0o400
}
