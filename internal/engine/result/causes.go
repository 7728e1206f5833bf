package result

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A result that comes as JSON has only its words to tell causes by, so these patterns read the engine's sentences.
var (
	stepOpening = pattern(`^In step \d+, the last one shown: `)
	// wrongType has "a string" or "None" where the sentence on a wrong value has the values.
	wrongType  = pattern(`^[^;\n]* is (?:an? [^;"']+|\pL+); it should be an? [^;"']+\.`)
	itemNumber = pattern(`^Item \S+`)
	// misuse is for the mistakes in a function that no input has a part in.
	misuse = pattern(`^The (?:\w+ prints the answer, but|\w+ returns nothing\.|program waits for input,)`)
	callee = pattern(`[\pL\pN_$]+\(`)
	// place is a line of source in a trace: a.go:3, a.js:3:14 or File "a.py", line 3.
	place = pattern(`\.\pL[\w+]*(?::\d+)+|File "[^"\n]+", line \d+`)
	// datum is what an error quotes from the input: a number, or the text at the end of KeyError: 'a'.
	datum = pattern(`\b(?:0x[[:xdigit:]]+|\d+)\b|: (?:'[^']*'|"[^"]*")$`)
)

// pattern compiles at the first use, and not in each start of the binary.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// Causes sorts failed cases by their cause, as they arrive. The zero value is ready for use.
type Causes struct {
	numbers map[Explanation]int
	count   int
}

// Add returns the number of a case's cause, counted from 0, and whether an earlier case had that cause.
func (causes *Causes) Add(c CaseView) (number int, seen bool) {
	cause := causeOf(c)
	if number, seen = causes.numbers[cause]; seen {
		return number, true
	}
	if causes.numbers == nil {
		causes.numbers = map[Explanation]int{}
	}
	number = causes.count
	causes.count++
	causes.numbers[cause] = number
	// A hidden case that breaks the same limit has no call to tell it apart, and would only say the same sentence.
	cause.detail.Call = ""
	if _, isTaken := causes.numbers[cause]; brokeLimit(c) && !isTaken {
		causes.numbers[cause] = number
	}
	return number, false
}

func brokeLimit(c CaseView) bool { return c.Verdict == TLE || c.Verdict == MLE || c.Verdict == OLE }

// causeOf leaves out of an explanation what only the input decided. Where the cause cannot be told, as of a wrong
// value or of a crash at no known line, it leaves out nothing.
func causeOf(c CaseView) Explanation {
	message := stepOpening().ReplaceAllString(c.Message, "")
	cause := Explanation{verdict: c.Verdict, feedback: c.Feedback}
	switch {
	case c.Verdict == RE && place().MatchString(c.Trace):
		cause.detail = Detail{Message: withoutData(message), Trace: withoutData(c.Trace)}
	case brokeLimit(c) && c.Call == "" && c.Input == "" && c.Setting == "":
		cause.detail = Detail{Message: message, Trace: withoutData(c.Trace)}
	case brokeLimit(c):
		cause.detail = Detail{Message: message, Trace: withoutData(c.Trace), Call: calleeOf(c)}
	case c.Call != "" && (misuse().MatchString(message) || c.Verdict == WA && wrongType().MatchString(message)):
		cause.detail = Detail{Message: itemNumber().ReplaceAllString(message, "Item"), Call: calleeOf(c)}
	default:
		cause = c.Explanation()
		// All that a hidden case says is its sentence, but a compiler says the same to every case.
		cause.hidden = c.Hidden && c.Verdict != CE
	}
	return cause
}

// calleeOf names the function that failed, since one slip in each of two functions is two causes.
// It is never empty, so that a case with an input differs from one that shows nothing.
func calleeOf(c CaseView) string {
	lastLine := c.Call[strings.LastIndexByte(c.Call, '\n')+1:]
	return "call " + callee().FindString(lastLine)
}

// withoutData keeps the places and the words of a trace. It has each line once, however deep a recursion went.
func withoutData(trace string) string {
	var lines []string
	for line := range strings.SplitSeq(trace, "\n") {
		places := place().FindAllString(line, -1)
		line = datum().ReplaceAllString(line, "#") + strings.Join(places, " ")
		isCountOfRepeats := strings.Contains(line, "[Previous line repeated")
		if !isCountOfRepeats && !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "\n")
}
