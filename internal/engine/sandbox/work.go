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
	// fresh is its state when the box was opened.
	fresh workState
}

// folderState is what any change to a folder, or to its list of files, shows in.
type folderState struct {
	modified, changed unix.Timespec
	size              int64
	mode              uint32
}

// workState covers all the places where a command can write.
type workState struct{ work, tmp folderState }

func (w workFolder) state() (state workState, err error) {
	state.work, err = w.stateOf(".")
	if err == nil && w.onDisk == "" {
		// The box's /tmp is a folder of its own if a toolchain lies there.
		state.tmp, err = w.stateOf("../../tmp")
	}
	return state, err
}

func (w workFolder) stateOf(path string) (folderState, error) {
	var stat unix.Stat_t
	err := unix.Fstatat(w.fd, path, &stat, unix.AT_SYMLINK_NOFOLLOW)
	//nolint:unconvert // the type differs between systems
	return folderState{modified: stat.Mtim, changed: stat.Ctim, size: stat.Size, mode: uint32(stat.Mode)}, err
}

func (w workFolder) path() string {
	if w.onDisk != "" {
		return w.onDisk
	}
	return ownFD(w.fd)
}

// ownFD is the path of one of the judge's descriptors on Linux.
func ownFD(fd int) string { return "/proc/self/fd/" + strconv.Itoa(fd) }

// WorkPath returns the path of the work folder as commands see it.
func (b *Box) WorkPath() string { return b.paths.Replace("{work}") }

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
		err = errors.Join(work.Chmod(name, 0o777), b.handOver(work, name))
	}
	return err
}

// handOver makes the commands' user the owner of a file, as only its owner can set its mode and dates.
func (b *Box) handOver(work *os.Root, name string) error {
	if !b.setup.DropRoot {
		return nil
	}
	return work.Lchown(name, nobody, nobody)
}

// WriteFile puts a file in a new box's work folder, where commands can read and change it.
func (b *Box) WriteFile(name string, contents io.Reader) error {
	if err := b.MakeDir(filepath.Dir(name)); err != nil {
		return err
	}
	work, err := b.Work()
	if err != nil {
		return err
	}
	defer work.Close()
	file, err := work.Create(name)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, contents)
	return errors.Join(err, file.Chmod(0o666), b.handOver(work, name), file.Close())
}

// touched reports whether a command has changed the folder. The server dates it
// at the epoch, so that even a change within one tick of the clock shows. At the
// level Landlock no command can set that date back. With namespaces one can, but
// not the time of the last change, and the size of a tmpfs folder counts its files.
func (w workFolder) touched() bool {
	now, err := w.state()
	return err != nil || now != w.fresh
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
