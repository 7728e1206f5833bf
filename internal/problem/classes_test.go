package problem

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
)

const shelfSpec = `records: {Point: {x: int, y: int}}
functions: [{name: total, params: [{name: shelves, type: list<Shelf>}], returns: int}]
classes:
  - name: Shelf
    new: {params: [{name: room, type: int, range: [0, 5]}], raises: true}
    methods:
      - {name: put, params: [{name: at, type: int}], raises: true, where: at < room}
      - {name: count, returns: int}
      - {name: copy, returns: Shelf}
      - {name: pour, params: [{name: into, type: Shelf}]}
  - name: Box
`

func loadSpec(spec string) (*Problem, error) {
	return NewCourse(fstest.MapFS{"problems/p.yaml": {Data: []byte(spec)}}).Load("p")
}

func withSteps(steps string) string { return shelfSpec + "samples: [{steps: [" + steps + "]}]" }

func TestAStepCallsTheLatestObject(t *testing.T) {
	p, err := loadSpec(withSteps(`{new: Shelf, args: [2]}, {call: put, args: [1]}, {call: copy, as: shelf},
		{new: Shelf, args: [0], raises: {}}, {call: pour, args: [!ref shelf]}, {new: Box},
		{object: shelf, call: count, returns: 1}, {call: total, args: [[!ref shelf]], returns: 1}`))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, step := range p.Cases[0].Steps {
		got = append(got, fmt.Sprintf("%s=%s%v", step.Call.Makes, step.Call.Function.FullName(), step.Call.Uses()))
	}
	want := "shelf2=Shelf[] =Shelf.put[shelf2] shelf=Shelf.copy[shelf2] shelf3=Shelf[] =Shelf.pour[shelf shelf] " +
		"box=Box[] =Shelf.count[shelf] =total[shelf]"
	if strings.Join(got, " ") != want {
		t.Errorf("got %s", got)
	}
}

func TestFaultsInClassesAndSteps(t *testing.T) {
	const shelf = "{new: Shelf, args: [2], as: a}, "
	for _, test := range []struct{ spec, want string }{
		{withSteps("{call: count, returns: 0}"), "start with {new: Shelf}"},
		{withSteps("{new: Shelv}"), `no class "Shelv"; did you mean "Shelf"`},
		{withSteps(shelf + "{call: cont, returns: 0}"), `no method "cont"; did you mean "count"`},
		{withSteps(shelf + "{call: count}"), "this step needs exactly one of returns and raises"},
		{withSteps(shelf + "{call: count, raises: {}}"), "not declared with raises: true"},
		{withSteps(shelf + "{object: b, call: count, returns: 0}"), `no earlier step makes an object called "b"`},
		{withSteps(shelf + "{call: pour, args: [a]}"), "as in !ref other"},
		{withSteps(shelf + "{call: copy, as: a}"), "an earlier step has an object called a"},
		{withSteps(shelf + "{call: copy, returns: 1}"), "check it with later steps"},
		{withSteps(shelf + "{call: count, as: b, returns: 0}"), "does not return one"},
		{withSteps("{new: Box, as: b}, {call: total, args: [[!ref b]]}"), "b is of the class Box"},
		{withSteps("{new: Shelf, args: [0], as: a, raises: {}}, {object: a, call: copy}"), "ends in an error"},
		{withSteps(""), "a list of steps"},
		{shelfSpec + "samples: [{args: [[]], returns: 0}]", "can only be called in steps"},
		{"classes: [{name: A}]\nsamples: [{returns: 1}]", `"steps" is missing`},
		{"classes: [{name: A, methods: [{name: add_first}, {name: addFirst}]}]", "stand for one another"},
		{"classes: [{name: A, methods: [{name: f, returns: list<A>}]}]", "the whole of a result"},
		{"classes: [{name: tree}]", "built-in type"},
		{"classes: [{name: ListNode, methods: [{name: f, returns: linked<int>}]}]", "another name"},
		{"functions: [{name: f, params: [{name: a, type: iterable<int>}]}]", "only a result"},
		{"functions: [{name: f, returns: optional<tree<int>>}]", "needs no optional"},
		{"records: {A: {a: A}}\nfunctions: [{name: f}]", `there is no type "A"`},
		{"functions: [{name: f, returns: tree<int>}]\nsamples: [{returns: [1, null, null, 2]}]", "item 4 of this tree"},
	} {
		_, err := loadSpec(test.spec)
		if err == nil || !strings.Contains(err.Error(), test.want) || !strings.Contains(err.Error(), "p.yaml:") {
			t.Errorf("%s\ngot %v, want %q", strings.TrimPrefix(test.spec, shelfSpec), err, test.want)
		}
	}
}

func TestAMethodsConditionSeesTheConstructor(t *testing.T) {
	for steps, want := range map[string]string{
		"{new: Shelf, args: [2]}, {call: put, args: [1]}":               "",
		"{new: Shelf, args: [2]}, {call: put, args: [2]}":               "step 2 is out of bounds: the condition",
		"{new: Shelf, args: [2]}, {call: copy}, {call: put, args: [2]}": "",
	} {
		p, err := loadSpec(withSteps(steps))
		if err != nil {
			t.Fatal(err)
		}
		err = p.CheckBounds()
		if (err == nil) != (want == "") || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v", steps, err)
		}
	}
}

func TestEveryPartOfAStepIsInItsFingerprint(t *testing.T) {
	const two = "{new: Shelf, args: [2], as: a}, {new: Shelf, args: [2], as: b}, "
	seen := map[string]string{}
	for _, last := range []string{
		"{object: a, call: count, returns: 0}", "{object: b, call: count, returns: 0}",
		"{object: b, call: count, returns: 1}", "{call: pour, args: [!ref a]}", "{call: pour, args: [!ref b]}",
		"{call: put, args: [1]}", "{call: put, args: [1], raises: {}}", "{call: put, args: [1], prints: x}",
	} {
		p, err := loadSpec(withSteps(two + last))
		if err != nil {
			t.Fatal(err)
		}
		fingerprint, _ := p.Fingerprint()
		if other, isSeen := seen[fingerprint.Cases[0]]; isSeen {
			t.Errorf("%s has the fingerprint of %s", last, other)
		}
		seen[fingerprint.Cases[0]] = last
	}
}

func TestSpellings(t *testing.T) {
	for name, want := range map[string]string{
		"add_first": "add_first addFirst AddFirst",
		"AddFirst":  "AddFirst add_first addFirst",
		"toJSON":    "toJSON to_json ToJSON",
		"LRUCache":  "LRUCache lru_cache lRUCache",
		"_":         "_",
	} {
		if got := strings.Join(Spellings(name), " "); got != want {
			t.Errorf("%s: got %s", name, got)
		}
	}
}
