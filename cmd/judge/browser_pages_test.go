package main

import (
	"path/filepath"
	"strings"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// These are stories of TestStudentsInChromium. Each is a way to lose code or an attempt, or to be told a wrong mark.

func markShownIsMarkGiven(s *student) {
	s.submit(rightFares, 1)
	s.see(`Your mark: 20 / 20(?s).*This is the attempt that counts`)
	s.seeInView("#result")
	s.look("accepted")

	s.assign("")
	s.see(`Your mark: 0 / 20(?s).*before the start, so it does not count`)
	if mark := s.gradebookMark(); mark != "0" {
		s.t.Errorf("grades.csv has %q", mark)
	}
	s.submit(wrongFares, 2)
	s.see(`Your mark: ` + s.gradebookMark() + ` / 20(?s).*WA \d+\s+counts.*AC 20\s+does not count`)
}

func twoClicksAreOneAttempt(s *student) {
	s.assign("attempts: 5")
	s.write(wrongFares)
	s.do(chromedp.Click(chromedp.CSS("#submit")), chromedp.Click(chromedp.CSS("#submit")))
	s.seeJudged(1)
	s.seeInView("#result")
	s.look("wrong")
	// On a quick link, the second click comes after the answer to the first.
	s.press("Submit")
	s.await(`document.getElementById("announcer").textContent`, "wrong answer")
	s.see(`4 attempts left`)
	s.wantAttempts(1)
}

func codeIsNeverLost(s *student) {
	s.write("# translated")
	s.follow("nl")
	s.seeSource("# translated")

	// The draft is saved after the server has made the next page, and before that arrives.
	s.link.holdsNextPage.Store(true)
	s.write("# overtaken")
	s.leavePage(func() { s.evaluate("location.reload()") })
	s.seeSource("# overtaken")

	s.write("# reloaded")
	s.reload()
	s.seeSource("# reloaded")

	s.write("# went back")
	s.follow("Submissions")
	s.leavePage(func() { s.evaluate("history.back()") })
	s.seeSource("# went back")

	s.loseSession()
	s.write("# signed out")
	s.press("Submit")
	s.see("You are signed out, so nothing was sent")
	s.follow("Sign in again")
	s.signIn(s.login, knownPassword)
	s.seeSource("# signed out")

	s.link.isDown.Store(true)
	s.write(rightFares)
	s.press("Submit")
	s.see("kept only in this browser(?s).*The server does not answer")
	s.seeInView("#alert p")
	s.look("server-down")
	s.link.isDown.Store(false)
	s.reload()
	s.seeSource(rightFares)
	s.see("Your draft is saved")
	s.wantAttempts(0)
}

func pageAndRuleAgree(s *student) {
	s.assign("counts: last\nattempts: 5")
	s.submit(rightFares, 1)
	s.submit("def fare(n)\n", 2)
	s.see(`4 attempts left\s+Your mark: 20 / 20(?s).*compile error.*took no attempt`)
	s.look("compile-error")

	s.submit(strings.Replace(rightFares, "saving", "savnig", 1), 3)
	s.see(`3 attempts left\s+Your mark: 10 / 20(?s).*in some cases.*this took an attempt`)
	s.follow("Week 1")
	s.see("One with a single function missing or misspelt is not free")
	s.look("assignment")
}

func oldAttemptCanBeSentAgain(s *student) {
	s.submit(wrongFares, 1)
	s.submit(rightFares, 2)
	s.follow("Compare")
	s.see(`− +return 12 \* n\s+\+ +return min`)
	s.look("compare")
	s.follow("#")
	s.await(`document.querySelector("[name=from]").value != document.querySelector("[name=to]").value`, "true")
	s.look("submission")
	s.follow("Back to the problem")
	s.see(`This is attempt #\d+. It replaces your draft`)
	s.seeSource(wrongFares)
	s.press("Submit")
	s.seeJudged(3)
	s.see(`This is your draft now(?s).*wrong answer`)

	s.follow("Put the starter back")
	s.see("This is the starter")
	s.follow("your draft")
	s.seeSource(wrongFares)
}

func liveVerdictStays(s *student) {
	s.write("import time\n" + strings.Replace(rightFares, "return min", "time.sleep(0.5)\n    return min", 1))
	s.press("Submit")
	s.follow("Attempt #")
	s.markPage()
	s.see("accepted")
	time.Sleep(3500 * time.Millisecond) // a page with no script would load again after three seconds
	s.await("window.isMarked", "true")
}

func clockIsInView(s *student) {
	s.assign("attempts: 1")
	shown := s.see(`Ends .*, in (\d:\d\d:\d\d)\s+1 attempt left`)[1]
	s.look("empty")
	s.await(`document.querySelector("[role=timer]").textContent < "`+shown+`"`, "true")

	s.do(chromedp.EmulateViewport(phoneWidth, screenHeight))
	s.submit(wrongFares, 1)
	s.seeInView("#result")
	s.seeInView("#status")
	s.await(`document.getElementById("status").offsetHeight < 40`, "true") // one line
	s.see(`0 attempts left`)
}

func endDoesNotHoldUpAVerdict(s *student) {
	s.assign("")
	s.link.holdsVerdicts.Store(true)
	s.write("import time\n" + strings.Replace(rightFares, "return min", "time.sleep(0.5)\n    return min", 1))
	s.press("Submit")
	s.see("Attempt #")
	s.look("queued")
	s.write("# still here")
	s.markPage()

	s.endAssignment()
	s.see(`Ended(?s).*Your solution\s+.*(ended|over)`)
	s.await(`document.getElementById("submit").disabled`, "true")
	s.link.holdsVerdicts.Store(false)
	s.see(`AC accepted`)
	s.await("window.isMarked", "true")
	s.seeSource("# still here")
	s.look("closed")
}

func bothLanguagesHold(s *student) {
	s.write("# in Python")
	s.chooseLanguage("javascript")
	s.await(sourceBox+".value", `function fare`)
	s.follow("nl")
	s.await(sourceBox+".value", `function prijs`)
	s.chooseLanguage("python")
	s.seeSource("# in Python")

	s.submit(strings.NewReplacer("fare", "prijs", "saving", "besparing").Replace(rightFares), 1)
	s.reload()
	s.see(`Kaartjes(?s).*AC accepted`)
	s.open(s.page)
	s.see(`Kaartjes`)
}

func reloadRepeatsNothing(s *student) {
	s.open("/account")
	s.follow("Make a token")
	token := s.see(`JUDGE_TOKEN=(\S+)`)[1]
	s.look("token")
	s.reload()
	s.see("JUDGE_TOKEN=" + token)

	change := func(again string) {
		s.fill("current", knownPassword)
		s.fill("password", "another password")
		s.fill("again", again)
		s.leavePage(func() { s.keys(kb.Enter) })
	}
	change("another passwrod")
	s.see("The two new passwords differ")
	change("another password")
	s.see("The password is changed")
	s.reload()
	s.see("The password is changed")
}

func noPageNamesAFlag(s *student) {
	folder := writeFiles(s.t, map[string]string{"a.py": rightFares, "b.js": "// nothing"})
	chosen := []string{filepath.Join(folder, "a.py"), filepath.Join(folder, "b.js")}
	s.do(chromedp.SetUploadFiles(chromedp.CSS("input[type=file]"), chosen))
	s.press("Submit")
	s.see("These files are in Python and JavaScript. Choose the files of one language.")
	s.seeNo("--")
	s.wantAttempts(0)

	// What is typed afterwards is sent, in the language that the editor has.
	s.do(chromedp.SetValue(chromedp.CSS("#language"), "javascript"))
	s.submit(rightFares, 1)
	s.see("AC accepted")
	s.open("/problems/none")
	s.look("not-found")
}
