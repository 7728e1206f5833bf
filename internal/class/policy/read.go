// Package policy turns the judge's scores into marks: it reads the instructor's
// file of deadlines and manual marks, and applies it.
package policy

import (
	"math/big"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/judge/judge/internal/util/text"
	"github.com/judge/judge/internal/util/yamlnode"
	"github.com/judge/judge/internal/util/yamltime"
)

// Policy is an instructor's file. Its zero value changes no score.
type Policy struct {
	// Zone is that of the times that have none, or nil.
	Zone *time.Location
	// Extensions are the deadlines that the platform grants, under the same ids as the times of hand-ins.
	Extensions map[string]time.Time
	deadline   time.Time
	// share of the score is lost for each period begun after the grace, up to most.
	share, most   *big.Rat
	period, grace time.Duration
	students      []exception
}

// exception is what the file says of one student.
type exception struct {
	at                 yamlnode.Node
	id                 string
	deadline, handedIn time.Time
	manual             []manual
}

// manual replaces a problem's score, or adds to it.
type manual struct {
	at              yamlnode.Node
	problem, reason string
	points          *big.Rat
	replaces        bool
}

// Read reads a policy. Problems has the id of every problem that it may name.
func Read(path string, problems []string) (*Policy, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	root, err := yamlnode.Parse(path, file)
	if err != nil {
		return nil, err
	}
	p, fields := &Policy{}, root.Fields("timezone", "deadline", "late", "students")
	p.Zone = yamltime.Zone(fields.Get("timezone"))
	p.deadline = yamltime.Time(fields.Get("deadline"), p.Zone)
	if fields.Has("deadline") || fields.Has("late") {
		fields.Need("deadline")
		late := fields.Need("late").Fields("penalty", "per", "grace", "max")
		p.share, p.most = readShare(late.Need("penalty")), readShare(late.Get("max"))
		p.period, p.grace = yamltime.Span(late.Get("per"), yamltime.Day), yamltime.Span(late.Get("grace"), 0)
		if p.period == 0 {
			late.Get("per").Expected("a time above 0")
		}
	}
	for _, entry := range fields.Get("students").Entries() {
		p.students = append(p.students, p.readException(entry, problems))
	}
	return p, root.Err()
}

func (p *Policy) readException(entry yamlnode.Entry, problems []string) exception {
	fields := entry.Value.Fields("extension", "deadline", "handed_in", "marks")
	e := exception{at: entry.Key, id: entry.Key.String(), deadline: yamltime.Time(fields.Get("deadline"), p.Zone), handedIn: yamltime.Time(fields.Get("handed_in"), p.Zone)}
	if p.deadline.IsZero() {
		fields.Forbid("has no effect, since the file sets no deadline", "extension", "deadline", "handed_in")
	}
	if fields.Has("extension") {
		fields.Forbid("cannot go with extension", "deadline")
		e.deadline = yamltime.Add(p.deadline, yamltime.Span(fields.Get("extension"), 0))
	}
	for _, mark := range fields.Get("marks").Entries() {
		fields := mark.Value.Fields("score", "add", "reason")
		m := manual{at: mark.Key, problem: mark.Key.String(), reason: strings.TrimSpace(fields.Need("reason").String()), replaces: fields.Has("score")}
		if !slices.Contains(problems, m.problem) {
			mark.Key.Failf("the course has no problem %q%s", m.problem, text.Suggest(m.problem, problems))
		}
		if m.replaces == fields.Has("add") {
			fields.Failf("a mark needs exactly one of score and add")
		} else if m.replaces {
			m.points = fields.Get("score").Amount()
		} else if s := fields.Get("add").String(); signed.MatchString(s) {
			m.points, _ = new(big.Rat).SetString(s)
		} else {
			fields.Get("add").Expected("a number of points")
		}
		e.manual = append(e.manual, m)
	}
	return e
}

var (
	signed     = regexp.MustCompile(`^[-+]?\d{1,9}(\.\d{1,9})?$`)
	percentage = regexp.MustCompile(`^(\d{1,3}(?:\.\d{1,9})?) ?%$`)
)

// readShare returns the whole, if the node is absent.
func readShare(n yamlnode.Node) *big.Rat {
	share := big.NewRat(100, 1)
	m := percentage.FindStringSubmatch(n.String())
	if m != nil {
		share.SetString(m[1])
	}
	if share.Quo(share, big.NewRat(100, 1)); n.Exists() && (m == nil || share.Cmp(big.NewRat(1, 1)) > 0) {
		n.Expected("a percentage from 0% to 100%")
	}
	return share
}
