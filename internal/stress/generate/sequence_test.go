package generate_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/casefile"
	"github.com/judge/judge/internal/stress/generate"
)

// groups has a method for each thing that a sequence must get right.
const groups = `
classes:
  - name: Groups
    new: {params: [{name: n, type: int, range: [1, 1000]}]}
    methods:
      - {name: join, params: [&x {name: x, type: int, range: [0, 999]}, {name: y, type: int, range: [0, 999]}],
         where: [x < n, y < n]}
      - {name: absorb, params: [{name: other, type: Groups}]}
      - {name: compare, params: [{name: other, type: optional<Groups>}]}
      - {name: absorb_all, params: [{name: others, type: list<Groups>, length: [1, 3]}]}
      - {name: copy, returns: Groups}
      - {name: walk, returns: Walker}
  - name: Walker
    methods: [{name: advance}]
functions:
  - {name: alone, params: [*x], returns: int}
  - {name: shared, params: [*x]}
samples:
  - {call: alone, args: [1], returns: 1}
  - steps:
      - {new: Groups, args: [2], as: g}
      - {call: compare, args: [!ref g]}
      - {call: walk}
      - {call: shared, args: [1]}
`

func asCase(sequence generate.Sequence) *problem.Case {
	c := &problem.Case{}
	for _, call := range sequence {
		c.Steps = append(c.Steps, &problem.Case{Call: call})
	}
	return c
}

func TestSequencesAskNoMoreThanTheCases(t *testing.T) {
	_, calls := loadSpec(t, groups)
	called := map[string]bool{}
	givenTwice := map[string]bool{}
	for i := range 60 {
		var objects problem.Objects
		for _, step := range asCase(calls.Sequence(1, i)).Steps {
			call := step.Call
			name := call.Function.FullName()
			called[name] = true
			used := slices.Sorted(slices.Values(call.Uses()))
			if len(slices.Compact(slices.Clone(used))) < len(used) {
				givenTwice[name] = true
			}
			if name == "Groups.join" && !objects.Maker(call.Object).Function.IsConstructor() {
				t.Fatal("join is called on a copy, whose n is not known")
			}
			objects.Note(step)
		}
	}
	got := slices.Sorted(maps.Keys(called))
	want := []string{
		"Groups", "Groups.absorb", "Groups.absorb_all", "Groups.compare", "Groups.copy", "Groups.join", "Groups.walk",
		"Walker.advance", "shared",
	}
	if !slices.Equal(got, want) {
		t.Errorf("the sequences call %v", got)
	}
	if len(givenTwice) != 1 || !givenTwice["Groups.compare"] {
		t.Errorf("one object is given twice to %v", givenTwice)
	}
	if calls.Call(1, 0).Function.Name != "alone" {
		t.Error("a function that is only ever a step is called by itself")
	}
}

func TestSequencesAndTheirEditsStayWithinBoundsAndSurviveSaving(t *testing.T) {
	p, calls := loadSpec(t, groups)
	var made []*problem.Case
	for i := range 12 {
		sequence := calls.Sequence(1, i)
		if len(calls.Tidy(sequence)) != len(sequence) {
			t.Fatalf("sequence %d has a call that may not be made", i)
		}
		made = append(made, asCase(sequence))
		for _, pass := range generate.SequencePasses() {
			edits := pass(sequence[:min(len(sequence), 20)])
			for _, edit := range edits[:min(len(edits), 3)] {
				smaller := calls.Tidy(edit())
				if len(smaller) > 0 {
					made = append(made, asCase(smaller))
				}
			}
		}
	}
	if _, err := casefile.Append(p, "made", made...); err != nil {
		t.Fatal(err)
	}
	saved, err := p.Course.Load("p")
	if err != nil {
		t.Fatal(err)
	}
	if err := saved.CheckBounds(); err != nil {
		t.Error(err)
	}
	for i, c := range saved.Cases[len(p.Cases):] {
		before, _ := p.InputKey(made[i])
		after, _ := saved.InputKey(c)
		if before != after {
			t.Fatalf("the case %s came back changed", c.Name)
		}
	}
}
