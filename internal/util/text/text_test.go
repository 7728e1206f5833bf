package text

import (
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"pgregory.net/rapid"
)

func TestDecode(t *testing.T) {
	for name, data := range map[string]string{
		"clean":        "é€\nb\n",
		"BOM":          BOM + "é€\nb\n",
		"CRLF":         "é€\r\nb\r\n",
		"CR":           "é€\rb\r",
		"UTF-16LE":     "\xff\xfe\xe9\x00\xac\x20\r\x00\n\x00b\x00\n\x00",
		"UTF-16BE":     "\xfe\xff\x00\xe9\x20\xac\x00\n\x00b\x00\n",
		"Windows-1252": "\xe9\x80\nb\n",
		"mixed":        "\xe9€\nb\n",
	} {
		if got := string(Decode([]byte(data))); got != "é€\nb\n" {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestDecodeKeepsTheTextAroundStrayBytes(t *testing.T) {
	long := strings.Repeat("€", 5000)
	for data, want := range map[string]string{
		long + "\xe9" + long: long + "é" + long,
		BOM + "€\xe9":        "€é",
		"€\xe2\x82":          "€â‚",
		"a\ufffdb":           "a\ufffdb",
	} {
		if got := string(Decode([]byte(data))); got != want {
			t.Errorf("got %q, want %q", Clip(got, 40), Clip(want, 40))
		}
	}
}

func TestCompareNatural(t *testing.T) {
	sorted := []string{
		"", "0", "01", "1", "1a", "2", "10", "99999999999999999999", "100000000000000000000",
		"a", "a2", "a2b9", "a2b10", "a10", "b",
	}
	for i, a := range sorted {
		for _, b := range sorted[i+1:] {
			if CompareNatural(a, b) >= 0 || CompareNatural(b, a) <= 0 {
				t.Errorf("%q should come before %q", a, b)
			}
		}
	}
}

func TestNaturalOrderIsTotal(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		names := rapid.SliceOf(rapid.StringMatching(`[019a-]{0,4}`)).Draw(t, "names")
		slices.SortFunc(names, CompareNatural)
		for i, a := range names {
			for _, b := range names[i:] {
				if order := CompareNatural(a, b); order > 0 || (order == 0) != (a == b) {
					t.Fatalf("CompareNatural(%q, %q) = %d in %q", a, b, order, names)
				}
			}
		}
	})
}

func TestIsClutter(t *testing.T) {
	for want, names := range map[bool][]string{
		true: {
			".DS_Store", "Thumbs.db", "._1.in", "1.in~", "#1.in#", "1.ans.BAK", "~$notes.docx", "__MACOSX",
			"1.in:Zone.Identifier",
		},
		false: {"1.in", "_a.py", "#1.in", "backup.yaml", "tmp"},
	} {
		for _, name := range names {
			if IsClutter(name) != want {
				t.Errorf("IsClutter(%q) should be %v", name, want)
			}
		}
	}
}

func TestWording(t *testing.T) {
	choices := []string{"tokens", "lines", "exact"}
	for _, test := range [][2]string{
		{Suggest("Token", choices), `; did you mean "tokens"?`},
		{Suggest("lnies", choices), `; did you mean "lines"?`},
		{Suggest("whatever", choices), "; the choices are tokens, lines, exact"},
		{Suggest("a", nil), ""},
		{Printable("\x1b[2Jé\u202e\xff\r\n\t'"), `\x1b[2Jé\u202e\xff\r` + "\n\t'"},
		{Line("a\n\tb"), `a\n\tb`},
		{Clip("abc", 3), "abc"},
		{Clip("aéb", 2), "a…"},
		{Around("0123456789", 0, 4), "0123…"},
		{Around("0123456789", 5, 4), "…3456…"},
		{Around("0123456789", 10, 4), "…6789"},
		{Count(1, "case"), "1 case"},
		{Count(0, "case"), "0 cases"},
		{Size(1536 << 20), "1536 MiB"},
		{Size(2 << 30), "2 GiB"},
		{Size(50000), "50000 bytes"},
	} {
		if test[0] != test[1] {
			t.Errorf("got %q, want %q", test[0], test[1])
		}
	}
}

func TestAnyBytesBecomeSafeText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		data := rapid.SliceOf(rapid.Byte()).Draw(t, "data")
		if s := Line(string(data)); !utf8.ValidString(s) || strings.ContainsFunc(s, unicode.IsControl) {
			t.Fatalf("Line gave %q", s)
		}
		if s := Decode(data); !utf8.Valid(s) || slices.Contains(s, '\r') {
			t.Fatalf("Decode gave %q", s)
		}
	})
}

func TestAroundKeepsTheCharacterAtTheOffset(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		side := rapid.StringMatching(`[aé€😀]{0,30}`)
		before := side.Draw(t, "before")
		after := side.Draw(t, "after")
		width := rapid.IntRange(16, 40).Draw(t, "width")
		got := Around(before+"X"+after, len(before), width)
		if !utf8.ValidString(got) || len(got) > width+utf8.UTFMax+2*len("…") || !strings.Contains(got, "X") {
			t.Fatalf("got %q", got)
		}
	})
}
