package scaffold

import (
	"archive/zip"
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/testenv"
)

type tree = map[string]string

const (
	plainTest = "\ndef test_it():\n    assert f()\n"
	testCase  = "\nclass It(unittest.TestCase):\n    def test_it(self): pass\n"
	docstring = "def f():\n    '''\n    >>> f()\n    1\n    '''\n"
	nodeTest  = "const test = require('node:test');\n"
)

func paths(list string) []string { return strings.Fields(list) }

// writeFrom runs WriteFromTests in a new folder that has some files, for the course in its subfolder "course".
func writeFrom(t *testing.T, files tree, tests Tests) (*Written, error) {
	t.Helper()
	dir := t.TempDir()
	testenv.WriteTree(t, dir, files)
	t.Chdir(dir)
	return WriteFromTests(Options{ID: "task", Course: "course"}, tests)
}

func TestWhatIsToldFromTheFiles(t *testing.T) {
	for _, row := range []struct {
		label string
		files tree
		tests Tests
		// want has the runner, the solution, the suite's files and the packages, as the spec is loaded.
		want string
	}{{
		"the one import that is neither Python's nor a package, in a file saved on Windows",
		tree{"check.py": "\ufeffimport bank as b, os\r\nimport numpy as np\r\n" + plainTest, "conftest.py": ""},
		Tests{Paths: paths("check.py")}, "pytest bank.py [check.py conftest.py] numpy",
	}, {
		"the import that the tests are named after, and not the reference's name",
		tree{"two_fer_test.py": "import unittest, extra\nfrom two_fer import (\n f,\n)" + testCase, "example.py": ""},
		Tests{Paths: paths("two_fer_test.py"), Reference: "example.py"}, "unittest two_fer.py [two_fer_test.py]",
	}, {
		"a module of a package, from a folder of tests",
		tree{"tests/test_a.py": "from bank import wallet\nimport tests.util" + plainTest, "tests/util.py": "",
			"bank/wallet.py": ""},
		Tests{Paths: paths("tests"), Reference: "bank/wallet.py"},
		"pytest bank/wallet.py [tests/test_a.py tests/util.py]",
	}, {
		"a wildcard that takes the reference in",
		tree{"test_a.py": "import a" + plainTest, "a.py": docstring},
		Tests{Paths: paths("a.py test_a.py"), Reference: "a.py"}, "pytest a.py [test_a.py]",
	}, {
		"a script that the tests start",
		tree{"test_hi.py": "import subprocess\nRUN = ['python3', 'hi.py']" + plainTest},
		Tests{Paths: paths("test_hi.py")}, "pytest hi.py [test_hi.py]",
	}, {
		"a solution of several files",
		tree{"test_a.py": "import a, b" + plainTest, "mine/a.py": "", "mine/b.py": ""},
		Tests{Paths: paths("test_a.py"), Reference: "mine"}, "pytest  [test_a.py]",
	}, {
		"a helper that lies in the reference's folder",
		tree{"x/test_a.py": "import a, b" + plainTest, "x/a.py": "", "x/b.py": ""},
		Tests{Paths: paths("x/test_a.py x/b.py"), Reference: "x"}, "pytest a.py [b.py test_a.py]",
	}, {
		"a module that a helper loads by name, and imports that are never run",
		tree{"test/test_sum.py": "from kit.load import load\nload('src.total')" + testCase, "src/total.py": "",
			"kit/load.py": "'''Example:\n    import numpy\n'''", "kit/__main__.py": "import django"},
		Tests{Paths: paths("test kit"), Reference: "src/total.py"},
		"unittest src/total.py [kit/__main__.py kit/load.py test/test_sum.py]",
	}, {
		"a reference's folder that the tests import by its name",
		tree{"test_a.py": "from src.a import f\njoin('src', 'a.py')" + plainTest, "src/a.py": ""},
		Tests{Paths: paths("test_a.py"), Reference: "src"}, "pytest src/a.py [test_a.py]",
	}, {
		"the packages of a notebook",
		tree{"test_a.py": "import a" + plainTest,
			"a.ipynb": `{"cells": [{"cell_type": "code", "source": "import matplotlib.pyplot as plt"}]}`},
		Tests{Paths: paths("test_a.py"), Reference: "a.ipynb"}, "pytest a.py [test_a.py] matplotlib",
	}, {
		"jars from another folder, and from the reference's",
		tree{"w/1/SpanTest.java": "import org.junit.Test; class SpanTest { Span s; }", "w/1/rows.txt": "",
			"jars/a.jar": "", "mine/Span.java": "", "mine/javalib/b.jar": ""},
		Tests{Paths: paths("w/1/SpanTest.java w/1/rows.txt jars/a.jar"), Reference: "mine"},
		"junit Span.java [SpanTest.java lib/a.jar lib/b.jar rows.txt]",
	}, {
		"docstrings in the starter and in the reference",
		tree{"hw.py": docstring, "answer.py": docstring},
		Tests{Paths: paths("answer.py hw.py"), Starter: "hw.py", Reference: "answer.py"}, "doctest hw.py [hw.py]",
	}, {
		"examples in a text file",
		tree{"cases.txt": ">>> from digits import f\n>>> f()\n1\n"},
		Tests{Paths: paths("cases.txt")}, "doctest digits.py [cases.txt]",
	}, {
		"the user's word",
		tree{"test_a.py": "import unittest, a" + testCase},
		Tests{Paths: paths("test_a.py"), Runner: "pytest", Solution: "src/a: #.py"}, "pytest src/a: #.py [test_a.py]",
	}, {
		"a Go package, with what go test reads beside it",
		tree{"e/cases_test.go": "package twofer", "e/two_fer_test.go": "package twofer", "e/go.mod": "module twofer",
			"e/testdata/in.txt": ""},
		Tests{Paths: paths("e/cases_test.go e/two_fer_test.go")},
		"go two_fer.go [cases_test.go go.mod testdata/in.txt two_fer_test.go]",
	}, {
		"the class in a Java reference",
		tree{"Checks.java": "import org.junit.Test; class Checks { Span s; }", "Mine.java": "public class Span {}"},
		Tests{Paths: paths("Checks.java"), Reference: "Mine.java"}, "junit Span.java [Checks.java]",
	}, {
		"the class that Java tests are named after",
		tree{"SpanTest.java": "import org.junit.jupiter.api.Test; class SpanTest { Span s; }"},
		Tests{Paths: paths("SpanTest.java")}, "junit Span.java [SpanTest.java]",
	}, {
		"a script above the tests",
		tree{"p/t/a.test.js": nodeTest + "require('../src/lib'); require('./rows.json')", "p/t/rows.json": "[]",
			"p/package.json": "{}"},
		Tests{Paths: paths("p/t/a.test.js p/t/rows.json")}, "node src/lib.js [package.json t/a.test.js t/rows.json]",
	}, {
		"the index of a folder",
		tree{"test/a.js": nodeTest + "require('..')"},
		Tests{Paths: paths("test")}, "node index.js [test/a.js]",
	}} {
		t.Run(row.label, func(t *testing.T) {
			if _, err := writeFrom(t, row.files, row.tests); err != nil {
				t.Fatal(err)
			}
			p, err := problem.NewCourse(os.DirFS("course")).Load("task")
			if err != nil {
				t.Fatal(err)
			}
			var names []string
			for _, file := range p.Suites[0].Files {
				names = append(names, file.Name)
			}
			got := p.Suites[0].Runner + " " + p.Solution + " [" + strings.Join(names, " ") + "]"
			for _, mention := range p.Packages {
				got += " " + mention.Name
			}
			if difference := cmp.Diff(row.want, got); difference != "" {
				t.Errorf("-want +got:\n%s", difference)
			}
		})
	}
}

