package engine_test

import (
	"crypto/rand"
	"fmt"
	"net"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/sandbox"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/testenv"
)

func TestIsolationAndMeasuresAsAnOrdinaryUser(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	needLinux(t)
	testenv.RerunAsUser(t, "^(TestIsolation|TestMeasure)[^A]")
}

// plant writes a file that anyone could read and write, but for the sandbox.
func plant(t *testing.T, dir, name string) string {
	path := filepath.Join(dir, name)
	must(t, os.WriteFile(path, []byte("secret"), 0o666))
	must(t, os.Chmod(path, 0o666))
	must(t, os.Chmod(dir, 0o777))
	must(t, os.Chmod(filepath.Dir(dir), 0o777)) // the parent that t.TempDir made
	return path
}

// verdictOfProtection is WA where there is none, which shows that the probes can succeed.
func verdictOfProtection(e *engine.Engine) result.Verdict {
	if e.Host().Level() == sandbox.LimitsOnly {
		return result.WA
	}
	return result.AC
}

func TestIsolationKeepsASubmissionIn(t *testing.T) {
	needLinux(t)
	t.Setenv("JUDGE_TEST_SECRET", "1")
	eachProbe(t, func(t *testing.T, e *engine.Engine, probe *submission.Submission) {
		course := t.TempDir()
		home := t.TempDir()
		t.Setenv("HOME", home)
		answer := plant(t, course, "1.ans")
		tcp := need[net.Listener](t)(net.Listen("tcp", "127.0.0.1:0"))
		defer tcp.Close()
		socketDir := need[string](t)(os.MkdirTemp("", "s")) // short, as a socket's path must be
		defer os.RemoveAll(socketDir)
		unix := need[net.Listener](t)(net.Listen("unix", filepath.Join(socketDir, "s")))
		defer unix.Close()
		signals := make(chan os.Signal, 1)
		signal.Notify(signals, syscall.SIGUSR1)
		defer signal.Stop(signals)

		operations := []string{
			"read " + answer, "list " + course, "read " + plant(t, home, ".netrc"), "list " + e.CacheDir(),
			"write " + filepath.Join(course, "new"), "write " + plant(t, course, "a"),
			"truncate " + plant(t, course, "b"),
			"read " + need[string](t)(os.Executable()), "read /proc/PARENT/exe", "read /proc/PARENT/maps",
			fmt.Sprint("tcp ", tcp.Addr().(*net.TCPAddr).Port), "unix " + unix.Addr().String(),
		}
		// In a namespace a small id would name one of the box's own threads.
		if os.Getpid() > 50 {
			operations = append(operations, fmt.Sprint("signal ", os.Getpid()))
			operations = append(operations, fmt.Sprintf("read /proc/%d/environ", os.Getpid()))
		}
		p := probing("denied", operations...)
		p.Course = &problem.Course{Dir: course, FS: os.DirFS(course)}
		judged := judge(t, e, p, probe)
		for _, c := range judged.Cases {
			// With no isolation, Python's server still closes its own /proc to an ordinary user.
			mayDiffer := verdictOfProtection(e) != result.AC && strings.Contains(c.Name, "PARENT")
			if c.Verdict != verdictOfProtection(e) && !mayDiffer {
				t.Errorf("%s: got %s %s", c.Name, c.Verdict, c.Message)
			}
		}
		if e.Host().Level() == sandbox.LimitsOnly {
			<-signals
			return
		}
		judge(t, e, probing("done", "chmod "+answer), probe)
		if info := need[os.FileInfo](t)(os.Stat(answer)); info.Mode().Perm() != 0o666 || len(signals) > 0 {
			t.Errorf("the answer's mode is %v, and the judge got %d signals", info.Mode(), len(signals))
		}
		p = probing("denied", "chroot", "unshare", "env JUDGE_TEST_SECRET", "env JUDGE_GUARD",
			"write /judge-probe", "fd 3", "fd 4", "fd 5")
		wantVerdict(t, p, judge(t, e, p, probe), result.AC)
		p = probing("done", "attack-parent", "attack-parent", "write here", "read /dev/urandom")
		wantVerdict(t, p, judge(t, e, p, probe), result.AC)
	})
}

func TestIsolationHoldsWhileCompiling(t *testing.T) {
	needLinux(t)
	eachLevel(t, func(t *testing.T, like *engine.Engine) {
		course := t.TempDir()
		home := t.TempDir()
		t.Setenv("HOME", home)
		build := fmt.Sprintf(`echo "echo denied $(cat %s %s)" > out/script; touch %s/new {program}/new; :`,
			plant(t, course, "1.ans"), plant(t, home, ".netrc"), course)
		p := probing("denied", "")
		e := shellEngine(t, like, build)
		wantVerdict(t, p, judge(t, e, p, script(`:`)), verdictOfProtection(e))
		if _, err := os.Stat(filepath.Join(course, "new")); (err != nil) != (verdictOfProtection(e) == result.AC) {
			t.Errorf("writing into the course: %v", err)
		}
	})
}

func TestIsolationLetsNothingPassBetweenCases(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	needLinux(t)
	eachLevel(t, func(t *testing.T, like *engine.Engine) {
		places := `. "$TMPDIR" "$HOME"`
		if like.Host().Level() != sandbox.LimitsOnly {
			places += ` /tmp /dev/shm "${0%/*}"`
		}
		source := fmt.Sprintf(`for d in %[1]s; do [ -e "$d/%[2]s" ] && exit 1; done
			for d in %[1]s; do true > "$d/%[2]s"; done; mkdir -m 0 locked; touch -d @0 . ; echo done`,
			places, rand.Text())
		p := probing("done", "1", "2", "3", "4", "5", "6", "7", "8")
		e := shellEngine(t, like, ":")
		if like.Host().Level() == sandbox.LimitsOnly {
			source = strings.Replace(source, "touch -d @0 . ;", "", 1) // hiding its tracks is not stopped here
		}
		for range 2 {
			wantVerdict(t, p, judge(t, e, p, script(source)), result.AC)
		}
	})
}

func TestIsolationLeavesNoProcess(t *testing.T) {
	testenv.Slow(t)
	needLinux(t)
	eachProbe(t, func(t *testing.T, e *engine.Engine, probe *submission.Submission) {
		marker := "sleep-" + rand.Text()
		p := probing("done", "linger "+marker, "fork "+marker)
		p.Limits.Memory = 1 << 30
		var survivors []int
		options := engine.Options{OnCase: func(result.Case) { survivors = testenv.ProcessesNamed(marker) }}
		judged := need[*result.Result](t)(e.Judge(t.Context(), p, probe, options))
		forkingStopped := strings.Contains(judged.Cases[1].Message, "processes or threads")
		if judged.Cases[0].Verdict != result.AC || !forkingStopped || len(survivors) > 0 {
			t.Errorf("%d processes are left:\n%s", len(survivors), shown(p, judged, true))
		}
	})
}
