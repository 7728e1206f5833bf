package cpp

import (
	"slices"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/util/lazy"
)

// everything is the header that includes the whole library.
const everything = "bits/stdc++.h"

// source is what a quick scan of a file shows. Macros are not expanded, so it only
// chooses files and names to try, and the compiler decides what is there.
type source struct {
	language.File
	isModule bool
	// isUnclosed says that a brace seems to be left open.
	isUnclosed bool
	includes   []include
	// opening is how many of the includes come before anything else.
	opening        int
	declarations   []declaration
	words, classes map[string]bool
	// definitions has the classes and the aliases that are outside any class or function.
	definitions []*definition
	// thrown has each name that follows a throw.
	thrown map[string]bool
}

type include struct {
	path string
	line int
}

// declaration is a name outside any function, which is followed by parameters or a value.
type declaration struct {
	name string
	// head is its text, up to the end of the parameters.
	head                                    string
	isMember, isDefined, isTemplate, isCall bool
	// suffix has the first tokens after the parameters, such as const.
	suffix []string
	// owner is the class in whose braces it stands, if that is among the definitions.
	owner *definition
}

type token struct {
	text  string
	start int
}

var (
	lexeme = lazy.Regexp(`^(?:` + strings.Join([]string{
		`\s+`,
		`//(?:\\\n|.)*`,         // a line comment
		`/\*(?s:.*?)(?:\*/|\z)`, // a block comment
		`#(?:\\\n|/\*(?s:.*?)\*/|"(?:\\.|[^"\\\n])*"|//.*|.)*`, // a directive
		`(?:u8|[uUL])?R"[^\s()\\]{0,16}\(`,                     // the start of a raw string
		`"(?:\\(?s:.)|[^"\\\n])*"?`,                            // a string
		`'(?:\\.|[^'\\\n])*'?`,                                 // a character
		`\d(?:'?[\w.])*`,                                       // a number
		`[\w$\x{80}-\x{10ffff}]+`,                              // a name
		`::|->|<=>|(?s:.)`,                                     // an operator, or anything else
	}, "|") + `)`)
	includeLine   = lazy.Regexp(`^#\s*include\s*["<]([^">]+)[">]`)
	aliasLine     = lazy.Regexp(`^#\s*define\s+(\w+)\s+\w+\s*$`)
	conditionLine = lazy.Regexp(`^#\s*(if|else|elif|endif)`)
	otherBranch   = lazy.Regexp(`^#\s*(else|elif)`)
	word          = lazy.Regexp(`[A-Za-z_]\w*`)
)

// tokenize leaves out comments, and keeps each directive whole.
func tokenize(code string) (tokens []token) {
	for at := 0; at < len(code); {
		text := lexeme().FindString(code[at:])
		if _, delimiter, isRaw := strings.Cut(text, `R"`); isRaw && isName(text) {
			closing := ")" + strings.TrimSuffix(delimiter, "(") + `"`
			inside, _, _ := strings.Cut(code[at:], closing)
			tokens = append(tokens, token{`""`, at})
			at += len(inside) + len(closing)
			continue
		}
		if strings.TrimSpace(text) != "" && !strings.HasPrefix(text, "//") && !strings.HasPrefix(text, "/*") {
			tokens = append(tokens, token{text, at})
		}
		at += len(text)
	}
	return tokens
}

func isName(text string) bool {
	return text != "" && (text[0] == '_' || text[0] >= 0x80 || 'a' <= text[0]|0x20 && text[0]|0x20 <= 'z')
}

func scan(file language.File) *source {
	s := &source{File: file, words: map[string]bool{}, classes: map[string]bool{}, thrown: map[string]bool{}}
	code := string(file.Data)
	var tokens []token
	line, counted := 1, 0
	for i, t := range tokenize(code) {
		if t.text[0] != '#' {
			if n := len(tokens); n > 0 && (tokens[n-1].text == "class" || tokens[n-1].text == "struct") {
				s.classes[t.text] = true
			}
			if len(tokens) > 0 && tokens[len(tokens)-1].text == "throw" {
				s.thrown[t.text] = true
			}
			tokens = append(tokens, t)
			s.words[t.text] = true
		} else if match := includeLine().FindStringSubmatch(t.text); match != nil {
			line += strings.Count(code[counted:t.start], "\n")
			counted = t.start
			s.includes = append(s.includes, include{match[1], line})
			if s.opening == i {
				s.opening++
			}
		} else {
			for _, name := range word().FindAllString(t.text, -1) {
				s.words[name] = true
			}
			if match := aliasLine().FindStringSubmatch(t.text); match != nil {
				s.declarations = append(s.declarations, declaration{name: match[1], head: t.text})
			} else if conditionLine().MatchString(t.text) {
				tokens = append(tokens, t)
			}
		}
	}
	s.findDeclarations(code, tokens)
	return s
}

