package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

func execute(command *exec.Cmd) error {
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%.2000s", command, err, output)
	}
	return nil
}

func (b *bench) path(name string) string { return filepath.Join(b.dir, name) }

// write makes files in the benchmark's folder, which is a course.
func (b *bench) write(files map[string]string) error {
	for name, contents := range files {
		if err := os.MkdirAll(filepath.Dir(b.path(name)), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(b.path(name), []byte(contents), 0o644); err != nil {
			return err
		}
	}
	return nil
}

// buildGo builds NAME from its source.
func (b *bench) buildGo(name, source string) error {
	if err := b.write(map[string]string{name + ".go": source}); err != nil {
		return err
	}
	build := exec.Command("go", "build", "-o", name, name+".go")
	build.Dir = b.dir
	return execute(build)
}

// buildWithSpec builds a Go program, and writes the spec of a problem to judge it on.
func (b *bench) buildWithSpec(program, source, problem, spec string) error {
	if err := b.buildGo(program, source); err != nil {
		return err
	}
	return b.write(map[string]string{"problems/" + problem + ".yaml": spec})
}

// oneCaseProblems are the two kinds of problem on which a newly edited source is timed.
var oneCaseProblems = []struct{ name, problem string }{{"program", "one-sum"}, {"function", "one-add"}}

func (b *bench) writeOneCaseSpecs() error {
	return b.write(map[string]string{"problems/one-sum.yaml": sumSpec(1), "problems/one-add.yaml": addSpec(1)})
}

// judgeCommand is the whole of judge run, which fails unless the submission is accepted.
func (b *bench) judgeCommand(problem, submission string, jobs int) *exec.Cmd {
	return exec.Command(b.judge, "run", "--course", b.dir, "--isolation", b.isolation,
		"--jobs", fmt.Sprint(jobs), problem, b.path(submission))
}

func (b *bench) judging(problem, submission string, jobs int) func() error {
	return func() error { return execute(b.judgeCommand(problem, submission, jobs)) }
}

func sumInput(i int) string  { return fmt.Sprintf("%d 1\n", i) }
func sumOutput(i int) string { return fmt.Sprintf("%d\n", i+1) }

// sumSpec has n cases on standard input, and addSpec the same as calls.
func sumSpec(n int) string {
	var spec strings.Builder
	for i := range n {
		fmt.Fprintf(&spec, "- {input: %q, output: %q}\n", sumInput(i), sumOutput(i))
	}
	return "hidden:\n" + spec.String()
}

func addSpec(n int) string {
	var spec strings.Builder
	for i := range n {
		fmt.Fprintf(&spec, "- {args: [%d, 1], returns: %d}\n", i, i+1)
	}
	const functions = "functions: [{name: add, params: [{name: a, type: int}, {name: b, type: int}], returns: int}]\n"
	return functions + "hidden:\n" + spec.String()
}

const sumSource = `package main

import "fmt"

func add(a, b int) int { return a + b }

func main() {
	var a, b int
	fmt.Scan(&a, &b)
	fmt.Println(add(a, b))
}
`

// loop starts a command for each of n sums, and checks what it prints. Its
// environment is small, as the sandbox's is.
func loop(n int, env []string, args ...string) func() error {
	return func() error {
		for i := range n {
			command := exec.Command(args[0], args[1:]...)
			var stdout bytes.Buffer
			command.Stdin = strings.NewReader(sumInput(i))
			command.Stdout = &stdout
			command.Env = append(env, "LANG=C.UTF-8")
			if err := command.Run(); err != nil || stdout.String() != sumOutput(i) {
				return errors.Join(fmt.Errorf("%s printed %q", command, &stdout), err)
			}
		}
		return nil
	}
}

// peakMemory runs a command and returns its own peak resident size, in MiB.
// wait4 would count the largest child too, so /proc is sampled instead.
func peakMemory(command *exec.Cmd) (mebibytes float64, err error) {
	if err := command.Start(); err != nil {
		return 0, err
	}
	ended := make(chan error)
	go func() { ended <- command.Wait() }()
	ticks := time.Tick(2 * time.Millisecond)
	for {
		select {
		case err := <-ended:
			return mebibytes, err
		case <-ticks:
			status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", command.Process.Pid))
			_, rest, _ := bytes.Cut(status, []byte("VmHWM:"))
			var kibibytes float64
			if _, err := fmt.Sscan(string(rest), &kibibytes); err == nil {
				mebibytes = max(mebibytes, kibibytes/1024)
			}
		}
	}
}
