package mutate

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"testing"
)

func function(body string) string {
	return "package p\n\nfunc f(a, b int, x float64, s string, xs []int, ok bool) int {\n" + body + "\nreturn a\n}\n"
}

func mutantsOf(t *testing.T, source string, skipMain bool) []Mutant {
	t.Helper()
	mutants, err := Go(map[string]string{"p.go": source}, skipMain)
	if err != nil {
		t.Fatal(err)
	}
	return mutants
}

func typeCheck(source string) error {
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, "p.go", source, 0)
	if err == nil {
		_, err = new(types.Config).Check("p", positions, []*ast.File{file}, nil)
	}
	return err
}

func TestChangesAreMadeOnceAndCompile(t *testing.T) {
	for body, wanted := range map[string][]string{
		"a = a + b*2":     {"a = a - b*2", "a = a + b/2", "a = a + b*3", "a = a + b*1", ""},
		"a = (a + 1) % b": {"a = (a + 1)", "a = (a + 1) / b"},
		"a = b-0 + a/1 + xs[0]": {
			"a = b-(-1) + a/1 + xs[0]", "a = b-0 + a/2 + xs[0]", "a = b-0 + a/1 + xs[1]",
		},
		"a += b":       {"a -= b", "a = b"},
		"a++":          {"a--", ""},
		`s += s + "-"`: {`s = s + "-"`, `s += "-" + s`, `s += s + ""`, `s += s + "-x"`},
		"x = 0.5":      {"x = 1.0", "x = 0.25"},
		"ok = s[0] == 'b' || true": {
			"ok = s[0] == 'a' || true", "ok = s[0] == 'b' || false", "ok = s[0] == 'b' && true",
		},
		"a = min(a, -b)": {"a = max(a, -b)", "a = min(a, b)"},
		"xs = xs[a:]":    {"xs = xs[a+1:]", "xs = xs[a-1:]", "xs = xs[a:len(xs)-1]"},
		"a = xs[b]":      {"a = xs[b+1]", "a = xs[b-1]"},
		"c := a < b\nif c && !ok {\na++\n}": {
			"c := a <= b", "if true {", "if false {", "if !(c && !ok) {", "if c {", "if !ok {", "if c && ok {",
		},
		"for i := a; i < b; i++ {\nbreak\n}": {
			"for i := a+1; i < b; i++ {", "for i := a; i < b-1; i++ {", "for i := a; false; i++ {", "continue",
		},
		"for _, v := range xs {\na = v\n}": {"for _, v := range xs[1:] {", "for _, v := range xs[:len(xs)-1] {", ""},
		"switch {\ncase ok:\nreturn b\n}":  {"case !(ok):", ""},
	} {
		var lines, sources []string
		for _, m := range mutantsOf(t, function(body), false) {
			before, after := m.Lines()
			if err := typeCheck(m.Source()); err != nil {
				t.Errorf("%q to %q does not compile: %v", before, after, err)
			} else if line := strings.Split(function(body), "\n")[m.Line-1]; line != before {
				t.Errorf("line %d is %q, not %q", m.Line, line, before)
			} else if slices.Contains(sources, m.Source()) {
				t.Errorf("%q is made twice", after)
			}
			lines = append(lines, after)
			sources = append(sources, m.Source())
		}
		for _, want := range wanted {
			if !slices.Contains(lines, want) {
				t.Errorf("%q does not become %q, only %q", body, want, lines)
			}
		}
	}
}

func TestAChangeThatChangesNothingIsNoMutant(t *testing.T) {
	for _, m := range mutantsOf(t, function(`s = s + s`), false) {
		if before, after := m.Lines(); before == after {
			t.Errorf("%q counts as changed", after)
		}
	}
}

func TestImportsAndMainAreLeftAlone(t *testing.T) {
	const source = "package main\n\nimport \"fmt\"\n\nfunc main() { fmt.Println(1) }\n"
	if mutants := mutantsOf(t, source, true); len(mutants) != 0 {
		t.Errorf("%d mutants of imports and main", len(mutants))
	}
	mutants := mutantsOf(t, source, false)
	if len(mutants) != 3 || !strings.Contains(mutants[0].Source(), "if false { fmt.Println(1) }") {
		t.Errorf("want the print dropped with its import in use, and its constant changed twice: %v", mutants)
	}
}

func TestTooManyMutantsAreRefused(t *testing.T) {
	source := "package p\nvar table = []int{" + strings.Repeat("1,", MaxMutants) + "}"
	if _, err := Go(map[string]string{"p.go": source}, false); err == nil || !strings.Contains(err.Error(), "limit") {
		t.Errorf("error = %v", err)
	}
}
