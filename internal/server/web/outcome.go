package web

import (
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/server/contest"
	"github.com/judge/judge/internal/server/model"
)

const shownFailures = 10

// outcome is the result of an attempt or of a trial, as a page shows it.
type outcome struct {
	// Attempt is nil in a trial.
	Attempt             *listed
	IsTrial, IsOwnInput bool
	// View is nil until it is judged. Withheld says what it leaves out for now.
	View     *result.View
	Withheld string
	Failures []result.Failure
	// MoreFailures counts those that are not explained.
	MoreFailures int

	// Wait is for how many seconds the script asks the server to wait for a change. It is 0 once there is a result.
	Wait        int
	Done, Total int
	// Unserved says that every worker lacks a toolchain that it needs.
	NoWorker, Unserved bool
}

func newOutcome(view *result.View) *outcome {
	failures := view.Failures()
	shown := min(len(failures), shownFailures)
	return &outcome{View: view, Failures: failures[:shown], MoreFailures: len(failures) - shown}
}

// IsPartlyCompiled reports whether the verdict is CE although some cases ran. Such an attempt is not free.
func (o *outcome) IsPartlyCompiled() bool {
	return o.View.Verdict == result.CE && o.Attempt != nil && !o.Attempt.Free
}

// attemptOutcome describes a submission that the user may see.
func (v *visit) attemptOutcome(s model.Submission, rules *contest.Event) (*outcome, error) {
	view, err := v.view(s, rules)
	if err != nil {
		return nil, err
	}
	o := &outcome{}
	if view != nil {
		o = newOutcome(view)
	}
	attempt, err := v.list(s, map[int64]model.User{v.user.ID: v.user})
	o.Attempt = &attempt
	o.Withheld = v.withheld(rules)
	if view != nil {
		return o, err
	}
	queue := v.Queue.Stats()
	o.NoWorker = len(queue.Workers) == 0
	o.Unserved = queue.Unserved[s.ID] != ""
	if o.Withheld == "" {
		o.Done, o.Total = v.Queue.Progress(s.ID)
	}
	// While it runs, the page asks each second, to show the progress.
	o.Wait = 1
	if s.Status == model.Queued {
		o.Wait = 10
	}
	return o, err
}

func (v *visit) withheld(rules *contest.Event) string {
	switch {
	case v.isStaff():
	case rules == removed:
		return "This problem has left the course, so only the verdict on the samples is shown."
	case rules.JudgesSamplesInView(v.now):
		return "This is the verdict on the samples. " +
			"The hidden cases count too, and their verdicts are shown when the contest is over."
	case rules.VerdictAlone && !rules.IsOver(v.now):
		return "Only the verdict is shown for this problem."
	case rules.Board == contest.Falling:
		return "The points that this earns in the contest depend on its time, and are on the scoreboard."
	}
	return ""
}
