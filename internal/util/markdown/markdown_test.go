package markdown

import (
	"slices"
	"strings"
	"testing"
)

func TestMoneyStaysMoney(t *testing.T) {
	for _, source := range []string{
		"$100 and $200", "$5-$10, or $1,$2", "from $ 5 to $ 6", "one $ alone", "$5 for `a$b`", "`$x$`",
		"    $x$\n", "$$ and nothing after", "$100\n\nx$", "$$",
	} {
		if html := HTML(source, nil); strings.Contains(html, "<math") || !strings.Contains(html, "$") {
			t.Errorf("%q gave %s", source, html)
		}
		if Readable(source) != source {
			t.Errorf("%q reads as %q", source, Readable(source))
		}
	}
}

func TestMathematics(t *testing.T) {
	for source, want := range map[string]string{
		"Pay $5 for the $n$th of *$a_i * b_i$*.": "Pay $5 for the nth of *a_i ∗ b_i*.",
		"$ 1 \\le n $ and $1 \\le\nm$":           "1 ≤ n and 1 ≤ m",
		"so\n$$\na\n- b\n= c\n$$\nthen $x$":      "so\na − b = c\nthen x",
		"- $$a^2$$ and\n  $b$":                   "- a^2 and\n  b",
		"| a |\n|---|\n| $\\|s\\| \\le 5$ |":     "| a |\n|---|\n| |s| ≤ 5 |",
		"$x$ but $\\unknown{<b>}$":               "x but $\\unknown{<b>}$",
	} {
		if got := Readable(source); got != want {
			t.Errorf("%q\nreads as %q\nand not  %q", source, got, want)
		}
		html := HTML(source, nil)
		if !strings.Contains(html, "<math") || strings.Contains(html, "<b>") || strings.Contains(html, "$$") {
			t.Errorf("%q gave %s", source, html)
		}
	}
}

func TestOnlyKnownImagesAreLoaded(t *testing.T) {
	const source = "![a tree](tree.png) ![lost](gone.png) ![](https://example.org/a.png) `![no](code.png)`"
	if got := Images(source); !slices.Equal(got, []string{"tree.png", "gone.png", "https://example.org/a.png"}) {
		t.Errorf("found %q", got)
	}
	html := HTML(source, map[string]string{"tree.png": "/images/0"})
	for _, want := range []string{
		`<img src="/images/0" alt="a tree">`, "<em>Image: lost</em>",
		`<a href="https://example.org/a.png">Image: https`,
	} {
		if !strings.Contains(html, want) || strings.Count(html, "<img") != 1 {
			t.Errorf("%s lacks %s", html, want)
		}
	}
}

func TestAShellsDollarSignsStay(t *testing.T) {
	for _, source := range []string{"Go to $HOME/$USER.", "Print $a+$b.", "$$ is its id:\n```\necho $$\n```\n"} {
		page := HTML(source, nil)
		if Readable(source) != source || strings.Count(page, "$") != strings.Count(source, "$") {
			t.Errorf("%q became %q and %q", source, Readable(source), page)
		}
	}
}

func TestAnEscapedDollarReadsAsADollar(t *testing.T) {
	if html := HTML(`\$x\$`, nil); !strings.Contains(html, "$x$") {
		t.Errorf("the page has %s", html)
	}
	for source, want := range map[string]string{
		`Pay \$5 for $n$, or *\$x\$*.`: "Pay $5 for n, or *$x$*.",
		"Type `\\$a`.\n\n    \\$b\n":   "Type `\\$a`.\n\n    \\$b\n",
		`A backslash \\$5.`:            `A backslash \\$5.`,
	} {
		if got := Readable(source); got != want {
			t.Errorf("%q\nreads as %q\nand not  %q", source, got, want)
		}
	}
}

func TestATerminalNamesImages(t *testing.T) {
	got := Readable("See ![a tree](<my tree.png>), ![dot](data:image/png;base64,AAAA) and `![no](code.png)`.")
	if want := "See [Image: a tree (my tree.png)], [Image: dot] and `![no](code.png)`."; got != want {
		t.Errorf("got %s", got)
	}
}
