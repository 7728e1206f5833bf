package web

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/server/catalog"
	"github.com/judge/judge/internal/server/contest"
	"github.com/judge/judge/internal/server/marks"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/storage"
)

// In a match, competitors read each other's solutions. A handler gets those only through this file.

const (
	solutionForm   = "/events/{event}/solutions/{submission}"
	challengesForm = "/events/{event}/challenges"
)

func matchRoutes() []route {
	return []route{
		get(challengesForm, users, (*visit).challengesPage),
		get(solutionForm, users, (*visit).solutionPage),
		upload(solutionForm, users, (*visit).challengeForm, solutionForm),
		post("/events/{event}/challenges/withdraw", instructors, (*visit).withdrawChallenge, challengesForm),
		post("/events/{event}/challenges/save", instructors, (*visit).saveChallenges, challengesForm),
		get("/api/v1/events/{event}/solutions", programs, (*visit).apiSolutions),
		upload("/api/v1/challenges", programs, (*visit).apiChallenge, ""),
	}
}

// solution is the attempt that counts for one competitor on one problem, as the user may see it.
type solution struct {
	model.Submission
	Owner model.User
	Entry catalog.Entry
	// isDisplaced says that it was challenged, and has since ceased to count. Only staff get such a one.
	isDisplaced bool
}

func (v *visit) newSolution(s model.Submission, owner model.User, entry catalog.Entry) solution {
	shown := v.preview(s, entry.Event)
	// In a match all know this, even under "feedback: verdict". It decides whether the solution can be challenged.
	shown.SampleVerdict = s.SampleVerdict
	return solution{Submission: shown, Owner: owner, Entry: entry}
}

// Path is the address of its page.
func (s solution) Path() string {
	if s.isDisplaced {
		return fmt.Sprint("/submissions/", s.ID)
	}
	return fmt.Sprint("/events/", url.PathEscape(s.Entry.Event.ID), "/solutions/", s.ID)
}

// State says in a few words how it stands.
func (s solution) State() string {
	switch {
	case s.Fell == model.ToChallenge:
		return "fell to a challenge"
	case s.SampleVerdict != result.AC && s.SampleVerdict != "":
		return "fails the samples"
	case s.Verdict == "" || s.Verdict == result.JE || s.Untested:
		return "is being judged"
	case s.SamplesOnly:
		return "stands"
	case s.Verdict != result.AC:
		return "fell to the system tests"
	}
	return "passed the system tests"
}

// match returns the one in the path.
func (v *visit) match() (*contest.Event, error) {
	e, err := v.event()
	if err == nil && !e.IsMatch() {
		return nil, errNotFound
	}
	return e, err
}

// mayReadSolutions reports whether the user may read everyone's solutions to a problem, in the entry's event.
func (v *visit) mayReadSolutions(entry catalog.Entry) bool {
	e := entry.Event
	if v.isStaff() {
		return e.IsMatch()
	}
	// They would be the answers to a later use of the problem.
	isStillToCome := func(other *contest.Event) bool { return other != e && !other.IsOver(v.now) }
	return e.IsFor(v.user) && e.ShowsSolutions(v.now) && !slices.ContainsFunc(entry.Uses, isStillToCome)
}

// solutions returns those of a match that the user may read, by problem and then by login.
func (v *visit) solutions(e *contest.Event, facts contest.Facts) (all []solution) {
	competitors := e.Competitors(facts)
	for i, id := range e.Problems {
		entry, _ := v.course.Entry(id)
		entry.Event = e
		if !v.mayReadSolutions(entry) {
			continue
		}
		for _, c := range competitors {
			if s := c.Efforts[i].Solution(); s != nil {
				all = append(all, v.newSolution(*s, c.User, entry))
			}
		}
	}
	return all
}

// challengedSolutions returns those that the user may read and that have been challenged. The staff also get those
// that no longer count, as after a rejudge, since their challenges still do and may need to be withdrawn.
func (v *visit) challengedSolutions(e *contest.Event, facts contest.Facts, readable []solution) ([]solution, error) {
	unlisted := map[int64]bool{}
	for _, c := range facts.Challenges {
		unlisted[c.Submission] = true
	}
	var challenged []solution
	for _, s := range readable {
		if unlisted[s.ID] {
			challenged = append(challenged, s)
			delete(unlisted, s.ID)
		}
	}
	for _, s := range facts.Submissions {
		if !unlisted[s.ID] || !v.isStaff() {
			continue
		}
		owner, err := v.Storage.User(s.User)
		if err != nil {
			return nil, err
		}
		entry, _ := v.course.Entry(s.Problem)
		entry.Event = e
		challenged = append(challenged, solution{Submission: s, Owner: owner, Entry: entry, isDisplaced: true})
	}
	return challenged, nil
}

