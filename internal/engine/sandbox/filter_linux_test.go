package sandbox

import (
	"testing"

	"golang.org/x/sys/unix"
)

// evaluate runs a filter as the kernel would, for a call whose real answer depends on the machine.
func evaluate(t *testing.T, filter code, number uint32, args ...uint32) uint32 {
	words := map[uint32]uint32{numberOffset: number, archOffset: nativeArch}
	for i, arg := range args {
		words[argumentOffset+8*uint32(i)] = arg
	}
	var loaded uint32
	for i := 0; ; i++ {
		switch step := filter[i]; step.Code {
		case unix.BPF_RET | unix.BPF_K:
			return step.K
		case unix.BPF_LD | unix.BPF_W | unix.BPF_ABS:
			loaded = words[step.K]
		case unix.BPF_ALU | unix.BPF_AND | unix.BPF_K:
			loaded &= step.K
		case unix.BPF_JMP | unix.BPF_JA:
			i += int(step.K)
		case unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K:
			if loaded != step.K {
				i += int(step.Jf)
			}
		default:
			t.Fatalf("an unknown instruction: %+v", step)
		}
	}
}

func TestFilterDecides(t *testing.T) {
	const allowed, refused = unix.SECCOMP_RET_ALLOW, unix.SECCOMP_RET_ERRNO
	full := filterOptions{level: Full}
	oldLandlock := filterOptions{level: Landlock}
	for _, test := range []struct {
		name         string
		options      filterOptions
		number, arg0 uint32
		want         uint32
	}{
		{"a JVM asks for the length of SVE vectors", full, unix.SYS_PRCTL, unix.PR_SVE_GET_VL, allowed},
		{"and sets it", oldLandlock, unix.SYS_PRCTL, unix.PR_SVE_SET_VL, allowed},
		{"another prctl", full, unix.SYS_PRCTL, unix.PR_SET_CHILD_SUBREAPER, refused | uint32(unix.EINVAL)},
		{"an Internet socket", full, unix.SYS_SOCKET, unix.AF_INET, refused | uint32(unix.EACCES)},
		{"truncation that Landlock misses", oldLandlock, unix.SYS_TRUNCATE, 0, refused | uint32(unix.EACCES)},
		{"a change of mode with no gate does nothing", oldLandlock, unix.SYS_FCHMODAT, 0, refused},
	} {
		if got := evaluate(t, commandFilter(test.options), test.number, test.arg0); got != test.want {
			t.Errorf("%s: got %#x, want %#x", test.name, got, test.want)
		}
	}
	if evaluate(t, guardFilter(false), unix.SYS_KILL, 1) != refused|uint32(unix.EPERM) {
		t.Error("with no gate, the guard lets a command signal another process")
	}
}
