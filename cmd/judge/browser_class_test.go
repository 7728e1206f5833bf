package main

import (
	"archive/zip"
	"bytes"
	"encoding/base64"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/judge/judge/internal/util/testenv"
)

func TestAClassInChromium(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	data := t.TempDir()
	address := freeAddress(t)
	chromium := startChromium(t)
	teacher := newBrowser(chromium, t, "http://"+address)
	student := newBrowser(chromium, t, "http://"+address)
	times := fmt.Sprintf("start: %s\nduration: 75m\n", time.Now().UTC().Format("2006-01-02 15:04Z"))
	for folder, files := range map[string]map[string]string{
		"assignments": {
			"week-1.yaml": times + "title: Week 1\nproblems: [fraction-points]\nscoreboard: points\n" +
				"attempts: 5\ncounterexamples: true",
		},
		"contests": {
			"match.yaml": times + "title: Match\nproblems: [itemized-list, yahtzee-adversary]\nscoreboard: falling",
			"cup.yaml":   times + "title: Cup\nproblems: [press-your-luck]\nscoreboard: icpc",
		},
	} {
		if err := os.Rename(writeFiles(t, files), filepath.Join(data, folder)); err != nil {
			t.Fatal(err)
		}
	}
	server := startDaemon(t, "serve", "--data", data, "--addr", address)
	awaitHealth(t, address)

	teacher.open("/manage/users")
	teacher.look("sign-in")
	teacher.signIn("admin", regexp.MustCompile(`with the password (\S+)`).FindStringSubmatch(server.said())[1])
	roster := writeFiles(t, map[string]string{
		"roster.csv": "id,name\ns1,student-1\ns2,<img src=x onerror=alert(1)>\n",
	})
	teacher.do(chromedp.SetUploadFiles("input[type=file]", []string{filepath.Join(roster, "roster.csv")}))
	teacher.press("Add the class")
	teacher.see("2 new students")
	teacher.look("roster")
	teacher.press("Add 2 students")
	password := teacher.see(`student-1\s+(\S{19})`)[1]
	teacher.look("passwords")
	teacher.press("Back to the users")
	teacher.see("3 users(?s).*<img src=x")
	teacher.look("users")
	teacher.open("/events/week-1")

	student.open("/")
	student.signIn("s1", password)
	student.look("home")
	student.press("Fraction Points")
	student.see("5 attempts left(?s).*The median cuts")
	reference := func(name string) string {
		path, _ := filepath.Abs("../../reference/" + name)
		return path
	}
	wrong, _ := os.ReadFile(reference("fraction-points/wa/negative_mean.go"))
	student.chooseLanguage("go")
	student.see(`func findPoint`)
	student.look("problem")
	student.write(string(wrong))
	student.press("Submit")
	student.see(`wrong answer(?s).*The smallest failing input found.*findPoint\(.*expected.*returned`)
	student.look("counterexample")
	teacher.see(`student-1\s+0\s+0\s+×1`)
	upload := func(name string) {
		student.see("Download the starter")
		student.do(chromedp.SetUploadFiles("input[type=file]", []string{reference(name)}))
		student.press("Submit")
	}
	upload("fraction-points/recursive_halves.go")
	student.see(`accepted\s+500 / 500`)
	teacher.see(`student-1\s+500\s+500(?s).*1/2 \(50.00%\)`)
	teacher.look("points")

	student.open("/events/match")
	student.look("unopened")
	student.press("Open A")
	upload("itemized-list/wa/one_digit_count.go")
	student.see("accepted, on the samples")
	student.look("samples-only")
	student.open("/events/match")
	student.see(`provisional(?s).*student-1\s+2(50|4\d)`)
	student.look("falling")
	student.open("/problems/press-your-luck?translation=nl")
	student.see("Beproef je geluk(?s).*spelbord")
	student.look("dutch")
	upload("press-your-luck/simulation.go")
	student.see(`AC accepted`)
	for _, page := range []string{"events/cup", "submissions", "account", "manage"} {
		student.open("/" + page)
		student.look("student-" + filepath.Base(page))
	}

	teacher.open("/submissions?problem=fraction-points")
	teacher.follow("Rejudge all")
	teacher.look("rejudge")
	teacher.follow("Rejudge 2 submissions")
	teacher.open("/submissions")
	teacher.see(`AC 500(?s).*WA 0`)
	teacher.look("all-submissions")
	teacher.open("/submissions/1")
	teacher.see(`Judgings(?s).*WA 0.*WA 0`)
	teacher.look("judgings")
	teacher.open("/manage")
	teacher.look("manage")
	sheet := writeFiles(t, map[string]string{
		"export.csv": "Student,ID,SIS Login ID,Section,Cup (7)\nPoints Possible,,,,10\nstudent-1,1,s1,A,\n",
	})
	teacher.do(chromedp.Click(chromedp.CSS("summary")))
	teacher.do(chromedp.SetUploadFiles("details[open] input[type=file]", []string{filepath.Join(sheet, "export.csv")}))
	teacher.do(chromedp.Click(chromedp.CSS("details[open] button")))
	teacher.see("Download cup-gradebook.csv")
	teacher.look("gradebook")
	teacher.open("/manage")
	marks := teacher.evaluate(`fetch(document.querySelector("a[href$='week-1/grades.csv']").href).then(r => r.text())`)
	if !strings.Contains(marks, "student-1,s1,500,500") {
		t.Errorf("the marks are:\n%s", marks)
	}
	feedback := teacher.fetchFeedback("week-1", "verdict AC")
	teacher.open("/manage/marks/week-1/report.html")
	teacher.look("report")
	teacher.press("500")
	teacher.see("recursive_halves.go")
	teacher.look("report-of-one")
	student.do(chromedp.Navigate("file://" + feedback))
	student.see("accepted")
	student.look("feedback")
}

// fetchFeedback saves the first feedback page of an event that has some text, and returns its path.
func (b *browser) fetchFeedback(event, text string) string {
	encoded := b.evaluate(`fetch("/manage/marks/` + event + `/feedback.zip").then(answer => answer.arrayBuffer())
		.then(data => btoa(Array.from(new Uint8Array(data), byte => String.fromCharCode(byte)).join("")))`)
	data, _ := base64.StdEncoding.DecodeString(encoded) // what is damaged is no zip
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		b.t.Fatal(err)
	}
	for _, file := range archive.File {
		page, _ := fs.ReadFile(archive, file.Name) // a folder has no contents
		if bytes.Contains(page, []byte(text)) {
			return filepath.Join(writeFiles(b.t, map[string]string{"feedback.html": string(page)}), "feedback.html")
		}
	}
	b.t.Fatalf("no feedback page has %q", text)
	return ""
}
