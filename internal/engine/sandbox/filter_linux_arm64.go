package sandbox

import "golang.org/x/sys/unix"

const (
	nativeArch = unix.AUDIT_ARCH_AARCH64
	sysFstatat = unix.SYS_FSTATAT
)

// arm64 never had the older forms of calls.
var legacyOpen, legacyForks, legacyChmod, legacyDateCalls, legacyIgnoredCalls, legacyHarmlessCalls []uint32
