package sandbox

import (
	"crypto/rand"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/judge/judge/internal/util/testenv"
)

// These tests show that what a command may do with its own sockets, files and processes reaches no others.

// connect is a command that prints whether a Unix socket answers. @ starts an abstract name.
func connect(perl, address string) string {
	return perl + ` -MSocket -e '($name = shift) =~ s/^@/\0/; socket(S, AF_UNIX, SOCK_STREAM, 0); ` +
		`print connect(S, pack("S", AF_UNIX) . $name) ? "yes" : "no"' ` + address
}

func listen(t *testing.T, address string) string {
	listener, err := net.Listen("unix", address)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	if address[0] != '@' {
		if err := os.Chmod(address, 0o777); err != nil {
			t.Fatal(err)
		}
	}
	return address
}

// openFolder makes a folder that anyone may use. Its path is short, as a socket's must be.
func openFolder(t *testing.T) string {
	dir, err := os.MkdirTemp("", "s")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { os.RemoveAll(dir) })
	if err := os.Chmod(dir, 0o777); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestSocketsOutsideTheBoxStayClosed(t *testing.T) {
	perl := testenv.NeedTool(t, "/usr/bin/perl")
	for _, level := range Levels() {
		t.Run(string(level), func(t *testing.T) {
			// With no isolation they answer, which shows that the test can fail.
			want := "no"
			if level == LimitsOnly {
				want = "yes"
			}
			toolchain := openFolder(t)
			addresses := []string{
				listen(t, "@"+rand.Text()), listen(t, openFolder(t)+"/s"), listen(t, toolchain+"/early"),
			}
			pool := newPool(t, level, Config{Limits: smallLimits, Toolchain: []string{toolchain}})
			shell(t, pool, ":")
			if landlockVersion() >= landlockSockets {
				addresses = append(addresses, listen(t, toolchain+"/late"))
			}
			for _, address := range addresses {
				if _, got := shell(t, pool, connect(perl, address)); got != want {
					t.Errorf("connecting to %s: %q", address, got)
				}
			}
			if level.hasNamespaces() {
				if _, got := shell(t, pool, "[ -S "+toolchain+"/early ] || echo hidden"); got != "hidden\n" {
					t.Error("on an older kernel, a socket within a toolchain would answer")
				}
			}
		})
	}
}

// writerFunc lets a test act when a command prints.
type writerFunc func([]byte)

func (f writerFunc) Write(p []byte) (int, error) {
	f(p)
	return len(p), nil
}

func TestSocketsOfAnotherBoxStayClosed(t *testing.T) {
	perl := testenv.NeedTool(t, "/usr/bin/perl")
	for _, level := range []Level{Full, Namespaces} {
		t.Run(string(level), func(t *testing.T) {
			pool := newPool(t, level, Config{Limits: smallLimits})
			name := rand.Text()
			both := connect(perl, "@"+name) + "; " + connect(perl, "/sandbox/work/s")
			script := `use Socket; $| = 1;
				for $name ("\0$ARGV[0]", "/sandbox/work/s") {
					socket(my $s, AF_UNIX, SOCK_STREAM, 0);
					bind($s, pack("S", AF_UNIX) . $name) && listen($s, 5) or die $!;
					push @kept, $s;
				}
				print scalar qx($ARGV[1]); sleep 60`
			var own, others string
			stop := make(chan struct{})
			tryFromOutside := func(printed []byte) {
				own = string(printed)
				_, others = shell(t, pool, both)
				close(stop)
			}
			command := Command{
				Args: []string{perl, "-e", script, name, both}, Stdout: writerFunc(tryFromOutside), Stop: stop,
			}
			if _, err := pool.Run(t.Context(), command); err != nil || own != "yesyes" || others != "nono" {
				t.Errorf("its own box: %q; another: %q; %v", own, others, err)
			}
		})
	}
}

