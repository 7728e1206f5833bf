package engine

import (
	"context"
	"time"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/problem"
)

// firstTurnsShare is the part of the time, as one in so many, that is kept for giving every case a short turn.
const firstTurnsShare = 20

// turn is a case that has no verdict yet.
type turn struct {
	index int
	// tried is how long it ran before it was put off, or 0.
	tried time.Duration
}

// schedule shares the time before a deadline among the cases, so that a few endless ones do not take it all.
//
// A case always runs under the problem's own limits, so a verdict is the one that it would get with no deadline. But a
// case may be stopped early, with no verdict, and start again when the others have had their turn.
//
// The cases run in order and to their end, until time-outs put the rest at risk. From then on, the schedule loses as
// much time to short turns as it has lost to time-outs. Short turns find the quick cases among endless ones, and full
// runs find the cases that are slow but right.
type schedule struct {
	problem *problem.Problem
	queue   []turn
	// worthless has the cases of groups that have failed already. They run last.
	worthless []turn
	// untried counts the cases in the queue that have not run at all, and firstTurn is the time kept for each.
	untried   int
	firstTurn time.Duration
	// leastTurn leaves a program time to start. Without it, turns that share the last seconds would all be in vain.
	leastTurn time.Duration
	// The longest runs so far that did, and did not, end in a time-out.
	longestTimeOut, longestEnded time.Duration
	// The time that has gone to time-outs, and to turns that were cut short.
	lostToTimeOuts, lostToTurns time.Duration
}

func newSchedule(p *problem.Problem, total time.Duration) *schedule {
	s := &schedule{problem: p}
	s.firstTurn = total / time.Duration(firstTurnsShare*max(1, len(p.Cases)))
	s.leastTurn = min(time.Second, total/100)
	for i, c := range p.Cases {
		if c.Test == nil {
			s.queue = append(s.queue, turn{index: i})
		}
	}
	s.countUntried()
	return s
}

// next returns the case to run and how long it may take, given the time that is left. It reports false at the end.
func (s *schedule) next(left time.Duration) (t turn, allowed time.Duration, ok bool) {
	if len(s.queue) == 0 {
		s.queue = s.worthless
		s.worthless = nil
		s.countUntried()
	}
	if len(s.queue) == 0 || left <= 0 {
		return turn{}, 0, false
	}
	waiting := time.Duration(len(s.queue))
	t = s.queue[0]
	s.queue = s.queue[1:]
	if t.tried == 0 {
		s.untried--
	}
	fairShare := min(max(left/waiting, s.leastTurn), left)
	full := max(left-time.Duration(s.untried)*s.firstTurn, fairShare)
	short := min(max(s.leastTurn, s.firstTurn, 2*t.tried, s.longestEnded*3/2), fairShare)
	allMayTimeOut := s.longestTimeOut <= left/waiting
	if allMayTimeOut || s.lostToTurns >= s.lostToTimeOuts || short <= t.tried {
		return t, full, true
	}
	return t, short, true
}

// putOff notes that a case was stopped with no verdict.
func (s *schedule) putOff(t turn, took time.Duration) {
	s.lostToTurns += took
	t.tried = max(t.tried, took)
	s.queue = append(s.queue, t)
}

// decided notes a case's verdict.
func (s *schedule) decided(t turn, outcome result.Case, took time.Duration) {
	if outcome.Verdict == result.TLE {
		s.longestTimeOut = max(s.longestTimeOut, took)
		s.lostToTimeOuts += took
	} else {
		s.longestEnded = max(s.longestEnded, took)
	}
	group := s.problem.Cases[t.index].Group
	credit := outcome.Credit()
	if credit.Passed || credit.Share.Sign() > 0 || !s.problem.IsLostByOneFailure(group) {
		return
	}
	var kept []turn
	for _, other := range s.queue {
		if s.problem.Cases[other.index].Group == group {
			s.worthless = append(s.worthless, other)
		} else {
			kept = append(kept, other)
		}
	}
	s.queue = kept
	s.countUntried()
}

func (s *schedule) countUntried() {
	s.untried = 0
	for _, t := range s.queue {
		if t.tried == 0 {
			s.untried++
		}
	}
}

// judgeBefore judges as many cases as it can before a deadline, one at a time, and passes each verdict to emit.
func judgeBefore(
	ctx context.Context, deadline time.Time, p *problem.Problem,
	judgeCase func(ctx context.Context, i int) result.Case, emit func(i int, c result.Case),
) {
	// The suites have run already.
	for i, c := range p.Cases {
		if c.Test != nil {
			emit(i, judgeCase(ctx, i))
		}
	}
	s := newSchedule(p, time.Until(deadline))
	for ctx.Err() == nil {
		t, allowed, ok := s.next(time.Until(deadline))
		if !ok {
			return
		}
		start := time.Now()
		turnCtx, cancel := context.WithTimeout(ctx, allowed)
		c := judgeCase(turnCtx, t.index)
		// A failure may be only the effect of stopping the program.
		wasStopped := turnCtx.Err() != nil && c.Verdict != result.AC
		cancel()
		if wasStopped {
			s.putOff(t, time.Since(start))
		} else {
			s.decided(t, c, time.Since(start))
			emit(t.index, c)
		}
	}
}
