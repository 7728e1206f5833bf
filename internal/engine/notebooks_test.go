package engine_test

import (
	"encoding/json"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/problem"
)

// notebookOf returns a notebook that has a cell of Markdown, and then some cells of code.
func notebookOf(markdown string, sources ...string) string {
	cells := []map[string]string{{"cell_type": "markdown", "source": markdown}}
	for _, source := range sources {
		cells = append(cells, map[string]string{"cell_type": "code", "source": source})
	}
	data, _ := json.Marshal(map[string]any{"cells": cells}) // it holds only strings
	return string(data)
}

// filesOf returns a submission, given each file's name and then its contents.
func filesOf(namesAndContents ...string) *submission.Submission {
	var files []submission.File
	for i := 0; i < len(namesAndContents); i += 2 {
		files = append(files, submission.File{Name: namesAndContents[i], Data: []byte(namesAndContents[i+1])})
	}
	return submission.FromFiles(files[0].Name, files)
}

func TestNotebooksAreJudgedAsTheirCode(t *testing.T) {
	const double = "def double(n):\n    return 2 * n"
	const setUp = "%matplotlib inline\n!pip install x\nfrom IPython.display import HTML\ndisplay(HTML('a'))"
	course := problem.NewCourse(fstest.MapFS{
		"problems/call.yaml": {Data: []byte(
			"functions: [{name: double, params: [{name: n, type: int}], returns: int}]\n" +
				"samples: [{args: [2], returns: 4}]")},
		"problems/program.yaml": {Data: []byte(`samples: [{input: "2\n", output: "4\n"}]`)},
		"problems/suite.yaml": {Data: []byte(
			"solution: twice.py\nsuites: [{runner: unittest, files: [test_twice.py], sample: true}]")},
		"reference/suite/twice.py": {Data: []byte(double)},
		"test_twice.py": {Data: []byte("import unittest, twice\nclass T(unittest.TestCase):\n" +
			"    def test_two(self):\n        self.assertEqual(twice.double(2), 4)\n")},
	})
	right := notebookOf("", setUp, double)
	crashes := notebookOf("", "%pwd", "def double(n):\n    return n // 0")
	unparsable := notebookOf("", "%pwd", "x = 1\ndef double(n)")
	program := notebookOf("", "import random\nrandom.random()", "print(2 * int(input()))")
	for name, c := range map[string]struct {
		problem string
		files   *submission.Submission
		verdict result.Verdict
		shown   string
	}{
		"call":              {"call", filesOf("hw.ipynb", right), result.AC, ""},
		"crash":             {"call", filesOf("hw.ipynb", crashes), result.RE, `"hw.ipynb", cell 3, line 2, in double`},
		"syntax":            {"call", filesOf("hw.ipynb", unparsable), result.CE, `"hw.ipynb", cell 3, line 2`},
		"suite":             {"suite", filesOf("hw.ipynb", right), result.AC, ""},
		"crash in a suite":  {"suite", filesOf("hw.ipynb", crashes), result.RE, `"hw.ipynb", cell 3, line 2`},
		"syntax in a suite": {"suite", filesOf("hw.ipynb", unparsable), result.CE, `"hw.ipynb", cell 3, line 2`},
		"program":           {"program", filesOf("hw.ipynb", program), result.AC, ""},
		"large outputs": {"call", filesOf("hw.ipynb", notebookOf(strings.Repeat("x", 2<<20), double)),
			result.AC, ""},
		"large code": {"call", filesOf("hw.ipynb", notebookOf("", strings.Repeat("x = 1\n", 50_000))),
			result.CE, "larger than the limit"},
		"no code":       {"call", filesOf("hw.ipynb", notebookOf("a")), result.CE, "hw.ipynb has no Python"},
		"damaged":       {"call", filesOf("hw.ipynb", right[:30]), result.CE, "hw.ipynb is a damaged notebook"},
		"script counts": {"call", filesOf("hw.ipynb", crashes, "mine.py", double), result.AC, ""},
		"stray":         {"call", filesOf("Untitled.ipynb", "", "hw.ipynb", right), result.AC, ""},
		"in a folder":   {"call", filesOf("a/hw.ipynb", crashes, "a/b.py", "x = 1"), result.RE, `"a/hw.ipynb", cell 3`},
		"library's name": {"program", filesOf("main.ipynb", program, "random.ipynb", notebookOf("", "1 / 0")),
			result.AC, ""},
		"helper": {"program",
			filesOf("hw.ipynb", notebookOf("", "from util import double\nprint(double(int(input())))"),
				"util.py", double), result.AC, ""},
		"another language": {"program", filesOf("plots.ipynb", crashes, "main.js", "console.log(4)"), result.AC, ""},
	} {
		t.Run(name, func(t *testing.T) {
			p := need[*problem.Problem](t)(course.Load(c.problem))
			r := judge(t, engineAt(t, ""), p, c.files)
			wantVerdict(t, p, r, c.verdict)
			screen := shown(p, r, true)
			if !strings.Contains(screen, c.shown) || strings.Contains(screen, "hw.py") {
				t.Errorf("want %q, and no script, in:\n%s", c.shown, screen)
			}
		})
	}
}
