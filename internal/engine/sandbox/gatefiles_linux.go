package sandbox

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"unsafe"

	"golang.org/x/sys/unix"
)

// This file makes calls on a command's behalf, and only within its work folder.
// The judge acts on its own copy of the arguments, which the command cannot change.

// permissionBits leaves out set-user-ID and the like.
const permissionBits = 0o777

// openTemporary puts a file that has no name in the work folder, whichever
// folder was asked for. C's tmpfile asks for /tmp, whatever TMPDIR says.
func (b *Box) openTemporary(call gateCall, flags int, mode uint64) gateAnswer {
	// With O_PATH the kernel would ignore O_TMPFILE, and open the folder itself.
	const keptFlags = unix.O_TMPFILE | unix.O_ACCMODE | unix.O_APPEND | unix.O_EXCL
	fd, err := unix.Openat(b.work.fd, ".", flags&keptFlags|unix.O_CLOEXEC, uint32(mode&permissionBits))
	if err != nil {
		return answerWith(err)
	}
	defer closeFDs(fd)
	// This is the kernel's struct seccomp_notif_addfd.
	request := struct {
		id                             uint64
		flags, source, target, fdFlags uint32
	}{id: call.id, source: uint32(fd), fdFlags: uint32(flags & unix.O_CLOEXEC)}
	theirs, err := gateControl(b.gate, unix.SECCOMP_IOCTL_NOTIF_ADDFD, unsafe.Pointer(&request))
	if err != nil {
		return answerWith(err)
	}
	return gateAnswer{result: int64(theirs)}
}

func (b *Box) setMode(call gateCall, file fileArgument, mode uint64) error {
	return b.changeFile(call, file, func(path string) error {
		return unix.Chmod(path, uint32(mode&permissionBits))
	})
}

// setDates takes the address of the two dates, or 0 for the present time.
func (b *Box) setDates(call gateCall, file fileArgument, address uint64) error {
	return b.changeFile(call, file, func(path string) error {
		if address == 0 {
			return unix.UtimesNanoAt(unix.AT_FDCWD, path, nil, 0)
		}
		dates := make([]unix.Timespec, 2)
		data, err := call.read(address, binary.Size(dates))
		if err != nil {
			return err
		}
		if _, err := binary.Decode(data, binary.NativeEndian, dates); err != nil {
			return unix.EFAULT
		}
		return unix.UtimesNanoAt(unix.AT_FDCWD, path, dates, 0)
	})
}

// fileArgument is how a call names a file.
type fileArgument struct {
	// dir is the descriptor that a relative path starts from, or AT_FDCWD.
	dir int32
	// path is the address of the path, or 0 if dir is the file itself.
	path     uint64
	noFollow bool
}

// changeFile calls change if the file is beneath the work folder. For any other
// file, and for the folder itself, it reports success and does nothing.
func (b *Box) changeFile(call gateCall, file fileArgument, change func(path string) error) error {
	path, err := call.pathOf(file)
	if errors.Is(err, os.ErrPermission) {
		return nil // the machine does not let the judge read a command's memory
	}
	if err != nil {
		return err
	}
	flags := unix.O_PATH | unix.O_CLOEXEC
	if file.noFollow && file.path != 0 {
		flags |= unix.O_NOFOLLOW
	}
	// Holding the file open keeps the command from swapping it for a link after the check.
	fd, err := unix.Open(path, flags, 0)
	if err != nil {
		return err
	}
	defer closeFDs(fd)
	place, err := os.Readlink(ownFD(fd))
	if err != nil {
		return err
	}
	work, err := os.Readlink(ownFD(b.work.fd))
	if err != nil {
		return err
	}
	if !strings.HasPrefix(place, work+"/") {
		return nil
	}
	return change(ownFD(fd))
}

// pathOf returns a path by which the judge finds the file that the caller means.
func (c gateCall) pathOf(file fileArgument) (string, error) {
	caller := procDir(int(c.thread))
	start := fmt.Sprintf("%s/fd/%d", caller, file.dir)
	if file.dir == unix.AT_FDCWD {
		start = caller + "/cwd"
	}
	if file.path == 0 {
		return start, nil
	}
	data, err := c.read(file.path, unix.PathMax)
	if err != nil {
		return "", err
	}
	name, _, _ := bytes.Cut(data, []byte{0})
	path := string(name)
	// The C library names an open file in this way.
	if rest, found := strings.CutPrefix(path, "/proc/self/"); found {
		return caller + "/" + rest, nil
	}
	if filepath.IsAbs(path) {
		return path, nil
	}
	return start + "/" + path, nil
}

// read returns up to size bytes of the caller's memory.
func (c gateCall) read(address uint64, size int) ([]byte, error) {
	memory, err := os.Open(procDir(int(c.thread)) + "/mem")
	if err != nil {
		return nil, err
	}
	defer memory.Close()
	// Reading ends in an error where the memory does.
	data, _ := io.ReadAll(io.NewSectionReader(memory, int64(address), int64(size)))
	if len(data) == 0 {
		return nil, unix.EFAULT
	}
	return data, nil
}
