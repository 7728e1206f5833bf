package answers

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/text"
)

// crashTypes end the names of the errors that Java, JavaScript and C++ throw of their own accord.
var crashTypes = []string{
	"NullPointerException", "IndexOutOfBoundsException", "ArithmeticException", "ClassCastException",
	"NegativeArraySizeException", "NumberFormatException", "NoSuchElementException",
	"ConcurrentModificationException", "UnsupportedOperationException",
	"StackOverflowError", "TypeError", "ReferenceError", "SyntaxError",
	"out_of_range", "length_error", "bad_alloc", "bad_optional_access", "bad_variant_access", "bad_function_call",
}

// crashMessages start the errors of a runtime whose types do not tell.
var crashMessages = []string{
	"runtime error", "assignment to entry in nil map", "interface conversion", "strconv.", "strings: ", "slices.",
	"Maximum call stack", "Invalid array length", "Invalid count value", "Invalid string length", "Division by zero",
	"vector::", "basic_string", "map::at", "unordered_map::at", "cannot create std::", "stoi", "stol",
}

// raisedOnPurpose finds the statement in a Python traceback, which quotes the source.
var raisedOnPurpose = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^\s+(.*[:;]\s*)?(raise|assert)\b`)
})

// describeCrash ends a sentence on the first of a case's errors that looks like a crash. It is "" if none does.
func (s *referenceSet) describeCrash(c *problem.Case, observed engine.Observed, l *language.Language) string {
	all := observed.Steps
	if len(c.Steps) == 0 {
		all = []engine.Observed{observed}
	}
	// A driver may leave out the traces of late errors, so those go by an earlier error of their kind.
	meant := map[string]bool{}
	for i, call := range c.Calls() {
		if call.Raises == nil {
			continue
		}
		thrown := all[i].Thrown
		kind := fmt.Sprint(call.Call.Function.FullName(), thrown.Types)
		if thrown.Trace == "" && meant[kind] || !s.looksLikeCrash(call, thrown, l) {
			meant[kind] = true
			continue
		}
		ends := "ends"
		if len(c.Steps) > 0 {
			ends = fmt.Sprintf("ends step %d", i+1)
		}
		doubt := "that no case expects"
		if s.expected[call.Raises] {
			doubt = "that its raises does not name"
		}
		return ends + " in an error that looks like a crash, and " + doubt + "\n" + crashAdvice(thrown, l)
	}
	return ""
}

// looksLikeCrash reports whether an error looks like a bug in the reference. Written
// as an answer, it would fail every student who does not have the same bug.
func (s *referenceSet) looksLikeCrash(c *problem.Case, thrown *language.Thrown, l *language.Language) bool {
	typed := l.Calls.TypedErrors
	isExpected := s.expected[c.Raises]
	switch {
	case isExpected && (c.Raises.Message != nil || typed && c.Raises.Type != ""):
		return false
	case thrown.Message == "" && !isExpected:
		return true
	case typed:
		return !raisedOnPurpose().MatchString(thrown.Trace)
	}
	// These drivers name the type only at the start of the trace.
	title, _, _ := strings.Cut(strings.TrimPrefix(thrown.Trace, "threw "), "\n")
	name, _, _ := strings.Cut(title, ": ")
	startsMessage := func(start string) bool { return strings.HasPrefix(thrown.Message, start) }
	endsName := func(end string) bool { return !strings.Contains(name, " ") && strings.HasSuffix(name, end) }
	return slices.ContainsFunc(crashMessages, startsMessage) || slices.ContainsFunc(crashTypes, endsName)
}

func crashAdvice(thrown *language.Thrown, l *language.Language) string {
	byHand := "message: " + strconv.Quote(text.Clip(thrown.Message, 240))
	var remark string
	if l.Calls.TypedErrors && len(thrown.Types) > 0 {
		byHand = "type: " + thrown.Types[0] + ", " + byHand
		remark = "\nLeave out the message, unless every solution must have those very words."
	}
	advice := "Mend the reference or the case. If the error is meant, write it by hand:\n  raises: {" + byHand + "}"
	advice += remark
	return explain(result.Case{Detail: result.Detail{Message: advice}})
}

// undeclaredError is advice for a reference that ends in an error which the spec does not allow.
func undeclaredError(c *problem.Case, outcome result.Case) string {
	call := failedCall(c, outcome).Call
	if call == nil || call.Function.Raises || outcome.Verdict != result.RE {
		return ""
	}
	name := call.Function.Name
	if call.Function.IsConstructor() {
		name = "the new of " + name
	}
	advice := "If the error is meant, declare " + name + " with raises: true."
	return "\n" + explain(result.Case{Detail: result.Detail{Message: advice}})
}

// undeclaredExit is advice for a reference that ends with an exit status which its case does not name.
func undeclaredExit(c *problem.Case, outcome result.Case) string {
	if c.HasCalls() || c.Exit != nil || !strings.Contains(outcome.Message, "ended with exit status") {
		return ""
	}
	advice := `If the status is meant, give it in the case under "exit", with an empty "output:" to be filled in.`
	return "\n" + explain(result.Case{Detail: result.Detail{Message: advice}})
}
