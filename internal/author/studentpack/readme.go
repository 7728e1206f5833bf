package studentpack

import (
	"fmt"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/text"
)

const instructions = `
Install [judge](https://github.com/judge/judge), and run it in this folder:

    judge list                          the problems
    judge show PROBLEM                  a statement, with its samples
    judge init PROBLEM --language L     write a file to begin from; starters/ has them too
    judge run PROBLEM FILE              judge your solution
    judge run PROBLEM FILE --watch      judge it again each time you save
    judge doctor                        see which languages are installed

Only the samples are here, so the score that you see is not your mark. What you hand in
may be judged on further cases: try the edges of what the statement allows.
`

func readme(problems []*problem.Problem) []byte {
	page := []byte("# Problems\n\n")
	for _, p := range problems {
		page = fmt.Appendf(page, "- `%s`: %s", text.Line(p.ID), text.Line(p.Title))
		if p.RubricOnly {
			page = append(page, " (it has no tests, and is marked by hand)"...)
		} else if !getsSpec(p) {
			page = fmt.Appendf(page, " (it has no samples to run; read statements/%s.md)", text.Line(p.ID))
		}
		page = append(page, '\n')
	}
	return append(page, instructions...)
}
