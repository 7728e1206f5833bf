package stress_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/stress"
	"github.com/judge/judge/internal/util/testenv"
)

// stackSpec says nothing of a pop from an empty stack, on which the reference crashes.
const stackSpec = `
classes:
  - name: Stack
    methods:
      - {name: push, params: [{name: x, type: int, range: [0, 99]}]}
      - {name: pop, returns: int}
samples: [{steps: [{new: Stack}, {call: push, args: [7]}, {call: pop, returns: 7}]}]
`

const stack = `
class Stack:
    def __init__(self): self.items = []
    def push(self, x): self.items.append(x)
    def pop(self): return self.items.pop()
`

// edited replaces each old text with the new one that follows it.
func edited(text string, oldNew ...string) string {
	return strings.NewReplacer(oldNew...).Replace(text)
}

func listed(c *problem.Case) string {
	return strings.Join(language.PlainSteps(language.Listing{Calls: c.Steps, Limit: 100}), "; ")
}

func TestSequences(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	raising := edited(stackSpec, "returns: int}", "returns: int, raises: true}",
		"returns: 7}", "returns: 7}, {call: pop, raises: {}}")
	refusing := edited(stack, "def pop(self): return", "def pop(self):\n"+
		"        if not self.items: raise ValueError()\n        return")
	const counter = `
functions: [{name: add, params: [{name: x, type: int, range: [0, 9]}]}, {name: total, returns: int}]
samples: [{steps: [{call: add, args: [2]}, {call: total, returns: 2}]}]`
	const adding = "seen = []\ndef add(x): seen.append(x)\ndef total(): return sum(seen)"
	for _, test := range []struct {
		name, spec, reference, mine string
		// want is the failing sequence, or is empty if the submission must not be blamed.
		want    string
		dropped bool
	}{
		{
			name: "a call that the reference cannot do", spec: stackSpec, reference: stack, dropped: true,
			mine: edited(stack, "items.pop()", "items.pop() if self.items else -1"),
		},
		{
			name: "a fault among such calls", spec: stackSpec, reference: stack,
			mine: edited(stack, "items.pop()", "items.pop(0)"),
			want: "stack = Stack(); stack.push(0); stack.push(1); stack.pop()",
		},
		{
			name: "state that objects share", spec: stackSpec, reference: stack,
			mine: edited(stack, "def __init__(self): self.items = []", "items = []"),
			want: "stack = Stack(); stack.push(0); stack2 = Stack(); stack2.push(1); stack.pop()",
		},
		{
			name: "an error that a case expects", spec: raising, reference: refusing,
			mine: edited(stack, "self.items = []", "self.items = []; self.used = False",
				"append(x)", "append(x); self.used = True", "items.pop()", "items.pop() if self.used else 0"),
			want: "stack = Stack(); stack.pop()",
		},
		{
			name: "a crash where a case expects any error", spec: raising, mine: refusing, dropped: true,
			reference: edited(refusing, "return self.items.pop()",
				"return 1 // (len(self.items) - 2) * 0 + self.items.pop()"),
		},
		{
			name: "prints that only some steps judge",
			mine: edited(stack, "append(x)", "append(x); x == 7 and print(7)"),
			spec: edited(stackSpec, "args: [7]}",
				"args: [7], prints: '7'}, {call: push, args: [8]}, {call: pop, returns: 8}"),
			reference: edited(stack, "append(x)", "append(x); print(x)"),
		},
		{
			name: "functions that share state", spec: counter, reference: adding,
			mine: edited(adding, "sum(seen)", "sum(set(seen))"),
			want: "add(1); add(1); total()",
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			outcome := newTrial(t, test.spec, ".py", test.reference, test.mine).search(t)
			got := ""
			if outcome.Failure != nil {
				got = listed(outcome.Failure.Case)
			}
			if !sameCalls(got, test.want) || outcome.Failure != nil && !outcome.Minimal {
				t.Errorf("found %q, and not %q: %+v", got, test.want, outcome)
			}
			if test.dropped && (outcome.Dropped == 0 || outcome.Tried < 20) {
				t.Errorf("sequences were lost, and not steps: %+v", outcome)
			}
		})
	}
}

// sameCalls reports whether two listed sequences have the same text in some order, since several may be as short.
func sameCalls(a, b string) bool {
	x, y := []byte(a), []byte(b)
	slices.Sort(x)
	slices.Sort(y)
	return slices.Equal(x, y)
}

func TestTheStepsOfAHiddenCaseAreNotShown(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	const spec = `
classes: [{name: Clock, methods: [{name: tick, returns: int}]}]
samples: [{steps: [{new: Clock}, {call: tick, returns: 1}]}]
hidden: [{steps: [{new: Clock, as: c}, {call: tick, returns: 1}, {call: tick, returns: 2}]}]`
	const clock = "class Clock:\n    n = 0\n    def tick(self):\n        self.n += 1\n        return self.n"
	const hiddenSteps = "clock = Clock(); clock.tick(); clock.tick()"
	r := newTrial(t, spec, ".py", clock, edited(clock, "return self.n", "return min(self.n, 2)"))
	subject := must[*engine.Session](t)(r.engine.Open(t.Context(), r.problem, r.handIn, ""))
	defer subject.Close()
	for _, reveal := range []bool{false, true} {
		options := stress.Options{Seed: 1, Time: time.Hour, Inputs: 10, Reveal: reveal}
		outcome := must[stress.Outcome](t)(r.oracle(t).Search(t.Context(), subject, options))
		isShown := outcome.Failure != nil && strings.HasPrefix(listed(outcome.Failure.Case), hiddenSteps)
		if isShown != reveal || outcome.Failure == nil && !outcome.Withheld {
			t.Errorf("with Reveal %v: %+v", reveal, outcome)
		}
	}
}
