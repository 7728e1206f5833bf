package marks

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/class/history"
	"github.com/judge/judge/internal/class/manual"
	"github.com/judge/judge/internal/server/model"
)

// entryOf returns a stored entry, with whose it is.
func (sheet *Sheet) entryOf(state model.MarkState) history.Entry {
	entry := state.Entry
	entry.Student = sheet.keys[state.User]
	entry.Problem = state.MarkKey.Problem
	return entry
}

// stateOf describes one of a student's marks as it stands.
func (sheet *Sheet) stateOf(s *class.Student, index int, now string) model.MarkState {
	mark := &s.Marks[index]
	state := model.MarkState{MarkKey: model.MarkKey{User: sheet.users[s.Key].ID, Problem: sheet.Problems[index].ID}}
	state.Entry = history.Entry{
		Time: now, Digest: mark.HandIn, Verdict: string(mark.Verdict),
		Judged: mark.Judged, Score: mark.Score, Reasons: strings.Join(mark.Reasons, "; "),
	}
	state.Latest = sheet.progress[state.MarkKey].latest
	state.Rejudges = sheet.progress[state.MarkKey].rejudges
	return state
}

func formatTime(t time.Time) string { return t.UTC().Format(time.RFC3339) }

// compareWith returns the states that bring the history up to date, given the last of each mark.
func (sheet *Sheet) compareWith(latest map[model.MarkKey]model.MarkState, now time.Time) (states []*model.MarkState) {
	stamp := formatTime(now)
	for _, s := range sheet.Students {
		for i := range s.Marks {
			state := sheet.stateOf(s, i, stamp)
			// A mark that waits for a verdict is compared once that has come.
			if sheet.progress[state.MarkKey].isWaiting {
				continue
			}
			last, hasHistory := latest[state.MarkKey]
			if next := follow(last, state, hasHistory); next != nil {
				states = append(states, next)
			}
		}
	}
	return states
}

// follow returns what to save of a mark's state, or nil if the last entry says it all.
func follow(last, state model.MarkState, hasHistory bool) *model.MarkState {
	isRejudged := state.Rejudges != last.Rejudges
	hasNewAttempt := state.Latest != last.Latest
	switch {
	case !hasHistory:
		state.Why = history.First
		if state.Digest == manual.NoHandIn {
			state.Why = "no hand-in yet"
		}
		return new(state)
	case !history.IsSameState(last.Entry, state.Entry):
		state.Why = explain(last.Entry, state.Entry, isRejudged, hasNewAttempt)
		if history.HasMoved(last.Entry, state.Entry) && (isRejudged || !hasNewAttempt) {
			state.MovedFrom = last.ID
		}
		return new(state)
	case isRejudged || hasNewAttempt:
		// The mark stays, and a later change must not be put down to this.
		last.Latest = state.Latest
		last.Rejudges = state.Rejudges
		return new(last)
	}
	return nil
}

func explain(before, after history.Entry, isRejudged, hasNewAttempt bool) string {
	var causes []string
	switch {
	case isRejudged:
		causes = append(causes, "rejudged")
	case hasNewAttempt:
		causes = append(causes, "a new attempt")
	case before.Digest == after.Digest && !reflect.DeepEqual(before.Judged, after.Judged):
		causes = append(causes, "the problem's points changed")
	default:
		causes = append(causes, "the rules changed")
	}
	switch {
	case after.Digest == manual.NoHandIn && before.Digest != after.Digest:
		causes = append(causes, "no attempt counts")
	case before.Digest != after.Digest:
		causes = append(causes, after.Digest+" counts")
	case before.Verdict != after.Verdict:
		causes = append(causes, before.Verdict+" became "+after.Verdict)
	}
	if before.Reasons != after.Reasons && after.Score != nil {
		causes = append(causes, cmp.Or(after.Reasons, "no longer "+before.Reasons))
	}
	return strings.Join(causes, "; ")
}

// statesAfter returns an entry for each mark that a marker is about to change.
func (b *Book) statesAfter(kept *keptSheet, changed model.ManualMarks, marker string) ([]*model.MarkState, error) {
	var users []int64
	for key := range changed.Marks {
		users = append(users, key.User)
	}
	slices.Sort(users)
	facts, err := gatherFor(b.db, kept.Event, kept.problems, slices.Compact(users))
	if err != nil {
		return nil, err
	}
	after := newSheet(b.db, kept.Event, facts, changed)
	var states []*model.MarkState
	for _, s := range after.Students {
		for i := range s.Marks {
			state := after.stateOf(s, i, formatTime(b.now()))
			if _, isChanged := changed.Marks[state.MarkKey]; !isChanged {
				continue
			}
			state.Why = "marked by hand"
			state.By = marker
			// What a verdict that is still to come does to the mark is entered when it has come.
			if after.progress[state.MarkKey].isWaiting {
				state.Latest = kept.latest[state.MarkKey].Latest
				state.Rejudges = kept.latest[state.MarkKey].Rejudges
			}
			states = append(states, &state)
		}
	}
	return states, nil
}
