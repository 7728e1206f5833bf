package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/chromedp/cdproto/network"

	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/storage"
	"github.com/judge/judge/internal/util/testenv"
)

const (
	linkDelay     = 150 * time.Millisecond
	knownPassword = "a password"
	// The students mostly wait for the link, so several work at once.
	studentsAtOnce = 4

	rightFares = "def fare(n):\n    return min(90, 12 * n)\n\n\ndef saving(n):\n    return 12 * n - fare(n)\n"
	wrongFares = "def fare(n):\n    return 12 * n\n\n\ndef saving(n):\n    return 0\n"
)

func TestStudentsInChromium(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	stories := map[string]func(*student){
		"the mark shown is the mark given":   markShownIsMarkGiven,
		"two clicks are one attempt":         twoClicksAreOneAttempt,
		"code is never lost":                 codeIsNeverLost,
		"the page and the rule agree":        pageAndRuleAgree,
		"an old attempt can be sent again":   oldAttemptCanBeSentAgain,
		"a live verdict stays":               liveVerdictStays,
		"the clock is in view":               clockIsInView,
		"both languages hold":                bothLanguagesHold,
		"a reload repeats nothing":           reloadRepeatsNothing,
		"no page names a flag":               noPageNamesAFlag,
		"an old page keeps a newer draft":    oldPageKeepsANewerDraft,
		"keys and undo":                      keysAndUndo,
		"several files and an error's line":  severalFilesAndAnErrorsLine,
		"a run is no attempt":                runIsNoAttempt,
		"a changed file is chosen again":     changedFileIsChosenAgain,
		"the next user gets no draft":        nextUserGetsNoDraft,
		"the loop works with no script":      loopWorksWithNoScript,
		"the end does not hold up a verdict": endDoesNotHoldUpAVerdict,
	}
	room := newClassroom(t, len(stories))
	seats := make(chan struct{}, studentsAtOnce)
	var working sync.WaitGroup
	number := 0
	for name, story := range stories {
		number++
		login := fmt.Sprint("student-", number)
		seats <- struct{}{}
		working.Go(func() {
			t.Run(name, func(t *testing.T) { story(room.seat(t, login)) })
			<-seats
		})
	}
	working.Wait()
}

// classroom is one server and one Chromium. Each student has a copy of the problem "tickets", named as their login.
type classroom struct {
	chromium                           context.Context
	server                             *daemon
	storage                            *storage.DB
	address, course, instructorSession string
}

func newClassroom(t *testing.T, students int) *classroom {
	room := &classroom{chromium: startChromium(t), address: freeAddress(t), course: t.TempDir()}
	if err := os.CopyFS(room.course, os.DirFS("testdata/browser")); err != nil {
		t.Fatal(err)
	}
	if err := os.Mkdir(filepath.Join(room.course, "assignments"), 0o755); err != nil {
		t.Fatal(err)
	}
	problems := filepath.Join(room.course, "problems")
	for i := range students {
		name := fmt.Sprintf("student-%d.yaml", i+1)
		if err := os.Link(filepath.Join(problems, "tickets.yaml"), filepath.Join(problems, name)); err != nil {
			t.Fatal(err)
		}
	}
	data := t.TempDir()
	room.storage, _ = addStudents(t, data, students)
	instructor := &storage.Account{User: model.User{Login: "teacher", Role: model.Instructor}, Password: knownPassword}
	neighbour := &storage.Account{User: model.User{Login: "neighbour", Role: model.Student}, Password: knownPassword}
	if err := room.storage.AddUsers(instructor, neighbour); err != nil {
		t.Fatal(err)
	}
	room.instructorSession = room.newSession(t, instructor.ID)
	room.server = startDaemon(t, "serve", "--course", room.course, "--data", data, "--addr", room.address)
	awaitHealth(t, room.address)
	return room
}

// link is the slow network between a student and the server.
type link struct {
	server http.Handler
	isDown atomic.Bool
	// holdsVerdicts keeps back the answers that a problem's page waits for.
	holdsVerdicts atomic.Bool
	// holdsNextPage delays one page on its way back, for longer than the editor waits to save a draft.
	holdsNextPage atomic.Bool
}

func (l *link) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	time.Sleep(linkDelay)
	for l.holdsVerdicts.Load() && r.URL.Query().Has("from") && r.Context().Err() == nil {
		time.Sleep(linkDelay)
	}
	if l.isDown.Load() {
		panic(http.ErrAbortHandler) // this drops the connection
	}
	l.server.ServeHTTP(w, r)
}

