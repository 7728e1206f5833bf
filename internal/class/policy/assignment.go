package policy

import (
	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/util/yamlnode"
	"github.com/judge/judge/internal/util/yamltime"
)

// ReadAssignment reads the keys of an assignment or a contest that bear on marks: timezone, start, end, duration,
// students, late and counts. A fault is recorded on the file's nodes.
func ReadAssignment(fields yamlnode.Fields) Policy {
	p := Policy{Zone: yamltime.Zone(fields.Get("timezone"))}
	p.Start = p.readTime(fields.Get("start"))
	p.End = p.readTime(fields.Get("end"))
	end := fields.Get("end")
	if fields.Has("duration") {
		fields.Forbid("cannot go with duration", "end")
		fields.Need("start")
		end = fields.Get("duration")
		p.End = p.after(p.Start, yamltime.Span(end, 0))
	}
	if !p.HasDeadline() {
		fields.Forbid("has no effect, since there is no end", "students", "late")
	} else if !p.End.After(p.Start) {
		end.Failf("the end must be after the start")
	}
	for _, entry := range fields.Get("students").Entries() {
		p.Exceptions = append(p.Exceptions, p.readExtraTime(entry))
	}
	if fields.Has("late") {
		p.Late = readLate(fields.Need("late"), "until")
	}
	p.LastCounts = fields.Get("counts").Choice("best", "last") == "last"
	return p
}

func (p *Policy) readExtraTime(entry yamlnode.Entry) Exception {
	fields := entry.Value.Fields("extra", "end")
	exception := Exception{ID: class.FoldID(entry.Key.String()), at: entry.Key}
	exception.Deadline = p.readTime(fields.Get("end"))
	if fields.Has("extra") {
		exception.Deadline = p.after(p.End, yamltime.Span(fields.Get("extra"), 0))
	}
	_, repeated := p.exceptionFor(exception.ID)
	switch {
	case fields.Has("extra") == fields.Has("end"):
		fields.Failf("a student needs exactly one of extra and end")
	case repeated:
		entry.Key.Failf("%q is listed twice; the case of a login does not matter", exception.ID)
	case !exception.Deadline.After(p.End):
		fields.Failf("a student's own end must be after everyone else's")
	}
	return exception
}
