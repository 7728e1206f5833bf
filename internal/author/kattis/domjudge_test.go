package kattis

import (
	"fmt"
	"testing"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/problem"
)

func TestAStatedTimeLimitIsUsed(t *testing.T) {
	e, err := engine.New(engine.Config{})
	must(t, err)
	defer func() { must(t, e.Close()) }()
	for want, f := range map[string]files{
		"7s .timelimit false":             {".timelimit": "7"},
		"2.5s .timelimit false":           {".timelimit": "\ufeff2.5\r\n"},
		"3s domjudge-problem.ini false":   {domjudgeFile: "; a note\r\nname = A\r\ntimelimit='3'\r\n"},
		"1.5s domjudge-problem.ini false": {domjudgeFile: "timelimit = 1.5 ; seconds"},
		"4s problem.yaml false":           {"problem.yaml": "limits: {time_limit: 4}", ".timelimit": "4.0"},
		"4s problem.yaml true":            {"problem.yaml": modern + "limits: {time_limit: 4}", ".timelimit": "7"},
	} {
		f = f.withCases("secret/1")
		f["statement/problem.en.md"] = "Text."
		for _, name := range []string{f.folder(t), f.zip(t, "wrapped/")} {
			report, err := Import(t.Context(), e, Options{Package: name, Course: t.TempDir()})
			must(t, err)
			p, err := problem.LoadFile(report.Spec)
			must(t, err)
			got := fmt.Sprint(p.Limits.Time, " ", report.TimeLimitFrom, " ", len(report.Warnings) > 0)
			if got != want || len(report.LeftOut) > 0 {
				t.Errorf("got %s and %v, want %s", got, report.LeftOut, want)
			}
		}
	}
	wantRefusal(t, files{".timelimit": "soon"}.withCases("secret/1").folder(t), ".timelimit: expected a number")
	installed := files{domjudgeFile: "special_compare = mine"}.withCases("secret/1")
	wantRefusal(t, installed.folder(t), "mine is a program on a DOMjudge server")
}

func TestPython2IsLeftOut(t *testing.T) {
	for source, kept := range map[string]int{
		"print 'a'":                   0,
		"for x in y:\n    print x[0]": 0,
		"n = int(raw_input())":        0,
		"read = raw_input":            0,
		"try: input = raw_input\nexcept NameError: pass": 1,
		"print (1)\n# xrange(2)":                         1,
		"'''\nprint the answer\n'''":                     1,
		"raw_input = input\nprint(raw_input())":          1,
		"#!/usr/bin/python3\n'''\nprint 'a'\n'''\n":      1,
	} {
		p, err := importPackage(t, files{"submissions/accepted/a.py": source}.withCases("secret/1").folder(t))
		must(t, err)
		references, err := p.References()
		must(t, err)
		if len(references) != kept {
			t.Errorf("%q: got %d references", source, len(references))
		}
	}
}

func TestExpectedResults(t *testing.T) {
	const tag = "@EXPECTED_RESULTS@: "
	for want, f := range map[string]files{
		"[WA RE MLE] []": {"submissions/wrong_answer/a.c": "/* " + tag + "WRONG-ANSWER, RUN-ERROR */\r\nint a;"},
		"[TLE AC] []":    {"submissions/mixed/a.py": "# " + tag + " time_limit_exceeded , ACCEPTED"},
		"[] [AC]":        {"submissions/mixed/a.py": "# " + tag + "CORRECT"},
		"[CE] []":        {"submissions/other/a/a.c": "", "submissions/other/a/note.txt": tag + "COMPILER-ERROR"},
		"[] [AC WA OLE]": {"submissions/wrong_answer/a.py": "# " + tag + "CHECK-MANUALLY"},
	} {
		p, err := importPackage(t, f.withCases("secret/1").folder(t))
		must(t, err)
		references, err := p.References()
		must(t, err)
		rule := references[0].Rules[0]
		if got := fmt.Sprint(rule.Verdict, rule.Permitted); got != want {
			t.Errorf("%v: got %s, want %s", f, got, want)
		}
	}
}
