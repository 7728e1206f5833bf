package web

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/casefile"
	"github.com/judge/judge/internal/server/catalog"
	"github.com/judge/judge/internal/server/contest"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/storage"
	"github.com/judge/judge/internal/stress"
)

// mayChallenge returns why the user cannot challenge a solution that they may read, or nil.
func (v *visit) mayChallenge(s solution) error {
	if err := v.isChallenger(s); err != nil {
		return err
	}
	if why := contest.WhyNoChallenge(s.Submission); why != "" {
		return refusef(http.StatusConflict, "%s", why)
	}
	return nil
}

func (v *visit) isChallenger(s solution) error {
	switch {
	case v.user.Role != model.Student:
		return refusef(http.StatusForbidden, "Only competitors can challenge.")
	case s.Entry.Event.PhaseAt(v.now) != contest.Challenging:
		return refusef(http.StatusForbidden, "The challenge phase is over.")
	case s.User == v.user.ID:
		return refusef(http.StatusForbidden, "This is your own solution.")
	case v.referee == nil:
		return refusef(http.StatusServiceUnavailable, "%s", noReferee)
	}
	return nil
}

const noReferee = "This server runs no programs itself, so it cannot judge a challenge."

// challenge judges an input, given as Problem.ReadQuestion reads it. Whatever ends in an error costs nothing.
func (v *visit) challenge(s solution, typed string) (c model.Challenge, err error) {
	if err := v.isChallenger(s); err != nil {
		return c, err
	}
	c = model.Challenge{Event: s.Entry.Event.ID, Problem: s.Problem, User: v.user.ID, Submission: s.ID, Time: v.now}
	if c.Input, err = v.checkInput(s.Entry, typed); err != nil {
		return c, err
	}
	// One who lost the answer to a success must be able to ask again, though the solution has fallen.
	earlier, err := v.referee.Earlier(c)
	if earlier != nil {
		return *earlier, nil
	}
	if err = cmp.Or(err, v.mayChallenge(s)); err != nil {
		return c, err
	}
	release, err := v.admitTrial()
	if err != nil {
		return c, err
	}
	defer release()
	// Leaving the page must not be a way out of a challenge that is about to fail.
	ctx, cancel := v.limitRun(context.WithoutCancel(v.r.Context()))
	defer cancel()
	err = v.referee.Challenge(ctx, s.Entry.Event, s.Entry.Problem, &c)
	return c, v.explainChallenge(err)
}

// checkInput returns an input in the one form in which it is stored.
func (v *visit) checkInput(entry catalog.Entry, typed string) (string, error) {
	question, err := readQuestion(entry, typed)
	if err != nil {
		return "", refusef(v.explain(err).status, "%v It cost you nothing.", err)
	}
	if err := stress.MakeFair(entry.Problem, question); err != nil {
		return "", v.explainChallenge(err)
	}
	return casefile.Question(question)
}

func (v *visit) explainChallenge(err error) error {
	unfair, isUnfair := errors.AsType[stress.Unfair](err)
	switch {
	case err == nil:
		return nil
	case isUnfair:
		return refusef(http.StatusUnprocessableEntity, "%s\nIt cost you nothing.", unfair)
	case errors.Is(err, storage.ErrFallen):
		return refusef(http.StatusConflict,
			"Another challenge brought this solution down first. Yours cost you nothing.")
	}
	v.Log.Error("a challenge was not judged", "user", v.user.Login, "error", err)
	return refusef(http.StatusServiceUnavailable,
		"The judge failed, which costs nobody anything. Try again, or ask the jury.")
}

func (v *visit) challengeForm() error {
	s, err := v.solutionInPath()
	if err != nil {
		return err
	}
	typed, err := v.typedInput(s.Entry.Problem)
	if err != nil {
		return err
	}
	if _, err := v.challenge(s, typed); err != nil {
		return err
	}
	return v.redirect(s.Path())
}

// challengeRequest is the JSON of a challenge. All but Submission and Input are as in a case of a spec.
type challengeRequest struct {
	Submission int64           `json:"submission,omitempty"`
	Input      *string         `json:"input,omitempty"`
	Call       string          `json:"call,omitempty"`
	Args       json.RawMessage `json:"args,omitempty"`
	Kwargs     json.RawMessage `json:"kwargs,omitempty"`
	Steps      json.RawMessage `json:"steps,omitempty"`
}

func (v *visit) apiChallenge() error {
	var request challengeRequest
	decoder := json.NewDecoder(v.r.Body)
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&request); err != nil || request.Submission == 0 {
		return refusef(http.StatusBadRequest, `The body must be JSON, with the Content-Type application/json: `+
			`{"submission": ID, "args": […]} or {"submission": ID, "input": "…"}.`)
	}
	// A challenge is made when its input has arrived. After the end, all can see which solutions fail, and on what.
	v.now = v.Now()
	s, err := v.solution(request.Submission)
	if err != nil {
		return err
	}
	typed, err := request.typed(s.Entry.Problem)
	if err != nil {
		return err
	}
	c, err := v.challenge(s, typed)
	if err != nil {
		return err
	}
	answer := map[string]any{"id": c.ID, "succeeded": c.Outcome == model.Succeeded, "verdict": c.Result.Verdict}
	return v.sendJSON(http.StatusOK, answer)
}

// typed returns the input as a competitor would type it. JSON is YAML too.
func (r challengeRequest) typed(p *problem.Problem) (string, error) {
	hasCalls := r.Call != "" || r.Args != nil || r.Kwargs != nil || r.Steps != nil
	switch {
	case p.HasCalls() && (r.Input != nil || !hasCalls):
		return "", refusef(http.StatusUnprocessableEntity, `This problem takes "args" or "steps", and no "input".`)
	case !p.HasCalls() && (r.Input == nil || hasCalls):
		return "", refusef(http.StatusUnprocessableEntity, `This problem takes "input" alone.`)
	case r.Input != nil:
		return *r.Input, nil
	}
	r.Submission = 0
	typed, err := json.Marshal(r)
	return string(typed), err
}
