package python

import (
	"bytes"
	"unicode/utf8"

	"github.com/judge/judge/internal/util/lazy"
	"github.com/judge/judge/internal/util/text"
)

var (
	// declaration is PEP 263's: a comment on the first line, or on the second after a blank line or a comment.
	declaration = lazy.Regexp(`\A(?:[ \t\f]*(?:#.*)?\n)??[ \t\f]*(#.*?coding[:=][ \t]*([-\w.]+).*)`)
	// plainEncoding matches the declarations that cannot be true of a file that is not UTF-8.
	plainEncoding = lazy.Regexp(`(?i)^(utf|u8$|ascii|us[-_]ascii)`)
)

// decode leaves a file that declares a code page for Python to read. A file that is valid UTF-8 is taken as UTF-8
// whatever it declares, since an editor or a browser has converted it and left the declaration behind.
func decode(data []byte) []byte {
	decoded := text.Decode(data)
	match := declaration().FindSubmatch(decoded)
	if match == nil {
		return decoded
	}
	// ISO 2022 has only ASCII bytes, and switches between character sets with ESC.
	isUnicode := text.IsUTF16(data) || utf8.Valid(data) && !bytes.Contains(data, []byte("\x1b$"))
	if !isUnicode && !plainEncoding().Match(match[2]) {
		return text.UnixLineEnds(text.StripBOM(data))
	}
	// There may be two, for Emacs and for Vim.
	for match != nil {
		decoded = bytes.Replace(decoded, match[1], []byte("#"), 1)
		match = declaration().FindSubmatch(decoded)
	}
	return decoded
}
