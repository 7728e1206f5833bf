package problem

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

const grouped = oneSample + `scoring: groups
groups:
- {name: small, points: 10.005}
- {name: medium, points: 20.005, requires: [small]}
- {name: large, points: 30, requires: [medium]}
hidden:
- {output: a, group: small}
- {output: a, group: small}
- {output: a, group: medium}
- {output: a, group: large}
`

// marks reads "+" as a case that passed.
func marks(s string) (passed []bool) {
	for _, c := range s {
		passed = append(passed, c == '+')
	}
	return passed
}

func TestScore(t *testing.T) {
	hidden := func(n int) string { return "hidden:\n" + strings.Repeat("- {output: a}\n", n) }
	for _, test := range []struct {
		name, spec string
		scores     map[string]float64
	}{
		{"samples earn nothing", oneSample + hidden(3),
			map[string]float64{"+---": 0, "++--": 33.33, "+++-": 66.67, "-+++": 100}},
		{"only samples", "samples: [{output: a}, {output: b}]", map[string]float64{"+-": 50, "++": 100}},
		{"weights", "samples: [{output: a, weight: 0.5}]\n" +
			"hidden: [{output: a, weight: 3.5}, {output: a}, {output: a, weight: 0}]",
			map[string]float64{"+---": 10, "-+--": 70, "+++-": 100}},
		{"half up", "points: 1\n" + hidden(8), map[string]float64{"+-------": 0.13, "+++++---": 0.63}},
		{"half up where a float falls short", "points: 2.01\n" + hidden(2), map[string]float64{"+-": 1.01}},
		{"all or nothing", "scoring: all-or-nothing\npoints: 250\n" + oneSample + hidden(2),
			map[string]float64{"+++": 250, "++-": 0, "-++": 0}},
		{"groups, rounded once", grouped, map[string]float64{"+++++": 60.01, "-++++": 60.01, "++++-": 30.01,
			"+++-+": 10.01, "++-++": 0}},
	} {
		p := load(t, test.spec, nil)
		for passed, want := range test.scores {
			if got, _ := p.Score(marks(passed)); got != want {
				t.Errorf("%s, %s: got %v, want %v", test.name, passed, got, want)
			}
		}
	}
}

func TestScoresOfGroups(t *testing.T) {
	p := load(t, grouped, nil)
	_, got := p.Score(marks("+++-+"))
	if want := []GroupScore{{"small", 10.01, 10.01}, {"medium", 0, 20.01}, {"large", 0, 30}}; !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
	if score, groups := p.Samples().Score(marks("+")); score != 60.01 || groups != nil {
		t.Errorf("the samples alone give %v, %v", score, groups)
	}
}

func TestPerCaseAgainstWholeNumbers(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		points := rapid.IntRange(0, 1000).Draw(t, "points")
		spec := fmt.Sprintf("points: %d\nhidden:\n", points)
		earned := 0
		total := 0
		passed := rapid.SliceOfN(rapid.Bool(), 1, 12).Draw(t, "passed")
		for _, ok := range passed {
			weight := rapid.IntRange(1, 9).Draw(t, "weight")
			spec += fmt.Sprintf("- {output: a, weight: 0.%d}\n", weight)
			total += weight
			if ok {
				earned += weight
			}
		}
		p, err := course(spec, nil).Load("p")
		if err != nil {
			t.Fatal(err)
		}
		cents := (200*points*earned + total) / (2 * total)
		if got, _ := p.Score(passed); got != float64(cents)/100 {
			t.Fatalf("got %v, want %d cents", got, cents)
		}
	})
}

func TestGroupsFromSubfolders(t *testing.T) {
	p := load(t, "scoring: groups\ngroups: [{name: a, points: 1}, {name: a/b, points: 2}, {name: c, points: 4}]", files{
		"cases/p/a/1.in": "", "cases/p/a/1.ans": "",
		"cases/p/a/b/deep/x.yaml": "- output: a",
		"cases/p/a/other/x.yaml":  "- output: a\n- {output: a, group: c}",
	})
	var got []string
	for _, c := range p.Cases {
		got = append(got, c.Name+" in "+c.Group)
	}
	want := []string{"a/1 in a", "a/b/deep/x-1 in a/b", "a/other/x-1 in a", "a/other/x-2 in c"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestInvalidScoring(t *testing.T) {
	const start = "scoring: groups\ngroups:\n- {name: a, points: 1}\n"
	const inA = "hidden: [{output: a, group: a}]\n"
	checkRefusals(t, []refusal{
		{"no groups", "scoring: groups", nil, "", 1, `"groups" is missing`},
		{"groups unasked", oneSample + "groups: []", nil, "", 2, "needs scoring: groups"},
		{"group unasked", inA, nil, "", 1, "needs scoring: groups"},
		{"weight unused", start + "hidden: [{output: a, group: a, weight: 2}]", nil, "", 4, "has no effect"},
		{"twice", start + "- {name: a, points: 1}", nil, "", 4, "declared twice"},
		{"no name", start + "- {name: '', points: 1}", nil, "", 4, "expected a name"},
		{"unknown requirement", start + "- {name: b, points: 1, requires: [z]}", nil, "", 4, `no group "z"`},
		{"cycle", start + "- {name: b, points: 1, requires: [c]}\n- {name: c, points: 1, requires: [b]}", nil, "", 4,
			"requires itself"},
		{"sum", start + "points: 100", nil, "", 4, "add up to 1 points, not 100"},
		{"empty group", start + "- {name: b, points: 1}\n" + inA, nil, "", 4, `"b" has no cases`},
		{"no group", start + "hidden: [{output: a}]", nil, "", 4, "needs a group"},
		{"unknown folder", start + inA, files{"cases/p/b/1.in": "", "cases/p/b/1.ans": ""}, "cases/p/b/1.in", 0,
			`no group "b"`},
	})
}

func TestAFailedCaseIsNeverRoundedUpToFullMarks(t *testing.T) {
	cases := "hidden:\n" + strings.Repeat("  - {input: a, output: b, group: all}\n", 200)
	passed := slices.Repeat([]bool{true}, 200)
	passed[7] = false
	for spec, want := range map[string]float64{
		"points: 1\n" + strings.ReplaceAll(cases, ", group: all", ""):                      0.99,
		"points: 100\n" + strings.ReplaceAll(cases, ", group: all", ""):                    99.5,
		"scoring: groups\ngroups: [{name: all, points: 0.5, scoring: per-case}]\n" + cases: 0.49,
	} {
		score, groups := load(t, spec, nil).Score(passed)
		if score != want || len(groups) > 0 && groups[0].Score != want {
			t.Errorf("%.60s: got %v and %v, want %v", spec, score, groups, want)
		}
	}
}
