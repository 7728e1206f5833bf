package audit

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/judge/judge/internal/problem/bundled"
)

func TestUnderweightFunctions(t *testing.T) {
	const functions = `
functions: [{name: f, params: [], returns: int, raises: true}, {name: g, params: [], returns: int}]
samples: [{call: f, returns: 1}, {call: g, returns: 1}]
`
	const groups = "scoring: groups\ngroups: [{name: a, points: 10}, {name: b, points: 90}]\n"
	const inGroups = "hidden: [{call: f, returns: 1, group: a}, {call: g, returns: 1, group: b}]"
	for _, test := range []struct {
		name, cases string
		want        []Share
	}{
		{"even", "hidden: [{call: f, returns: 1}, {call: g, returns: 1}]", nil},
		{"a quarter is enough", "hidden: [{call: f, returns: 1}, {call: g, returns: 1, weight: 3}]", nil},
		{"a fifth", "hidden: [{call: f, returns: 1}, {call: g, returns: 1, weight: 4}]", []Share{{"f", 80, 100}}},
		{"only a sample", "hidden: [{call: f, returns: 1}]", []Share{{"g", 100, 100}}},
		{
			"mostly errors",
			"hidden: [{call: f, returns: 1}, {call: f, raises: {}, weight: 4}, {call: g, returns: 1, weight: 5}]",
			[]Share{{"f", 90, 100}},
		},
		{"all or nothing", "scoring: all-or-nothing\nhidden: [{call: f, returns: 1}]", nil},
		{"a small group", groups + inGroups, []Share{{"f", 90, 100}}},
	} {
		if diff := cmp.Diff(test.want, Underweight(load(t, functions+test.cases))); diff != "" {
			t.Errorf("%s: %s", test.name, diff)
		}
	}
}

func TestPressYourLuckIsBalanced(t *testing.T) {
	p, err := bundled.Course().Load("press-your-luck")
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range p.Functions {
		if score, _ := p.Score(passedWithout(p, f)); score > 60 {
			t.Errorf("with every answer from %s wrong, a solution earns %v", f.Name, score)
		}
	}
}
