package marks

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/class/policy"
	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/grade"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/server/contest"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/storage"
	"github.com/judge/judge/internal/util/testenv"
)

func TestMain(m *testing.M) {
	// Property tests repeat from run to run; -rapid.seed=0 tries new inputs.
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.checks", "40")
	storage.UseCheapHashes()
	os.Exit(testenv.Run(m, func() {}))
}

var (
	problemIDs = []string{"first", "second"}
	logins     = []string{"student-1", "student-2", "student-3"}
	// programs get 3, 2, 1 and 0 of the hidden cases right, and the last does not compile.
	programs = []string{
		"read n; echo $((2 * n))",
		"read n; echo $((2 * n % 8))",
		"read n; echo $((n * n))",
		"echo 0",
		"if then",
	}
)

const agreementCases = `samples: [{input: 1, output: 2}]
hidden: [{input: 2, output: 4}, {input: 3, output: 6}, {input: 4, output: 8}]
`

// term is some rules, and what a class did under them.
type term struct {
	zone     *time.Location
	deadline time.Time
	// layout is how the files write a time: with an offset, or without.
	layout string
	// late is the value of the key in marks.yaml, or "" if late work does not count.
	late     string
	students []termStudent
}

type termStudent struct {
	// At most one of extension and deadline is set.
	extension, deadline string
	handedIn            time.Time
	// programs has an index for each problem, or -1 where nothing was handed in.
	programs []int
}

// drawTerm puts deadlines near a change of the clocks, and hand-ins near the hours at which a penalty steps up.
func drawTerm(t *rapid.T) term {
	changes := map[string]string{
		"Europe/Brussels": "2027-03-28", "America/New_York": "2027-11-07", "Australia/Lord_Howe": "2027-04-04",
	}
	name := rapid.SampledFrom(slices.Sorted(maps.Keys(changes))).Draw(t, "zone")
	zone, err := time.LoadLocation(name)
	if err != nil {
		t.Fatal(err)
	}
	evening, _ := time.ParseInLocation(time.DateTime, changes[name]+" 23:59:00", zone)
	drawn := term{
		zone:     zone,
		deadline: evening.AddDate(0, 0, rapid.IntRange(-2, 0).Draw(t, "day")),
		layout:   rapid.SampledFrom([]string{time.DateTime, time.DateTime + "Z07:00"}).Draw(t, "layout"),
		late: rapid.SampledFrom([]string{
			"", "{penalty: 10%}", "{penalty: 12.5%, per: 6h, grace: 15m, max: 40%}",
		}).Draw(t, "late"),
	}
	offsets := rapid.SampledFrom([]time.Duration{-time.Hour, 0, time.Second, 15 * time.Minute, 31 * time.Minute})
	for range logins {
		day := drawn.deadline.AddDate(0, 0, rapid.IntRange(0, 2).Draw(t, "days late"))
		student := termStudent{
			handedIn: day.Add(offsets.Draw(t, "offset")),
			programs: rapid.SliceOfN(rapid.IntRange(-1, len(programs)-1), 2, 2).Draw(t, "programs"),
		}
		switch exception := rapid.SampledFrom([]string{"1d", "2d", "36h", "own", ""}).Draw(t, "exception"); exception {
		case "own":
			student.deadline = drawn.deadline.AddDate(0, 0, 1).Format(drawn.layout)
		default:
			student.extension = exception
		}
		drawn.students = append(drawn.students, student)
	}
	return drawn
}

// files returns the rules in both YAML forms, with a roster and a download.
func (term term) files() map[string]string {
	deadline := term.deadline.Format(term.layout)
	// A hand-in that does not count at all is one that loses everything.
	late := cmp.Or(term.late, "{penalty: 100%}")
	marksFile := fmt.Sprintf("timezone: %s\ndeadline: %s\nlate: %s\nstudents:\n", term.zone, deadline, late)
	assignment := fmt.Sprintf("problems: [first, second]\ntimezone: %s\nend: %s\nstudents:\n", term.zone, deadline)
	files := map[string]string{"roster.csv": "id\n" + strings.Join(logins, "\n")}
	for i, student := range term.students {
		login := logins[i]
		marksFile += fmt.Sprintf("  %s:\n    handed_in: %s\n", login, student.handedIn.UTC().Format(time.RFC3339))
		if student.extension != "" {
			marksFile += fmt.Sprintf("    extension: %s\n", student.extension)
			assignment += fmt.Sprintf("  %s: {extra: %s}\n", login, student.extension)
		}
		if student.deadline != "" {
			marksFile += fmt.Sprintf("    deadline: %s\n", student.deadline)
			assignment += fmt.Sprintf("  %s:\n    end: %s\n", login, student.deadline)
		}
		files["class/"+login+"/README.txt"] = "Nothing to judge."
		for j, program := range student.programs {
			if program >= 0 {
				files["class/"+login+"/"+problemIDs[j]+".sh"] = programs[program]
			}
		}
	}
	files["marks.yaml"] = marksFile
	files["assignments/week.yaml"] = assignment
	return files
}

