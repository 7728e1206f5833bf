package web

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/storage"
)

// These tests are about what a match meets besides its own rules: edits, rejudges, and other kinds of problem.

const allNegative = `"args": [[-3, -4], "x"]`

// editMatch replaces some texts in the file of the match.
func (s *site) editMatch(oldAndNew ...string) {
	s.write("contests/match.yaml", strings.NewReplacer(oldAndNew...).Replace(matchFile))
	must(0, s.Reload())
}

// addToMatch adds the problem "added" with its reference.
func (s *site) addToMatch(spec, reference string) {
	s.write("problems/added.yaml", spec)
	s.write("reference/added/right.py", reference)
	s.editMatch("double]", "double, added]")
}

func TestAChallengePassesItsArgumentsAsTheCasesDo(t *testing.T) {
	s := newMatch(t)
	s.addToMatch(`
functions:
  - name: total
    params:
      - {name: values, type: sequence<int>, length: [1, 5], items: {range: [-9, 9]}}
      - {name: times, type: int, default: 1, range: [1, 9]}
    returns: int
  - {name: one, params: [], returns: int}
samples:
  - {call: total, args: [[1]], kwargs: {times: 2}, returns: 2}
  - {call: total, args: [[0]], returns: 0}
  - {call: one, returns: 1}`, "def total(values, times=1): return sum(values) * times\ndef one(): return 1")
	// No case names the first parameter, so a solution may call it anything.
	const renamed = "def total(xs, *, times=%d): return sum(xs) * times\ndef one(): return 1"
	right := s.solve("other", "added", fmt.Sprintf(renamed, 1), result.AC, result.AC)
	wrongDefault := s.solve("third", "added", fmt.Sprintf(renamed, 2), result.AC, result.AC)
	s.now = challenging
	owner := s.as("owner")
	for _, input := range []string{`"kwargs": {"values": [3], "times": 2}`, `"args": [[3], 2]`} {
		s.want(owner.challenge(right, `"call": "total", `+input), http.StatusOK, `"id":1,"succeeded":false`)
	}
	page, _ := owner.send(fmt.Sprint("/events/match/solutions/", wrongDefault),
		"call", "total", "arg.values", "!tuple [3]", "arg.times", "")
	s.want(page, http.StatusOK, "fell to a challenge", "total((3,))")
	s.runSystemTests()
	s.now = afterMatch
	s.wantTotals(25, 100, 0, 0)
}

func TestAChallengeWithStepsAsksNoMoreThanTheCasesDo(t *testing.T) {
	s := newMatch(t)
	const counter = "class Counter:\n    n = 0\n    def add(self, n):\n        self.n %s n\n        return self.n\n"
	s.addToMatch(`
classes:
  - name: Counter
    methods: [{name: add, params: [{name: n, type: int, range: [1, 9]}], returns: int}]
samples: [{steps: [{new: Counter}, {call: add, args: [1], returns: 1}]}]`, fmt.Sprintf(counter, "+="))
	forgetful := s.solve("other", "added", fmt.Sprintf(counter, "="), result.AC, result.AC)
	s.now = challenging
	steps := func(count int) string {
		return `"steps": [{"new": "Counter"}` + strings.Repeat(`, {"call": "add", "kwargs": {"n": 2}}`, count) + "]"
	}
	owner := s.as("owner")
	s.want(owner.challenge(forgetful, steps(100)), http.StatusUnprocessableEntity, "limit of 100 steps")
	s.want(owner.challenge(forgetful, steps(2)), http.StatusOK, `"succeeded":true`)
	s.wantTotals(50, 0, 0, 0)
}

func TestAChallengeIsCheckedAsTheFirstSampleIs(t *testing.T) {
	s := newMatch(t)
	s.write("near.py", `import sys
slack = int(sys.argv[4]) if sys.argv[4:] else 0
sys.exit(42 if abs(int(input()) - int(open(sys.argv[2]).read())) <= slack else 43)`)
	s.addToMatch(`{validators: [valid.py], checker: near.py,
samples: [{input: "1", output: "1", checker_args: ["1"]}]}`, "print(input())")
	near := s.solve("other", "added", "print(int(input()) + 1)", result.AC, result.AC)
	s.now = challenging
	s.want(s.as("owner").challenge(near, `"input": "5"`), http.StatusOK, `"succeeded":false`)
}

func TestAPhaseInSecondsIsRefusedWithTheUnitsThatAreTaken(t *testing.T) {
	s := newMatch(t)
	s.write("contests/match.yaml", strings.Replace(matchFile, "15m", "30s", 1))
	if err := s.Reload(); err == nil || !strings.Contains(err.Error(), "whole minutes, hours or days") {
		t.Errorf("got %v", err)
	}
}

func TestSolutionsCanBeChallengedWhenFeedbackIsTheVerdictAlone(t *testing.T) {
	s := newMatch(t)
	s.editMatch("15m", "15m, feedback: verdict")
	wrong := s.solve("other", "largest", wrongLargest, result.AC, result.AC)
	s.now = challenging
	s.want(s.as("owner").challenge(wrong, allNegative), http.StatusOK, `"succeeded":true`)
	s.wantTotals(50, 0, 0, 0)
}

