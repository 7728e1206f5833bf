package yamlnode

import (
	"fmt"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"
	"pgregory.net/rapid"
)

// describe writes out all that a reader can learn of a document.
func describe(root Node, err error) string {
	if err != nil {
		return err.Error()
	}
	var out strings.Builder
	var visit func(n *yaml.Node)
	visit = func(n *yaml.Node) {
		// Where the library puts the missing value of [key: , 1] depends on how full its buffer is.
		if !isBlank(n) {
			fmt.Fprintf(&out, "%d:%d ", n.Line, n.Column)
		}
		fmt.Fprintf(&out, "%d %d %s %q &%s", n.Kind, n.Style, n.Tag, n.Value, n.Anchor)
		if n.Kind == yaml.SequenceNode {
			fmt.Fprint(&out, " of ", root.file.wrap(n).Len())
		}
		out.WriteString(" (\n")
		for child := range root.file.children(n) {
			visit(child)
		}
		out.WriteString(")")
	}
	visit(root.yaml)
	return fmt.Sprint(out.String(), root.Err())
}

var awkwardScalars = []string{
	"1", "-2.5", "word", "two words", "it's", "жук", "null", `"a, b"`, `"\", ]"`, "'it''s, ['", "a#b", "a:b",
	"[]", "{}", "!!str 3", "!tuple [1, 2]", "\"one,\n        two\"", "1234567890123456789", "{a: 1, b: [2, 3]}",
	`"[1111111111, 2222222222, 3333333333, 4444444444]"`, `!!str "[1111111111, 2222222222, 3333333333, 4444444444]"`,
}

func drawFlow(t *rapid.T, depth int) string {
	if depth == 0 || rapid.IntRange(0, 2).Draw(t, "kind") == 0 {
		return rapid.SampledFrom(awkwardScalars).Draw(t, "scalar")
	}
	separators := rapid.SampledFrom([]string{",", ", ", ", ", ",\n      ", " ,", ", # a, 'b]\n    ", "\n     , "})
	list := "["
	for range rapid.IntRange(0, 7).Draw(t, "items") {
		list += drawFlow(t, depth-1) + separators.Draw(t, "separator")
	}
	return list + "0]"
}

func drawBlock(t *rapid.T, depth int, indent string) string {
	var list string
	for range rapid.IntRange(1, 7).Draw(t, "items") {
		list += indent + "- "
		switch kind := rapid.IntRange(0, 8).Draw(t, "kind"); {
		case kind == 0 && depth > 0:
			list += strings.TrimLeft(drawBlock(t, depth-1, indent+"  "), " ")
		case kind == 1 && depth > 0:
			list += "key:\n" + drawBlock(t, depth-1, indent+"  ") + indent + "  other: 1\n"
		case kind == 2 && depth > 0:
			list += "|+\n" + drawBlock(t, 0, indent+"  ") + "\n"
		case kind == 3:
			list += "text that goes on\n" + indent + "  [1111111111, 2222222222, 3333333333, 4444444444]\n"
		default:
			list += drawFlow(t, depth) + "\n"
		}
	}
	return list
}

func TestPiecesChangeNothing(t *testing.T) {
	t.Parallel()
	slips := rapid.SampledFrom([]string{
		"", ",", "[", "]", "}", "'", `"`, " #", ": ", "\n", "\n\t", "\r", "\u2028", "&a ", "*a ", "- ", "\n-\n",
		"\n---\n", "? ", "@", strings.Repeat("[", 63) + "1" + strings.Repeat("]", 63),
	})
	cut := 0
	rapid.Check(t, func(t *rapid.T) {
		source := "a: &a " + drawFlow(t, 2) + "\nb:\n" + drawBlock(t, 2, "")
		if rapid.Bool().Draw(t, "CRLF") {
			source = strings.ReplaceAll(source, "\n", "\r\n")
		}
		at := rapid.IntRange(0, len(source)).Draw(t, "at")
		slipped := strings.ToValidUTF8(source[:at]+slips.Draw(t, "slip")+source[at:], "")
		for _, source := range []string{source, slipped} {
			data := []byte(source)
			pieces := cutPieces(data, spanSizes{least: 8, most: 60, item: 80})
			cut += len(pieces)
			want := describe(parseAround("f.yaml", data, nil))
			if got := describe(parseAround("f.yaml", data, pieces)); got != want {
				t.Fatalf("%s\nin pieces:\n%s\nwhole:\n%s", source, got, want)
			}
		}
	})
	if cut < 100 {
		t.Errorf("only %d pieces were cut", cut)
	}
}

func TestErrorsInLongLists(t *testing.T) {
	t.Parallel()
	const lines = 400
	flow := strings.Repeat(" "+strings.Repeat("a", 200)+",\n", lines)
	block := strings.Repeat("- "+strings.Repeat("a", 200)+"\n", lines)
	for _, test := range []struct{ source, cause string }{
		{"[" + flow + " 1, @,\n" + flow + "]", "cannot start any token"},
		{"[" + flow + " [1] [2],\n" + flow + "]", "',' or ']'"},
		{"[" + flow + " x,\n" + flow + "]", "expected a number"},
		{block + "-\n" + block, `bare "-"`},
		{block + "- *a\n" + block, "unknown anchor"},
		{block + "- [1]\n" + block, "found a list"},
	} {
		root, err := parse(test.source)
		if err == nil {
			for _, item := range root.Items() {
				if item.String() == "x" {
					item.Amount()
				}
			}
			err = root.Err()
		}
		wantError(t, err, lines+1, test.cause)
	}
}
