package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/judge/judge/internal/server/storage"
	"github.com/judge/judge/internal/util/sqlite"
	"github.com/judge/judge/internal/util/testenv"
)

const (
	largestSpec = `title: Largest
points: 250
statement: Return the largest of the numbers.
languages: [python]
functions:
  - name: largest
    params: [{name: numbers, type: list<int>, length: [1, 5], items: {range: [-99, 99]}}]
    returns: int
samples: [{args: [[1, 3, 2]], returns: 3}]
hidden: [{args: [[7]], returns: 7}]`

	rightLargest = "def largest(numbers):\n    return max(numbers)\n"
	// These two pass the sample and the hidden case, and are wrong when all the numbers are negative.
	largestFromZero = "def largest(numbers):\n    best = 0\n    for number in numbers:\n" +
		"        best = max(best, number)\n    return best\n"
	largestWithZero = "def largest(numbers):\n    return max([0, *numbers])\n"

	// The coding is so long that a slow machine costs nobody a hundredth of a point.
	codingLength = 5000 * time.Hour
)

// match is a server with a match of one problem, and a window for each of its three competitors.
type match struct {
	*hall
	t               *testing.T
	server          *daemon
	address, course string
	start           time.Time
	// first has the right solution, and the other two have the same mistake.
	first, second, third *browser
}

func TestAMatchInChromium(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	testenv.NeedTool(t, "python3")
	m := newMatch(t)
	m.code()
	m.pause()
	m.challengeInVain()
	m.challengeWithSuccess()
	m.killTheServer()
	m.challengeAfterSigningInAgain()
	m.checkTheResults()
}

func newMatch(t *testing.T) *match {
	m := &match{t: t, address: freeAddress(t), course: t.TempDir(), start: time.Now()}
	m.put("problems/largest.yaml", largestSpec)
	m.put("reference/largest/largest.py", rightLargest)
	m.putContest()
	data := t.TempDir()
	db, _ := addStudents(t, data, 3)
	direct, err := sqlite.Open(filepath.Join(data, storage.File), sqlite.Quick)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = direct.Close() })
	m.hall = &hall{site: "http://" + m.address, storage: db, direct: direct}
	m.server = startDaemon(t, "serve", "--course", m.course, "--data", data, "--addr", m.address)
	chromium := startChromium(t)
	awaitHealth(t, m.address)
	m.first = m.seat(newBrowser(chromium, t, m.site), 1)
	m.second = m.seat(newBrowser(chromium, t, m.site), 2)
	m.third = m.seat(newBrowser(chromium, t, m.site), 3)
	return m
}

func (m *match) put(name, contents string) {
	path := filepath.Join(m.course, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		m.t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(contents), 0o644); err != nil {
		m.t.Fatal(err)
	}
}

func (m *match) putContest() {
	const contest = "title: Match\nproblems: [largest]\nscoreboard: falling\nstart: %s\nduration: %.0fh\n" +
		"intermission: 1h\nchallenge: 1h\n"
	m.put("contests/match.yaml", fmt.Sprintf(contest, m.start.UTC().Format(time.RFC3339), codingLength.Hours()))
}

// letPass stands in for waiting. It moves the contest, and all that has happened in it, into the past.
func (m *match) letPass(span time.Duration) {
	for _, table := range []string{"openings", "submissions", "challenges"} {
		m.write(m.t, "UPDATE "+table+" SET time = time - ?", span.Milliseconds())
	}
	m.start = m.start.Add(-span)
	m.putContest()
	reloads := func() int { return strings.Count(m.server.said(), "course reloaded") }
	before := reloads()
	if err := m.server.Process.Signal(syscall.SIGHUP); err != nil {
		m.t.Fatal(err)
	}
	eventually(m.t, "the reload", func() bool { return reloads() > before })
}

// seeRows waits until the bodies of some tables have a row for each pattern, in which a comma parts the cells.
func (b *browser) seeRows(selector string, rows ...string) {
	b.t.Helper()
	shown := fmt.Sprintf(`[...document.querySelectorAll(%q)].map(row =>
		[...row.cells].map(cell => cell.innerText.replace(/\s+/g, " ").trim()).join(", ")).join("\n")`,
		selector+" tbody tr")
	b.await(shown, "^"+strings.Join(rows, "\n")+"$")
}

func (b *browser) readSolutionOf(name string) {
	b.t.Helper()
	b.open("/events/match/challenges")
	b.follow(name)
}

func (b *browser) typeNumbers(numbers string) {
	b.t.Helper()
	b.fill("'arg.numbers'", numbers)
}

func (b *browser) seeNumbers(numbers string) {
	b.t.Helper()
	b.await(`document.querySelector("[name='arg.numbers']").value`, "^"+regexp.QuoteMeta(numbers)+"$")
}

