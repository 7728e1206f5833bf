package handin

import (
	"archive/zip"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"
)

// decodeName returns one part of a path as composed UTF-8.
func decodeName(name string) string {
	if !utf8.ValidString(name) {
		// Accented letters lie low in the code pages of Windows's zip, and high in Windows-1252.
		page := charmap.Windows1252
		if slices.ContainsFunc([]byte(name), func(b byte) bool { return b >= 0x80 && b <= 0xb7 }) {
			page = charmap.CodePage850
		}
		name, _ = page.NewDecoder().String(name)
	}
	return norm.NFC.String(name)
}

// storedName prefers the Unicode Path field, which some tools add beside a name in a code page.
func storedName(f *zip.File) string {
	for extra := f.Extra; len(extra) >= 4; {
		tag, end := binary.LittleEndian.Uint16(extra), 4+int(binary.LittleEndian.Uint16(extra[2:]))
		if end > len(extra) {
			break
		}
		if tag == 0x7075 && end > 9 && binary.LittleEndian.Uint32(extra[5:]) == crc32.ChecksumIEEE([]byte(f.Name)) {
			return string(extra[9:end])
		}
		extra = extra[end:]
	}
	return f.Name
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

func words(s string) []string {
	return strings.FieldsFunc(strings.ToLower(s), func(c rune) bool { return !unicode.In(c, unicode.L, unicode.N, unicode.M) })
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