func (l *link) holdPage(response *http.Response) error {
	if response.Request.Method == http.MethodGet && l.holdsNextPage.Swap(false) {
		time.Sleep(1500 * time.Millisecond)
	}
	return nil
}

// student is signed in, and starts on the page of their own problem.
type student struct {
	*browser
	room        *classroom
	link        *link
	id          int64
	login, page string
}

func (room *classroom) seat(t *testing.T, login string) *student {
	proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: room.address})
	proxy.ErrorLog = log.New(io.Discard, "", 0) // a page that is left drops its requests
	user, err := room.storage.UserByLogin(login)
	if err != nil {
		t.Fatal(err)
	}
	s := &student{room: room, link: &link{server: proxy}, id: user.ID, login: login, page: "/problems/" + login}
	proxy.ModifyResponse = s.link.holdPage
	front := httptest.NewServer(s.link)
	t.Cleanup(front.Close)
	s.browser = newBrowser(room.chromium, t, front.URL)
	s.resumeSession()
	s.open(s.page)
	return s
}

func (room *classroom) newSession(t *testing.T, user int64) string {
	session, err := room.storage.NewSecret(storage.Session, user)
	if err != nil {
		t.Fatal(err)
	}
	return session
}

// resumeSession signs in with no form, which saves a second.
func (s *student) resumeSession() {
	cookie := network.SetCookieParams{Name: "judge_session", Value: s.room.newSession(s.t, s.id), URL: s.site}
	command(s.browser, network.SetCookie, cookie)
}

// assign makes the student's problem an assignment for the next hour, with some more keys, and opens its page again.
func (s *student) assign(keys string) {
	start := time.Now().Truncate(time.Second).Add(time.Second)
	s.writeAssignment(start, start.Add(time.Hour), keys)
	time.Sleep(time.Until(start))
	eventually(s.t, "the assignment", func() bool { return s.gradebookMark() != "" })
	s.open(s.page)
}

// endAssignment moves the end to now. The page's clock does not know of that, so it is wound on to match.
func (s *student) endAssignment() {
	s.writeAssignment(time.Now().Add(-time.Hour), time.Now().Add(time.Second), "")
	eventually(s.t, "the end", func() bool {
		return strings.Contains(s.evaluate(`fetch(location.pathname).then(answer => answer.text())`), "Ended")
	})
	s.evaluate(`{ const now = Date.now; Date.now = () => now() + 3600e3 }`)
}

func (s *student) writeAssignment(start, end time.Time, keys string) {
	spec := fmt.Sprintf("title: Week 1\nproblems: [%s]\nstart: %s\nend: %s\n%s",
		s.login, start.UTC().Format(time.RFC3339), end.UTC().Format(time.RFC3339), keys)
	// Another student's reload must not find half a file.
	written := filepath.Join(writeFiles(s.t, map[string]string{"spec": spec}), "spec")
	if err := os.Rename(written, filepath.Join(s.room.course, "assignments", s.login+".yaml")); err != nil {
		s.t.Fatal(err)
	}
	if err := s.room.server.Process.Signal(syscall.SIGHUP); err != nil {
		s.t.Fatal(err)
	}
}

// gradebookMark is the student's in grades.csv, or empty if the assignment is not there.
func (s *student) gradebookMark() string {
	request, _ := http.NewRequest(http.MethodGet, "http://"+s.room.address+"/manage/marks/"+s.login+"/grades.csv", nil)
	request.AddCookie(&http.Cookie{Name: "judge_session", Value: s.room.instructorSession})
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		s.t.Fatal(err)
	}
	defer response.Body.Close()
	file, _ := io.ReadAll(response.Body) // what is cut short has no mark
	_, rest, _ := strings.Cut(string(file), "\n"+s.login+","+s.login+",")
	mark, _, _ := strings.Cut(rest, ",")
	return mark
}

// submit waits for the verdict of the student's attempt with a number, counted from 1.
func (s *student) submit(source string, number int) {
	s.t.Helper()
	s.write(source)
	s.press("Submit")
	s.seeJudged(number)
}

func (s *student) seeJudged(attempts int) {
	s.t.Helper()
	s.await(`document.querySelectorAll("#history .verdict:not(.SKIP)").length`, fmt.Sprintf("^%d$", attempts))
}

func (s *student) wantAttempts(want int) {
	s.t.Helper()
	attempts, err := s.room.storage.Submissions(storage.Filter{User: s.id})
	if err != nil || len(attempts) != want {
		s.t.Errorf("the server has %d attempts, and not %d: %v", len(attempts), want, err)
	}
}
