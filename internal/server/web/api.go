package web

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"net/http"
	"time"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/server/catalog"
	"github.com/judge/judge/internal/server/contest"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/util/text"
)

func (v *visit) apiProblems() error {
	entries, err := v.readable()
	if err != nil {
		return err
	}
	problems := []map[string]any{}
	for _, entry := range entries {
		described := map[string]any{
			"id": entry.ID, "title": entry.Title, "points": problem.Round(entry.Points), "event": entry.Event.ID,
		}
		problems = append(problems, v.withLateness(described, entry.Event, v.now))
	}
	return v.sendJSON(http.StatusOK, map[string]any{"problems": problems})
}

// withLateness adds "late" to an answer, if the user's attempt at some time is late and yet can count.
func (v *visit) withLateness(answer map[string]any, e *contest.Event, at time.Time) map[string]any {
	if lateness := e.LatenessOf(v.user, at); lateness != nil {
		seconds := int64(math.Ceil(lateness.By.Seconds()))
		answer["late"] = map[string]any{"seconds": seconds, "percent_off": lateness.PercentOff}
	}
	return answer
}

// longestKey bounds an Idempotency-Key.
const longestKey = 255

// readAPIForm reads what a submission or a trial sends.
func (v *visit) readAPIForm() (entry catalog.Entry, sent sentFiles, err error) {
	sent.language = v.r.PostFormValue("language")
	sent.files, err = v.uploads("file")
	if err != nil {
		return entry, sent, err
	}
	problemID := v.r.PostFormValue("problem")
	if len(sent.files) == 0 || problemID == "" {
		return entry, sent, refusef(http.StatusBadRequest,
			`The body must be multipart/form-data, with a field "problem" and a file "file".`)
	}
	entry, err = v.problem(problemID)
	if errors.Is(err, errNotFound) {
		err = refusef(http.StatusNotFound, "There is no problem %q, or it is not open to you yet. "+
			"In a timed contest, first open it on the contest's page.", text.Clip(problemID, 60))
	}
	return entry, sent, err
}

func (v *visit) apiSubmit() error {
	entry, sent, err := v.readAPIForm()
	if err != nil {
		return err
	}
	key := v.r.Header.Get("Idempotency-Key")
	if len(key) > longestKey {
		return refusef(http.StatusBadRequest, "An Idempotency-Key may have up to %d bytes.", longestKey)
	}
	id, err := v.submit(entry, sent, key)
	if err != nil {
		return err
	}
	// A script that uses one key for every problem must not be told that they were all handed in.
	saved, err := v.Storage.Submission(id)
	if err == nil && saved.Problem != entry.ID {
		return refusef(http.StatusUnprocessableEntity,
			"That Idempotency-Key belongs to submission %d, of another problem. Nothing was saved.", id)
	}
	v.w.Header().Set("Location", fmt.Sprint("/api/v1/submissions/", id))
	answer := map[string]any{"id": id}
	if err == nil {
		answer = v.withLateness(answer, entry.Uses.At(v.user, saved.Time), saved.Time)
	}
	return v.sendJSON(http.StatusAccepted, answer)
}

func (v *visit) apiSubmission() error {
	s, rules, err := v.awaitSubmission(v.submissionID())
	if err != nil {
		return err
	}
	view, err := v.view(s, rules)
	if err != nil {
		return err
	}
	answer := map[string]any{"id": s.ID, "problem": s.Problem, "time": s.Time.UTC(), "status": s.Status, "result": view}
	return v.sendJSON(http.StatusOK, v.withLateness(answer, rules, s.Time))
}

// apiOpen starts the user's clock for a problem of a falling contest. A second call changes nothing.
func (v *visit) apiOpen() error {
	entry, found := v.course.Entry(v.r.PathValue("problem"))
	if !found {
		return errNotFound
	}
	entry = entry.At(v.user, v.now)
	e := entry.Event
	if e.Board != contest.Falling || !e.IsOpenTo(v.user, v.now) {
		return v.whyNotOpened(entry)
	}
	err := v.Storage.OpenProblem(model.Opening{User: v.user.ID, Problem: entry.ID, Time: v.now}, e.Start)
	if err != nil {
		return err
	}
	opening, err := v.opening(entry, v.user)
	if err != nil {
		return err
	}
	answer := map[string]any{"id": entry.ID, "title": entry.Title, "event": e.ID}
	if opening != nil {
		answer["opened"] = opening.Time.UTC()
	}
	return v.sendJSON(http.StatusOK, answer)
}

// whyNotOpened gives a reason only to someone who may know of the problem.
func (v *visit) whyNotOpened(entry catalog.Entry) error {
	if _, err := v.ifReadable(entry); err != nil {
		return err
	}
	if entry.Event.Board != contest.Falling {
		return refusef(http.StatusConflict, "This problem is in no falling contest, so it need not be opened.")
	}
	return refusef(http.StatusForbidden, "%s takes no work from you now.", entry.Event.Title)
}

func (v *visit) apiScoreboard() error {
	e, err := v.eventWithBoard()
	if err != nil {
		return err
	}
	b, err := v.currentBoard(boardKey{e, v.ownView()})
	if err != nil {
		return err
	}
	answer, err := b.json()
	if err != nil {
		return err
	}
	return v.sendShared(answer)
}

// scoreboardJSON has in "total" what the board ranks by: the points, or on an ICPC board the problems solved.
func scoreboardJSON(e *contest.Event, s contest.Standings) ([]byte, error) {
	rows := []map[string]any{}
	for _, row := range s.Rows {
		described := map[string]any{
			"rank": row.Rank, "login": row.User.Login, "name": row.User.Name, "total": row.Score, "solved": row.Solved,
		}
		if e.Board == contest.ICPC {
			described["total"] = row.Solved
			described["penalty"] = row.Penalty
		}
		if e.IsMatch() {
			described["challenges"] = map[string]int{
				"succeeded": row.Challenges.Succeeded, "failed": row.Challenges.Failed,
			}
		}
		rows = append(rows, described)
	}
	answer := map[string]any{"rows": rows, "frozen": s.Frozen, "provisional": s.Provisional || s.HasUntested}
	data, err := json.Marshal(answer)
	return append(data, '\n'), err
}
