package sandbox

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/judge/judge/internal/util/testenv"
)

// What submissions may and may not do is tested through the engine, with both kinds of server.

var smallLimits = Limits{
	CPU: 30 * time.Second, Wall: 30 * time.Second, Memory: 64 << 20, Output: 1 << 20, Disk: 1 << 20,
}

func hostAt(t *testing.T, level Level, starting Starting) *Host {
	host, err := NewHost(level, t.TempDir(), starting)
	if err != nil {
		testenv.LackingLevel(t, string(level), err)
	}
	t.Cleanup(host.Close)
	return host
}

func newPool(t *testing.T, level Level, config Config) *Pool {
	pool := hostAt(t, level, Directly).NewPool(config)
	t.Cleanup(pool.Close)
	return pool
}

func shell(t *testing.T, pool *Pool, script string) (Usage, string) {
	t.Helper()
	var output strings.Builder
	command := Command{Args: []string{"/bin/sh", "-c", script}, Stdout: &output, Stderr: &output}
	usage, err := pool.Run(t.Context(), command)
	if err != nil {
		t.Error(err)
	}
	return usage, output.String()
}

func TestBoxIsKeptUntilItIsWrittenIn(t *testing.T) {
	for _, level := range Levels() {
		t.Run(string(level), func(t *testing.T) {
			pool := newPool(t, level, Config{Limits: smallLimits})
			for script, kept := range map[string]int{"exit 3": 1, ": > file": 0, ": > file; exec rm file": 0} {
				shell(t, pool, script)
				if len(pool.idle) != kept {
					t.Errorf("after %q, %d boxes are kept", script, len(pool.idle))
				}
			}
			_, err := pool.Run(t.Context(), Command{Args: []string{"/bin/absent"}})
			if refusal, ok := errors.AsType[*StartError](err); !ok || refusal.Errno != syscall.ENOENT {
				t.Errorf("running a program that is not there: %v", err)
			}
		})
	}
}

func TestSecretsWithinAToolchainStayHidden(t *testing.T) {
	for _, level := range []Level{Full, Namespaces, Landlock} {
		t.Run(string(level), func(t *testing.T) {
			dir := t.TempDir()
			for _, name := range []string{"real/lib/tool", "real/course/answer", "real/lib/judge"} {
				path := filepath.Join(dir, name)
				if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
					t.Fatal(err)
				}
				if err := os.WriteFile(path, []byte(filepath.Base(name)+";"), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			if err := os.Symlink("real", dir+"/link"); err != nil {
				t.Fatal(err)
			}
			pool := newPool(t, level, Config{
				Limits: smallLimits, Toolchain: []string{dir + "/link", dir + "/absent"},
				Hide: []string{dir + "/link/course", dir + "/real/lib/judge"},
			})
			_, got := shell(t, pool, "cd "+dir+"/link; exec cat lib/tool course/answer lib/judge 2>/dev/null")
			if got != "tool;" {
				t.Errorf("the command read %q", got)
			}
		})
	}
}

func TestOpenDescriptorsOfTheJudgeAreNotInherited(t *testing.T) {
	fd, err := syscall.Open(os.DevNull, syscall.O_RDONLY, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer closeFDs(fd)
	pool := newPool(t, "", Config{Limits: smallLimits})
	script := `i=3; while [ $i -lt 100 ]; do [ -e /dev/fd/$i ] && echo $i; i=$((i+1)); done; ` +
		`[ -e /dev/fd/1 ] && echo listed`
	if _, got := shell(t, pool, script); got != "listed\n" {
		t.Errorf("open descriptors: %q", got)
	}
}

func TestWaitingForTheCPUIsNotIdling(t *testing.T) {
	limits := smallLimits
	limits.Wall = 500 * time.Millisecond
	pool := newPool(t, "", Config{Limits: limits})
	var runs sync.WaitGroup
	runs.Go(func() {
		if usage, _ := shell(t, pool, "exec sleep 60"); usage.Breaches != OverWall {
			t.Errorf("a sleeper: %+v", usage)
		}
	})
	// With three for each CPU, they starve each other.
	starved := make([]bool, 3*runtime.NumCPU())
	for i := range starved {
		runs.Go(func() {
			usage, _ := shell(t, pool, "while :; do :; done")
			starved[i] = usage.Breaches == Starved
		})
	}
	runs.Wait()
	if !slices.Contains(starved, true) {
		t.Error("no run was reported as starved")
	}
}

func TestObserveWithPS(t *testing.T) {
	if _, err := os.Stat("/bin/ps"); err != nil {
		testenv.Lacking(t, "ps is not installed")
	}
	parent := exec.Command("/bin/sh", "-c", "sleep 60 & echo; read line; kill $!")
	stop, _ := parent.StdinPipe()
	started, _ := parent.StdoutPipe()
	if err := parent.Start(); err != nil {
		t.Fatal(err)
	}
	_, _ = started.Read(make([]byte, 1))
	if seen := observeWithPS(parent.Process.Pid); seen.tasks != 1 || seen.largest == 0 {
		t.Errorf("one child is seen as %+v", seen)
	}
	if err := errors.Join(stop.Close(), parent.Wait()); err != nil {
		t.Error(err)
	}
	clocks := map[string]time.Duration{"0:01.50": 1500 * time.Millisecond, "01:02:03": 3723 * time.Second}
	for clock, want := range clocks {
		if got := parseClock(clock); got != want {
			t.Errorf("%s is read as %v", clock, got)
		}
	}
}
