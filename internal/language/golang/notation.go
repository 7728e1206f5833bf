package golang

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
)

// typeName returns the usual Go type for a declared one.
func typeName(t value.Type) string {
	switch t.Kind {
	case value.KindFloat:
		return "float64"
	case value.KindList, value.KindSequence:
		return "[]" + typeName(t.Args[0])
	case value.KindSet:
		return "map[" + typeName(t.Args[0]) + "]bool"
	case value.KindMap:
		return "map[" + typeName(t.Args[0]) + "]" + typeName(t.Args[1])
	case value.KindOptional:
		return "*" + typeName(t.Args[0])
	case value.KindTuple:
		fields := make([]string, len(t.Args))
		for i, arg := range t.Args {
			fields[i] = fmt.Sprintf("F%d %s", i, typeName(arg))
		}
		return "struct{ " + strings.Join(fields, "; ") + " }"
	}
	return string(t.Kind)
}

func functionType(f *problem.Function, withError bool) string {
	params := language.JoinParams(f, func(param problem.Param) string {
		return param.Name + " " + typeName(param.Type)
	})
	result := typeName(f.Returns)
	if withError && result != "" {
		result = "(" + result + ", error)"
	} else if withError {
		result = "error"
	}
	return strings.TrimSpace("(" + params + ") " + result)
}

func signature(f *problem.Function) string { return "func " + f.Name + functionType(f, f.Raises) }

func scalar(_ value.Type, v value.Value) string {
	if v == nil {
		return "nil"
	}
	return ""
}

func brackets(t value.Type, v value.Value, depth int) (open, closing, joint string) {
	if value.KindOf(v) == value.KindMap {
		joint = ": "
	}
	if depth > 0 {
		return "{", "}", joint
	}
	return strings.Replace(typeName(t), "*", "&", 1) + "{", "}", joint
}

var (
	goroutineLine = regexp.MustCompile(`(?m)^(goroutine \d+ .*\]|runtime stack):\n`)
	signalLine    = regexp.MustCompile(`(?m)^(\[signal |runtime: sp=).*\n`)
	// ownFrame leaves out a package whose name the judge chose.
	ownFrame = regexp.MustCompile(
		`(?m)^(?:main\.|` + unnamedModule + `\.)?(.+)\(.*\)\n\t(` + storedPrefix + `\d+\.go:\d+)`)
)

// tidy keeps the cause of a crash and the student's own frames.
func tidy(report string) string {
	const shownFrames = 10
	start := goroutineLine.FindStringIndex(report)
	if start == nil {
		return report
	}
	lines := []string{strings.TrimSpace(signalLine.ReplaceAllString(report[:start[0]], ""))}
	for _, frame := range ownFrame.FindAllStringSubmatch(report[start[0]:], shownFrames) {
		lines = append(lines, fmt.Sprintf("    at %s, in %s", frame[2], frame[1]))
	}
	return strings.Join(lines, "\n")
}
