package main

import (
	"encoding/csv"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/google/go-cmp/cmp"

	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/storage"
	"github.com/judge/judge/internal/util/testenv"
)

const (
	// Each hidden case is worth 20 points. The answer to the last is filled in, since it starts out wrong.
	termDouble = `title: Double
statement: Read a number, and print twice that number.
points: 80
rubric: [{name: style, points: 15, title: Names and layout}, {name: notes, points: 5}]
samples: [{input: 1, output: 2}]
hidden: [{input: 2, output: 4}, {input: 3, output: 6}, {input: 4, output: 8}, {input: 5, output: %d}]
`
	termReport = "title: Report\nstatement: Say how you tested it.\nrubric: [{name: argument, points: 10}]\n"

	doubling = "n = int(input())\nprint(2 * n)\n"
	// squaring passes only the first hidden case.
	squaring = "x = int(input())\nprint(x * x)  # the product of x and itself\n"

	nameComment  = "Give <this> a name that says what it is."
	groupComment = "Squaring is not doubling."
)

// TestATermInChromium follows one assignment from the day it is set to its archive.
func TestATermInChromium(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	testenv.NeedTool(t, "python3")
	term := newTerm(t)
	term.setTheAssignment()
	term.handInOnTime()
	term.handInLate()
	term.divideTheMarking()
	term.markAMistakeOnce()
	term.markEachHandIn()
	term.collide()
	term.markTheReports()
	term.release()
	term.appeal()
	term.mendACase()
	term.checkTheGradebook()
	term.checkTheExport()
}

// term is a server with four windows. The students take turns at one of them.
type term struct {
	t                          *testing.T
	course, data               string
	storage                    *storage.DB
	teacher, ta1, ta2, student *browser
}

func newTerm(t *testing.T) *term {
	term := &term{t: t, course: t.TempDir(), data: t.TempDir()}
	testenv.WriteTree(t, term.course, map[string]string{
		"problems/double.yaml": fmt.Sprintf(termDouble, 11),
		"problems/report.yaml": termReport,
	})
	term.storage, _ = addStudents(t, term.data, 0)
	for _, user := range []model.User{
		{Login: "teacher", Role: model.Instructor},
		{Login: "ta1", Role: model.Assistant},
		{Login: "ta2", Role: model.Assistant},
		{Login: "ab12", Name: "Student A", Role: model.Student},
		{Login: "cd34", Name: "Student B", Role: model.Student},
		{Login: "ef56", Name: "Student C", Role: model.Student},
		{Login: "gh78", Name: "Student D", Role: model.Student},
	} {
		if err := term.storage.AddUsers(&storage.Account{User: user, Password: knownPassword}); err != nil {
			t.Fatal(err)
		}
	}
	address := freeAddress(t)
	startDaemon(t, "serve", "--course", term.course, "--data", term.data, "--addr", address)
	chromium := startChromium(t)
	awaitHealth(t, address)
	window := func(login string) *browser { return term.seat(newBrowser(chromium, t, "http://"+address), login) }
	term.teacher = window("teacher")
	term.ta1 = window("ta1")
	term.ta2 = window("ta2")
	term.student = window("ab12")
	return term
}

// seat signs someone in with no form, which saves a second.
func (term *term) seat(b *browser, login string) *browser {
	user, err := term.storage.UserByLogin(login)
	if err != nil {
		term.t.Fatal(err)
	}
	session, err := term.storage.NewSecret(storage.Session, user.ID)
	if err != nil {
		term.t.Fatal(err)
	}
	command(b, network.SetCookie, network.SetCookieParams{Name: "judge_session", Value: session, URL: b.site})
	return b
}

func (term *term) openAs(login, path string) *browser {
	term.seat(term.student, login).open(path)
	return term.student
}

func (b *browser) tick(selector string) {
	b.t.Helper()
	b.await(fmt.Sprintf(`document.querySelector(%q).checked = true`, selector), "true")
}

// pickEnd sets the end of an assignment to the second, which its picker does not offer.
func (b *browser) pickEnd(end time.Time) {
	b.t.Helper()
	const pick = `Object.assign(document.querySelector("[name=end]"), {step: 1, value: %q}).value`
	b.await(fmt.Sprintf(pick, end.UTC().Format("2006-01-02T15:04:05")), "T")
}