// lateBody moves the clock to after the match when it is read.
type lateBody struct {
	io.Reader
	site *site
}

func (b lateBody) Read(into []byte) (int, error) {
	b.site.now = afterMatch
	return b.Reader.Read(into)
}

func TestAChallengeWhoseInputArrivesAfterTheEndIsRefused(t *testing.T) {
	s := newMatch(t)
	wrong := s.solve("other", "largest", wrongLargest, result.AC, result.AC)
	s.now = challenging
	body := strings.NewReader(fmt.Sprintf(`{"submission": %d, %s}`, wrong, allNegative))
	s.want(s.as("owner").postChallenge(lateBody{body, s}), http.StatusForbidden, "over")
}

func TestChallengesFollowAnEditOfTheMatch(t *testing.T) {
	s := newMatch(t)
	wrong := s.solve("other", "largest", wrongLargest, result.AC, result.AC)
	s.now = challenging
	s.want(s.as("owner").challenge(wrong, allNegative), http.StatusOK)

	// Coding is opened again, and a solution that comes only now must pass the challenge too.
	s.editMatch("13:00Z", "14:00Z")
	s.solve("third", "largest", wrongLargest, result.AC, result.AC)
	s.runSystemTests()
	s.now = afterMatch.Add(time.Hour)
	s.wantTotals(50, 0, 0, 0)

	// The challenge is now later than the match's end. The summary still agrees with the board.
	s.editMatch("13:00Z", "12:30Z")
	s.wantTotals(50, 0, 0, 0)
	s.want(s.as("owner").get("/events/match"), http.StatusOK, "1 challenge succeeded")

	s.editMatch("largest, ", "")
	s.wantTotals(0, 0, 0, 0)

	// It was a rehearsal.
	s.editMatch("11:00Z", "14:00Z", "13:00Z", "16:00Z")
	s.wantTotals(0, 0, 0, 0)
}

func TestALaterAttemptThatIsJudgedAgainDisplacesAChallengedOne(t *testing.T) {
	s := newMatch(t)
	wrong := s.solve("other", "largest", wrongLargest, result.AC, result.AC)
	later := s.solve("other", "largest", rightLargest, result.JE, result.JE)
	s.now = challenging
	owner := s.as("owner")
	s.want(owner.challenge(wrong, allNegative), http.StatusOK)
	must(s.Storage.Rejudge(storage.Filter{ID: later}))
	s.now = afterMatch
	s.want(owner.get("/events/match"), http.StatusOK, "still to end for 1 solution")
	s.finish(later, result.AC, result.AC)
	s.runSystemTests()
	s.wantTotals(50, 100, 0, 0)
	s.want(s.as("teacher").get("/events/match/challenges"), http.StatusOK, "Withdraw",
		fmt.Sprintf(`href="/submissions/%d"`, wrong))
}

func TestNeitherAttemptIsChallengedWhileTheLaterIsQueued(t *testing.T) {
	s := newMatch(t)
	earlier := s.solve("other", "largest", wrongLargest, result.AC, result.AC)
	sent := model.Submission{User: s.users["other"].ID, Problem: "largest", Time: noon}
	queued := must(s.Storage.Submit(sent, nil, storage.Cap{}))
	s.now = challenging
	s.want(s.as("owner").challenge(earlier, allNegative), http.StatusNotFound)
	s.want(s.as("owner").challenge(queued, allNegative), http.StatusConflict, "still being judged")
}

func TestAnInputIsStoredAsItWasJudgedOrElseRefused(t *testing.T) {
	s := newMatch(t)
	s.write("any.py", "raise SystemExit(42)")
	s.addToMatch(`{validators: [any.py], samples: [{input: a, output: "1"}]}`, "print(len(input()))")
	text := s.solve("other", "added", "print(1)", result.AC, result.AC)
	calls := s.solve("other", "largest", wrongLargest, result.AC, result.AC)
	s.now = challenging
	owner := s.as("owner")
	page, _ := owner.send(fmt.Sprint("/events/match/solutions/", text), "input", "a\xff")
	s.want(page, http.StatusUnprocessableEntity, "not UTF-8")
	page, _ = owner.send(fmt.Sprint("/events/match/solutions/", calls),
		"call", "largest", "arg.values", "-1", "arg.name", "\xff")
	s.want(page, http.StatusUnprocessableEntity, "not UTF-8")
	s.want(owner.challenge(text, `"input": "a\u0000b"`), http.StatusOK, `"succeeded":true`)
	if stored := must(s.Storage.Challenge(1)).Input; stored != "a\x00b" {
		t.Errorf("the input is stored as %q", stored)
	}
}

func TestThePagesOfAMatchFollowChangesAndKeepWhatWasTyped(t *testing.T) {
	s := newMatch(t)
	path := fmt.Sprint("/events/match/solutions/", s.solve("other", "largest", wrongLargest, result.AC, result.AC))
	s.now = challenging
	for _, page := range []string{path, "/events/match/challenges"} {
		s.want(s.as("owner").get("%s", page), http.StatusOK, "stamp=")
	}
	signedOut := s.as("").do(http.MethodPost, path, "arg.values", "7, 8", "input", "TYPED")
	s.want(signedOut, http.StatusForbidden, "signed out", "values: 7, 8", "TYPED")
}
