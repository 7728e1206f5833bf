package stress_test

import (
	"errors"
	"os"
	"path"
	"slices"
	"testing"
	"time"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/bundled"
	"github.com/judge/judge/internal/problem/value"
	"github.com/judge/judge/internal/stress"
	"github.com/judge/judge/internal/util/testenv"
)

func TestMain(m *testing.M) { os.Exit(testenv.Run(m, func() {})) }

func must[T any](t *testing.T) func(T, error) T {
	return func(v T, err error) T {
		t.Helper()
		if _, missing := errors.AsType[*language.MissingError](err); missing {
			testenv.Lacking(t, err.Error())
		} else if err != nil {
			t.Fatal(err)
		}
		return v
	}
}

// neighbours has every single removal and decrease, written apart from the shrinker's own.
func neighbours(v value.Value) (smaller []value.Value) {
	switch v := v.(type) {
	case int64:
		if v != 0 {
			return []value.Value{v - v/max(v, -v)}
		}
	case value.Tree:
		return neighbouringTrees(v)
	case string:
		for i := range v {
			smaller = append(smaller, v[:i]+v[i+1:])
			if v[i] > 'a' {
				smaller = append(smaller, v[:i]+string(rune(v[i]-1))+v[i+1:])
			}
		}
	}
	items, _ := value.Items(v)
	for i, item := range items {
		smaller = append(smaller, value.Collect(value.KindOf(v), slices.Concat(items[:i], items[i+1:])))
		for _, other := range neighbours(item) {
			changed := slices.Concat(items[:i], []value.Value{other}, items[i+1:])
			smaller = append(smaller, value.Collect(value.KindOf(v), changed))
		}
	}
	return smaller
}

// neighbouringTrees has the tree without each of its branches, and with each value decreased.
func neighbouringTrees(tree value.Tree) (smaller []value.Value) {
	place := -1
	for _, node := range tree.Nodes() {
		place++
		for tree[place] == nil {
			place++
		}
		for _, other := range neighbours(node.Value) {
			changed := slices.Clone(tree)
			changed[place] = other
			smaller = append(smaller, changed)
		}
	}
	for parent := range tree.Nodes() {
		left, right := tree.Nodes(), tree.Nodes()
		left[parent].Left = value.NoChild
		right[parent].Right = value.NoChild
		for _, cut := range []value.Tree{value.TreeOf(left, 0), value.TreeOf(right, 0)} {
			if !slices.Equal(cut, tree) {
				smaller = append(smaller, cut)
			}
		}
	}
	return smaller
}

// neighbouringCases has each smaller call, or else the steps without each one that no later step needs.
func neighbouringCases(c *problem.Case) (cases []*problem.Case) {
	if c.Call != nil {
		for _, call := range neighbouringCalls(c.Call) {
			cases = append(cases, &problem.Case{Call: call})
		}
	}
	for i, step := range c.Steps {
		needsIt := func(later *problem.Case) bool { return slices.Contains(later.Call.Uses(), step.Call.Makes) }
		if len(c.Steps) > 1 && !slices.ContainsFunc(c.Steps[i+1:], needsIt) {
			cases = append(cases, &problem.Case{Steps: slices.Concat(c.Steps[:i], c.Steps[i+1:])})
		}
	}
	return cases
}

func neighbouringCalls(call *problem.Call) (calls []*problem.Call) {
	add := func(v value.Value, put func(*problem.Call, value.Value)) {
		for _, smaller := range neighbours(v) {
			next := &problem.Call{
				Function: call.Function,
				Args:     slices.Clone(call.Args),
				Keywords: slices.Clone(call.Keywords),
			}
			put(next, smaller)
			if call.Function.Breach(next.Arguments()) == "" {
				calls = append(calls, next)
			}
		}
	}
	for i, arg := range call.Args {
		add(arg, func(c *problem.Call, v value.Value) { c.Args[i] = v })
	}
	for i, keyword := range call.Keywords {
		add(keyword.Value, func(c *problem.Call, v value.Value) { c.Keywords[i].Value = v })
	}
	return calls
}