func (b *browser) submitText(text, verdict string) {
	b.t.Helper()
	b.write(text)
	b.press("Submit")
	b.await(`document.querySelector("#result .outcome").innerText`, verdict)
}

func (b *browser) submitFiles(files map[string]string, verdict string) {
	b.t.Helper()
	paths, _ := filepath.Glob(filepath.Join(writeFiles(b.t, files), "*")) // the pattern is sound
	b.do(chromedp.SetUploadFiles(chromedp.CSS("input[type=file]"), paths))
	b.press("Submit")
	b.await(`document.querySelector("#result .outcome").innerText`, verdict)
}

func (b *browser) seeWorkOf(name string) {
	b.t.Helper()
	b.await(`document.querySelector("h1").innerText`, name)
}

// openWork goes to a hand-in by its cell in the table of marks. The first problem is 1.
func (b *browser) openWork(name string, problem int) {
	b.t.Helper()
	b.open("/marking/week-1")
	const link = `[...document.querySelector(".marks").rows].find(row => row.innerText.includes(%q))
		.cells[%d].querySelector("a").getAttribute("href")`
	b.open(b.await(fmt.Sprintf(link, name, problem), "^/.+")[0])
}

// giveRubric types the points of each item, with no mouse.
func (b *browser) giveRubric(points ...string) {
	b.t.Helper()
	b.keys("r" + strings.Join(points, kb.Tab) + kb.Escape)
}

func (b *browser) clickLine(number int) {
	b.t.Helper()
	b.do(chromedp.Click(chromedp.CSS(fmt.Sprintf(`[data-file="0"] [data-line="%d"] > span`, number))))
}

func (b *browser) saveAndGoOn() {
	b.t.Helper()
	b.leavePage(func() { b.keys(kb.Enter, chromedp.ModifierCtrl) })
}

func (term *term) setTheAssignment() {
	b := term.teacher
	b.open("/manage")
	b.follow("New assignment")
	b.fill("id", "week-1")
	b.fill("title", "Week 1")
	b.tick("[value=double]")
	b.tick("[value=report]")
	b.pickEnd(time.Now().Add(time.Hour))
	b.fill("'late.penalty'", "10%")
	b.fill("'late.until'", "2d")
	b.do(chromedp.SetValue(chromedp.CSS("[name=scoreboard]"), "points"))
	b.follow("Make the assignment")
	b.see("It is saved")
}

func (term *term) handInOnTime() {
	term.openAs("ab12", "/problems/double").submitFiles(map[string]string{
		"main.py":  "from twice import twice\n\nn = int(input())\nprint(twice(n))\n",
		"twice.py": "# By Student A (ab12)\ndef twice(n):\n    return 2 * n\n",
	}, "wrong answer")
	term.openAs("cd34", "/problems/double").submitText(squaring, "wrong answer")
	term.openAs("ef56", "/problems/double").submitText(squaring, "wrong answer")

	// A report is no program, so its editor is an empty page.
	b := term.openAs("ab12", "/problems/report")
	b.seeSource("")
	b.seeNo("Python|Language|starter|Run the")
	b.submitText(strings.Repeat("I tried each number from 1 to 9, and checked it by hand. ", 4), "^HAND")
	b.look("term-report")
	term.openAs("cd34", "/problems/report").submitFiles(map[string]string{"report.md": "I ran it.\n"}, "^HAND")

	// One assistant starts early, and the work that they mark is replaced.
	term.ta2.openWork("Student B", 2)
	term.ta2.giveRubric("2")
	term.ta2.saveAndGoOn()
	term.openAs("cd34", "/problems/report").submitText("I ran it on the sample, and then on 2.\n", "^HAND")
	b.await(`document.querySelectorAll("#history .verdict.HAND").length`, "2")
}

func (term *term) handInLate() {
	end := time.Now().Truncate(time.Second).Add(time.Second)
	b := term.teacher
	b.pickEnd(end)
	time.Sleep(time.Until(end))
	b.follow("Save")
	b.see("It is saved")
	b.follow("Its page")
	b.see(`(?s)Figures.*Report\s+10\s+2/4 \S+\s+marked by hand`)
	b.look("term-event")

	late := term.openAs("gh78", "/problems/double")
	late.see("An attempt now loses 10% of its score")
	late.submitText(doubling, "wrong answer")
	late.see("Your mark: waits for a marker")
}

