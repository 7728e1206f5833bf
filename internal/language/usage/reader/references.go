package reader

import (
	"github.com/judge/judge/internal/language/tokens"
	"github.com/judge/judge/internal/language/usage"
)

// isSeparator reports whether a token stands between something and its member.
func (r *reader) isSeparator(i int) bool {
	if r.is(i, "->") {
		return r.dialect == tokens.C || r.dialect == tokens.CPP
	}
	return r.is(i, ".", "?.", "::")
}

// startsReference reports whether a word starts a dotted name, or goes on from an expression.
func (r *reader) startsReference(i int) bool {
	if r.is(i, "this", "super", "self", "Self") && r.isSeparator(i+1) {
		return true
	}
	return r.isName(i) || r.isWord(i) && r.isSeparator(i-1)
}

// readWord notes a reference, if a token starts one.
func (r *reader) readWord(i int) {
	switch {
	case r.isName(i) && r.token(i+1).Kind == tokens.Text && !r.token(i+1).Spaced: // a prefix, as in b"text"
	case r.startsReference(i):
		ref, _ := r.referenceAt(i)
		r.refer(ref)
	case r.is(i, keywordsAsNames...):
		r.refer(usage.Reference{Path: []string{r.text(i)}, Scope: r.here().scope, Line: r.token(i).Line})
	}
}

func (r *reader) refer(ref usage.Reference) {
	if len(ref.Path) > 0 {
		r.References = append(r.References, ref)
	}
}

// referenceAt takes the dotted name that starts at i, and returns it with the token that follows.
func (r *reader) referenceAt(i int) (ref usage.Reference, next int) {
	ref = usage.Reference{Scope: r.here().scope, At: r.position(i), OnValue: r.isSeparator(i - 1)}
	if r.dialect == tokens.CPP && r.is(i-1, "::") && !r.is(i-2, ")") {
		// Namespaces are not kept apart, so ::pow may not be the pow that is found.
		ref.OnValue, ref.Scope, ref.MayBeLibrary = false, 0, true
	}
	last := i
	for {
		ref.Path = append(ref.Path, r.take(last))
		next = r.afterTypeArguments(last + 1)
		member := r.afterAngles(next + 1) // as in List.<String>of()
		if r.is(member, "template") && r.isWord(member+1) {
			member++
		}
		if !r.isSeparator(next) || !r.isWord(member) {
			break
		}
		last = member
	}
	ref.Line = r.token(last).Line

	switch {
	case r.is(next, "("):
		ref.IsCall, ref.Args = true, r.countArguments(next)
	case r.dialect == tokens.Java && r.is(last-1, "::"):
		ref.IsCall, ref.Args = true, usage.Unknown
	case r.dialect == tokens.Rust && r.is(next, "!"):
		ref.Path[len(ref.Path)-1] += "!"
	}
	// A bare name may be a variable from a definition that was not understood, or from where a macro is used.
	isBare := !r.is(i+1, "(", "<", "::") && !r.isName(i+1)
	ref.MayBeOwn = isBare || r.macro != "" && r.macro != ref.Path[0]
	r.resolveReceiver(i, &ref)
	return ref, next
}

// resolveReceiver turns a path that starts with "this" or the like into members of the class.
func (r *reader) resolveReceiver(i int, ref *usage.Reference) {
	if ref.OnValue || r.isName(i) {
		return
	}
	switch {
	case r.is(i, "self") && r.is(i+1, "::"):
		ref.Path[0] = "crate"
	case r.is(i, "super"):
		ref.Path, ref.OnValue, ref.Type = ref.Path[1:], true, r.here().base
	default:
		ref.Path, ref.OnValue, ref.Type = ref.Path[1:], true, r.here().class
	}
}

// afterTypeArguments passes over those that a name has within an expression, as in max<int>(a, b).
func (r *reader) afterTypeArguments(i int) int {
	if r.dialect == tokens.Rust {
		if r.is(i, "::") && r.afterAngles(i+1) > i+1 {
			return r.afterAngles(i + 1)
		}
		return i
	}
	if next := r.afterAngles(i); r.is(next, "(", "::") {
		return next
	}
	return i
}

func (r *reader) countArguments(open int) int {
	if r.is(open+1, ")") {
		return 0
	}
	count := 1
	for i := open + 1; !r.isEnd(i); i = max(r.after(i), r.afterTypeArguments(i)) {
		switch {
		case r.is(i, "..."), r.is(i, "|") && r.dialect == tokens.Rust: // a closure has commas of its own
			return usage.Unknown
		case r.is(i, ",") && !r.isEnd(i+1):
			count++
		}
	}
	return count
}
