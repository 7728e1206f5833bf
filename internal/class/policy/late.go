package policy

import (
	"fmt"
	"math/big"
	"time"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/yamlnode"
	"github.com/judge/judge/internal/util/yamltime"
)

// Late is a penalty for late work. Once the Grace has passed, each Period that has begun since the deadline takes
// Share of the score, up to Most.
type Late struct {
	Share, Most   *big.Rat
	Period, Grace time.Duration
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
	minutes := countBegun(at.Sub(t.Deadline), time.Minute)
	percent := problem.Round(new(big.Rat).Mul(lost, big.NewRat(100, 1)))
	return left, fmt.Sprintf("late by %dh%02dm: %v%% off", minutes/60, minutes%60, percent)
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

func readLate(n yamlnode.Node) *Late {
	fields := n.Fields("penalty", "per", "grace", "max")
	late := &Late{
		Share:  readShare(fields.Need("penalty")),
		Most:   readShare(fields.Get("max")),
		Period: yamltime.Span(fields.Get("per"), yamltime.Day),
		Grace:  yamltime.Span(fields.Get("grace"), 0),
	}
	if late.Period == 0 {
		fields.Get("per").Expected("a time above 0")
	}
	return late
}
