package problem

import (
	"fmt"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/judge/judge/internal/problem/output"
	"github.com/judge/judge/internal/problem/value"
)

func TestDefaults(t *testing.T) {
	p := load(t, oneSample, nil)
	if p.Title != "p" || Round(p.Points) != 100 || p.Scoring != PerCase ||
		p.Limits != (Limits{Time: 2 * time.Second, Memory: 256 << 20, Output: 64 << 20, Source: 256 << 10}) ||
		p.OutputRules != (output.Rules{Mode: output.Tokens}) || p.ValueRules != (value.Rules{Tolerance: 1e-9}) {
		t.Errorf("got %+v", p)
	}
}

func TestRules(t *testing.T) {
	got := load(t, oneSample+"compare: lines\nignore_case: yes\ntolerance: 0", nil).OutputRules
	if !reflect.DeepEqual(got, output.Rules{Mode: output.Lines, IgnoreCase: true, Tolerance: new(0.0)}) {
		t.Errorf("got %+v", got)
	}
	p := load(t, declareF+"any_order: true\ntolerance: 1e-4\nsamples: [{args: [[]], returns: 0}]", nil)
	if p.ValueRules != (value.Rules{Tolerance: 1e-4, AnyOrder: true}) {
		t.Errorf("got %+v", p.ValueRules)
	}
}

func TestOutputLimitMakesRoomForTheAnswer(t *testing.T) {
	p := load(t, oneSample, nil)
	p.Cases[0].Output.Size = 100 << 20
	root, _ := p.Course.parse(specFile)
	l := loader{Problem: p, spec: root.Fields("samples")}
	l.fitOutputLimit()
	if p.Limits.Output != 201<<20 {
		t.Errorf("got %d", p.Limits.Output)
	}
}

func TestCallsWithAnchorsAndMergeKeys(t *testing.T) {
	p := load(t, declareF+`samples:
- &first {args: [&xs [1, 2]], returns: 3}
- {<<: *first, kwargs: {k: 0}, returns: 4}
hidden:
- {name: keywords, kwargs: {k: 1, xs: *xs}, raises: {type: ValueError, message: 404}}
- {args: [[]], raises: {}}
`, nil)
	var got []string
	for _, c := range p.Cases {
		got = append(got, fmt.Sprintf("%s %v %s %v %v %v", c.Name, c.Hidden, c.Position, c.Call.Keywords,
			c.Call.Arguments(), c.Returns))
	}
	if want := []string{
		"sample-1 false problems/p.yaml:3 [] [[1 2] 7] 3",
		"sample-2 false problems/p.yaml:4 [{k 0}] [[1 2] 0] 4",
		"keywords true problems/p.yaml:6 [{k 1} {xs [1 2]}] [[1 2] 1] <nil>",
		"hidden-2 true problems/p.yaml:7 [] [[] 7] <nil>",
	}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	a, b := p.Cases[2].Raises, p.Cases[3].Raises
	if !reflect.DeepEqual(a, &Raises{"ValueError", new("404")}) || *b != (Raises{}) {
		t.Errorf("got %+v and %+v", a, b)
	}
	if samples := p.Samples(); caseNames(samples) != "sample-1 sample-2" || p.Cases[2].Name != "keywords" {
		t.Errorf("the samples are %s, of %s", caseNames(samples), caseNames(p))
	}
}

const raisesBad = "samples: [{kwargs: {xs: []}, raises: {message: bad list}}]\n"

func TestTranslations(t *testing.T) {
	const translations = "translations: {nl: {names: {f: g, xs: rij}, messages: {bad list: foute rij}}, " +
		"fr: {title: T}}"
	p := load(t, declareF+raisesBad+translations, nil)
	nl, c := p.Translations[0], p.Cases[0]
	call := nl.Call(c.Call)
	got := fmt.Sprintf("%v %v %v %s %v", p.Names(c.Call.Function), call.Function.ParamNames(), call.Keywords,
		*nl.Raises(c.Raises).Message, c.Call.Function.ParamNames())
	if got != "[f g] [rij k] [{rij []}] foute rij [xs k]" {
		t.Errorf("got %s", got)
	}
	for message, want := range map[string]bool{"bad list": true, "foute rij": true, "Bad list": false, "": false} {
		if p.MessageMatches("bad list", message) != want {
			t.Errorf("%q: should be %v", message, want)
		}
	}
}

func TestInvalidSpecs(t *testing.T) {
	var tests []refusal
	// The last line of each is at fault.
	add := func(start string, line int, faults map[string]string) {
		for spec, cause := range faults {
			tests = append(tests, refusal{name: cause, spec: start + spec, line: line, cause: cause})
		}
	}
	add(oneSample, 2, map[string]string{
		"format: 2":                              "needs a newer judge",
		"points: -1":                             "0 or more",
		"hidden:":                                "expected a list, found nothing",
		"hidden: [{input: a}]":                   `"output" is missing`,
		"hidden: [{name: sample-1, output: a}]":  "is taken by problems/p.yaml:1",
		"limits: {time: 2000}":                   "no unit is in seconds",
		"limits: {time: 0}":                      "from 1ms",
		"limits: {time: 2MB}":                    "expected a time",
		"limits: {memory: 268435456}":            "no unit is in MiB",
		"compare: token":                         `did you mean "tokens"?`,
		"class: A":                               "is for problems with functions",
		"functions: []":                          "list of functions is empty",
		"functions: [{name: f(), returns: int}]": "a name of letters",
		"functions: [{name: f, returns: int}, {name: f, returns: int}]": "function f is declared twice",
	})
	add("samples: [{output: abc}]\n", 2, map[string]string{"limits: {output: 2B}": "below the 3 bytes of the answer"})
	add("functions:\n- name: f\n  returns: int\n  params:\n  - {name: a, type: int, default: 1}\n  - ", 6,
		map[string]string{
			"{name: a, type: int, default: 1}": "parameter a is declared twice",
			"{name: b, type: int}":             "b needs a default",
			"{name: b, type: int, default: x}": "expected an int",
			"{name: b, type: map<int,int>}":    "put a type that has a comma in quotes",
		})
	add(declareF+"samples:\n- ", 3, map[string]string{
		"{args: [[]]}":                               "exactly one of",
		"{args: [[]], returns: 1, raises: {}}":       "exactly one of returns",
		"{call: g, returns: 1}":                      `no function "g"`,
		"{returns: 1}":                               "argument xs of f is missing",
		"{args: [1, 2, 3], returns: 1}":              "brackets of its own",
		"{args: !tuple [[1]], returns: 1}":           "belongs on an argument",
		"{args: [[]], kwargs: {xs: []}, returns: 1}": "both args and kwargs",
		"{args: [[]], kwargs: {K: 1}, returns: 1}":   `did you mean "k"?`,
	})
	add("functions: [{name: f, returns: int}, {name: g, returns: int}]\n", 2, map[string]string{
		"samples: [{returns: 1}]":             `"call" is missing`,
		"samples: [{call: f, raises: {}}]":    "not declared with raises",
		"translations: {nl: {names: {f: g}}}": "f and g would both be called g",
	})
	add(declareF+raisesBad, 3, map[string]string{
		"compare: exact":                                 "is for standard-input problems",
		"translations: {nl: {names: {x: y}}}":            `no function or parameter is called "x"`,
		"translations: {nl: {names: {xs: k}}}":           "xs and k would both be called k",
		"translations: {nl: {messages: {bad lists: x}}}": `did you mean "bad list"?`,
	})
	checkRefusals(t, tests)
}
