package reader

import (
	"github.com/judge/judge/internal/language/tokens"
	"github.com/judge/judge/internal/problem"
)

// readControl reads the statements that C, C++, Java and JavaScript share. It reports whether a token starts one.
func (r *reader) readControl(i int) bool {
	if r.isName(i) {
		return r.readLabel(i)
	}
	if r.isSeparator(i - 1) {
		return false
	}
	switch word := r.text(i); word {
	case "for", "while":
		r.mark(problem.Construct(word), i)
		r.enterLoop(r.statementEnd(i))
		r.planned[r.find(i, "(", ";")] = r.inner(inHeader)
	case "do":
		r.readDo(i)
	case "if":
		isMainGuard := r.is(i+2, "require") && r.is(i+4, "main")
		if !isMainGuard {
			r.mark(problem.ConstructIf, i)
		}
		r.planned[r.find(i, "(", ";")] = r.inner(inHeader)
	case "switch":
		r.mark(problem.ConstructSwitch, i)
		body := r.inner(inBlock)
		body.inSwitch = true
		r.planned[r.after(i+1)] = body
	case "case", "default":
		// In Java the arrow after it would pass for a lambda's, and in JavaScript the colon for that of a key.
		if end := r.find(i, ":", "->", ";", "(", "{"); r.is(end, ":", "->") {
			r.take(end)
		} else if r.is(i, "case") {
			r.take(r.find(end, ":", "->", ";"))
		}
	case "break", "continue", "goto":
		r.readJump(i)
	case "try":
		r.mark(problem.ConstructTry, i)
	case "?":
		isWildcard := r.dialect == tokens.Java && r.is(i+1, ">", ",", "extends", "super")
		if !isWildcard {
			r.mark(problem.ConstructTernary, i)
		}
	default:
		return false
	}
	return true
}

func (r *reader) readLabel(i int) bool {
	startsStatement := r.here().kind == inBlock && r.is(i-1, ";", "{", "}")
	isLabel := r.is(i+1, ":") && (startsStatement || r.is(i+2, "for", "while", "do") && !r.is(i-1, "case"))
	if isLabel {
		r.take(i + 1)
	}
	return isLabel
}

func (r *reader) enterLoop(end int) {
	r.enterScope(inBlock, end)
	r.frames[len(r.frames)-1].inSwitch = false
}

func (r *reader) readDo(i int) {
	end := r.statementEnd(i + 1)
	r.take(end + 1)
	// This is how a macro is made into one statement. It repeats nothing.
	runsOnce := r.is(end+3, "0", "false") && r.is(end+4, ")")
	if !runsOnce {
		r.mark(problem.ConstructDo, i)
	}
	r.enterLoop(end)
}

func (r *reader) readJump(i int) {
	hasLabel := r.isName(i+1) && !r.token(i+1).StartsLine
	if hasLabel {
		r.take(i + 1)
	}
	leavesSwitch := r.is(i, "break") && !hasLabel && r.here().inSwitch
	if !leavesSwitch {
		r.mark(problem.Construct(r.text(i)), i)
	}
}
