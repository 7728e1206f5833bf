package engine

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"syscall"
	"time"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/sandbox"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/lazy"
)

var errShortOfMemory = errors.New("the machine ran out of memory, and killed the program; run fewer jobs")

// measureUnharmed is measure, once more after a pause if the program or its sandbox was killed.
//
// A program can also kill itself, and must not get a JE for that, which would be a free attempt. So one that is killed
// every time is a JE only if the kernel says that it has been killing for memory. At the level Full, the sandbox
// learns that from the run's own cgroup, and returns an error.
func (p *program) measureUnharmed(ctx context.Context, c *problem.Case) (*run, error) {
	return p.repeatIfHarmed(ctx, func() (*run, error) { return p.measure(ctx, c) })
}

// runUnharmed is measureUnharmed for one start of a suite's runner. It returns a record even with an error.
func (p *program) runUnharmed(
	ctx context.Context, tests, skip []string, totalLeft time.Duration,
) (process *runnerProcess, err error) {
	_, err = p.repeatIfHarmed(ctx, func() (*run, error) {
		process = newRunnerProcess(p.limits, tests, totalLeft)
		// A second try would repeat every test, so the first already waits long for a busy CPU.
		err := p.startRunner(ctx, process, skip, patience*(wallLimit(p.limits)+runnerAllowance))
		if process.last.Breaches == sandbox.Starved {
			err = errBusy
		}
		return &run{Usage: process.last}, err
	})
	return process, err
}

func (p *program) repeatIfHarmed(ctx context.Context, measure func() (*run, error)) (*run, error) {
	r, err := measure()
	if !wasHarmed(r, err) || ctx.Err() != nil {
		return r, err
	}
	if err == nil {
		r.close()
	}
	pauseAfter(ctx, 1)
	// The machine's count of kills rises at this level with every MLE, which a submission can bring about.
	if p.engine.host.Level() == sandbox.Full {
		return measure()
	}
	killsBefore := memoryKills()
	r, err = measure()
	if err == nil && wasHarmed(r, nil) && memoryKills() != killsBefore {
		r.close()
		return nil, errShortOfMemory
	}
	return r, err
}

// wasHarmed reports whether a run may have been ended from outside.
func wasHarmed(r *run, err error) bool {
	if err != nil {
		isLasting := errors.Is(err, errBusy) || isError[*sandbox.StartError](err) || isError[*toolError](err) ||
			isError[*fs.PathError](err)
		return !isLasting
	}
	// A shell that started the program exits with 128 plus the number of the signal.
	return r.Breaches == 0 && (r.Signal == syscall.SIGKILL || r.ExitCode == 128+int(syscall.SIGKILL))
}

var memoryKillsLine = lazy.Regexp(`(?m)^oom_kill \d+$`)

// memoryKills returns text that changes whenever Linux kills a process for memory. On other systems it is empty.
func memoryKills() string {
	counters, _ := os.ReadFile("/proc/vmstat")
	return string(memoryKillsLine().Find(counters))
}

// checkBuild returns an error if some case failed, and the program's files were damaged while it ran.
func (p *program) checkBuild(cases []result.Case) error {
	for _, c := range cases {
		if c.Verdict != result.AC && p.build != nil {
			return p.build.Check()
		}
	}
	return nil
}
