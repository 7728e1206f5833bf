package result

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/judge/judge/internal/problem"
)

// judged returns a concluded result with one sample, and then hidden cases that share 100 points.
func judged(verdicts ...Verdict) *Result {
	r := &Result{Overall: Overall{Total: len(verdicts)}}
	p := problem.Plain("p")
	for i, verdict := range verdicts {
		hidden := i > 0
		p.Cases = append(p.Cases, &problem.Case{Hidden: hidden})
		r.Cases = append(r.Cases, Case{
			Measure: Measure{Name: fmt.Sprint("case-", i), Hidden: hidden, Verdict: verdict},
			Detail:  Detail{Input: fmt.Sprint("input-", i), Message: fmt.Sprint("message-", i)},
			Summary: fmt.Sprint("summary-", i),
		})
	}
	r.Conclude(p)
	return r
}

func asJSON(t *testing.T, v any) string {
	t.Helper()
	data, err := json.Marshal(v)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestConclude(t *testing.T) {
	for _, test := range []struct {
		reason  string
		cases   []Verdict
		verdict Verdict
		score   *float64
		passed  int
	}{
		{"every case passes", []Verdict{AC, AC, AC}, AC, new(100.0), 3},
		{"the first failure gives the verdict", []Verdict{AC, TLE, WA, AC}, TLE, new(33.33), 2},
		{"a sample weighs nothing", []Verdict{AC, WA}, WA, new(0.0), 1},
		{"a case that was not run earns nothing", []Verdict{AC, AC, MLE, Skip, Skip}, MLE, new(25.0), 2},
		{"a judge error outranks a failure, and has no score", []Verdict{WA, JE, AC}, JE, nil, 1},
	} {
		r := judged(test.cases...)
		if r.Verdict != test.verdict || r.Passed != test.passed || !cmp.Equal(r.Score, test.score) {
			t.Errorf("%s: got %s", test.reason, asJSON(t, r.Overall))
		}
	}
}

func TestAJudgeErrorIsExplainedWithoutItsCase(t *testing.T) {
	if message := judged(AC, JE, JE).Message; message != "summary-1" {
		t.Errorf("got %q, want the summary of the first", message)
	}
}

func TestViewKeepsHiddenCasesHidden(t *testing.T) {
	r := judged(WA, WA)
	shown := asJSON(t, r.View(false))
	for text, want := range map[string]bool{"input-0": true, "summary-1": true, "input-1": false, "message-1": false} {
		if strings.Contains(shown, text) != want {
			t.Errorf("whether a student sees %s should be %v: %s", text, want, shown)
		}
	}
	if revealed := asJSON(t, r.View(true)); !strings.Contains(revealed, "input-1") {
		t.Errorf("the revealed view lacks the hidden input: %s", revealed)
	}
}

func TestOnlyAFailedSubmissionSeesItsCounterexample(t *testing.T) {
	for verdict, want := range map[Verdict]bool{WA: true, AC: false} {
		r := judged(AC, verdict)
		r.Counterexample = &Counterexample{Verdict: WA}
		if (r.View(false).Counterexample != nil) != want || r.View(true).Counterexample == nil {
			t.Errorf("with %s, whether the student sees it should be %v", verdict, want)
		}
	}
}

func TestSamplesTellNothingOfHiddenCases(t *testing.T) {
	for _, sample := range []Verdict{AC, WA} {
		want := judged(sample, AC).View(false).Samples()
		if want.Verdict != sample || want.Total != 1 || want.Score != nil {
			t.Errorf("with a sample that is %s: %s", sample, asJSON(t, want))
		}
		for _, hidden := range []Verdict{WA, TLE, JE} {
			if diff := cmp.Diff(want, judged(sample, hidden, AC).View(false).Samples()); diff != "" {
				t.Errorf("a hidden %s shows:\n%s", hidden, diff)
			}
		}
	}
}

func TestVerdictAloneKeepsTheCompilersMessage(t *testing.T) {
	r := judged(AC, WA, AC)
	r.Message = "a warning"
	want := View{Overall: Overall{Verdict: WA, Message: "a warning"}, Cases: []CaseView{}}
	if diff := cmp.Diff(want, r.View(false).VerdictAlone()); diff != "" {
		t.Error(diff)
	}
}

func TestFirstFailureIsTheCaseThatDecided(t *testing.T) {
	if c := judged(WA, AC, JE).View(false).FirstFailure(); c == nil || c.Name != "case-2" {
		t.Errorf("got %+v, want the judge error", c)
	}
	if c := judged(AC, AC).View(false).FirstFailure(); c != nil {
		t.Errorf("an accepted submission has the failure %+v", c)
	}
}

func TestRenameLeavesASharedCounterexampleAlone(t *testing.T) {
	shared := &Counterexample{Detail: Detail{Trace: "old.py:3"}}
	r := judged(RE)
	r.Cases[0].Trace = "old.py:1"
	r.Counterexample = shared
	r.Rename("mine.py", strings.NewReplacer("old.py", "mine.py"))
	got := []string{r.Submission, r.Cases[0].Trace, r.Counterexample.Trace, shared.Trace}
	if diff := cmp.Diff([]string{"mine.py", "mine.py:1", "mine.py:3", "old.py:3"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestAFullScoreWithAFailedSampleIsExplained(t *testing.T) {
	r := judged(WA, AC)
	if *r.Score != 100 || !strings.Contains(r.Note, "only cases that carry no points failed") {
		t.Errorf("got %s", asJSON(t, r.Overall))
	}
	if note := r.View(false).Samples().Note; note != "" {
		t.Errorf("the samples alone tell that the hidden cases pass: %s", note)
	}
	if note := judged(AC, AC).Note + judged(WA, WA).Note; note != "" {
		t.Errorf("a score that surprises nobody has the note %q", note)
	}
}
