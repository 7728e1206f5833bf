package main

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/google/go-cmp/cmp"

	"github.com/judge/judge/internal/util/testenv"
)

func readTotals(t *testing.T, dir string) map[string]string {
	t.Helper()
	rows, err := csv.NewReader(bytes.NewReader(readFixture(t, dir, "graded/grades.csv"))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	totals := map[string]string{}
	for _, row := range rows[1:] {
		totals[row[0]] = row[len(row)-2]
	}
	return totals
}

func wantInFile(t *testing.T, dir, name string, wanted ...string) {
	t.Helper()
	contents := string(readFixture(t, dir, name))
	for _, want := range wanted {
		if !strings.Contains(contents, want) {
			t.Errorf("%s lacks %q", name, want)
		}
	}
}

func TestAMoodleDownloadIsMarkedInTheBrowser(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	testenv.NeedTool(t, "sh")
	chromium := startChromium(t)
	const (
		spec = "rubric: [{name: style, points: 10}]\nsamples: [{input: 1, output: 2}]\n" +
			"hidden: [{input: 2, output: 4}, {input: 3, output: %d}]\n"
		typed = "# Week 1\nstudents:\n  41: {}  # keep an eye on this one\n"
	)
	dir := t.TempDir()
	testenv.WriteTree(t, dir, map[string]string{
		"languages.yaml": testenv.ShellLanguage,
		// The last case is wrong, and so everyone fails it.
		"problems/double.yaml": fmt.Sprintf(spec, 7),
		"graded/marks.yaml":    typed,
		"roster.csv":           "name,id\nStudent A,aa\nStudent B,bb\nStudent C,cc\n",

		"moodle/Student A_41_assignsubmission_file/double.sh": "read n\necho $((2 * n))\n",
		"moodle/Student B_42_assignsubmission_file/double.sh": "read n\necho $((n * n))\n",
		"moodle/Student C_43_assignsubmission_file/double.sh": "read m\necho $((m * m))\n",
	})
	grade := []string{"grade", "double", "moodle", "--out", "graded", "--trust-submissions"}
	const waiting = "Waiting for a marker: 3 marks. To give them, run: judge mark --out graded"
	if said := string(judgeOutput(t, dir, grade...)); !strings.Contains(said, waiting) {
		t.Errorf("judge grade said:\n%s", said)
	}

	// It runs in a folder of its own, far from the course.
	marking := &daemon{t: t, log: filepath.Join(t.TempDir(), "log")}
	marking.args = []string{"mark", "--out", filepath.Join(dir, "graded"), "--as", "ta1"}
	marking.start()
	t.Cleanup(marking.kill)
	eventually(t, "the address", func() bool { return strings.Contains(marking.said(), "Ctrl-C") })
	b := newBrowser(chromium, t, regexp.MustCompile(`http://127\.0\.0\.1:\S+`).FindString(marking.said()))

	b.open("")
	b.follow("Mistakes")
	b.see("2 students")
	b.await(`[...document.querySelectorAll("section")].filter(group => !group.innerText.includes("Student B")).
		map(group => group.hidden = true).length`, `[1-9]`)
	b.press("Comment on this group")
	b.paste(`document.querySelector("details[open] [name=comment]")`, "Squaring is not doubling.")
	b.paste(`document.querySelector("details[open] [name=points]")`, "-5")
	b.follow("Give it to 2 students")
	b.see("Given to 2 students, by ta1")

	b.open("")
	b.follow("Mark the next")
	b.await(`document.querySelector("h1").innerText`, "Student A")
	b.fill(`'rubric.style'`, "9")
	b.do(chromedp.Click(chromedp.CSS(`.code-line[data-line="2"] > span`)))
	b.keys("Name <this> constant.")
	b.follow("Save, and next")
	b.await(`document.querySelector("h1").innerText`, "Student B")
	b.fill(`'rubric.style'`, "6.5")
	b.follow("Save, and next")
	b.await(`document.querySelector("h1").innerText`, "Student C")
	b.press("Change the score")
	b.do(chromedp.SetValue(chromedp.CSS("[name=adjust]"), "score"))
	b.fill("points", "70")
	b.fill("reason", "Misread the statement.")
	b.follow("Save, and next")
	b.see("no more work")

	// The files follow with no command.
	marked := map[string]string{"Student A": "59", "Student B": "51.5", "Student C": "70"}
	eventually(t, "the marks in grades.csv", func() bool { return cmp.Equal(marked, readTotals(t, dir)) })

	// The case is mended and a roster is added, while the pages are open.
	testenv.WriteTree(t, dir, map[string]string{"problems/double.yaml": fmt.Sprintf(spec, 6)})
	judgeOutput(t, dir, append(grade, "--roster", "roster.csv")...)
	marked["Student A"] = "109"
	if diff := cmp.Diff(marked, readTotals(t, dir)); diff != "" {
		t.Error(diff)
	}
	wantInFile(t, dir, "graded/feedback/aa.html", "Name &lt;this&gt; constant.", "style: 9 of 10")
	wantInFile(t, dir, "graded/feedback/bb.html", "Squaring is not doubling.")
	wantInFile(t, dir, "graded/feedback/cc.html", "Misread the statement.")
	wantInFile(t, dir, "graded/marks.yaml", "# Week 1\n", "# keep an eye on this one", "line: 2")
	b.open("")
	b.see(`(?s)Marks that moved.*Student A.*59\s+109\s+the problem changed`)
	b.follow("Student A")
	b.see(`style: 9 of 10, by ta1`)

	// What is saved just before Ctrl-C is in the files too.
	b.fill(`'rubric.style'`, "10")
	b.follow("Save, and next")
	if err := errors.Join(marking.Process.Signal(os.Interrupt), marking.Wait()); err != nil {
		t.Fatal(err, marking.said())
	}
	if total := readTotals(t, dir)["Student A"]; total != "110" {
		t.Errorf("the total is %q", total)
	}
}
