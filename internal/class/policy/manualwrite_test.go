package policy

import (
	"math/big"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"
	"pgregory.net/rapid"

	"github.com/judge/judge/internal/class/manual"
	"github.com/judge/judge/internal/util/yamlnode"
)

// awkwardText gives text that YAML could take for something else. It is never empty, and has no space at its ends.
func awkwardText() *rapid.Generator[string] {
	pieces := rapid.SampledFrom([]string{
		"<<", "null", "~", "yes", "007", "1e3", "2026-01-01", "- ", ": ", ":", " #", "? ", "?", ",", "{", "}", "[", "]",
		"&a", "*a", "!tag", "|", ">", "%", "@", "`", "'", `"`, `\`, "---", "\n", "\r\n", "\t", "\x00", "\x1b[31m",
		"\u0085", "\u00a0", "\u2028", "\ufeff", "é", "😀", "word", " ",
	})
	return rapid.Custom(func(t *rapid.T) string {
		drawn := rapid.SliceOfN(rapid.OneOf(pieces, pieces, rapid.String()), 1, 4).Draw(t, "pieces")
		return strings.TrimSpace(strings.Join(drawn, ""))
	}).Filter(func(s string) bool { return s != "" })
}

func drawPoints(t *rapid.T, least int64) *big.Rat {
	return big.NewRat(rapid.Int64Range(least, 99999).Draw(t, "thousandths"), 1000)
}

func drawMark(t *rapid.T, mistake string) manual.Mark {
	words := awkwardText()
	mark := manual.Mark{HandIn: words.Draw(t, "hand-in"), By: words.Draw(t, "by"), Rubric: map[string]*big.Rat{}}
	switch rapid.IntRange(0, 2).Draw(t, "adjustment") {
	case 0:
		mark.Score = drawPoints(t, 0)
		mark.Reason = words.Draw(t, "reason")
	case 1:
		mark.Add = drawPoints(t, -99999)
		mark.Reason = words.Draw(t, "reason")
	default:
		mark.Mistakes = []string{mistake}
	}
	for _, name := range rapid.SliceOfN(words, 0, 2).Draw(t, "items") {
		mark.Rubric[name] = drawPoints(t, 0)
	}
	for line, text := range rapid.SliceOfN(words, 0, 3).Draw(t, "comments") {
		mark.Comments = append(mark.Comments, manual.Comment{File: words.Draw(t, "file"), Line: line, Text: text})
	}
	return mark
}

func TestWrittenMarksReadBackTheSame(t *testing.T) {
	path := filepath.Join(t.TempDir(), "marks.yaml")
	under := func(key string, value *yaml.Node) *yaml.Node {
		return &yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{textNode(key), value}}
	}
	rapid.Check(t, func(t *rapid.T) {
		words := awkwardText()
		shared := manual.Shared{Problem: "sum", Name: words.Draw(t, "name"), Text: words.Draw(t, "text")}
		shared.Add = drawPoints(t, -99999)
		shared.By = words.Draw(t, "marker")
		mark := drawMark(t, shared.Name)
		root := under("mistakes", under("sum", under(shared.Name, SharedNode(shared))))
		put(root, "students", under("ab12", under("marks", under("sum", MarkNode(mark)))))
		data, err := yamlnode.Encode(root)
		if err == nil {
			err = os.WriteFile(path, data, 0o644)
		}
		if err != nil {
			t.Fatal(err)
		}
		read, err := ReadMarksFile(path, []string{"sum"})
		if err != nil {
			t.Fatalf("%v in\n%s", err, data)
		}
		if read.Exceptions[0].marks[0].Version() != mark.Version() || read.shared[0].Version() != shared.Version() {
			t.Fatalf("%+v and %+v did not come back from\n%s", mark, shared, data)
		}
	})
}
