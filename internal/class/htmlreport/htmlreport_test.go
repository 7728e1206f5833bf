package htmlreport

import (
	"errors"
	"fmt"
	"io"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/problem"
)

// newClass has a student for each outcome: the verdicts of three hidden cases, or "" for no hand-in.
func newClass(outcomes ...string) (*class.Class, map[string]*result.Result) {
	results := map[string]*result.Result{}
	c := &class.Class{
		Problems: []*problem.Problem{{ID: "sum", Title: "Sum", Points: big.NewRat(120, 1)}},
		Result:   func(m class.Mark) (*result.Result, error) { return results[m.Digest], nil },
	}
	for i, outcome := range outcomes {
		key := fmt.Sprint("s", i)
		mark := class.Mark{Score: new(0.0), Judged: new(0.0)}
		if outcome != "" {
			r := &result.Result{Overall: result.Overall{Verdict: result.AC, Submission: "SECRET.py", Total: 3}}
			for j, word := range strings.Fields(outcome) {
				verdict := result.Verdict(word)
				if verdict == result.AC {
					r.Passed++
				} else if r.Verdict == result.AC {
					r.Verdict = verdict
				}
				r.Cases = append(r.Cases, result.Case{
					Measure: result.Measure{Name: fmt.Sprint("case-", j), Hidden: true, Verdict: verdict},
					Detail: result.Detail{
						Message: "SECRET", Diff: "SECRET", Call: "SECRET",
						Setting: "SECRET", Trace: "SECRET", Prints: "SECRET",
						Input: strings.Repeat("SECRET ", 3-j),
					},
					Summary: "the judge's summary",
				})
			}
			results[key] = r
			source := submission.FromSource("sum.py", "print('source of "+key+"')\n")
			mark = class.Mark{Submission: source, Digest: key, Verdict: r.Verdict}
			if r.Verdict != result.JE {
				mark.Score = new(40 * float64(r.Passed))
				mark.Judged = new(40 * float64(r.Passed))
			}
		}
		c.Students = append(c.Students, &class.Student{
			Person: class.Person{Name: fmt.Sprint("Student ", i), ID: key}, Key: key,
			Marks: []class.Mark{mark}, Total: mark.Score,
		})
	}
	return c, results
}

func analyse(t *testing.T, c *class.Class) *analysis {
	t.Helper()
	a := newAnalysis(c, 0)
	for _, s := range c.Students {
		if err := a.add(&cell{Mark: &s.Marks[0], Student: s}, func(detail) error { return nil }); err != nil {
			t.Fatal(err)
		}
	}
	if err := a.conclude(); err != nil {
		t.Fatal(err)
	}
	return a
}

func reportOf(t *testing.T, c *class.Class) string {
	t.Helper()
	var page strings.Builder
	if err := WriteReport(&page, c); err != nil {
		t.Fatal(err)
	}
	return page.String()
}

func feedbackOf(t *testing.T, c *class.Class, reveal bool) string {
	t.Helper()
	var page strings.Builder
	if err := WriteFeedback(&page, c, c.Students[0], reveal); err != nil {
		t.Fatal(err)
	}
	return page.String()
}

func wantCounts(t *testing.T, page string, counts map[string]int) {
	t.Helper()
	for part, want := range counts {
		if got := strings.Count(page, part); got != want {
			t.Errorf("%q occurs %d times, want %d", part, got, want)
		}
	}
}

