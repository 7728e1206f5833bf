package web

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/server/storage"
)

func TestABoardMarksOnesOwnRowAndSaysWhoseViewItIs(t *testing.T) {
	s := newSite(t)
	s.judged("owner", "icpc", result.AC)
	own := fmt.Sprintf(`<tr data-user="%d" aria-current="true">`, s.users["owner"].ID)
	const warning = "This is not the public scoreboard"
	s.want(s.as("owner").get("/events/icpc"), http.StatusOK, own, "is frozen. Later", "!"+warning, "!★60")
	s.want(s.as("other").get("/events/icpc"), http.StatusOK, "!"+own)
	s.want(s.as("owner").get("/events/icpc/board?as=teacher"), http.StatusOK, "!aria-current", "!★60")
	teacher := s.as("teacher")
	s.want(teacher.get("/events/icpc"), http.StatusOK, warning, "That one is frozen", "★60<small>1 try")
	s.want(teacher.get("/events/icpc?as=student"), http.StatusOK, "!"+warning, "!★60", "/board?as=student")
	s.want(teacher.get("/events/fall"), http.StatusOK, warning)
	s.want(s.as("nobody").get("/events/icpc/public"), http.StatusNotFound)
	// With no more than the clock changing, the board thaws.
	s.now = noon.Add(2 * time.Hour)
	s.want(s.as("other").get("/events/icpc"), http.StatusOK, "★60", "!is frozen. Later")
	s.want(teacher.get("/events/icpc"), http.StatusOK, "!"+warning)
}

func TestABoardIsSentOnlyWhenItHasChanged(t *testing.T) {
	s := newSite(t)
	c := s.as("other")
	plain := c.get("/events/icpc/board")
	c.header.Set("Accept-Encoding", "br, gzip;q=0")
	s.want(c.get("/events/icpc/board"), http.StatusOK, `id="board"`)
	c.header.Set("Accept-Encoding", "gzip, deflate")
	unpacked := must(io.ReadAll(must(gzip.NewReader(c.get("/events/icpc/board").Body))))
	if !bytes.Equal(unpacked, plain.Body.Bytes()) {
		t.Errorf("the compressed board is\n%s", unpacked)
	}
	c.header = http.Header{"If-None-Match": {plain.Header().Get("ETag")}}
	s.judged("owner", "homework", result.AC)
	s.want(c.get("/events/icpc/board"), http.StatusNotModified)

	// The board has used up its share of the time. A page gets it as it is, and the region waits for a new one.
	kept, _ := s.boards.Load(boardKey{s.Catalog.Get().Event("icpc"), studentsView})
	s.judged("owner", "icpc", result.AC)
	kept.(*keptBoard).paidUntil = time.Now().Add(time.Hour)
	s.want(c.get("/events/icpc"), http.StatusOK, "!1 try")
	kept.(*keptBoard).paidUntil = time.Now().Add(boardCredit + 50*time.Millisecond)
	s.want(c.get("/events/icpc/board"), http.StatusOK, "1 try")
	s.want(c.get("/events/icpc"), http.StatusOK, "1 try")
}

func TestTheReveal(t *testing.T) {
	s := newSite(t)
	teacher := s.as("teacher")
	s.want(teacher.get("/manage/reveal/icpc"), http.StatusNotFound)
	s.makeBoardsPublic()
	s.judged("owner", "icpc", result.AC)
	late := s.judged("other", "icpc", result.WA)
	step := func(number string, status int, texts ...string) {
		t.Helper()
		s.want(teacher.do(http.MethodPost, "/manage/reveal/icpc", "step", number), status, texts...)
	}
	see := func(texts ...string) {
		t.Helper()
		s.want(s.as("nobody").get("/events/icpc/public/board"), http.StatusOK, texts...)
		s.want(s.as("other").get("/events/icpc"), http.StatusOK, texts...)
		s.want(teacher.get("/manage/reveal/icpc"), http.StatusOK, texts...)
	}
	step("0", http.StatusConflict, "until icpc has ended")
	s.now = noon.Add(2 * time.Hour)
	see("2 cells to go", "!★60")
	step("0", http.StatusSeeOther)
	step("0", http.StatusConflict, "taken already")
	s.Server = New(s.Config) // a restart
	see("1 cell to go", "★60", "!✗<")
	must(s.Storage.Rejudge(storage.Filter{ID: late})) // its earlier verdict stands meanwhile
	step("1", http.StatusSeeOther)
	see("Every cell is revealed", "✗<")
	step("2", http.StatusSeeOther)
	see("!is frozen,", "!Every cell")
	s.want(teacher.get("/events/icpc"), http.StatusOK, "!not the public")
}

