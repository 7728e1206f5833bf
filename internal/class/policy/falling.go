package policy

import (
	"fmt"
	"math"
	"time"
)

// UseFallingScore makes the score fall with time. The last attempt then counts, as in TopCoder's matches.
func (p *Policy) UseFallingScore() {
	p.Falls = true
	p.LastCounts = true
}

// Took returns how long after the start an attempt was made, or 0 if there is no start. With a falling score, the
// clock starts when the student opens the problem.
func (t Terms) Took(work Work, attempt *Attempt) time.Duration {
	from := t.policy.Start
	// Whoever submits before opening the problem knew it some other way, so their clock runs from the start.
	if t.policy.Falls && !work.Opened.IsZero() && !work.Opened.After(work.Attempts[0].Time) {
		from = work.Opened
	}
	if from.IsZero() {
		return 0
	}
	return attempt.Time.Sub(from)
}

// fallenScore is TopCoder's formula, which falls from all of a problem's points towards 30% of them.
func (t Terms) fallenScore(points float64, took time.Duration) float64 {
	share := took.Seconds() / t.Deadline.Sub(t.policy.Start).Seconds()
	score := points * (0.3 + 0.7/(10*share*share+1))
	return math.Round(score*100) / 100
}

// Clock words how long something took, such as "2 min 25 s".
func Clock(took time.Duration) string {
	return fmt.Sprintf("%d min %d s", took/time.Minute, took%time.Minute/time.Second)
}
