package notebook

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// codeMagics are the cell magics that run the rest of their cell as ordinary code.
// The names that a %%timeit cell defines are thrown away, so it is not among them.
var codeMagics = []string{"%%time", "%%capture", "%%prun"}

// The patterns are compiled on first use, since a package's variables are set up in each start of a sandbox.
var (
	// bareMagic is a command that Jupyter takes without its % when it is all that a cell has.
	bareMagic = lazyPattern(`^(pip|conda|mamba|cd|ls|pwd|cat|mkdir|rm|cp|mv|run|matplotlib|load_ext|timeit|whos?)` +
		`(\s+[\pL\w./~"'-][^=]*(==.*)?)?$`)
	// prompt starts a line that was copied from a Python or IPython session.
	prompt = lazyPattern(`^(>>>|\.\.\.|In \[\d+\]:|\s*\.\.\.:)( |$)`)
	// timed matches %time before a statement, which does run.
	timed = lazyPattern(`^%time\s+`)
)

func lazyPattern(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

func isBlankOrComment(line string) bool {
	line = strings.TrimSpace(line)
	return line == "" || line[0] == '#'
}

func splitIndent(line string) (indent, rest string) {
	rest = strings.TrimLeft(line, " \t")
	return line[:len(line)-len(rest)], rest
}

// plainPython returns a cell's lines without what only IPython understands, grouped into statements.
// Every line keeps its place.
func plainPython(lines []string) (statements [][]string) {
	removeMargin(lines)
	removeCellMagics(lines)
	for len(lines) > 0 {
		length := rewriteStatement(lines)
		statements = append(statements, lines[:length])
		lines = lines[length:]
	}
	return statements
}

// removeMargin takes off the first line's indentation and any prompts, as IPython does for code that was pasted.
func removeMargin(lines []string) {
	first := slices.IndexFunc(lines, func(line string) bool { return strings.TrimSpace(line) != "" })
	margin, code := splitIndent(lines[first])
	if firstCode := slices.IndexFunc(lines, isCode); firstCode > first {
		margin, _ = splitIndent(lines[firstCode]) // a comment's indentation means nothing
	}
	hasPrompts := strings.HasPrefix(code, ">>> ") || strings.HasPrefix(code, "In [") && prompt().MatchString(code)
	for i := range lines {
		lines[i] = strings.TrimPrefix(lines[i], margin)
		if hasPrompts {
			lines[i] = prompt().ReplaceAllString(lines[i], "")
		}
	}
}

func isCode(line string) bool { return !isBlankOrComment(line) }

// removeCellMagics makes comments of the magics that start a cell, and of the whole cell if that is not Python.
func removeCellMagics(lines []string) {
	for i, line := range lines {
		if isBlankOrComment(line) {
			continue
		}
		if slices.Contains(codeMagics, strings.Fields(line)[0]) {
			commentOut(lines[i : i+1])
			continue
		}
		isBareMagic := !slices.ContainsFunc(lines[i+1:], isCode) && bareMagic().MatchString(strings.TrimSpace(line))
		if isBareMagic || strings.HasPrefix(line, "%%") {
			commentOut(lines[i:])
		}
		return
	}
}

func commentOut(lines []string) {
	for i, line := range lines {
		lines[i] = "# " + line
	}
}

// rewriteStatement makes Python of the statement that some lines start with, and returns how many lines it has.
func rewriteStatement(lines []string) (length int) {
	indent, rest := splitIndent(lines[0])
	target, value := splitAssignment(rest)
	if timed().MatchString(value) {
		value = timed().ReplaceAllString(value, "")
		lines[0] = indent + target + value
		if target == "" {
			target, value = splitAssignment(value)
		}
	}
	var standIn string
	switch {
	case !isEscaped(value) && !asksForHelp(value):
		return statementLength(lines)
	case target != "" && value[0] == '!':
		standIn = target + "[]  " // the lines that the command printed
	case target != "":
		standIn = target + "None  "
	case indent != "":
		standIn = "pass  " // it may be all that its block has
	}
	length = 1
	for length < len(lines) && strings.HasSuffix(lines[length-1], `\`) {
		length++
	}
	lines[0] = indent + standIn + "# " + value
	commentOut(lines[1:length])
	return length
}

// isEscaped reports whether code is a magic, a shell command or a request for help.
func isEscaped(code string) bool { return code != "" && strings.Contains("%!?", code[:1]) }

func asksForHelp(code string) bool {
	var s scanner
	code = strings.TrimSpace(s.scan(code))
	return strings.HasSuffix(code, "?") && !s.isOpen()
}

// splitAssignment parts "x = !ls" into "x = " and "!ls". The target is empty unless a magic or a command is assigned.
func splitAssignment(code string) (target, value string) {
	left, right, isAssignment := strings.Cut(code, "=")
	right = strings.TrimLeft(right, " \t")
	var s scanner
	if !isAssignment || isEscaped(code) || !isEscaped(right) || s.scan(left) != left || s.isOpen() {
		return "", code
	}
	return code[:len(code)-len(right)], right
}
