package tokens

import "strings"

// The names of built-in types are left out of the keywords, since they stand where other types' names do.
const (
	controlKeywords = "break case continue default do else for if return switch while "
	cKeywords       = controlKeywords + `const enum extern goto inline register restrict sizeof static struct typedef
		union volatile __attribute__ __restrict __restrict__ `
	cppKeywords = cKeywords + `alignas and catch class co_await co_return co_yield concept consteval constexpr
		constinit delete explicit friend mutable namespace new noexcept not operator or private protected public
		requires static_assert template this thread_local throw try typename using virtual xor`
	javaKeywords = controlKeywords + `abstract assert catch class enum extends final finally implements import
		instanceof interface native new package private protected public static super synchronized this throw throws
		transient try volatile yield`
	javaScriptKeywords = controlKeywords + `await catch class const delete export extends finally function import in
		instanceof let new super this throw try typeof var void yield`
	rustKeywords = `as async await break const continue dyn else enum extern fn for if impl in let loop match mod move
		mut pub ref return self Self static struct trait type unsafe use where while`
	goKeywords = `break case chan const continue default defer else fallthrough for func go goto if import interface
		map package range return select struct switch type var`
	pythonKeywords = `and as assert async await break class continue def del elif else except finally for from global
		if import in is lambda nonlocal not or pass raise return try while with yield`
)

// Keywords returns a new set of a dialect's keywords. It is empty if there is no such dialect.
func Keywords(dialect Dialect) map[string]bool {
	lists := map[Dialect]string{
		C: cKeywords, CPP: cppKeywords, Go: goKeywords, Java: javaKeywords,
		JavaScript: javaScriptKeywords, Python: pythonKeywords, Rust: rustKeywords,
	}
	keywords := map[string]bool{}
	for keyword := range strings.FieldsSeq(lists[dialect]) {
		keywords[keyword] = true
	}
	return keywords
}
