package value

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

var pointType = Type{
	Kind: KindRecord, Name: "Point", Fields: []string{"x", "y"}, Args: []Type{{Kind: KindInt}, {Kind: KindInt}},
}

func TestSentencesAboutStructures(t *testing.T) {
	for _, test := range []struct{ declared, want, reply, sentence string }{
		{"linked<int>", "[1, 2]", `{"linked":[1,2]}`, ""},
		{"linked<int>", "[]", `null`, ""},
		{"linked<int>", "[1, 2]", `[1,2]`, "It is a list; it should be a ListNode."},
		{"linked<int>", "[1, 2]", `{"linked":[1]}`, "It has 1 item; it should have 2. 2 is missing at index 1."},
		{"linked<int>", "[1]", `{"broken":"cycle","items":[7,8,9],"at":1}`,
			"It has a cycle, so it never ends: the node at index 2 (9) leads back to the one at index 1 (8)."},
		{"linked<int>", "[1]", `{"broken":"cycle","items":[7],"at":5}`,
			"It is a JSON object; it should be a ListNode."},
		{"tree<int>", "[1, null, 2]", `{"tree":[1,null,2,null,null]}`, ""},
		{"tree<int>", "[1, null, 2]", `{"tree":[1,2]}`, "It has 2 at root.left; it should have no node there."},
		{"tree<int>", "[1, null, 2, 3]", `{"tree":[1,null,2]}`,
			"It has no node at root.right.left; it should have 3 there."},
		{"tree<int>", "[1, 2]", `{"tree":[1,5]}`, "It has 5 at root.left; it should have 2 there."},
		{"tree<int>", "[1, 2]", `{"tree":[1,"a"]}`, "Item root.left is a string; it should be an int."},
		{"tree<int>", "[1]", `{"tree":[1,null,null,2]}`, "It is not a tree: it lists a node that has no parent."},
		{"tree<int>", "[1]", `{"broken":"shared","items":[1,2,3,null,null],"at":1}`,
			"It is not a tree: root.left and root.right.left are the same node (2). " +
				"Each node may have only one parent."},
		{"tree<int>", "[1]", `{"broken":"shared","items":[null,1],"at":1}`,
			"It is a JSON object; it should be a TreeNode."},
		{"iterable<int>", "[1, 2]", `[1,2]`, ""},
		{"iterable<int>", "[1]", `{"broken":"endless","items":[1,2],"at":1000}`,
			"It goes on for more than 1000 items, and may never end."},
		{"Point", "{y: 2, x: 1}", `{"map":[["x",1],["y",2]]}`, ""},
		{"Point", "{x: 1, y: 2}", `{"map":[["x",1],["y",3]]}`, "The field y is 3; it should be 2."},
		{"Point", "{x: 1, y: 2}", `{"map":[["x",1]]}`, `It lacks the field "y".`},
		{"Point", "{x: 1, y: 2}", `{"map":[["x",1],["y",2],["z",3]]}`, `It has the extra field "z".`},
		{"list<Point>", "[{x: 1, y: 2}]", `[{"tuple":[1,2]}]`, "Item 0 is a tuple; it should be a Point."},
		{"bigint", "+000_100000000000000000000", `100000000000000000000`, ""},
		{"bigint", "100000000000000000000", `1e20`, "It is a float; it should be an integer."},
		{"bigint", "-100000000000000000000", `5`, "It is 5; it should be -100000000000000000000."},
	} {
		declared, err := ParseType(test.declared, pointType)
		if err != nil {
			t.Fatal(err)
		}
		want, err := fromYAML(declared, test.want)
		if err != nil {
			t.Fatal(err)
		}
		got, err := Tagged.Decode([]byte(test.reply), declared)
		if err != nil {
			t.Fatal(err)
		}
		sentence := ""
		if difference := Compare(declared, want, got, Rules{}, Style{}, "It"); difference != nil {
			sentence = difference.Sentence
		}
		if sentence != test.sentence {
			t.Errorf("%s for %s:\ngot  %s\nwant %s", test.reply, test.want, sentence, test.sentence)
		}
	}
}

func TestASmallTreeIsDrawn(t *testing.T) {
	declared := mustType(t, "tree<int>")
	want, _ := fromYAML(declared, "[20, 1, 400, null, null, 3]")
	difference := Compare(declared, want, Tree{int64(20)}, Rules{}, Style{}, "It")
	drawing := "┌─20────┐\n1    ┌─400\n     3"
	if difference.Want != drawing || difference.Got != "20" {
		t.Errorf("drew\n%s\nand\n%s", difference.Want, difference.Got)
	}
}

func TestADeepTreeIsComparedAndNamedInShort(t *testing.T) {
	chain := func(last int64) (tree Tree) {
		for range 100_000 {
			tree = append(tree, int64(0), nil)
		}
		return append(tree, last)
	}
	difference := Compare(mustType(t, "tree<int>"), chain(1), chain(2), Rules{}, Style{}, "It")
	if !strings.Contains(difference.Sentence, "(100000 levels down)") || len(difference.Want) > 100 {
		t.Errorf("got %+v", difference)
	}
}

func TestATreeIsTheSameThroughItsNodes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tree := drawValue(t, Type{Kind: KindTree, Args: []Type{{Kind: KindInt}}}).(Tree)
		root := 0
		if len(tree) == 0 {
			root = NoChild
		}
		if diff := cmp.Diff(tree, TreeOf(tree.Nodes(), root)); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestNodesAsCode(t *testing.T) {
	style := Style{Node: func(_ Type, parts ...string) string { return "N(" + strings.Join(parts, ",") + ")" }}
	for declared, want := range map[string]string{
		"linked<int>": "N(1,N(2,N()))",
		"tree<int>":   "N(1,N(2,N(),N()),N())",
	} {
		v, _ := fromYAML(mustType(t, declared), "[1, 2]")
		if got := style.Format(mustType(t, declared), v, 100); got != want {
			t.Errorf("%s: got %s", declared, got)
		}
	}
}

func TestIntegersOfAnySizeAreOrdered(t *testing.T) {
	huge := BigInt(strings.Repeat("9", 1<<20))
	rising := []Value{
		"-" + huge, BigInt("-100000000000000000001"), BigInt("-100000000000000000000"), int64(-7), int64(0), int64(9),
		BigInt("100000000000000000000"), BigInt("100000000000000000001"), huge,
	}
	for i, a := range rising {
		for j, b := range rising {
			want := max(-1, min(1, i-j))
			if got := Order(a, b); got != want {
				t.Errorf("items %d and %d: got %d, want %d", i, j, got, want)
			}
		}
	}
}
