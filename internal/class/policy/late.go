package policy

import (
	"fmt"
	"math/big"
	"strings"
	"time"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/text"
	"github.com/judge/judge/internal/util/yamlnode"
	"github.com/judge/judge/internal/util/yamltime"
)

// Late is a penalty for late work. Once the Grace has passed, each Period that has begun since the deadline takes
// Share of the score, up to Most.
type Late struct {
	Share, Most   *big.Rat
	Period, Grace time.Duration
	// Until is how long after a student's own deadline late work is still taken. If it is 0, there is no limit.
	Until time.Duration
}

// penalty returns the share of its score that an attempt at some time loses, or nil if it loses nothing.
// An attempt whose time is not known has the zero time, and so is never late.
func (t Terms) penalty(at time.Time) *big.Rat {
	late := t.policy.Late
	if late == nil || at.Sub(t.Deadline) <= late.Grace {
		return nil
	}
	periods := countBegun(at.Sub(t.Deadline), late.Period)
	lost := new(big.Rat).Mul(late.Share, big.NewRat(periods, 1))
	if lost.Cmp(late.Most) > 0 {
		lost = late.Most
	}
	if lost.Sign() == 0 {
		return nil
	}
	return lost
}

// penalised returns what is left of a score that was earned at some time. The reason is empty if all of it is.
func (t Terms) penalised(score float64, at time.Time) (left *big.Rat, reason string) {
	left = problem.Exact(score)
	lost := t.penalty(at)
	if lost == nil || score == 0 {
		return left, ""
	}
	left.Sub(left, new(big.Rat).Mul(left, lost))
	return left, t.Lateness(at).String()
}

// Lateness is how late an attempt is, and what that costs.
type Lateness struct {
	By time.Duration
	// PercentOff is 0 within the grace.
	PercentOff float64
}

func (l Lateness) String() string {
	minutes := countBegun(l.By, time.Minute)
	return fmt.Sprintf("late by %dh%02dm: %v%% off", minutes/60, minutes%60, l.PercentOff)
}

// Lateness describes an attempt that is late and yet can count. For any other it returns nil.
func (t Terms) Lateness(at time.Time) *Lateness {
	if t.policy.Late == nil || !at.After(t.Deadline) || !t.Accepts(at) {
		return nil
	}
	lateness := &Lateness{By: at.Sub(t.Deadline)}
	if lost := t.penalty(at); lost != nil {
		lateness.PercentOff = percent(lost)
	}
	return lateness
}

func percent(share *big.Rat) float64 {
	return problem.Round(new(big.Rat).Mul(share, big.NewRat(100, 1)))
}

// Describe words the rule for students.
func (l *Late) Describe() string {
	rule := "Late work is taken at any time."
	if l.Until > 0 {
		rule = "Late work is taken for " + describeSpan(l.Until) + " after your deadline."
	}
	if l.Share.Sign() == 0 || l.Most.Sign() == 0 {
		return rule + " It loses nothing."
	}
	period := strings.TrimPrefix(describeSpan(l.Period), "1 ")
	rule += fmt.Sprintf(" It loses %v%% of its score for each %s begun since the deadline", percent(l.Share), period)
	if most := percent(l.Most); most < 100 {
		rule += fmt.Sprintf(", up to %v%%", most)
	}
	if l.Grace > 0 {
		rule += ". Work that is at most " + describeSpan(l.Grace) + " late loses nothing"
	}
	return rule + "."
}

func describeSpan(span time.Duration) string {
	switch {
	case span%yamltime.Day == 0:
		return text.Count(int(span/yamltime.Day), "day")
	case span%time.Hour == 0:
		return text.Count(int(span/time.Hour), "hour")
	}
	return text.Count(int(span/time.Minute), "minute")
}

// afterPenalty is penalised, rounded. It is quick for work that is in time, since scoreboards ask it of every attempt.
func (t Terms) afterPenalty(score float64, at time.Time) float64 {
	if t.penalty(at) == nil {
		return score
	}
	left, _ := t.penalised(score, at)
	return problem.Round(left)
}

// countBegun returns how many periods have begun within a span that is above zero.
func countBegun(span, period time.Duration) int64 { return int64((span-1)/period) + 1 }

// readLate reads the keys that a marks.yaml has too, and those of moreKeys.
func readLate(n yamlnode.Node, moreKeys ...string) *Late {
	fields := n.Fields(append([]string{"penalty", "per", "grace", "max"}, moreKeys...)...)
	late := &Late{
		Share:  readShare(fields.Need("penalty")),
		Most:   readShare(fields.Get("max")),
		Period: yamltime.Span(fields.Get("per"), yamltime.Day),
		Grace:  yamltime.Span(fields.Get("grace"), 0),
		Until:  yamltime.Span(fields.Get("until"), 0),
	}
	if fields.Has("until") && late.Until == 0 {
		fields.Get("until").Expected("a time above 0")
	} else if fields.Has("until") && late.Until < late.Grace {
		fields.Get("until").Failf("late hand-ins would close before their grace has ended")
	}
	if late.Period == 0 {
		fields.Get("per").Expected("a time above 0")
	}
	return late
}
