package java

import (
	"path"
	"regexp"
	"strings"

	"github.com/judge/judge/internal/language"
)

// seesName reports whether a file may declare a class of its own name. The driver prefers that class to others.
func seesName(file language.File) bool {
	stem := strings.TrimSuffix(path.Base(file.Name), path.Ext(file.Name))
	declaration := `\b(class|interface|enum|record)\s+` + regexp.QuoteMeta(strings.ToValidUTF8(stem, "?")) + `[\s<({]`
	return regexp.MustCompile(declaration).Match(file.Data)
}
