package sandbox

import (
	"slices"

	"golang.org/x/sys/unix"
)

// commandFilter lets through the calls that programs and compilers need. Any
// other fails with ENOSYS, as on an older kernel, so that a new libc falls
// back. If gated, each new process or thread waits for admitFork.
func commandFilter(level Level, gated bool) code {
	const newNamespaces = unix.CLONE_NEWNS | unix.CLONE_NEWCGROUP | unix.CLONE_NEWUTS | unix.CLONE_NEWIPC |
		unix.CLONE_NEWUSER | unix.CLONE_NEWPID | unix.CLONE_NEWNET
	fork := allow()
	truncate := allow()
	if gated {
		fork = action(unix.SECCOMP_RET_USER_NOTIF)
	}
	if level == Landlock {
		truncate = refuse(unix.EACCES) // Landlock does not see it before Linux 6.2
	}
	only := func(n uint32, otherwise unix.Errno, values ...uint32) code {
		return slices.Concat(argument(n), when(allow(), values...), refuse(otherwise))
	}
	// Old Landlock does not see a file emptied by opening it for anything but writing, either.
	open := func(flags uint32) code {
		return slices.Concat(argument(flags), mask(unix.O_ACCMODE|unix.O_TRUNC),
			when(truncate, unix.O_RDONLY|unix.O_TRUNC, unix.O_ACCMODE|unix.O_TRUNC), allow())
	}
	skipNext := code{{Code: unix.BPF_JMP | unix.BPF_JA, K: 1}}
	allowedIoctls := []uint32{
		unix.TCGETS, unix.TIOCGWINSZ, unix.TIOCINQ, ioctlNonblocking, ioctlCloseOnExec, ioctlKeepOnExec,
	}
	lockCommands := []uint32{unix.F_SETLK, unix.F_SETLKW, unix.F_OFD_SETLK, unix.F_OFD_SETLKW}
	allowedFcntls := []uint32{
		unix.F_DUPFD, unix.F_DUPFD_CLOEXEC, unix.F_GETFD, unix.F_SETFD, unix.F_GETFL, unix.F_SETFL,
	}
	onlyUnixStreams := when(only(0, unix.EACCES, unix.AF_UNIX), unix.SOCK_STREAM)
	return slices.Concat(
		// A call made for another architecture kills the process.
		load(archOffset), when(slices.Concat(load(numberOffset), skipNext), nativeArch),
		action(unix.SECCOMP_RET_KILL_PROCESS),

		when(open(2), unix.SYS_OPENAT), when(open(1), legacyOpen...), when(truncate, unix.SYS_TRUNCATE),
		when(slices.Concat(argument(0), mask(newNamespaces), when(fork, 0), refuse(unix.EPERM)), unix.SYS_CLONE),
		when(fork, legacyForks...),
		when(only(0, unix.EPERM, 0), unix.SYS_PRLIMIT64),
		when(only(1, unix.ENOTTY, allowedIoctls...), unix.SYS_IOCTL),
		when(only(0, unix.EINVAL, unix.PR_SET_NAME, unix.PR_GET_NAME, unix.PR_SET_VMA, unix.PR_SET_PDEATHSIG,
			unix.PR_SET_DUMPABLE, unix.PR_GET_DUMPABLE, unix.PR_SET_NO_NEW_PRIVS, unix.PR_SET_SECCOMP), unix.SYS_PRCTL),
		// Locks would carry messages between boxes, and F_SETOWN sends signals.
		when(slices.Concat(argument(1), when(pretend(), lockCommands...), only(1, unix.EINVAL, allowedFcntls...)),
			unix.SYS_FCNTL),
		// A datagram socket could send to any socket that has a path.
		when(slices.Concat(argument(1), mask(0xf), onlyUnixStreams, refuse(unix.EACCES)), unix.SYS_SOCKETPAIR),
		when(refuse(unix.EACCES), unix.SYS_SOCKET),
		// It would fill a disk between two samples. Go's linker falls back only on this error.
		when(refuse(unix.EOPNOTSUPP), unix.SYS_FALLOCATE),

		when(allow(), harmlessCalls...), when(allow(), legacyHarmlessCalls...),
		when(pretend(), ignoredCalls...), when(pretend(), legacyIgnoredCalls...),
		refuse(unix.ENOSYS),
	)
}

