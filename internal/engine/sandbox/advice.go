package sandbox

import (
	"slices"
	"strings"
)

// refusals are the words, in lower case, in which the languages report what a sandbox refused.
var refusals = []string{
	"permission denied", "operation not permitted", "read-only file system", "accessdeniedexception", "eacces",
	"name resolution", "name or service not known", "unknownhostexception", "eai_again",
	"getpwuid()", "getgrgid()", "uv_os_get_passwd",
}

// Explain says what a level forbids, if the report of a crash looks like one of its refusals. Otherwise
// it returns "".
func (l Level) Explain(report string) string {
	report = strings.ToLower(report)
	refused := slices.ContainsFunc(refusals, func(words string) bool { return strings.Contains(report, words) })
	switch {
	case !refused || l == LimitsOnly:
		return ""
	case l == Landlock:
		return "In this machine's sandbox, a program can write only in its own folder. " +
			"It has no network, no sockets, no /tmp or /proc, no list of users or hosts, " +
			"and no shared memory, which Python's multiprocessing needs."
	}
	return "In the sandbox, a program can write only in its own folder, and has no network."
}

// Protection says in a sentence what a level is.
func (l Level) Protection() string {
	switch l {
	case Full:
		return "Namespaces, a system-call filter and cgroups. This is the strongest level."
	case Namespaces:
		return "Namespaces and a system-call filter. With no cgroup, memory is sampled and can overshoot briefly."
	case Landlock:
		return "Landlock and a system-call filter. A submission cannot read other files, but can tell that they exist."
	case LimitsOnly:
		return "Time and memory limits only. " +
			"A submission can read the answers and your files: judge only code that you trust."
	}
	return ""
}

// Advice says how to get a level.
func (l Level) Advice() string {
	switch l {
	case Full:
		return "Give the judge a cgroup of its own, or name a delegated one in JUDGE_CGROUP:\n" +
			"  systemd-run --user --scope -p Delegate=yes judge …\n" +
			"As root, leave out --user. With cgroup v1, it must run as root."
	case Namespaces:
		return "Allow user namespaces on Linux. On Ubuntu 24.04 and later:\n" +
			"  sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0\n" +
			"Elsewhere, check user.max_user_namespaces and kernel.unprivileged_userns_clone.\n" +
			"In a container, run on the host instead."
	case Landlock:
		return "Use Linux 5.13 or later, with landlock in the kernel's lsm= list. " +
			"On macOS, use a Linux virtual machine."
	default:
		return ""
	}
}
