package sandbox

import (
	"encoding/binary"
	"errors"
	"os"
	"slices"
	"unsafe"

	"golang.org/x/sys/unix"
)

// At the level Landlock a command shares its processes and its file system with
// the machine. The calls that neither Landlock nor a filter can decide wait at a
// gate until the judge has answered them: see seccomp_unotify(2). The price is
// that a signal whose handler lacks SA_RESTART can interrupt a waiting call.
// SIGCHLD would do so often, which restartAfterChildren prevents.

// gateCall is the kernel's struct seccomp_notif.
type gateCall struct {
	id     uint64
	thread uint32
	_      uint32 // flags
	number uint32
	_      uint32 // architecture
	_      uint64 // instruction pointer
	args   [6]uint64
}

// gateAnswer is the kernel's struct seccomp_notif_resp.
type gateAnswer struct {
	id     uint64
	result int64
	// errno is negated.
	errno int32
	flags uint32
}

// proceed lets the kernel make the call. It is safe only if the decision did not
// rest on the caller's memory, which another thread can change in the meantime.
var proceed = gateAnswer{flags: unix.SECCOMP_USER_NOTIF_FLAG_CONTINUE}

// answerWith ends a call that the judge has made for the command, or refused.
func answerWith(err error) gateAnswer {
	if err == nil {
		return gateAnswer{}
	}
	errno := unix.EINVAL
	errors.As(err, &errno)
	return gateAnswer{errno: -int32(errno)}
}

func gateControl(gate int, request uintptr, argument unsafe.Pointer) (int, error) {
	result, _, errno := unix.Syscall(unix.SYS_IOCTL, uintptr(gate), request, uintptr(argument))
	if errno != 0 {
		return -1, errno
	}
	return int(result), nil
}

// serveGate answers one waiting call, and reports whether that started a process or a thread.
func (b *Box) serveGate() (forked bool) {
	var call gateCall
	// Receiving and sending fail if the caller was killed meanwhile, which needs no answer.
	if _, err := gateControl(b.gate, unix.SECCOMP_IOCTL_NOTIF_RECV, unsafe.Pointer(&call)); err != nil {
		return false
	}
	answer := b.decide(call)
	answer.id = call.id
	_, _ = gateControl(b.gate, unix.SECCOMP_IOCTL_NOTIF_SEND, unsafe.Pointer(&answer))
	return call.isFork()
}

func (c gateCall) isFork() bool {
	return c.number == unix.SYS_CLONE || slices.Contains(legacyForks, c.number)
}

func (b *Box) decide(call gateCall) gateAnswer {
	args := call.args
	switch {
	case call.isFork():
		// No kernel limit counts a command's tasks alone, and none at all counts
		// root's. Counting them here keeps a fork bomb from outrunning the watch.
		return proceed
	case call.number == unix.SYS_RT_SIGACTION:
		b.restartAfterChildren(call, args[1])
		return proceed
	case call.number == unix.SYS_KILL:
		return decideSignal(int(call.thread), int(int32(args[0])))
	case call.number == unix.SYS_OPENAT:
		return b.openTemporary(call, int(args[2]), args[3])
	case slices.Contains(legacyOpen, call.number):
		return b.openTemporary(call, int(args[1]), args[2])
	case call.number == unix.SYS_FCHMOD:
		return answerWith(b.setMode(call, fileArgument{dir: int32(args[0])}, args[1]))
	case call.number == unix.SYS_FCHMODAT:
		return answerWith(b.setMode(call, fileArgument{dir: int32(args[0]), path: args[1]}, args[2]))
	case slices.Contains(legacyChmod, call.number):
		return answerWith(b.setMode(call, fileArgument{dir: unix.AT_FDCWD, path: args[0]}, args[1]))
	case call.number == unix.SYS_UTIMENSAT:
		file := fileArgument{dir: int32(args[0]), path: args[1], noFollow: args[3]&unix.AT_SYMLINK_NOFOLLOW != 0}
		return answerWith(b.setDates(call, file, args[2]))
	}
	return answerWith(unix.ENOSYS)
}

// restartAfterChildren adds SA_RESTART to the handler of SIGCHLD that the caller is about to set. A shell sets
// one without it, and gives up on a pipeline if its first child ends while the second fork waits at the gate.
func (b *Box) restartAfterChildren(call gateCall, action uint64) {
	// In the kernel's struct sigaction, the flags follow the handler's address.
	const flagsOffset, restartFlag = 8, 0x10000000
	memory, err := os.OpenFile(procDir(int(call.thread))+"/mem", os.O_RDWR, 0)
	if err != nil {
		return // the handler stays as it was asked for
	}
	defer memory.Close()
	// The id could be another process's by now, unless the call is still waiting.
	if _, err := gateControl(b.gate, unix.SECCOMP_IOCTL_NOTIF_ID_VALID, unsafe.Pointer(&call.id)); err != nil {
		return
	}
	flags := make([]byte, 8)
	if _, err := memory.ReadAt(flags, int64(action+flagsOffset)); err != nil {
		return
	}
	binary.NativeEndian.PutUint64(flags, binary.NativeEndian.Uint64(flags)|restartFlag)
	_, _ = memory.WriteAt(flags, int64(action+flagsOffset)) // as above
}

// decideSignal lets a command signal its own processes. The guard keeps them all in one session.
func decideSignal(sender, target int) gateAnswer {
	if target == 0 {
		return proceed // its own group
	}
	targetSession, err := unix.Getsid(target)
	if err != nil {
		return answerWith(err)
	}
	senderSession, err := unix.Getsid(sender)
	if err != nil || senderSession != targetSession {
		return answerWith(unix.EPERM)
	}
	return proceed
}
