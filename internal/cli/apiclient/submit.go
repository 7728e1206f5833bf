package apiclient

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"mime/multipart"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/judge/judge/internal/class/policy"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/util/text"
)

// A server has its own, lower limit on an upload.
const maxUpload, largeForm = 64 << 20, 256 << 10

const (
	uploadTimeout = 5 * time.Minute
	// The server holds a request for up to pollSeconds.
	pollSeconds, pollTimeout = 25, 40 * time.Second
)

const submissionsRoute = "api/v1/submissions"

// Form is a submission that is ready to send.
type Form struct {
	body        []byte
	contentType string
}

// NewForm reads a submission's files. Language may be empty.
func NewForm(problem, language string, s *submission.Submission) (*Form, error) {
	if len(s.Files) == 0 {
		return nil, fmt.Errorf("%s: the folder has no files to send", s.Name)
	}
	var body bytes.Buffer // which takes every write
	form := multipart.NewWriter(&body)
	_ = form.WriteField("problem", problem)
	if language != "" {
		_ = form.WriteField("language", language)
	}
	room := int64(maxUpload)
	for _, name := range s.Files {
		data, err := s.Read(name, room+1)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", s.Name, err)
		}
		room -= int64(len(data))
		if room < 0 {
			return nil, fmt.Errorf("%s: larger than the limit of %s", s.Name, text.Size(maxUpload))
		}
		part, _ := form.CreateFormFile("file", name)
		_, _ = part.Write(data)
	}
	_ = form.Close()
	return &Form{body.Bytes(), form.FormDataContentType()}, nil
}

// Submit returns the new submission's ID and Late. It never tries twice, since that could take two attempts.
func (c *Client) Submit(ctx context.Context, form *Form) (State, error) {
	ctx, cancel := context.WithTimeout(ctx, uploadTimeout)
	defer cancel()
	var reply State
	err := c.call(ctx, c.server.JoinPath(submissionsRoute), form, &reply)
	if err == nil && reply.ID <= 0 {
		err = c.notAJudgeError()
	}
	return reply, err
}

// Try has the server run the samples, which is no attempt.
func (c *Client) Try(ctx context.Context, form *Form) (result.View, error) {
	ctx, cancel := context.WithTimeout(ctx, uploadTimeout)
	defer cancel()
	var view result.View
	err := c.call(ctx, c.server.JoinPath("api/v1/trials"), form, &view)
	if err == nil && !isValid(&view) {
		err = c.notAJudgeError()
	}
	return view, err
}

// State is how far a submission has come, as the API gives it.
type State struct {
	ID      int64        `json:"id"`
	Problem string       `json:"problem"`
	Status  string       `json:"status"`
	Result  *result.View `json:"result"`
	// Late is nil unless it was late, and yet can count.
	Late *Late `json:"late,omitempty"`
}

// Late is how late a submission was, and how much of its score that costs.
type Late struct {
	Seconds    int64   `json:"seconds"`
	PercentOff float64 `json:"percent_off"`
}

func (l Late) String() string {
	return policy.Lateness{By: time.Duration(l.Seconds) * time.Second, PercentOff: l.PercentOff}.String()
}

// Wait returns a submission once it has its result. It keeps trying through a restart of the server,
// and calls lost each time that the server stops answering.
func (c *Client) Wait(ctx context.Context, id int64, lost func(error)) (State, error) {
	var failingSince time.Time
	for {
		next := time.After(c.Pause)
		state, err := c.poll(ctx, id)
		refusal, isRefusal := errors.AsType[*Refusal](err)
		switch {
		case ctx.Err() != nil:
			return state, ctx.Err()
		case err == nil && state.Status == "done" && isValid(state.Result):
			return state, nil
		case err == nil && (state.Status == "queued" || state.Status == "running"):
			failingSince = time.Time{}
		case err == nil:
			return state, c.notAJudgeError()
		case isRefusal && IsUsersFault(err) && refusal.Status != http.StatusTooManyRequests:
			return state, err
		case failingSince.IsZero():
			failingSince = time.Now()
			lost(err)
		case time.Since(failingSince) > c.Patience:
			return state, err
		}
		select {
		case <-next:
		case <-ctx.Done():
		}
	}
}

func (c *Client) poll(ctx context.Context, id int64) (state State, err error) {
	ctx, cancel := context.WithTimeout(ctx, pollTimeout)
	defer cancel()
	address := c.server.JoinPath(submissionsRoute, strconv.FormatInt(id, 10))
	address.RawQuery = "wait=" + strconv.Itoa(pollSeconds)
	err = c.call(ctx, address, nil, &state)
	return state, err
}

// isValid reports whether there is a result, with only verdicts that this program knows.
func isValid(v *result.View) bool {
	if v == nil || v.Verdict.Words() == "" {
		return false
	}
	return !slices.ContainsFunc(v.Cases, func(c result.CaseView) bool { return c.Verdict.Words() == "" })
}
