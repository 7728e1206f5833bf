package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/storage"
	"github.com/judge/judge/internal/util/testenv"
)

func TestOpenPagesInChromium(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	stories := map[string]func(*student){
		"questions and answers arrive": questionsAndAnswersArrive,
		"pages follow a match":         pagesFollowAMatch,
		"pages follow a rejudge":       pagesFollowARejudge,
		"a lost server is reported":    lostServerIsReported,
	}
	room := newClassroom(t, len(stories))
	var working sync.WaitGroup
	number := 0
	for name, story := range stories {
		number++
		login := fmt.Sprint("student-", number)
		working.Go(func() {
			t.Run(name, func(t *testing.T) { story(room.seat(t, login)) })
		})
	}
	working.Wait()
}

// window opens a page in another browser, for the user with a login.
func (s *student) window(login, path string) *browser {
	user, err := s.room.storage.UserByLogin(login)
	if err != nil {
		s.t.Fatal(err)
	}
	b := newBrowser(s.room.chromium, s.t, "http://"+s.room.address)
	cookie := network.SetCookieParams{Name: "judge_session", Value: s.room.newSession(s.t, user.ID), URL: b.site}
	command(b, network.SetCookie, cookie)
	b.open(path)
	b.markPage()
	return b
}

func (b *browser) seeIn(id, pattern string) {
	b.t.Helper()
	b.await(fmt.Sprintf("document.getElementById(%q).innerText", id), pattern)
}

func (b *browser) wantNoReload() {
	b.t.Helper()
	if b.evaluate("String(window.isMarked)") != "true" {
		b.t.Error("the page was loaded again")
	}
}

func questionsAndAnswersArrive(s *student) {
	s.assign("")
	jury := s.window("teacher", "/manage/users")
	neighbour := s.window("neighbour", "/")

	s.setScripts(false)
	s.follow("Ask the jury")
	s.fill("text", "In my loop, may n be 0?")
	s.follow("Send the question")
	s.see(`Your question · Tickets(?s).*This waits for an answer`)
	s.setScripts(true)
	s.open(s.page)
	s.write("# still here")
	s.markPage()

	jury.seeIn("jury", "1")
	jury.await("document.title", `^\(1\) `)
	jury.wantNoReload()
	jury.follow("Jury")
	jury.look("jury")
	jury.follow("Answer")
	jury.fill("answer", "Yes, as the statement says.")
	jury.fill("text", "May n be 0?")

	colleague := s.window("teacher", "/jury/answer?question=1")
	colleague.fill("answer", "No comment.")
	colleague.follow("Answer to the asker")
	s.seeIn("unread", `Answer to you alone · Tickets\s+No comment`)
	jury.see(`No comment(?s).*has an answer already`)
	jury.follow("Answer to all")
	jury.see("answered while you wrote")
	jury.look("jury-answer")
	jury.follow("Answer to all")

	s.seeIn("unread", "Yes, as the statement says")
	s.await(sourceBox+" === document.activeElement", "true")
	s.seeSource("# still here")
	s.wantNoReload()
	s.look("answer-on-problem")
	neighbour.seeIn("events", `Answer to all(?s).*May n be 0\?\s+Yes`)
	neighbour.seeNo("my loop|No comment")
	neighbour.press("Dismiss")
	neighbour.seeIn("unread", "^$")

	jury.do(chromedp.SetValue(chromedp.CSS("[name=about]"), s.login+"/"))
	jury.fill("answer", "The room closes at six.")
	jury.follow("Announce")
	neighbour.seeIn("unread", `Announcement · General\s+The room closes at six.\s+Read it`)
	neighbour.wantNoReload()
	neighbour.look("answer-at-home")
	s.follow("Read all 2")
	s.seeIn("clarifications", `room closes(?s).*In my loop`)
	s.seeIn("unread", "^$")
	s.look("clarifications")
}

// moveMatch writes a match of one problem, whose coding ends after some time from now, and reloads the course.
func (s *student) moveMatch(start time.Time, end time.Duration) {
	spec := fmt.Sprintf("title: Match\nproblems: [halve]\nscoreboard: falling\nintermission: 5m\nchallenge: 15m\n"+
		"start: %s\nend: %s\n", start.UTC().Format(time.RFC3339), time.Now().Add(end).UTC().Format(time.RFC3339))
	s.putInCourse("contests/match.yaml", spec)
	s.reloadCourse()
}

// putInCourse never leaves half a file for another student's reload to find.
func (s *student) putInCourse(name, contents string) {
	written := filepath.Join(writeFiles(s.t, map[string]string{"file": contents}), "file")
	path := filepath.Join(s.room.course, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.Rename(written, path)); err != nil {
		s.t.Fatal(err)
	}
}

func (s *student) reloadCourse() {
	if err := s.room.server.Process.Signal(syscall.SIGHUP); err != nil {
		s.t.Fatal(err)
	}
}

