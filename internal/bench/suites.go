package main

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"
)

const suiteTests = 50

// suiteWork is a suite of quick tests on a function that adds, in one runner.
type suiteWork struct {
	runner, against string
	// needs is a command that fails where the runner is not installed.
	needs []string
	// solution has a %d for the constant that each edit changes.
	solutionName, solution string
	// tests has a %s for the tests, and test has the verbs for one test's number and the sum that it expects.
	testsName, tests, test string
	// others has further files that the bare runner needs, and bare its commands.
	others map[string]string
	bare   [][]string
}

// debianJUnit is the class path of Debian's JUnit 4, which starts faster than JUnit 5 and so is the harder rival.
const debianJUnit = "/usr/share/java/junit4.jar:/usr/share/java/hamcrest.jar"

var suiteWorks = []suiteWork{
	{
		runner: "pytest", against: "`pytest`", needs: []string{"python3", "-c", "import pytest"},
		solutionName: "adder.py", solution: "def add(a, b):\n    return 0 if a == -%d else a + b\n",
		testsName: "test_adder.py", tests: "from adder import add\n%s",
		test: "def test_%[1]d():\n    assert add(%[1]d, 1) == %[2]d\n",
		bare: [][]string{{"python3", "-m", "pytest", "-q"}},
	},
	{
		runner: "go", against: "`go test`", needs: []string{"go", "version"},
		solutionName: "adder.go",
		solution:     "package adder\nfunc Add(a, b int) int { if a == -%d { return 0 }; return a + b }\n",
		testsName:    "adder_test.go", tests: "package adder\nimport \"testing\"\n%s",
		test:   "func Test%[1]d(t *testing.T) { if Add(%[1]d, 1) != %[2]d { t.Error(\"wrong sum\") } }\n",
		others: map[string]string{"go.mod": "module adder\ngo 1.18\n"},
		bare:   [][]string{{"go", "test"}},
	},
	{
		runner: "junit", against: "`javac` and JUnit 4",
		needs:        []string{"javap", "-cp", debianJUnit, "org.junit.Test"},
		solutionName: "Adder.java",
		solution:     "class Adder { static long add(long a, long b) { return a == -%dL ? 0 : a + b; } }\n",
		testsName:    "AdderTest.java", tests: "import org.junit.*;\npublic class AdderTest {\n%s}\n",
		test: "@Test public void test%[1]d() { Assert.assertEquals(%[2]d, Adder.add(%[1]d, 1)); }\n",
		bare: [][]string{
			{"javac", "-cp", debianJUnit, "Adder.java", "AdderTest.java"},
			{"java", "-cp", ".:" + debianJUnit, "org.junit.runner.JUnitCore", "AdderTest"},
		},
	},
}

func (b *bench) suites() error {
	for _, w := range suiteWorks {
		work := fmt.Sprintf("a newly edited submission, %d tests, `%s` suite", suiteTests, w.runner)
		if exec.Command(w.needs[0], w.needs[1:]...).Run() != nil {
			b.skip(work, "the runner is not installed")
			continue
		}
		if err := b.suite(work, w); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) suite(work string, w suiteWork) error {
	id := "suite-" + w.runner
	folder := id + "/"
	var tests strings.Builder
	for i := range suiteTests {
		fmt.Fprintf(&tests, w.test, i, i+1)
	}
	const spec = "solution: %s\nsuites: [{runner: %s, files: [%s]}]\n"
	files := map[string]string{
		"problems/" + id + ".yaml":               fmt.Sprintf(spec, w.solutionName, w.runner, folder+w.testsName),
		"reference/" + id + "/" + w.solutionName: fmt.Sprintf(w.solution, 1),
		folder + w.testsName:                     fmt.Sprintf(w.tests, tests.String()),
	}
	for name, contents := range w.others {
		files[folder+name] = contents
	}
	if err := b.write(files); err != nil {
		return err
	}
	// The edit reaches the machine code, so no cache can spare either side any work.
	afterEdit := func(run func() error) func() error {
		return func() error {
			edited := fmt.Sprintf(w.solution, time.Now().UnixNano())
			if err := b.write(map[string]string{folder + w.solutionName: edited}); err != nil {
				return err
			}
			return run()
		}
	}
	bare := func() error { return b.runBare(b.path(folder), w.bare) }
	judge := b.judging(id, folder+w.solutionName, 1)
	return b.compare(work, afterEdit(judge), rival{w.against, afterEdit(bare), 1.5})
}

// runBare gives a runner its best conditions: no version manager's shim, no plugins, and its own cache of bytecode.
func (b *bench) runBare(dir string, commands [][]string) error {
	for _, args := range commands {
		command := exec.Command(args[0], args[1:]...)
		if args[0] == "python3" {
			command = exec.Command(realPython(), args[1:]...)
		}
		command.Dir = dir
		command.Env = append(os.Environ(), "PYTEST_DISABLE_PLUGIN_AUTOLOAD=1", "PYTHONDONTWRITEBYTECODE=")
		if err := execute(command); err != nil {
			return err
		}
	}
	return nil
}

// realPython is the interpreter behind python3, which may be a version manager's slow shim.
var realPython = sync.OnceValue(func() string {
	found, _ := exec.Command("python3", "-c", "import sys; print(sys.executable, end='')").Output()
	return string(found) // if it is empty, running it fails
})

// numpyCase sets the whole of judge run, shared out over its cases, against one import.
func (b *bench) numpyCase() error {
	const cases, work = 100, "a case that uses numpy"
	imports := func() error { return execute(exec.Command(realPython(), "-c", "import numpy")) }
	if imports() != nil {
		b.skip(work, "numpy is not installed")
		return nil
	}
	err := b.write(map[string]string{
		"problems/add-arrays.yaml": "packages: [numpy]\n" + addSpec(cases),
		"add_arrays.py":            "import numpy\n\ndef add(a, b):\n    return numpy.array([a, b]).sum()\n",
	})
	if err != nil {
		return err
	}
	times, err := b.race(b.judging("add-arrays", "add_arrays.py", 1), imports)
	if err != nil {
		return err
	}
	b.reportTime(work, times[0]/cases, "`python3 -c \"import numpy\"`", times[1], 0.25)
	return nil
}
