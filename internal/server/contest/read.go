package contest

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/class/policy"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/text"
	"github.com/judge/judge/internal/util/yamlnode"
	"github.com/judge/judge/internal/util/yamltime"
)

const (
	formatVersion  = "1"
	defaultPenalty = 20 * time.Minute
)

// Keys returns those that an event's file may have.
func Keys() []string {
	return []string{
		"format", "title", "description", "problems", "timezone", "start", "end", "duration", "late", "only",
		"students", "practice", "attempts", "counts", "feedback", "counterexamples", "scoreboard", "freeze", "penalty",
		"challenge", "intermission", "reveal", "public",
	}
}

func (l loader) read(e *Event, root yamlnode.Node) {
	// The format comes first, since a newer one may have other keys.
	for _, entry := range root.Entries() {
		if entry.Key.String() == "format" && entry.Value.String() != formatVersion {
			entry.Value.Failf("this judge reads format %s, not %s; a newer file needs a newer judge",
				formatVersion, entry.Value.String())
		}
	}
	fields := root.Fields(Keys()...)
	e.Title = cmp.Or(strings.TrimSpace(fields.Get("title").String()), e.ID)
	e.Description = fields.Get("description").String()
	e.readTimes(fields)
	e.readBoard(fields)
	e.readChallenge(fields)
	e.readAttempts(fields)
	e.readFeedback(fields)
	e.readAudience(fields)
	l.readProblems(e, fields)
}

// readAudience reads the key that limits an event to some students.
func (e *Event) readAudience(fields yamlnode.Fields) {
	if !fields.Has("only") {
		return
	}
	e.Only = map[string]bool{}
	for _, n := range fields.Need("only").List() {
		login := class.FoldID(n.String())
		if e.Only[login] {
			n.Failf("%q is listed twice; the case of a login does not matter", login)
		}
		e.Only[login] = true
	}
	if len(e.Only) == 0 {
		fields.Get("only").Failf("list at least one login, or leave only out for the whole class")
	}
	for _, entry := range fields.Get("students").Entries() {
		if !e.Only[class.FoldID(entry.Key.String())] {
			entry.Key.Failf("%q has extra time, but is not among the students in only", entry.Key.String())
		}
	}
}

func (l loader) readProblems(e *Event, fields yamlnode.Fields) {
	listed := fields.Need("problems").List()
	if len(listed) == 0 {
		fields.Get("problems").Failf("list at least one problem")
	}
	for _, n := range listed {
		id := n.String()
		p := l.problems[id]
		rival := slices.IndexFunc(l.uses[id], e.overlaps)
		switch {
		case p == nil:
			n.Failf("the course has no problem %q%s", id, text.Suggest(id, slices.Sorted(maps.Keys(l.problems))))
		case slices.Contains(e.Problems, id):
			n.Failf("%s is listed twice", id)
		case rival >= 0:
			other := l.uses[id][rival]
			n.Failf("%s is in %s too; %s", id, other.File, explainOverlap(e, other))
		case e.Board == Falling && givesScores(p):
			n.Failf("%s has a checker that gives scores, and a falling score knows only right and wrong", id)
		case e.Board == Falling && !hasSamples(p):
			n.Failf("%s has no samples, and a falling score shows only those until the end", id)
		case e.IsMatch():
			e.checkChallengeable(p, n)
		}
		e.Problems = append(e.Problems, id)
		l.uses[id] = append(l.uses[id], e)
	}
}

func (e *Event) readTimes(fields yamlnode.Fields) {
	e.Policy = policy.ReadAssignment(fields)
	if e.Zone == nil {
		// Pages then show times with the offset that the file has.
		e.Zone = cmp.Or(e.Start, e.End).Location()
	}
	if e.IsContest && !e.hasBothTimes() {
		fields.Failf("a contest needs a start, and an end or a duration")
	}
	if !e.HasDeadline() {
		fields.Forbid("has no effect, since there is no end", "practice")
	}
	e.Practice = fields.Get("practice").Bool()
	if e.Practice && e.takesLateWorkForEver() {
		fields.Forbid("would never open, since late has no until", "practice")
	}
}

