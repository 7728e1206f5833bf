package text

import (
	"fmt"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/unicode/runenames"
)

// contrastReach is how many bytes after a difference are looked at.
const contrastReach = 256

// Contrast is a difference between two texts that a reader would overlook.
// The zero Contrast stands for one that is plain to see.
type Contrast struct {
	// Fault completes a sentence about the wrong text: "has an extra space".
	Fault string
	// Place says where in the wrong text that is: "at the end".
	Place string
	// characters holds those that differ, from both texts.
	characters string
}

// FindContrast names the first difference between two texts, if it is hard to see.
func FindContrast(want, got string) Contrast {
	start := CommonPrefix(want, got)
	before := got[:start]
	want = Clip(want[start:], contrastReach)
	got = Clip(got[start:], contrastReach)
	c, rest := contrastBlanks(want, got)
	if c.Fault == "" {
		c, rest = contrastCharacters(want, got)
	}
	switch {
	case c.Fault == "":
	case rest == "" && before != "":
		c.Place = "at the end"
	case strings.TrimFunc(before, isBlank) == "":
		c.Place = "at the start"
	default:
		c.Place = fmt.Sprintf("after %q", Around(before, len(before), 16))
	}
	return c
}

// Sentence words the contrast, with a space before it, to follow another sentence. It may be empty.
func (c Contrast) Sentence() string {
	if c.Fault == "" {
		return ""
	}
	return fmt.Sprintf(" %s%s, it %s.", strings.ToUpper(c.Place[:1]), c.Place[1:], c.Fault)
}

// Reveal writes the characters that differ as escapes, such as \u00a0, wherever s has them.
func (c Contrast) Reveal(s string) string {
	var pairs []string
	for _, r := range c.characters {
		if r >= utf8.RuneSelf && r != utf8.RuneError {
			pairs = append(pairs, string(r), escape(r))
		}
	}
	return strings.NewReplacer(pairs...).Replace(s)
}

func escape(r rune) string { return strings.Trim(fmt.Sprintf("%+q", r), "'") }

// CommonPrefix returns the length in bytes of the whole characters with which both texts start.
func CommonPrefix(a, b string) (n int) {
	for n < len(a) {
		_, size := utf8.DecodeRuneInString(a[n:])
		_, otherSize := utf8.DecodeRuneInString(b[n:])
		if a[n:n+size] != b[n:n+otherSize] {
			break
		}
		n += size
	}
	return n
}

// contrastBlanks compares the blanks with which two texts start. It also returns what follows them in got.
func contrastBlanks(want, got string) (c Contrast, rest string) {
	wantRest := strings.TrimLeftFunc(want, isBlank)
	rest = strings.TrimLeftFunc(got, isBlank)
	wantBlanks := strings.TrimSuffix(want, wantRest)
	gotBlanks := strings.TrimSuffix(got, rest)
	if wantBlanks == gotBlanks {
		return c, rest
	}
	// In "1 5" for "12", the space is not the mistake.
	onlyOrdinary := strings.Trim(wantBlanks+gotBlanks, " \t\r\n") == ""
	if onlyOrdinary && !startAlike(wantRest, rest) {
		return c, rest
	}
	return Contrast{Fault: BlankFault(wantBlanks, gotBlanks), characters: wantBlanks + gotBlanks}, rest
}

// startAlike reports whether two texts look the same for their first few words.
func startAlike(a, b string) bool {
	const enough = 24
	return Clip(skeleton(a), enough) == Clip(skeleton(b), enough)
}

// contrastCharacters compares the first character of two texts, with its accents. It also returns the rest of got.
func contrastCharacters(want, got string) (c Contrast, rest string) {
	w := firstCharacter(want)
	g := firstCharacter(got)
	rest = got[len(g):]
	if w == "" || g == "" || w == g {
		return c, rest
	}
	// A symbol outside ASCII is always named: there are too many dashes, quotes and bars to list.
	isSymbol := func(r rune) bool { return r >= utf8.RuneSelf && !unicode.IsLetter(r) && !unicode.IsMark(r) }
	alike := skeleton(w) == skeleton(g) && skeleton(firstWord(want)) == skeleton(firstWord(got))
	if !alike && !strings.ContainsFunc(w+g, isSymbol) {
		return c, rest
	}
	fault := fmt.Sprintf("has %s where %s should be", nameCharacter(g), nameCharacter(w))
	return Contrast{Fault: fault, characters: w + g}, rest
}

func firstCharacter(s string) string {
	_, size := utf8.DecodeRuneInString(s)
	if utf8.ValidString(s[:size]) {
		size = max(size, norm.NFC.NextBoundaryInString(s, true))
	}
	return s[:size]
}

func firstWord(s string) string {
	if end := strings.IndexFunc(s, unicode.IsSpace); end >= 0 {
		return s[:end]
	}
	return s
}

// nameCharacter shows a character, and gives the number and name of each of its parts.
func nameCharacter(character string) string {
	if !utf8.ValidString(character) {
		return fmt.Sprintf("the byte %#x, which is not UTF-8,", character[0])
	}
	var parts []string
	for _, r := range character {
		parts = append(parts, nameRune(r))
	}
	return fmt.Sprintf("%q (%s)", character, strings.Join(parts, " and "))
}

func nameRune(r rune) string {
	name := runenames.Name(r)
	if name == "" || strings.HasPrefix(name, "<") { // a class, such as <control>, and no name
		return fmt.Sprintf("%U", r)
	}
	return fmt.Sprintf("%U %s", r, name)
}

// LookAlike reports whether two texts differ only in blanks, or in characters that look the same.
func LookAlike(a, b string) bool {
	// This keeps a search for one long text among many short ones linear.
	if max(len(a), len(b)) > 4*min(len(a), len(b))+contrastReach {
		return false
	}
	return skeleton(a) == skeleton(b)
}

// lookAlikes has groups of characters that are easily taken for each other.
// After the ASCII ones in each come Cyrillic, Greek and other letters.
var lookAlikes = []string{
	"aаαɑ", "cсϲ", "dԁ", "eе", "gɡ", "hһ", "iіιı", "jј", "kкκ", "oоοօ", "pрρ", "qԛ", "sѕ", "uυ", "vν", "wԝ", "xхχ×",
	"yуγ", "AАΑ", "BВΒ", "CС", "EЕΕ", "HНΗ", "Il1|ІӀΙ", "JЈ", "KКΚ", "MМΜ", "NΝ", "O0ОΟ", "PРΡ", "SЅ", "TТΤ", "XХΧ",
	"YУҮΥ", "ZΖ", "3З", "ßβ", "ΓГ", "ΠП", "ΦФ", "'`‘’ʼʻ′", `"“”„`, "-‐‒–—−ー",
	"\u0327\u0326", // the cedilla of ş and the comma of ș
}

// firstAlike maps each character in lookAlikes to the first of its group.
var firstAlike = sync.OnceValue(func() map[rune]rune {
	firsts := map[rune]rune{}
	for _, group := range lookAlikes {
		first, _ := utf8.DecodeRuneInString(group)
		for _, r := range group {
			firsts[r] = first
		}
	}
	return firsts
})

// skeleton returns what is left of a text without its blanks, and with one character for all that look like it.
func skeleton(s string) string {
	return strings.Map(func(r rune) rune {
		if isBlank(r) {
			return -1
		}
		if first, listed := firstAlike()[r]; listed {
			return first
		}
		return r
	}, norm.NFKD.String(s))
}