func TestOnlyItsOwnFilesChange(t *testing.T) {
	perl := testenv.NeedTool(t, "/usr/bin/perl")
	for _, level := range []Level{Full, Namespaces, Landlock} {
		t.Run(string(level), func(t *testing.T) {
			toolchain := openFolder(t)
			outside := filepath.Join(toolchain, "file")
			if err := os.WriteFile(outside, []byte("kept"), 0o644); err != nil {
				t.Fatal(err)
			}
			var before, after unix.Stat_t
			if err := unix.Stat(outside, &before); err != nil {
				t.Fatal(err)
			}
			pool := newPool(t, level, Config{Limits: smallLimits, Toolchain: []string{toolchain}})
			_, got := shell(t, pool, fmt.Sprintf(`exec 2>/dev/null 5<%[1]s
				echo text > own; ln -s %[1]s soft; ln %[1]s hard
				for f in own %[1]s soft hard ../../../../../../../../..%[1]s /proc/self/fd/5; do
					%[2]s -e '$f = shift; chmod 0700, $f; truncate $f, 0; open F, $f; chmod 0700, \*F' $f
					touch -c -h -d @5 $f; touch -c -d @5 $f
				done
				stat -c '%%a %%s %%Y' own`, outside, perl))
			if got != "700 0 5\n" && landlockVersion() >= landlockTruncation {
				t.Errorf("its own file is %q", got)
			}
			err := unix.Stat(outside, &after)
			if err != nil || after.Mode != before.Mode || after.Size != before.Size || after.Mtim != before.Mtim {
				t.Errorf("a file of the machine changed from %+v to %+v: %v", before, after, err)
			}
		})
	}
}

func TestSettingDatesHidesNoChange(t *testing.T) {
	for _, level := range []Level{Full, Namespaces, Landlock} {
		t.Run(string(level), func(t *testing.T) {
			pool := newPool(t, level, Config{Limits: smallLimits})
			shell(t, pool, ": > file; touch -d @0 .")
			shell(t, pool, "chmod 500 .")
			if _, got := shell(t, pool, "ls; : > new"); got != "" {
				t.Errorf("the next command found %q", got)
			}
		})
	}
}

func TestOnlyItsOwnProcessesAreSignalled(t *testing.T) {
	other := exec.CommandContext(t.Context(), "sleep", "60")
	if err := other.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = other.Wait() })
	pool := newPool(t, Landlock, Config{Limits: smallLimits})
	// Signal 0 only asks whether a signal would be allowed.
	script := fmt.Sprintf(`exec 2>/dev/null; sleep 60 &
		kill -0 $! && echo child; kill -0 $PPID && echo server; kill -0 %d && echo other`, other.Process.Pid)
	if _, got := shell(t, pool, script); got != "child\n" {
		t.Errorf("it may signal %q", got)
	}
}

func TestWaitingForTheJudgeIsNotIdling(t *testing.T) {
	testenv.Slow(t)
	limits := smallLimits
	limits.Wall = 300 * time.Millisecond
	pool := newPool(t, "", Config{Limits: limits})
	slowJudge := writerFunc(func([]byte) { time.Sleep(50 * time.Millisecond) })
	for script, want := range map[string]Breach{
		"exec cat /dev/zero >&2":                   OverOutput,
		"while :; do echo x >&2; sleep 0.01; done": OverWall,
	} {
		command := Command{Args: []string{"/bin/sh", "-c", script}, Stderr: slowJudge, Patience: time.Minute}
		usage, err := pool.Run(t.Context(), command)
		if err != nil || usage.Breaches != want {
			t.Errorf("%s: %+v, %v", script, usage, err)
		}
	}
}

// The first command of a pipeline often ends while the shell's next fork waits at the gate.
func TestAChildThatEndsInterruptsNoFork(t *testing.T) {
	pool := newPool(t, Landlock, Config{Limits: smallLimits})
	if usage, got := shell(t, pool, "for i in $(seq 100); do : | : | :; done"); !usage.OK() || got != "" {
		t.Errorf("%+v: %q", usage, got)
	}
}

func TestToolchainUnderTmpLeavesTmpWritable(t *testing.T) {
	toolchain := openFolder(t)
	if filepath.Dir(toolchain) != "/tmp" {
		t.Skip("TMPDIR is not /tmp")
	}
	for _, level := range []Level{Full, Namespaces} {
		t.Run(string(level), func(t *testing.T) {
			pool := newPool(t, level, Config{Limits: smallLimits, Toolchain: []string{toolchain}})
			script := fmt.Sprintf(`exec 2>/dev/null; cat /tmp/file; echo left > /tmp/file && echo wrote
				[ -d %[1]s ] && ! touch %[1]s/new && echo read-only`, toolchain)
			for range 2 {
				if _, got := shell(t, pool, script); got != "wrote\nread-only\n" {
					t.Errorf("got %q", got)
				}
			}
		})
	}
}