func (e *Event) takesLateWorkForEver() bool { return e.Late != nil && e.Late.Until == 0 }

func (e *Event) hasBothTimes() bool { return !e.Start.IsZero() && !e.End.IsZero() }

func (e *Event) readBoard(fields yamlnode.Fields) {
	board := fields.Get("scoreboard")
	e.Board = Board(board.Choice(string(NoBoard), string(Points), string(ICPC), string(Falling)))
	if e.IsContest && !board.Exists() {
		e.Board = Points
	}
	if (e.Board == ICPC || e.Board == Falling) && !e.hasBothTimes() {
		board.Failf("this scoreboard needs a start, and an end or a duration")
	}
	if e.Board == ICPC || e.Board == Falling {
		fields.Forbid("cannot go with scoreboard: "+string(e.Board)+", which has its own rule for time", "late")
	}
	e.IsPublic = fields.Get("public").Bool()
	if e.IsPublic && !e.HasBoard() {
		fields.Forbid("has no effect without a scoreboard", "public")
	}
	if e.Board != ICPC {
		fields.Forbid("has no effect without scoreboard: icpc", "freeze", "penalty", "reveal")
		return
	}
	e.Freeze = yamltime.Span(fields.Get("freeze"), 0)
	e.Penalty = yamltime.Span(fields.Get("penalty"), defaultPenalty)
	if e.Freeze > e.End.Sub(e.Start) {
		fields.Get("freeze").Failf("the freeze is longer than the contest")
	}
	e.HoldsFreeze = fields.Get("reveal").Bool()
	if e.HoldsFreeze && e.Freeze == 0 {
		fields.Forbid("has no effect without freeze", "reveal")
	}
}

func (e *Event) readAttempts(fields yamlnode.Fields) {
	if n := fields.Get("attempts"); n.Exists() {
		var err error
		if e.Attempts, err = strconv.Atoi(n.String()); err != nil || e.Attempts < 1 {
			n.Expected("a whole number, 1 or more")
		} else if e.Start.IsZero() {
			n.Failf("attempts needs a start, or earlier practice would use them up")
		}
	}
	counts := fields.Get("counts")
	switch {
	case e.Board == ICPC && e.LastCounts:
		counts.Failf("with scoreboard: icpc, the first accepted attempt counts")
	case e.Board == Falling && counts.Exists() && !e.LastCounts:
		counts.Failf("with scoreboard: falling, the last attempt counts")
	case e.Board == Falling:
		e.UseFallingScore()
	}
}

func (e *Event) readFeedback(fields yamlnode.Fields) {
	e.VerdictAlone = fields.Get("feedback").Choice("full", "verdict") == "verdict"
	e.Counterexamples = fields.Get("counterexamples").Bool()
	if e.VerdictAlone && e.takesLateWorkForEver() {
		e.Warnings = append(e.Warnings, fields.Get("feedback").Position()+
			": late has no until, so this is never over, and students never see more than their verdicts")
	}
	switch {
	case e.Counterexamples && e.VerdictAlone:
		fields.Forbid("would tell more than feedback: verdict allows", "counterexamples")
	case e.Counterexamples && e.Board == Falling:
		fields.Forbid("would tell of the hidden cases, which scoreboard: falling keeps until the end",
			"counterexamples")
	}
}

// givesScores reports whether an accepted answer may earn less than its case is worth.
func givesScores(p *problem.Problem) bool {
	return slices.ContainsFunc(p.Cases, func(c *problem.Case) bool { return p.ScaleFor(c) != nil })
}

// hasSamples counts a sample suite even if its tests are not listed.
func hasSamples(p *problem.Problem) bool {
	samples := p.Samples()
	return len(samples.Cases) > 0 || len(samples.Suites) > 0
}
