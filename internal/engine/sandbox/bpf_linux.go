package sandbox

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// This file assembles seccomp filters. Every piece ends in an action, so a
// test of an argument can never fall through into the tests of call numbers.

// code is a piece of a filter.
type code = []unix.SockFilter

// Offsets in struct seccomp_data. Arguments are read by their low 32 bits,
// which is all that the kernel reads of those that are tested here.
const (
	numberOffset   = 0
	archOffset     = 4
	argumentOffset = 16
)

func action(result uint32) code { return code{{Code: unix.BPF_RET | unix.BPF_K, K: result}} }

func allow() code { return action(unix.SECCOMP_RET_ALLOW) }

func refuse(errno unix.Errno) code { return action(unix.SECCOMP_RET_ERRNO | uint32(errno)) }

// pretend reports success and does nothing.
func pretend() code { return refuse(0) }

func load(offset uint32) code {
	return code{{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, K: offset}}
}

func argument(n uint32) code { return load(argumentOffset + 8*n) }

func mask(bits uint32) code { return code{{Code: unix.BPF_ALU | unix.BPF_AND | unix.BPF_K, K: bits}} }

// when runs then if the loaded word is one of the values, and else goes on.
func when(then code, values ...uint32) (c code) {
	for _, value := range values {
		c = append(c, unix.SockFilter{Code: unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K, K: value, Jf: uint8(len(then))})
		c = append(c, then...)
	}
	return c
}

func filterProgram(filter code) *unix.SockFprog {
	return &unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
}

// installFilter applies a filter to the calling thread, and returns the listener if one was asked for.
func installFilter(filter code, flags uintptr) (listener int, err error) {
	program := filterProgram(filter)
	fd, _, errno := unix.RawSyscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, flags,
		uintptr(unsafe.Pointer(program)))
	if errno != 0 {
		return -1, errno
	}
	return int(fd), nil
}
