package reader

import (
	"strings"

	"github.com/judge/judge/internal/language/tokens"
	"github.com/judge/judge/internal/language/usage"
)

// readDirectives reads the lines for the preprocessor, and returns the other tokens. What is under "#if 0" is a
// comment. Every other branch counts, whichever the compiler takes.
func (s *source) readDirectives(all []tokens.Token) (code []tokens.Token) {
	// deadDepth counts the conditions that are open since an "#if 0", with that one.
	deadDepth := 0
	for len(all) > 0 {
		length := 1
		for length < len(all) && !all[length].StartsLine {
			length++
		}
		line := all[:length]
		all = all[length:]
		if line[0].Text != "#" {
			if deadDepth == 0 {
				code = append(code, line...)
			}
			continue
		}
		if len(line) < 2 {
			continue
		}
		directive, rest := line[1].Text, line[2:]
		switch {
		case deadDepth > 0:
			deadDepth += deadDepthChange(directive, deadDepth)
		case len(rest) == 0:
		case directive == "if" && len(rest) == 1 && (rest[0].Text == "0" || rest[0].Text == "false"):
			deadDepth = 1
		case directive == "include" || directive == "import":
			s.readInclude(rest)
		case directive == "define":
			s.readMacro(rest)
		}
	}
	return code
}

func deadDepthChange(directive string, depth int) int {
	switch {
	case strings.HasPrefix(directive, "if"):
		return 1
	case directive == "endif", depth == 1 && (directive == "else" || strings.HasPrefix(directive, "elif")):
		return -1
	}
	return 0
}

func (s *source) readInclude(words []tokens.Token) {
	var written strings.Builder
	for _, word := range words {
		written.WriteString(word.Text)
	}
	header := strings.Trim(written.String(), `<>"`)
	if words[0].Text == "<" || !s.isOwnFile(header) {
		s.Imports = append(s.Imports, usage.Import{Path: header, Line: words[0].Line})
	}
}

// readMacro reads a macro as a function, which cannot call itself.
func (s *source) readMacro(words []tokens.Token) {
	r := s.newReader(words)
	r.macro = r.take(0)
	body := r.enterFunction(true, len(words))
	r.defineIn(0, usage.Definition{
		Name: r.macro, Kind: usage.Function, Body: body, MaxArgs: usage.Unknown, From: r.position(len(words)),
	})
	if r.is(1, "(") && !r.token(1).Spaced {
		for _, parameter := range r.items(1) {
			r.define(usage.Definition{Name: r.take(parameter), Kind: usage.Variable})
		}
	}
	r.enter(r.inner(inBlock))
	r.run(r.readTyped)
}
