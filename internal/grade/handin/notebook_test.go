package handin

import (
	"fmt"
	"strings"
	"testing"

	"github.com/judge/judge/internal/problem"
)

func TestNotebooksAreMatchedByTheirCode(t *testing.T) {
	notebook := func(code string) string {
		picture := strings.Repeat("A", maxScanned)
		return fmt.Sprintf(`{"cells": [{"outputs": [%q], "cell_type": "code", "source": %q}]}`, picture, code)
	}
	for name, c := range map[string]struct {
		problems []*problem.Problem
		files    tree
		want     string
	}{
		"by function": {both, tree{"q1.ipynb": notebook(gcd), "q2.ipynb": notebook(sum)}, "q2.ipynb | q1.ipynb"},
		"exported":    {nil, tree{"w.ipynb": notebook(sum), "w.py": sum}, "w.py | two-sum: chose w.py over w.ipynb"},
		"helper":      {nil, tree{"w.ipynb": notebook("import u\n" + sum), "u.py": gcd}, "hand-in[u.py w.ipynb]"},
		"library's name": {nil, tree{"w.py": "import numpy\n" + sum, "numpy.ipynb": notebook("x = 1")},
			"w.py | not used: numpy.ipynb"},
		"beside a program": {stdin, tree{"a.ipynb": notebook("x = 1"), "b.js": "x"},
			"b.js | echo: chose b.js over a.ipynb"},
		"empty": {stdin, tree{"Untitled.ipynb": notebook(""), "w.ipynb": notebook("x = 1")},
			"w.ipynb | not used: Untitled.ipynb"},
	} {
		t.Run(name, func(t *testing.T) {
			files := tree{"z/.keep": "x"}
			for name, data := range c.files {
				files["s/"+name] = data
			}
			empty := "z" + strings.Repeat(" | -", max(1, len(c.problems))) + " | no files handed in"
			expect(t, files.folder(t), Options{Problems: c.problems}, "s | "+c.want, empty)
		})
	}
}
