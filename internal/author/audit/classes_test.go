package audit

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func describeGaps(t *testing.T, spec string) (described []string) {
	t.Helper()
	for _, gap := range Gaps(load(t, spec)) {
		described = append(described, gap.Function+": "+gap.Bound)
	}
	return described
}

func TestGapsOfMethodsTakeAccountOfTheConstructor(t *testing.T) {
	got := describeGaps(t, `
classes:
  - name: Sets
    new: {params: [{name: n, type: int, range: [1, 5]}]}
    methods:
      - {name: find, params: [{name: x, type: int, range: [0, 4]}], where: x < n, returns: int}
      - {name: drop, params: [{name: x, type: int, range: [0, 5]}], where: x < n}
samples:
  - steps: [{new: Sets, args: [1]}, {call: find, args: [0], returns: 0}, {call: drop, args: [0]}]
`)
	// No n allows drop(5).
	if diff := cmp.Diff([]string{"Sets: n is 5", "Sets.find: x is 4"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestGapsCountNodesAndNameFields(t *testing.T) {
	got := describeGaps(t, `
records: {Point: {x: int, y: bigint}}
functions:
  - name: f
    params:
      - {name: root, type: tree<int>, length: [2, 3], items: {range: [1, 9]}}
      - {name: head, type: linked<int>, length: [1, 2]}
      - {name: at, type: Point, fields: {y: {range: [0, 7]}}}
    where: [len(root) > len(head), at.y >= at.x]
    returns: int
samples:
  - {args: [[1, null, 2], [5], {x: 0, y: 0}], returns: 1}
`)
	want := []string{"f: root has 3 nodes", "f: a node of root is 9", "f: head has 2 nodes", "f: the y of at is 7"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

const boxes = `
classes:
  - name: Box
    methods:
      - {name: take, params: [{name: others, type: list<Box>}]}
      - {name: size, returns: int}
      - {name: peek, returns: int, raises: true}
samples: [{steps: [{new: Box}, {call: peek, returns: 1}, {call: size, returns: 0}]}]
hidden:
  - {name: first, steps: [{new: Box, as: a}, {call: take, args: [[!ref a]]}, {call: size, returns: 0}]}
  - {name: renamed, steps: [{new: Box, as: b}, {call: take, args: [[!ref b]]}, {call: size, returns: 0}]}
  - {name: reordered, steps: [{new: Box, as: a}, {call: size, returns: 0}, {call: take, args: [[!ref a]]}]}
  - {name: refused, steps: [{new: Box}, {call: peek, raises: {}}]}
`

func TestStepsRepeatWhateverTheirObjectsAreCalled(t *testing.T) {
	repeats, err := Repeats(load(t, boxes))
	if err != nil || len(repeats) != 1 || repeats[0].Case != "renamed" || repeats[0].Repeats != "first" {
		t.Errorf("Repeats = %v, %v", repeats, err)
	}
}

func TestAMethodThatOnlySamplesCheckIsUnderweight(t *testing.T) {
	if diff := cmp.Diff([]Share{{"Box.peek", 100, 100}}, Underweight(load(t, boxes))); diff != "" {
		t.Error(diff)
	}
}
