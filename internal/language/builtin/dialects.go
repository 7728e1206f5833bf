package builtin

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/judge/judge/internal/language/tokens"
)

// dialects has the dialect for each id, alias and suffix of a built-in language.
var dialects = sync.OnceValue(func() map[string]tokens.Dialect {
	all := map[string]tokens.Dialect{}
	for _, l := range Languages() {
		for _, name := range slices.Concat([]string{l.ID}, l.Aliases, l.Suffixes, l.Companions) {
			// The first language keeps a name, so a header is C++, which has all the words of C.
			if all[name] == "" && len(tokens.Keywords(tokens.Dialect(l.ID))) > 0 {
				all[name] = tokens.Dialect(l.ID)
			}
		}
	}
	return all
})

// Dialect says how to split a file into tokens, by its suffix. A file with no suffix is taken to be in the language
// with some id. The dialect is empty unless that is a built-in language.
func Dialect(file, language string) tokens.Dialect {
	return dialects()[cmp.Or(strings.ToLower(path.Ext(file)), language)]
}
