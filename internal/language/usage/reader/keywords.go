package reader

import (
	"strings"

	"github.com/judge/judge/internal/language/tokens"
)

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
)

// keywordsAsNames are those that a spec can list under names.
var keywordsAsNames = []string{"delete", "instanceof", "new", "sizeof", "throw", "typeof", "unsafe", "var"}

// builtInTypes are those of C, C++ and Java.
var builtInTypes = []string{
	"auto", "bool", "boolean", "char", "double", "float", "int", "long", "short", "signed", "unsigned", "void",
}

func keywordsOf(dialect tokens.Dialect) map[string]bool {
	lists := map[tokens.Dialect]string{
		tokens.C: cKeywords, tokens.CPP: cppKeywords, tokens.Java: javaKeywords,
		tokens.JavaScript: javaScriptKeywords, tokens.Rust: rustKeywords,
	}
	keywords := map[string]bool{}
	for keyword := range strings.FieldsSeq(lists[dialect]) {
		keywords[keyword] = true
	}
	return keywords
}
