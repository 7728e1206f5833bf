package sandbox

import (
	"slices"

	"golang.org/x/sys/unix"
)

// filterOptions is what a filter depends on.
type filterOptions struct {
	level Level
	// gated says that the judge answers some calls itself: see gate_linux.go.
	gated bool
	// seesTruncation says that Landlock guards truncation, as it does from Linux 6.2.
	seesTruncation bool
}

// commandFilter lets through the calls that programs and compilers need. Any
// other fails with ENOSYS, as on an older kernel, so that a new libc falls back.
func commandFilter(options filterOptions) code {
	skipNext := code{{Code: unix.BPF_JMP | unix.BPF_JA, K: 1}}
	return slices.Concat(
		// A call made for another architecture kills the process.
		load(archOffset), when(slices.Concat(load(numberOffset), skipNext), nativeArch),
		action(unix.SECCOMP_RET_KILL_PROCESS),

		options.fileRules(), options.processRules(), options.socketRules(),

		when(allow(), harmlessCalls...), when(allow(), legacyHarmlessCalls...),
		when(pretend(), ignoredCalls...), when(pretend(), legacyIgnoredCalls...),
		refuse(unix.ENOSYS),
	)
}

// allowOnly allows a call if its argument n is one of the values.
func allowOnly(n uint32, otherwise unix.Errno, values ...uint32) code {
	return slices.Concat(argument(n), when(allow(), values...), refuse(otherwise))
}

// askJudge sends a call to the gate, or takes the other action if there is no gate.
func (o filterOptions) askJudge(otherwise code) code {
	if o.gated {
		return action(unix.SECCOMP_RET_USER_NOTIF)
	}
	return otherwise
}

func (o filterOptions) fileRules() code {
	// With namespaces, all but the work folder is mounted read-only. Landlock does not guard modes and dates.
	truncate := allow()
	change := allow()
	legacyChange := allow()
	if o.level == Landlock {
		change = o.askJudge(pretend())
		legacyChange = pretend()
		if !o.seesTruncation {
			truncate = refuse(unix.EACCES)
		}
	}
	open := func(flags uint32) code {
		return slices.Concat(
			argument(flags), mask(unix.O_TMPFILE), when(o.askJudge(allow()), unix.O_TMPFILE),
			// Opening a file for anything but writing can empty it too.
			argument(flags), mask(unix.O_ACCMODE|unix.O_TRUNC),
			when(truncate, unix.O_RDONLY|unix.O_TRUNC, unix.O_ACCMODE|unix.O_TRUNC),
			allow(),
		)
	}
	// Locks would carry messages between boxes, and F_SETOWN sends signals.
	fcntl := slices.Concat(argument(1), when(pretend(), lockFcntls...), allowOnly(1, unix.EINVAL, allowedFcntls...))
	return slices.Concat(
		when(open(2), unix.SYS_OPENAT), when(open(1), legacyOpen...), when(truncate, unix.SYS_TRUNCATE),
		when(change, unix.SYS_FCHMOD, unix.SYS_FCHMODAT, unix.SYS_UTIMENSAT), when(change, legacyChmod...),
		when(legacyChange, legacyDateCalls...),
		when(allowOnly(1, unix.ENOTTY, allowedIoctls...), unix.SYS_IOCTL),
		when(fcntl, unix.SYS_FCNTL),
		when(refuse(unix.EOPNOTSUPP), unsupportedCalls...),
	)
}

func (o filterOptions) processRules() code {
	const newNamespaces = unix.CLONE_NEWNS | unix.CLONE_NEWCGROUP | unix.CLONE_NEWUTS | unix.CLONE_NEWIPC |
		unix.CLONE_NEWUSER | unix.CLONE_NEWPID | unix.CLONE_NEWNET
	fork := o.askJudge(allow())
	// The server signals only groups, and must be able to when the judge is gone.
	kill := slices.Concat(whenOneProcess(o.askJudge(allow())), allow())
	// A call that only asks for the present handler has no second argument.
	setHandler := slices.Concat(argument(1), when(allow(), 0), o.askJudge(allow()))
	return slices.Concat(
		when(slices.Concat(argument(0), when(setHandler, uint32(unix.SIGCHLD)), allow()), unix.SYS_RT_SIGACTION),
		when(slices.Concat(argument(0), mask(newNamespaces), when(fork, 0), refuse(unix.EPERM)), unix.SYS_CLONE),
		when(fork, legacyForks...),
		when(kill, unix.SYS_KILL),
		when(allowOnly(0, unix.EPERM, 0), unix.SYS_PRLIMIT64),
		when(allowOnly(0, unix.EINVAL, allowedPrctls...), unix.SYS_PRCTL),
	)
}

