package engine_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/engine/sandbox"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/testenv"
)

// judgeWithTool returns the verdict and the score of a quiet program, and the message of its one case.
func judgeWithTool(t *testing.T, level sandbox.Level, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	files["languages.yaml"] = testenv.ShellLanguage
	testenv.WriteTree(t, dir, files)
	course := problem.NewCourse(os.DirFS(dir))
	course.Dir = dir
	p, err := course.Load("p")
	if err != nil {
		t.Fatal(err)
	}
	r, err := engineAt(t, level).Judge(t.Context(), p, submission.FromSource("a.sh", "true"), engine.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if r.Score == nil {
		return "JE " + r.Message
	}
	return fmt.Sprint(r.Verdict, " ", *r.Score, " ", r.Cases[0].Message)
}

func TestScoresFromCheckersAndInteractors(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	const testlib, scoring = "protocol: testlib", "protocol: testlib, out_of: 20"
	says := func(words string, status int) string { return fmt.Sprintf("printf '%s' >&2; exit %d", words, status) }
	writes := func(name, score string) string { return "echo " + score + " > feedback/" + name + "; exit 42" }
	for _, row := range []struct{ keys, tool, want string }{
		{testlib, says("partially correct (0) no", 0), "WA 0 partially correct (0) no"},
		{testlib, says("debuggingpartially correct (0)", 0), "WA 0"},
		{testlib, says("partially correct (0)", 50), "WA 0"},
		{testlib, says("points 0", 7), "WA 0"},
		{testlib, says("partially correct (1)", 1), "partial scores need out_of"},
		{testlib, says("partially correct (256)", 0), "partial scores need out_of"},
		{testlib, says("ok read partially correct (0)", 0), "AC 100"},
		{scoring, says("partially correct (2)", 2), "WA 10"},
		{scoring, says("points 7.5 fair", 7), "WA 37.5"},
		{scoring, says("points 20", 7), "AC 100"},
		{scoring, says(`wrong answer read\npartially correct (1)`, 1), "WA 0"},
		{"out_of: 20", writes("score.txt", "5"), "AC 25"},
		{"out_of: 20", writes("score.txt", "19.9999"), "AC 99.99"},
		{"out_of: 20", writes("score_multiplier.txt", "1e-1"), "AC 10"},
		{"out_of: 20", "exit 42", "AC 100"},
		{"out_of: 20", "echo 20 > feedback/score.txt; exit 43", "WA 0"},
		{"out_of: 20", writes("score.txt", "21"), "not a number from 0 to 20"},
		{"out_of: 20", writes("score.txt", "nan"), "not a number from 0 to 20"},
		{"out_of: 0", writes("score.txt", "5"), "AC 100"},
	} {
		for _, role := range []string{"checker", "interactor"} {
			got := judgeWithTool(t, "", map[string]string{
				"problems/p.yaml": role + ": {program: tool.sh, " + row.keys + "}\nhidden: [{input: x}]",
				"tool.sh":         row.tool,
			})
			if !strings.Contains(got, row.want) {
				t.Errorf("%s with %s, %s: got %q, want %q", role, row.keys, row.tool, got, row.want)
			}
		}
	}
}

func TestScriptsBuildAndRunInTheSandbox(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	for _, level := range []sandbox.Level{"full", "namespaces", "landlock"} {
		t.Run(string(level), func(t *testing.T) {
			outside := t.TempDir() + "/" + string(level)
			got := judgeWithTool(t, level, map[string]string{
				"problems/p.yaml": "checker: {program: tool, scripts: true}\nhidden: [{input: x}]",
				"tool/build":      "#!/bin/sh\r\ntouch " + outside + "\r\ncp data.txt made\r\nln -s start run\r\n",
				"tool/start":      "touch " + outside + `; cat "$(dirname "$0")/made" > "$3/teammessage.txt"; exit 43`,
				"tool/data.txt":   "from the build",
			})
			if got != "WA 0 from the build" {
				t.Errorf("got %q", got)
			}
			if _, err := os.Stat(outside); err == nil {
				t.Error("a script wrote outside the sandbox")
			}
		})
	}
	got := judgeWithTool(t, "", map[string]string{
		"problems/p.yaml": "checker: {program: tool, scripts: true}\nhidden: [{input: x}]",
		"tool/build":      "true",
	})
	if !strings.HasPrefix(got, "JE") || !strings.Contains(got, "no file called run") {
		t.Errorf("got %q", got)
	}
}
