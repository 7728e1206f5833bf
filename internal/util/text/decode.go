// Package text handles text that people wrote: it decodes it, orders it,
// suggests corrections for it and makes it safe to show.
package text

import (
	"bytes"
	"unicode/utf8"

	"github.com/judge/judge/internal/util/lazy"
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

// strayByte matches each byte that is not UTF-8, since package regexp reads such a byte as U+FFFD.
var strayByte = lazy.Regexp(`\x{FFFD}`)

func decodeStrayByte(match []byte) []byte {
	if len(match) > 1 {
		return match // the text really has U+FFFD here
	}
	return utf8.AppendRune(nil, charmap.Windows1252.DecodeByte(match[0]))
}

// Decode returns a text file as UTF-8 with LF line ends and no byte order mark.
// Each byte that is not UTF-8 is read as Windows-1252, so one Latin-1 comment
// does not garble the UTF-8 around it.
func Decode(data []byte) []byte {
	data = StripBOM(data)
	if !utf8.Valid(data) {
		data = strayByte().ReplaceAllFunc(data, decodeStrayByte)
	}
	return UnixLineEnds(data)
}

// UnixLineEnds turns each CRLF, and each CR alone, into LF.
func UnixLineEnds(data []byte) []byte {
	if bytes.IndexByte(data, '\r') < 0 {
		return data
	}
	data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
	return bytes.ReplaceAll(data, []byte("\r"), []byte("\n"))
}