// agreement has what every round of the property test shares.
type agreement struct {
	engine   *engine.Engine
	problems map[string]*problem.Problem
	// out is kept between rounds, so that grade judges each program once.
	out string
	// results has what the engine gives each program, by problem.
	results map[string][]*result.Result
	// emptyDB is a server's database with the students' accounts, which are slow to make.
	emptyDB string
}

func newAgreement(t *testing.T) agreement {
	testenv.NeedTool(t, "sh")
	dir := t.TempDir()
	testenv.WriteTree(t, dir, map[string]string{
		"languages.yaml":       testenv.ShellLanguage,
		"problems/first.yaml":  agreementCases + "points: 100",
		"problems/second.yaml": agreementCases + "points: 0.7",
	})
	e, err := engine.New(engine.Config{})
	check(t, err)
	t.Cleanup(func() { e.Close() })
	a := agreement{
		engine: e, out: t.TempDir(), problems: map[string]*problem.Problem{}, results: map[string][]*result.Result{},
	}
	for _, id := range problemIDs {
		a.problems[id], err = problem.LoadFile(filepath.Join(dir, "problems", id+".yaml"))
		check(t, err)
		for _, source := range programs {
			handIn := submission.FromSource("x.sh", source)
			r, err := e.JudgeHandIn(t.Context(), a.problems[id], handIn, engine.Options{})
			check(t, err)
			a.results[id] = append(a.results[id], r)
		}
	}
	db, err := storage.Open(dir)
	check(t, err)
	for _, login := range logins {
		user := model.User{Login: login, Role: model.Student}
		check(t, db.AddUsers(&storage.Account{User: user, Password: "password"}))
	}
	check(t, db.Close())
	data, err := os.ReadFile(filepath.Join(dir, storage.File))
	check(t, err)
	a.emptyDB = string(data)
	return a
}

func check(t rapid.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (a agreement) byGrade(t *rapid.T, dir string) *class.Class {
	grading, err := grade.Prepare(a.engine, grade.Request{
		Problems: []*problem.Problem{a.problems["first"], a.problems["second"]},
		Download: filepath.Join(dir, "class"),
		Roster:   filepath.Join(dir, "roster.csv"),
		Marks:    filepath.Join(dir, "marks.yaml"),
		Out:      a.out,
		Warn:     func(string) {},
	})
	check(t, err)
	_, err = grading.Run(t.Context())
	check(t, err)
	return grading.Class
}

func (a agreement) byServer(t *rapid.T, dir string, term term) *class.Class {
	events, err := contest.Load([]string{dir}, a.problems)
	check(t, err)
	event := events[0]
	if term.late != "" {
		// An assignment's file has no key for a penalty, so this one rule is taken from the other file.
		rules, err := policy.ReadMarksFile(filepath.Join(dir, "marks.yaml"), problemIDs)
		check(t, err)
		event.Late = rules.Late
	}
	testenv.WriteTree(t, dir, map[string]string{storage.File: a.emptyDB})
	db, err := storage.Open(dir)
	check(t, err)
	defer db.Close()
	for i, student := range term.students {
		for j, program := range student.programs {
			if program < 0 {
				continue
			}
			sent := model.Submission{User: int64(i + 1), Problem: problemIDs[j], Name: "x.sh", Time: student.handedIn}
			files := []submission.File{{Name: "x.sh", Data: []byte(programs[program])}}
			id, err := db.Submit(sent, files, storage.Cap{})
			check(t, err)
			_, err = db.Finish(model.Judging{Submission: id, Round: 1, Result: a.results[sent.Problem][program]})
			check(t, err)
		}
	}
	facts, err := Gather(db, event, a.problems)
	check(t, err)
	marked, err := Class(db, event, facts)
	check(t, err)
	return marked
}

// describeMarks has a line for each student. Reasons are left out unless both sides have the same rule for late work.
func describeMarks(c *class.Class, withReasons bool) (lines []string) {
	for _, s := range c.Students {
		line := fmt.Sprintf("%s: %v and %v make %v", s.ID, *s.Marks[0].Score, *s.Marks[1].Score, *s.Total)
		if withReasons {
			line += fmt.Sprintf(", or %v in time; %q %q", *s.TotalBeforePenalty, s.Marks[0].Reasons, s.Marks[1].Reasons)
		}
		lines = append(lines, line)
	}
	return lines
}

func TestGradeAndTheServerGiveTheSameMarks(t *testing.T) {
	t.Parallel()
	a := newAgreement(t)
	rounds := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		term := drawTerm(t)
		dir, err := os.MkdirTemp(rounds, "")
		check(t, err)
		testenv.WriteTree(t, dir, term.files())
		graded := describeMarks(a.byGrade(t, dir), term.late != "")
		served := describeMarks(a.byServer(t, dir, term), term.late != "")
		if len(graded) != len(logins) || !slices.Equal(graded, served) {
			t.Fatalf("grade gives\n%s\nand the server\n%s", strings.Join(graded, "\n"), strings.Join(served, "\n"))
		}
	})
}
