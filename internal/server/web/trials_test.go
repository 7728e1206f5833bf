package web

import (
	"net/http"
	"strings"
	"testing"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/util/testenv"
)

func TestTrials(t *testing.T) {
	testenv.NeedTool(t, "python3")
	s := newSite(t)
	s.write("support/secret.txt", "HIDDEN")
	s.write("problems/homework.yaml", `
functions: [{name: half, params: [{name: n, type: int}], returns: int, raises: true}]
samples: [{args: [4], returns: 2}]
hidden: [{args: [777], raises: {message: HIDDEN}}]`)
	must(0, s.Catalog.Reload())
	fields := []string{"problem", "homework", "file:a.py", "def half(n):\n    print('seen', n)\n    return n // 3\n"}
	s.want(s.as("owner").do(http.MethodPost, "/api/v1/trials", fields...), http.StatusConflict, "runs no programs")

	s.Trials = must(engine.New(engine.Config{Jobs: 1}))
	t.Cleanup(func() { must(0, s.Trials.Close()) })
	s.Server = New(s.Config)
	owner := s.as("owner")
	s.want(owner.do(http.MethodPost, "/api/v1/trials", fields...), http.StatusOK,
		`"verdict":"WA"`, `"score":null`, "half(4)", `"total":1`, "!777", "!hidden-1")
	s.want(owner.do(http.MethodPost, "/api/v1/trials", "problem", "embargoed", "file:a.py", "1"), http.StatusNotFound)

	own := func(input string) []string {
		return append(fields[2:], "language", "python", "own", "", "input", input)
	}
	page, _ := owner.send("/problems/homework/run", own("args: [30]")...)
	s.want(page, http.StatusOK, "It ran to its end", "returns 10", "seen 30", "2 attempts")
	for _, input := range []string{
		"args: [1]\ninput: {file: support/secret.txt}",
		"steps: [{call: half, args: [1], prints: {file: support/secret.txt}}]",
		"args: [one]",
	} {
		page, _ = owner.send("/problems/homework/run", own(input)...)
		s.want(page, http.StatusUnprocessableEntity, "Your input:", "!HIDDEN")
	}
	page, _ = owner.send("/problems/homework/run", own("half(30)")...)
	s.want(page, http.StatusUnprocessableEntity, "cannot be code")
	repeated := "args: [[&a [" + strings.Repeat("1,", 3000) + "]" + strings.Repeat(",*a", 3000) + "]]"
	page, _ = owner.send("/problems/homework/run", own(repeated)...)
	s.want(page, http.StatusUnprocessableEntity, "too large once its aliases")
	page, _ = owner.send("/problems/exam/run", "file:a.py", "print(input()[::-1])", "own", "", "input", "abc")
	s.want(page, http.StatusOK, "cba")

	for range s.Rate - 3 {
		s.want(owner.do(http.MethodPost, "/api/v1/trials", fields...), http.StatusOK)
	}
	s.want(owner.do(http.MethodPost, "/api/v1/trials", fields...), http.StatusTooManyRequests)
	if s.submitted() != 0 {
		t.Errorf("trials left %d submissions", s.submitted())
	}
	s.want(owner.submit("homework"), http.StatusAccepted)
}
