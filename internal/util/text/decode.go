// Package text handles text that people wrote: it decodes it, orders it,
// suggests corrections for it and makes it safe to show.
package text

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// BOM is the byte order mark of UTF-8.
const BOM = "\xef\xbb\xbf"

// IsUTF16 reports whether data starts with a byte order mark of UTF-16.
func IsUTF16(data []byte) bool {
	return bytes.HasPrefix(data, []byte("\xff\xfe")) || bytes.HasPrefix(data, []byte("\xfe\xff"))
}

// StripBOM removes a byte order mark, and converts UTF-16 to UTF-8.
func StripBOM(data []byte) []byte {
	if IsUTF16(data) {
		// The decoder replaces what is malformed, so it has no error to give.
		data, _ = unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM).NewDecoder().Bytes(data)
	}
	return bytes.TrimPrefix(data, []byte(BOM))
}

// Decode returns a text file as UTF-8 with LF line ends and no byte order mark.
// Each byte that is not UTF-8 is read as Windows-1252, so one Latin-1 comment
// does not garble the UTF-8 around it.
func Decode(data []byte) []byte {
	data = StripBOM(data)
	if !utf8.Valid(data) {
		decoded := make([]byte, 0, len(data)+len(data)/8)
		for len(data) > 0 {
			r, size := utf8.DecodeRune(data)
			if r == utf8.RuneError && size == 1 {
				r = charmap.Windows1252.DecodeByte(data[0])
			}
			decoded = utf8.AppendRune(decoded, r)
			data = data[size:]
		}
		data = decoded
	}
	if bytes.IndexByte(data, '\r') < 0 {
		return data
	}
	return bytes.ReplaceAll(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
}
