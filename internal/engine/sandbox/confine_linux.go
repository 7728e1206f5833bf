package sandbox

import (
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// confinement is a server's own state. Its methods act on the calling thread,
// which is the one that forks the commands.
type confinement struct {
	// status is /proc/self/status, opened while it can be.
	status int
	// guard is the filter that each command gets at the level Landlock.
	guard []unix.SockFilter
}

// enter moves into the box: its cgroups and its root.
func (c *confinement) enter(s setup) (err error) {
	resetSignals()
	if c.status, err = unix.Open("/proc/self/status", unix.O_RDONLY|unix.O_CLOEXEC, 0); err != nil {
		return fmt.Errorf("/proc is needed to measure programs: %w", err)
	}
	// If a dump is made after all, it is at least empty.
	_ = os.WriteFile("/proc/self/coredump_filter", []byte("0"), 0)
	for _, tasks := range s.Join {
		// Moving only the calling thread spares the kernel a global lock, and some 10 ms.
		if err := writeControl(tasks, "0"); err != nil {
			return err
		}
	}
	if !s.Level.hasNamespaces() {
		return unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
	}
	return buildRoot(s)
}

// resetSignals gives every signal its default action. The first process of a
// PID namespace then cannot be signalled from inside, and no command inherits
// a signal that the judge's parent ignored.
func resetSignals() {
	const signalSetSize = 8
	var defaultAction [4]uintptr
	for signal := uintptr(1); signal <= 8*signalSetSize; signal++ {
		// It fails for SIGKILL and SIGSTOP, which have no other action.
		_, _, _ = unix.RawSyscall6(unix.SYS_RT_SIGACTION, signal,
			uintptr(unsafe.Pointer(&defaultAction)), 0, signalSetSize, 0, 0)
	}
}

// restrict gives up all that a command must not have. It returns the gate, if there is one.
func (c *confinement) restrict(s setup) (gate []int, err error) {
	if s.Level == LimitsOnly {
		return nil, nil
	}
	// Before Linux 5.14 this limit counted the user's processes outside the namespace too.
	if s.Level.hasNamespaces() && kernelAtLeast(5, 14) {
		lowerLimit(unix.RLIMIT_NPROC, hardTaskLimit)
	}
	if err := dropPrivileges(s.DropRoot); err != nil {
		return nil, fmt.Errorf("cannot drop privileges: %w", err)
	}
	options := filterOptions{level: s.Level, seesTruncation: landlockVersion() >= landlockTruncation}
	if s.Level == Landlock {
		if err := applyLandlock(s); err != nil {
			return nil, err
		}
		// A container may hold the one listener that a process can have. Then there is no gate.
		options.gated = true
		listener, err := installFilter(commandFilter(options), unix.SECCOMP_FILTER_FLAG_NEW_LISTENER)
		options.gated = err == nil
		c.guard = guardFilter(options.gated)
		if options.gated {
			return []int{listener}, nil
		}
	} else if err := closeOutsideSockets(); err != nil {
		return nil, err
	}
	if _, err := installFilter(commandFilter(options), 0); err != nil {
		return nil, fmt.Errorf("cannot install the system-call filter: %w", err)
	}
	return nil, nil
}

func dropPrivileges(dropRoot bool) error {
	// The loop ends at the last capability, or at once for a user who has none to drop.
	for capability := uintptr(0); unix.Prctl(unix.PR_CAPBSET_DROP, capability, 0, 0, 0) == nil; {
		capability++
	}
	if dropRoot {
		// The wrappers of these calls would change every thread.
		calls := [][2]uintptr{{unix.SYS_SETGROUPS, 0}, {unix.SYS_SETRESGID, nobody}, {unix.SYS_SETRESUID, nobody}}
		for _, call := range calls {
			if _, _, errno := unix.RawSyscall(call[0], call[1], call[1], call[1]); errno != 0 {
				return errno
			}
		}
	}
	var none [2]unix.CapUserData
	return errors.Join(
		unix.Capset(&unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}, &none[0]),
		unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0),
		// This closes the server's memory and executable, which hold the built-in answers.
		unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0),
	)
}

func (c *confinement) serverEnv(env []string) []string {
	if c.guard == nil {
		return env
	}
	code := unsafe.Slice((*byte)(unsafe.Pointer(&c.guard[0])), len(c.guard)*unix.SizeofSockFilter)
	return append(env, guardVariable+"="+hex.EncodeToString(code))
}

func (c *confinement) spawn(args, env []string, fds []int) (int, error) {
	if c.guard != nil {
		return forkGuarded(args, env, fds, c.guard)
	}
	return forkExec(args, env, fds, syscall.SysProcAttr{Pdeathsig: unix.SIGKILL})
}

// floor returns the peak that a command inherits from the server when it executes.
func (c *confinement) floor() int64 {
	// The kernel's counts of pages lag, by a batch on each CPU.
	const slack = 1 << 20
	var status [2048]byte
	n, _ := unix.Pread(c.status, status[:], 0)
	return numberAfter(status[:max(n, 0)], "VmHWM:")<<10 + slack
}
