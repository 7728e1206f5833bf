package engine_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/util/testenv"
)

// expectation is a submission, with its verdict and a part of what judge run must say of it.
type expectation struct {
	name, source string
	verdict      result.Verdict
	says         string
}

func wantEach(t *testing.T, e *engine.Engine, spec string, expectations []expectation) {
	p := parseProblem(t, spec)
	for _, want := range expectations {
		t.Run(want.name, func(t *testing.T) {
			r := judge(t, e, p, submission.FromSource(want.name, want.source))
			wantVerdict(t, p, r, want.verdict)
			if screen := shown(p, r, false); !strings.Contains(screen, want.says) {
				t.Errorf("%q is missing from:\n%s", want.says, screen)
			}
		})
	}
}

func TestWrittenFileIsComparedAsOutputIs(t *testing.T) {
	t.Parallel()
	wantEach(t, engineAt(t, ""), `samples: [{writes: {out.txt: "1 42\n"}}]`, []expectation{
		{"right.py", `open("out.txt", "w").write("1\r\n42"); print("saved")`, result.AC, ""},
		{"wrong.py", `open("out.txt", "w").write("1 43")`, result.WA, "The file out.txt is wrong"},
		{"printed.py", `print("1 42")`, result.WA, "did not write the file out.txt"},
		{"empty.py", `open("out.txt", "w")`, result.WA, "It is empty"},
		{"misnamed.py", `open("Out.text", "w").write("1 42")`, result.WA, `Out.text`},
		{"folder.py", `import os; os.mkdir("out.txt")`, result.WA, "is a folder"},
		{"crash.py", `open("out.txt", "w").write("1 42"); 1 / 0`, result.RE, "ZeroDivisionError"},
	})
}

func TestWrittenFilesAndOutputAreBothJudged(t *testing.T) {
	t.Parallel()
	const spec = `
limits: {output: 1KiB}
samples: [{files: {notes/a.txt: "old\n"}, writes: {notes/a.txt: "old\nnew\n"}, output: done}]`
	wantEach(t, engineAt(t, ""), spec, []expectation{
		{"right.py", `open("notes/a.txt", "a").write("new"); print("done")`, result.AC, ""},
		{"silent.py", `open("notes/a.txt", "a").write("new")`, result.WA, "printed nothing"},
		{"untouched.py", `print("done")`, result.WA, "left the file notes/a.txt as it was"},
	})
}

func TestEachCaseMustWriteItsOwnFile(t *testing.T) {
	t.Parallel()
	eachLevel(t, func(t *testing.T, e *engine.Engine) {
		p := parseProblem(t, "samples:\n  - {input: y, writes: {out.txt: a}}\n"+
			strings.Repeat("  - {input: n, writes: {out.txt: a}}\n", 5))
		r := judge(t, e, p, submission.FromSource("once.py", `if input() == "y": open("out.txt", "w").write("a")`))
		for i, c := range r.Cases {
			if (c.Verdict == result.AC) != (i == 0) {
				t.Errorf("%s got %s", c.Name, c.Verdict)
			}
		}
	})
}

func TestOnlyAnOrdinaryFileCountsAsWritten(t *testing.T) {
	t.Parallel()
	wantEach(t, engineAt(t, ""), `samples: [{files: {in.txt: a}, writes: {out.txt: a}}]`, []expectation{
		{"link.py", `import os; os.symlink("in.txt", "out.txt")`, result.WA, "is a link"},
		{"pipe.py", `import os; os.mkfifo("out.txt")`, result.WA, "is a named pipe"},
	})
}