func (b *browser) challenge(numbers string) {
	b.t.Helper()
	b.typeNumbers(numbers)
	b.follow("Challenge")
}

// code has everyone submit after a fifth of the coding, which earns 250 × (0.3 + 0.7 ÷ (10 ÷ 25 + 1)) = 200.
func (m *match) code() {
	competitors := []*browser{m.first, m.second, m.third}
	for _, competitor := range competitors {
		competitor.open("/events/match")
		competitor.follow("Open A")
	}
	m.letPass(codingLength / 5)
	for i, source := range []string{rightLargest, largestFromZero, largestWithZero} {
		competitors[i].submitText(source, "AC")
	}
	m.first.open("/events/match")
	m.first.seeRows(".standings", `1, student-1, 200, , .*`, `1, student-2, 200, , .*`, `1, student-3, 200, , .*`)
}

func (m *match) pause() {
	m.letPass(codingLength * 4 / 5)
	m.first.open("/events/match/challenges")
	m.first.see(`Intermission(?s).*can be read once the challenge phase begins`)
	m.first.open("/events/match/solutions/2")
	m.first.see("not open to you yet")
	m.letPass(time.Hour)
}

// challengeInVain has an invalid challenge, which is free, and a failed one, which costs 25 however often it is sent.
func (m *match) challengeInVain() {
	b := m.second
	b.open("/events/match")
	b.follow("Read the others' solutions")
	b.follow("student-1")
	b.see(`return max\(numbers\)`)

	b.challenge("5, 100")
	b.await(`document.querySelector("[role=alert]").innerText`, "100")
	b.seeNumbers("5, 100")
	b.look("match-invalid")

	b.typeNumbers("-5, -6")
	b.leavePage(func() {
		b.evaluate(`{ const button = document.querySelector("#challenge button");
			button.click(); setTimeout(() => button.click(), 20); "" }`)
	})
	b.see(`failed -25 Your challenge(?s).*gave the right answer`)
	b.reload()
	b.leavePage(func() { b.evaluate("history.back()") })
	b.challenge("-5, -6")
	b.await(`document.querySelectorAll("#state .case").length`, "^1$")
}

func (m *match) challengeWithSuccess() {
	m.third.readSolutionOf("student-2")
	m.third.typeNumbers("-8")
	m.first.readSolutionOf("student-2")
	m.first.challenge("-3, -1")
	m.first.see(`fell to a challenge(?s).*succeeded \+50 Your challenge`)
	m.first.look("match-succeeded")

	// The other reader is told with no reload, and is not shown the input.
	m.third.see("A challenge by student-1(?s).*can no longer be challenged")
	m.third.seeNo("-3, -1")
	m.third.seeNumbers("-8")
}

func (m *match) killTheServer() {
	m.third.readSolutionOf("student-1")
	m.third.typeNumbers("4, 4")
	m.server.kill()
	m.server.start()
	awaitHealth(m.t, m.address)

	// The successful input also breaks the third solution, but nobody may know of that yet.
	m.first.open("/events/match")
	m.first.seeRows(".standings",
		`1, student-1, 250, \+50 .*`, `2, student-3, 200, , .*`, `3, student-2, -25, -25 .*challenged`)
}

// challengeAfterSigningInAgain sends the form that was filled in before the kill. The challenge fails.
func (m *match) challengeAfterSigningInAgain() {
	b := m.third
	b.loseSession()
	b.follow("Challenge")
	b.see(`You are signed out(?s).*4, 4`)
	b.follow("Sign in again")
	b.signIn("student-3", knownPassword)
	b.challenge("4, 4")
	b.see("failed -25 Your challenge")
	b.follow("All solutions")
	b.see(`\[4, 4\]`)
	b.seeNo("-3, -1|-5, -6")
}

func (m *match) checkTheResults() {
	m.letPass(time.Hour)
	b := m.third
	b.open("/events/match")
	// 200 + 50, and twice 0 - 25.
	b.seeRows(".standings",
		`1, student-1, 250, \+50 1 ✓ 0 ✗, 200 ★.*`,
		`2, student-2, -25, -25 0 ✓ 1 ✗, .*challenged`,
		`2, student-3, -25, -25 0 ✓ 1 ✗, 0 .*`)
	// Of three solutions, none failed the samples, one fell to a challenge, one to the system tests, and one passed.
	b.seeRows("#summary", `A ?Largest, 3, 0, 1, 1, 1`)
	b.see("1 challenge succeeded, and 2 failed")
	b.seeRows(".figures", `A ?Largest, 250, 3/3 .*, 1/3 .*, 200 .*, 200`)
	b.look("match-summary")
	b.follow("The solutions and the challenges")
	b.see(`student-3 yours\s+fell to the system tests(?s).*-3, -1`)
	b.look("match-solutions")
}
