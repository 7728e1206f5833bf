package export

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/judge/judge/internal/class/gradebook"
	"github.com/judge/judge/internal/class/manual"
	"github.com/judge/judge/internal/class/policy"
	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/grade"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/server/catalog"
	"github.com/judge/judge/internal/server/contest"
	"github.com/judge/judge/internal/server/marks"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/storage"
	"github.com/judge/judge/internal/util/testenv"
)

func TestMain(m *testing.M) {
	storage.UseCheapHashes()
	os.Exit(testenv.Run(m, func() {}))
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

const cases = `samples: [{input: 1, output: 2}]
hidden: [{input: 2, output: 4}, {input: 3, output: 6}, {input: 4, output: 8}]
`

const rubric = "rubric: [{name: style, points: 10, title: 'Names, and layout'}, {name: on, points: 2}]"

var courseFiles = map[string]string{
	"languages.yaml":       testenv.ShellLanguage,
	"problems/double.yaml": cases + "points: 0.7",
	"problems/tidy.yaml":   cases + rubric,
	"problems/essay.yaml":  "rubric: [{name: style, points: 10}]",
}

// people has logins and names that a roster, a folder's name or YAML could change.
var people = []model.User{
	{Login: "ab12", Name: "Student 10", Aliases: []string{"ab12@example.edu", "007"}},
	{Login: "007", Name: "Student 9"},
	{Login: "Zoë", Name: "=Student  \"3\", Jr."},
	{Login: "n/a", Name: "Ëtudiant 4"},
	{Login: "-", Name: "student 9"},
	{Login: "double"},
	{Login: "'a  b: #c", Name: "-"},
	{Login: "../up", Name: "Student\u200b 8"},
	{Login: "null", Name: "ab12"},
	{Login: "1.2e+5"},
	{Login: "@x_1_assignsubmission_file_"},
	{Login: "<<"},
}

// attempt is something that a student may send.
type attempt struct {
	language string
	files    []submission.File
}

func sent(language string, namesAndTexts ...string) attempt {
	a := attempt{language: language}
	for pair := range slices.Chunk(namesAndTexts, 2) {
		a.files = append(a.files, submission.File{Name: pair[0], Data: []byte(pair[1])})
	}
	return a
}

const right = "read n; echo $((2 * n))"

var attempts = []attempt{
	sent("", "x.sh", right),
	sent("", "tidy.sh", "read n; echo $((2 * n % 8))"),
	sent("", "essay old.sh", "read n; echo $((n * n))"),
	sent("shell", "answer.txt", right),
	sent("", "answer.txt", right),
	sent("", ".hidden.sh", right),
	sent("", ".notes", "", "docs/é.md", "Notes.", "main.sh", right),
	sent("", "work.zip", "PK"),
	sent("", "report.pdf", "%PDF-1.4\x00"),
}

// server is a web judge's course and database, with the engine that judges for it.
type server struct {
	t      *testing.T
	engine *engine.Engine
	db     *storage.DB
	course *catalog.Catalog
	event  *contest.Event
	users  []model.User
	// results has what the engine gave each problem and attempt. It is shared between servers, and so is graded,
	// the folder of "judge grade", so that each attempt is judged only twice.
	results map[string]*result.Result
	graded  string
}

func newServer(t *testing.T) server {
	testenv.NeedTool(t, "sh")
	e, err := engine.New(engine.Config{})
	check(t, err)
	t.Cleanup(func() { e.Close() })
	return server{engine: e, results: map[string]*result.Result{}, graded: t.TempDir()}
}

// start returns the server with a new database, and an assignment that has some rules.
func (s server) start(t *testing.T, rules string, moreFiles ...map[string]string) *server {
	s.t = t
	dir := t.TempDir()
	testenv.WriteTree(t, dir, courseFiles)
	testenv.WriteTree(t, dir, map[string]string{"assignments/week.yaml": "problems: [tidy, double, essay]\n" + rules})
	for _, files := range moreFiles {
		testenv.WriteTree(t, dir, files)
	}
	course, err := problem.OpenCourse(dir)
	check(t, err)
	data := t.TempDir()
	s.course, err = catalog.Load(course, data, nil)
	check(t, err)
	s.event = s.course.Event("week")
	s.db, err = storage.Open(data)
	check(t, err)
	t.Cleanup(func() { check(t, s.db.Close()) })
	var accounts []*storage.Account
	for _, user := range people {
		user.Role = model.Student
		accounts = append(accounts, &storage.Account{User: user, Password: "password"})
	}
	check(t, s.db.AddUsers(accounts...))
	for _, account := range accounts {
		s.users = append(s.users, account.User)
	}
	return &s
}

func (s *server) queue(user model.User, problemID string, which int, at time.Time) int64 {
	a := attempts[which]
	row := model.Submission{User: user.ID, Problem: problemID, Name: a.files[0].Name, Language: a.language, Time: at}
	id, err := s.db.Submit(row, a.files, storage.Cap{})
	check(s.t, err)
	return id
}

// submit returns what stands for the submission in a manual mark.
func (s *server) submit(user model.User, problemID string, which int, at time.Time) string {
	id := s.queue(user, problemID, which, at)
	key := fmt.Sprint(problemID, which)
	if s.results[key] == nil {
		a := attempts[which]
		work := submission.FromFiles(a.files[0].Name, a.files)
		options := engine.Options{Language: a.language}
		r, err := s.engine.JudgeHandIn(s.t.Context(), s.course.Problems[problemID], work, options)
		check(s.t, err)
		s.results[key] = r
	}
	_, err := s.db.Finish(model.Judging{Submission: id, Round: 1, Result: s.results[key]})
	check(s.t, err)
	return (&policy.Attempt{ID: id}).HandIn()
}

func (s *server) grades() string {
	facts, err := marks.Gather(s.db, s.event, s.course.Problems)
	check(s.t, err)
	c, err := marks.Class(s.db, s.event, facts)
	check(s.t, err)
	var grades strings.Builder
	check(s.t, gradebook.WriteGrades(&grades, c))
	return grades.String()
}

func (s *server) export() (dir string, summary Summary) {
	dir = filepath.Join(s.t.TempDir(), "out")
	summary, err := Write(s.db, s.course, s.event, dir)
	check(s.t, err)
	return dir, summary
}

// request is the command that "judge export" prints. A warning fails the test.
func (s *server) request(dir string) grade.Request {
	request := grade.Request{
		Download: filepath.Join(dir, HandInsFolder), Roster: filepath.Join(dir, RosterFile),
		Marks: filepath.Join(dir, MarksFile), Out: s.graded,
		Warn: func(message string) { s.t.Error("judge grade warns:", message) },
	}
	for _, id := range s.event.Problems {
		request.Problems = append(request.Problems, s.course.Problems[id])
	}
	return request
}

func (s *server) grade(request grade.Request) string {
	grading, err := grade.Prepare(s.engine, request)
	check(s.t, err)
	_, err = grading.Run(s.t.Context())
	check(s.t, err)
	grades, err := os.ReadFile(filepath.Join(request.Out, "grades.csv"))
	check(s.t, err)
	return string(grades)
}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// The clocks of this zone repeat an hour, a day after the end.
const endRules = `timezone: Europe/Brussels
end: 2027-10-30 02:30
students: {zoë: {extra: 1d}, "n/a": {end: "2027-10-31T02:30:00+01:00"}, nobody: {extra: 1h}}
`

var lateRules = []*policy.Late{
	nil,
	{Share: big.NewRat(1, 10), Most: big.NewRat(1, 1), Period: 24 * time.Hour},
	{Share: big.NewRat(1, 8), Most: big.NewRat(2, 5), Period: 90 * time.Minute, Grace: 15 * time.Minute},
}

// fill makes a term of attempts, many of them within a millisecond of a step in the penalty, and marks some.
func (s *server) fill(random *rand.Rand) {
	given := model.ManualMarks{Marks: map[model.MarkKey]manual.Mark{}}
	for _, id := range append([]string{"removed"}, s.event.Problems...) {
		given.Shared = append(given.Shared,
			manual.Shared{Problem: id, Name: "loop", Text: "Off by one: \"<=\".\nSee # 2.", Add: big.NewRat(-1, 4)},
			manual.Shared{Problem: id, Name: "1", Text: "yes", By: "ta"},
			manual.Shared{Problem: id, Name: "early", Text: "=Early", Add: big.NewRat(2, 1)})
	}
	for _, user := range s.users {
		for _, id := range s.event.Problems {
			handIns := []string{manual.NoHandIn}
			for range random.IntN(4) {
				step := pick(random, -time.Hour, 0, 0, 15*time.Minute, 24*time.Hour, 25*time.Hour)
				at := s.event.EndFor(user).Add(step + pick(random, -time.Millisecond, 0, time.Millisecond))
				handIns = append(handIns, s.submit(user, id, random.IntN(len(attempts)), at))
			}
			if random.IntN(5) > 0 {
				mark := drawMark(random, s.course.Problems[id])
				mark.HandIn = pick(random, append(handIns, handIns[len(handIns)-1])...)
				given.Marks[model.MarkKey{User: user.ID, Problem: id}] = mark
			}
		}
	}
	check(s.t, s.db.SaveManualMarks(s.event.ID, given, nil))
}

func drawMark(random *rand.Rand, p *problem.Problem) manual.Mark {
	mark := manual.Mark{By: "ta", Rubric: map[string]*big.Rat{}}
	for _, item := range p.Rubric {
		if random.IntN(6) > 0 {
			mark.Rubric[item.Name] = big.NewRat(random.Int64N(9), 4)
		}
	}
	switch random.IntN(6) {
	case 0:
		mark.Score, mark.Reason = big.NewRat(1, 2), "Appeal; -upheld"
	case 1:
		mark.Add, mark.Reason = big.NewRat(-3, 2), "two\nlines"
	case 2:
		mark.Comments = []manual.Comment{{Text: "{a: b}"}}
	}
	if len(mark.Rubric) > 0 && random.IntN(3) == 0 {
		mark.Rubric["dropped"] = big.NewRat(1, 1)
	}
	mark.Mistakes = pick(random, nil, nil, []string{"early", "loop"}, []string{"1", "deleted"})
	return mark
}

const droppedItem = "dropped was given 1, and is no longer in the rubric"

// onlyDroppedItems reports whether an export warns of nothing but the item that drawMark gives and no rubric has.
func onlyDroppedItems(summary Summary) bool {
	return !slices.ContainsFunc(summary.Warnings, func(w string) bool { return !strings.HasSuffix(w, droppedItem) })
}

func TestGradeGivesTheServersGrades(t *testing.T) {
	shared := newServer(t)
	all := ""
	for seed := range 12 {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(uint64(seed), 0))
			s := shared.start(t, endRules+"counts: "+pick(random, "best", "last"))
			s.event.Late = lateRules[seed%len(lateRules)]
			s.fill(random)
			check(t, s.db.SetDisabled(pick(random, s.users...).ID, true))
			dir, summary := s.export()
			if !onlyDroppedItems(summary) {
				t.Errorf("warnings: %q", summary.Warnings)
			}
			want := s.grades()
			all += want + strings.Join(summary.Warnings, "\n")
			if diff := cmp.Diff(want, s.grade(s.request(dir))); diff != "" {
				t.Errorf("grades.csv (-server +grade):\n%s", diff)
			}
		})
	}
	for _, phrase := range []string{
		"late by 0h01m", "late by 24h01m", "40% off", "set by hand", "-0.25 by hand", "Names, and layout",
		"mark it again", "its comments are left out", "not yet marked", "is more than its", droppedItem,
	} {
		if !strings.Contains(all, phrase) {
			t.Errorf("no class had %q, so the seeds no longer cover it", phrase)
		}
	}
}

