package reader

import (
	"github.com/judge/judge/internal/language/tokens"
)

// The functions here find where something ends, given where it starts.

// longestTypeArguments bounds the tokens that are searched for the ">" that closes a "<".
const longestTypeArguments = 300

func (r *reader) pairBrackets() {
	r.partner = make([]int, len(r.tokens))
	closers := map[string]string{"(": ")", "[": "]", "{": "}", "${": "}"}
	var open []int
	for i, token := range r.tokens {
		r.partner[i] = i
		last := len(open) - 1
		if closers[token.Text] != "" {
			open = append(open, i)
			r.TooComplex = r.TooComplex || len(open) > maxDepth
		} else if last >= 0 && closers[r.tokens[open[last]].Text] == token.Text {
			r.partner[i], r.partner[open[last]] = open[last], i
			open = open[:last]
		}
	}
}

// closer returns the bracket that closes the one at i, or i for any other token.
func (r *reader) closer(i int) int {
	if i < 0 || i >= len(r.tokens) {
		return i
	}
	return max(i, r.partner[i])
}

// opener is the reverse of closer.
func (r *reader) opener(i int) int {
	if i < 0 || i >= len(r.tokens) {
		return i
	}
	return min(i, r.partner[i])
}

// after returns the next token, taking a pair of brackets with their contents as one.
func (r *reader) after(i int) int { return r.closer(i) + 1 }

// isEnd reports whether a token closes a bracket, or is past the end of the file.
func (r *reader) isEnd(i int) bool { return r.is(i, ")", "]", "}", "") }

// find returns the first token from i on, outside brackets, that is one of some texts or is an end.
func (r *reader) find(i int, texts ...string) int {
	for !r.isEnd(i) && !r.is(i, texts...) {
		i = r.after(i)
	}
	return i
}

// afterAngles returns the token after the type arguments that start at i. It returns i if none do, as in a < b.
func (r *reader) afterAngles(i int) int {
	if !r.is(i, "<") || r.dialect == tokens.C || r.dialect == tokens.JavaScript {
		return i
	}
	depth := 0
	for j := i; j < i+longestTypeArguments && !r.isEnd(j); j = r.after(j) {
		switch r.text(j) {
		case "<":
			depth++
		case ">":
			depth--
		case ";", "{", "||", "<=", "!=":
			return i
		case "&&":
			if !r.is(j+1, ">", ",", "...") {
				return i
			}
		case "?":
			if !r.is(j-1, "<", ",", ":", "+") {
				return i
			}
		}
		if depth == 0 {
			return j + 1
		}
	}
	return i
}

// afterItem is after, but also takes type arguments as one.
func (r *reader) afterItem(i int) int { return max(r.after(i), r.afterAngles(i)) }

// items returns the first token of each item of the list in a pair of brackets.
func (r *reader) items(open int) (starts []int) {
	for i := open + 1; !r.isEnd(i) && !r.is(i, ";"); {
		starts = append(starts, i)
		for !r.isEnd(i) && !r.is(i, ",", ";") {
			i = r.afterItem(i)
		}
		if r.is(i, ",") {
			i++
		}
	}
	return starts
}

// endsValue reports whether an expression could end with a token.
func (r *reader) endsValue(i int) bool {
	switch r.token(i).Kind {
	case tokens.Name:
		return r.isName(i) || r.is(i, "this", "self") || r.is(i-1, ".")
	case tokens.Number, tokens.Text:
		return true
	}
	return r.is(i, ")", "]", "}", "++", "--")
}

// lacksSemicolon reports whether JavaScript would end a statement before a token.
func (r *reader) lacksSemicolon(i int) bool {
	if r.dialect != tokens.JavaScript || !r.token(i).StartsLine {
		return false
	}
	return r.isWord(i) && !r.is(i, "in", "instanceof") && r.endsValue(i-1)
}

// expressionEnd returns the last token of the expression that starts at i.
func (r *reader) expressionEnd(i int) int {
	for j := i; ; j = r.after(j) {
		if r.isEnd(j) || r.is(j, ",", ";") || j > i && r.lacksSemicolon(j) {
			return j - 1
		}
	}
}

// bodyEnd returns the last token of the body of a lambda, which is a block or an expression.
func (r *reader) bodyEnd(i int) int {
	if r.is(i, "{") {
		return r.closer(i)
	}
	return r.expressionEnd(i)
}

// statementEnd returns the last token of the statement that starts at i, in any language but Rust.
func (r *reader) statementEnd(i int) int {
	openIfs := 0
	for {
		switch {
		case r.is(i, "if", "for", "while", "switch", "catch"):
			if r.is(i, "if") {
				openIfs++
			}
			i = r.after(r.find(i, "(", "{", ";"))
			continue
		case r.is(i, "try", "finally", "do"):
			i++
			continue
		}
		end := r.bodyEnd(i)
		for !r.is(i, "{") && r.is(end+1, ",") {
			end = r.expressionEnd(end + 2)
		}
		if r.is(end+1, ";") {
			end++
		}
		switch {
		case r.is(end+1, "else") && openIfs > 0:
			openIfs--
			i = end + 2
		case r.is(end+1, "catch", "finally"):
			i = end + 1
		default:
			return end
		}
	}
}
