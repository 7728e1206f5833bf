package web

import (
	"context"
	"net/http"
	"time"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/server/catalog"
	"github.com/judge/judge/internal/util/text"
)

// A trial runs the samples, or a student's own input. It is no attempt, and is not kept. It does not go through the
// queue, but has an engine with jobs of its own. So a backlog cannot hold it up, and it cannot hold up a submission.

const (
	// trialWait is how long a trial waits for a free job, and trialTime how long it may then take.
	trialWait, trialTime = 30 * time.Second, 2 * time.Minute
	largestQuestion      = 256 << 10
)

// whyNoTrials says why a problem cannot be tried, or returns "".
func (v *visit) whyNoTrials(entry catalog.Entry) string {
	samples := entry.Samples()
	switch {
	case v.Trials == nil:
		return "This server runs no programs itself, so it cannot try the samples."
	case len(samples.Cases) == 0 && len(samples.Suites) == 0:
		return "This problem has no samples to try."
	}
	return ""
}

// trial runs some files on a question, or on the samples if that is nil.
func (v *visit) trial(entry catalog.Entry, sent sentFiles, question *problem.Case) (result.View, error) {
	reason := v.whyNoTrials(entry)
	if reason != "" {
		return result.View{}, refusef(http.StatusConflict, "%s", reason)
	}
	if err := v.check(entry, &sent); err != nil {
		return result.View{}, err
	}
	release, err := v.admitTrial()
	if err != nil {
		return result.View{}, err
	}
	defer release()
	ctx := v.r.Context()
	if v.formKey != "" {
		// The browser drops this request at a second click, which then waits for its answer.
		ctx = context.WithoutCancel(ctx)
	}
	ctx, cancel := v.limitRun(ctx)
	defer cancel()
	view, err := runTrial(ctx, v.Trials, entry.Problem, sent, question)
	if ctx.Err() != nil {
		return view, refusef(http.StatusServiceUnavailable, "The run was stopped before its end. It cost no attempt.")
	}
	return view, err
}

// limitRun ends a context after trialTime, or when the server closes.
func (s *Server) limitRun(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithTimeout(ctx, trialTime)
	go func() {
		select {
		case <-s.closing:
			cancel()
		case <-ctx.Done():
		}
	}()
	return ctx, cancel
}

func runTrial(
	ctx context.Context, e *engine.Engine, p *problem.Problem, sent sentFiles, question *problem.Case,
) (result.View, error) {
	s := submission.FromFiles(sent.name(), sent.files)
	if question != nil {
		return e.Try(ctx, p, s, sent.language, question)
	}
	options := engine.Options{Language: sent.language, SamplesOnly: true, SkipAfterLimit: true, Serial: true}
	r, err := e.JudgeHandIn(ctx, p, s, options)
	if err != nil {
		return result.View{}, err
	}
	// A score on the samples would be taken for a mark.
	return r.View(false).Samples(), nil
}

// admitTrial waits for a free job. A user has one trial at a time, so that nobody can fill the line for them.
func (v *visit) admitTrial() (release func(), err error) {
	trying := &v.share().trying
	if !trying.CompareAndSwap(false, true) {
		return nil, v.tooSoon(time.Second, "runs at once")
	}
	wait := v.limits.trials.take(v.owner(), 1, v.now)
	if wait > 0 {
		trying.Store(false)
		return nil, v.tooSoon(wait, "runs")
	}
	v.endTurn()
	select {
	case v.trialJobs <- struct{}{}:
		return func() {
			<-v.trialJobs
			trying.Store(false)
		}, nil
	case <-time.After(trialWait):
	case <-v.closing:
	}
	trying.Store(false)
	v.limits.trials.giveBack(v.owner(), 1)
	return nil, refusef(http.StatusServiceUnavailable, "Too many others are running their programs. Try again soon.")
}

// runForm tries what is in the form, and shows the problem's page with the result.
func (v *visit) runForm() error {
	entry, sent, err := v.readProblemForm()
	if err != nil {
		return err
	}
	var question *problem.Case
	if v.r.PostForm.Has("own") {
		question, err = readQuestion(entry, v.r.PostFormValue("input"))
		if err != nil {
			return err
		}
	}
	view, err := v.trial(entry, sent, question)
	if err != nil {
		return err
	}
	outcome := newOutcome(&view)
	outcome.IsTrial = true
	outcome.IsOwnInput = question != nil
	return v.showProblem(entry, outcome)
}

func readQuestion(entry catalog.Entry, typed string) (*problem.Case, error) {
	if len(typed) > largestQuestion {
		return nil, refusef(http.StatusRequestEntityTooLarge,
			"Your input is larger than the limit of %s.", text.Size(largestQuestion))
	}
	question, err := entry.ReadQuestion(typed)
	if err != nil {
		return nil, refusef(http.StatusUnprocessableEntity, "%s", sentence(err.Error()))
	}
	return question, nil
}

func (v *visit) apiTrial() error {
	entry, sent, err := v.readAPIForm()
	if err != nil {
		return err
	}
	view, err := v.trial(entry, sent, nil)
	if err != nil {
		return err
	}
	return v.sendJSON(http.StatusOK, view)
}
