package yamlnode

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func parse(source string) (Node, error) { return Parse("f.yaml", strings.NewReader(source)) }

func wantError(t rapid.TB, err error, line int, cause string) {
	t.Helper()
	e, ok := errors.AsType[*Error](err)
	if !ok || e.File != "f.yaml" || e.Line != line || !strings.Contains(e.Cause, cause) {
		t.Errorf("got %v, want line %d and %q", err, line, cause)
	}
}

var syntaxFaults = []struct {
	name, source string
	line         int
	cause        string
}{
	{"tab before a key", "a:\n\tb: 1\n", 2, "a tab is used"},
	{"tab after a plain value", "a:\n  b: 1\n\n\tc: 2\n", 4, "a tab is used"},
	{"tab in a block of text", "a: |\n  one\n  two\n\tthree\n", 4, "a tab is used"},
	{"tab after a dash", "a:\n  -\tb\n", 2, "a tab is used"},
	{"key indented too little", "a:\n  b:\n    c: 1\n    d: 2\n   e: 3\n", 5, "check the indentation"},
	{"key indented too much", "a: 1\nb: 2\n  c: 3\n", 3, "check the indentation"},
	{"item among keys", "a: 1\nb: 2\n- c\n", 3, "expected key"},
	{"key among items", "a:\n  - 1\n  - 2\n  b: 3\n", 4, "expected '-'"},
	{"colon in text", "a: Sums: part 1\n", 1, "in quotes"},
	{"text after a quote", "a: 1\nb: 'it's'\n", 2, "the quotes"},
	{"no colon", "a: 1\nb\nc: 2\n", 2, "expected ':'"},
	{"open quote", "a: 1\nb: \"text\nc: 2\nd: 3\n", 2, "a quote is not closed"},
	{"open bracket", "a: [1, 2\nb: 2\nc: 3\n", 1, "',' or ']'"},
	{"open brace", "a:\n  - {b: 1}\n  - {b: 2\n  - {b: 3}\n", 3, "',' or '}'"},
	{"no comma in a long list", "a: [\n  [1],\n  [2],\n  [3]\n  [4],\n  ]\n", 4, "',' or ']'"},
	{"two commas", "a: 1\nb: [1, , 2]\n", 2, "node content"},
	{"unknown escape", "a: \"one\n  two \\q\"\n", 2, "escape"},
	{"reserved character", "a: 1\nb: @c\n", 2, "cannot start any token"},
	{"unknown anchor", "a: 2 *x 3\nb: &xy 1\nc: *xy\nd: *x\n", 4, "unknown anchor 'x'"},
	{"undefined tag", "a: 1\nb: !c!d e\n", 2, "tag handle"},
	{"no-break space", "a: 1\nb:\u00a02\nc: 3\n", 2, "no-break space"},
	{"Markdown fence", "```yaml\na: 1\n```\n", 1, "Markdown fence"},
	{"control character", "a: 1\nb: \x01\n", 2, "control characters"},
}

func TestSyntaxErrorLines(t *testing.T) {
	for _, test := range syntaxFaults {
		t.Run(test.name, func(t *testing.T) {
			_, err := parse(test.source)
			wantError(t, err, test.line, test.cause)
			_, err = parse(strings.TrimSuffix(strings.ReplaceAll(test.source, "\n", "\r\n"), "\r\n"))
			wantError(t, err, test.line, test.cause)
		})
	}
}

func TestSyntaxErrorLinesAmongOtherLines(t *testing.T) {
	filler := rapid.SliceOf(rapid.SampledFrom([]string{"# note\n", "\n", "k: v\n", "k:\n  - [1,\n     2]\n",
		"k: |\n  text\n"}))
	rapid.Check(t, func(t *rapid.T) {
		before := strings.Join(filler.Draw(t, "before"), "")
		after := strings.Join(filler.Draw(t, "after"), "")
		for _, test := range syntaxFaults {
			_, err := parse(before + test.source + after)
			wantError(t, err, strings.Count(before, "\n")+test.line, test.cause)
		}
	})
}

