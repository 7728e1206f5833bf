package problem

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
)

func TestFingerprintFollowsWhatAnEditTouches(t *testing.T) {
	const course = `points: 5
limits: {time: 1s}
tolerance: 1e-3
modules: [helper.py]
functions:
  - {name: f, params: [{name: a, type: sequence<int>}, {name: b, type: int, default: 7}], returns: int, raises: true}
hidden:
  - {name: one, args: [[1]], returns: 10, files: {x: {file: data}}}
  - {args: [[2]], raises: {message: oops}}
|module|contents`
	fingerprint := func(course string) Fingerprint {
		parts := strings.Split(course, "|")
		files := fstest.MapFS{
			"problems/p.yaml": {Data: []byte(parts[0])},
			"helper.py":       {Data: []byte(parts[1])},
			"data":            {Data: []byte(parts[2])},
		}
		p, err := NewCourse(files).Load("p")
		if err != nil {
			t.Fatal(err)
		}
		f, err := p.Fingerprint()
		if err != nil {
			t.Fatal(err)
		}
		return f
	}
	before := fingerprint(course)
	// Each says whether the setup, the first case, the second and the whole change.
	for edit, want := range map[[2]string]string{
		{"points: 5", "title: T\npoints: 5"}:  "false false false false",
		{"points: 5", "points: 6"}:            "false false false true",
		{"name: one", "name: uno"}:            "false false false true",
		{"returns: 10", "returns: 11"}:        "false true false true",
		{"[[1]]", "[!tuple [1]]"}:             "false true false true",
		{"args: [[1]]", "kwargs: {a: [1]}"}:   "false true false true",
		{"|contents", "|other"}:               "false true false true",
		{"message: oops", "message: another"}: "false false true true",
		{"time: 1s", "time: 2s"}:              "true false false true",
		{"1e-3", "1e-4"}:                      "true false false true",
		{"|module", "|changed"}:               "true false false true",
	} {
		after := fingerprint(strings.Replace(course, edit[0], edit[1], 1))
		got := fmt.Sprint(after.Setup != before.Setup, after.Cases[0] != before.Cases[0],
			after.Cases[1] != before.Cases[1], after.Whole != before.Whole)
		if got != want {
			t.Errorf("%q: got %s, want %s", edit, got, want)
		}
	}
}

// The wanted values come from the first release. If one changes, every stored verdict of such a problem is discarded.
func TestFingerprintsAreThoseOfTheFirstRelease(t *testing.T) {
	withDefault := func(kind, literal string) string {
		return fmt.Sprintf(`functions: [{name: f, params: [{name: a, type: '%s', default: %s}], returns: int}]
samples: [{args: [], returns: 1}]`, kind, literal)
	}
	for _, test := range []struct{ spec, want string }{
		{oneSample, "4a856466a8b344ea27d8b2da8ea8b3f4"},
		{oneSample + "tolerance: 1e-7\nlimits: {time: 1.5s, time_factor: {java: 2.5, go: 0.01}}",
			"67a23cbe269aeba6c4796cb44e5b3059"},
		{oneSample + "languages: [go, python]\ncompare: exact", "1e4bdbf539499f40e561ab2b45464c35"},
		{"samples: [{input: a, output: b, weight: 0.5, feedback: Héllo, argv: [x, \"y\\tz\"]}]",
			"3d2804df674b591d962e8d8761f1f0ac"},
		{"samples: [{input: a, output: b, argv: []}]", "4a856466a8b344ea27d8b2da8ea8b3f4"},
		{withDefault("float", "1000000"), "e9a9971a75cbd62cc866b168397d80ae"},
		{withDefault("list<float>", "[0.00001, 1e21, 1e20, -0.0, 2, .inf, .nan]"), "55abab411bd3ade68afec83b422abd8a"},
		{withDefault("list<string>", `["é\n\u00a0\"", ""]`), "b312a345bda7f0ed4a41616611b63a73"},
		{withDefault("list<int>", "[]"), "a9a7fc4588095ec0cc6cfdd1135c98b5"},
		{withDefault("optional<int>", "null"), "4f001a0102269d3f4adc5d69c846de0a"},
		{withDefault("list<optional<bool>>", "[true, null]"), "937ea5077566955a10ef1f49b52008e9"},
		{withDefault("set<int>", "[-3, 1]"), "d9f4470aae34d7e1ab0a2a9f2b64e433"},
		{withDefault("map<string, tuple<int, float>>", "{k: [1, 0.5]}"), "da8c371ca7ef3834fbaf0337c0b6b88d"},
		{withDefault("map<int, int>", "{}"), "d23bcfbadcccfdb00f977cdd6b0b7ba6"},
		{withDefault("int", "1") + "\ntranslations: {nl: {names: {f: g, a: b}}, fr: {title: T}}",
			"50bef505c62c115a653eece180a56f38"},
	} {
		fingerprint, err := load(t, test.spec, nil).Fingerprint()
		if err != nil || fingerprint.Whole != test.want {
			t.Errorf("%s\ngot %s (%v), want %s", test.spec, fingerprint.Whole, err, test.want)
		}
	}
}
