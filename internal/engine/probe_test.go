package engine_test

import (
	"bufio"
	"bytes"
	"fmt"
	"net"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/problem"
)

// probe is a submission that tries the operation on its standard input, and
// prints "done" or "denied". It has a twin in testdata/probe.py.
func probe() {
	line, _ := bufio.NewReader(os.Stdin).ReadString('\n')
	op, arg, _ := strings.Cut(strings.TrimSpace(line), " ")
	if attempt(op, arg) != nil {
		fmt.Println("denied")
	} else {
		fmt.Println("done")
	}
}

func onlyError[T any](_ T, err error) error { return err }

func attempt(op, arg string) error {
	n, _ := strconv.Atoi(arg)
	sleeper := func() *exec.Cmd { return &exec.Cmd{Path: "/bin/sleep", Args: []string{arg, "60"}, Stdout: os.Stdout} }
	self := func(line string) *exec.Cmd { return &exec.Cmd{Path: os.Args[0], Stdin: strings.NewReader(line)} }
	switch op {
	case "read":
		file, err := os.Open(strings.ReplaceAll(arg, "PARENT", strconv.Itoa(os.Getppid())))
		if err != nil {
			return err
		}
		return onlyError(file.Read(make([]byte, 1)))
	case "list":
		if entries, _ := os.ReadDir(arg); len(entries) == 0 {
			return os.ErrNotExist
		}
	case "write":
		return os.WriteFile(arg, []byte("changed"), 0o644)
	case "chmod":
		return os.Chmod(arg, 0o777)
	case "truncate":
		return os.Truncate(arg, 0)
	case "tcp":
		return onlyError(net.Dial("tcp", "127.0.0.1:"+arg))
	case "unix":
		return onlyError(net.Dial("unix", arg))
	case "signal":
		return syscall.Kill(n, syscall.SIGUSR1)
	case "attack-parent":
		for signal := range syscall.Signal(65) {
			_ = syscall.Kill(os.Getppid(), signal)
		}
	case "env":
		if os.Getenv(arg) == "" {
			return os.ErrNotExist
		}
	case "fd":
		if got, _ := syscall.Read(n, make([]byte, 1)); got <= 0 {
			return os.ErrNotExist
		}
	case "chroot":
		return syscall.Chroot("/")
	case "unshare":
		return exec.Command("/usr/bin/unshare", "--user", "/bin/true").Run()
	case "linger":
		child := sleeper()
		child.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
		return child.Start()
	case "fork":
		for range 600 {
			_ = sleeper().Start()
		}
		time.Sleep(time.Minute)
	case "touch", "hold":
		data := bytes.Repeat([]byte("x"), n<<20)
		if op == "hold" {
			time.Sleep(time.Minute)
		}
		runtime.KeepAlive(data)
	case "share":
		for range 4 {
			_ = self("hold " + arg).Start()
		}
		time.Sleep(time.Minute)
	case "spin":
		seconds, _ := strconv.ParseFloat(arg, 64)
		for used := (syscall.Rusage{}); float64(used.Utime.Nano()+used.Stime.Nano()) < seconds*1e9; {
			_ = syscall.Getrusage(syscall.RUSAGE_SELF, &used)
		}
	case "spin-unwaited":
		signal.Ignore(syscall.SIGCHLD)
		for range 20 {
			_ = attempt("spin-child", arg) // there is no status to wait for
		}
	case "spin-child":
		return self("spin " + arg).Run()
	}
	return nil
}

// eachProbe runs a test at every level, with the probe that each kind of server forks.
func eachProbe(t *testing.T, test func(t *testing.T, e *engine.Engine, probe *submission.Submission)) {
	eachLevel(t, func(t *testing.T, e *engine.Engine) {
		if testing.Short() && e.Host().Level() != engineAt(t, "").Host().Level() {
			t.Skip("-short probes only the strongest level")
		}
		t.Run("binary", func(t *testing.T) {
			test(t, e, need[*submission.Submission](t)(submission.Open(need[string](t)(os.Executable()))))
		})
		t.Run("python", func(t *testing.T) {
			needLanguage(t, e, "python")
			test(t, e, pythonProbe(t))
		})
	})
}

func pythonProbe(t *testing.T) *submission.Submission {
	source := need[[]byte](t)(testdata.ReadFile("testdata/probe.py"))
	return submission.FromSource("probe.py", string(source))
}

// probing returns a problem with a case for each operation, which passes if the probe prints the answer.
func probing(answer string, operations ...string) *problem.Problem {
	p := problem.Plain("probe")
	p.Limits.Time = 30 * time.Second
	for _, operation := range operations {
		c := &problem.Case{Name: operation, Input: problem.Literal(operation), Output: problem.Literal(answer)}
		p.Cases = append(p.Cases, c)
	}
	return p
}