// whenOneProcess runs then if the first argument of kill is not negative, as that of a group is.
func whenOneProcess(then code) code {
	const signBit = 1 << 31
	return slices.Concat(argument(0), mask(signBit), when(then, 0))
}

func (o filterOptions) socketRules() code {
	if o.level.hasNamespaces() {
		// sockets_linux.go says why these reach nothing outside the box.
		return slices.Concat(
			when(allowOnly(0, unix.EACCES, unix.AF_UNIX), unix.SYS_SOCKET, unix.SYS_SOCKETPAIR),
			when(allow(), unix.SYS_BIND, unix.SYS_LISTEN, unix.SYS_ACCEPT, unix.SYS_ACCEPT4, unix.SYS_CONNECT),
		)
	}
	// A pair of datagram sockets could send to any socket that has a path.
	const typeBits = 0xf
	connectedPair := slices.Concat(
		argument(1), mask(typeBits),
		when(allowOnly(0, unix.EACCES, unix.AF_UNIX), unix.SOCK_STREAM, unix.SOCK_SEQPACKET),
		refuse(unix.EACCES),
	)
	return slices.Concat(when(connectedPair, unix.SYS_SOCKETPAIR), when(refuse(unix.EACCES), unix.SYS_SOCKET))
}

// The ioctl requests FIONBIO, FIONCLEX and FIOCLEX.
const ioctlNonblocking, ioctlKeepOnExec, ioctlCloseOnExec = 0x5421, 0x5450, 0x5451

var allowedIoctls = []uint32{
	unix.TCGETS, unix.TIOCGWINSZ, unix.TIOCINQ, ioctlNonblocking, ioctlCloseOnExec, ioctlKeepOnExec,
}

var lockFcntls = []uint32{unix.F_SETLK, unix.F_SETLKW, unix.F_OFD_SETLK, unix.F_OFD_SETLKW}

var allowedFcntls = []uint32{
	unix.F_DUPFD, unix.F_DUPFD_CLOEXEC, unix.F_GETFD, unix.F_SETFD, unix.F_GETFL, unix.F_SETFL,
	unix.F_GETLK, unix.F_OFD_GETLK, unix.F_GETPIPE_SZ,
}

// allowedPrctls concern only the caller.
var allowedPrctls = []uint32{
	unix.PR_SET_NAME, unix.PR_GET_NAME, unix.PR_SET_VMA, unix.PR_SET_PDEATHSIG,
	unix.PR_SET_DUMPABLE, unix.PR_GET_DUMPABLE, unix.PR_SET_NO_NEW_PRIVS, unix.PR_SET_SECCOMP,
	// On arm64, a JVM takes a refusal of these for the length of the processor's vectors, and crashes (JDK-8345296).
	unix.PR_SVE_GET_VL, unix.PR_SVE_SET_VL, unix.PR_SME_GET_VL, unix.PR_SME_SET_VL,
}

// unsupportedCalls fail as on a file system that lacks them, which is the only failure that libraries expect.
var unsupportedCalls = []uint32{
	// It would fill a disk between two samples.
	unix.SYS_FALLOCATE,
	// Extended attributes, which a faithful copy of a file asks for.
	unix.SYS_LISTXATTR, unix.SYS_LLISTXATTR, unix.SYS_FLISTXATTR,
	unix.SYS_GETXATTR, unix.SYS_LGETXATTR, unix.SYS_FGETXATTR,
	unix.SYS_SETXATTR, unix.SYS_LSETXATTR, unix.SYS_FSETXATTR,
	unix.SYS_REMOVEXATTR, unix.SYS_LREMOVEXATTR, unix.SYS_FREMOVEXATTR,
}

// ignoredCalls would change what is not guarded, such as a file's owner, or
// another process. Programs call them in passing and do not need them.
var ignoredCalls = []uint32{
	unix.SYS_FCHOWN, unix.SYS_FCHOWNAT, unix.SYS_FLOCK,
	unix.SYS_SETPRIORITY, unix.SYS_SCHED_SETAFFINITY, unix.SYS_SCHED_SETSCHEDULER, unix.SYS_SCHED_SETPARAM,
	unix.SYS_FSYNC, unix.SYS_FDATASYNC, unix.SYS_SYNC, unix.SYS_SYNCFS, unix.SYS_FADVISE64,
}

