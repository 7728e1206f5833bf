// Command bench measures the judge against its speed targets, and against
// bubblewrap and go-judge. Every figure is a ratio within one run.
//
//	go run ./internal/bench [-rounds N] [-only REGEXP] [-go-judge 127.0.0.1:5050]
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"time"
)

// bench is one run of the benchmark.
type bench struct {
	dir, judge string
	rounds     int
	isolation  string
	goJudge    string
	missed     bool
}

func main() {
	var b bench
	flag.IntVar(&b.rounds, "rounds", 5, "how many times each thing is measured")
	flag.StringVar(&b.isolation, "isolation", "auto", "the judge's level of isolation; the targets are for full")
	flag.StringVar(&b.goJudge, "go-judge", "", "the `address` of a go-judge server on loopback, to compare with")
	only := flag.String("only", "", "run only the parts whose names match this `pattern`")
	flag.Parse()
	pattern, err := regexp.Compile(*only)
	if err == nil && b.rounds < 1 {
		err = errors.New("-rounds must be 1 or more")
	}
	if err == nil {
		err = b.run(pattern)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(2)
	}
	if b.missed {
		os.Exit(1)
	}
}

func (b *bench) run(only *regexp.Regexp) (err error) {
	if b.dir, err = os.MkdirTemp("", "judge-bench-"); err != nil {
		return err
	}
	defer os.RemoveAll(b.dir)
	b.judge = filepath.Join(b.dir, "judge")
	if err := os.Setenv("JUDGE_CACHE", filepath.Join(b.dir, "cache")); err != nil {
		return err
	}
	if err := os.Setenv("CGO_ENABLED", "0"); err != nil {
		return err
	}
	build := exec.Command("go", "build", "-o", b.judge, "github.com/judge/judge/cmd/judge")
	if err := execute(build); err != nil {
		return err
	}
	doctor, err := exec.Command(b.judge, "doctor", "--isolation", b.isolation).Output()
	if err != nil {
		return fmt.Errorf("judge doctor: %w\n%s", err, doctor)
	}
	isolation := regexp.MustCompile(`isolation: \w+`).Find(doctor)
	fmt.Printf("%s, %d CPUs, medians of %d rounds\n\n", isolation, runtime.NumCPU(), b.rounds)
	fmt.Println("| work | measured | against | ratio | target |\n|---|---|---|---|---|")
	for _, part := range []struct {
		name string
		run  func() error
	}{
		{"binary", b.trivialBinary}, {"python", b.trivialPython}, {"edit", b.editedSource}, {"cpp", b.cppSource},
		{"cases", b.moreCases}, {"output", b.moreOutput}, {"jobs", b.twoJobs}, {"busy", b.busyMachine},
		{"suites", b.suites}, {"numpy", b.numpyCase}, {"class", b.classes}, {"serve", b.server},
		{"trials", b.trials}, {"marks", b.tableOfMarks}, {"boards", b.openBoards}, {"similar", b.similar},
		{"itemized", b.itemized}, {"stress", b.javaStress},
	} {
		if only.MatchString(part.name) {
			if err := part.run(); err != nil {
				return fmt.Errorf("%s: %w", part.name, err)
			}
		}
	}
	return nil
}

// race returns the median time of each contender. They take turns, so that a
// change in the machine's speed touches all alike. A first round warms caches.
func (b *bench) race(contenders ...func() error) ([]time.Duration, error) {
	times := make([][]time.Duration, len(contenders))
	for round := range b.rounds + 1 {
		for i, contender := range contenders {
			start := time.Now()
			if err := contender(); err != nil {
				return nil, err
			}
			if round > 0 {
				times[i] = append(times[i], time.Since(start))
			}
		}
	}
	medians := make([]time.Duration, len(contenders))
	for i := range times {
		medians[i] = median(times[i])
	}
	return medians, nil
}

func median(times []time.Duration) time.Duration {
	slices.Sort(times)
	return times[len(times)/2]
}

// reportTime prints a row. A target of 0 is none.
func (b *bench) reportTime(work string, measured time.Duration, against string, base time.Duration, target float64) {
	b.report(work, "%.0f ms", measured.Seconds()*1000, against, base.Seconds()*1000, target)
}

func (b *bench) report(work, unit string, measured float64, against string, base, target float64) {
	verdict := ""
	if target > 0 && measured/base <= target {
		verdict = fmt.Sprintf("%g×, met", target)
	} else if target > 0 {
		verdict = fmt.Sprintf("%g×, MISSED", target)
		b.missed = true
	}
	fmt.Printf("| %s | "+unit+" | %s, "+unit+" | %.2f× | %s |\n", work, measured, against, base, measured/base, verdict)
}

func (b *bench) skip(work, reason string) {
	fmt.Printf("| %s | not measured: %s | | | |\n", work, reason)
}
