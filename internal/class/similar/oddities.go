package similar

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/judge/judge/internal/language/tokens"
	"github.com/judge/judge/internal/util/text"
)

// oddity is something in a program that its author was free to write in any way.
type oddity struct{ kind, text string }

// The kinds of oddity, the most telling first.
var oddityKinds = []string{aComment, aString, aWord, aName, aNumber}

const aComment, aWord, aString, aName, aNumber = "comment", "word", "string", "name", "number"

// Anything shorter than these is too often shared by chance.
const shortestComment, shortestString, shortestWord, shortestNumber = 12, 8, 6, 3

func (o oddity) key() uint64 { return mix(hashText(o.kind), hashText(strings.ToLower(o.text))) }

// findOddities returns each once, dead code included.
func findOddities(files []File, p *program) (found []oddity) {
	isFound := map[uint64]bool{}
	add := func(kind, text string, shortest int) {
		odd := oddity{kind, text}
		if utf8.RuneCountInString(text) >= shortest && !isFound[odd.key()] {
			isFound[odd.key()] = true
			found = append(found, odd)
		}
	}
	addProse := func(kind, prose string, shortest int) {
		for line := range strings.Lines(prose) {
			line = strings.Join(strings.Fields(strings.Trim(line, "#/*\"'` \t\r\n")), " ")
			if strings.ContainsFunc(line, unicode.IsLetter) {
				add(kind, line, shortest)
			}
		}
		for _, word := range plainWords(prose) {
			add(aWord, word, shortestWord)
		}
	}
	for _, file := range files {
		tokens.Walk(file.Text, file.Dialect, func(kind tokens.Kind, piece string) {
			switch {
			case kind == tokens.Comment, kind == tokens.Text && strings.HasPrefix(piece, `"""`):
				addProse(aComment, piece, shortestComment)
			case kind == tokens.Text:
				addProse(aString, piece, shortestString)
			case kind == tokens.Number:
				add(aNumber, piece, shortestNumber)
			case kind == tokens.Name && p.own[piece] && !isEntry(piece, nil):
				add(aName, piece, shortestWord)
			}
		})
	}
	return found
}

func plainWords(prose string) []string {
	return strings.FieldsFunc(strings.ToLower(prose), func(r rune) bool { return !unicode.IsLetter(r) })
}

// sharedOddities names what two programs have, and at most some number of works in all.
func (c *Comparison) sharedOddities(a, b []oddity, mostHolders int) (phrases []string) {
	const mostEach = 3
	inB := map[uint64]bool{}
	for _, odd := range b {
		inB[odd.key()] = true
	}
	quoted := ""
	for _, kind := range oddityKinds {
		count := 0
		for _, odd := range a {
			key := odd.key()
			isGiven := c.given.oddities[key] || c.given.words[strings.ToLower(odd.text)]
			if odd.kind != kind || !inB[key] || isGiven || c.oddities[key] > mostHolders || count == mostEach {
				continue
			}
			phrase := fmt.Sprintf("the %s “%s”", kind, text.Clip(odd.text, 100))
			if kind == aWord {
				meant := c.likelySpelling(odd.text)
				if meant == "" && strings.Contains(quoted, odd.text) {
					continue
				}
				phrase = describeWord(odd.text, meant)
			}
			quoted += strings.ToLower(odd.text) + " "
			phrases = append(phrases, phrase)
			count++
		}
	}
	return phrases
}

func describeWord(word, meant string) string {
	if meant == "" {
		return fmt.Sprintf("the word “%s”", text.Clip(word, 40))
	}
	return fmt.Sprintf("the spelling “%s”, where others have “%s”", text.Clip(word, 40), text.Clip(meant, 40))
}

// likelySpelling returns a word that the statement or more of the class has, and that differs from a rare one by a slip
// of one letter. It returns "" if there is none.
func (c *Comparison) likelySpelling(word string) string {
	const longest = 30
	if len(word) > longest {
		return ""
	}
	holders := c.oddities[oddity{aWord, word}.key()]
	// The last letter is left alone, where a difference is more often a plural or a tense.
	for i := range len(word) - 1 {
		before, here, after := word[:i], word[i:i+1], word[i+1:]
		variants := []string{before + after, before + after[:1] + here + after[1:]}
		for letter := 'a'; letter <= 'z'; letter++ {
			variants = append(variants, before+string(letter)+after, before+string(letter)+here+after)
		}
		for _, variant := range variants {
			if variant != word && (c.given.words[variant] || c.oddities[oddity{aWord, variant}.key()] > holders) {
				return variant
			}
		}
	}
	return ""
}
