package contest

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/class/policy"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/util/text"
)

// Change is an edit of an event, with what is needed to tell what it would do.
type Change struct {
	// Before is nil if the event is new, and After if its file is gone.
	Before, After *Event
	// Events is every event after the change.
	Events []*Event
	// Removed has the problems that leave the course with the change.
	Removed []string
	// FactsBefore and FactsAfter are those of Before and After.
	FactsBefore, FactsAfter Facts
	// Given has the event's manual marks.
	Given model.ManualMarks
}

// Effects says what the change would do at once that an instructor may not expect, and cannot wholly take back.
func (c Change) Effects(now time.Time) []string {
	return slices.Concat(c.effectsOnSecrets(now), c.effectsOnProblems(), c.effectsOnMarks())
}

func (c Change) effectsOnSecrets(now time.Time) (effects []string) {
	before, after := c.Before, c.After
	if before == nil || after == nil {
		return nil
	}
	add := func(applies bool, effect string) {
		if applies {
			effects = append(effects, effect)
		}
	}
	seenBefore := before.studentsVisibility(now, c.FactsBefore.Reveal)
	seenAfter := after.studentsVisibility(now, c.FactsAfter.Reveal)
	thaws := !seenAfter.isFrozen() || seenAfter.frozenFrom.After(seenBefore.frozenFrom)
	add(!before.HasBegun(now) && after.HasBegun(now), "It begins at once, and students can read its problems.")
	add(before.HasBegun(now) && !after.HasBegun(now), "It has begun already. Its problems are hidden again.")
	add(before.IsOver(now) && !after.IsOver(now),
		"It is over, and opens again. Students may have seen what was kept from them until the end.")
	add(!before.IsOver(now) && after.IsOver(now), "It is over at once, and takes no more work.")
	add(seenBefore.isFrozen() && thaws, "The scoreboard is frozen, and would show verdicts that it now hides.")
	add(before.HasBegun(now) && before.WithholdsMarks(now) && !after.WithholdsMarks(now),
		"Students would see the results that are now kept from them.")
	add(before.ShowsSolutions(now) && after.PhaseAt(now) == Coding,
		"Coding opens again, although competitors may have read each other's solutions.")
	add(!before.ShowsSolutions(now) && after.ShowsSolutions(now),
		"Competitors can read each other's solutions at once.")
	add(before.HoldsFreeze && after.HoldsFreeze && !before.Closes().Equal(after.Closes()) &&
		(c.FactsBefore.Reveal.IsDone || len(c.FactsBefore.Reveal.Shown) > 0),
		"The scoreboard would be frozen again, and its reveal would start anew.")
	add(!before.IsPublic && after.IsPublic, "Anyone could see its scoreboard, with the students' names.")
	return effects
}

func (c Change) effectsOnProblems() (effects []string) {
	if c.Before == nil {
		return nil
	}
	for _, id := range c.Before.Problems {
		isHeld := slices.ContainsFunc(c.Events, func(e *Event) bool { return slices.Contains(e.Problems, id) })
		if !isHeld && !slices.Contains(c.Removed, id) {
			effects = append(effects, id+" would be in no assignment, and so open to every student for practice.")
		}
	}
	return effects
}

// countedWork is the attempts that can count in an event, and what they earn.
type countedWork struct {
	attempts map[int64]bool
	// earned has no entry for a score of 0.
	earned map[earner]earning
}

type earner struct{ login, problem string }

// earning is a score. While there is none yet, it is what the score will follow from.
type earning struct {
	score      float64
	attempt    int64
	percentOff float64
}

func (e *Event) countedWork(f Facts, given model.ManualMarks) countedWork {
	w := countedWork{map[int64]bool{}, map[earner]earning{}}
	if e == nil {
		return w
	}
	for _, c := range e.Competitors(f) {
		student := &class.Student{Marks: make([]class.Mark, len(f.Problems))}
		for i, outcome := range c.Mark(student, f.Problems, given) {
			for _, s := range c.Efforts[i].Submissions {
				w.attempts[s.ID] = true
			}
			if earned := earningOf(c.Terms, student.Marks[i], outcome); earned != (earning{}) {
				w.earned[earner{c.User.Login, f.Problems[i].ID}] = earned
			}
		}
	}
	return w
}

func earningOf(terms policy.Terms, mark class.Mark, outcome policy.Outcome) earning {
	if mark.Score != nil {
		return earning{score: *mark.Score}
	}
	if outcome.Counted == nil {
		return earning{}
	}
	earned := earning{score: outcome.Earned, attempt: outcome.Counted.ID}
	if late := terms.Lateness(outcome.Counted.Time); late != nil {
		earned.percentOff = late.PercentOff
	}
	return earned
}

func (w countedWork) attemptsNotIn(other countedWork) (count int) {
	for id := range w.attempts {
		if !other.attempts[id] {
			count++
		}
	}
	return count
}

func (c Change) effectsOnMarks() (effects []string) {
	before := c.Before.countedWork(c.FactsBefore, c.Given)
	after := c.After.countedWork(c.FactsAfter, c.Given)
	if count := after.attemptsNotIn(before); count > 0 {
		effects = append(effects, text.Count(count, "earlier attempt")+", such as practice, would start to count.")
	}
	if count := before.attemptsNotIn(after); count > 0 {
		effects = append(effects, text.Count(count, "attempt")+" would no longer count.")
	}
	moved := map[string]bool{}
	for _, earned := range []map[earner]earning{before.earned, after.earned} {
		for who := range earned {
			if before.earned[who] != after.earned[who] {
				moved[who.login] = true
			}
		}
	}
	if len(moved) > 0 {
		logins := text.Clip(strings.Join(slices.Sorted(maps.Keys(moved)), ", "), 200)
		effects = append(effects, "The marks of "+text.Count(len(moved), "student")+" would change: "+logins+".")
	}
	return effects
}
