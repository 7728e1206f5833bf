package contest

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/util/text"
	"github.com/judge/judge/internal/util/yamlnode"
	"github.com/judge/judge/internal/util/yamltime"
)

const (
	formatVersion  = "1"
	defaultPenalty = 20 * time.Minute
)

func (l loader) read(e *Event, root yamlnode.Node, path string) {
	// The format comes first, since a newer one may have other keys.
	for _, entry := range root.Entries() {
		if entry.Key.String() == "format" && entry.Value.String() != formatVersion {
			entry.Value.Failf("this judge reads format %s, not %s; a newer file needs a newer judge", formatVersion, entry.Value.String())
		}
	}
	fields := root.Fields("format", "title", "description", "problems", "timezone", "start", "end", "duration", "students",
		"practice", "attempts", "counts", "feedback", "counterexamples", "scoreboard", "freeze", "penalty")
	e.Title, e.Description = cmp.Or(strings.TrimSpace(fields.Get("title").String()), e.ID), fields.Get("description").String()
	e.readTimes(fields)
	e.readBoard(fields)
	e.readAttempts(fields)
	listed := fields.Need("problems").List()
	if len(listed) == 0 {
		fields.Get("problems").Failf("list at least one problem")
	}
	for _, n := range listed {
		id := n.String()
		switch p := l.problems[id]; {
		case p == nil:
			n.Failf("the course has no problem %q%s", id, text.Suggest(id, slices.Sorted(maps.Keys(l.problems))))
		case l.owners[id] == path:
			n.Failf("%s is listed twice", id)
		case l.owners[id] != "":
			n.Failf("%s is in %s too; a problem is in at most one assignment or contest", id, l.owners[id])
		case e.Board == Falling && !slices.ContainsFunc(p.Cases, func(c *problem.Case) bool { return !c.Hidden }):
			n.Failf("%s has no samples, and a falling score shows only those until the end", id)
		}
		e.Problems, l.owners[id] = append(e.Problems, id), path
	}
}

func (e *Event) readTimes(fields yamlnode.Fields) {
	zone := yamltime.Zone(fields.Get("timezone"))
	e.Start, e.End = yamltime.Time(fields.Get("start"), zone), yamltime.Time(fields.Get("end"), zone)
	e.Zone = cmp.Or(zone, cmp.Or(e.Start, e.End).Location())
	end := fields.Get("end")
	if fields.Has("duration") {
		fields.Forbid("cannot go with duration", "end")
		fields.Need("start")
		end = fields.Get("duration")
		e.End = yamltime.Add(e.Start.In(e.Zone), yamltime.Span(end, 0))
	}
	switch {
	case e.IsContest && !e.hasBothTimes():
		fields.Failf("a contest needs a start, and an end or a duration")
	case e.End.IsZero():
		fields.Forbid("has no effect, since there is no end", "students", "practice")
	case !e.End.After(e.Start):
		end.Failf("the end must be after the start")
	}
	e.Practice, e.Extra = fields.Get("practice").Bool(), map[string]time.Time{}
	for _, entry := range fields.Get("students").Entries() {
		own, login := entry.Value.Fields("extra", "end"), model.Fold(entry.Key.String())
		until := yamltime.Time(own.Get("end"), zone)
		if own.Has("extra") {
			until = yamltime.Add(e.End.In(e.Zone), yamltime.Span(own.Get("extra"), 0))
		}
		switch _, repeated := e.Extra[login]; {
		case own.Has("extra") == own.Has("end"):
			own.Failf("a student needs exactly one of extra and end")
		case repeated:
			entry.Key.Failf("%q is listed twice; the case of a login does not matter", login)
		case !until.After(e.End):
			own.Failf("a student's own end must be after everyone else's")
		}
		e.Extra[login] = until
	}
}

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
	if e.Board != ICPC {
		fields.Forbid("has no effect without scoreboard: icpc", "freeze", "penalty")
		return
	}
	e.Freeze, e.Penalty = yamltime.Span(fields.Get("freeze"), 0), yamltime.Span(fields.Get("penalty"), defaultPenalty)
	if e.Freeze > e.End.Sub(e.Start) {
		fields.Get("freeze").Failf("the freeze is longer than the contest")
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
	e.LastCounts = counts.Choice("best", "last") == "last"
	switch {
	case e.Board == ICPC && e.LastCounts:
		counts.Failf("with scoreboard: icpc, the first accepted attempt counts")
	case e.Board == Falling && counts.Exists() && !e.LastCounts:
		counts.Failf("with scoreboard: falling, the last attempt counts")
	case e.Board == Falling:
		e.LastCounts = true
	}
	e.VerdictAlone = fields.Get("feedback").Choice("full", "verdict") == "verdict"
	switch e.Counterexamples = fields.Get("counterexamples").Bool(); {
	case e.Counterexamples && e.VerdictAlone:
		fields.Forbid("would tell more than feedback: verdict allows", "counterexamples")
	case e.Counterexamples && e.Board == Falling:
		fields.Forbid("would tell of the hidden cases, which scoreboard: falling keeps until the end", "counterexamples")
	}
}
