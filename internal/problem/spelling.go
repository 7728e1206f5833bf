package problem

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/judge/judge/internal/problem/value"
	"github.com/judge/judge/internal/util/yamlnode"
)

// Languages differ in how they join the words of a name. For methods and for the fields of records, add_first,
// addFirst and AddFirst stand for one another.

// SnakeCase writes a name as add_first. A run of capitals is one word, so toJSON is to_json.
func SnakeCase(name string) string {
	letters := []rune(name)
	var snake []rune
	for i, letter := range letters {
		if i > 0 && unicode.IsUpper(letter) && letters[i-1] != '_' {
			followsCapital := unicode.IsUpper(letters[i-1])
			leadsSmall := i+1 < len(letters) && unicode.IsLower(letters[i+1])
			if !followsCapital || leadsSmall {
				snake = append(snake, '_')
			}
		}
		snake = append(snake, unicode.ToLower(letter))
	}
	return string(snake)
}

// PascalCase writes a name as AddFirst.
func PascalCase(name string) string {
	var pascal string
	for word := range strings.SplitSeq(name, "_") {
		pascal += mapFirst(word, unicode.ToUpper)
	}
	// A name such as _ or _2 would be no name any more.
	if !identifier().MatchString(pascal) {
		return name
	}
	return pascal
}

// CamelCase writes a name as addFirst.
func CamelCase(name string) string { return mapFirst(PascalCase(name), unicode.ToLower) }

func mapFirst(word string, change func(rune) rune) string {
	if word == "" {
		return ""
	}
	first, size := utf8.DecodeRuneInString(word)
	return string(change(first)) + word[size:]
}

// Spellings returns a name as it is, and then the other ways to write it.
func Spellings(name string) []string {
	spellings := []string{name}
	for _, other := range []string{SnakeCase(name), CamelCase(name), PascalCase(name)} {
		if !slices.Contains(spellings, other) {
			spellings = append(spellings, other)
		}
	}
	return spellings
}

// SameName reports whether two names have a spelling in common.
func SameName(a, b string) bool {
	others := Spellings(b)
	return slices.ContainsFunc(Spellings(a), func(spelling string) bool { return slices.Contains(others, spelling) })
}

// acceptsEverySpelling reports whether reverseList stands for reverse_list among a problem's functions.
func (p *Problem) acceptsEverySpelling() bool {
	return len(p.Classes) > 0 || len(p.Records) > 0 || p.Uses(value.KindLinked) || p.Uses(value.KindTree)
}

// checkSpelling refuses a name that a submission could not tell from an earlier one.
func checkSpelling(n yamlnode.Node, name string, earlier []string) {
	for _, other := range earlier {
		if other == name {
			n.Failf("%s is declared twice", name)
		} else if SameName(other, name) {
			n.Failf("%s and %s stand for one another in a submission; rename one", other, name)
		}
	}
}