func TestWarnings(t *testing.T) {
	var jar bytes.Buffer
	archive := zip.NewWriter(&jar)
	if _, err := archive.Create("edu/kit/In.class"); err != nil {
		t.Fatal(err)
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	files := tree{
		"test_a.py": "import kit, src.a" + plainTest, "kit/__init__.py": "from .inner import f",
		"kit/inner.py": "import absent, absent.part", "kit/__main__.py": "import django",
		"test_b.py": "import src.a" + plainTest, "src/a.py": "open('src/rows.csv')",
		"src/rows.csv": "", "src/notes.md": "",
		"ATest.java": "import org.junit.Test;\nimport edu.kit.In;\nimport static org.mock.Mock.*;\nimport p.A;",
		"A.java":     "package p;\nimport java.util.*;", "kit.jar": jar.String(),
	}
	for says, tests := range map[string]Tests{
		"kit/inner.py imports absent.py":          {Paths: paths("test_a.py kit"), Reference: "src/a.py"},
		"move it to suites/task/src/rows.csv":     {Paths: paths("test_b.py"), Reference: "src"},
		"ATest.java imports from org.mock, which": {Paths: paths("ATest.java kit.jar"), Reference: "A.java"},
	} {
		t.Run(says, func(t *testing.T) {
			written, err := writeFrom(t, files, tests)
			if err != nil {
				t.Fatal(err)
			}
			if len(written.Warnings) != 1 || !strings.Contains(written.Warnings[0], says) {
				t.Errorf("the warnings are %q", written.Warnings)
			}
		})
	}
}

func TestRefusalsWriteNothing(t *testing.T) {
	files := tree{
		"test_a.py": "import a" + plainTest, "test_x.py": "import a, b" + plainTest, "a.py": "", "a_test.go": "",
		"jest.test.js": "describe('a', () => {})", "checks.go": `import "testing"`, ".hidden.py": "", "empty/.keep": "",
		"whole/test_a.py": "import a, other" + plainTest, "whole/a.py": "",
	}
	for says, tests := range map[string]Tests{
		"cannot read absent.py: no such file":         {Paths: paths("absent.py")},
		"the folder empty has no files":               {Paths: paths("empty")},
		".hidden.py has the name of a hidden file":    {Paths: paths("test_a.py .hidden.py")},
		"/dev/null is neither":                        {Paths: paths("/dev/null")},
		"found no tests in a.py":                      {Paths: paths("a.py")},
		"tests for Jest or Mocha":                     {Paths: paths("jest.test.js")},
		"ends in _test.go":                            {Paths: paths("checks.go")},
		"test_a.py is for pytest and a_test.go is":    {Paths: paths("test_a.py a_test.go")},
		`did you mean "pytest"`:                       {Paths: paths("test_a.py"), Runner: "pytests"},
		"tests that the runner go could run":          {Paths: paths("test_a.py"), Runner: "go"},
		"they import a.py and b.py":                   {Paths: paths("test_x.py")},
		"a.py is among the tests":                     {Paths: paths("whole")},
		"checks.go has no source in python":           {Paths: paths("test_a.py"), Reference: "checks.go"},
		"--solution must be a path":                   {Paths: paths("test_a.py"), Solution: "../a.py"},
		"the solution a is not the name of a file in": {Paths: paths("test_a.py"), Solution: "a"},
	} {
		t.Run(says, func(t *testing.T) {
			_, err := writeFrom(t, files, tests)
			if err == nil || !strings.Contains(err.Error(), says) {
				t.Errorf("the error is %v", err)
			}
			if _, err := os.Stat("course"); err == nil {
				t.Error("the course was made")
			}
		})
	}
}
