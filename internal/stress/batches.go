package stress

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
	"github.com/judge/judge/internal/stress/generate"
)

// Starting a program costs as much as thousands of steps. So while a sequence is shrunk, many smaller ones share a run,
// each with objects of its own. That only picks the next one to try: a failure counts once it has had a run to itself.

const (
	// The first batch after a success is full at firstBatchSteps steps, and later ones at batchSteps.
	firstBatchSteps, batchSteps = 400, 1500
	// batchSize bounds the bytes of their arguments.
	batchSize = 64 << 10
	// freshSequences is how many new and shorter sequences are tried when no edit is left.
	// That is done only for a failure of at most longestRestarted steps.
	freshSequences, longestRestarted = 400, 12
)

// batches is what a search has learnt from them.
type batches struct {
	// cleared has the keys of the sequences that passed in one.
	cleared map[string]bool
	// misleading says that a sequence failed in one and passed by itself, as when objects share state by mistake.
	misleading bool
	// mostSteps starts as batchSteps, and is lowered when a batch breaks a limit, as many large objects will.
	mostSteps int
}

// batch is some sequences, one after another.
type batch struct {
	// joined has all their steps. The name of each step is the index of its sequence.
	joined *problem.Case
	// members has each sequence's key, and its index among the candidates that the batch was filled from.
	members []member
}

type member struct {
	key   string
	index int
}

// canBatch reports whether the smaller forms of the failure can share a run.
func (s *search) canBatch() bool {
	// Plain functions in steps share state on purpose, and a limit holds for a whole run.
	isPlain := func(call *problem.Call) bool { return call.Makes == "" && len(call.Uses()) == 0 }
	hasOnlyObjects := len(s.Failure.Case.Steps) > 0 && !slices.ContainsFunc(callsOf(s.Failure.Case), isPlain)
	return hasOnlyObjects && !brokeLimit(s.Failure.Result) && !s.batches.misleading
}

func brokeLimit(outcome result.Case) bool {
	return outcome.Verdict == result.TLE || outcome.Verdict == result.MLE || outcome.Verdict == result.OLE
}

// shrinkInBatches takes the boldest edit that still fails, until none is left or batches are of no more use.
func (s *search) shrinkInBatches(ctx context.Context, end time.Time) (err error) {
	if s.batches.cleared == nil {
		s.batches = batches{cleared: map[string]bool{}, mostSteps: batchSteps}
	}
	for before := (*Failure)(nil); before != s.Failure && s.canBatch() && err == nil && !s.OutOfTime; {
		before = s.Failure
		err = s.excludeCurrent()
		candidates := s.candidates()
		room := firstBatchSteps
		for len(candidates) > 0 && before == s.Failure && s.canBatch() && err == nil && !s.OutOfTime {
			var done int
			done, err = s.tryBatch(ctx, candidates, min(room, s.batches.mostSteps))
			room = batchSteps
			candidates = candidates[done:]
			s.OutOfTime = time.Now().After(end)
		}
	}
	return err
}

// candidates lists the edits of every pass, and then new sequences, since no edit may lead to a shorter way of failing.
func (s *search) candidates() (all []step) {
	failing := s.Failure.Case
	for _, smaller := range s.source.passes(s.Seed, failing) {
		steps := smaller(failing)
		s.Minimal = s.Minimal && len(steps) < generate.MostSteps
		all = append(all, steps...)
	}
	source, makesCalls := s.source.(callSource)
	if !makesCalls || len(failing.Steps) > longestRestarted {
		return all
	}
	for i := range freshSequences {
		all = append(all, source.sequenceStep(func() generate.Sequence {
			return source.calls.ShortSequence(s.Seed+1, i, len(failing.Steps)-1)
		}))
	}
	return all
}

// tryBatch runs the first candidates together, and moves to the first of them that fails.
// It returns how many candidates it has dealt with, which is at least one.
func (s *search) tryBatch(ctx context.Context, candidates []step, room int) (done int, err error) {
	b, done, err := s.fillBatch(ctx, candidates, room)
	if err != nil || len(b.members) == 0 {
		return done, err
	}
	passed, failed, err := s.runBatch(ctx, b)
	for _, m := range b.members[:passed] {
		s.batches.cleared[m.key] = true
	}
	if err != nil || passed == len(b.members) {
		return done, err
	}
	suspect := b.members[passed]
	s.batches.cleared[suspect.key] = true
	t := s.try(ctx, candidates[suspect.index])
	if t.failure != nil {
		s.Failure = t.failure
		s.batches.mostSteps = min(2*s.batches.mostSteps, batchSteps) // its objects may be smaller by now
	}
	s.batches.misleading = failed && s.hasPassed(suspect.key)
	return suspect.index + 1, t.err
}

// fillBatch joins the first candidates that are new, and returns how many it has looked at.
func (s *search) fillBatch(ctx context.Context, candidates []step, room int) (b batch, used int, err error) {
	b.joined = blank(s.problem)
	inBatch := map[string]bool{}
	for bytes := int64(0); used < len(candidates) && len(b.joined.Steps) < room && bytes < batchSize; used++ {
		c, err := candidates[used](ctx)
		if c == nil && err == nil {
			continue
		}
		var key string
		if err == nil {
			key, err = s.key(c)
		}
		if err != nil {
			return b, used, err
		}
		if !inBatch[key] && !s.batches.cleared[key] && !s.hasPassed(key) {
			inBatch[key] = true
			bytes += size(c)
			b.add(c, member{key, used})
		}
	}
	return b, used, nil
}

func (b *batch) add(c *problem.Case, m member) {
	number := len(b.members)
	rename := func(object value.Ref) value.Ref { return value.Ref(fmt.Sprintf("%s_%d", object, number)) }
	for _, call := range callsOf(c) {
		b.joined.Steps = append(b.joined.Steps,
			&problem.Case{Name: strconv.Itoa(number), Call: call.WithObjects(rename)})
	}
	b.members = append(b.members, m)
}

// runBatch returns how many members passed, from the first on. Failed says that the next one went wrong,
// and was not merely cut off by a limit or by the reference.
func (s *search) runBatch(ctx context.Context, b batch) (passed int, failed bool, err error) {
	if len(b.members) == 1 {
		return 0, false, nil // it may as well have its own run at once
	}
	a, err := s.answerSteps(ctx, b.joined)
	if a.overLimit {
		s.batches.mostSteps = max(1, len(b.joined.Steps)/8)
	}
	if err != nil || a.expects == nil {
		return 0, false, err
	}
	outcome, _ := s.subject.Judge(ctx, a.expects)
	err = judgeError(ctx, outcome)
	if err != nil {
		return 0, false, err
	}
	if brokeLimit(outcome) {
		s.batches.mostSteps = max(1, len(b.joined.Steps)/8)
	}
	steps := a.expects.Steps
	failed = outcome.Verdict != result.AC && !brokeLimit(outcome)
	switch {
	case outcome.Step > 0:
		return memberOf(steps[outcome.Step-1]), failed, nil
	case outcome.Verdict != result.AC:
		return 0, failed, nil // it failed after its last step, and any member may be the cause
	case a.isCutShort:
		return memberOf(steps[len(steps)-1]), false, nil
	}
	return len(b.members), false, nil
}

func memberOf(step *problem.Case) int {
	number, _ := strconv.Atoi(step.Name) // add wrote it
	return number
}
