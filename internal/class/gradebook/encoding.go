package gradebook

import (
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/judge/judge/internal/class"
)

// garbled matches what no name in Windows-1252 has, but names in other code pages do when they are read as it.
// It is compiled when first needed, since its classes of letters are large.
var garbled = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(strings.Join(signsOfGarbling, "|")) })

var signsOfGarbling = []string{
	// A byte that Windows-1252 does not use.
	`[\x{80}-\x{9f}\x{fffd}]`,
	// A word with no plain letter in it, as in Cyrillic, Greek or Chinese: "Èâàí".
	`(?:^|\PL)[À-ÿ]{2,}(?:\PL|$)|[À-ÿ]{5}`,
	// The same, where some of the bytes happen to be UTF-8 for another script.
	`[À-ÿ‚ƒ][^\PL\p{Latin}]|[^\PL\p{Latin}][À-ÿ‚ƒ]|‚[^\x00-\x7f]`,
	// A sign within a word, or one that stands beside no word: "J”rg", "Wa³êsa", "Ren‚", "£ukasz".
	`\pL[„“”†‡•…‰‹›™©®«»°±²³¹§¿¡€]\pL|[ƒˆ˜¤¥¦¨¬¯¶¸¼½¾×÷]\pL|\pL[‚ƒˆ˜¢£¤¥¦¨¬¯¶¸¼½¾×÷¿¡]|£\pL|[ae]³`,
	// Central European letters that became other letters: "Dvoøák", "Èech", "Petroviæ", "Kamiñski", "HélŠne".
	`ø[áíý]|[áíý][øè]|È[aeiou]|iæ(?:\PL|$)|ñ[cs][kz]|iœ|\p{Ll}[ŠŽŸ]\p{Ll}`,
}

// checkEncoding looks at a person from a file that is not Unicode, and so was read as Windows-1252. A file does not say
// which code page it is in, so a name that is plainly garbled is an error, and any other accent gets a warning.
func (t *table) checkEncoding(line int, p class.Person) error {
	if t.isUnicode {
		return nil
	}
	for _, written := range append([]string{p.Name, p.ID}, p.Aliases...) {
		if garbled().MatchString(written) {
			const advice = `save it as UTF-8 ("CSV UTF-8" in Excel)`
			return t.errorf(line, "the file is not in UTF-8, and %q is garbled; %s", written, advice)
		}
		if utf8.RuneCountInString(written) < len(written) {
			t.guessedWords = append(t.guessedWords, written)
		}
	}
	return nil
}

// warnOfEncoding shows some of the words that checkEncoding let pass.
func (t *table) warnOfEncoding() {
	const shown = 5
	if len(t.guessedWords) > 0 {
		examples := t.guessedWords[:min(len(t.guessedWords), shown)]
		t.warnf(0, "read as Windows-1252, which gives %q; if a name is wrong, save the file as UTF-8", examples)
	}
}