func pagesFollowAMatch(s *student) {
	const halve = "def halve(n):\n    return n // 2\n"
	s.putInCourse("problems/halve.yaml", `{title: Halve, statement: Halve it., languages: [python],
functions: [{name: halve, params: [{name: n, type: int, range: [0, 99]}], returns: int}],
samples: [{call: halve, args: [4], returns: 2}], hidden: [{call: halve, args: [7], returns: 3}]}`)
	s.putInCourse("reference/halve/halve.py", halve)
	home := s.window(s.login, "/")
	s.moveMatch(time.Now().Add(time.Hour), 2*time.Hour)
	home.seeIn("times-match", `starts .* (0:59|1:00):\d\d to go`)
	s.open("/events/match")
	s.see(`intermission of 5 minutes(?s).*15 minutes.*earns 50 points.*costs 25`)

	start := time.Now().Add(-time.Hour)
	s.moveMatch(start, time.Hour)
	s.see(`Coding phase · ends(?s).*Scoreboard`)
	event := s.window(s.login, "/events/match")
	s.follow("Open A")
	s.submit(halve, 1)
	s.write("# still here")
	s.markPage()
	s.moveMatch(start, 2*time.Hour)
	s.seeIn("status", `Coding phase: ends .* in 1:59:\d\d`)

	// Nothing but time ends this phase.
	s.moveMatch(start, 3*time.Second)
	s.seeIn("status", `Intermission: challenges start in 0:0[45]:`)
	s.await(`document.getElementById("submit").disabled`, "true")
	home.seeIn("times-match", "Intermission · challenges start")
	event.seeIn("times-match", "Intermission · challenges start")
	s.moveMatch(start, time.Hour)
	s.await(`document.getElementById("submit").disabled`, "false")

	attempts, err := s.room.storage.Submissions(storage.Filter{User: s.id})
	if err != nil {
		s.t.Fatal(err)
	}
	challenge := &model.Challenge{
		Event: "match", Problem: "halve", User: s.id, Submission: attempts[0].ID, Outcome: model.Succeeded,
	}
	challenge.Result.Verdict = result.WA
	if err := s.room.storage.AddChallenge(challenge, start, time.Now()); err != nil {
		s.t.Fatal(err)
	}
	s.seeIn("history", "fell to a challenge")
	event.seeIn("overview", "fell to a challenge")

	s.moveMatch(start, -6*time.Minute)
	event.seeIn("times-match", `Challenge phase · ends .* 0:1[34]:\d\d to go`)
	s.seeIn("status", `Challenge phase: ends in 0:1[34]:`)
	s.moveMatch(start, -time.Hour+time.Minute)
	home.seeIn("times-match", "Contest · ended")
	s.seeIn("status", "^Ended")
	s.seeSource("# still here")
	s.wantNoReload()
	home.wantNoReload()
}

func pagesFollowARejudge(s *student) {
	s.submit(rightFares, 1)
	s.see("Your mark: 20 / 20")
	s.write("# still here")
	s.markPage()
	path := s.await(`document.querySelector("#history tbody a").pathname`, "/submissions/.*")[0]
	own := s.window(s.login, path)
	teacher := s.window("teacher", path)

	spec, err := os.ReadFile("testdata/browser/problems/tickets.yaml")
	if err != nil {
		s.t.Fatal(err)
	}
	s.putInCourse(s.page+".yaml", strings.Replace(string(spec), "returns: 24", "returns: 25", 1))
	teacher.follow("Rejudge")
	s.seeIn("result", "wrong answer")
	s.seeIn("announcer", "wrong answer")
	s.seeIn("status", `Your mark: 1\d / 20`)
	own.seeIn("result", `wrong answer(?s).*Your mark for this problem: 1\d / 20`)
	s.seeSource("# still here")
	s.wantNoReload()
	own.wantNoReload()
}

func lostServerIsReported(s *student) {
	s.assign("")
	s.markPage()
	s.link.isDown.Store(true)
	s.writeAssignment(time.Now().Add(-time.Hour), time.Now().Add(3*time.Hour), "")
	s.seeIn("connection", "has lost the server")
	s.look("lost")
	s.link.isDown.Store(false)
	s.seeIn("connection", "^$")
	s.seeIn("status", `in 2:5\d:`)

	// A hidden page holds no connection, and catches up when it is in view again.
	const setHidden = `{
		Object.defineProperty(document, "hidden", {value: %v, configurable: true});
		document.dispatchEvent(new Event("visibilitychange"));
	}`
	s.evaluate(`{
		const send = fetch;
		window.held = 0;
		window.fetch = (...given) => (held++, send(...given).finally(() => held--));
	}`)
	s.evaluate(fmt.Sprintf(setHidden, true))
	s.evaluate(fmt.Sprintf(setHidden, false))
	s.await("held", "^1$")
	s.evaluate(fmt.Sprintf(setHidden, true))
	s.await("held", "^0$")
	s.writeAssignment(time.Now().Add(-time.Hour), time.Now().Add(5*time.Hour), "")
	s.evaluate(fmt.Sprintf(setHidden, false))
	s.seeIn("status", `in 4:5\d:`)

	s.loseSession()
	s.reloadCourse()
	s.seeIn("connection", "session has ended")
	s.wantNoReload()
}
