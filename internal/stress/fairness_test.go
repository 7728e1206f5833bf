package stress_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/stress"
	"github.com/judge/judge/internal/util/testenv"
)

// trial is a problem called p with a reference, and a submission to it.
type trial struct {
	engine  *engine.Engine
	problem *problem.Problem
	handIn  *submission.Submission
}

func newTrial(t *testing.T, spec, suffix, reference, mine string) trial {
	dir := t.TempDir()
	for name, data := range map[string]string{
		"problems/p.yaml":            spec,
		"reference/p/right" + suffix: reference,
		"mine" + suffix:              mine,
		"generator.py":               "print(1)",
	} {
		file := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file, []byte(data), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	e := must[*engine.Engine](t)(engine.New(engine.Config{}))
	t.Cleanup(func() { e.Close() })
	return trial{
		e, must[*problem.Problem](t)(problem.LoadFile(filepath.Join(dir, "problems/p.yaml"))),
		must[*submission.Submission](t)(submission.Open(filepath.Join(dir, "mine"+suffix))),
	}
}

func (r trial) oracle(t *testing.T) *stress.Oracle {
	oracle := must[*stress.Oracle](t)(stress.NewOracle(t.Context(), r.engine, r.problem))
	t.Cleanup(oracle.Close)
	return oracle
}

func (r trial) search(t *testing.T) stress.Outcome {
	subject := must[*engine.Session](t)(r.engine.Open(t.Context(), r.problem, r.handIn, ""))
	defer subject.Close()
	options := stress.Options{Seed: 1, Time: time.Hour, Inputs: 20}
	return must[stress.Outcome](t)(r.oracle(t).Search(t.Context(), subject, options))
}

const digit = "functions: [{name: f, returns: int, raises: true, params: [{name: n, type: int, range: [-2, 2]}]}]\n"

func TestOnlyAWrongSolutionIsBlamed(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	const list = "functions: [{name: f, returns: int, " +
		"params: [{name: xs, type: list<int>, length: [0, 2], items: {range: [0, 2]}}]}]\n"
	const refusal = digit + "samples: [{args: [-1], raises: {}}, {args: [1], returns: 1}]"
	for _, test := range []struct {
		name, spec, suffix, reference, mine string
		wrong                               bool
	}{
		{
			name:      "prints that some cases judge",
			spec:      digit + "samples: [{args: [1], returns: 1, prints: one}, {args: [2], returns: 2}]",
			suffix:    ".py",
			reference: "def f(n):\n print('one' if n == 1 else 'debug')\n return n",
			mine:      "def f(n):\n if n == 1: print('one')\n return n",
		},
		{
			name:      "prints that every case judges",
			spec:      digit + "samples: [{args: [1], returns: 1, prints: one}]",
			suffix:    ".py",
			reference: "def f(n):\n print('one')\n return n",
			mine:      "def f(n):\n if n == 1: print('one')\n return n",
			wrong:     true,
		},
		{
			name: "changes that some cases judge",
			spec: list + "samples: [{args: [[1]], returns: 1, changes: {xs: [1]}}, " +
				"{args: [[2, 1]], returns: 2}]",
			suffix:    ".py",
			reference: "def f(xs):\n xs.sort()\n return len(xs)",
			mine:      "def f(xs): return len(xs)",
		},
		{
			name:      "a crash where any error will do",
			spec:      refusal,
			suffix:    ".py",
			reference: "def f(n):\n if n < 0: raise ValueError(n)\n return n * n // n",
			mine:      "def f(n):\n if n < 0: raise ValueError(n)\n return n",
		},
		{
			name:   "a panic where any error will do",
			spec:   refusal,
			suffix: ".go",
			reference: "package p\nimport \"fmt\"\n" +
				"func f(n int) (int, error) { if n < 0 { return 0, fmt.Errorf(\"%d\", n) }; return n * n / n, nil }",
			mine: "package p\nimport \"fmt\"\n" +
				"func f(n int) (int, error) { if n < 0 { return 0, fmt.Errorf(\"%d\", n) }; return n, nil }",
		},
		{
			name:      "an error that is missed",
			spec:      refusal,
			suffix:    ".py",
			reference: "def f(n):\n if n < 0: raise ValueError(n)\n return n",
			mine:      "def f(n):\n if n == -1: raise ValueError(n)\n return n",
			wrong:     true,
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			outcome := newTrial(t, test.spec, test.suffix, test.reference, test.mine).search(t)
			if (outcome.Failure != nil) != test.wrong {
				t.Errorf("%+v", outcome.Failure)
			}
		})
	}
}