func (term *term) divideTheMarking() {
	b := term.teacher
	b.follow("Marking")
	b.look("term-marking")
	b.follow("Week 1")
	b.press("Divide what")
	b.do(chromedp.SetValue(chromedp.CSS("select[name=problem]"), "double"))
	b.look("term-table-unmarked")
	b.leavePage(func() { b.do(chromedp.Click(chromedp.CSS("#markers button"))) })
	b.see(`ta1: 0 marked, 2 to go\s+ta2: 0 marked, 2 to go`)
}

func (term *term) markAMistakeOnce() {
	b := term.ta1
	b.open("/marking/week-1")
	b.seeNo("Release the marks|Divide what")
	b.follow("Mistakes")
	b.await(`[...document.querySelectorAll("section")].find(group => group.innerText.includes("Student B"))
		.querySelector(":scope > details:last-child").open = true`, "true")
	b.paste(`document.querySelector("details[open] [name=comment]")`, groupComment)
	b.paste(`document.querySelector("details[open] [name=points]")`, "-4")
	b.follow("Give it to 2 students")
	b.see("Given to 2 students, by ta1")
	b.press("Change it for all")
	b.look("term-mistakes")
}

// markEachHandIn has each assistant mark their share. One comment is typed once, and then comes from the menu.
func (term *term) markEachHandIn() {
	rubrics := map[string][]string{"ab12": {"12,5", "5"}, "cd34": {"8", "0"}, "ef56": {"7", "1"}, "gh78": {"5", "3"}}
	isTyped := false
	for _, b := range []*browser{term.ta1, term.ta2} {
		b.open("/marking/week-1")
		b.follow("Mark the next")
		for range 2 {
			b.seeNo("This work is for")
			id := b.await(`document.querySelector("h1 small").innerText`, `\w+`)[0]
			b.giveRubric(rubrics[id]...)
			b.clickLine(1)
			if isTyped {
				b.keys(kb.Tab + nameComment[:1])
			} else {
				b.keys(nameComment)
				isTyped = true
			}
			b.await("document.activeElement.value", nameComment)
			if id == "ab12" {
				b.look("term-work")
			}
			b.saveAndGoOn()
		}
		b.see("no more work")
	}
	term.ta2.see(`ta1: 2 marked, 0 to go\s+ta2: 2 marked, 0 to go`)
}

// collide has both assistants change Student D's mark at once.
func (term *term) collide() {
	first, second := term.ta1, term.ta2
	second.openWork("Student D", 1)
	second.leavePage(func() { second.keys("k") })
	second.seeWorkOf("Student C")
	second.leavePage(func() { second.keys("j") })
	second.seeWorkOf("Student D")

	first.openWork("Student D", 1)
	first.see("ta2 has this work open too")
	first.giveRubric("9")
	first.keys("cShort and clear.")
	first.saveAndGoOn()

	second.giveRubric("11")
	second.saveAndGoOn()
	second.see(`(?s)Saved by ta1.*Names and layout: 9 of 15`)
	second.await(`[...document.querySelectorAll(".rubric input")].map(field => field.value)`, "^11,3$")
	second.await(`[...document.querySelectorAll("[name=comment]")].map(box => box.value)`, "Short and clear")
	second.look("term-conflict")
	second.saveAndGoOn()
	second.see("no more work")
}

func (term *term) markTheReports() {
	b := term.ta2
	b.see("mark again")
	b.openWork("Student B", 2)
	b.see("given to an earlier hand-in, and does not count(?s).*and then on 2")
	b.look("term-outdated")
	b.giveRubric("6")
	b.saveAndGoOn()
	b.seeWorkOf("Student A")
	b.leavePage(func() { b.keys("j") })
	b.leavePage(func() { b.keys("n") })
	b.seeWorkOf("Student A")
	b.giveRubric("9")
	b.saveAndGoOn()

	b.openWork("Student A", 1)
	b.follow("Hide names")
	b.see("def twice")
	b.seeNo("Student A|ab12")
	b.look("term-names-hidden")
	b.follow("Show names")
}

