package main

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/judge/judge/internal/engine/sandbox"
	"github.com/judge/judge/internal/util/testenv"
)

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(3 * time.Minute); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("still waiting for " + what)
		}
	}
}

func writeFiles(t *testing.T, files map[string]string) (dir string) {
	dir = t.TempDir()
	for name, contents := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(contents), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// Each of these prints "first", or else starts a child with the name that it reads and waits for ever.
var hangingPrograms = map[string]string{
	"mine.py": `import subprocess
name = input()
print(name) if name == "first" else subprocess.run([name, "600"], executable="/bin/sleep", start_new_session=True)`,
	"mine.go": `package main
import ("fmt"; "os/exec"; "syscall")
func main() {
	var name string
	if fmt.Scan(&name); name != "first" {
		child := &exec.Cmd{Path: "/bin/sleep", Args: []string{name, "600"}}
		child.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
		child.Run()
	}
	fmt.Println(name)
}`,
}

func TestNothingOutlivesTheJudge(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	if runtime.GOOS != "linux" {
		t.Skip("this test needs Linux")
	}
	// In the shared cache, the scratch folders of other tests would look like leftovers.
	cache := t.TempDir()
	for _, level := range sandbox.Levels() {
		for name, source := range hangingPrograms {
			for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGKILL} {
				t.Run(string(level)+"/"+name+"/"+signal.String(), func(t *testing.T) {
					if name != "mine.py" || signal != syscall.SIGINT {
						testenv.Slow(t)
					}
					interrupt(t, cache, level, name, source, signal)
				})
			}
		}
	}
}

func interrupt(t *testing.T, cache string, level sandbox.Level, name, source string, signal syscall.Signal) {
	if strings.HasSuffix(name, ".py") {
		testenv.NeedTool(t, "python3")
	}
	marker := "sleep-" + rand.Text()
	dir := writeFiles(t, map[string]string{
		name: source,
		"hang.yaml": "limits: {time: 300s}\n" +
			"samples: [{input: first, output: first}, {input: " + marker + ", output: x}]",
	})
	start := func(args ...string) *exec.Cmd {
		command := exec.Command("judge", append([]string{"--isolation", string(level), "run", "hang.yaml"}, args...)...)
		command.Dir = dir
		command.Env = append(os.Environ(), "JUDGE_CACHE="+cache)
		return command
	}
	// A spec is no source, so this opens the sandbox and the cache, and runs nothing.
	exit, failed := errors.AsType[*exec.ExitError](start("hang.yaml").Run())
	if failed && exit.ExitCode() == exitJudgeFailed {
		testenv.LackingLevel(t, string(level), fmt.Errorf("isolation %s is not available", level))
	}
	judge := start(name)
	stdout, err := judge.StdoutPipe()
	if err == nil {
		err = judge.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = judge.Process.Kill() }()
	for lines := bufio.NewScanner(stdout); !strings.HasPrefix(lines.Text(), "AC   sample-1"); {
		if !lines.Scan() {
			t.Fatal("the first result was not printed while the second case ran")
		}
	}
	eventually(t, "the child to start", func() bool { return len(testenv.ProcessesNamed(marker)) > 0 })
	if err := judge.Process.Signal(signal); err != nil {
		t.Fatal(err)
	}
	_ = judge.Wait() // the exit status is checked below
	if signal == syscall.SIGINT && judge.ProcessState.ExitCode() != exitInterrupted {
		t.Errorf("after Ctrl-C: %v", judge.ProcessState)
	}
	eventually(t, "the child to end", func() bool { return len(testenv.ProcessesNamed(marker)) == 0 })
	eventually(t, "the next run to clear what was left", func() bool {
		_ = start("hang.yaml").Run()
		left, _ := filepath.Glob(filepath.Join(cache, "*", "scratch", "*"))
		return len(left) == 0
	})
}
