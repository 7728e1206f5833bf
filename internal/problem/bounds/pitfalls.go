package bounds

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// token matches a string, a word, an operator of two characters, or any other character.
var token = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`"(\\.|[^"\\])*"|'(\\.|[^'\\])*'|` + "`[^`]*`" + `|[\pL\d_]+|//|/\*|[<>=!]=|&&|\|\||\S`)
})

// clause is what has been seen since the last "and", "or" or comma, within one pair of brackets.
type clause struct {
	negated    bool
	comparison string
}

// negatable has the operators that "not" can stand before, as in "a not in b".
var negatable = []string{"in", "contains", "matches", "startsWith", "endsWith"}

// checkPitfalls refuses what Expr would accept, but not in the sense that it has in Python.
func checkPitfalls(source string) error {
	isOrder := func(operator string) bool { return operator[0] == '<' || operator[0] == '>' }
	tokens := token().FindAllString(source, -1)
	open := []clause{{}}
	for i, t := range tokens {
		current := &open[len(open)-1]
		switch t {
		case "//":
			return errors.New("// starts a comment here; to divide and round down, write int(floor(a / b))")
		case "/*":
			return errors.New("/* starts a comment here; put a remark after the condition, as a YAML comment")
		case "for":
			return errors.New("there is no for; write all(xs, # > 0), in quotes")
		case "&":
			return errors.New(`there is no &; write "and", or bitand(a, b) for bits`)
		case "(", "[", "{":
			open = append(open, clause{})
		case ")", "]", "}":
			open = open[:max(1, len(open)-1)]
		case "and", "or", "&&", "||", ",", "?", ":", ";", "if", "else":
			*current = clause{}
		case "not", "!":
			isInfix := i+1 < len(tokens) && slices.Contains(negatable, tokens[i+1])
			current.negated = current.negated || !isInfix && current.comparison == ""
		case "<", "<=", ">", ">=", "==", "!=", "in":
			if current.negated {
				return errors.New("not applies only to the value after it; write not (a " + t + " b)")
			}
			if current.comparison != "" && (!isOrder(current.comparison) || !isOrder(t)) {
				rewritten := "a " + current.comparison + " b and b " + t + " c"
				return errors.New("only <, <=, > and >= can be chained; write " + rewritten)
			}
			current.comparison = t
		}
	}
	return nil
}

// advice says what to write in place of a condition that the compiler refused for some cause, or returns "".
func advice(source, cause string) string {
	tokens := token().FindAllString(source, -1)
	switch {
	case strings.Contains(cause, "string[int]"):
		return `; take a character as a slice, as in s[0:1] == "a", or write s startsWith "a"`
	case slices.Contains(tokens, "=") && !slices.Contains(tokens, "let"):
		return "; compare with =="
	case slices.Contains(tokens, "True") || slices.Contains(tokens, "False") || slices.Contains(tokens, "None"):
		return "; write true, false and nil"
	}
	return ""
}

// IsCutShort reports whether a condition leaves a bracket open, as it does when YAML ends it at a # or a comma.
func IsCutShort(source string) bool {
	depth := 0
	for _, t := range token().FindAllString(source, -1) {
		switch t {
		case "(", "[", "{":
			depth++
		case ")", "]", "}":
			depth--
		}
	}
	return depth > 0
}
