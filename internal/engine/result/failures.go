package result

import (
	"fmt"
	"strings"

	"github.com/judge/judge/internal/util/text"
)

// A list of cases names this many, each in about this many bytes.
const namedCases, nameLimit = 5, 120

// Failure is a failed case, with the later ones that have the same cause.
type Failure struct {
	CaseView
	Repeats []string
}

// Explanation is what is shown of a failed case besides its name and what it used. It can be compared with ==.
type Explanation struct {
	verdict  Verdict
	hidden   bool
	feedback string
	detail   Detail
}

// Explanation returns a value that is the same for cases that one explanation will do for.
func (c CaseView) Explanation() Explanation {
	detail := c.Detail
	if c.Verdict == CE {
		detail = Detail{Message: c.Message, Trace: c.Trace} // what the case asks played no part
	}
	if c.Verdict == RE && c.Step > 0 && c.Trace != "" {
		detail = Detail{Trace: c.Trace} // one crash at one line is one mistake, whatever steps led to it
	}
	if c.Trace != "" {
		detail.Prints = "" // of the tests that one error fails, only the first gets what was printed before it
	}
	return Explanation{c.Verdict, c.Hidden, c.Feedback, detail}
}

// Failures returns the failed cases in order, so that fifty tests which one error fails read as one failure.
func (v View) Failures() (failures []Failure) {
	var causes Causes
	for _, c := range v.Cases {
		if c.Verdict == AC || c.Verdict == Skip {
			continue
		}
		i, seen := causes.Add(c)
		if seen {
			failures[i].Repeats = append(failures[i].Repeats, c.Name)
			continue
		}
		failures = append(failures, Failure{CaseView: c})
	}
	return failures
}

// NameCases names the first few of some cases, and counts the rest.
func NameCases(names []string) string {
	var named []string
	for _, name := range names[:min(len(names), namedCases)] {
		named = append(named, text.Clip(name, nameLimit))
	}
	list := strings.Join(named, ", ")
	if more := len(names) - len(named); more > 0 {
		list += fmt.Sprintf(" and %d more", more)
	}
	return list
}