func TestAnAssignmentAndItsResitAreExportedApart(t *testing.T) {
	const resit = `problems: [tidy, double, essay]
only: [ab12, zoë, "007", "null"]
start: 2027-12-01 09:00Z
end: 2027-12-02 09:00Z
late: {penalty: 25%, per: 1h, until: 15m}
`
	s := newServer(t).start(t, endRules+"late: {penalty: 10%, until: 1d}",
		map[string]string{"assignments/resit.yaml": resit})
	random := rand.New(rand.NewPCG(1, 0))
	for _, s.event = range s.course.Events {
		s.fill(random)
	}
	for id, phrase := range map[string]string{"week": "10% off", "resit": "25% off"} {
		s.event = s.course.Event(id)
		dir, summary := s.export()
		want := s.grades()
		if !onlyDroppedItems(summary) || !strings.Contains(want, phrase) || (summary.Students == 4) != (id == "resit") {
			t.Errorf("%s gave %+v, and should have %q in:\n%s", id, summary, phrase, want)
		}
		if diff := cmp.Diff(want, s.grade(s.request(dir))); diff != "" {
			t.Errorf("grades.csv of %s (-server +grade):\n%s", id, diff)
		}
	}
}

func TestUnsettledMarksAreNamed(t *testing.T) {
	s := newServer(t).start(t, "")
	s.submit(s.users[0], "double", 1, time.Now())
	s.queue(s.users[0], "double", 0, time.Now())
	dir, summary := s.export()
	const cause = "submission 2 is still to be judged"
	if len(summary.Warnings) != 1 || !strings.Contains(summary.Warnings[0], cause) {
		t.Errorf("warnings: %q", summary.Warnings)
	}
	if grades := s.grade(s.request(dir)); !strings.Contains(grades, cause) {
		t.Errorf("grades.csv does not say so:\n%s", grades)
	}
}

