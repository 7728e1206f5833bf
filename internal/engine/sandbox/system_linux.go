package sandbox

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"
)

const (
	receiveFlags = unix.MSG_CMSG_CLOEXEC
	ioctlUnread  = unix.TIOCINQ
	maxrssUnit   = 1 << 10
	// noCoreDump is 1 because a limit of 0 does not stop a dump that is piped to a crash reporter.
	noCoreDump    = 1
	waitForAll    = unix.WALL
	adoptsOrphans = true
	// hardTaskLimit lets the watch see a command pass MaxTasks before its forks fail.
	hardTaskLimit = MaxTasks + 32
	ownExecutable = "/proc/self/exe"
)

func pipe() (fds [2]int, err error) {
	err = unix.Pipe2(fds[:], unix.O_CLOEXEC)
	return fds, err
}

// anonymousFile is in memory, where it counts against the judge and no sandbox hides it from /dev/stdin.
func anonymousFile(string) (*os.File, error) {
	fd, err := unix.MemfdCreate("input", unix.MFD_CLOEXEC|unix.MFD_ALLOW_SEALING)
	if err != nil {
		return nil, os.NewSyscallError("memfd_create", err)
	}
	return os.NewFile(uintptr(fd), "input"), nil
}

func seal(file *os.File) error {
	const seals = unix.F_SEAL_WRITE | unix.F_SEAL_GROW | unix.F_SEAL_SHRINK | unix.F_SEAL_SEAL
	_, err := unix.FcntlInt(file.Fd(), unix.F_ADD_SEALS, seals)
	return err
}

func socketPair() ([2]int, error) {
	return unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
}

// prepareServer asks for the namespaces and the cgroup that a server starts in.
func prepareServer(server *exec.Cmd, s *setup, group *cgroup) error {
	attributes := &syscall.SysProcAttr{Setsid: true}
	server.Path = ownExecutable
	server.SysProcAttr = attributes
	if !s.Level.hasNamespaces() {
		return nil
	}
	attributes.Cloneflags = unix.CLONE_NEWUSER | unix.CLONE_NEWNS | unix.CLONE_NEWPID |
		unix.CLONE_NEWNET | unix.CLONE_NEWIPC | unix.CLONE_NEWUTS
	attributes.UidMappings = []syscall.SysProcIDMap{{HostID: os.Geteuid(), Size: 1}}
	attributes.GidMappings = []syscall.SysProcIDMap{{HostID: os.Getegid(), Size: 1}}
	s.DropRoot = canBecomeNobody()
	if s.DropRoot {
		other := syscall.SysProcIDMap{ContainerID: nobody, HostID: nobody, Size: 1}
		attributes.UidMappings = append(attributes.UidMappings, other)
		attributes.GidMappings = append(attributes.GidMappings, other)
		attributes.GidMappingsEnableSetgroups = true
	}
	if group != nil {
		group.admit(attributes, s)
	}
	return nil
}

// canBecomeNobody is false for an ordinary user, and for the root of a container with one user.
var canBecomeNobody = sync.OnceValue(func() bool {
	maps := func(file string) bool {
		for line := range strings.Lines(string(readProc(file))) {
			var first, outside, size int64
			_, err := fmt.Sscan(line, &first, &outside, &size)
			if err == nil && first <= nobody && nobody < first+size {
				return true
			}
		}
		return false
	}
	return os.Geteuid() == 0 && maps("/proc/self/uid_map") && maps("/proc/self/gid_map") &&
		string(readProc("/proc/self/setgroups")) != "deny\n"
})

func explainStart(level Level, err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok && level.hasNamespaces() {
		if errors.Is(err, unix.ENOSPC) {
			return errors.New("user namespaces are turned off or used up (user.max_user_namespaces)")
		}
		return fmt.Errorf("user namespaces are refused: %w", pathError.Err)
	}
	return err
}

func kernelAtLeast(major, minor int) bool {
	var name unix.Utsname
	var gotMajor, gotMinor int
	if unix.Uname(&name) == nil {
		// A release that cannot be read counts as old.
		_, _ = fmt.Sscanf(unix.ByteSliceToString(name.Release[:]), "%d.%d", &gotMajor, &gotMinor)
	}
	return gotMajor > major || gotMajor == major && gotMinor >= minor
}

// pipeCapacity returns how many bytes a pipe holds. That is less for a user who has many pipes open.
func pipeCapacity(fd int) int {
	size, _ := unix.FcntlInt(uintptr(fd), unix.F_GETPIPE_SZ, 0) // it fails only for what is not a pipe
	return size
}