func TestEveryWrongReferenceGetsAMinimalInput(t *testing.T) {
	t.Parallel()
	e := must[*engine.Engine](t)(engine.New(engine.Config{}))
	t.Cleanup(func() { e.Close() })
	for _, id := range must[[]string](t)(bundled.Course().IDs()) {
		t.Run(id, func(t *testing.T) {
			if id != "itemized-list" {
				testenv.Slow(t)
			}
			t.Parallel()
			checkWrongReferences(t, e, must[*problem.Problem](t)(bundled.Course().Load(id)))
		})
	}
}

// sequencesInAFewSeconds is what even the languages that are slowest to start get through in about three seconds.
const sequencesInAFewSeconds = 20

// longestFailure is how many steps the wrong references of the bundled class need at most.
const longestFailure = 7

// structured has the bundled problems with classes or nodes. Each has an accepted reference in every language.
var structured = []string{"conveyor", "pruning"}

func checkRightReference(t *testing.T, e *engine.Engine, o *stress.Oracle, p *problem.Problem, r problem.Reference) {
	right := must[*engine.Session](t)(e.OpenReference(t.Context(), p, r))
	defer right.Close()
	options := stress.Options{Seed: 1, Time: time.Hour, Inputs: sequencesInAFewSeconds / 2, Reveal: true}
	outcome := must[stress.Outcome](t)(o.Search(t.Context(), right, options))
	if outcome.Failure != nil || outcome.Doubts+outcome.Dropped > 0 || outcome.Tried != options.Inputs {
		t.Errorf("%+v", outcome)
	}
}

func checkWrongReferences(t *testing.T, e *engine.Engine, p *problem.Problem) {
	oracle := must[*stress.Oracle](t)(stress.NewOracle(t.Context(), e, p))
	defer oracle.Close()
	right := must[*engine.Session](t)(e.OpenReference(t.Context(), p, problem.Reference{Name: oracle.Reference}))
	defer right.Close()
	for _, reference := range must[[]problem.Reference](t)(p.References()) {
		// Single calls do not share a run, so Java would take longer over these than all the rest together.
		if p.ID == "pruning" && path.Ext(reference.Name) == ".java" {
			continue
		}
		if reference.Expected == "AC" && slices.Contains(structured, p.ID) {
			t.Run(path.Base(reference.Name), func(t *testing.T) { checkRightReference(t, e, oracle, p, reference) })
		}
		// A crash is of interest only in a class, where it takes a sequence to show.
		if reference.Expected != "WA" && (reference.Expected != "RE" || len(p.Classes) == 0) {
			continue
		}
		t.Run(path.Base(reference.Name), func(t *testing.T) {
			if path.Ext(reference.Name) != ".go" {
				testenv.Slow(t)
			}
			wrong := must[*engine.Session](t)(e.OpenReference(t.Context(), p, reference))
			defer wrong.Close()
			options := stress.Options{Seed: 1, Time: time.Hour, Inputs: 2000}
			if len(p.Classes) > 0 {
				options.Inputs = sequencesInAFewSeconds
			}
			outcome := must[stress.Outcome](t)(oracle.Search(t.Context(), wrong, options))
			if outcome.Failure == nil || !outcome.Minimal || outcome.Doubts > 0 {
				t.Fatalf("%+v", outcome)
			}
			if _, breach := outcome.Failure.Case.Breach(); breach != "" {
				t.Error(breach)
			}
			if len(p.Classes) > 0 && len(outcome.Failure.Case.Steps) > longestFailure {
				t.Errorf("it is shrunk only to %s", outcome.Failure.Result.Call)
			}
			for _, smaller := range neighbouringCases(outcome.Failure.Case) {
				c, _ := right.Answer(t.Context(), smaller)
				if got, _ := wrong.Judge(t.Context(), c); got.Verdict != result.AC {
					t.Errorf("%s fails too", got.Call)
				}
			}
		})
	}
}
