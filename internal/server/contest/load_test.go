package contest

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/server/model"
)

func load(t *testing.T, files map[string]string) ([]*Event, error) {
	t.Chdir(t.TempDir())
	for name, content := range files {
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		} else if err := os.WriteFile(name, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	sampled := &problem.Problem{Cases: []*problem.Case{{}}}
	problems := map[string]*problem.Problem{"a": sampled, "b": sampled, "unsampled": {}}
	problems["scored"] = &problem.Problem{Cases: sampled.Cases, Checker: &problem.Program{OutOf: new(10.0)}}
	return Load([]string{".", "", "./", "data"}, problems)
}

func TestLoad(t *testing.T) {
	events, err := load(t, map[string]string{
		"assignments/week-1.yml": `{problems: [a], timezone: Europe/Brussels,
  start: 2027-03-20 09:00, end: 2027-03-27 23:59,
  students: {Student-1: {extra: 2d}, student-2: {end: 2027-04-01 12:00}},
  attempts: 3, counts: last, feedback: verdict}`,
		"assignments/notes.md": "not YAML",
		"data/contests/cup.yaml": "{title: Cup, problems: [b], start: 2027-01-15 15:00+01:00, duration: 75m, " +
			"scoreboard: icpc, freeze: 15m}",
	})
	if err != nil || len(events) != 2 {
		t.Fatal(events, err)
	}
	cup, week := events[0], events[1]
	if !cup.IsContest || cup.Title != "Cup" || !cup.End.Equal(at(75)) ||
		cup.Penalty != 20*time.Minute || cup.Freeze != 15*time.Minute || cup.End.In(cup.Zone).Hour() != 16 {
		t.Errorf("%+v", cup)
	}
	if week.HasBoard() || week.Title != "week-1" || week.Attempts != 3 || !week.LastCounts || !week.VerdictAlone {
		t.Errorf("%+v", week)
	}
	student := model.User{Login: "STUDENT-1"}
	if end := week.EndFor(student).In(week.Zone).Format(time.DateTime); end != "2027-03-29 23:59:00" {
		t.Errorf("two days over a change of the clocks end at %s", end)
	}
	if unknown := week.UnknownStudents([]model.User{student}); !slices.Equal(unknown, []string{"student-2"}) {
		t.Error(unknown)
	}
}

func TestLoadRefuses(t *testing.T) {
	const a, timed = "problems: [a]\n", "problems: [a]\nstart: 2027-01-15 14:00Z\nduration: 1h\n"
	for content, want := range map[string]string{
		"format: 2\nnovelty: 1":                  "x.yaml:1: this judge reads format 1",
		"title: X":                               "x.yaml:1: the key \"problems\" is missing",
		"problems: []":                           "at least one",
		"problems: [c]":                          "no problem \"c\"",
		"problems: [a, a]":                       "listed twice",
		a + "atempts: 1":                         "x.yaml:2: unknown key",
		a + "attempts: 0":                        "1 or more",
		a + "end: 2027-01-15 14:00":              "has no zone",
		a + "duration: 1h":                       "\"start\" is missing",
		a + "practice: true":                     "no effect",
		a + "students: {s: {extra: 1h}}":         "no effect",
		a + "late: {penalty: 1%}":                "no effect",
		timed + "late: {until: 1d}":              "penalty",
		timed + "late: {penalty: 1%, until: 0d}": "above 0",
		timed + "late: {penalty: 1%, until: 1h, grace: 2h}": "before their grace",
		timed + "late: {penalty: 1%}\npractice: true":       "never open",
		timed + "late: {penalty: 1%}\nscoreboard: icpc":     "cannot go with",
		timed + "late: {penalty: 1%}\nscoreboard: falling":  "cannot go with",
		timed + "only: []":                                                      "at least one login",
		timed + "only: [s, S]":                                                  "listed twice",
		timed + "only: [s]\nstudents: {t: {extra: 1h}}":                         "not among",
		a + "scoreboard: icpc":                                                  "needs a start",
		timed + "end: 2027-01-16 14:00Z":                                        "cannot go with",
		timed + "freeze: 5m":                                                    "x.yaml:4: \"freeze\" has no effect",
		timed + "scoreboard: icpc\nfreeze: 2h":                                  "longer than",
		timed + "scoreboard: icpc\ncounts: last":                                "first accepted",
		timed + "scoreboard: falling\ncounts: best":                             "last attempt",
		timed + "scoreboard: falling\ncounterexamples: true":                    "hidden cases",
		timed + "feedback: verdict\ncounterexamples: true":                      "would tell more",
		timed + "students: {s: {}}":                                             "exactly one",
		timed + "students: {s: {end: 2027-01-15 14:30Z}}":                       "must be after",
		timed + "students: {s: {extra: 1h}, S: {extra: 2h}}":                    "listed twice",
		strings.Replace(timed, "1h", "0m", 1):                                   "after the start",
		strings.Replace(timed, "[a]", "[unsampled]", 1) + "scoreboard: falling": "no samples",
		strings.Replace(timed, "[a]", "[scored]", 1) + "scoreboard: falling":    "gives scores",
	} {
		_, err := load(t, map[string]string{"assignments/x.yaml": content})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", content, err, want)
		}
	}
	for name, want := range map[string]string{
		"contests/y.yaml": "a contest needs a start", "assignments/y.yaml": "a is in assignments/x.yaml too",
		"data/assignments/X.yml":    "same name",
		"assignments/Practice.yaml": "is kept for", "assignments/week 1.yaml": "only letters",
	} {
		_, err := load(t, map[string]string{"assignments/x.yaml": a, name: a})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
}

func TestExample(t *testing.T) {
	dir := t.TempDir()
	problems := map[string]*problem.Problem{}
	for _, id := range []string{"itemized-list", "fraction-points", "yahtzee-adversary"} {
		var err error
		if problems[id], err = problem.LoadFile("../../../problems/" + id + ".yaml"); err != nil {
			t.Fatal(err)
		}
	}
	for _, now := range []time.Time{at(10), at(20)} {
		if _, err := WriteExample(dir, now); err != nil {
			t.Fatal(err)
		}
		events, err := Load([]string{dir}, problems)
		if err != nil {
			t.Fatal(err)
		}
		e := events[0]
		if !e.Start.Equal(at(10)) || !e.End.Equal(at(85)) || e.Board != Falling || len(e.Problems) != 3 {
			t.Errorf("%+v", e)
		}
	}
}

func TestAFileThatWouldNotBeReadIsRefused(t *testing.T) {
	strays := []string{"contests/x.yaml.txt", "contests/2027/x.yaml", "contest/x.yaml", "data/Assignment/x.YML"}
	for _, name := range strays {
		t.Run(name, func(t *testing.T) {
			_, err := load(t, map[string]string{name: "problems: [a]"})
			if err == nil || !strings.Contains(err.Error(), name+": this would not be read") {
				t.Error(err)
			}
		})
	}
}

func TestAProblemIsSharedOnlyOnceItsEventIsOver(t *testing.T) {
	const first = "problems: [a]\nstart: 2027-01-01 12:00Z\n"
	for keys, want := range map[string]string{
		"duration: 2d": "",
		"duration: 3d": "until 2027-01-04 12:00",
		"duration: 1d\nlate: {penalty: 1%, until: 1d}":                             "",
		"duration: 1d\nlate: {penalty: 1%, until: 1d}\nstudents: {s: {extra: 1d}}": "until 2027-01-04 12:00",
		"duration: 1d\nlate: {penalty: 1%}":                                        "never stops",
		"":                                                                         "never stops",
	} {
		for _, name := range []string{"a", "z"} {
			_, err := load(t, map[string]string{
				"assignments/" + name + ".yaml": first + keys,
				"assignments/resit.yaml":        "problems: [a]\nstart: 2027-01-04 12:00Z",
			})
			if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
				t.Errorf("%q: got %v, want %q", keys, err, want)
			}
		}
	}
}
