package text

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// isBlank reports whether a character shows as white space, or as nothing.
func isBlank(r rune) bool {
	const emptyBraille = '\u2800'
	return r == emptyBraille || !unicode.IsGraphic(r) ||
		unicode.In(r, unicode.White_Space, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

var blankNames = map[rune]string{
	' ': "space", '\t': "tab", '\n': "newline", '\r': "carriage return", '\f': "form feed", '\v': "vertical tab",
	0: "null character", '\x1b': "terminal escape character", '\ufeff': "byte order mark",
}

// BlankFault completes a sentence about a text that has one run of blanks in place of another: "lacks 2 spaces".
func BlankFault(want, got string) string {
	for want != "" && got != "" {
		w, size := utf8.DecodeLastRuneInString(want)
		if !strings.HasSuffix(got, string(w)) {
			break
		}
		want = want[:len(want)-size]
		got = got[:len(got)-size]
	}
	switch {
	case want == "":
		return "has " + nameBlanks(got, "extra ")
	case got == "":
		return "lacks " + nameBlanks(want, "")
	}
	return fmt.Sprintf("has %s where %s should be", nameBlanks(got, ""), nameBlanks(want, ""))
}

// nameBlanks lists blanks in words: "2 spaces and a tab".
func nameBlanks(blanks, adjective string) string {
	const mostKinds = 3
	var names []string
	for blanks != "" && len(names) < mostKinds {
		r, size := utf8.DecodeRuneInString(blanks)
		rest := strings.TrimLeft(blanks, blanks[:size])
		names = append(names, nameBlank(r, (len(blanks)-len(rest))/size, adjective))
		blanks = rest
	}
	if blanks != "" {
		names = append(names, "more")
	}
	return strings.Join(names, " and ")
}

func nameBlank(r rune, count int, adjective string) string {
	noun, common := blankNames[r]
	number := ""
	if !common {
		noun = "invisible character"
		if unicode.IsSpace(r) {
			noun = "special space"
		}
		number = " (" + nameRune(r) + ")"
	}
	noun = adjective + noun
	switch {
	case count > 1:
		return Count(count, noun) + number
	case strings.ContainsAny(noun[:1], "aeiou"):
		return "an " + noun + number
	}
	return "a " + noun + number
}

// MarksLegend explains what MarkBlanks writes.
const MarksLegend = "(· is a space, → a tab and ↵ a newline.)"

// The marks themselves are escaped, so that each has one meaning.
var blankMarks = strings.NewReplacer(
	" ", "·", "\t", "→", "\n", "↵", "\r", `\r`, "\f", `\f`, "\v", `\v`,
	"·", `\u00b7`, "→", `\u2192`, "↵", `\u21b5`,
)

// MarkBlanks writes a visible mark in place of each space, tab and line end.
func MarkBlanks(s string) string { return blankMarks.Replace(s) }
