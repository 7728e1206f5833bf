package engine_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/sandbox"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/testenv"
)

// activateEnvironment puts a new virtual environment on PATH, and returns its folder of packages. The environment
// also has the packages of the Python that it is made from, which is one that can import some modules.
func activateEnvironment(t *testing.T, modules string) (packages string) {
	t.Helper()
	// Debian's comes first, since it lays out its packages in a way of its own.
	for _, python := range []string{"/usr/bin/python3", "python3"} {
		if exec.Command(python, "-c", "import venv, "+modules).Run() != nil {
			continue
		}
		dir := t.TempDir()
		must(t, exec.Command(python, "-m", "venv", "--without-pip", "--system-site-packages", dir).Run())
		t.Setenv("PATH", filepath.Join(dir, "bin")+string(os.PathListSeparator)+os.Getenv("PATH"))
		return need[[]string](t)(filepath.Glob(filepath.Join(dir, "lib", "python*", "site-packages")))[0]
	}
	testenv.Lacking(t, "no python3 can import "+modules)
	return ""
}

// freshEngine returns an engine that has not looked for its toolchains yet.
func freshEngine(t *testing.T, level sandbox.Level) *engine.Engine {
	t.Helper()
	e, err := engine.New(engine.Config{Isolation: level, Jobs: 1})
	if err != nil {
		testenv.LackingLevel(t, string(level), err)
	}
	t.Cleanup(func() { must(t, e.Close()) })
	return e
}

func installPackage(t *testing.T, packages, name, version, source string) {
	t.Helper()
	testenv.WriteTree(t, packages, map[string]string{
		name + "/__init__.py":                        source,
		name + "-" + version + ".dist-info/METADATA": "Name: " + name + "\nVersion: " + version + "\n",
	})
}

func TestPackagesComeFromTheActiveEnvironment(t *testing.T) {
	packages := activateEnvironment(t, "json")
	installPackage(t, packages, "tally", "1.2", "import os, tally_base\nloaded_by = os.getpid()\nseen = []\n")
	installPackage(t, packages, "tally_base", "1.0", "")
	installPackage(t, packages, "unlisted", "1.0", "")
	installPackage(t, packages, "faulty", "1.0", "raise OSError('no licence')")
	// The way to the interpreter leads into a folder that no sandbox has, as after "../python3 -m venv".
	python := filepath.Join(packages, "../../../bin/python3")
	detour := t.TempDir() + strings.Repeat("/..", 20) + need[string](t)(filepath.EvalSymlinks(python))
	must(t, os.Remove(python))
	must(t, os.Symlink(detour, python))

	const cases = "samples: [{input: '', output: '1'}, {input: '', output: '1'}]"
	p := parseProblem(t, "packages: [tally]\n"+cases)
	counts := submission.FromSource("a.py", "import tally\ntally.seen.append(0)\nprint(len(tally.seen))")
	for _, level := range sandbox.Levels() {
		t.Run(string(level), func(t *testing.T) {
			r := judge(t, freshEngine(t, level), p, counts)
			wantVerdict(t, p, r, result.AC)
			if !strings.HasSuffix(r.Toolchain, ", tally 1.2") {
				t.Errorf("the toolchain is %q", r.Toolchain)
			}
		})
	}

	e := freshEngine(t, "")
	isWarm := submission.FromSource("a.py", "import os, tally\nprint(int(tally.loaded_by != os.getpid()))")
	wantVerdict(t, p, judge(t, e, p, isWarm), result.AC)
	wantVerdict(t, p, judge(t, e, p, submission.FromSource("a.py", "import unlisted\nprint(1)")), result.RE)

	for name, want := range map[string]string{"absent": "pip install absent", "faulty": "OSError: no licence"} {
		p := parseProblem(t, "packages: ["+name+"]\n"+cases)
		r := need[*result.Result](t)(e.Judge(t.Context(), p, counts, engine.Options{}))
		wantVerdict(t, p, r, result.JE)
		if !strings.Contains(r.Message, want) || r.MissingToolchain != (name == "absent") {
			t.Errorf("%s: %+v", name, r.Overall)
		}
	}

	must(t, os.RemoveAll(filepath.Join(packages, "tally-1.2.dist-info")))
	installPackage(t, packages, "tally", "1.3", "seen = []\n")
	if r := judge(t, e, p, counts); !strings.HasSuffix(r.Toolchain, ", tally 1.3") {
		t.Errorf("after an upgrade, the toolchain is %q", r.Toolchain)
	}
}