func (term *term) release() {
	student := term.openAs("ef56", "/problems/double")
	student.see("Your mark: waits for a marker")
	student.seeNo("Squaring|Give <this>")

	term.teacher.open("/marking/week-1")
	term.teacher.follow("Release the marks")
	term.teacher.see("Hide the marks again")

	student.open("/problems/double")
	student.see("Your mark: 24 / 100")
	student.see(nameComment)
	student.see(groupComment)
	student.look("term-problem-released")
}

func (term *term) appeal() {
	student := term.student
	student.follow("Ask for a regrade")
	student.press("Ask for a regrade")
	student.fill("text", "My comment explains the method.")
	student.look("term-asking")
	student.follow("Send the request")
	student.see("Your request is sent")

	b := term.ta2
	b.open("/marking/week-1")
	b.see("1 regrade request")
	b.follow("Student C: Double")
	b.see("My comment explains the method.")
	b.fill("answer", "So it does. You get 2 more points.")
	b.fill("'rubric.notes'", "3")
	b.look("term-regrade")
	b.saveAndGoOn()

	student.open("/events/week-1/marks")
	student.see(`(?s)Total 26 / 110.*by ta2\s+So it does`)
	student.look("term-own-marks")
}

func (term *term) mendACase() {
	testenv.WriteTree(term.t, term.course, map[string]string{"problems/double.yaml": fmt.Sprintf(termDouble, 10)})
	b := term.teacher
	b.open("/submissions?problem=double")
	b.follow("Rejudge all")
	b.follow("Rejudge 4 submissions")
	eventually(term.t, "the rejudge", func() bool {
		b.open("/marking/week-1")
		return b.evaluate(`String(document.querySelectorAll("#moves tbody tr").length)`) == "2"
	})
	const moves = `document.getElementById("moves").innerText`
	b.await(moves, `Student A\s+ab12\s+Double\s+77.5\s+97.5\s+\w`)
	b.await(moves, `Student D\s+gh78\s+Double\s+66.6\s+84.6\s+\w`)
	b.look("term-table")
}

func (term *term) serversGrades() string {
	return term.teacher.evaluate(`fetch("/manage/marks/week-1/grades.csv").then(answer => answer.arrayBuffer())
		.then(data => new TextDecoder("utf-8", {ignoreBOM: true}).decode(data))`)
}

func (term *term) checkTheGradebook() {
	// The cases and the rubric's two items, then the penalty or the group's points, and last the report.
	want := map[string]float64{
		"ab12": (80 + 12.5 + 5) + 9,
		"cd34": (20 + 8 + 0) - 4 + 6,
		"ef56": (20 + 7 + 3) - 4,
		"gh78": (80 + 11 + 3) * 0.9,
	}
	var grades string
	var got map[string]float64
	// The last of the rejudged attempts may be one whose mark does not move.
	eventually(term.t, "every total", func() bool {
		grades = term.serversGrades()
		got = parseTotals(term.t, grades)
		return len(got) == len(want)
	})
	if diff := cmp.Diff(want, got); diff != "" {
		term.t.Errorf("%s\nin\n%s", diff, grades)
	}

	term.student.do(chromedp.Navigate("file://" + term.teacher.fetchFeedback("week-1", "Student C")))
	term.student.see(`(?s)Total 26 / 110.*` + nameComment)
	term.student.see(groupComment)
	term.student.look("term-feedback")
}

// parseTotals returns the totals of a grades.csv by id, without those that are empty.
func parseTotals(t *testing.T, grades string) map[string]float64 {
	rows, err := csv.NewReader(strings.NewReader(grades)).ReadAll()
	if err != nil || len(rows) == 0 {
		t.Fatalf("%v in %q", err, grades)
	}
	totals := map[string]float64{}
	for _, row := range rows[1:] {
		total, err := strconv.ParseFloat(row[len(row)-2], 64)
		if err == nil {
			totals[row[1]] = total
		}
	}
	return totals
}

// checkTheExport runs the command that the export prints.
func (term *term) checkTheExport() {
	said := judgeOutput(term.t, term.course, "export", "week-1", "--data", term.data, "-o", "archive")
	_, arguments, _ := strings.Cut(string(said), "judge grade ")
	judgeOutput(term.t, term.course, strings.Fields("grade --trust-submissions "+arguments)...)
	regraded := string(readFixture(term.t, term.course, "archive/graded/grades.csv"))
	if diff := cmp.Diff(term.serversGrades(), regraded); diff != "" {
		term.t.Error(diff)
	}
}