func TestProblemsWhoseCasesBringMoreAreRefused(t *testing.T) {
	t.Parallel()
	for _, spec := range []string{
		digit + "compare: icpc\n" +
			"samples: [{args: [1], returns: 1, prints: '1', checker_args: [float_tolerance, '0.1']}]",
		"generator: generator.py\ncompare: icpc\n" +
			"samples: [{input: '1', output: '1', checker_args: [float_tolerance, '0.1']}]",
		"generator: generator.py\nsamples: [{input: '1', output: '1', argv: [x]}]",
		"generator: generator.py\nsamples: [{input: '1', output: '1', files: {a.txt: x}}]",
		"generator: generator.py\ninteractor: generator.py\nsamples: [{input: '1', output: secret}]",
	} {
		r := newTrial(t, spec, ".py", "def f(n): return n", "pass")
		oracle, err := stress.NewOracle(t.Context(), r.engine, r.problem)
		if _, refused := errors.AsType[*engine.UsageError](err); !refused {
			t.Errorf("%s: %v", spec, err)
			must[*stress.Oracle](t)(oracle, err).Close()
		}
	}
}

func TestASampleIsNotShrunkWithoutItsFiles(t *testing.T) {
	t.Parallel()
	const spec = "functions: [{name: f, returns: int, params: [{name: n, type: int}]}, " +
		"{name: g, returns: int}]\n" +
		"samples: [{call: f, args: [5], files: {a.txt: x}, returns: 5}, {call: g, returns: 0}]"
	const reference = "def f(n): return n\ndef g(): return 0"
	const mine = "def f(n): return len(open('a.txt').read())\ndef g(): return 0"
	outcome := newTrial(t, spec, ".py", reference, mine).search(t)
	if outcome.Failure == nil || len(outcome.Failure.Case.Files) != 1 || outcome.Minimal {
		t.Errorf("%+v", outcome.Failure)
	}
}

func TestAHiddenSetIsWithheldInAnyOrder(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	const spec = "functions: [{name: f, returns: int, " +
		"params: [{name: s, type: set<int>, length: 2, items: {range: [1, 2]}}]}]\n" +
		"hidden: [{args: [[1, 2]], returns: 2}]"
	outcome := newTrial(t, spec, ".py", "def f(s): return 2", "def f(s): return 0").search(t)
	if outcome.Failure != nil || !outcome.Withheld {
		t.Errorf("%+v", outcome.Failure)
	}
}

func TestAHiddenCaseIsNoExampleOfADoubt(t *testing.T) {
	t.Parallel()
	const right = "def f(n): return n * n // n"
	outcome := newTrial(t, digit+"hidden: [{args: [0], returns: 0}]", ".py", right, right).search(t)
	if outcome.Doubts != 1 || outcome.Doubt != nil {
		t.Errorf("%+v", outcome)
	}
}

func TestAnInputThatCannotBeSavedIsStillExplained(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	r := newTrial(t, "generator: generator.py\nsamples: [{input: '0', output: ''}]", ".py",
		"import sys\nsys.stdout.buffer.write(b'\\xff' * int(input()))", "pass")
	if found, err := r.oracle(t).Explain(t.Context(), r.handIn, ""); err != nil || found == nil || found.Case != "" {
		t.Errorf("%+v, %v", found, err)
	}
}

func TestATypeIsNotGuessedForAnErrorThatHasNone(t *testing.T) {
	t.Parallel()
	const samples = "samples: [{args: [-1], raises: {type: ValueError}}, {args: [0], raises: {type: KeyError}}]"
	p := newTrial(t, digit+samples, ".py", "pass", "pass").problem
	if known := p.KnownError(p.Functions[0], nil, "zero"); known != nil {
		t.Errorf("%+v", known)
	}
	if known := p.KnownError(p.Functions[0], []string{"KeyError"}, "zero"); known != p.Cases[1].Raises {
		t.Errorf("%+v", known)
	}
}
