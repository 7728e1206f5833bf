package sandbox

import (
	"os"
	"regexp"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// confinementOf describes a box's server from outside, and a command from inside.
func confinementOf(t *testing.T, host *Host) (facts []string) {
	pool := host.NewPool(Config{Limits: smallLimits})
	defer pool.Close()
	_, inside := shell(t, pool, "echo $PPID; ls /proc/self/fd; cat /proc/self/[ug]id_map /proc/self/cgroup; "+
		"grep -E '^(Cap|Seccomp|NoNew|[UG]id|Groups)' /proc/self/status")
	facts = strings.Split(regexp.MustCompile(`judge-\d+-\w+`).ReplaceAllString(inside, "box"), "\n")
	dir := procDir(pool.idle[0].server.pid)
	for _, kind := range []string{"user", "mnt", "pid", "net", "ipc", "uts"} {
		own, _ := os.Readlink("/proc/self/ns/" + kind)
		if its, _ := os.Readlink(dir + "/ns/" + kind); its == own {
			facts = append(facts, "it shares the namespace "+kind)
		}
	}
	return facts
}

func TestALaunchedServerIsConfinedAsAnyOther(t *testing.T) {
	for _, level := range []Level{Full, Namespaces} {
		t.Run(string(level), func(t *testing.T) {
			direct := confinementOf(t, hostAt(t, level, Directly))
			launched := confinementOf(t, hostAt(t, level, ThroughLauncher))
			if difference := cmp.Diff(direct, launched); difference != "" || direct[0] != "1" {
				t.Errorf("the command's parent is %s, and the differences are:\n%s", direct[0], difference)
			}
		})
	}
}

func TestALauncherEndsWithItsBox(t *testing.T) {
	host := hostAt(t, Namespaces, ThroughLauncher)
	for _, isKilled := range []bool{false, true} {
		box, err := host.Open(t.Context(), Config{Limits: smallLimits})
		if err != nil {
			t.Fatal(err)
		}
		server := box.server.pid
		launcher := int(readStat(procDir(server)).sum(statParent))
		if name := string(readProc(procDir(launcher) + "/cmdline")); !strings.HasPrefix(name, launcherName) {
			t.Errorf("the server's parent is %q", name)
		}
		if isKilled {
			_ = box.server.kill()
			// This would hang if the launcher had kept the server's end of the socket.
			if _, err := box.Run(t.Context(), Command{Args: []string{"/bin/true"}}); err == nil {
				t.Error("a server that was killed ran a command")
			}
		}
		box.Close()
		host.Close()
		if len(readStat(procDir(server)))+len(readStat(procDir(launcher))) > 0 {
			t.Errorf("the server or its launcher is left (killed: %v)", isKilled)
		}
	}
}

func TestALauncherSaysWhyItsServerCannotStart(t *testing.T) {
	hostAt(t, Namespaces, Directly)
	null, err := os.Open(os.DevNull)
	if err != nil {
		t.Fatal(err)
	}
	defer null.Close()
	server := serverCommand(null, null)
	if err := prepareServer(server, &setup{Level: Namespaces}, nil); err != nil {
		t.Fatal(err)
	}
	server.SysProcAttr.UidMappings[0].Size = 0 // the kernel refuses that
	if _, err := launch(server); err == nil || err.Error() != "user namespaces are refused: invalid argument" {
		t.Errorf("the error is %v", err)
	}
}

func TestALauncherLeavesNoDescriptor(t *testing.T) {
	// A collection would close what is forgotten.
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	host := hostAt(t, Namespaces, ThroughLauncher)
	host.Close()
	before := len(subdirs("/proc/self/fd"))
	for range 3 {
		box, err := host.Open(t.Context(), Config{Limits: smallLimits})
		if err != nil {
			t.Fatal(err)
		}
		box.Close()
	}
	host.Close()
	if after := len(subdirs("/proc/self/fd")); after > before {
		t.Errorf("%d descriptors were open, and now %d are", before, after)
	}
}
