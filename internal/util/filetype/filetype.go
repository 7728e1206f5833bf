// Package filetype tells from its first bytes what a file is.
package filetype

import (
	"bytes"

	"github.com/judge/judge/internal/util/lazy"
	"github.com/judge/judge/internal/util/notebook"
	"github.com/judge/judge/internal/util/text"
)

// HeadSize is how much of a file Describe and IsExecutable need.
const HeadSize = 4096

var formats = []struct {
	magic, name string
	executable  bool
}{
	{"\x7fELF", "a program for Linux", true},
	{"\xcf\xfa\xed\xfe", "a program for macOS", true},
	{"\xca\xfe\xba\xbe\x00\x00\x00\x02", "a program for macOS", true},
	{"MZ\x90\x00", "a program for Windows", true},
	{"MZx\x00", "a program for Windows", true},
	{"\xca\xfe\xba\xbe", "a compiled Java class", false},
	{"\x00asm", "a WebAssembly module", false},
	{"%PDF-", "a PDF document", false},
	{"\xd0\xcf\x11\xe0", "a Word or other Office document", false},
	{`{\rtf`, "a rich text (RTF) document", false},
	{"\x89PNG", "a PNG image", false},
	{"\xff\xd8\xff", "a JPEG image", false},
	{"\x1f\x8b", "a gzip archive", false},
	{"Rar!\x1a", "a RAR archive", false},
	{"7z\xbc\xaf", "a 7-Zip archive", false},
}

// Notebook is what Describe says of a Jupyter notebook.
const Notebook = "a Jupyter notebook"

var notebookStart = lazy.Regexp(`^\{\s*"(cells|nbformat)"\s*:`)

// Describe says what a file is, such as "a PDF document", and returns "" for plain text.
func Describe(head []byte) string {
	head = head[:min(len(head), HeadSize)]
	for _, format := range formats {
		if bytes.HasPrefix(head, []byte(format.magic)) {
			return format.name
		}
	}
	isZip := bytes.HasPrefix(head, []byte("PK\x03\x04"))
	switch {
	case isZip && (bytes.Contains(head, []byte("word/")) || bytes.Contains(head, []byte("[Content_Types].xml"))):
		return "a Word or other Office document"
	case isZip:
		return "a zip archive"
	case notebookStart().Match(head):
		return Notebook
	case bytes.IndexByte(text.StripBOM(head), 0) >= 0:
		return "binary data"
	}
	return ""
}

// IsExecutable reports whether a file is a built program, for any system.
func IsExecutable(head []byte) bool {
	for _, format := range formats {
		if bytes.HasPrefix(head, []byte(format.magic)) {
			return format.executable
		}
	}
	return false
}

// Source returns a file's contents as text to show, which for a notebook is its code. For a file that is not text,
// it returns a remark instead.
func Source(data []byte) (source, remark string) {
	// JSON that is no notebook fails quickly, or has no code.
	if script, err := notebook.Read(data); err == nil && script.HasCode() {
		return string(script.Bytes()), ""
	}
	if kind := Describe(data); kind != "" && !text.IsUTF16(data) {
		return "", "Not shown: it is " + kind + "."
	}
	return string(text.Decode(data)), ""
}
