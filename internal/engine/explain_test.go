package engine_test

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"

	"github.com/judge/judge/internal/cli/terminal"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/util/testenv"
)

func wantMatch(t *testing.T, where, text, pattern string) {
	t.Helper()
	if !regexp.MustCompile(pattern).MatchString(text) {
		t.Errorf("%s lacks %s:\n%s", where, pattern, text)
	}
}

func TestFaultBothEndsOfThePrintsSurviveAFailure(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	e := shellEngine(t, engineAt(t, ""), ":")
	const limits = "limits: {time: 200ms}\n"
	specs := []string{
		limits + "samples: [{output: x}]",
		limits + "functions: [{name: f, params: [], returns: int}]\nsamples: [{args: [], returns: 1}]",
	}
	const flood = "echo first; seq 20000; echo last"
	for _, spec := range specs {
		p := parseProblem(t, spec)
		for source, want := range map[string]result.Verdict{
			flood + "; while :; do :; done":         result.TLE,
			"(" + flood + ") | tr -d '\\n'; exit 1": result.RE,
			"(" + flood + ") >&2; kill -SEGV $$":    result.RE,
		} {
			judged := judge(t, e, p, script(source))
			wantVerdict(t, p, judged, want)
			const ends = `(?s)first.*the middle is left out.*last`
			wantMatch(t, "the terminal", shown(p, judged, false), ends)
			wantMatch(t, "JUnit", terminal.Cause(judged.View(false)), ends)
		}
	}
}

func TestALimitThatMadeACallFailIsNamedOnSamplesAlone(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	e := shellEngine(t, engineAt(t, ""), ":")
	p := parseProblem(t, "limits: {memory: 128MiB}\nsamples: [{output: x}]\nhidden: [{input: secret, output: x}]")
	for source, limit := range map[string]string{
		"kill -SEGV $$": "stack .* 128 MiB",
		"echo java.lang.StackOverflowError >&2; exit 1":           "stack is full.* 128 MiB",
		"echo RecursionError: too deep >&2; exit 1":               "1000 nested calls",
		"echo '[Errno 28] No space left on device' >&2; exit 1":   "64 MiB in all",
		`echo "RuntimeError: can't start new thread" >&2; exit 1`: `at most \d+ processes or threads`,
		"echo '[Errno 24] Too many open files' >&2; exit 1":       "1024 files",
	} {
		view := judge(t, e, p, script(source)).View(false)
		wantMatch(t, source, view.Cases[0].Message, limit)
		summary := result.Detail{Message: "The program crashed, or ended with an error."}
		if hidden := view.Cases[1].Detail; hidden != summary {
			t.Errorf("%s: the hidden case shows %+v", source, hidden)
		}
	}
}

func TestFaultAnUnseenDifferenceInAnErrorMessageIsNamed(t *testing.T) {
	t.Parallel()
	e := shellEngine(t, engineAt(t, ""), ":")
	p := parseProblem(t, `
functions: [{name: f, params: [{name: n, type: int}], returns: int, raises: true}]
samples: [{args: [1], raises: {message: "it's bad"}}]
hidden: [{args: [2], raises: {message: "it's secret"}}]`)
	judged := judge(t, e, p, script(`echo '{"error":{"message":"it’s bad"}}'`))
	wantMatch(t, "the terminal", shown(p, judged, false),
		`(?s)raised +error\("it\\u2019s bad"\).*U\+2019 RIGHT SINGLE QUOTATION MARK`)
	hidden := string(need[[]byte](t)(json.Marshal(judged.View(false).Cases[1])))
	if strings.Contains(hidden, "secret") || strings.Contains(hidden, "2019") {
		t.Errorf("the hidden case shows %s", hidden)
	}
}
