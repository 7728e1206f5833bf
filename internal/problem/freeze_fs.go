package problem

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"syscall"

	disk "github.com/judge/judge/internal/util/files"
)

// frozenMemory bounds the bytes of one problem's files that are held in memory.
const frozenMemory = 8 << 20

var errChanged = errors.New("it was changed while the judge was using it; try again")

// frozenFS shows some files and folders of a course as they once were, and the rest as they are.
// Nothing is added once it is in use, so it is safe for concurrent use.
type frozenFS struct {
	live    *Course
	files   map[string]*frozenFile
	folders map[string]frozenFolder
	room    int64
}

type frozenFolder struct {
	info    fs.FileInfo
	entries []fs.DirEntry
}

// frozenFile is an error, or data in memory, or a copy on disk, or else only the stamp of the file at path.
type frozenFile struct {
	path  string
	stamp disk.Stamp
	info  fs.FileInfo

	err      error
	data     []byte
	copyPath string
}

func newFrozenFS(live *Course) *frozenFS {
	return &frozenFS{
		live: live, files: map[string]*frozenFile{}, folders: map[string]frozenFolder{}, room: frozenMemory,
	}
}

func (f *frozenFS) addFile(name string) {
	if f.files[name] != nil {
		return
	}
	file := &frozenFile{path: f.live.Path(name)}
	file.stamp = disk.StampAt(file.path)
	file.info, file.err = fs.Stat(f.live.FS, name)
	if file.err == nil && !file.info.Mode().IsRegular() {
		return
	}
	// A broken link is left for the message that names it.
	if _, err := fs.Lstat(f.live.FS, name); file.err != nil && err == nil {
		return
	}
	f.files[name] = file
	if file.err == nil && file.info.Size() <= f.room {
		f.room -= file.info.Size()
		file.data, file.err = fs.ReadFile(f.live.FS, name)
		if file.err == nil && !file.isCurrent() {
			file.err = &fs.PathError{Op: "read", Path: file.path, Err: errChanged}
		}
	}
}

func (f *frozenFS) addFolder(name string) {
	info, statErr := fs.Stat(f.live.FS, name)
	entries, listErr := fs.ReadDir(f.live.FS, name)
	if statErr == nil && listErr == nil {
		f.folders[name] = frozenFolder{info, entries}
	}
}

func (f *frozenFS) isCurrent() bool {
	for _, file := range f.files {
		if !file.isCurrent() {
			return false
		}
	}
	return true
}

func (f *frozenFS) Open(name string) (fs.File, error) {
	if file := f.files[name]; file != nil {
		return file.open()
	}
	if folder, found := f.folders[name]; found {
		return heldFile{bytes.NewReader(nil), folder.info}, nil // it is listed with ReadDir, and opened only for Stat
	}
	return f.live.FS.Open(name)
}

func (f *frozenFS) Stat(name string) (fs.FileInfo, error) {
	if file := f.files[name]; file != nil {
		if file.info == nil {
			return nil, file.err
		}
		return file.info, nil
	}
	if folder, found := f.folders[name]; found {
		return folder.info, nil
	}
	return fs.Stat(f.live.FS, name)
}

func (f *frozenFS) ReadDir(name string) ([]fs.DirEntry, error) {
	if file := f.files[name]; file != nil {
		if file.err != nil {
			return nil, file.err
		}
		return nil, &fs.PathError{Op: "open", Path: name, Err: syscall.ENOTDIR}
	}
	if folder, found := f.folders[name]; found {
		return slices.Clone(folder.entries), nil
	}
	return fs.ReadDir(f.live.FS, name)
}

func (f *frozenFS) ReadLink(name string) (string, error)   { return fs.ReadLink(f.live.FS, name) }
func (f *frozenFS) Lstat(name string) (fs.FileInfo, error) { return fs.Lstat(f.live.FS, name) }

func (f *frozenFile) isCurrent() bool { return disk.StampAt(f.path) == f.stamp }

func (f *frozenFile) open() (fs.File, error) {
	switch {
	case f.err != nil:
		return nil, f.err
	case f.data != nil:
		return heldFile{bytes.NewReader(f.data), f.info}, nil
	case f.copyPath != "":
		return os.Open(f.copyPath)
	}
	file, err := os.Open(f.path)
	if err != nil {
		return nil, err
	}
	return watchedFile{file, f}, nil
}

func (f *frozenFile) copyTo(dir string) {
	if f.err != nil || f.data != nil || f.copyPath != "" {
		return
	}
	from, err := os.Open(f.path)
	if err != nil {
		return
	}
	defer from.Close()
	to, err := os.CreateTemp(dir, "frozen-")
	if err != nil {
		return
	}
	_, err = io.Copy(to, from)
	if errors.Join(err, to.Close()) != nil || disk.StampOf(from) != f.stamp {
		_ = os.Remove(to.Name()) // it only takes room
		return
	}
	f.copyPath = to.Name()
}

// heldFile is an open file that is in memory.
type heldFile struct {
	*bytes.Reader
	info fs.FileInfo
}

func (f heldFile) Stat() (fs.FileInfo, error) { return f.info, nil }
func (f heldFile) Close() error               { return nil }

// watchedFile is an open file that gives no bytes but those that it had when it was frozen.
type watchedFile struct {
	file   *os.File
	frozen *frozenFile
}

func (f watchedFile) Stat() (fs.FileInfo, error) { return f.frozen.info, nil }
func (f watchedFile) Close() error               { return f.file.Close() }

func (f watchedFile) Read(p []byte) (int, error) { return f.unlessChanged(f.file.Read(p)) }

func (f watchedFile) ReadAt(p []byte, offset int64) (int, error) {
	return f.unlessChanged(f.file.ReadAt(p, offset))
}

// unlessChanged comes after the read, since a write changes the stamp before it changes the bytes.
func (f watchedFile) unlessChanged(n int, err error) (int, error) {
	if disk.StampOf(f.file) != f.frozen.stamp {
		return 0, &fs.PathError{Op: "read", Path: f.frozen.path, Err: errChanged}
	}
	return n, err
}
