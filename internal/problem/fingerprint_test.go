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
functions: [{name: f, params: [{name: a, type: sequence<int>}, {name: b, type: int, default: 7}], returns: int, raises: true}]
hidden:
  - {name: one, args: [[1]], returns: 10, files: {x: {file: data}}}
  - {args: [[2]], raises: {message: oops}}
|module|contents`
	fingerprint := func(course string) Fingerprint {
		parts := strings.Split(course, "|")
		files := fstest.MapFS{"problems/p.yaml": {Data: []byte(parts[0])}, "helper.py": {Data: []byte(parts[1])}, "data": {Data: []byte(parts[2])}}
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
		got := fmt.Sprint(after.Setup != before.Setup, after.Cases[0] != before.Cases[0], after.Cases[1] != before.Cases[1], after.Whole != before.Whole)
		if got != want {
			t.Errorf("%q: got %s, want %s", edit, got, want)
		}
	}
}
