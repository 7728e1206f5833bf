package handin

import (
	"archive/zip"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"path"
	"regexp"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// storedName prefers the Unicode Path field, which some tools add beside a name in a code page.
func storedName(f *zip.File) string {
	const unicodePathTag = 0x7075
	checksum := crc32.ChecksumIEEE([]byte(f.Name))
	for extra := f.Extra; len(extra) >= 4; {
		// Each field is a tag and a length, of two bytes each, and then its data.
		tag := binary.LittleEndian.Uint16(extra)
		end := 4 + int(binary.LittleEndian.Uint16(extra[2:]))
		if end > len(extra) {
			break
		}
		// The data is a version byte, a checksum of the name that the field was made for, and the name in UTF-8.
		if tag == unicodePathTag && end > 9 && binary.LittleEndian.Uint32(extra[5:]) == checksum {
			return string(extra[9:end])
		}
		extra = extra[end:]
	}
	return f.Name
}

// lazyPattern compiles a pattern at its first use. Classes of Unicode letters are slow to compile, and the binary
// starts again for each sandbox.
func lazyPattern(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

func fold(s string) string { return norm.NFC.String(cases.Fold().String(strings.TrimSpace(s))) }

func unaccent(s string) string {
	return norm.NFC.String(strings.Map(func(c rune) rune {
		if c >= 0x300 && c <= 0x36f {
			return -1
		}
		return c
	}, norm.NFD.String(s)))
}

func isASCII(s string) bool {
	return !strings.ContainsFunc(s, func(c rune) bool { return c > unicode.MaxASCII })
}

func words(s string) []string {
	isSeparator := func(c rune) bool { return !unicode.In(c, unicode.L, unicode.N, unicode.M) }
	return strings.FieldsFunc(strings.ToLower(s), isSeparator)
}

// squash makes two_sum, two-sum and TwoSum the same.
func squash(s string) string { return strings.Join(words(s), "") }

func stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

func isZip(name string) bool { return strings.EqualFold(path.Ext(name), ".zip") }

// brief lists a few names, to keep a note short.
func brief(names []string) string {
	const shown = 4
	if len(names) > shown {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
	}
	return strings.Join(names, ", ")
}
