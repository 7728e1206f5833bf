package cpp

import (
	"bytes"

	"github.com/judge/judge/internal/language"
)

// seesName reports whether a file asks the compiler for its own name, or includes itself.
func seesName(file language.File) bool {
	for _, mention := range []string{"__FILE", "__BASE_FILE__", "source_location", `"` + file.Name + `"`} {
		if bytes.Contains(file.Data, []byte(mention)) {
			return true
		}
	}
	return false
}
