package main

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/judge/judge/internal/util/testenv"
)

// TestSlipsWhileMarkingInChromium presses twice, reloads, goes back and loses the session, mostly with no script.
func TestSlipsWhileMarkingInChromium(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	term := newTerm(t)
	term.setTheAssignment()
	const entries = `document.querySelectorAll("#history li").length`
	pressTwice := func(b *browser, label string) {
		b.focus(label)
		b.leavePage(func() { b.keys(kb.Enter + kb.Enter) })
	}

	student := term.student
	student.setScripts(false)
	student.open("/problems/report")
	student.write("I ran it.\nIt worked.\n")
	pressTwice(student, "Submit")
	student.await(`document.querySelectorAll("#history tbody tr").length`, "^1$")
	student.seeSource("I ran it.\nIt worked.\n")

	b := term.ta1
	b.setScripts(false)
	b.openWork("Student A", 2)
	b.see("answer.txt")
	b.fill("'rubric.argument'", "70")
	b.fill("comment", "On which input?")
	b.fill("line", "2")
	b.follow("Save")
	b.await(`document.querySelector("[role=alert]").innerText`, "10")
	b.reload()
	b.fill("'rubric.argument'", "7")
	pressTwice(b, "Save")
	b.reload()
	b.see("The mark is saved(?s).*Comment on line 2")
	saves := b.await(entries, `\d+`)[0]
	b.seeNo(`(?s)History.*by ta1.*by ta1`)

	b.setScripts(true)
	b.reload()
	b.giveRubric("8")
	b.saveAndGoOn()
	b.leavePage(func() { b.evaluate("history.back()") })
	b.await(`document.querySelector(".rubric input").value + " " + (`+entries+` - `+saves+`)`, "^8 1$")

	b.giveRubric("9")
	b.keys("cA long comment.")
	b.loseSession()
	b.saveAndGoOn()
	b.see("You are signed out(?s).*A long comment.")
	b.look("marker-signed-out")
	b.follow("Sign in again")
	b.signIn("ta1", knownPassword)
	b.seeWorkOf("Student A")

	b.setScripts(false)
	b.open("/marking/week-1/report/mistakes")
	b.press("Comment on this group")
	b.fill("comment", "Say more.")
	pressTwice(b, "Give it to 1 student")
	b.reload()
	b.await(`document.querySelectorAll("#shared .remark").length`, "^1$")

	// Deleting it for everyone is asked about first.
	b.setScripts(true)
	b.reload()
	b.press("Change it for all")
	b.focus("Take it from all")
	b.evaluate(`window.confirm = question => { window.asked = question; return false }`)
	b.keys(kb.Enter)
	b.await("window.asked", "from 1 student")

	teacher := term.teacher
	teacher.setScripts(false)
	teacher.open("/marking/week-1")
	pressTwice(teacher, "Release the marks")
	teacher.see("Hide the marks again")

	student.open("/events/week-1/marks")
	student.do(chromedp.Click(chromedp.CSS("#report summary")))
	student.paste(`document.querySelector("#report textarea")`, "Why not 10?")
	pressTwice(student, "Send the request")
	student.reload()
	student.see("Your request is sent")
	student.seeNo(`(?s)Why not.*Why not`)
}
