package handin

import (
	"archive/zip"
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"
)

// The code pages of names that are not UTF-8. The Central European ones make a likely word of almost any Western
// name, so only the roster can speak for them.
var (
	usualPages  = []*charmap.Charmap{charmap.CodePage850, charmap.Windows1252, charmap.CodePage866, charmap.Windows1251}
	rosterPages = []*charmap.Charmap{charmap.CodePage852, charmap.Windows1250}
)

// garbled finds what a wrong code page makes of a name.
var garbled = lazyPattern(strings.Join([]string{
	`[^[:ascii:]\p{Latin}\p{Cyrillic}]`,           // a symbol: M³ller
	`\p{Ll}[^[:ascii:]\P{Lu}]`,                    // a capital after a small letter: JoÆo
	`\p{Latin}\p{Cyrillic}|\p{Cyrillic}\p{Latin}`, // two alphabets in a word
	`(?:^|\PL)[^[:ascii:]\P{Latin}]{3,}(?:\PL|$)`, // a word with no plain letter: Èâàí
}, "|"))

// nameDecoder turns the names in a download into UTF-8. Neither a zip nor a disk records a name's code page.
type nameDecoder struct {
	roster *roster
	// guessed has the decoded names that were not UTF-8, and that the roster did not confirm.
	guessed map[string]bool
}

func (d *nameDecoder) wasGuessed(name string) bool { return d.guessed[name] }

func decodeAs(page *charmap.Charmap, name string) string {
	decoded, _ := page.NewDecoder().String(name) // every byte stands for a character
	return decoded
}

// pageVotes counts, for each code page, the names in a zip that it does not garble. Only a zip from Windows or DOS
// has one code page throughout: other systems store each name's bytes as they find them.
func pageVotes(entries []*zip.File) map[*charmap.Charmap]int {
	const fat, ntfs, vfat = 0, 11, 14 // the creator systems, as package zip numbers them
	votes := map[*charmap.Charmap]int{}
	for _, entry := range entries {
		name := storedName(entry)
		creator := entry.CreatorVersion >> 8
		if utf8.ValidString(name) || creator != fat && creator != ntfs && creator != vfat {
			continue
		}
		for _, page := range usualPages {
			if !garbled().MatchString(decodeAs(page, name)) {
				votes[page]++
			}
		}
	}
	return votes
}

// decode returns a name as composed UTF-8. Of the readings that are not garbled, it takes the one that the roster
// knows best, and then the one whose code page has the most votes.
func (d *nameDecoder) decode(name string, votes map[*charmap.Charmap]int) string {
	if utf8.ValidString(name) {
		return norm.NFC.String(name)
	}
	type reading struct {
		name         string
		known, votes int
	}
	likeliest := likeliestPage(name)
	var readings []reading
	for _, page := range slices.Concat([]*charmap.Charmap{likeliest}, usualPages, rosterPages) {
		decoded := decodeAs(page, name)
		known := d.roster.countAccentedWords(decoded)
		if !garbled().MatchString(decoded) && (known > 0 || slices.Contains(usualPages, page)) {
			readings = append(readings, reading{decoded, known, votes[page]})
		}
	}
	best := reading{name: decodeAs(likeliest, name)}
	if len(readings) > 0 {
		// The first wins a tie.
		best = slices.MaxFunc(readings, func(a, b reading) int { return cmp.Or(a.known-b.known, a.votes-b.votes) })
	}
	if best.known == 0 {
		d.guessed[best.name] = true
	}
	return best.name
}

// likeliestPage goes by the bytes alone: the common accented letters lie from 0x80 to 0xb7 in code page 850, and
// above that in Windows-1252.
func likeliestPage(name string) *charmap.Charmap {
	if slices.ContainsFunc([]byte(name), func(b byte) bool { return b >= 0x80 && b <= 0xb7 }) {
		return charmap.CodePage850
	}
	return charmap.Windows1252
}
