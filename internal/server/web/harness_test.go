package web

import (
	"bytes"
	"fmt"
	"log/slog"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/server/catalog"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/storage"
)

const password = "correct horse"

// noon is the time in the tests, until one moves the clock.
var noon = time.Date(2027, 3, 1, 12, 0, 0, 0, time.UTC)

// events has one of each kind, each with the problem of its own name, from 11:00 to 13:00.
var events = map[string]string{
	"assignments/homework": "problems: [homework]\nattempts: 2\ncounterexamples: true\nstudents: {other: {extra: 1h}}",
	"assignments/exam":     "problems: [exam]\nfeedback: verdict",
	"contests/fall":        "problems: [opened, unopened]\nscoreboard: falling",
	"contests/icpc":        "problems: [icpc]\nscoreboard: icpc\nfreeze: 90m",
}

var problemIDs = []string{"practised", "homework", "exam", "opened", "unopened", "icpc", "embargoed"}

type idleQueue struct{}

func (idleQueue) Wake()                     {}
func (idleQueue) Stats() model.QueueStats   { return model.QueueStats{} }
func (idleQueue) Progress(int64) (int, int) { return 0, 0 }

// site is a server with no workers. The tests record its results themselves.
type site struct {
	*Server
	t            *testing.T
	course, data string
	now          time.Time
	users        map[string]model.User
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func (s *site) write(name, contents string) {
	name = filepath.Join(s.course, name)
	must(0, os.MkdirAll(filepath.Dir(name), 0o755))
	must(0, os.WriteFile(name, []byte(contents), 0o644))
}

func newSite(t *testing.T) *site {
	s := &site{t: t, course: t.TempDir(), now: noon, users: map[string]model.User{}}
	for _, id := range problemIDs {
		s.write("problems/"+id+".yaml", fmt.Sprintf(`title: TITLE-%[1]s
statement: "STATEMENT-%[1]s list<int> <script>alert(1)</script> [x](javascript:alert(1))"
samples: [{input: SAMPLE-%[1]s, output: b}]
hidden: [{input: HIDDEN, output: HIDDEN}]`, id))
	}
	for name, keys := range events {
		s.write(name+".yaml", keys+"\nstart: 2027-03-01 11:00Z\nend: 2027-03-01 13:00Z\n")
	}
	s.write("contests/later.yaml",
		"{problems: [embargoed], description: embargoed, start: 2027-03-02 11:00Z, duration: 1h}")
	s.data = t.TempDir()
	r := must(storage.Open(s.data))
	t.Cleanup(func() { must(0, r.Close()) })
	roles := map[string]model.Role{"owner": model.Student, "other": model.Student, "teacher": model.Instructor}
	roles["assistant"] = model.Assistant
	for login, role := range roles {
		account := &storage.Account{User: model.User{Login: login, Role: role}, Password: password}
		must(0, r.AddUsers(account))
		s.users[login] = account.User
	}
	s.Server = New(Config{
		Storage: r, Catalog: must(catalog.Open(must(problem.OpenCourse(s.course)), s.data, nil)),
		Queue: idleQueue{}, Log: slog.New(slog.DiscardHandler),
		Scratch: t.TempDir(), MaxUpload: 4 << 20, Rate: 10, Now: func() time.Time { return s.now },
	})
	return s
}

// judged records a submission that passes the sample, and gets a verdict on the hidden case.
func (s *site) judged(login, problemID string, hidden result.Verdict) int64 {
	source := "SOURCE-" + login + " <script>alert(1)</script>"
	file := submission.File{Name: "FILE-" + login + ".py", Data: []byte(source)}
	sent := model.Submission{User: s.users[login].ID, Problem: problemID, Name: file.Name, Time: s.now}
	id := must(s.Storage.Submit(sent, []submission.File{file}, storage.Cap{}))
	secret := result.Detail{
		Message: "HIDDEN", Diff: "HIDDEN", Input: "HIDDEN", Call: "HIDDEN",
		Trace: "HIDDEN", Prints: "HIDDEN", Setting: "HIDDEN",
	}
	r := &result.Result{Overall: result.Overall{Problem: problemID, Total: 2, MaxScore: 100}, Cases: []result.Case{
		{Measure: result.Measure{Name: "sample-1", Verdict: result.AC}},
		{Measure: result.Measure{Name: "hidden-1", Hidden: true, Verdict: hidden}, Detail: secret},
	}, Counterexample: &result.Counterexample{Verdict: result.WA, Detail: result.Detail{Input: "SMALLEST-" + login}}}
	r.Conclude(s.Catalog.Get().Problems[problemID])
	entry, _ := s.Catalog.Get().Entry(problemID)
	must(s.Storage.Finish(model.Judging{Submission: id, Round: 1, Version: entry.Version, Result: r}))
	return id
}

// caller has both a session and a token, unless it is nobody.
type caller struct {
	*site
	session, token string
	header         http.Header
}

func (s *site) as(login string) *caller {
	c := &caller{site: s, header: http.Header{}}
	if user, known := s.users[login]; known {
		c.session = must(s.Storage.NewSecret(storage.Session, user.ID))
		c.token = must(s.Storage.NewSecret(storage.Token, user.ID))
	}
	return c
}

// do sends fields as a form, with the session's own token unless they have one. A field "file:NAME" is a file.
func (c *caller) do(method, path string, fields ...string) *httptest.ResponseRecorder {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for pair := range slices.Chunk(append(fields, "csrf", (&visit{session: c.session}).formToken()), 2) {
		if name, isFile := strings.CutPrefix(pair[0], "file:"); isFile {
			fmt.Fprint(must(form.CreateFormFile("file", name)), pair[1])
		} else {
			must(0, form.WriteField(pair[0], pair[1]))
		}
	}
	must(0, form.Close())
	if method == http.MethodGet {
		body.Reset()
	}
	r := httptest.NewRequest(method, path, &body)
	r.Header = c.header.Clone()
	if method != http.MethodGet {
		r.Header.Set("Content-Type", form.FormDataContentType())
	}
	if c.session != "" {
		r.AddCookie(&http.Cookie{Name: sessionCookie, Value: c.session})
	}
	if c.token != "" {
		r.Header.Set("Authorization", "Bearer "+c.token)
	}
	w := httptest.NewRecorder()
	c.ServeHTTP(w, r)
	return w
}

// want checks a response's status, and that it has some texts, or with "!" before one that it lacks it.
func (s *site) want(w *httptest.ResponseRecorder, status int, texts ...string) {
	s.t.Helper()
	if w.Code != status {
		s.t.Fatalf("status %d, want %d:\n%s", w.Code, status, w.Body)
	}
	for _, text := range texts {
		if text, lacks := strings.CutPrefix(text, "!"); strings.Contains(w.Body.String(), text) == lacks {
			s.t.Errorf("has %q: %v\n%s", text, lacks, w.Body)
		}
	}
}

func (c *caller) get(path string, args ...any) *httptest.ResponseRecorder {
	return c.do(http.MethodGet, fmt.Sprintf(path, args...))
}

func (c *caller) submit(problemID string, fields ...string) *httptest.ResponseRecorder {
	if fields == nil {
		fields = []string{"file:a.py", "print()"}
	}
	return c.do(http.MethodPost, "/api/v1/submissions", append(fields, "problem", problemID)...)
}

func (c *caller) signIn(login, password, next string) *httptest.ResponseRecorder {
	return c.do(http.MethodPost, "/sign-in", "login", login, "password", password, "next", next)
}
