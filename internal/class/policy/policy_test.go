package policy

import (
	"math/big"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/problem"
)

// handIn is one submission with a score from the judge, or with a judge error if that is nil.
func handIn(judged *float64) []class.Mark {
	mark := class.Mark{Submission: submission.FromSource("a.py", ""), Verdict: result.WA, Judged: judged}
	if judged == nil {
		mark.Verdict = result.JE
	}
	return []class.Mark{mark}
}

func apply(t *testing.T, policy string, judged *float64) (*class.Student, error) {
	path := filepath.Join(t.TempDir(), "marks.yaml")
	if err := os.WriteFile(path, []byte(policy), 0o644); err != nil {
		t.Fatal(err)
	}
	s := &class.Student{Person: class.Person{ID: "007"}, Marks: handIn(judged)}
	p, err := ReadMarksFile(path, []string{"sum"})
	if err != nil {
		return nil, err
	}
	c := &class.Class{Problems: []*problem.Problem{problem.Plain("sum")}, Students: []*class.Student{s}}
	download, err := p.ForDownload(c, Times{})
	if err == nil {
		download.Mark()
	}
	return s, err
}

// The clocks go back in the night after this deadline.
const rules = `timezone: Europe/Brussels
deadline: 2026-10-24 12:00
late: {penalty: 10%, grace: 5m, max: 50%}
students:
  007: `

func TestScores(t *testing.T) {
	for exception, want := range map[string]float64{
		"{handed_in: 2026-10-24 12:05}":                                                33.35,
		"{handed_in: 2026-10-24 12:05:01}":                                             30.02,
		"{handed_in: 2026-10-25T10:00:00Z}":                                            30.02,
		"{handed_in: 2026-10-25T10:00:01Z}":                                            26.68,
		"{handed_in: 2027-01-01 00:00}":                                                16.68,
		"{handed_in: 2026-10-25 12:00, extension: 1d}":                                 33.35,
		"{handed_in: 2026-11-02 12:00, deadline: 2026-11-01 13:00}":                    30.02,
		"{handed_in: 2027-01-01 00:00, marks: {sum: {score: 80, reason: appeal}}}":     80,
		"{handed_in: 2026-10-24 11:00, marks: {sum: {add: -40, reason: copied part}}}": 0,
	} {
		if s, err := apply(t, rules+exception, new(33.35)); err != nil || *s.Total != want || len(s.Notes) > 0 {
			t.Errorf("%s: got %+v, %v; want %v", exception, s, err, want)
		}
	}
}

func TestWhatIsNotKnownIsSaid(t *testing.T) {
	if s, _ := apply(t, rules+"{}", new(50.0)); *s.Total != 50 || len(s.Notes) != 1 {
		t.Errorf("with no time: %+v", s)
	}
	if s, _ := apply(t, rules+"{marks: {sum: {add: 5, reason: x}}}", nil); s.Total != nil || s.Marks[0].Score != nil {
		t.Errorf("after a judge error: %+v", s)
	}
}

func TestAnothersTimeIsNotTaken(t *testing.T) {
	c := &class.Class{Problems: []*problem.Problem{problem.Plain("sum")}}
	for _, ids := range [][2]string{{"1", "2"}, {"2", "3"}} {
		c.Students = append(c.Students, &class.Student{
			Person: class.Person{ID: ids[0]}, Origin: class.Origin{Platform: class.Canvas, Number: ids[1]},
			Marks: handIn(new(50.0)),
		})
	}
	deadline := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	late := &Late{Share: big.NewRat(1, 10), Most: big.NewRat(1, 1), Period: 24 * time.Hour}
	policy := &Policy{End: deadline, Late: late}
	download, err := policy.ForDownload(c, Times{HandedIn: map[string]time.Time{"2": deadline.Add(time.Hour)}})
	if err != nil {
		t.Fatal(err)
	}
	download.Mark()
	if *c.Students[0].Total != 50 || *c.Students[1].Total != 45 {
		t.Errorf("got %v and %v, want 50 and 45", *c.Students[0].Total, *c.Students[1].Total)
	}
}

func TestMistakesAreNamed(t *testing.T) {
	for policy, want := range map[string]string{
		"deadline: 2026-10-24 12:00\nlate: {penalty: 10%}":          ":1: this time has no zone",
		"deadline: 2026-10-24\nlate: {penalty: 10%}":                ":1: expected a date and a time",
		"deadline: 2026-10-24T12:00Z\nlate: {penalty: 0.1}":         ":2: expected a percentage",
		"deadline: 2026-10-24T12:00Z":                               `:1: the key "late" is missing`,
		"timezone: Europe/Brusels":                                  ":1: expected a time zone",
		"students: {007: {extension: 1d}}":                          "sets no deadline",
		"students: {7: {}}":                                         `no student has the id "7"`,
		"students: {007: {marks: {sum: {score: 5}}}}":               `the key "reason" is missing`,
		"students: {007: {marks: {smu: {score: 5, reason: x}}}}":    `did you mean "sum"`,
		"students: {007: {marks: {sum: {score: 500, reason: x}}}}":  "worth 100 points",
		"students: {007: {marks: {sum: {add: plenty, reason: x}}}}": "a number of points",
	} {
		if _, err := apply(t, policy, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", policy, err, want)
		}
	}
}

func TestAnExtensionKeepsItsHourHoweverTheDeadlineIsWritten(t *testing.T) {
	// The clocks go forward on 28 March, so the two days have 47 hours.
	for _, deadline := range []string{"2027-03-27 23:59", "2027-03-27 23:59+01:00", "2027-03-27T22:59Z"} {
		file := "timezone: Europe/Brussels\nlate: {penalty: 10%}\ndeadline: " + deadline +
			"\nstudents: {007: {extension: 2d, handed_in: 2027-03-30 00:30}}"
		s, err := apply(t, file, new(100.0))
		if err != nil {
			t.Fatal(err)
		}
		if *s.Total != 90 || *s.TotalBeforePenalty != 100 {
			t.Errorf("%s: got %v, and %v before the penalty", deadline, *s.Total, *s.TotalBeforePenalty)
		}
	}
}