// scope is what a pair of braces holds.
type scope struct {
	kind scopeKind
	// namespace is the full name of the one that it is in, such as "::shop". The global one has none.
	namespace string
	// class is set in a class that is among the definitions.
	class *definition
}

type scopeKind int

const (
	inNamespace scopeKind = iota
	inClass
	inBody
)

// findDeclarations follows the braces. Each branch of an #if starts from the same ones.
func (s *source) findDeclarations(code string, tokens []token) {
	const maxDepth = 256
	scopes := []scope{{kind: inNamespace}}
	start := 0
	parens := 0
	var conditions [][]scope
	var pending []int // the declarations of this statement
	for i, t := range tokens {
		outer := scopes[len(scopes)-1]
		here := outer.kind
		if here != inBody && parens == 0 {
			s.noteName(tokens, start, i, outer, len(conditions) > 0)
		}
		beforeParamsOrValue := i+1 < len(tokens) && (tokens[i+1].text == "(" || tokens[i+1].text == "=")
		switch {
		case otherBranch().MatchString(t.text) && len(conditions) > 0:
			scopes = slices.Clone(conditions[len(conditions)-1])
		case t.text[0] == '#' && strings.HasPrefix(strings.TrimLeft(t.text, "# \t"), "if"):
			conditions = append(conditions, slices.Clone(scopes[:min(len(scopes), maxDepth)]))
		case t.text[0] == '#':
			conditions = conditions[:max(0, len(conditions)-1)]
		case t.text == "(":
			parens++
		case t.text == ")":
			parens = max(0, parens-1)
		case t.text == "{" && (here == inBody || parens > 0):
			scopes = append(scopes, scope{kind: inBody})
		case t.text == "{":
			for _, index := range pending {
				s.declarations[index].isDefined = true
			}
			scopes = append(scopes, s.enter(outer, tokens[start:i], len(conditions) > 0))
			start = i + 1
			pending = nil
		case t.text == "}" || t.text == ";":
			if t.text == "}" && len(scopes) > 1 {
				scopes = scopes[:len(scopes)-1]
			}
			if parens == 0 || t.text == ";" && here != inBody {
				start = i + 1
				pending = nil
				parens = 0
			}
		case here == inClass && isAmongInitializers(tokens[start:i]):
		case here != inBody && parens == 0 && isName(t.text) && beforeParamsOrValue:
			pending = append(pending, len(s.declarations))
			s.declarations = append(s.declarations, declare(code, tokens, start, i, outer))
		}
	}
	s.isUnclosed = len(scopes) > 1
}

// opened says what a brace opens, from the statement before it.
func opened(head []token) scopeKind {
	for i := len(head) - 1; i >= 0; i-- {
		switch head[i].text {
		case ")":
			return inBody
		case "namespace", "extern":
			return inNamespace
		case "class", "struct", "union":
			return inClass
		}
	}
	return inBody
}

// isAmongInitializers reports whether what follows some tokens is a field that a constructor sets, as in `: size(0)`.
func isAmongInitializers(before []token) bool {
	n := len(before)
	if n == 0 {
		return false
	}
	followsCall := n > 1 && (before[n-2].text == ")" || before[n-2].text == "noexcept")
	return before[n-1].text == ":" && followsCall || before[n-1].text == "," && (followsCall || n == 1)
}

func declare(code string, tokens []token, start, at int, outer scope) declaration {
	const longestHead = 200 // in tokens, on each side of the name
	d := declaration{
		name:     tokens[at].text,
		owner:    outer.class,
		isMember: outer.kind == inClass || at > 0 && tokens[at-1].text == "::",
		isCall:   tokens[at+1].text == "(",
	}
	start = max(start, at-longestHead)
	for i := start; i < at; i++ {
		d.isTemplate = d.isTemplate || tokens[i].text == "template"
		if tokens[i].text == ":" || tokens[i].text[0] == '#' {
			start = i + 1
		}
	}
	end := at
	for depth := 0; end+1 < min(len(tokens), at+longestHead) && tokens[end+1].text != ";"; {
		end++
		d.isTemplate = d.isTemplate || tokens[end].text == "auto"
		if tokens[end].text == "(" {
			depth++
		} else if tokens[end].text == ")" {
			depth--
			if depth == 0 {
				break
			}
		}
	}
	const longestSuffix = 4
	for _, t := range tokens[end+1 : min(len(tokens), end+1+longestSuffix)] {
		if t.text == ";" || t.text == "{" {
			break
		}
		d.suffix = append(d.suffix, t.text)
	}
	d.head = code[tokens[start].start:min(len(code), tokens[end].start+len(tokens[end].text))]
	return d
}

func (s *source) declares(test func(declaration) bool) bool {
	return slices.ContainsFunc(s.declarations, test)
}

func (s *source) hasMain() bool {
	return s.declares(func(d declaration) bool { return d.name == "main" && d.isCall && d.isDefined && !d.isMember })
}
