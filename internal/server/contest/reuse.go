package contest

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/judge/judge/internal/server/model"
)

// Uses is the events that hold one problem, the earliest first. Each is over before the next begins.
type Uses []*Event

// At returns the event that a user's attempt at some time belongs to: the last of theirs that had begun, or else the
// first of theirs. If none is for them, it is the first of all, which they may not know of.
func (uses Uses) At(u model.User, at time.Time) *Event {
	if len(uses) == 1 {
		return uses[0]
	}
	var found *Event
	for _, e := range uses {
		if e.IsFor(u) && (found == nil || e.HasBegun(at)) {
			found = e
		}
	}
	return cmp.Or(found, uses[0])
}

// AnyRunning reports whether anyone may be working on the problem for a mark.
func (uses Uses) AnyRunning(now time.Time) bool {
	return slices.ContainsFunc(uses, func(e *Event) bool { return e.IsRunning(now) })
}

// overlaps reports whether there is a moment at which an attempt could count for both events.
func (e *Event) overlaps(other *Event) bool { return !e.IsOver(other.Start) && !other.IsOver(e.Start) }

// explainOverlap says why two events cannot share a problem.
func explainOverlap(a, b *Event) string {
	const rule = "a problem can be used again only after its earlier assignment or contest is over"
	if b.Start.Before(a.Start) {
		a, b = b, a
	}
	closes := a.Closes()
	switch {
	case b.Start.IsZero():
		return rule + ", so the later one needs a start"
	case closes.IsZero():
		return fmt.Sprintf("%s, and %s never stops taking work", rule, a.ID)
	}
	return fmt.Sprintf("%s, and with extra time and late hand-ins %s takes work until %s",
		rule, a.ID, closes.In(a.Zone).Format("2006-01-02 15:04 MST"))
}