// solution returns the one with some id. Any other submission is not found.
func (v *visit) solution(id int64) (solution, error) {
	s, err := v.Storage.Submission(id)
	if err != nil {
		return solution{}, err
	}
	owner, err := v.Storage.User(s.User)
	if err != nil {
		return solution{}, err
	}
	entry, isInCourse := v.course.Entry(s.Problem)
	if !isInCourse {
		return solution{}, errNotFound
	}
	entry = entry.At(owner, s.Time)
	if !v.mayReadSolutions(entry) {
		return solution{}, errNotFound
	}
	facts := contest.Facts{Problems: []*problem.Problem{entry.Problem}, Users: []model.User{owner}}
	facts.Submissions, err = v.Storage.Submissions(storage.Filter{User: owner.ID, Problems: []string{s.Problem}})
	if err != nil {
		return solution{}, err
	}
	for _, c := range entry.Event.Competitors(facts) {
		if counted := c.Efforts[0].Solution(); counted != nil && counted.ID == id {
			return v.newSolution(*counted, owner, entry), nil
		}
	}
	return solution{}, errNotFound
}

// mayKnowInput reports whether the user may see a challenge's input. During the phase it is worth points to others.
func (v *visit) mayKnowInput(c model.Challenge, e *contest.Event) bool {
	return v.isStaff() || c.User == v.user.ID || e.IsOver(v.now)
}

// shownChallenge has no Input and no Result unless the user may know them.
type shownChallenge struct {
	model.Challenge
	By     model.User
	Target solution
	IsOwn  bool
}

// Case is the result as the templates take it.
func (c shownChallenge) Case() result.CaseView { return c.Result.View(true) }

// Points is what it brought its challenger.
func (c shownChallenge) Points() string {
	return map[model.Outcome]string{
		model.Succeeded: fmt.Sprint("+", contest.ChallengeGain), model.Failed: fmt.Sprint("-", contest.ChallengeCost),
	}[c.Outcome]
}

// challengesOf returns those against a solution, the latest first.
func (v *visit) challengesOf(s solution) (shown []shownChallenge, err error) {
	all, err := v.Storage.ChallengesOf(s.ID)
	if err != nil {
		return nil, err
	}
	for _, c := range slices.Backward(all) {
		if !v.mayKnowInput(c, s.Entry.Event) {
			c.Input = ""
			c.Result = result.Case{}
		}
		by, err := v.Storage.User(c.User)
		if err != nil {
			return nil, err
		}
		shown = append(shown, shownChallenge{Challenge: c, By: by, Target: s, IsOwn: c.User == v.user.ID})
	}
	return shown, nil
}

type solutionPage struct {
	solution
	Times      eventTimes
	Files      []sourceFile
	Challenges []shownChallenge
	// Closed says why the user cannot challenge it. If it is empty, there are Forms.
	Closed     string
	Forms      []inputForm
	Bounds     []string
	Gain, Cost int
}

func (v *visit) solutionInPath() (solution, error) {
	s, err := v.solution(v.submissionID())
	if err == nil && s.Entry.Event.ID != v.r.PathValue("event") {
		return solution{}, errNotFound
	}
	return s, err
}

func (v *visit) solutionPage() error {
	if err := v.followChanges(0); err != nil {
		return err
	}
	s, err := v.solutionInPath()
	if err != nil {
		return err
	}
	body := solutionPage{solution: s, Times: v.times(s.Entry.Event), Gain: contest.ChallengeGain,
		Cost: contest.ChallengeCost}
	files, err := v.Storage.Files(s.ID)
	if err != nil {
		return err
	}
	body.Files = sourceFiles(files, s.Language)
	if body.Challenges, err = v.challengesOf(s); err != nil {
		return err
	}
	if err := v.mayChallenge(s); err != nil {
		body.Closed = err.Error()
	} else {
		body.Forms = v.inputForms(s.Entry.Problem)
		body.Bounds = s.Entry.DescribeBounds(s.Entry.Vocabularies()[0])
	}
	return v.render(http.StatusOK, "solution", s.Owner.Name+": "+s.Entry.Title, body)
}

func (v *visit) apiSolutions() error {
	e, err := v.match()
	if err != nil {
		return err
	}
	facts, err := marks.Gather(v.Storage, e, v.course.Problems)
	if err != nil {
		return err
	}
	listed := []map[string]any{}
	for _, s := range v.solutions(e, facts) {
		files, err := v.Storage.Files(s.ID)
		if err != nil {
			return err
		}
		sources := map[string]string{}
		for _, file := range sourceFiles(files, s.Language) {
			sources[file.Name] = file.Text
		}
		listed = append(listed, map[string]any{
			"submission": s.ID, "login": s.Owner.Login, "problem": s.Problem, "files": sources,
			"open": v.mayChallenge(s) == nil,
		})
	}
	return v.sendJSON(http.StatusOK, map[string]any{"solutions": listed})
}
