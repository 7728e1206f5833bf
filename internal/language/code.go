package language

import (
	"strings"

	"github.com/judge/judge/internal/util/lazy"
)

// notCode matches the comments and strings of every language that has functions. A starter's comment has
// the statement, which may give the names in other vocabularies.
var notCode = lazy.Regexp(`(?s)""".*?"""|'''.*?'''|/\*.*?\*/|` + "`[^`]*`|" +
	`(?://|#)[^\n]*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`)

var identifier = lazy.Regexp(`[\pL_][\pL\pN_]*`)

// Code returns some files as one text, without their comments and strings.
// That is good enough to choose how to show a call, but no verdict may rest on it.
func Code(files []File) string {
	var code strings.Builder
	for _, file := range files {
		code.WriteString(notCode().ReplaceAllString(string(file.Data), " ") + "\n")
	}
	return code.String()
}

// Identifiers returns the words of some code that can be names.
func Identifiers(code string) []string { return identifier().FindAllString(code, -1) }
