// Package feedbackfile turns a student's feedback page into a file of another kind. Canvas hands feedback to a student
// under the name of a file that they uploaded, so it has to open as that kind of file.
//
// Every kind is made from the page, and so hides what the page hides.
package feedbackfile

import (
	"io"
	"path"
	"slices"
	"strings"

	"github.com/judge/judge/internal/util/lazy"
)

// Fidelity says how much of the page a kind of file keeps. More is better.
type Fidelity int

// The levels of fidelity.
const (
	// Unwritable is for a kind in which feedback cannot be written, such as a picture.
	Unwritable Fidelity = iota
	// WesternText has the page's text, but spells out the letters of other scripts.
	WesternText
	// Text has all of the page's text.
	Text
	// Page is the page itself.
	Page
)

// Kind is a kind of file.
type Kind struct {
	// Suffix is in lower case, with its dot.
	Suffix   string
	Fidelity Fidelity
	// Write writes the file for a page. It is nil if the kind is Unwritable.
	Write func(w io.Writer, page []byte) error
}

var kinds = map[string]Kind{
	".html":   {Fidelity: Page, Write: writePage},
	".htm":    {Fidelity: Page, Write: writePage},
	".zip":    {Fidelity: Page, Write: writeZip},
	".tar":    {Fidelity: Page, Write: writeTar},
	".tar.gz": {Fidelity: Page, Write: writeCompressedTar},
	".tgz":    {Fidelity: Page, Write: writeCompressedTar},
	".ipynb":  {Fidelity: Text, Write: writeNotebook},
	".docx":   {Fidelity: Text, Write: writeWord},
	".pdf":    {Fidelity: WesternText, Write: writePDF},
	".txt":    {Fidelity: Text, Write: textAfter("")},
	".md":     {Fidelity: Text, Write: textAfter("    ")}, // a block of code, in which nothing is markup
	".java":   {Fidelity: Text, Write: writeJava},
	".scala":  {Fidelity: Text, Write: writeJava},
	".groovy": {Fidelity: Text, Write: writeJava},
}

// commentSigns has the suffixes of the languages in which a comment does not start with #.
var commentSigns = map[string]string{
	"// ": ".c .h .cc .cpp .cxx .c++ .hh .hpp .hxx .cs .fs .d .go .js .mjs .cjs .jsx .ts .tsx .rs .kt .kts " +
		".swift .dart .zig .pas",
	"-- ": ".hs .lua .sql .adb",
	"; ":  ".lisp .scm .rkt .clj .asm",
	"% ":  ".tex .m .erl",
}

// unwritable has the kinds that are not text, and those in which a line of text could act as markup or a command.
var unwritable = strings.Fields(`.png .jpg .jpeg .gif .bmp .webp .heic .tif .tiff .svg .mp3 .mp4 .mov .wav
	.rar .7z .gz .bz2 .xz .zst .jar .exe .dll .so .o .a .out .bin .class .pyc .wasm
	.doc .odt .rtf .pages .xls .xlsx .ods .csv .tsv .ppt .pptx .odp .docm .xlsm .numbers .key .mlx .sb3
	.xml .xhtml .xht .shtml .mht .mhtml .hta .svgz .vue .php .jsp .erb .markdown .rmd .qmd .bat .cmd`)

var plainSuffix = lazy.Regexp(`^\.[a-z0-9+]{1,10}$`)

// For returns the kind of file that opens under a name. One that it does not know is taken for source code.
func For(name string) Kind {
	name = strings.ToLower(name)
	suffix := path.Ext(name)
	if strings.HasSuffix(name, ".tar.gz") {
		suffix = ".tar.gz"
	}
	if kind, known := kinds[suffix]; known {
		kind.Suffix = suffix
		return kind
	}
	if slices.Contains(unwritable, suffix) {
		return Kind{Suffix: suffix}
	}
	// Each line is a comment, so that nothing happens if the file is run.
	sign := "# "
	for other, suffixes := range commentSigns {
		if slices.Contains(strings.Fields(suffixes), suffix) {
			sign = other
		}
	}
	if !plainSuffix().MatchString(suffix) {
		suffix = ".txt"
	}
	return Kind{Suffix: suffix, Fidelity: Text, Write: textAfter(sign)}
}

func writePage(w io.Writer, page []byte) error {
	_, err := w.Write(page)
	return err
}
