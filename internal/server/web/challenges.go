package web

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/casefile"
	"github.com/judge/judge/internal/server/catalog"
	"github.com/judge/judge/internal/server/contest"
	"github.com/judge/judge/internal/server/marks"
	"github.com/judge/judge/internal/server/model"
)

// challengesPage lists a match's solutions and challenges.
type challengesPage struct {
	Times      eventTimes
	Shows      bool
	Problems   []problemSolutions
	Challenges []shownChallenge
	// Obstacle is why the system tests are held up. It is for staff.
	Obstacle string
}

type problemSolutions struct {
	Entry     catalog.Entry
	Letter    string
	Solutions []solution
	// Unsaved counts the successful inputs that no case of the problem has.
	Unsaved, Successes int
}

func (v *visit) challengesPage() error {
	e, err := v.match()
	if err != nil {
		return err
	}
	if err := v.followChanges(0); err != nil {
		return err
	}
	facts, err := marks.Gather(v.Storage, e, v.course.Problems)
	if err != nil {
		return err
	}
	body := challengesPage{Times: v.times(e), Shows: v.isStaff() || e.ShowsSolutions(v.now)}
	solutions := v.solutions(e, facts)
	for _, s := range solutions {
		if len(body.Problems) == 0 || body.Problems[len(body.Problems)-1].Entry.ID != s.Problem {
			group := problemSolutions{Entry: s.Entry, Letter: letter(slices.Index(e.Problems, s.Problem))}
			if err := v.countSuccesses(&group); err != nil {
				return err
			}
			body.Problems = append(body.Problems, group)
		}
		group := &body.Problems[len(body.Problems)-1]
		group.Solutions = append(group.Solutions, s)
	}
	challenged, err := v.challengedSolutions(e, facts, solutions)
	if err != nil {
		return err
	}
	for _, s := range challenged {
		challenges, err := v.challengesOf(s)
		if err != nil {
			return err
		}
		body.Challenges = append(body.Challenges, challenges...)
	}
	slices.SortFunc(body.Challenges, func(a, b shownChallenge) int { return cmp.Compare(b.ID, a.ID) })
	if v.isStaff() && v.referee != nil {
		body.Obstacle = v.referee.Obstacle()
	}
	return v.render(http.StatusOK, "challenges", "Challenges in "+e.Title, body)
}

// countSuccesses does nothing unless the user could save them.
func (v *visit) countSuccesses(group *problemSolutions) error {
	e := group.Entry.Event
	if !v.isInstructor() || !e.IsOver(v.now) {
		return nil
	}
	successes, err := v.Storage.Successes(e.ID, group.Entry.ID, e.Start)
	group.Successes = len(successes)
	group.Unsaved = len(withoutSaved(successes, group.Entry.Problem))
	return err
}

// withoutSaved returns one challenge for each input that no case of a problem has.
func withoutSaved(challenges []model.Challenge, p *problem.Problem) (unsaved []model.Challenge) {
	if len(challenges) == 0 {
		return nil
	}
	isKnown := map[string]bool{}
	for _, c := range p.Cases {
		if c.Test == nil && c.Input.Size <= largestQuestion {
			input, _ := casefile.Question(c) // a case that cannot be written equals no challenge
			isKnown[strings.TrimSpace(input)] = true
		}
	}
	for _, c := range challenges {
		if input := strings.TrimSpace(c.Input); !isKnown[input] {
			isKnown[input] = true
			unsaved = append(unsaved, c)
		}
	}
	return unsaved
}

// saveChallenges adds a problem's successful inputs to its hidden cases. One with no folder gets them as a download.
func (v *visit) saveChallenges() error {
	e, err := v.match()
	if err != nil {
		return err
	}
	id := v.r.PostFormValue("problem")
	switch {
	case !slices.Contains(e.Problems, id):
		return errNotFound
	case !e.IsOver(v.now):
		return refusef(http.StatusConflict, "The inputs can be saved once the match is over.")
	case v.referee == nil:
		return refusef(http.StatusServiceUnavailable, "%s", noReferee)
	}
	p := v.course.Problems[id]
	successes, err := v.Storage.Successes(e.ID, id, e.Start)
	if err != nil {
		return err
	}
	ctx, cancel := v.limitRun(context.WithoutCancel(v.r.Context()))
	defer cancel()
	cases, err := v.referee.Cases(ctx, p, withoutSaved(successes, p))
	if err != nil {
		return refusef(http.StatusUnprocessableEntity, "Nothing was saved: %v", err)
	}
	if casefile.Writable(p) != nil {
		return v.offerCases(p, cases)
	}
	if len(cases) > 0 {
		if _, err := casefile.Append(p, "challenge", cases...); err != nil {
			return refusef(http.StatusUnprocessableEntity, "%s", sentence(err.Error()))
		}
		if err := v.Reload(); err != nil {
			return refusef(http.StatusUnprocessableEntity, "The cases are saved, but the course has a fault.\n%v", err)
		}
	}
	return v.redirect("/events/" + url.PathEscape(e.ID) + "/challenges")
}

func (v *visit) offerCases(p *problem.Problem, cases []*problem.Case) error {
	var file strings.Builder
	for i, c := range cases {
		entry, err := casefile.Format(p, c, fmt.Sprint("challenge-", i+1))
		if err != nil {
			return refusef(http.StatusUnprocessableEntity, "%s", sentence(err.Error()))
		}
		file.WriteString(entry)
	}
	body := map[string]any{"Problem": p.ID, "Text": file.String(), "File": inlineFile([]byte(file.String()))}
	return v.render(http.StatusOK, "challenge-cases", "Cases for "+p.Title, body)
}

func (v *visit) withdrawChallenge() error {
	e, err := v.match()
	if err != nil {
		return err
	}
	id, _ := strconv.ParseInt(v.r.PostFormValue("challenge"), 10, 64)
	c, err := v.Storage.Challenge(id)
	if err != nil {
		return err
	}
	if c.Event != e.ID {
		return errNotFound
	}
	if err := v.Storage.WithdrawChallenge(c.ID); err != nil {
		return err
	}
	if v.referee != nil {
		v.referee.Wake()
	}
	v.Log.Info("challenge withdrawn", "user", v.user.Login, "challenge", c.ID)
	return v.redirect("/events/" + url.PathEscape(e.ID) + "/challenges")
}

// keptSummary is a match's summary at one revision of the database.
type keptSummary struct {
	event    *contest.Event
	revision int64
	contest.Summary
}

// matchSummary returns nil unless the event is a match that is over.
func (v *visit) matchSummary(e *contest.Event) (*contest.Summary, error) {
	if !e.IsMatch() || !e.IsOver(v.now) {
		return nil, nil
	}
	revision, err := v.Storage.Revision()
	if err != nil {
		return nil, err
	}
	stored, _ := v.summaries.Load(e.ID)
	if kept, found := stored.(*keptSummary); found && kept.event == e && kept.revision == revision {
		return &kept.Summary, nil
	}
	facts, err := marks.Gather(v.Storage, e, v.course.Problems)
	if err != nil {
		return nil, err
	}
	kept := &keptSummary{event: e, revision: revision, Summary: e.Summarise(facts, v.now)}
	v.summaries.Store(e.ID, kept)
	return &kept.Summary, nil
}
