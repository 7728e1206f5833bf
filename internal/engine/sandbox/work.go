package sandbox

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/judge/judge/internal/util/files"
)

const (
	maxWorkFiles = 4096
	// lowDisk is the free space below which a failure may be the disk's fault.
	lowDisk = 64 << 20
)

// workFolder is the judge's handle on the one place where a command can write.
type workFolder struct {
	fd int
	// onDisk is its path, unless it is a file system in the box's own namespace.
	onDisk string
}

func (w workFolder) path() string {
	if w.onDisk != "" {
		return w.onDisk
	}
	return "/proc/self/fd/" + strconv.Itoa(w.fd)
}

// Work opens the work folder. Links in it cannot lead outside.
func (b *Box) Work() (*os.Root, error) { return os.OpenRoot(b.work.path()) }

// MakeDir makes a folder in the work folder, with its parents. Commands can write there, whoever they run as.
func (b *Box) MakeDir(name string) error {
	work, err := b.Work()
	if err != nil {
		return err
	}
	defer work.Close()
	err = work.MkdirAll(name, 0o777)
	for ; name != "." && err == nil; name = filepath.Dir(name) {
		err = work.Chmod(name, 0o777)
	}
	return err
}

// WriteFile puts a file in a new box's work folder, where commands can read and change it.
func (b *Box) WriteFile(name string, contents io.Reader) error {
	if err := b.MakeDir(filepath.Dir(name)); err != nil {
		return err
	}
	file, err := os.Create(filepath.Join(b.work.path(), filepath.Join("/", name)))
	if err != nil {
		return err
	}
	_, err = io.Copy(file, contents)
	return errors.Join(err, file.Chmod(0o666), file.Close())
}

// touched relies on the server having dated the folder at the epoch, and on
// the filter, which lets no command set a date.
func (w workFolder) touched() bool {
	var stat unix.Stat_t
	return unix.Fstat(w.fd, &stat) != nil || stat.Mtim.Sec != 0
}

// overflows reports whether a folder on disk holds more than the limit. One
// that cannot be measured does.
func (w workFolder) overflows(limit, unlinked int64) bool {
	if !w.touched() {
		return unlinked > limit
	}
	size, count := unlinked, 0
	return files.WalkUnlocking(w.onDisk, func(info fs.FileInfo) bool {
		size += diskUse(info)
		count++
		return size <= limit && count <= maxWorkFiles
	}) != nil
}

func diskUse(info fs.FileInfo) int64 { return info.Sys().(*syscall.Stat_t).Blocks * 512 }

func (w workFolder) checkFreeSpace() error {
	var stat unix.Statfs_t
	if unix.Fstatfs(w.fd, &stat) == nil && stat.Bavail*uint64(stat.Bsize) < lowDisk {
		return &fs.PathError{Op: "write", Path: filepath.Dir(w.onDisk), Err: syscall.ENOSPC}
	}
	return nil
}

func (w workFolder) remove() {
	closeFDs(w.fd)
	if w.onDisk != "" {
		_ = files.RemoveAll(w.onDisk) // the scratch folder is swept again later
	}
}
