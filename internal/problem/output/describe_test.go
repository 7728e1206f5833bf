package output

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/judge/judge/internal/util/text"
)

func TestFaultWhiteSpaceIsMarkedAndNamed(t *testing.T) {
	d := compare(t, " *\n**\n", " * \n**\n", exact)
	want := Difference{"·*↵\n**↵", "·*·↵\n**↵", "Line 1 has an extra space at its end. " + text.MarksLegend}
	if *d != want {
		t.Errorf("got %+v", d)
	}
	long := strings.Repeat("\n", 3*chunkSize)
	for _, test := range []struct {
		rules               Rules
		want, got, sentence string
	}{
		{exact, "a\nb  \nc\n", "a\nb\nc\n", "Line 2 lacks 2 spaces at its end."},
		{exact, "a\nb\n", "a\r\nb\r\n", "Line 1 has an extra carriage return at its end."},
		{exact, "a\n", "a", "Line 1 lacks a newline at the end of the output."},
		{exact, "a", "a\n", "Line 1 has an extra newline at the end of the output."},
		{exact, "a\n", "a\n\n", "A blank line is extra at line 2, at the end of the output."},
		{exact, "a\n\n\n b\n", "a\n b\n", "2 blank lines are missing at line 2."},
		{exact, "a\n", "\na\n", "A blank line is extra at line 1."},
		{exact, "a\n\nb\n", "a\n \nb\n", "Line 2 has an extra space at its end."},
		{exact, " a\n", "a\n", "Line 1 lacks a space at its start."},
		{exact, "a\n    b\n", "a\n\tb\n", "Line 2 has a tab where 4 spaces should be at its start."},
		{exact, "\n", "", "The program printed nothing."},
		{exact, "a" + long + "b", "a" + long + " b", "Line 196609 has an extra space at its start."},
		{exact, "a\nb", "a" + long + "b", "From line 2 on, a long run of white space differs."},
		{lines, "a b\n", "a  b\n", `Line 1 has an extra space before "b".`},
		{lines, "a\nb\n", "a b\n", `Line 1 has a space where a newline should be before "b".`},
		{lines, "a\n  b\n", "a  \r\n b\n", "Line 2 lacks a space at its start."},
		{lines, "a\nb\n", "a \r\n \r\nb\n", "A blank line is extra at line 2."},
		{lines, "a\n\nb\n", "a  \nb\n", "A blank line is missing at line 2."},
	} {
		d := compare(t, test.want, test.got, test.rules)
		if d.Sentence != test.sentence+" "+text.MarksLegend || d.Want == d.Got {
			t.Errorf("%.20q for %.20q: got %+v, want %s", test.got, test.want, d, test.sentence)
		}
	}
}

func TestFaultLookAlikesAreSpeltOutInEveryMode(t *testing.T) {
	icpc, _ := ParseICPC(nil)
	for _, rules := range []Rules{tokens, lines, exact, icpc} {
		for _, test := range []struct{ want, got, shown, named string }{
			{"a b", "a\u00a0b", `a\u00a0b`, "a special space (U+00A0 NO-BREAK SPACE) where a space should be"},
			{"ab", "a\u200bb", `a\u200bb`, "an extra invisible character (U+200B ZERO WIDTH SPACE)"},
			{"ab", "ab \u3164", `ab \u3164`, "U+3164 HANGUL FILLER"},
			{"ab", "\ufeffab", `\ufeffab`, "an extra byte order mark"},
			{"ab", "ab\x00", "ab\x00", "an extra null character"},
			{"cat", "c\u0430t", `c\u0430t`, "U+0430 CYRILLIC SMALL LETTER A"},
			{"it's", "it’s", `it\u2019s`, "U+2019 RIGHT SINGLE QUOTATION MARK"},
			{"-1", "−1", `\u22121`, "U+2212 MINUS SIGN"},
			{"caf\u00e9", "cafe\u0301", `cafe\u0301`, "U+0301 COMBINING ACUTE ACCENT"},
			{"caf\u00e9", "caf\xe9", "caf\xe9", "the byte 0xe9, which is not UTF-8"},
			{"10", "1O", "1O", "LATIN CAPITAL LETTER O"},
			{"a b", "ab", "ab", "It lacks a space."},
		} {
			d := compare(t, "x\n"+test.want+"\n", "x\n"+test.got+"\n", rules)
			if d.Got != "x\n"+test.shown || !strings.HasPrefix(d.Sentence, "Line 2 ") ||
				!strings.Contains(d.Sentence, test.named) {
				t.Errorf("%q for %q in %s: got %+v", test.got, test.want, rules.Mode, d)
			}
		}
	}
	if d := compare(t, "Cat", "c\u0430t", icpc); !strings.Contains(d.Sentence, "CYRILLIC") {
		t.Errorf("a capital that does not count hid the difference: %+v", d)
	}
}

