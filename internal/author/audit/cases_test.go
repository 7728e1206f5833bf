package audit

import (
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/judge/judge/internal/problem"
)

func load(t *testing.T, spec string) *problem.Problem {
	t.Helper()
	const header = "format: 1\ntitle: P\nsource: A test\nstatement: None.\n"
	files := fstest.MapFS{"problems/p.yaml": {Data: []byte(header + spec)}}
	p, err := problem.NewCourse(files).Load("p")
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestOnlyTheSameValuesPassedTheSameWayRepeat(t *testing.T) {
	repeats, err := Repeats(load(t, `
functions:
  - {name: f, params: [{name: xs, type: sequence<int>}, {name: k, type: int, default: 0}], returns: int}
samples:
  - {args: [[1], 0], returns: 1}
hidden:
  - {name: tuple, args: [!tuple [1], 0], returns: 1}
  - {name: keyword, args: [[1]], kwargs: {k: 0}, returns: 1}
  - {name: default, args: [[1]], returns: 1}
  - {name: again, args: [[1], 0], returns: 1}
`))
	if err != nil || len(repeats) != 1 || repeats[0].Case != "again" || repeats[0].Repeats != "sample-1" {
		t.Errorf("Repeats = %v, %v", repeats, err)
	}
}

func TestGapsAreTheEndsThatAValidCaseCouldReach(t *testing.T) {
	var got []string
	for _, gap := range Gaps(load(t, `
functions:
  - name: f
    params:
      - {name: words, type: list<string>, length: [1, 300], items: {length: [1, 2]}}
      - {name: n, type: int, range: [0, 300]}
      - {name: odd, type: int, range: [0, 9]}
      - {name: prices, type: "map<string,float>", keys: {choices: [a, b]}, values: {range: [0.5, 2]}}
    where: [n == len(words), odd % 2 == 1]
    returns: int
samples:
  - {args: [[x], 1, 3, {a: 2}], returns: 1}
`)) {
		got = append(got, gap.Bound)
	}
	// The conditions rule out 0 for n and for odd.
	want := []string{
		"words has 300 items", "an item of words has 2 characters", "n is 300", "odd is 9",
		`a key of prices is "b"`, "a value of prices is 0.5",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
