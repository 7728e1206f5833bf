package stress

import (
	"fmt"
	"strings"
)

// Warnings has what a user should know before trusting the oracle's inputs.
func (o *Oracle) Warnings() []string {
	names := o.Unbounded()
	if len(names) == 0 {
		return nil
	}
	const format = "%s does not bound %s, so an input may be one that its statement rules out"
	return []string{fmt.Sprintf(format, o.problem.ID, strings.Join(names, ", "))}
}