func TestARevealWaitsForAVerdict(t *testing.T) {
	s := newSite(t)
	s.makeBoardsPublic()
	s.want(s.as("owner").submit("icpc"), http.StatusAccepted)
	s.now = noon.Add(2 * time.Hour)
	s.want(s.as("teacher").do(http.MethodPost, "/manage/reveal/icpc", "step", "0"), http.StatusConflict, "being judged")
}

func TestAPIOpensProblemsAndGivesTheScoreboard(t *testing.T) {
	s := newSite(t)
	c := s.as("owner")
	open := func(id string, status int, texts ...string) {
		t.Helper()
		s.want(c.do(http.MethodPost, "/api/v1/problems/"+id+"/open"), status, texts...)
	}
	s.want(c.submit("opened"), http.StatusNotFound)
	open("opened", http.StatusOK, `"opened":"2027-03-01T12:00:00Z"`)
	s.judged("owner", "opened", result.WA)
	s.now = noon.Add(time.Minute)
	open("opened", http.StatusOK, `"opened":"2027-03-01T12:00:00Z"`)
	open("embargoed", http.StatusNotFound)
	open("nothing", http.StatusNotFound)
	open("icpc", http.StatusConflict)

	const path = "/api/v1/events/%s/scoreboard"
	s.want(c.get(path, "fall"), http.StatusOK, `{"login":"owner","name":"owner","rank":1,"solved":1,"total":100}`)
	s.want(s.as("teacher").get(path, "fall"), http.StatusOK, `!"total":100`)
	s.want(c.get(path, "later"), http.StatusOK, `"rows":[]`)
	s.want(c.get(path, "homework"), http.StatusNotFound, "no scoreboard")
	s.judged("owner", "icpc", result.AC)
	s.want(c.get(path, "icpc"), http.StatusOK, `"frozen":true`, `!"total":1`)
	s.now = noon.Add(2 * time.Hour)
	s.want(c.get(path, "icpc"), http.StatusOK, `"penalty":61,"rank":1,"solved":1,"total":1`)
	open("unopened", http.StatusForbidden)
}

func TestAReloadAsksBeforeAnEditThatCannotBeTakenBack(t *testing.T) {
	box := regexp.MustCompile(`name="confirmed" value="(\w+)"`)
	for _, path := range []string{"/manage/reload", "/manage/rejudge"} {
		s := newSite(t)
		s.judged("owner", "icpc", result.AC)
		teacher := s.as("teacher")
		lengthen := func(end string) {
			s.write("contests/icpc.yaml", events["contests/icpc"]+"\nstart: 2027-03-01 11:00Z\nend: 2027-03-01 "+end)
		}
		lengthen("15:00Z")
		page, _ := teacher.send(path)
		s.want(page, statusUnconfirmed, "icpc: The scoreboard is frozen, and would show verdicts")
		lengthen("16:00Z")
		page, _ = teacher.send(path, "confirmed", box.FindStringSubmatch(page.Body.String())[1])
		s.want(page, statusUnconfirmed)
		s.want(s.as("other").get("/events/icpc"), http.StatusOK, "!★60")
		page, _ = teacher.send(path, "confirmed", box.FindStringSubmatch(page.Body.String())[1])
		s.want(page, http.StatusOK)
		s.want(s.as("other").get("/events/icpc"), http.StatusOK, "★60")
	}
}

func TestAReloadThatCannotAskLogsWhatItDid(t *testing.T) {
	s := newSite(t)
	var log strings.Builder
	s.Log = slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelWarn}))
	s.now = noon.Add(2 * time.Hour)
	s.judged("owner", "exam", result.AC)
	must(0, s.Reload())
	if log.Len() > 0 {
		t.Errorf("with no edit, the log has %s", &log)
	}
	s.write("assignments/exam.yaml", "{problems: [exam], start: 2027-03-01 11:00Z, duration: 1d}")
	must(0, os.Remove(filepath.Join(s.course, "contests/later.yaml")))
	s.want(s.as("teacher").do(http.MethodPost, "/manage/reload"), http.StatusSeeOther) // as a script does
	for _, want := range []string{"opens again", "such as practice, would start to count", "embargoed would be in no"} {
		if !strings.Contains(log.String(), want) {
			t.Errorf("the log lacks %q:\n%s", want, &log)
		}
	}
}

func TestANameOnABoardStaysText(t *testing.T) {
	s := newSite(t)
	user := s.users["other"]
	user.Name = `<script>"A" & B</script><tr data-user="1"`
	if err := s.Storage.UpdateUser(user); err != nil {
		t.Fatal(err)
	}
	page := s.as("owner").get("/events/icpc")
	s.want(page, http.StatusOK, "&lt;script&gt;&#34;A&#34; &amp; B&lt;/script&gt;&lt;tr", `!<script>"A"`)
}
