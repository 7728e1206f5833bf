package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/judge/judge/internal/util/testenv"
)

var screenshots = flag.String("screenshots", "", "the folder for a picture of each page that the browser test visits")

// browser is one user's Chromium.
type browser struct {
	t    *testing.T
	ctx  context.Context
	site string
}

func newBrowser(t *testing.T, address string) *browser {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(testenv.NeedTool(t, "chromium")),
		chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.WindowSize(1200, 800),
	)
	ctx, stop := context.WithTimeout(context.Background(), 8*time.Minute)
	ctx, release := chromedp.NewExecAllocator(ctx, options...)
	ctx, quit := chromedp.NewContext(ctx)
	messages := chromedp.Console(ctx)
	heard := make(chan struct{})
	go func() {
		defer close(heard)
		for message, err := range messages {
			if err == nil && (message.IsException() || message.Source == "security") {
				t.Errorf("the page complains: %v", message)
			}
		}
	}()
	t.Cleanup(func() {
		quit()
		release()
		stop()
		<-heard
	})
	return &browser{t, ctx, "http://" + address}
}

func (b *browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

func (b *browser) open(path string) {
	b.t.Helper()
	b.do(chromedp.Navigate(b.site + path))
}

func (b *browser) evaluate(script string) string {
	// It fails while a page is being left.
	value, _ := chromedp.Run(b.ctx, chromedp.Evaluate[string](script, chromedp.EvalAwaitPromise))
	return value
}

// see waits, with no reload, until the page's text matches.
func (b *browser) see(pattern string) []string {
	b.t.Helper()
	for end := time.Now().Add(3 * time.Minute); ; time.Sleep(30 * time.Millisecond) {
		shown := b.evaluate(`document.readyState == "complete" ? document.body.innerText : ""`)
		if found := regexp.MustCompile(pattern).FindStringSubmatch(shown); found != nil {
			return found
		}
		if time.Now().After(end) {
			b.t.Fatalf("the page lacks %q:\n%s", pattern, shown)
		}
	}
}

// press takes the link or button with some text by the keyboard, and says yes to any question.
func (b *browser) press(label string) {
	b.t.Helper()
	if b.evaluate(fmt.Sprintf(`window.confirm = () => true;
		[...document.querySelectorAll("main a, main button")].find(e => e.innerText.startsWith(%q))?.focus();
		document.activeElement.tagName`, label)) == "BODY" {
		b.t.Fatalf("nothing called %q takes the focus", label)
	}
	b.do(chromedp.KeyEvent(kb.Enter))
}

func (b *browser) signIn(login, password string) {
	b.see("Sign in")
	b.do(chromedp.SendKeys("input[name=login]", login+kb.Tab+password+kb.Enter))
	b.see("Sign out")
}

// look checks that the page fits a phone.
func (b *browser) look(name string) {
	b.t.Helper()
	for _, width := range []int64{375, 1200} {
		b.do(chromedp.EmulateViewport(width, 700))
		if over := b.evaluate(`String(document.documentElement.scrollWidth > innerWidth)`); over != "false" {
			b.t.Errorf("%s is wider than %d pixels", name, width)
		}
		if *screenshots == "" {
			continue
		}
		picture, err := chromedp.Run(b.ctx, chromedp.FullScreenshot(100))
		if err == nil {
			err = os.WriteFile(filepath.Join(*screenshots, fmt.Sprintf("%s-%d.png", name, width)), picture, 0o644)
		}
		if err != nil {
			b.t.Fatal("no picture of", name, err)
		}
	}
}

func TestAClassInChromium(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	data := t.TempDir()
	address := freeAddress(t)
	teacher := newBrowser(t, address)
	student := newBrowser(t, address)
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
	student.see("The median cuts(?s).*5 attempts left")
	student.look("problem")
	reference := func(name string) string {
		path, _ := filepath.Abs("../../reference/" + name)
		return path
	}
	wrong, _ := os.ReadFile(reference("fraction-points/wa/negative_mean.go"))
	student.do(chromedp.SetValue("select", "go"))
	student.see(`func findPoint`)
	student.do(chromedp.SetValue("textarea", string(wrong)))
	student.press("Submit")
	student.see(`wrong answer(?s).*The smallest failing input found.*findPoint\(.*expected.*returned`)
	student.look("wrong")
	teacher.see(`student-1\s+0\s+0\s+1 attempt`)
	upload := func(name string) {
		student.see("Download the starter")
		student.do(chromedp.SetUploadFiles("input[type=file]", []string{reference(name)}))
		student.press("Submit")
	}
	student.press("Back to the problem")
	upload("fraction-points/recursive_halves.go")
	student.see(`accepted\s+500 / 500`)
	teacher.see(`student-1\s+500\s+500(?s).*1/2 \(50.00%\)`)
	teacher.look("points")

	student.open("/events/match")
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
	student.see("accepted")
	for _, page := range []string{"events/cup", "submissions", "account", "manage"} {
		student.open("/" + page)
		student.look("student-" + filepath.Base(page))
	}

	teacher.open("/submissions?problem=fraction-points")
	teacher.press("Rejudge all")
	eventually(t, "the rejudge", func() bool {
		return strings.Contains(teacher.evaluate(`document.readyState == "complete" ? location.search : ""`), "user=")
	})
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
	teacher.press("Fill in")
	teacher.see("Download cup-gradebook.csv")
	teacher.look("gradebook")
	teacher.open("/manage")
	marks := teacher.evaluate(`fetch(document.querySelector("a[href$='week-1/grades.csv']").href).then(r => r.text())`)
	if !strings.Contains(marks, "student-1,s1,500,500") {
		t.Errorf("the marks are:\n%s", marks)
	}
	teacher.open("/manage/marks/week-1/report.html")
	teacher.press("500")
	teacher.see("recursive_halves.go")
	teacher.look("report")
}
