package usage

import (
	"slices"
	"strings"

	"github.com/judge/judge/internal/problem"
)

// rule is one item of forbid or of require.
type rule struct {
	phrase  string
	matches func(use) bool
}

func (f *finder) rules(features problem.Features) (rules []rule) {
	for _, name := range features.Names {
		parts := splitName(name)
		rules = append(rules, rule{problem.NamePhrase(name), func(u use) bool { return f.hasName(u, parts) }})
	}
	for _, name := range features.Imports {
		rules = append(rules, rule{problem.ImportPhrase(name), f.importMatcher(name)})
	}
	for _, construct := range features.Constructs {
		rules = append(rules, rule{construct.Phrase(), func(u use) bool { return u.construct.Is(construct) }})
	}
	return rules
}

// splitName returns the parts of a dotted name in a rule.
func splitName(name string) []string {
	// JavaScript's manuals write a method as Array.prototype.sort.
	if _, method, isMethod := strings.Cut(name, ".prototype."); isMethod {
		name = method
	}
	return strings.Split(strings.ReplaceAll(strings.TrimSuffix(name, "!"), "::", "."), ".")
}

// hasName reports whether the parts of a rule stand side by side in the path of a use.
func (f *finder) hasName(u use, parts []string) bool {
	for end := max(len(parts), u.written+1); end <= len(u.name); end++ {
		isSame := func(used, wanted string) bool {
			// errors.New has nothing to do with the built-in new.
			if f.exportsByCapital && !u.isMember && len(u.name) > 1 && wanted != "new" {
				return strings.EqualFold(used, wanted)
			}
			return strings.TrimSuffix(used, "!") == wanted
		}
		if slices.EqualFunc(u.name[end-len(parts):end], parts, isSame) {
			return true
		}
	}
	return false
}

// importMatcher returns a test for the imports of a module, or of anything beneath it.
func (f *finder) importMatcher(name string) func(use) bool {
	name = strings.TrimSuffix(strings.ReplaceAll(name, "::", "."), ".*")
	name = plainImport(name)
	parts := strings.Split(name, ".")
	// A name such as java.util.Arrays.sort needs no import line. A rule of one part could be any stray name.
	isQualified := f.separator == "." && len(parts) > 1
	return func(u use) bool {
		if u.imported != "" {
			imported := plainImport(u.imported)
			return imported == name || strings.HasPrefix(imported, name+f.separator)
		}
		reaches := !u.isMember && u.written < len(parts) && len(parts) <= len(u.name)
		return isQualified && reaches && slices.Equal(u.name[:len(parts)], parts)
	}
}

// cHeaders has the headers of C that C++ also offers under another name, as cmath for math.h.
var cHeaders = strings.Fields(`assert ctype errno fenv float inttypes limits locale math setjmp signal stdarg stddef
	stdint stdio stdlib string time uchar wchar wctype`)

// plainImport gives one spelling to a module that has two.
func plainImport(name string) string {
	if stem, isHeader := strings.CutSuffix(name, ".h"); isHeader && slices.Contains(cHeaders, stem) {
		return "c" + stem
	}
	return strings.TrimPrefix(name, "node:")
}