func TestMistakesAreGroupedByEachCasesVerdict(t *testing.T) {
	c, _ := newClass("WA TLE AC", "WA WA AC", "AC AC AC", "WA WA AC", "JE AC AC", "", "WA AC WA")
	var got []string
	for _, m := range analyse(t, c).Mistakes {
		group := m.Example.Name
		for _, cell := range m.Cells {
			group += " " + cell.Student.Key
		}
		got = append(got, group)
	}
	if want := []string{"case-1 s1 s3", "case-1 s0", "case-2 s6"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSuspectCases(t *testing.T) {
	c, _ := newClass(append(slices.Repeat([]string{"WA WA AC"}, 8), "RE AC AC", "AC AC AC", "JE AC AC", "")...)
	want := []caseCount{{"case-0", 10, 9}}
	if got := analyse(t, c).Suspects; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	c, _ = newClass("WA WA WA", "WA WA WA")
	if got := analyse(t, c).Suspects; got != nil {
		t.Errorf("two students made %v suspect", got)
	}
}

func TestFigures(t *testing.T) {
	c, _ := newClass("AC AC AC", "AC AC AC", "WA AC AC", "JE AC AC", "")
	c.Students[1].Marks[0].Score = new(61.0)
	wantCounts(t, reportOf(t, c), map[string]int{
		"<td>120<td>4/5 (80.00%)<td>2/3 (66.67%)<td>120<td>90.5": 1,
		"1 judge error": 1, "90–100%: 2 students": 1, "1 pending total": 1,
	})
}

func TestIdenticalSubmissionsAreStoredOnce(t *testing.T) {
	c, _ := newClass("WA AC AC", "WA AC AC")
	c.Students[1].Marks = c.Students[0].Marks
	wantCounts(t, reportOf(t, c), map[string]int{
		"source of s0": 1, `data-work="work-0-0"`: 2, "<li>2 students:": 1, "<b>2 students</b>": 1,
	})
}

func TestSourceIsClippedText(t *testing.T) {
	c, _ := newClass("AC AC AC", "AC AC AC")
	c.Students[0].Marks[0].Submission = submission.FromSource("long.py", strings.Repeat("x", sourceLimit)+"TAIL")
	c.Students[1].Marks[0].Submission = submission.FromSource("built", "\x7fELF\x00\x00TAIL")
	wantCounts(t, reportOf(t, c), map[string]int{"TAIL": 0, "holds 16": 1, "Not shown: it is": 1})
}

func TestEmptyClass(t *testing.T) {
	c, _ := newClass()
	wantCounts(t, reportOf(t, c), map[string]int{"NaN": 0, "0 students ·": 1})
}

func TestLostResultIsAnError(t *testing.T) {
	c, _ := newClass("AC AC AC")
	lost := errors.New("lost")
	c.Result = func(class.Mark) (*result.Result, error) { return nil, lost }
	for _, err := range []error{WriteReport(io.Discard, c), WriteFeedback(io.Discard, c, c.Students[0], false)} {
		if !errors.Is(err, lost) {
			t.Errorf("got %v", err)
		}
	}
}

func TestFeedbackKeepsSecrets(t *testing.T) {
	c, _ := newClass("WA RE AC", "AC AC AC")
	c.Students[0].Notes = []string{"SECRET note"}
	c.Students[0].Marks[0].Reasons = []string{"<late>\u202e"}
	wantCounts(t, feedbackOf(t, c, false), map[string]int{
		"SECRET": 0, "Student 1": 0, "s summary": 2, `&lt;late&gt;\u202e`: 1, "<b>40</b> / 120": 2,
	})
	wantCounts(t, feedbackOf(t, c, true), map[string]int{"SECRET SECRET SECRET": 1, "SECRET note": 0, "SECRET.py": 0})
}

func TestFeedbackAfterJudgeErrorIsPending(t *testing.T) {
	c, _ := newClass("JE AC AC")
	wantCounts(t, feedbackOf(t, c, false), map[string]int{"<b>pending</b>": 2, "/ 120": 0, "SECRET": 0})
}

func TestFeedbackDoesNotBlameTheJudgeForADoubt(t *testing.T) {
	c, _ := newClass("AC AC AC")
	c.Students[0].Doubt = "SECRET"
	c.Students[0].Marks[0].Score = nil
	wantCounts(t, feedbackOf(t, c, false), map[string]int{"look for your hand-in": 1, "judge failed": 0, "SECRET": 0})
}
