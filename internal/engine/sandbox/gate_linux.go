package sandbox

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// admitFork lets one waiting fork go ahead: see seccomp_unotify(2).
//
// At the level Landlock no kernel limit counts a command's tasks alone, and
// none at all counts root's. So every fork waits at a gate until the judge has
// counted it, and a fork bomb cannot outrun the watch. The price is that a
// signal whose handler lacks SA_RESTART can interrupt a waiting fork.
func admitFork(gate int) {
	var request struct {
		id uint64
		_  [72]byte
	}
	// Both calls fail if the caller was killed meanwhile, which needs no answer.
	_, _, errno := unix.Syscall(unix.SYS_IOCTL, uintptr(gate), unix.SECCOMP_IOCTL_NOTIF_RECV,
		uintptr(unsafe.Pointer(&request)))
	if errno != 0 {
		return
	}
	response := struct {
		id    uint64
		_     [12]byte
		flags uint32
	}{id: request.id, flags: unix.SECCOMP_USER_NOTIF_FLAG_CONTINUE}
	_, _, _ = unix.Syscall(unix.SYS_IOCTL, uintptr(gate), unix.SECCOMP_IOCTL_NOTIF_SEND,
		uintptr(unsafe.Pointer(&response)))
}