func TestNumpyValuesStandForPlainOnes(t *testing.T) {
	activateEnvironment(t, "numpy")
	e := freshEngine(t, "")
	var spec, source, samples, want strings.Builder
	spec.WriteString("packages: [numpy]\nfunctions:\n")
	source.WriteString("import numpy as np\n")
	for _, c := range []struct{ name, kind, expected, returned, verdict string }{
		{"whole", "int", "3", "np.arange(3).sum()", "AC"},
		{"single", "float", "0.5", "np.float32(0.5)", "AC"},
		{"extended", "list<float>", "[0.5]", "np.array([0.5], np.longdouble)", "AC"},
		{"truth", "bool", "true", "np.arange(3).any()", "AC"},
		{"grid", "list<list<int>>", "[[0, 1], [2, 3]]", "np.arange(4).reshape(2, 2)", "AC"},
		{"words", "list<string>", "[a, b]", "np.array(['a', 'b'])", "AC"},
		{"counts", "map<int,int>", "{7: 2}", "dict(zip(*np.unique([7, 7], return_counts=True)))", "AC"},
		{"other_number", "int", "3", "np.int64(4)", "WA"},
		{"float_for_int", "int", "3", "np.float32(3)", "WA"},
		{"truth_for_int", "int", "1", "np.True_", "WA"},
		{"array_for_int", "int", "3", "np.array([3])", "WA"},
		{"date_for_int", "int", "3", "np.datetime64(3, 'ns')", "WA"},
		{"masked", "list<int>", "[1, 2]", "np.ma.array([1, 2], mask=[0, 1])", "WA"},
	} {
		spec.WriteString("- {name: " + c.name + ", params: [], returns: '" + c.kind + "'}\n")
		samples.WriteString("- {name: " + c.name + ", call: " + c.name + ", args: [], returns: " + c.expected + "}\n")
		source.WriteString("def " + c.name + "():\n    return " + c.returned + "\n")
		want.WriteString(c.name + "=" + c.verdict + " ")
	}
	p := parseProblem(t, spec.String()+"samples:\n"+samples.String())
	wantTests(t, judge(t, e, p, submission.FromSource("a.py", source.String())), want.String())

	// Each case fails, and so shows what it drew.
	p = parseProblem(t, "packages: [numpy]\nsamples: [{input: '', output: x}, {input: '', output: x}]")
	draws := "import random, sys, numpy\nsys.exit(str(%s.random()))"
	for _, module := range []string{"random", "numpy.random"} {
		r := judge(t, e, p, submission.FromSource("a.py", strings.Replace(draws, "%s", module, 1)))
		first, second := r.Cases[0].Trace+r.Cases[0].Prints, r.Cases[1].Trace+r.Cases[1].Prints
		if first == second || !strings.Contains(first, ".") {
			t.Errorf("with %s, the cases drew %q and %q", module, first, second)
		}
	}
}

func TestASuiteCanPlotATable(t *testing.T) {
	testenv.Slow(t)
	activateEnvironment(t, "pandas, matplotlib")
	const solution = "import pandas, matplotlib.pyplot as plt\n" +
		"def draw():\n    pandas.Series([1, 2]).plot(title='Sales')\n    plt.savefig('a.png')\n    plt.show()\n"
	p := need[*problem.Problem](t)(problem.NewCourse(fstest.MapFS{
		"problems/p.yaml": {Data: []byte("packages: [pandas, matplotlib]\nsolution: chart.py\nlimits: {time: 10s}\n" +
			"suites: [{runner: unittest, files: [test_chart.py], sample: true}]")},
		"reference/p/chart.py": {Data: []byte(solution)},
		"test_chart.py": {Data: []byte("import os, unittest, chart\nclass T(unittest.TestCase):\n" +
			"    def test_draw(self):\n        chart.draw()\n        self.assertTrue(os.path.getsize('a.png'))\n")},
	}).Load("p"))
	wantVerdict(t, p, judge(t, freshEngine(t, ""), p, submission.FromSource("mine.py", solution)), result.AC)
}

func TestWhatAPackagePrintsAsItLoadsIsNoPartOfACase(t *testing.T) {
	packages := activateEnvironment(t, "json")
	// It keeps the first stream, as a logger would.
	installPackage(t, packages, "chatty", "1.0",
		"import sys\nkept = sys.stdout\nprint('ready')\nprint('loading', end='')\nsys.stderr.write('...')\n")
	e := freshEngine(t, "")
	for spec, source := range map[string]string{
		"samples: [{input: '', output: '1'}]": "print(1)",
		javaScriptDoubleSpec:                  "def double(n): return 2 * n",
	} {
		p := parseProblem(t, "packages: [chatty]\n"+spec)
		wantVerdict(t, p, judge(t, e, p, submission.FromSource("a.py", "import chatty\n"+source)), result.AC)
	}
}
