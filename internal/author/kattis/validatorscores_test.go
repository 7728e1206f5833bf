package kattis

import (
	"maps"
	"testing"

	"github.com/judge/judge/internal/engine/result"
)

func TestValidatorScoresAreCombinedAsThePackageSays(t *testing.T) {
	legacy := func(root, secret, a, b string) files {
		return files{
			"problem.yaml": "type: scoring\nvalidation: custom score", "data/testdata.yaml": root,
			"data/sample/testdata.yaml": "{range: -1 0, grader_flags: no_errors}", "data/secret/testdata.yaml": secret,
			"data/secret/a/testdata.yaml": a, "data/secret/b/testdata.yaml": b,
		}
	}
	current := func(a, b string) files {
		return files{
			"problem.yaml":                  modern + "type: scoring",
			"data/secret/a/test_group.yaml": a,
			"data/secret/b/test_group.yaml": b,
		}
	}
	const (
		ignore  = "grader_flags: ignore_sample"
		each    = "{on_reject: continue, grader_flags: always_accept}"
		sum     = "{range: 0 40, grader_flags: no_errors}"
		lowest  = "{range: 0 60, grader_flags: min}"
		average = "{range: 0 60, grader_flags: avg always_accept}"
	)
	// The cases score 0 (the sample), 4 and 16 (group a), and 10 and 20 (group b).
	scores := []float64{0, 4, 16, 10, 20}
	for _, row := range []struct {
		name string
		f    files
		// want is for failing no case, the sample, the first of a, and the first of b.
		want [4]float64
	}{
		{"sum and min", legacy(ignore, each, sum, lowest), [4]float64{30, 30, 10, 20}},
		{"an average", legacy(ignore, each, sum, average), [4]float64{35, 35, 15, 30}},
		{"a lenient root", legacy(each, "", sum, lowest), [4]float64{30, 30, 10, 20}},
		{"the sample must pass", legacy("", each, sum, lowest), [4]float64{30, 0, 10, 20}},
		{"all must pass", legacy("", "", sum, lowest), [4]float64{30, 0, 0, 0}},
		{"a break", legacy(ignore, "grader_flags: always_accept", sum, lowest), [4]float64{30, 30, 0, 20}},
		{"one range for all", legacy("range: 0 100", "", "", ""), [4]float64{50, 0, 0, 0}},
		{
			"2025-09",
			current("{max_score: 40, score_aggregation: sum}", "{max_score: 60, score_aggregation: min}"),
			[4]float64{30, 30, 26, 20},
		},
	} {
		f := files{"output_validators/v/run": "exit 42"}
		maps.Copy(f, row.f)
		f = f.withCases("sample/1", "secret/a/1", "secret/a/2", "secret/b/1", "secret/b/2")
		p, err := importPackage(t, f.folder(t))
		must(t, err)
		var got [4]float64
		for i, failed := range []int{-1, 0, 1, 3} {
			var r result.Result
			for j, c := range p.Cases {
				m := result.Measure{Verdict: result.AC, Score: &scores[j], OutOf: p.ScaleFor(c).OutOf}
				if j == failed {
					m = result.Measure{Verdict: result.WA}
				}
				r.Cases = append(r.Cases, result.Case{Measure: m})
			}
			r.Conclude(p)
			got[i] = *r.Score
		}
		if got != row.want {
			t.Errorf("%s: got %v, want %v", row.name, got, row.want)
		}
	}
}
