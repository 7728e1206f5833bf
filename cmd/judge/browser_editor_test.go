package main

import (
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// These are the stories of TestStudentsInChromium that are about the editor.

func keysAndUndo(s *student) {
	// A Tab that only passes through changes nothing.
	s.focus("Add a file")
	s.keys(kb.Tab)
	s.await("document.activeElement.name", "source")
	s.keys(kb.Tab)
	s.await("document.activeElement.name != 'source'", "true")

	s.write("if a:")
	s.keys(kb.Enter + "b" + kb.Enter + "c" + kb.Enter + kb.Backspace + "d" + kb.Enter + kb.Tab + "e")
	const typed = "if a:\n    b\n    c\nd\n    e"
	s.seeSource(typed)
	s.await(`document.querySelector(".gutter").textContent`, "^1\n2\n3\n4\n5$")

	s.evaluate(sourceBox + ".select()")
	s.keys(kb.Tab)
	indented := "    " + strings.ReplaceAll(typed, "\n", "\n    ")
	s.seeSource(indented)
	s.keys(kb.Tab, chromedp.ModifierShift)
	s.seeSource(typed)

	s.keys(kb.Enter, chromedp.ModifierCtrl)
	s.see("This was no attempt")
	s.keys("z", chromedp.ModifierCtrl)
	s.seeSource(indented)
	s.keys("z", chromedp.ModifierCtrl)
	s.seeSource(typed)

	s.keys(kb.Escape + kb.Tab)
	s.await("document.activeElement.name != 'source'", "true")
	s.seeSource(typed)
}

func severalFilesAndAnErrorsLine(s *student) {
	const selection = `(box => box.value.slice(box.selectionStart, box.selectionEnd))(document.activeElement)`
	s.write("def fare(n):\n    return n\n\ndef saving(n)\n    return 0\n")
	s.press("Run the samples")
	s.see("compile error")
	s.do(chromedp.Click(chromedp.CSS("#result a[href='#editor']")))
	s.await(selection, `^def saving\(n\)$`)

	const first = "from prices import cost\n\ndef fare(n):\n    return cost(n)\n\ndef saving(n):\n    return 30\n"
	s.write(first)
	s.press("Add a file")
	s.keys("prices.py")
	s.write(strings.Repeat("# a remark\n", 60) + "def cost(n):\n    return n / 0\n")
	s.reload()
	s.seeSource(first)
	s.press("Run the samples")
	s.see("ZeroDivisionError")
	s.look("several-files")
	s.press(`File "prices.py", line 62`)
	s.await(selection, `^    return n / 0$`)
	s.await(sourceBox+".scrollTop > 0 && "+sourceBox+".scrollTop == "+sourceBox+".previousSibling.scrollTop", "true")

	s.press("Remove this file")
	s.seeSource(first)
	s.await(`document.querySelectorAll(".file").length`, "^1$")
}

func runIsNoAttempt(s *student) {
	s.write(wrongFares)
	s.press("Run the samples")
	// This is typed while the run is on its way, with the draft as it was.
	s.write(rightFares)
	s.see(`wrong answer, on the samples(?s).*This was no attempt.*fare\(10\)`)
	s.seeInView("#result")
	s.see("Your draft is saved")
	s.reload()
	s.seeSource(rightFares)

	s.press("Try an input of your own")
	s.fill("input", "call: fair")
	s.press("Run on this input")
	s.await(`document.getElementById("alert").innerText`, "fair")
	s.fill("input", "call: fare\nargs: [7]")
	s.press("Run on this input")
	s.see(`It ran to its end(?s).*fare\(7\).*84`)
	s.seeInView("#result")
	s.look("own-input")
	s.wantAttempts(0)
}

func changedFileIsChosenAgain(s *student) {
	path := filepath.Join(writeFiles(s.t, map[string]string{"mine.py": wrongFares}), "mine.py")
	choose := chromedp.SetUploadFiles(chromedp.CSS("input[type=file]"), []string{path})
	s.do(choose)
	s.press("Run the samples")
	s.see("wrong answer")

	if err := os.WriteFile(path, []byte(rightFares), 0o644); err != nil {
		s.t.Fatal(err)
	}
	// The browser goes by the file's time, which may be coarse.
	if err := os.Chtimes(path, time.Time{}, time.Now().Add(time.Minute)); err != nil {
		s.t.Fatal(err)
	}
	s.press("Submit")
	s.see("mine.py has changed or moved since you chose it")
	s.do(choose)
	s.press("Submit")
	s.see("AC accepted")
	s.wantAttempts(1)
}

func nextUserGetsNoDraft(s *student) {
	s.write("# saved on the way out")
	s.follow("Sign out")
	s.await("localStorage.length", "^0$")
	s.leavePage(func() { s.evaluate("history.back()") })
	s.see("Password")

	s.resumeSession()
	s.open(s.page)
	s.seeSource("# saved on the way out")
	s.loseSession()
	s.write("# never saved")
	s.see("kept only in this browser")
	s.reload()
	s.signIn("neighbour", knownPassword)
	s.see("This is the starter")
	s.await(sourceBox+".value", "^# Tickets")
	s.await("localStorage.length", "^0$")
}

func loopWorksWithNoScript(s *student) {
	s.setScripts(false)
	s.reload()
	s.write(wrongFares)
	s.evaluate(`document.getElementById("language").value = "javascript"`)
	s.follow("Save, and switch")
	s.await(sourceBox+".value", "function fare")
	s.open(s.page + "?language=python")
	s.seeSource(wrongFares)

	s.follow("Run the samples")
	s.see("wrong answer, on the samples")
	s.seeInView("#result")
	s.seeSource(wrongFares)

	s.write(rightFares)
	s.loseSession()
	s.follow("Submit")
	s.see("You are signed out")
	s.setScripts(true) // for axe
	s.look("signed-out")
	s.setScripts(false)
	s.resumeSession()
	s.follow("Take this code back")
	s.seeSource(rightFares)

	s.focus("Submit")
	s.leavePage(func() { s.keys(kb.Enter + kb.Enter) })
	for s.see("AC accepted|Look for the result again")[0] != "AC accepted" {
		s.reload()
	}
	s.seeInView("#result")
	s.reload()
	s.wantAttempts(1)
}

func oldPageKeepsANewerDraft(s *student) {
	s.write(wrongFares)
	s.see("Your draft is saved")
	// This is what the page sends from another machine.
	s.await(`(form => {
		const body = new URLSearchParams({csrf: form.elements.csrf.value, shown: "python",
			name: "a.py", source: "# newer"});
		fetch(form.dataset.path + "/draft", {method: "POST", body}).then(answer => window.saved = answer.status);
		return true;
	})(document.getElementById("work"))`, "true")
	s.await("window.saved", "204")
	s.press("Run the samples")
	s.see("wrong answer, on the samples")
	s.await(`window.dispatchEvent(new Event("focus"))`, "true")
	s.seeSource("# newer")
	s.see("on another machine")

	s.follow("Put the starter back")
	s.press("Run the samples")
	s.see("This was no attempt")
	s.follow("your draft")
	s.seeSource("# newer")
}
