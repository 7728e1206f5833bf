package text

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Printable spells out whatever a terminal would obey or hide: control
// characters, direction overrides and invalid UTF-8. Newlines and tabs stay.
func Printable(s string) string {
	var b strings.Builder
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		switch {
		case r == utf8.RuneError && size == 1:
			fmt.Fprintf(&b, `\x%02x`, s[0])
		case r == '\n' || r == '\t' || unicode.IsGraphic(r):
			b.WriteRune(r)
		default:
			b.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
		s = s[size:]
	}
	return b.String()
}

var lineBreaks = strings.NewReplacer("\n", `\n`, "\t", `\t`)

// Line is Printable for text that must stay on one line, such as a name.
func Line(s string) string {
	return lineBreaks.Replace(Printable(s))
}

// Clip shortens s to about limit bytes, and marks the cut.
func Clip(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	return s[:runeStart(s, limit)] + "…"
}

// Around returns about width bytes of s that include the byte at offset, and marks the cuts.
func Around(s string, offset, width int) string {
	start := min(offset-width/2, len(s)-width)
	if start <= 0 {
		return Clip(s, width)
	}
	from := runeStart(s, start)
	return "…" + Clip(s[from:], width+start-from)
}

func runeStart(s string, i int) int {
	for back := 0; back < utf8.UTFMax-1 && i > 0 && !utf8.RuneStart(s[i]); back++ {
		i--
	}
	return i
}

// Count gives a number with its noun: "1 case", "2 cases".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Size gives a number of bytes in the largest binary unit that divides it.
func Size(bytes int64) string {
	for i, unit := range []string{"GiB", "MiB", "KiB"} {
		if scale := int64(1) << (30 - 10*i); bytes >= scale && bytes%scale == 0 {
			return fmt.Sprintf("%d %s", bytes/scale, unit)
		}
	}
	return fmt.Sprintf("%d bytes", bytes)
}
