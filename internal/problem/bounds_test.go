package problem

import (
	"slices"
	"strings"
	"testing"
)

func bounded(param, rest string) string {
	return "functions: [{name: f, returns: int, params: [{name: x, " + param + "}]" + rest + "}]\n"
}

func TestBoundsAreChecked(t *testing.T) {
	for _, test := range []struct{ param, where, inside, outside, cause string }{
		{"type: int, range: [1, 5]", "", "5", "6", "x is 6, and its range is 1 to 5"},
		{"type: int, range: [-9223372036854775808, 9007199254740992]", "", "9007199254740992", "9007199254740993",
			"x is 9007199254740993"},
		{"type: int, range: [-1e9, 10**9]", "", "-1000000000", "1000000001", "range is -1000000000 to 1000000000"},
		{"type: int, range: [-2^63, 2^63 - 2]", "", "-9223372036854775808", "9223372036854775807",
			"to 9223372036854775806"},
		{"type: float, range: [0, 0.5]", "", "0.5", ".nan", "x is NaN"},
		{"type: string, length: 2", "", "éé", "abc", "x has 3 characters, and must have 2"},
		{"type: string, alphabet: a-c-", "", "a-c", "d", `x has the character 'd'`},
		{"type: string, choices: [no, 007]", "", "007", "7", `must be one of "no", "007"`},
		{"type: list<list<int>>, items: {items: {range: [0, 1]}}", "", "[[0], [1]]", "[[0], [1, 1, 2]]",
			"x[1][2] is 2"},
		{"type: sequence<int>, distinct: true", "", "[2, 1]", "!tuple [1, 1]", "x has an item twice"},
		{"type: list<int>, sorted: true", "", "[1, 1, 2]", "[2, 1]", "x is not in ascending order"},
		{`type: "map<string,int>", keys: {length: 1}, values: {range: 3}`, "", "{a: 3}", "{a: 4}", "x[0][1] is 4"},
		{`type: "tuple<int,string>", parts: [{}, {length: 1}]`, "", "[9, a]", "[9, ab]", "x[1] has 2 characters"},
		{"type: optional<int>, range: [1, 2]", "", "null", "0", "x is 0"},
		{"type: optional<int>", "x == nil or x > 1", "null", "1", "is false"},
		{"type: list<int>", "x[0] < sum(x)", "[1, 1]", "[]", "cannot be evaluated"},
		{"type: list<list<int>>", "all(x, #[0] < len(x))", "[[0]]", "[[1]]", "is false"},
		{`type: "map<string,int>"`, "all(values(x), # > 0)", "{a: 1}", "{a: 0}", "is false"},
	} {
		t.Run(test.param+test.where, func(t *testing.T) {
			spec := bounded(test.param, "")
			if test.where != "" {
				spec = bounded(test.param, ", where: ['"+test.where+"']")
			}
			spec += "samples:\n- {returns: 1, args: [" + test.inside +
				"]}\n- {returns: 1, out_of_bounds: true, args: [" + test.outside + "]}\n"
			if err := load(t, spec, nil).CheckBounds(); err != nil {
				t.Fatal(err)
			}
			err := load(t, strings.Replace(spec, "out_of_bounds: true, ", "", 1), nil).CheckBounds()
			if err == nil || !strings.HasPrefix(err.Error(), specFile+":4: ") ||
				!strings.Contains(err.Error(), test.cause) {
				t.Fatalf("got %v, want line 4 and %q", err, test.cause)
			}
		})
	}
}

func TestBadBoundsAreRefused(t *testing.T) {
	var tests []refusal
	for spec, cause := range map[string]string{
		bounded("type: int, range: [5, 1]", ""):                   "the lowest comes first",
		bounded("type: int, range: 1..5", ""):                     "[LOWEST, HIGHEST]",
		bounded("type: int, range: [1-5]", ""):                    "with a comma between",
		bounded("type: int, range: [1, 1,000]", ""):               "no comma in it",
		bounded("type: int, range: [1, 10^19]", ""):               "fits in 64 bits",
		bounded("type: int, range: [1, 1.25e1]", ""):              "a whole number",
		bounded("type: int, range: [1, len(xs)]", ""):             "goes in the function's where",
		bounded("type: int, min: 1", ""):                          "write range:",
		bounded("type: list<int>, unique: true", ""):              "write distinct",
		bounded("type: list<int>, items: [0, 9]", ""):             "{range: [0, 9]}",
		bounded("type: string, alphabet: a-z, A-Z", ""):           "a comma ends a value",
		bounded("type: int", ", where: [x < max(x, 3)]"):          "leaves a bracket open",
		bounded("type: list<int>", ", where: [all(x, # > 0)]"):    "a # starts a comment",
		bounded("type: int, length: 3", ""):                       "does not fit int",
		bounded("type: list<int>, range: [1, 2]", ""):             "write items: {range: …}",
		bounded("type: list<int>, length: [-1, 2]", ""):           "a length is from 0",
		bounded("type: float, range: [0, .inf]", ""):              "must be finite",
		bounded("type: string, alphabet: z-a", ""):                "runs backwards",
		bounded("type: int, choices: []", ""):                     "empty",
		bounded("type: int, range: [1, 2], default: 0", ""):       "the default is 0",
		bounded(`type: "tuple<int,int>", parts: [{}]`, ""):        "has 2 parts",
		bounded("type: int", ", where: [y > 1]"):                  "unknown name y",
		bounded("type: int", ", where: [x + 1]"):                  "expected bool",
		bounded("type: int", ", where: [2 > 1]"):                  "mentions no parameter",
		bounded("type: int", ", where: ['now().Year() > x + 1']"): "unknown name now",
	} {
		tests = append(tests, refusal{name: cause, spec: spec + "samples: [{args: [1], returns: 1}]\n", line: 1,
			cause: cause})
	}
	checkRefusals(t, tests)
}

func TestBoundsAreDescribedInTranslation(t *testing.T) {
	p := load(t, bounded("type: list<string>, length: [1, 9], items: {length: 1, alphabet: a-z}",
		`, where: 'x[0] != "x"'`)+
		"translations: {nl: {names: {x: iks}}}\nsamples: [{args: [[a]], returns: 1}]\n", nil)
	want := []string{`iks: 1 to 9 items, each 1 character, made of "a-z"`, `iks[0] != "x"`}
	if got := p.DescribeBounds(p.Translations[0]); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
