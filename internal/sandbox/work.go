package sandbox

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"syscall"

	"golang.org/x/sys/unix"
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

// touched relies on the server having dated the folder at the epoch, and on
// the filter, which lets no command set a date.
func (w workFolder) touched() bool {
	var stat unix.Stat_t
	return unix.Fstat(w.fd, &stat) != nil || stat.Mtim.Sec != 0
}

// overflows reports whether a folder on disk holds more than the limit. One
// that cannot be measured does.
func (w workFolder) overflows(limit, unlinked int64) bool {
	size, files := unlinked, 0
	if w.touched() {
		err := filepath.WalkDir(w.onDisk, func(_ string, entry fs.DirEntry, err error) error {
			if errors.Is(err, fs.ErrNotExist) {
				return nil
			} else if files++; err != nil || files > maxWorkFiles {
				return fs.ErrInvalid
			}
			if info, err := entry.Info(); err == nil {
				size += diskUse(info)
			}
			return nil
		})
		if err != nil {
			return true
		}
	}
	return size > limit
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
		_ = RemoveAll(w.onDisk) // the scratch folder is swept again later
	}
}

// RemoveAll removes a folder that commands wrote in, whatever modes they gave its subfolders.
func RemoveAll(dir string) error {
	if os.RemoveAll(dir) == nil {
		return nil
	}
	if err := os.Chmod(dir, 0o700); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	unlock := func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			return root.Chmod(name, 0o700)
		}
		return nil
	}
	return errors.Join(fs.WalkDir(root.FS(), ".", unlock), os.RemoveAll(dir))
}
