package engine

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/sandbox"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
)

// maxIdleStarts bounds the starts in a row that give no case a verdict, as when tests that are no cases end it.
const maxIdleStarts = 10

// suiteRun starts a suite's runner as often as it takes to give every test a verdict.
//
// All the tests run in one process and in the runner's own order, since a course's tests may depend on that. When one
// passes a limit or ends the process, the runner starts again without the tests that are over.
type suiteRun struct {
	*program
	suite    *problem.Suite
	outcomes map[string]result.Case
	// fatal has the tests and groups that ended a process, and retried those that have had their second try.
	fatal   []string
	retried map[string]bool
	// finishedGroups must not run again, since their own code may count on the tests within them.
	finishedGroups []string
	// doubtful has the tests that failed in a process which lacked the tests before them.
	doubtful  []string
	totalLeft time.Duration
	// discarded is the CPU time of the last process's tests that will run again. Only their second run counts.
	discarded time.Duration
}

func (p *program) newSuiteRun(suite *problem.Suite) *suiteRun {
	return &suiteRun{
		program: p, suite: suite, outcomes: map[string]result.Case{}, retried: map[string]bool{},
		totalLeft: p.limits.Total,
	}
}

// judgeTests returns the outcome of each test by its name. With an error, it returns those that it has so far.
func (p *program) judgeTests(ctx context.Context, suite *problem.Suite) (map[string]result.Case, error) {
	s := p.newSuiteRun(suite)
	if err := s.finish(ctx); err != nil {
		return s.outcomes, err
	}
	if len(s.doubtful) == 0 || s.isTotalSpent() {
		return s.outcomes, nil
	}
	// A test may need what an earlier one has set up. So the tests run once more, without only those that were fatal.
	process, err := p.runUnharmed(ctx, suite.Tests, s.fatal, s.totalLeft)
	if err != nil {
		return s.outcomes, err
	}
	again := p.newSuiteRun(suite)
	again.takeEnded(process, false)
	for _, name := range s.doubtful {
		if again.outcomes[name].Verdict == result.AC {
			s.outcomes[name] = again.outcomes[name]
		}
	}
	return s.outcomes, nil
}

func (s *suiteRun) isTotalSpent() bool { return s.limits.Total > 0 && s.totalLeft < 0 }

// unfinished returns the tests that have no verdict yet, of a group or of the whole suite if the group is "".
func (s *suiteRun) unfinished(group string) (names []string) {
	for _, name := range s.suite.Tests {
		if _, isOver := s.outcomes[name]; !isOver && s.suite.IsWithinGroup(name, group) {
			names = append(names, name)
		}
	}
	return names
}

func (s *suiteRun) finish(ctx context.Context) error {
	idleStarts := 0
	for len(s.unfinished("")) > 0 {
		before := len(s.outcomes)
		skip := slices.Concat(slices.Sorted(maps.Keys(s.outcomes)), s.finishedGroups, s.fatal)
		process, err := s.runUnharmed(ctx, s.suite.Tests, skip, s.totalLeft)
		s.takeEnded(process, len(skip) > 0)
		if err != nil {
			return err
		}
		s.totalLeft = process.totalLeft
		s.takeDeath(ctx, process, len(s.outcomes) > before)
		s.totalLeft += s.discarded
		s.discarded = 0
		idleStarts++
		if len(s.outcomes) > before {
			idleStarts = 0
		}
		if s.isTotalSpent() {
			s.give(s.unfinished(""), outOfTotalTime(s.limits))
		} else if idleStarts > maxIdleStarts {
			s.give(s.unfinished(""), s.explainDeath(ctx, process, process.current()))
		}
	}
	return nil
}

func (s *suiteRun) give(names []string, outcome result.Case) {
	for _, name := range names {
		s.outcomes[name] = outcome
	}
}

