package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"runtime"
	"strings"
	"time"

	"github.com/judge/judge/internal/language/golang"
	"github.com/judge/judge/internal/problem"
)

// rival is another way to run the same cases. The judge must beat it by target, if that is not 0.
type rival struct {
	name   string
	run    func() error
	target float64
}

func (b *bench) compare(work string, judge func() error, rivals ...rival) error {
	contenders := []func() error{judge}
	for _, r := range rivals {
		contenders = append(contenders, r.run)
	}
	times, err := b.race(contenders...)
	for i := 1; i < len(times); i++ {
		b.reportTime(work, times[0], rivals[i-1].name, times[i], rivals[i-1].target)
	}
	return err
}

func (b *bench) trivialBinary() error {
	const n = 500
	if err := b.buildWithSpec("sum", sumSource, "sum", sumSpec(n)); err != nil {
		return err
	}
	// The judge's settings make Go start faster, so every rival gets them too.
	env := golang.RuntimeEnv(problem.DefaultLimits())
	peers, err := b.peers(n, env, nil, 1, b.path("sum"))
	if err != nil {
		return err
	}
	return b.compare("500 trivial cases, Go binary", b.judging("sum", "sum", 1),
		append([]rival{{"a plain loop", loop(n, env, b.path("sum")), 1.5}}, peers...)...)
}

func (b *bench) trivialPython() error {
	const n, work = 200, "200 trivial cases, Python function"
	// A version manager's shim would make the loop many times slower.
	const printPaths = "import sys; print(sys.executable); print(sys.base_prefix, end='')"
	found, err := exec.Command("python3", "-c", printPaths).Output()
	if err != nil {
		b.skip(work, "python3 is not installed")
		return nil
	}
	python, prefix, _ := strings.Cut(string(found), "\n")
	const source = "def add(a, b):\n    return a + b\n\n" +
		"if __name__ == '__main__':\n    print(add(*map(int, input().split())))\n"
	if err := b.write(map[string]string{"problems/add.yaml": addSpec(n), "add.py": source}); err != nil {
		return err
	}
	// With -S, installed packages cannot slow the rivals' start.
	peers, err := b.peers(n, nil, []string{prefix}, 0, python, "-S", b.path("add.py"))
	if err != nil {
		return err
	}
	plain := rival{"a plain loop", loop(n, nil, python, "-S", b.path("add.py")), 0.5}
	return b.compare(work, b.judging("add", "add.py", 1), append([]rival{plain}, peers...)...)
}

func (b *bench) editedSource() error {
	if err := b.writeOneCaseSpecs(); err != nil {
		return err
	}
	// The edit reaches the machine code, so no cache can spare either side any work.
	edited := func() string {
		body := fmt.Sprintf("{ if a == -%d { return 0 }; return", time.Now().UnixNano())
		return strings.Replace(sumSource, "{ return", body, 1)
	}
	for _, kind := range oneCaseProblems {
		judge := func() error {
			if err := b.write(map[string]string{"mine.go": edited()}); err != nil {
				return err
			}
			return b.judging(kind.problem, "mine.go", 1)()
		}
		build := rival{"a warm `go build`", func() error { return b.buildGo("edited", edited()) }, 0.6}
		if err := b.compare("a newly edited Go "+kind.name+", one case", judge, build); err != nil {
			return err
		}
	}
	return nil
}

// scale compares the problems NAME-10 and NAME-1, in time and in the judge's memory.
func (b *bench) scale(work, base, name, submission string) error {
	large, small := name+"-10", name+"-1"
	smaller := rival{base, b.judging(small, submission, 1), 11}
	if err := b.compare(work+", time", b.judging(large, submission, 1), smaller); err != nil {
		return err
	}
	more, err := peakMemory(b.judgeCommand(large, submission, 1))
	if err != nil {
		return err
	}
	less, err := peakMemory(b.judgeCommand(small, submission, 1))
	if err != nil {
		return err
	}
	if less == 0 {
		b.skip(work+", the judge's memory", "there is no /proc")
		return nil
	}
	b.report(work+", the judge's memory", "%.1f MiB", more, base, less, 2)
	return nil
}

func (b *bench) moreCases() error {
	if err := b.write(map[string]string{"problems/cases-1.yaml": sumSpec(500)}); err != nil {
		return err
	}
	if err := b.buildWithSpec("sum", sumSource, "cases-10", sumSpec(5000)); err != nil {
		return err
	}
	return b.scale("5,000 cases", "500 cases", "cases", "sum")
}

const linesSource = `package main

import ("bufio"; "fmt"; "os")

func main() {
	var n int
	fmt.Scan(&n)
	out := bufio.NewWriter(os.Stdout)
	for range n {
		out.WriteString("123456789\n")
	}
	out.Flush()
}
`

func (b *bench) moreOutput() error {
	err := b.buildGo("lines", linesSource)
	for name, lines := range map[string]int{"output-1": 1e6, "output-10": 1e7} {
		// The answer differs in its white space from the start, so every token is compared.
		err = errors.Join(err, b.write(map[string]string{
			"problems/" + name + ".yaml": "limits: {time: 20s}",
			"cases/" + name + "/1.in":    fmt.Sprintln(lines),
			"cases/" + name + "/1.ans":   strings.Repeat("123456789 ", lines),
		}))
	}
	if err != nil {
		return err
	}
	return b.scale("100 MB of output", "10 MB", "output", "lines")
}

func (b *bench) twoJobs() error {
	const body = "{ x := 1; for range 60_000_000 { x = x*31 + a }; if x == 7 { return 0 }; return"
	busy := strings.Replace(sumSource, "{ return", body, 1)
	if err := b.buildWithSpec("busy", busy, "busy", sumSpec(20)); err != nil {
		return err
	}
	oneJob := rival{"`--jobs 1`", b.judging("busy", "busy", 1), 0.6}
	return b.compare("20 CPU-bound cases, `--jobs 2`", b.judging("busy", "busy", 2), oneJob)
}

const spinSource = `package main

import ("fmt"; "syscall")

func main() {
	var a, b int
	fmt.Scan(&a, &b)
	for used := (syscall.Rusage{}); used.Utime.Nano()+used.Stime.Nano() < 100e6; {
		syscall.Getrusage(syscall.RUSAGE_SELF, &used)
	}
	fmt.Println(a + b)
}
`

// busyMachine counts the verdicts of a program that uses half its time, while other programs keep every CPU busy.
func (b *bench) busyMachine() error {
	const n = 200
	if err := b.buildWithSpec("spin", spinSource, "half", "limits: {time: 200ms}\n"+sumSpec(n)); err != nil {
		return err
	}
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	for range runtime.NumCPU() {
		go func() {
			for ctx.Err() == nil {
				continue
			}
		}()
	}
	judge := b.judgeCommand("half", "spin", runtime.NumCPU())
	judge.Args = append(judge.Args, "--json")
	output, failure := judge.Output()
	var judged struct{ Passed float64 }
	if err := json.Unmarshal(output, &judged); err != nil {
		return errors.Join(failure, err)
	}
	verdict := "all, met"
	if judged.Passed != n {
		verdict = "all, MISSED"
		b.missed = true
	}
	fmt.Printf("| half the time limit, every CPU busy | %.0f accepted | %d cases | %.2f× | %s |\n",
		judged.Passed, n, judged.Passed/n, verdict)
	return nil
}
