package mutate

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/util/testenv"
)

func TestMain(m *testing.M) { os.Exit(testenv.Run(m, func() {})) }

func newEngine(t *testing.T) *engine.Engine {
	t.Helper()
	testenv.NeedTool(t, "python3")
	e, err := engine.New(engine.Config{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { e.Close() })
	return e
}

// pythonChanges has some source, with lines that its mutants must have. A line that is dropped is "".
var pythonChanges = map[string][]string{
	"a = (a + 1) % b":      {"a = (a - 1) % b", "a = (a + 2) % b", "a = (a + 1) // b", "a = (a + 1)", ""},
	"a = 'é' in s or b":    {"a = 'é' not in s or b", "a = 'éx' in s or b", "a = '' in s or b", "a = b"},
	"a += -b":              {"a -= -b", "a = -b", "a += b"},
	`s = s + "-"`:          {`s = "-" + s`},
	"s = f'{a - b}!'":      {"s = f'{a + b}!'", "s = f'{a - b}!x'"},
	"a = min(0.5, abs(b))": {"a = max(0.5, abs(b))", "a = min(1.0, abs(b))", "a = min(0.5, b)"},
	"xs = xs[a:]":          {"xs = xs[a + 1:]", "xs = xs[a - 1:]", "xs = xs[a:-1]"},
	"xs = xs[:]":           {"xs = xs[1:]", "xs = xs"},
	"a.items = xs.copy()":  {"a.items = xs", ""},
	"a.left = xs[b]":       {"a.right = xs[b]", "a.left = xs[b + 1]"},
	"if a < b and not s and b is not None: a = 1": {
		"if True: a = 1", "if False: a = 1", "if not s and b is not None: a = 1", "if a < b and b is not None: a = 1",
		"if a < b and not s: a = 1", "if a <= b and not s and b is not None: a = 1",
		"if a < b or not s and b is not None: a = 1", "if a < b and s and b is not None: a = 1",
	},
	"a = (b  # b - 1\n         * a)":    {"+ a)"},
	"for a in range(b): break":          {"for a in range(b - 1): break", "for a in range(b): continue"},
	"xs = [x for x in xs if x]":         {"xs = [x for x in list(xs)[1:] if x]", "xs = [x for x in xs if not (x)]"},
	"while a < b:\n        return True": {"while a < b - 1:", "while False:", "return False", "pass"},
}

func TestPythonChangesAreToTheAuthorsOwnLines(t *testing.T) {
	e := newEngine(t)
	files := map[string]string{}
	names := map[string]string{}
	for body := range pythonChanges {
		names[body] = strings.Repeat("p", len(names)+1) + ".py"
		files[names[body]] = "def f(a, b, s, xs):\n    " + body + "\n    return a\n"
	}
	mutants, err := Python(t.Context(), e, nil, files, false)
	if err != nil {
		t.Fatal(err)
	}
	lines := map[string][]string{}
	var sources []string
	for _, m := range mutants {
		before, after := m.Lines()
		first, _, _ := strings.Cut(before, "\n")
		if line := strings.Split(files[m.File], "\n")[m.Line-1]; line != first {
			t.Errorf("line %d is %q, not %q", m.Line, line, first)
		}
		lines[m.File] = append(lines[m.File], strings.TrimSpace(after))
		sources = append(sources, m.Source())
	}
	for body, wanted := range pythonChanges {
		for _, want := range wanted {
			if !slices.Contains(lines[names[body]], want) {
				t.Errorf("%q does not become %q, only %q", body, want, lines[names[body]])
			}
		}
	}
	list, _ := json.Marshal(sources)
	const compileAll = "import json, sys\nfor s in json.load(sys.stdin.buffer): compile(s, s, 'exec')"
	compile := exec.CommandContext(t.Context(), "python3", "-c", compileAll)
	compile.Stdin = strings.NewReader(string(list))
	if output, err := compile.CombinedOutput(); err != nil {
		t.Errorf("a mutant does not compile: %v\n%s", err, output)
	}
}

func TestPythonThatCannotBeABugIsLeftAlone(t *testing.T) {
	const source = `"""Adds 1."""
import a_module_that_is_not_there
from typing import Literal, Tuple, TypeVar
T = TypeVar("T")
Pair = Tuple[T, T]
class Box:
    __slots__ = ("item",)
    def __init__(self, item: Literal[1]) -> "None":
        self.item = item
def main():
    print(1)
if __name__ == "__main__":
    main()
`
	e := newEngine(t)
	files := map[string]string{"box.py": source, "test_box.py": "print(1)", "notes.txt": "1 +"}
	mutants, err := Python(t.Context(), e, nil, files, true)
	if err != nil || len(mutants) > 0 {
		t.Errorf("got %v, %v", mutants, err)
	}
	// The print is dropped, and its constant is changed twice.
	mutants, err = Python(t.Context(), e, nil, files, false)
	if err != nil || len(mutants) != 3 {
		t.Errorf("with main, got %v, %v", mutants, err)
	}
}

func TestTooManyPythonMutantsAreRefused(t *testing.T) {
	files := map[string]string{"p.py": "table = [" + strings.Repeat("1,", MaxMutants) + "]"}
	if _, err := Python(t.Context(), newEngine(t), nil, files, false); !errors.Is(err, ErrTooMany) {
		t.Errorf("error = %v", err)
	}
}
