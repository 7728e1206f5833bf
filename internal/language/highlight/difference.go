package highlight

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/judge/judge/internal/util/text"
)

const (
	// labelWidth is that of the column in which a case's diff has "expected" and "returned".
	labelWidth = 10
	// mostPairs bounds the work of aligning two lists of words. Past it, all between their common ends is marked.
	mostPairs = 400 * 400
	// longNumber is the length from which a number is marked by its digits, and not as a whole.
	longNumber = 7
)

// word matches a number, a name, or any other character that is not white space, with its accents.
var word = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`-?\d+(?:\.\d+)?(?:e[-+]?\d+)?|[\pL\pN\pM_]+|[^\s…]\pM*`)
})

var wordOrBlank = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\S+|[^\S\n]`) })

// Difference marks where the two sides of a case's diff differ. Each side starts on a line that has a label.
func Difference(diff string) Text {
	t := Plain(diff)
	var sides [][]Text
	for _, line := range t.Lines() {
		if !strings.HasPrefix(line.text, " ") {
			sides = append(sides, nil)
		}
		hasLabelColumn := len(line.text) >= labelWidth && line.text[labelWidth-1] == ' '
		if len(sides) > 0 && hasLabelColumn {
			last := len(sides) - 1
			sides[last] = append(sides[last], line.slice(labelWidth, len(line.text)))
		}
	}
	// A diff that was clipped may have lost a side.
	if len(sides) < 2 || len(sides[1]) == 0 {
		return t
	}
	if !markTrees(sides[0], sides[1]) {
		markLines(sides[0], sides[1])
	}
	return t
}

// MarkDifferences marks, in each of two texts, what the other does not have.
func MarkDifferences(a, b Text) { markLines([]Text{a}, []Text{b}) }

// markLines marks white space only where nothing else differs, since most problems ignore it.
func markLines(a, b []Text) {
	aWords, bWords := split(a, word()), split(b, word())
	if slices.EqualFunc(aWords, bWords, isSame) {
		aWords, bWords = split(a, wordOrBlank()), split(b, wordOrBlank())
	}
	markWords(aWords, bWords)
	for _, line := range slices.Concat(a, b) {
		joinMarks(line)
	}
}

func isSame(a, b Text) bool { return a.text == b.text }

func split(lines []Text, pattern *regexp.Regexp) []Text {
	var words []Text
	for _, line := range lines {
		for _, place := range pattern.FindAllStringIndex(line.text, -1) {
			words = append(words, line.slice(place[0], place[1]))
		}
	}
	return words
}

// markWords marks the fewest words whose change, removal or addition turns one list into the other.
func markWords(a, b []Text) {
	for len(a) > 0 && len(b) > 0 && isSame(a[0], b[0]) {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && isSame(a[len(a)-1], b[len(b)-1]) {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	var i, j int
	if len(a)*len(b) <= mostPairs {
		edits := countEdits(a, b)
		for i < len(a) && j < len(b) {
			switch {
			case isSame(a[i], b[j]):
				i++
				j++
			case edits[i][j] == edits[i+1][j+1]+1:
				markCharacters(a[i], b[j])
				i++
				j++
			case edits[i][j] == edits[i+1][j]+1:
				a[i].mark()
				i++
			default:
				b[j].mark()
				j++
			}
		}
	}
	for _, unpaired := range slices.Concat(a[i:], b[j:]) {
		unpaired.mark()
	}
}

// countEdits returns a table with the edit distance between a[i:] and b[j:], for each i and j.
func countEdits(a, b []Text) [][]int {
	edits := make([][]int, len(a)+1)
	for i := len(a); i >= 0; i-- {
		edits[i] = make([]int, len(b)+1)
		for j := len(b); j >= 0; j-- {
			switch {
			case i == len(a) || j == len(b):
				edits[i][j] = len(a) - i + len(b) - j
			case isSame(a[i], b[j]):
				edits[i][j] = edits[i+1][j+1]
			default:
				edits[i][j] = 1 + min(edits[i+1][j+1], edits[i+1][j], edits[i][j+1])
			}
		}
	}
	return edits
}

// markCharacters marks what is between the common ends of two words that are much alike, or else both words.
func markCharacters(a, b Text) {
	start := text.CommonPrefix(a.text, b.text)
	end := commonSuffix(a.text[start:], b.text[start:])
	aMiddle := a.slice(start, len(a.text)-end)
	bMiddle := b.slice(start, len(b.text)-end)
	longest := max(len(a.text), len(b.text))
	isShortNumber := longest < longNumber && !strings.ContainsFunc(a.text+b.text, unicode.IsLetter)
	// An accent cannot be marked apart from its letter.
	splitsAccent := strings.ContainsFunc(aMiddle.text+bMiddle.text, unicode.IsMark)
	if 2*(start+end) <= longest || isShortNumber || splitsAccent {
		aMiddle, bMiddle = a, b
	}
	aMiddle.mark()
	bMiddle.mark()
}

// commonSuffix returns the length in bytes of the whole characters with which both texts end.
func commonSuffix(a, b string) (length int) {
	for a != "" {
		_, size := utf8.DecodeLastRuneInString(a)
		rest, isCommon := strings.CutSuffix(b, a[len(a)-size:])
		if !isCommon {
			break
		}
		a, b = a[:len(a)-size], rest
		length += size
	}
	return length
}

// joinMarks marks each space between two marks, so that a phrase reads as one.
func joinMarks(line Text) {
	for i := 1; i+1 < len(line.text); i++ {
		if line.text[i] == ' ' && line.styles[i-1].marked && line.styles[i+1].marked {
			line.styles[i].marked = true
		}
	}
}
