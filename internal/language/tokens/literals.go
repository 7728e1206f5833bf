package tokens

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// Each function here is given source that starts with a literal or a comment, and returns its length in bytes.
// One that is never closed runs to the end of its line, or of the source if it may span lines.

func commentLength(source string, nests bool) int {
	depth := 1
	for i := 2; i < len(source); i++ {
		switch {
		case strings.HasPrefix(source[i:], "*/"):
			depth--
			i++
		case nests && strings.HasPrefix(source[i:], "/*"):
			depth++
			i++
		}
		if depth == 0 {
			return i + 1
		}
	}
	return len(source)
}

func numberLength(source string, dialect Dialect) int {
	length := nameLength(source)
	for length+1 < len(source) {
		isFraction := source[length] == '.' && isDigit(rune(source[length+1]))
		isSeparator := source[length] == '\'' && (dialect == CPP || dialect == C) && isNamePart(rune(source[length+1]))
		if !isFraction && !isSeparator {
			break
		}
		length += 1 + nameLength(source[length+1:])
	}
	return length
}

func quotedLength(source, quote string, spansLines bool) int {
	for i := len(quote); i < len(source); i++ {
		switch {
		case source[i] == '\\':
			i++
		case source[i] == '\n' && !spansLines:
			return i
		case strings.HasPrefix(source[i:], quote):
			return i + len(quote)
		}
	}
	return len(source)
}

// rawStringLength returns 0 unless the name at the start of the source is the prefix of a raw string.
func rawStringLength(source string, nameLength int, dialect Dialect) int {
	const longestDelimiter = 16
	name, rest := source[:nameLength], source[nameLength:]
	var opening, closing string
	switch {
	case dialect == Rust && (name == "r" || name == "br" || name == "cr"):
		hashes := rest[:len(rest)-len(strings.TrimLeft(rest, "#"))]
		opening, closing = hashes+`"`, `"`+hashes
	case dialect == CPP && (name == "R" || name == "LR" || name == "uR" || name == "UR" || name == "u8R"):
		delimiter, _, _ := strings.Cut(rest[:min(len(rest), longestDelimiter+2)], "(")
		delimiter = strings.TrimPrefix(delimiter, `"`)
		opening, closing = `"`+delimiter+"(", ")"+delimiter+`"`
	default:
		return 0
	}
	inside, isRaw := strings.CutPrefix(rest, opening)
	if !isRaw {
		return 0
	}
	_, after, _ := strings.Cut(inside, closing)
	return len(source) - len(after)
}

func pythonStringLength(source string) int {
	triple := strings.Repeat(source[:1], 3)
	if strings.HasPrefix(source, triple) {
		return quotedLength(source, triple, true)
	}
	return quotedLength(source, source[:1], false)
}

// isStringPrefix reports whether the name at the start of Python source belongs to a string, as in f"{x}".
func isStringPrefix(source string, nameLength int) bool {
	name, rest := source[:nameLength], source[nameLength:]
	isBeforeQuote := strings.HasPrefix(rest, `"`) || strings.HasPrefix(rest, "'")
	return isBeforeQuote && len(name) <= 2 && strings.Trim(name, "bBfFrRtTuU") == ""
}

// isRustCharacter tells 'a' from the lifetime 'a.
func isRustCharacter(source string) bool {
	first, size := utf8.DecodeRuneInString(source[1:])
	return first == '\\' || strings.HasPrefix(source[1+size:], "'")
}

// joinContinuedLines removes each backslash that ends a line, as a C compiler does first of all. The line ends that it
// takes out come after the joined line, so that later lines keep their numbers.
func joinContinuedLines(source string) string {
	var joined strings.Builder
	owed := 0
	for line := range strings.Lines(source) {
		if start, isContinued := strings.CutSuffix(strings.TrimRight(line, " \t\r\n"), `\`); isContinued {
			joined.WriteString(start)
			owed++
			continue
		}
		joined.WriteString(line)
		joined.WriteString(strings.Repeat("\n", owed))
		owed = 0
	}
	return joined.String()
}

// replaceUnicodeEscapes puts a character in place of each \uXXXX, as a Java compiler does first of all.
func replaceUnicodeEscapes(source string) string {
	const digits = 4
	var replaced strings.Builder
	for {
		before, after, found := strings.Cut(source, `\`)
		replaced.WriteString(before)
		if !found {
			return replaced.String()
		}
		hex := strings.TrimLeft(after, "u")
		code, err := strconv.ParseUint(hex[:min(len(hex), digits)], 16, 16)
		if err == nil && len(hex) < len(after) && len(hex) >= digits {
			replaced.WriteRune(rune(code))
			source = hex[digits:]
			continue
		}
		// The next byte is copied too, since a backslash that is itself escaped starts nothing.
		next := min(len(after), 1)
		replaced.WriteString(`\` + after[:next])
		source = after[next:]
	}
}
