package yamledit_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"gopkg.in/yaml.v3"
	"pgregory.net/rapid"

	"github.com/judge/judge/internal/util/yamledit"
)

type object = map[string]any

// edit deletes if the value is nil.
func edit(file, path string, value any) (string, error) {
	keys := strings.Split(path, ".")
	if value == nil {
		edited, err := yamledit.Delete([]byte(file), keys)
		return string(edited), err
	}
	edited, err := yamledit.Set([]byte(file), keys, value)
	return string(edited), err
}

func TestEdits(t *testing.T) {
	for _, test := range []struct {
		label, file, path string
		value             any
		want              string
	}{
		{"comments stay", "# top\na:   1  # one\n\nb: 2\n", "a", 5, "# top\na:   5  # one\n\nb: 2\n"},
		{"the same value", "a: 'x'\n", "a", "x", "a: 'x'\n"},
		{"an empty file", "", "a.b.c", 1, "a:\n  b: {c: 1}\n"},
		{"only a comment", "# c", "a", 1, "# c\na: 1\n"},
		{"no last line end", "a: 1", "b", 2, "a: 1\nb: 2"},
		{"a blank value", "a: # c\nb: 1\n", "a.x", 1, "a: {x: 1} # c\nb: 1\n"},
		{"deep indents", "a:\n    x: 1 # c\n\n# b\nb: 1\n", "a.y", 2, "a:\n    x: 1 # c\n    y: 2\n\n# b\nb: 1\n"},
		{"a comment ends an entry", "a:\n  x: 1\n  # x\n# z\n", "b", 2, "a:\n  x: 1\n  # x\nb: 2\n# z\n"},
		{"the file's step", "a:\n    x: 1\n", "b.c.d", 2, "a:\n    x: 1\nb:\n    c: {d: 2}\n"},
		{"CRLF and BOM", "\ufeffa: é # c\r\n", "b", "x\ny\n", "\ufeffa: é # c\r\nb: |\r\n  x\r\n  y\r\n"},
		{"UTF-16", "\xff\xfea\x00:\x00 \x001\x00", "a", 2, "\xff\xfea\x00:\x00 \x002\x00"},
		{"digits stay text", "a: 1\n", "007", "1", "a: 1\n\"007\": \"1\"\n"},
		{"within braces", "a: {é: 'it''s', z: 2} # c\n", "a.é", "p, q", "a: {é: 'p, q', z: 2} # c\n"},
		{"added in braces", "a: {x: [1, 2]}\n", "a.z", 1, "a: {x: [1, 2], z: 1}\n"},
		{"braces on lines", "{\n  a: 1 # c\n}\n", "b", 2, "{\n  a: 1, # c\n  b: 2\n}\n"},
		{"first of braces", "a: {x: 1, z: 2}\n", "a.x", nil, "a: {z: 2}\n"},
		{"last of braces", "a: {x: 1, z: 2}\n", "a.z", nil, "a: {x: 1}\n"},
		{"emptied parents go", "a:\n  b: {c: 1}\n# d\nd: 1\n", "a.b.c", nil, "# d\nd: 1\n"},
		{"an absent key", "a: 1\n", "b.c", nil, "a: 1\n"},
		{"a block of text", "a: | # c\n  x\n  # x\n\nb: 1\n", "a", "z", "a: z # c\n\nb: 1\n"},
		{"a block would take a comment", "a: 1\n    # c\n", "a", "x\nz", "a: \"x\\nz\"\n    # c\n"},
		{"unchanged keys", "a:\n  x: 1 # c\n  z: 2\n", "a", object{"x": 1, "w": 3}, "a:\n  x: 1 # c\n  w: 3\n"},
		{"unchanged items", "a: # c\n- p\n# q\n- q # d\n", "a", []string{"q", "r"}, "a: # c\n# q\n- q # d\n- r\n"},
		{"a list of mappings", "a: 1\n", "b", []object{{"line": 4}}, "a: 1\nb:\n  - {line: 4}\n"},
		{"an alias", "a: &s {x: 1}\nb: *s\n", "b.x", 2, "a: &s {x: 1}\nb: {x: 2}\n"},
		{"a merge", "a: &s {x: 1}\nb: {<<: *s}\n", "b.x", 2, "a: &s {x: 1}\nb: {<<: *s, x: 2}\n"},
	} {
		got, err := edit(test.file, test.path, test.value)
		if err != nil || got != test.want {
			t.Errorf("%s: got %q, %v; want %q", test.label, got, err, test.want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, test := range []struct{ file, path, want string }{
		{"a: &s {x: 1}\nb: *s\n", "a.x", "anchor"},
		{"a: &s 1\nb: *s\n", "a", "anchor"},
		{"a: &s [*s]\n", "b", "anchor"},
		{"a: 1\n", "a.x", "a is not a mapping"},
		{"- 1\n", "a", "not a mapping"},
		{"a: [\n", "a", "line"},
		{"a: 1\n---\na: 1\n", "a", "document"},
	} {
		if _, err := edit(test.file, test.path, 2); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%q: got %v, want an error with %q", test.file, err, test.want)
		}
	}
}

func TestManyChangesAtOnceReadBack(t *testing.T) {
	keys := rapid.SampledFrom([]string{"p", "q", "r", "s"})
	mappings := rapid.MapOfN(keys, rapid.MapOfN(keys, rapid.IntRange(1, 2), 1, 4), 1, 4)
	files := rapid.SampledFrom([]string{
		"a:\n  p:\n    p: 1\n    q: 1\n  q: {p: 1, q: 1, r: 1}\n  s:\n    r: 1\n# kept\n",
		"a: {\n  p: {p: 1},\n  q: {q: 1, s: 1} # c\n  }\n# kept\n",
		"a: {p: {p: 1, q: 1}, r: {r: 1}} # kept",
	})
	rapid.Check(t, func(t *rapid.T) {
		want := mappings.Draw(t, "wanted")
		edited, err := edit(files.Draw(t, "file"), "a", want)
		var read map[string]map[string]map[string]int
		if err := errors.Join(err, yaml.Unmarshal([]byte(edited), &read)); err != nil {
			t.Fatal(err)
		}
		if !cmp.Equal(want, read["a"]) || !strings.Contains(edited, "# kept") || strings.Count(edited, "# c") > 1 {
			t.Fatalf("got %q", edited)
		}
	})
}

func TestAnyTextReadsBack(t *testing.T) {
	pieces := []string{"\n", "\r", " ", "\t", "#", ": ", "- ", "'", "\"", "\\", ",", "}", "é", "a", "1", "\u2028", "|"}
	texts := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 6), func(p []string) string {
		return strings.Join(p, "")
	})
	rapid.Check(t, func(t *rapid.T) {
		file := rapid.SampledFrom([]string{"a: {k: 1}\n# kept\n", "a:\r\n  k: 1\r\n# kept", "# kept\n"}).Draw(t, "file")
		for range 4 {
			text := texts.Draw(t, "text")
			shapes := []any{text, []any{text, object{"text": text}}, object{"k": text, "l": []any{text}}}
			value := rapid.SampledFrom(shapes).Draw(t, "value")
			key := rapid.SampledFrom([]string{"k", "l", "1 #"}).Draw(t, "key")
			edited, err := edit(file, "a."+key, value)
			if err != nil {
				t.Fatalf("%q: %v", file, err)
			}
			var read map[string]object
			if err := yaml.Unmarshal([]byte(edited), &read); err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(value, read["a"][key]); diff != "" || !strings.Contains(edited, "# kept") {
				t.Fatalf("%q: %s", edited, diff)
			}
			file = edited
		}
	})
}
