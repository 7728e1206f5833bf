package policy

import (
	"fmt"
	"math/big"
	"testing"
	"time"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/problem"
)

var noon = time.Date(2027, 1, 15, 12, 0, 0, 0, time.UTC)

// parseWork reads attempts such as "WA 40 @-1", made so many hours after noon. "?" stands for one that is queued.
func parseWork(t *testing.T, written ...string) Work {
	var work Work
	for i, text := range written {
		var score, hours float64
		attempt := Attempt{ID: int64(i + 1)}
		if _, err := fmt.Sscanf(text, "%s %g @%g", &attempt.Verdict, &score, &hours); err != nil {
			t.Fatal(text, err)
		}
		attempt.Time = noon.Add(time.Duration(hours * float64(time.Hour)))
		attempt.Free = attempt.Verdict == result.CE || attempt.Verdict == result.JE
		switch attempt.Verdict {
		case "?":
			attempt.Verdict = ""
			attempt.Pending = true
		case result.JE:
		default:
			attempt.Score = &score
		}
		work.Attempts = append(work.Attempts, attempt)
	}
	return work
}

func TestWhichAttemptCounts(t *testing.T) {
	best := Policy{}
	last := Policy{LastCounts: true}
	late := Policy{End: noon, Late: &Late{Share: big.NewRat(1, 4), Most: big.NewRat(1, 1), Period: time.Hour}}
	falling := Policy{Start: noon, End: noon.Add(2 * time.Hour), LastCounts: true, Falls: true}
	for _, test := range []struct {
		reason   string
		policy   Policy
		attempts []string
		want     string
	}{
		{"no attempt scores 0", best, nil, "0"},
		{"the best counts", best, []string{"WA 10 @0", "WA 60 @1", "WA 30 @2"}, "60 by 2"},
		{"of equals, the earliest", best, []string{"AC 100 @0", "AC 100 @1"}, "100 by 1"},
		{"the last counts, though it is worse", last, []string{"AC 100 @0", "WA 30 @1"}, "30 by 2"},
		{"a free attempt displaces nothing", last, []string{"WA 30 @0", "CE 0 @1"}, "30 by 1"},
		{"a queued attempt could be better", best, []string{"WA 30 @0", "? 0 @1"}, "waits for 2"},
		{"so could one with a judge error", best, []string{"JE 0 @0", "WA 30 @1"}, "waits for 1"},
		{"but not better than full marks", best, []string{"AC 100 @0", "? 0 @1"}, "100 by 1"},
		{"an earlier one cannot be the last", last, []string{"JE 0 @0", "WA 30 @1"}, "30 by 2"},
		{"the best is the best after its penalty", late, []string{"WA 60 @0", "AC 100 @1.5"}, "60 by 1"},
		{"which may be the late one", late, []string{"WA 60 @0", "AC 100 @1"}, "75 by 2"},
		{"late full marks can be beaten", late, []string{"JE 0 @0", "AC 100 @1"}, "waits for 1"},
		{"a score falls with time", falling, []string{"AC 100 @1"}, "50 by 1"},
		{"and is all or nothing", falling, []string{"AC 100 @0", "WA 90 @1"}, "0 by 2"},
	} {
		s := &class.Student{Marks: make([]class.Mark, 1)}
		works := []Work{parseWork(t, test.attempts...)}
		outcome := test.policy.For(Exception{}).Mark(s, []*problem.Problem{problem.Plain("sum")}, works)[0]
		var got string
		switch {
		case s.Total == nil:
			got = fmt.Sprint("waits for ", outcome.Awaited.ID)
		case outcome.Counted == nil:
			got = fmt.Sprint(*s.Total)
		default:
			got = fmt.Sprint(*s.Total, " by ", outcome.Counted.ID)
		}
		if got != test.want {
			t.Errorf("%s: got %s, want %s", test.reason, got, test.want)
		}
	}
}

func TestIsFree(t *testing.T) {
	for _, test := range []struct {
		reason  string
		verdict result.Verdict
		cases   []result.Verdict
		want    bool
	}{
		{"nothing was built", result.CE, []result.Verdict{result.Skip, result.Skip}, true},
		{"no function was found", result.CE, []result.Verdict{result.CE, result.CE}, true},
		{"the judge failed", result.JE, []result.Verdict{result.AC, result.JE}, true},
		{"a case was run", result.WA, []result.Verdict{result.WA, result.Skip}, false},
	} {
		r := &result.Result{Overall: result.Overall{Verdict: test.verdict}}
		for _, verdict := range test.cases {
			r.Cases = append(r.Cases, result.Case{Measure: result.Measure{Verdict: verdict}})
		}
		if IsFree(r) != test.want {
			t.Errorf("%s: want %v", test.reason, test.want)
		}
	}
}

func TestTotalIsExact(t *testing.T) {
	if total := Total(0.1, 0.2, 33.35, 1e6); total != 1000033.65 {
		t.Errorf("got %v", total)
	}
}
