//go:build linux

package sandbox

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/sys/unix"

	"github.com/judge/judge/internal/util/testenv"
)

func TestOwnCgroups(t *testing.T) {
	got := ownCgroups("5:cpu,cpuacct:/docker/abc/job\n4:memory:/elsewhere\n3:pids:/../up\n0::/user.slice/a:b.scope\n", `
30 25 0:26 /docker/abc /sys/fs/cgroup/cpu,cpuacct rw shared:9 - cgroup cgroup rw,cpu,cpuacct
31 25 0:27 /docker/abc /sys/fs/cgroup/memory rw - cgroup cgroup rw,memory
32 25 0:28 / /sys/fs/cgroup/pids rw - cgroup cgroup rw,pids
33 25 0:29 / /sys/fs/cgroup/unified rw - cgroup2 cgroup2 rw,nsdelegate
`)
	want := map[string]string{
		"cpu":     "/sys/fs/cgroup/cpu,cpuacct/job",
		"cpuacct": "/sys/fs/cgroup/cpu,cpuacct/job",
		"":        "/sys/fs/cgroup/unified/user.slice/a:b.scope",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

// A libc tries a new call first, and falls back only on ENOSYS.
func TestUnknownCallsFailAsOnAnOlderKernel(t *testing.T) {
	perl := testenv.NeedTool(t, "/usr/bin/perl")
	for _, level := range []Level{Namespaces, Landlock} {
		t.Run(string(level), func(t *testing.T) {
			pool := newPool(t, level, Config{Limits: smallLimits})
			// These have one number on every architecture, and the kernel's own answer would be another error.
			// They are clone3, openat2, io_uring_setup and pidfd_send_signal.
			for _, number := range []string{"435", "437", "425", "424"} {
				_, got := shell(t, pool, "exec "+perl+" -e 'syscall("+number+", 0, 0, 0, 0); print $!'")
				if !strings.EqualFold(got, unix.ENOSYS.Error()) {
					t.Errorf("call %s: %q", number, got)
				}
			}
		})
	}
}
