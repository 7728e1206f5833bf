package grade

import (
	"strings"
	"testing"

	"github.com/judge/judge/internal/util/testenv"
)

func TestAnEditDuringAGradingReachesNoMark(t *testing.T) {
	testenv.Slow(t)
	const (
		checker = `read got; read want <"$2"; [ "$got" = "$want" ] && exit 42; exit 43`
		module  = "two=2"
		student = `. "${0%/*}/two.sh"; read n; echo $((two * n))`
	)
	// The padding makes the second input too large to be held in memory.
	padding := strings.Repeat("\n", 9<<20)
	before := map[string]string{
		"problems/double.yaml": "checker: check.sh\nmodules: [two.sh]", "check.sh": checker, "two.sh": module,
		"cases/double/1.in": "1", "cases/double/1.ans": "2\n",
		"cases/double/2.in": "2" + padding, "cases/double/2.ans": "4\n",
		"languages.yaml": testenv.ShellLanguage, "class/a/main.sh": student,
	}
	during := map[string]string{
		"check.sh": "exit 43", "two.sh": "two=3", "cases/double/1.ans": "5\n", "cases/double/2.in": "7" + padding,
		"languages.yaml": "broken: [", "class/a/main.sh": "echo wrong",
	}
	c := newCourse(t, before)
	// Progress starts once the fingerprints and the digests are taken, and before anything is judged.
	edit := func() func(done, total int) {
		testenv.WriteTree(t, c.dir, during)
		return func(int, int) {}
	}
	c.grade(Request{NewProgress: edit}, 1, "a,,100,100,")
	testenv.WriteTree(t, c.dir, before)
	c.grade(Request{}, 0, "a,,100,100,")
}