// The ioctl requests FIONBIO, FIONCLEX and FIOCLEX.
const ioctlNonblocking, ioctlKeepOnExec, ioctlCloseOnExec = 0x5421, 0x5450, 0x5451

// ignoredCalls would change what Landlock does not guard, such as a file's
// mode, or another process. Programs call them in passing and do not need them.
var ignoredCalls = []uint32{
	unix.SYS_FCHMOD, unix.SYS_FCHMODAT, unix.SYS_FCHOWN, unix.SYS_FCHOWNAT, unix.SYS_UTIMENSAT, unix.SYS_FLOCK,
	unix.SYS_SETPRIORITY, unix.SYS_SCHED_SETAFFINITY, unix.SYS_SCHED_SETSCHEDULER, unix.SYS_SCHED_SETPARAM,
	unix.SYS_FSYNC, unix.SYS_FDATASYNC, unix.SYS_FADVISE64,
}

var harmlessCalls = []uint32{
	// files
	unix.SYS_READ, unix.SYS_WRITE, unix.SYS_READV, unix.SYS_WRITEV, unix.SYS_PREAD64, unix.SYS_PWRITE64,
	unix.SYS_PREADV, unix.SYS_PWRITEV, unix.SYS_SENDFILE, unix.SYS_LSEEK, unix.SYS_CLOSE, unix.SYS_CLOSE_RANGE,
	unix.SYS_DUP, unix.SYS_DUP3, unix.SYS_PIPE2, unix.SYS_FSTAT, sysFstatat, unix.SYS_STATX, unix.SYS_STATFS,
	unix.SYS_FSTATFS, unix.SYS_FACCESSAT, unix.SYS_FACCESSAT2, unix.SYS_READLINKAT, unix.SYS_GETDENTS64,
	unix.SYS_GETCWD, unix.SYS_CHDIR, unix.SYS_FCHDIR, unix.SYS_UMASK, unix.SYS_FTRUNCATE, unix.SYS_MKDIRAT,
	unix.SYS_UNLINKAT, unix.SYS_RENAMEAT, unix.SYS_RENAMEAT2, unix.SYS_LINKAT, unix.SYS_SYMLINKAT,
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
	unix.SYS_KILL, unix.SYS_TKILL, unix.SYS_TGKILL, unix.SYS_RT_SIGACTION, unix.SYS_RT_SIGPROCMASK,
	unix.SYS_RT_SIGRETURN, unix.SYS_RT_SIGPENDING, unix.SYS_RT_SIGSUSPEND, unix.SYS_RT_SIGTIMEDWAIT,
	unix.SYS_SIGALTSTACK,
	// time
	unix.SYS_CLOCK_GETTIME, unix.SYS_CLOCK_GETRES, unix.SYS_CLOCK_NANOSLEEP, unix.SYS_NANOSLEEP, unix.SYS_GETTIMEOFDAY,
	unix.SYS_GETITIMER, unix.SYS_SETITIMER, unix.SYS_TIMER_CREATE, unix.SYS_TIMER_SETTIME, unix.SYS_TIMER_GETTIME,
	unix.SYS_TIMER_DELETE, unix.SYS_TIMERFD_CREATE, unix.SYS_TIMERFD_SETTIME, unix.SYS_TIMERFD_GETTIME,
	// waiting
	unix.SYS_PPOLL, unix.SYS_PSELECT6, unix.SYS_EPOLL_CREATE1, unix.SYS_EPOLL_CTL, unix.SYS_EPOLL_PWAIT,
	unix.SYS_EVENTFD2,
	// pairs of sockets, the server's among them
	unix.SYS_SENDMSG, unix.SYS_RECVMSG, unix.SYS_SENDTO, unix.SYS_RECVFROM, unix.SYS_SHUTDOWN,
	unix.SYS_GETSOCKNAME, unix.SYS_GETPEERNAME, unix.SYS_GETSOCKOPT,
}