func TestRefusals(t *testing.T) {
	s := newServer(t).start(t, "")
	dir, _ := s.export()
	if _, err := Write(s.db, s.course, s.event, dir); err == nil || !strings.Contains(err.Error(), "is not empty") {
		t.Errorf("a second export gave %v", err)
	}
	s.event.UseFallingScore()
	if _, err := Write(s.db, s.course, s.event, t.TempDir()); err == nil || !strings.Contains(err.Error(), "falling") {
		t.Errorf("a falling score gave %v", err)
	}
}

func TestAnExportThatWasChanged(t *testing.T) {
	s := newServer(t).start(t, "")
	s.submit(s.users[0], "double", 0, time.Now())
	dir, _ := s.export()
	testenv.WriteTree(t, dir, map[string]string{
		"handins/ab12/tidy/late.sh": right,
		RosterFile:                  "id\nAB12\ncd34\n",
	})
	request := s.request(dir)
	var warnings []string
	request.Warn = func(message string) { warnings = append(warnings, message) }
	grades := s.grade(request)
	for _, row := range []string{
		"Student 10,ab12,0,0.7,0,0.7,\r", "Student 9,007,0,0,0,0,not on the roster", "cd34,,,,,",
	} {
		if !strings.Contains(grades, row) {
			t.Errorf("no %q in\n%s", row, grades)
		}
	}
	if len(warnings) != 1 || !strings.Contains(warnings[0], "late.sh is not listed") {
		t.Errorf("warnings: %q", warnings)
	}
	check(t, os.Remove(filepath.Join(dir, "handins/ab12/double/x.sh")))
	if _, err := grade.Prepare(s.engine, request); err == nil || !strings.Contains(err.Error(), "x.sh is listed") {
		t.Errorf("a missing file gave %v", err)
	}
}