func TestAPlainDifferenceGetsNoRemark(t *testing.T) {
	for want, got := range map[string]string{"да": "нет", "IMPOSSIBLE": "1", "é": "e", "12 1": "1 1", "yes": "да"} {
		if d := compare(t, want, got, tokens); !strings.HasSuffix(d.Sentence, `" should be.`) || d.Got != got {
			t.Errorf("%q for %q: got %+v", got, want, d)
		}
	}
}

func TestFaultTheErrorAndTheToleranceAreNamed(t *testing.T) {
	millionth := Rules{Mode: Tokens, Tolerance: new(1e-6)}
	icpc := func(flag string) Rules {
		rules, _ := ParseICPC([]string{flag, "1e-6"})
		return rules
	}
	for _, test := range []struct {
		rules           Rules
		want, got, hint string
	}{
		{millionth, "0.333333", "0.3333", "It is off by 3.3e-05, and the tolerance allows 1e-06. Print more decimals."},
		{millionth, "2000.0", "2001", "It is off by 1, and the tolerance allows 0.002 (1e-06 times the answer)."},
		{millionth, "0.1", "0.1000010001", "It is off by 1.0001e-06, and the tolerance allows 1e-06."},
		{millionth, "0.5", "0,5", "Write a decimal point, not a comma."},
		{millionth, "3", "3.0000001",
			"Print it as a whole number: an answer that is written as one must match exactly."},
		{tokens, "0.33", "0.3333",
			"It is off by 0.0033. There is no tolerance: it must be written exactly as expected."},
		{icpc("float_absolute_tolerance"), "20", "21", "It is off by 1, and the absolute tolerance allows 1e-06."},
		{icpc("float_relative_tolerance"), "20", "21",
			"It is off by 1, and the relative tolerance allows 2e-05 (1e-06 times the answer)."},
		{icpc("float_tolerance"), "20", "21", "It is off by 1, and the absolute tolerance allows 1e-06 " +
			"and the relative tolerance allows 2e-05 (1e-06 times the answer)."},
	} {
		want := fmt.Sprintf("Line 1 has %q where %q should be. %s", test.got, test.want, test.hint)
		if d := compare(t, test.want, test.got, test.rules); d.Sentence != want {
			t.Errorf("got  %s\nwant %s", d.Sentence, want)
		}
	}
}

func TestTheTwoSidesNeverLookTheSame(t *testing.T) {
	piece := rapid.SampledFrom([]string{
		" ", "\n", "\t", "\r", "\r\n", "a", "\u0430", "\u00a0", "\u200b", "\u00e9", "e\u0301", "\u0301", "\xff", "·",
	})
	rapid.Check(t, func(t *rapid.T) {
		for range 20 {
			start := strings.Join(rapid.SliceOfN(piece, 0, 4).Draw(t, "start"), "")
			end := strings.Join(rapid.SliceOfN(piece, 0, 4).Draw(t, "end"), "")
			want := start + strings.Join(rapid.SliceOfN(piece, 0, 2).Draw(t, "want"), "") + end
			got := start + strings.Join(rapid.SliceOfN(piece, 0, 2).Draw(t, "got"), "") + end
			for _, rules := range []Rules{tokens, lines, exact} {
				if d := compare(t, want, got, rules); d != nil && looks(d.Want) == looks(d.Got) {
					t.Fatalf("%q for %q in %s: %+v", got, want, rules.Mode, d)
				}
			}
		}
	})
}

// looks returns what a reader sees of a block.
func looks(block string) string {
	seen := strings.NewReplacer("\u0430", "a", "\u00a0", " ", "e\u0301", "\u00e9").Replace(text.Printable(block))
	var lines []string
	for line := range strings.Lines(seen) {
		lines = append(lines, strings.TrimRight(line, " \t\n"))
	}
	return strings.TrimRight(strings.Join(lines, "\n"), "\n")
}
