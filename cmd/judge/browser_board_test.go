package main

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/judge/judge/internal/server/storage"
	"github.com/judge/judge/internal/util/sqlite"
	"github.com/judge/judge/internal/util/testenv"
)

// hall is a server with two contests of 100 competitors and 10 problems: "cup" by ICPC's rules, which is over and
// waits for its reveal, and "sprint" with a falling score, which is running.
type hall struct {
	site    string
	storage *storage.DB
	// direct writes past the server, which would take minutes to judge so much.
	direct *sqlite.DB
}

func newHall(t *testing.T) *hall {
	start := time.Now().Add(-6 * time.Hour).Truncate(time.Minute)
	problems := map[string]string{}
	contests := map[string]string{}
	for id, keys := range map[string]string{
		"cup":    "title: Cup\nscoreboard: icpc\nduration: 5h\nfreeze: 1h\nreveal: true\npublic: true",
		"sprint": "title: Sprint\nscoreboard: falling\nduration: 7h",
	} {
		keys += "\nstart: " + start.UTC().Format(time.RFC3339) + "\nproblems:"
		for i := range 10 {
			problems[fmt.Sprintf("%s-%d.yaml", id, i)] = "{points: 250, samples: [{input: a, output: b}]}"
			keys += fmt.Sprintf("\n- %s-%d", id, i)
		}
		contests[id+".yaml"] = keys
	}
	course := t.TempDir()
	for folder, files := range map[string]map[string]string{"problems": problems, "contests": contests} {
		if err := os.Rename(writeFiles(t, files), filepath.Join(course, folder)); err != nil {
			t.Fatal(err)
		}
	}
	data := t.TempDir()
	address := freeAddress(t)
	h := &hall{site: "http://" + address}
	h.storage, _ = addStudents(t, data, 0)
	var err error
	if h.direct, err = sqlite.Open(filepath.Join(data, storage.File), sqlite.Quick); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = h.direct.Close() })
	const counter = "WITH RECURSIVE counter(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counter WHERE n < ?1) "
	h.write(t, counter+`INSERT INTO users (login, folded, name, role, aliases, password)
		SELECT 's' || n, 's' || n, iif(n % 9, 'Student ', 'A student with a very long name, number ') || n,
			iif(n > 100, 'instructor', 'student'), '[]', '' FROM counter`, 101)
	for _, id := range []string{"cup", "sprint"} {
		h.write(t, counter+`INSERT INTO submissions
			(user, problem, name, language, time, status, verdict, sample_verdict, score)
			SELECT 1 + n * n * n / 7 % 100, ?2 || (n * n / 13 % 10 * (n % 11) / 10), 'a.py', '', ?3 + n * 17900, 'done',
				iif(n % 5 < 2, 'AC', 'WA'), iif(n % 5 < 2, 'AC', 'WA'), iif(n % 5 < 2, 250, 0) FROM counter`,
			1000, id+"-", start.UnixMilli())
	}
	startDaemon(t, "serve", "--course", course, "--data", data, "--addr", address)
	awaitHealth(t, address)
	return h
}

func (h *hall) write(t *testing.T, statement string, args ...any) {
	if _, err := h.direct.Exec(statement, args...); err != nil {
		t.Fatal(err)
	}
}

func (h *hall) seat(b *browser, user int64) *browser {
	session, err := h.storage.NewSecret(storage.Session, user)
	if err != nil {
		b.t.Fatal(err)
	}
	command(b, network.SetCookie, network.SetCookieParams{Name: "judge_session", Value: session, URL: h.site})
	return b
}

// scrollBoard brings the board into view, and scrolls within it.
func (b *browser) scrollBoard(top, left int) {
	b.evaluate(fmt.Sprintf(`{ const box = document.querySelector(".standings");
		box.scrollIntoView(); box.scrollTo(%d, %d); "" }`, left, top))
}

func TestALargeScoreboardInChromium(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	h := newHall(t)
	chromium := startChromium(t)
	const ownName = ".standings tr[aria-current] th"

	student := h.seat(newBrowser(chromium, t, h.site), 42)
	student.open("/events/sprint")
	const overflow = `[document.querySelector(".standings")].map(box => box.scrollWidth - box.clientWidth)`
	if pixels := student.await(overflow, `\d+`)[0]; pixels != "0" {
		t.Errorf("ten problems are %s pixels too wide for a desktop", pixels)
	}
	student.scrollBoard(0, 0)
	student.lookAs("board-falling", desktopWidth, "dark")

	// With no script, and on a phone, the letters, the names and one's own row stay in view at either end.
	student.setScripts(false)
	student.open("/events/cup")
	student.do(chromedp.EmulateViewport(phoneWidth, screenHeight))
	for _, top := range []int{0, 9999} {
		student.scrollBoard(top, 9999)
		student.seeInView(ownName)
		student.seeInView(".standings thead th:last-child")
	}
	student.seeInView(".standings tbody tr:last-child th")
	student.setScripts(true)
	student.reload()
	student.scrollBoard(0, 0)
	student.lookAs("board-icpc", desktopWidth, "light")
	student.lookAs("board-icpc", phoneWidth, "light")
	student.scrollBoard(700, 100)

	public := newBrowser(chromium, t, h.site)
	public.open("/events/cup/public")
	held := public.see(`(\d+) cells to go`)[1]
	organiser := h.seat(newBrowser(chromium, t, h.site), 101)
	organiser.open("/manage/reveal/cup")
	organiser.markPage()
	for step, key := range []string{" ", kb.ArrowRight, kb.PageDown} {
		organiser.keys(key)
		organiser.await(`document.querySelector("[name=step]").value`, fmt.Sprintf("^%d$", step+1))
	}
	organiser.await("window.isMarked", "true")
	organiser.seeInView(".standings .next")
	organiser.seeNo(held + " cells to go")
	left := organiser.see(`\d+ cells to go`)[0]
	organiser.lookAs("board-reveal", desktopWidth, "light")

	// The others follow, and the student keeps their row and their place.
	public.see(left)
	public.lookAs("board-public", phoneWidth, "dark")
	student.see(left)
	student.await(`document.querySelector(".standings").scrollTop`, "^700$")
	student.await(`document.querySelector("`+ownName+`").innerText`, "^Student 42$")
	organiser.follow("Reveal all")
	organiser.see("The reveal is over")
	public.await(`document.querySelectorAll(".standings .pending").length`, "^0$")
}