var harmlessCalls = []uint32{
	// files
	unix.SYS_READ, unix.SYS_WRITE, unix.SYS_READV, unix.SYS_WRITEV, unix.SYS_PREAD64, unix.SYS_PWRITE64,
	unix.SYS_PREADV, unix.SYS_PWRITEV, unix.SYS_SENDFILE, unix.SYS_LSEEK, unix.SYS_CLOSE, unix.SYS_CLOSE_RANGE,
	unix.SYS_DUP, unix.SYS_DUP3, unix.SYS_PIPE2, unix.SYS_FSTAT, sysFstatat, unix.SYS_STATX, unix.SYS_STATFS,
	unix.SYS_FSTATFS, unix.SYS_FACCESSAT, unix.SYS_FACCESSAT2, unix.SYS_READLINKAT, unix.SYS_GETDENTS64,
	unix.SYS_GETCWD, unix.SYS_CHDIR, unix.SYS_FCHDIR, unix.SYS_UMASK, unix.SYS_FTRUNCATE, unix.SYS_MKDIRAT,
	unix.SYS_UNLINKAT, unix.SYS_RENAMEAT, unix.SYS_RENAMEAT2, unix.SYS_LINKAT, unix.SYS_SYMLINKAT,
	unix.SYS_PREADV2, unix.SYS_PWRITEV2,
	// named pipes, since a device takes a capability
	unix.SYS_MKNODAT,
	// memory
	unix.SYS_BRK, unix.SYS_MMAP, unix.SYS_MUNMAP, unix.SYS_MREMAP, unix.SYS_MPROTECT, unix.SYS_MADVISE,
	unix.SYS_MSYNC, unix.SYS_MINCORE, unix.SYS_MEMBARRIER,
	// processes and threads
	unix.SYS_EXECVE, unix.SYS_EXIT, unix.SYS_EXIT_GROUP, unix.SYS_WAIT4, unix.SYS_WAITID, unix.SYS_FUTEX,
	unix.SYS_SET_TID_ADDRESS, unix.SYS_SET_ROBUST_LIST, unix.SYS_RSEQ, unix.SYS_SCHED_YIELD,
	unix.SYS_SETSID, unix.SYS_SETPGID, unix.SYS_SETRLIMIT, unix.SYS_RESTART_SYSCALL,
	// what a process may ask about itself
	unix.SYS_GETPID, unix.SYS_GETPPID, unix.SYS_GETTID, unix.SYS_GETPGID, unix.SYS_GETSID, unix.SYS_GETUID,
	unix.SYS_GETEUID, unix.SYS_GETGID, unix.SYS_GETEGID, unix.SYS_GETRESUID, unix.SYS_GETRESGID, unix.SYS_GETGROUPS,
	unix.SYS_CAPGET, unix.SYS_GETRLIMIT, unix.SYS_GETRUSAGE, unix.SYS_TIMES, unix.SYS_GETPRIORITY, unix.SYS_GETCPU,
	unix.SYS_SCHED_GETAFFINITY, unix.SYS_SCHED_GETPARAM, unix.SYS_SCHED_GETSCHEDULER,
	unix.SYS_SCHED_GET_PRIORITY_MIN, unix.SYS_SCHED_GET_PRIORITY_MAX,
	unix.SYS_UNAME, unix.SYS_SYSINFO, unix.SYS_GETRANDOM,
	// signals, which the PID namespace or the guard keeps inside the box
	unix.SYS_TKILL, unix.SYS_TGKILL, unix.SYS_RT_SIGPROCMASK,
	unix.SYS_RT_SIGRETURN, unix.SYS_RT_SIGPENDING, unix.SYS_RT_SIGSUSPEND, unix.SYS_RT_SIGTIMEDWAIT,
	unix.SYS_SIGALTSTACK,
	// time
	unix.SYS_CLOCK_GETTIME, unix.SYS_CLOCK_GETRES, unix.SYS_CLOCK_NANOSLEEP, unix.SYS_NANOSLEEP, unix.SYS_GETTIMEOFDAY,
	unix.SYS_GETITIMER, unix.SYS_SETITIMER, unix.SYS_TIMER_CREATE, unix.SYS_TIMER_SETTIME, unix.SYS_TIMER_GETTIME,
	unix.SYS_TIMER_DELETE, unix.SYS_TIMERFD_CREATE, unix.SYS_TIMERFD_SETTIME, unix.SYS_TIMERFD_GETTIME,
	// waiting
	unix.SYS_PPOLL, unix.SYS_PSELECT6, unix.SYS_EPOLL_CREATE1, unix.SYS_EPOLL_CTL, unix.SYS_EPOLL_PWAIT,
	unix.SYS_EVENTFD2,
	// sockets that are open already, the server's among them
	unix.SYS_SENDMSG, unix.SYS_RECVMSG, unix.SYS_SENDTO, unix.SYS_RECVFROM, unix.SYS_SHUTDOWN,
	unix.SYS_GETSOCKNAME, unix.SYS_GETPEERNAME, unix.SYS_GETSOCKOPT, unix.SYS_SETSOCKOPT,
}