func TestRefusedDocuments(t *testing.T) {
	laughs := "a0: &a0 [x, x]\n"
	for i := 1; i < 60; i++ {
		laughs += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i, i-1)
	}
	nested := func(depth int, inside string) string {
		return strings.Repeat("[", depth) + inside + strings.Repeat("]", depth)
	}
	for _, test := range []struct {
		name, source string
		line         int
		cause        string
	}{
		{"no-break space in the first key", "a:\u00a01\nb: 2\n", 1, "no-break space"},
		{"empty", "", 1, "empty"},
		{"only comments", "# a\n---\n", 1, "empty"},
		{"second document", "a: 1\n\n---\nb: 2\n", 3, "second document"},
		{"alias in itself", "a: &a\n  - 1\n  - *a\n", 3, "without end"},
		{"merge of itself", "a: &a\n  <<: *a\n", 2, "without end"},
		{"doubling aliases", laughs, 1, "expand past the limit of 256 MiB"},
		{"deep", "\n" + nested(65, "1"), 2, "limit of 64 levels"},
		{"deep through an alias", "- &a " + nested(40, "1") + "\n- " + nested(40, "*a"), 2, "limit of 64 levels"},
		{"deeper than the library goes", "\n" + nested(10001, "1"), 2, "limit of 64 levels"},
		{"large", strings.Repeat("#", MaxSize+1), 0, "limit of 16 MiB"},
	} {
		t.Run(test.name, func(t *testing.T) {
			_, err := parse(test.source)
			wantError(t, err, test.line, test.cause)
		})
	}
	for _, source := range []string{nested(64, "1"), "---\na: 1\n---\n", "%YAML 1.1\n---\na: 1\n...\n"} {
		if _, err := parse(source); err != nil {
			t.Errorf("%q: %v", source, err)
		}
	}
}

func TestMergeKeys(t *testing.T) {
	root, err := parse("- &x {a: 1, b: 1}\n- &y {<<: *x, b: 2, c: 2}\n- &z {a: 3, d: 3}\n- {c: 4, <<: [*y, *z]}\n")
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, entry := range root.List()[3].Entries() {
		got = append(got, entry.Key.String()+entry.Value.String())
	}
	if want := []string{"c4", "b2", "a1", "d3"}; !slices.Equal(got, want) || root.Err() != nil {
		t.Errorf("got %v and %v, want %v", got, root.Err(), want)
	}
}

func TestReadingErrors(t *testing.T) {
	fields := func(n Node) { n.Fields("name", "size").Need("name") }
	for _, test := range []struct {
		source string
		read   func(Node)
		line   int
		cause  string
	}{
		{"size: 1\nnmae: a", fields, 2, `unknown key "nmae"; the nearest valid key is "name"`},
		{"name: a\nsize: 1\n'name': b", fields, 3, "repeated; it is on line 1 too"},
		{"<<: {name: a}\n<<: {name: b}", fields, 2, `"<<" is repeated`},
		{"name: a\n<<: 3", fields, 2, "expected a mapping of keys to values, found 3"},
		{"\nsize: 1", fields, 2, `"name" is missing`},
		{"- a\n-\n- b", func(n Node) { n.Strings() }, 2, `bare "-"`},
		{"- &a [1]\n- *a", func(n Node) { _ = n.List()[1].String() }, 2, "expected text, found a list"},
		{"!important text", func(n Node) { _ = n.String() }, 1, "in quotes"},
		{"'true'", func(n Node) { n.Bool() }, 1, `found the text "true"`},
		{"1", func(n Node) { n.Bool() }, 1, "true or false"},
		{"-1", func(n Node) { n.Amount() }, 1, "0 or more"},
		{"1,5", func(n Node) { n.Amount() }, 1, "found 1,5"},
		{"1e999999999", func(n Node) { n.Amount() }, 1, "a number"},
		{"line", func(n Node) { n.Choice("tokens", "lines") }, 1, `did you mean "lines"?`},
	} {
		root, err := parse(test.source)
		if err != nil {
			t.Fatal(err)
		}
		test.read(root)
		wantError(t, root.Err(), test.line, test.cause)
	}
}

func TestAmountsAreExact(t *testing.T) {
	for source, want := range map[string]string{"0.1": "1/10", "010": "10", "+2.": "2", ".5": "1/2", "1E-3": "1/1000"} {
		root, _ := parse(source)
		if got := root.Amount().RatString(); got != want || root.Err() != nil {
			t.Errorf("%s: got %s and %v, want %s", source, got, root.Err(), want)
		}
	}
}
