package web

import (
	"strings"
	"testing"
)

func TestChangesKeepTheColoursOfTheWholeFile(t *testing.T) {
	opening := "/*\n" + strings.Repeat("words\n", 9)
	before := sourceFile{Name: "a.c", Text: opening + "*/\nreturn a < b;"}
	after := sourceFile{Name: "a.c", Text: opening + "*/\nreturn a > b;\n"}
	var got string
	for _, line := range changedLines(before, after) {
		got += line.Kind + " " + string(line.Text.HTML())
	}
	for _, want := range []string{
		"gap from line 9\n", `same <span class="comment">words`,
		`removed <span class="keyword">return</span> a <mark>&lt;</mark> b;`,
		`added <span class="keyword">return</span> a <mark>&gt;</mark> b;`,
	} {
		if !strings.Contains(got, want) {
			t.Errorf("%q is not in\n%s", want, got)
		}
	}
	if len(changedLines(sourceFile{}, after)) != 13 || len(changedLines(before, sourceFile{})) != 13 {
		t.Error("a file that is new or gone lacks some lines")
	}
}

func TestVeryManyLinesAreNotCompared(t *testing.T) {
	earlier := map[string]sourceFile{"a.py": {Text: strings.Repeat("\n", comparedLines)}, "b.py": {Text: "1\n"}}
	later := map[string]sourceFile{"a.py": {Text: "a\n"}, "b.py": {Text: "2\n"}}
	changed := compareFiles(earlier, later)
	if len(changed[0].Lines) > 0 || !strings.Contains(changed[0].Remark, "too many lines") {
		t.Errorf("a.py has %d lines, and the remark %q", len(changed[0].Lines), changed[0].Remark)
	}
	if len(changed[1].Lines) != 3 {
		t.Errorf("b.py has %v", changed[1].Lines)
	}
}
