package notebook

import (
	"encoding/json"
	"strings"
	"testing"
)

// scriptOf reads a notebook that has a cell of Markdown, and then some cells of code.
func scriptOf(t *testing.T, sources ...string) *Script {
	t.Helper()
	cells := []map[string]any{{"cell_type": "markdown", "source": "Not code."}}
	for _, source := range sources {
		cells = append(cells, map[string]any{"cell_type": "code", "source": strings.SplitAfter(source, "\n")})
	}
	data, err := json.Marshal(map[string]any{"cells": cells})
	if err != nil {
		t.Fatal(err)
	}
	script, err := Read(data)
	if err != nil {
		t.Fatal(err)
	}
	return script
}

func TestCellsBecomePlainPython(t *testing.T) {
	const unchanged = ""
	for name, c := range map[string]struct{ cell, want string }{
		"magic":              {"%matplotlib inline\nx = 1", "# %matplotlib inline\nx = 1"},
		"shell":              {"!pip install \\\n  numpy\nx = 1", "# !pip install \\\n#   numpy\nx = 1"},
		"quote in a command": {"!echo it's (\n%pwd", "# !echo it's (\n# %pwd"},
		"alone in a block":   {"if x:\n    !ls", "if x:\n    pass  # !ls"},
		"assigned command":   {"names = !ls", "names = []  # !ls"},
		"assigned magic":     {"t = %timeit -o f()", "t = None  # %timeit -o f()"},
		"timed statement":    {"%time x = f()", "x = f()"},
		"timed cell":         {"%%time\nx = 1", "# %%time\nx = 1"},
		"another language":   {"%%bash\necho hi", "# %%bash\n# echo hi"},
		"help":               {"len?", "# len?"},
		"bare magic":         {"pip install numpy", "# pip install numpy"},
		"indented":           {"  x = 1\n  y = 2", "x = 1\ny = 2"},
		"prompts":            {">>> if x:\n...     y = 2", "if x:\n    y = 2"},
		"windows":            {"%pwd\r\nx = 1\r\n", "# %pwd\nx = 1"},
		"remainder":          {"x = (7\n% 2\n!= 0)", unchanged},
		"joined line":        {"x = 7 \\\n% 2", unchanged},
		"long string":        {"s = '''\n%d\n!\nwhy?\n'''", unchanged},
		"question":           {"x = 'why?'  # why?", unchanged},
		"a magic's name":     {"ls = [1]", unchanged},
		"comparison":         {"x != y", unchanged},
	} {
		if c.want == unchanged {
			c.want = c.cell
		}
		_, got, _ := strings.Cut(string(scriptOf(t, c.cell).Bytes()), "# Cell 2\n")
		if got != c.want+"\n" {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestMessagesNameTheCell(t *testing.T) {
	script := scriptOf(t, "%pwd\nx = 1", "", "from __future__ import annotations\ny = (\n]")
	if !strings.HasPrefix(string(script.Bytes()), "from __future__") {
		t.Errorf("the import is not first:\n%s", script.Bytes())
	}
	locate := script.Locator("hw.py", "hw.ipynb")
	for message, want := range map[string]string{
		`File "hw.py", line 6, in f`: `File "hw.ipynb", cell 2, line 2, in f`,
		"hw.py:1: Warning":           "hw.ipynb, cell 4, line 1: Warning",
		"hw.py is too long":          "hw.ipynb is too long",
		"test_hw.py:6 and hw.pyc":    "test_hw.py:6 and hw.pyc",

		"File \"hw.py\", line 10\nSyntaxError: ']' does not match '(' on line 9": "File \"hw.ipynb\", " +
			"cell 4, line 3\n" +
			"SyntaxError: ']' does not match '(' on cell 4, line 2",
	} {
		if got := locate(message); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestOtherFormsOfANotebook(t *testing.T) {
	for name, data := range map[string]string{
		"version 3":       `{"worksheets": [{"cells": [{"cell_type": "code", "input": ["x = 1"]}]}]}`,
		"one string":      `{"cells": [{"cell_type": "raw", "source": "y"}, {"cell_type": "code", "source": "x = 1"}]}`,
		"byte order mark": "\ufeff{\r\n\"cells\": [{\"cell_type\": \"code\", \"source\": \"x = 1\"}]}",
	} {
		script, err := Read([]byte(data))
		if err != nil || !strings.HasSuffix(string(script.Bytes()), "\nx = 1\n") {
			t.Errorf("%s: %v, %v", name, script, err)
		}
	}
}

func TestUnreadableNotebooks(t *testing.T) {
	for data, want := range map[string]string{
		" ":                    "is an empty file",
		"print(1)":             "is not a Jupyter notebook",
		"{}":                   "no list of cells",
		`{"cells": [{"cell_t`:  "cut short",
		`{"cells": 3}`:         "not laid out",
		"{\n<<<<<<< HEAD\n}\n": "line 2 of the file",

		`{"cells": [], "metadata": {"kernelspec": {"language": "R"}}}`: `a notebook in "R"`,
		strings.Repeat(" ", MaxSize+1):                                 "limit of 32 MiB",
	} {
		_, err := Read([]byte(data))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