// takeEnded gives a verdict to each test that a process has reported on.
func (s *suiteRun) takeEnded(process *runnerProcess, isRestart bool) {
	for _, t := range process.ended {
		_, isOver := s.outcomes[t.name]
		if !isOver && t.isCase && s.deservesNewMeasure(t) {
			s.discarded += t.used.CPU
			continue // it stays unfinished, and so comes again in the next process
		}
		// Such a test may go on in the background, or its runner ends the process. Either way it must not run again.
		if hasTimedOut(t) {
			s.fatal = append(s.fatal, t.owner().name)
		}
		switch {
		case t.isCase && !isOver:
			outcome := s.explainEnd(process, t)
			s.outcomes[t.name] = outcome
			if isRestart && outcome.Verdict != result.AC {
				s.doubtful = append(s.doubtful, t.name)
			}
		case t.owner().isCase:
		case t.end.Outcome == language.TestPassed:
			if t.hasChildren && len(s.unfinished(t.name)) == 0 {
				s.finishedGroups = append(s.finishedGroups, t.name)
			}
		case t.end.Outcome == language.TestSkipped:
			// It may be a test that is no case, whose name only looks like a group's. See failSkippedGroups.
		default:
			failed := s.failGroup(t.name, s.explainEnd(process, t))
			if isRestart {
				s.doubtful = append(s.doubtful, failed...)
			}
		}
	}
}

// hasTimedOut reports whether a test that has ended ran past a time limit of its own.
func hasTimedOut(t *testRun) bool { return t.end.Outcome == language.TestTimedOut }

// deservesNewMeasure reports, once for each test, that it ended just over the time limit.
func (s *suiteRun) deservesNewMeasure(t *testRun) bool {
	return t.used.CPU > s.limits.Time && s.takeRetry(t.name)
}

func (s *suiteRun) takeRetry(name string) (granted bool) {
	granted = !s.retried[name]
	s.retried[name] = true
	return granted
}

// failGroup fails the tests that a group's own code has kept from running. If there are none, it failed after them, as
// in a last check of what they did, and then none of them has passed.
func (s *suiteRun) failGroup(group string, outcome result.Case) (names []string) {
	names = s.unfinished(group)
	// Such a check may fail only for want of a test that was fatal, and that must cost only itself.
	lacksATest := slices.ContainsFunc(s.fatal, func(name string) bool { return s.suite.IsWithinGroup(name, group) })
	if len(names) == 0 && !lacksATest {
		names = slices.DeleteFunc(slices.Clone(s.suite.Tests), func(name string) bool {
			return !s.suite.IsWithinGroup(name, group) || s.outcomes[name].Verdict != result.AC
		})
	}
	s.give(names, outcome)
	return names
}

// takeDeath gives the end of a process to whatever was running then.
func (s *suiteRun) takeDeath(ctx context.Context, process *runnerProcess, madeProgress bool) {
	t := process.current()
	// Earlier tests may have left the memory full.
	isLateOverflow := madeProgress && s.isOutOfMemory(process, t)
	switch {
	case process.last.Broke(sandbox.Stopped) && s.isTotalSpent():
	case t == process.outside && (madeProgress || s.awaitsNewMeasure(process)):
		// The next process tells whether the other tests can run.
	case t == process.outside && slices.ContainsFunc(process.ended, hasTimedOut):
		// The same holds after a test that is no case has timed out.
	case t == process.outside:
		s.failSkippedGroups(process)
		s.give(s.unfinished(""), s.explainDeath(ctx, process, t))
	case isLateOverflow && s.takeRetry(t.name):
		if t.isCase {
			s.discarded += t.used.CPU
		}
	case t.isCase:
		s.fatal = append(s.fatal, t.name)
		if _, isOver := s.outcomes[t.name]; !isOver {
			s.outcomes[t.name] = s.explainDeath(ctx, process, t)
		}
	default:
		// Set-up is otherwise free, but a loop in the import of every file must not outlast the limit on the total.
		s.totalLeft -= t.used.CPU
		s.fatal = append(s.fatal, t.name)
		s.failGroup(t.name, s.explainDeath(ctx, process, t))
	}
}

// failSkippedGroups fails the tests of the groups that were skipped. It waits until no more tests can run, since only
// then is it sure that TestParse/1.5 does not run beside a skipped TestParse/1.
func (s *suiteRun) failSkippedGroups(process *runnerProcess) {
	for _, t := range process.ended {
		if t.end.Outcome == language.TestSkipped && !t.owner().isCase {
			s.give(s.unfinished(t.name), s.explainEnd(process, t))
		}
	}
}

// awaitsNewMeasure reports whether some test has ended in a process, and yet has no verdict.
func (s *suiteRun) awaitsNewMeasure(process *runnerProcess) bool {
	return slices.ContainsFunc(process.ended, func(t *testRun) bool {
		_, isOver := s.outcomes[t.name]
		return t.isCase && !isOver
	})
}
