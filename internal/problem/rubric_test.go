package problem

import (
	"fmt"
	"reflect"
	"testing"
)

const styleRubric = "rubric: [{name: style, points: 10, title: Names and layout}, {name: tests, points: 2.5}]\n"

func TestRubricComesOnTopOfThePoints(t *testing.T) {
	for spec, want := range map[string]string{
		oneSample + styleRubric:               "100 112.5 false",
		oneSample + styleRubric + "points: 0": "0 12.5 false",
		styleRubric:                           "0 12.5 true",
		styleRubric + "points: 0":             "0 12.5 true",
		styleRubric + declareF:                "0 12.5 true",
	} {
		p := load(t, spec, nil)
		if got := fmt.Sprint(Round(p.Points), p.Worth(), p.RubricOnly); got != want {
			t.Errorf("%s: got %s, want %s", spec, got, want)
		}
		if p.Rubric[0].Label() != "Names and layout" || p.Rubric[1].Label() != "tests" {
			t.Errorf("%s: the rubric is %v", spec, p.Rubric)
		}
	}
}

func TestFaultyRubricsAreRefused(t *testing.T) {
	checkRefusals(t, []refusal{
		{name: "empty", spec: oneSample + "rubric: []", line: 2, cause: "the rubric is empty"},
		{name: "mapping", spec: oneSample + "rubric: {style: 10}", line: 2, cause: "a list"},
		{name: "no points", spec: "rubric: [{name: a}]", line: 1, cause: `"points" is missing`},
		{name: "no name", spec: "rubric: [{points: 1}]", line: 1, cause: `"name" is missing`},
		{name: "blank name", spec: "rubric: [{name: ' ', points: 1}]", line: 1, cause: "a name such as style"},
		{name: "zero", spec: "rubric: [{name: a, points: 0}]", line: 1, cause: "above 0"},
		{name: "negative", spec: "rubric: [{name: a, points: -1}]", line: 1, cause: "-1"},
		{name: "too fine", spec: "rubric: [{name: a, points: 0.001}]", line: 1, cause: "two decimals"},
		{name: "twice", spec: "rubric:\n- {name: a, points: 1}\n- {name: a, points: 2}", line: 3, cause: "two items"},
		{name: "points and no cases", spec: styleRubric + "points: 5", line: 2, cause: "no cases to earn"},
		{name: "groups and no cases", spec: styleRubric + "scoring: groups\ngroups: [{name: a, points: 1}]",
			line: 3, cause: "only a rubric"},
	})
}

func TestRubricChangesNoFingerprint(t *testing.T) {
	without, err := load(t, oneSample, nil).Fingerprint()
	if err != nil {
		t.Fatal(err)
	}
	with, err := load(t, oneSample+styleRubric, nil).Fingerprint()
	if err != nil || !reflect.DeepEqual(with, without) {
		t.Errorf("got %v, %v; want %v", with, err, without)
	}
}
