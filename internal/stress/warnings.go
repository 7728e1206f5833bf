package stress

import (
	"fmt"
	"slices"
	"strings"

	"github.com/judge/judge/internal/problem"
)

// Warnings has what a user should know before trusting the oracle's inputs.
func (o *Oracle) Warnings() (warnings []string) {
	id := o.problem.ID
	if names := o.Unbounded(); len(names) > 0 {
		const format = "%s does not bound %s, so an input may be one that its statement rules out"
		warnings = append(warnings, fmt.Sprintf(format, id, strings.Join(names, ", ")))
	}
	for _, f := range o.problem.Callables() {
		isCall := func(call *problem.Case) bool { return call.Call.Function == f }
		writes := func(c *problem.Case) bool { return len(c.Writes) > 0 && slices.ContainsFunc(c.Calls(), isCall) }
		if slices.ContainsFunc(o.problem.Cases, writes) {
			warnings = append(warnings,
				fmt.Sprintf("no calls of %s are made, since it is judged on files that it writes",
					f.FullName()))
		}
	}
	if len(o.problem.Suites) > 0 {
		warnings = append(warnings,
			fmt.Sprintf("the test suites of %s are no part of the search; judge run runs them", id))
	}
	return warnings
}
