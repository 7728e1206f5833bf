package sandbox

import (
	"errors"
	"slices"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Without a PID namespace, a command must be kept from signalling others and
// from leaving the process group by which it is killed. That takes a filter
// with the command's own id in it, installed between fork and exec.

// Stand-ins for the command's id and its negation. No process has such an id.
const guardSelf, guardGroup = 0x7ffffff1, 0x7ffffff2

// guardFilter lets a command signal itself and its group. If there is a gate,
// the judge decides there about a signal to any other single process.
func guardFilter(gated bool) code {
	own := allowOnly(0, unix.EPERM, 0, guardSelf, guardGroup)
	kill := own
	if gated {
		kill = slices.Concat(whenOneProcess(allow()), own)
	}
	return slices.Concat(
		load(numberOffset),
		when(kill, unix.SYS_KILL), when(own, unix.SYS_TKILL, unix.SYS_TGKILL),
		when(pretend(), unix.SYS_SETSID, unix.SYS_SETPGID),
		allow(),
	)
}

// guardedChild is all that the child needs, since it cannot allocate.
type guardedChild struct {
	args, env []*byte
	fds       []int
	guard     code
	program   *unix.SockFprog
	// report is where the child writes the errno of a step that failed.
	report int
	errno  unix.Errno
}

// forkGuarded is syscall.ForkExec with the guard, for which that has no hook.
func forkGuarded(args, env []string, fds []int, guard code) (int, error) {
	child := &guardedChild{guard: slices.Clone(guard)}
	child.program = filterProgram(child.guard)
	var argsErr, envErr error
	child.args, argsErr = syscall.SlicePtrFromStrings(args)
	child.env, envErr = syscall.SlicePtrFromStrings(env)
	if err := errors.Join(argsErr, envErr); err != nil {
		return 0, err
	}
	// The server's own descriptors fill 0 to 4, so these lie above all that they replace.
	child.fds = fds
	report, err := pipe()
	if err != nil {
		return 0, err
	}
	defer closeFDs(report[0])
	child.report = report[1]
	pid, errno := child.fork()
	closeFDs(report[1])
	if errno != 0 {
		return 0, errno
	}
	if n, _ := unix.Read(report[0], unsafe.Slice((*byte)(unsafe.Pointer(&errno)), unsafe.Sizeof(errno))); n > 0 {
		_, _ = unix.Wait4(pid, nil, 0, nil) // it has only its exit left
		return 0, errno
	}
	return pid, nil
}

// fork returns only in the parent. The child has no Go runtime, so it must not
// grow its stack. The server has no signal handlers that could interrupt it.
//
//go:nosplit
//go:norace
//go:nocheckptr
func (c *guardedChild) fork() (int, unix.Errno) {
	pid, _, errno := syscall.RawSyscall6(unix.SYS_CLONE, uintptr(unix.SIGCHLD), 0, 0, 0, 0, 0)
	if errno != 0 || pid != 0 {
		return int(pid), errno
	}
	self := c.call(unix.SYS_SETSID, 0, 0, 0)
	for i := range c.guard {
		switch c.guard[i].K {
		case guardSelf:
			c.guard[i].K = uint32(self)
		case guardGroup:
			c.guard[i].K = -uint32(self)
		}
	}
	for i, fd := range c.fds {
		c.call(unix.SYS_DUP3, uintptr(fd), uintptr(i), 0)
	}
	c.call(unix.SYS_PRCTL, unix.PR_SET_PDEATHSIG, uintptr(unix.SIGKILL), 0)
	c.call(unix.SYS_PRCTL, unix.PR_SET_SECCOMP, unix.SECCOMP_MODE_FILTER, uintptr(unsafe.Pointer(c.program)))
	c.call(unix.SYS_EXECVE, uintptr(unsafe.Pointer(c.args[0])),
		uintptr(unsafe.Pointer(&c.args[0])), uintptr(unsafe.Pointer(&c.env[0])))
	return 0, 0
}

// call makes a system call in the child, which ends if it fails.
//
//go:nosplit
//go:norace
//go:nocheckptr
func (c *guardedChild) call(number, first, second, third uintptr) (result uintptr) {
	result, _, c.errno = syscall.RawSyscall6(number, first, second, third, 0, 0, 0)
	if c.errno != 0 {
		_, _, _ = syscall.RawSyscall6(unix.SYS_WRITE, uintptr(c.report),
			uintptr(unsafe.Pointer(&c.errno)), unsafe.Sizeof(c.errno), 0, 0, 0)
		_, _, _ = syscall.RawSyscall6(unix.SYS_EXIT_GROUP, 127, 0, 0, 0, 0, 0)
	}
	return result
}