func TestFunctionMayLeaveItsFileOpen(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	const spec = `
functions: [{name: save, params: [{name: n, type: int}]}]
samples: [{args: [42], writes: {out.txt: "42\n"}, prints: ""}]`
	wantEach(t, engineAt(t, ""), spec, []expectation{
		{"global.py", "out = open('out.txt', 'w')\ndef save(n): print(n, file=out)", result.AC, ""},
		{"wrong.py", "def save(n): print(n + 1, file=open('out.txt', 'w'))", result.WA, "The file out.txt is wrong"},
		{"global.cpp", `#include <cstdio>
			#include <fstream>
			struct Noisy { ~Noisy() { std::puts("bye"); } } noisy;
			std::ofstream out("out.txt");
			void save(int n) { out << n; }`, result.AC, ""},
		{"stream.js", `function save(n) {
			setInterval(() => {}, 1000);
			const out = require("fs").createWriteStream("out.txt");
			for (const digit of String(n)) out.write(digit);
			out.end();
		}`, result.AC, ""},
	})
}

func TestExitStatusIsAnAnswer(t *testing.T) {
	t.Parallel()
	e := engineAt(t, "")
	wantEach(t, e, `samples: [{exit: 1, output: usage}]`, []expectation{
		{"right.py", `print("usage"); exit(1)`, result.AC, ""},
		{"zero.py", `print("usage")`, result.WA, "exit status 0, and should end with exit status 1"},
		{"other.py", `print("usage"); exit(2)`, result.WA, "exit status 2"},
		{"silent.py", `exit(1)`, result.WA, "printed nothing"},
		{"uncaught.py", `print("usage"); 1 / 0`, result.RE, "a crash does not count"},
	})
	wantEach(t, e, `samples: [{exit: nonzero}]`, []expectation{
		{"message.py", `print("any words"); exit("no such file")`, result.AC, ""},
		{"success.py", `pass`, result.WA, "any exit status but 0"},
		{"signal.py", `import os; os.abort()`, result.RE, "a crash does not count"},
	})
}

func TestUncaughtErrorIsNoExitStatusInAnyLanguage(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	const spec = `samples: [{input: exit, exit: nonzero}, {input: crash, exit: nonzero}]`
	for name, source := range map[string]string{
		"main.c": `#include <stdio.h>
			#include <stdlib.h>
			int main(void) { if (getchar() == 'e') return 3; abort(); }`,
		"main.go": `package main
			import ("fmt"; "os")
			func main() { var s string; fmt.Scan(&s); if s == "exit" { os.Exit(2) }; panic(s) }`,
		"main.js": `if (require("fs").readFileSync(0)[0] === 101) process.exit(1); null.x;`,
		"Main.java": `public class Main { public static void main(String[] args) throws Exception {
			if (System.in.read() == 'e') System.exit(1);
			throw new IllegalStateException(); } }`,
	} {
		t.Run(name, func(t *testing.T) {
			p := parseProblem(t, spec)
			r := judge(t, engineAt(t, ""), p, submission.FromSource(name, source))
			if len(r.Cases) != 2 || r.Cases[0].Verdict != result.AC || r.Cases[1].Verdict != result.RE {
				t.Errorf("want AC and then RE:\n%s", shown(p, r, true))
			}
		})
	}
}

func TestHiddenCaseShowsNeitherFileNorStatus(t *testing.T) {
	t.Parallel()
	p := parseProblem(t, `
hidden:
  - {input: wrong, writes: {SECRET.txt: SECRET}}
  - {input: missing, writes: {SECRET-file.txt: SECRET}}
  - {input: status, exit: 201}`)
	r := judge(t, engineAt(t, ""), p, submission.FromSource("a.py", `
open("SECRET.txt", "w").write("CHOSEN")
open("CHOSEN.txt", "w")
exit(177 if input() == "status" else 0)`))
	wantVerdict(t, p, r, result.WA)
	seen := shown(p, r, false) + string(need[[]byte](t)(json.Marshal(r.View(false))))
	revealed := string(need[[]byte](t)(json.Marshal(r.View(true))))
	for _, secret := range []string{"SECRET", "CHOSEN", "status 177", "status 201"} {
		if strings.Contains(seen, secret) {
			t.Errorf("a student sees %q in:\n%s", secret, seen)
		}
		if !strings.Contains(revealed, secret) {
			t.Errorf("the instructor does not see %q in:\n%s", secret, revealed)
		}
	}
}
