package highlight

import (
	"html"
	"html/template"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/judge/judge/internal/language/builtin"
	"github.com/judge/judge/internal/problem/value"
	"github.com/judge/judge/internal/util/markdown"
	"github.com/judge/judge/internal/util/text"
)

// brief writes a colour as its initial with «», and a mark as ‹›.
func brief(page template.HTML) string {
	short := regexp.MustCompile(`<span class="(.)\w+">`).ReplaceAllString(string(page), "$1«")
	return html.UnescapeString(strings.NewReplacer("</span>", "»", "<mark>", "‹", "</mark>", "›").Replace(short))
}

func TestEachLanguageIsColoured(t *testing.T) {
	for name, want := range map[string]string{
		"a.py":    "k«def» f(): k«return» n«7» // x + s«rb'#'» c«# it's»\ns«'''a\n'b'''» b«None»",
		"a.ipynb": "k«import» os",
		"a.go":    "k«var» s b«string» = s«`\\`» c«// no»\nx.type",
		"a.c":     "k«#define» N \\\n n«1»\nb«int» class = s«'\"'»; c«/* a\nb */»",
		"a.hpp":   "k«class» A { b«auto» s = s«R\"(\")\"»; };",
		"A.JAVA":  "k«final» b«char» c = s«'\\u0041'»;",
		"a.mjs":   "k«const» r = s«/\"/g», t = s«`a»${n«1»}s«b»${x}s«`»;",
		"a.rs":    "k«fn» f<'a>(x: &'a b«str») { s«'b'» }",
		"pasted":  "k«pass»",
		"a.txt":   "if 1",
	} {
		source := regexp.MustCompile(`.«|»`).ReplaceAllString(want, "")
		if got := brief(File(name, "python", source).HTML()); got != want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, want)
		}
	}
	for _, l := range builtin.Languages() {
		if l.ID != "binary" && brief(Source(l.ID, "return").HTML()) != "k«return»" {
			t.Errorf("%s is not coloured", l.ID)
		}
	}
}

func TestTextStaysText(t *testing.T) {
	ownTags := regexp.MustCompile(`<span class="[a-z]+">|</span>|</?mark>`)
	pieces := rapid.SampledFrom([]string{
		"<b>", "</pre>", "&lt;", `"`, "'", "`", "\\", "\n", " ", "/", "*", "#", "${", "}", "r", "R", "(", "1", "if",
		"é", "è", "e\u0301", "\u202e", "\x00", "\xff", "\xc3", "┌", "─", "┐", "\nreturned  ", "\n          ",
	})
	rapid.Check(t, func(t *rapid.T) {
		source := "expected  " + strings.Join(rapid.SliceOf(pieces).Draw(t, "pieces"), "")
		pages := []template.HTML{Difference(source).HTML()}
		for _, l := range builtin.Languages() {
			pages = append(pages, Source(l.ID, source).HTML(), Source(l.ID, source).NumberedHTML())
		}
		for _, page := range pages {
			rest := ownTags.ReplaceAllString(string(page), "")
			if strings.ContainsAny(rest, "<>") || html.UnescapeString(rest) != text.Printable(source) {
				t.Fatalf("%q became %q", source, page)
			}
		}
	})
}

func diffOf(want, got string) string {
	indent := strings.NewReplacer("\n", "\n          ")
	return "expected  " + indent.Replace(want) + "\nreturned  " + indent.Replace(got)
}

func TestOnlyWhatDiffersIsMarked(t *testing.T) {
	for _, sides := range [][2]string{
		{"[1, ‹2›, 3, ‹4›]", "[1, ‹-2›, 3, ‹40›]"},
		{"[1, ‹2,› 3]", "[1, 3]"},
		{"'‹H›ello, world‹!›'", "'‹h›ello, world'"},
		{"1000000‹7›", "1000000‹8›"},
		{"'a b'", "'a ‹ ›b'"},
		{"1  2\n‹three›\n4 ‹5›", "1 2\n‹four›\n4 ‹6›"},
		{"…\na\n‹b›\nc", "a\nc"},
		{"┌─┐ ‹a› b", "┌─┐ ‹c› b"},
		{"┌─2───┐\n‹1›   ┌─4\n    3", " ┌───2───┐\n‹100›    ┌─4\n       3"},
		{"┌─2\n‹1›", "2─┐\n  ‹1›"},
		{"┌─2\n‹1›", "2"},
	} {
		want := diffOf(sides[0], sides[1])
		diff := strings.NewReplacer("‹", "", "›", "").Replace(want)
		if got := brief(Difference(diff).HTML()); got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
}

func TestADrawnTreeIsReadBack(t *testing.T) {
	drawing := value.Style{}.Draw(value.Tree{"a b", "c", "d", nil, "e f", "g"})
	labels := readTree(Plain(drawing).Lines())
	if len(labels) != 5 || !strings.Contains(labels["LR"].text, "e f") || !strings.Contains(labels["RL"].text, "g") {
		t.Errorf("got %v from\n%s", labels, drawing)
	}
}

func TestFencedCodeIsColouredIfItNamesItsLanguage(t *testing.T) {
	statement := markdown.HTML("```C++\nif (a<b) s = \"</code>\";\n```\n\n```\nif\n```\n", nil)
	page := Fences(template.HTML(statement))
	if !strings.Contains(brief(page), `k«if» (a<b) s = s«"</code>"»;`) || strings.Count(string(page), "<span") != 2 {
		t.Errorf("got %s", page)
	}
}

func TestTheWorkOnHugeTextIsBounded(t *testing.T) {
	ones := strings.Repeat("1 ", 256<<10)
	if spans := strings.Count(string(Source("c", ones).HTML()), "<span"); spans != mostColoured {
		t.Errorf("there are %d spans", spans)
	}
	page := Difference(diffOf("a "+ones, "a "+strings.Repeat("2 ", 50_000))).HTML()
	if marks := strings.Count(string(page), "<mark>"); marks != 2 {
		t.Errorf("there are %d marks", marks)
	}
}

func BenchmarkLargestFile(b *testing.B) {
	const line = "    if (total[i] >= 10) return \"many\"; // why\n"
	source := strings.Repeat(line, (512<<10)/len(line))
	for b.Loop() {
		File("a.js", "", source).NumberedHTML()
	}
}
