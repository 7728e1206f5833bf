package web

import (
	"encoding/json"
	"net/http"
	"testing"
	"time"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/storage"
)

// stamp returns the one that the server answers with, after a wait of up to some seconds for another than known.
func (c *caller) stamp(known string, seconds int) string {
	var answer struct{ Stamp string }
	must(0, json.Unmarshal(c.get("/live?stamp=%s&wait=%d", known, seconds).Body.Bytes(), &answer))
	return answer.Stamp
}

func TestAStampChangesOnlyWithWhatItsUserMaySee(t *testing.T) {
	s := newSite(t)
	s.openProblem("owner", "opened")
	own := s.judged("owner", "opened", result.AC)
	owner, other, jury := s.as("owner"), s.as("other"), s.as("teacher")
	s.want(owner.get("/problems/opened"), http.StatusOK, "stamp="+owner.stamp("", 0))
	challenge := func(target int64) int64 {
		c := &model.Challenge{
			Event: "fall", Problem: "opened", User: s.users["other"].ID, Submission: target, Outcome: model.Succeeded,
		}
		c.Result.Verdict = result.WA
		must(0, s.Storage.AddChallenge(c, noon, noon))
		return c.ID
	}
	for _, step := range []struct {
		name    string
		changes bool
		do      func()
	}{
		{"another's verdict", false, func() { s.judged("other", "icpc", result.AC) }},
		{"another's question", false, func() { other.ask("exam", "", "Why?") }},
		{"a private answer to it", false, func() { jury.answer(1, "Because.") }},
		{"news of an unopened problem", false, func() { jury.announce("fall/unopened", "Look.") }},
		{"news before the start", false, func() { jury.announce("later/", "Look.") }},
		{"a failed system test", false, func() {
			id := challenge(s.judged("other", "opened", result.AC))
			must(0, s.Storage.FailAddedTest(storage.AddedTests{Submission: own, Round: 1}, id, result.WA))
		}},
		{"time within a phase", false, func() { s.now = noon.Add(time.Minute) }},
		{"a public answer", true, func() { jury.answer(1, "Because.", "version", "1", "to", "all", "text", "Why?") }},
		{"a challenge", true, func() { challenge(own) }},
		{"a rejudge", true, func() { must(s.Storage.Rejudge(storage.Filter{ID: own})) }},
		{"a reload", true, func() { must(0, s.Reload()) }},
		{"the end", true, func() { s.now = noon.Add(61 * time.Minute) }},
	} {
		before := owner.stamp("", 0)
		step.do()
		if changed := owner.stamp("", 0) != before; changed != step.changes {
			t.Errorf("after %s, the stamp has changed: %v", step.name, changed)
		}
	}
	s.want(other.get("/live?submission=%d", own), http.StatusNotFound)
}

func TestAWaitingPageIsWoken(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	owner, jury := s.as("owner"), s.as("teacher")
	own := s.judged("owner", "exam", result.AC)
	for name, change := range map[string]func(){
		"an announcement": func() { jury.announce("exam/", "Look.") },
		"a rejudge":       func() { must(s.Storage.Rejudge(storage.Filter{ID: own})) },
		"a reload":        func() { must(0, s.Reload()) },
	} {
		before := owner.stamp("", 0)
		answered := make(chan string)
		go func() { answered <- owner.stamp(before, longestLiveWait) }()
		select {
		case <-answered:
			t.Fatal("it did not wait for", name)
		case <-time.After(100 * time.Millisecond):
		}
		change()
		// A wait that runs out answers with the old stamp.
		if <-answered == before {
			t.Error("it was not woken by", name)
		}
	}
}
