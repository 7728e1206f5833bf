package highlight

import (
	"html"
	"html/template"
	"regexp"
	"strings"
	"sync"

	"github.com/judge/judge/internal/language/builtin"
	"github.com/judge/judge/internal/language/tokens"
)

// mostColoured bounds the coloured pieces of a file, since a browser is slow with more. The rest stays plain.
const mostColoured = 60_000

const cTypes = "NULL auto bool char double false float int long short signed size_t true unsigned void "

// builtIns has the types and constants that are no keywords.
var builtIns = map[tokens.Dialect]string{
	tokens.C:   cTypes,
	tokens.CPP: cTypes + "nullptr",
	tokens.Go: `any bool byte error false float32 float64 int int8 int16 int32 int64 iota nil rune string true
		uint uint8 uint16 uint32 uint64`,
	tokens.Java:       "String boolean byte char double false float int long null short true var void",
	tokens.JavaScript: "Infinity NaN async false null true undefined",
	tokens.Python:     "False None True bool bytes dict float int list self set str tuple",
	tokens.Rust: `Err None Ok Some String bool char f32 f64 false i8 i16 i32 i64 i128 isize str true
		u8 u16 u32 u64 u128 usize`,
}

// wordColours has the colour of each special word, by dialect.
var wordColours = sync.OnceValue(func() map[tokens.Dialect]map[string]colour {
	all := map[tokens.Dialect]map[string]colour{}
	for dialect, words := range builtIns {
		all[dialect] = map[string]colour{}
		for word := range strings.FieldsSeq(words) {
			all[dialect][word] = builtIn
		}
		for word := range tokens.Keywords(dialect) {
			all[dialect][word] = keyword
		}
	}
	return all
})

// Source colours code in a language. It stays plain unless that is a built-in one.
func Source(language, source string) Text { return File("", language, source) }

// File colours a file by its suffix. One with no suffix is taken to be in the submission's language.
func File(name, language, source string) Text {
	return colourSource(builtin.Dialect(name, language), source)
}

func colourSource(dialect tokens.Dialect, source string) Text {
	t := Plain(source)
	words := wordColours()[dialect]
	if words == nil {
		return t
	}
	hasDirectives := dialect == tokens.C || dialect == tokens.CPP
	var offset, coloured int
	var previous string
	tokens.Walk(source, dialect, func(kind tokens.Kind, piece string) {
		c := plain
		switch {
		case kind == tokens.Comment:
			c = comment
		case kind == tokens.Text:
			c = quoted
		case kind == tokens.Number:
			c = number
		case hasDirectives && (piece == "#" || previous == "#" && kind == tokens.Name):
			c = keyword
		case kind == tokens.Name && previous != ".": // a member may have a keyword's name
			c = words[piece]
		}
		if c != plain && coloured < mostColoured {
			coloured++
			for i := range len(piece) {
				t.styles[offset+i].colour = c
			}
		}
		offset += len(piece)
		previous = piece
	})
	return t
}

// fence matches a block of code as the Markdown converter writes it. A statement's own < is always escaped.
var fence = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(<pre[^>]*><code class="language-([^"]+)">)([^<]*)`)
})

// Fences colours those blocks of code in a converted statement that name their language.
func Fences(statement template.HTML) template.HTML {
	coloured := fence().ReplaceAllStringFunc(string(statement), func(block string) string {
		parts := fence().FindStringSubmatch(block)
		opening, language, code := parts[1], strings.ToLower(parts[2]), html.UnescapeString(parts[3])
		return opening + string(Source(language, code).HTML())
	})
	return template.HTML(coloured)
}
