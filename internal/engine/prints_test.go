package engine_test

import (
	"strings"
	"testing"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/util/testenv"
)

// Each source prints "got here", and then ends badly in the way that the argument or the input chooses:
// 0 loops, 1 crashes, and 2 fills memory.
const (
	cEnding = `
	static void *volatile kept; static volatile int *volatile nowhere;
	if (how == 1) *nowhere = 1;
	for (;;) kept = how == 2 ? memset(malloc(1 << 20), 1, 1 << 20) : 0;`
	cHeaders   = "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n"
	cppHeaders = cHeaders + "#include <iostream>\n"
	javaEnding = `
	System.out.print("got here");
	if (how == 1) throw new IllegalStateException();
	java.util.List<long[]> kept = new java.util.ArrayList<>();
	for (;;) if (how == 2) kept.add(new long[1 << 17]);`
	jsEnding = `
	process.stdout.write("got "); console.log("here");
	if (how === 1) throw new Error();
	for (const kept = []; ; ) if (how === 2) kept.push(Buffer.alloc(1 << 20, 1));`
)

func TestPrintsSurviveABadEnd(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	const limits = "limits: {time: 700ms, memory: 96MiB}\n"
	function := parseProblem(t, limits+`
functions: [{name: f, params: [{name: how, type: int}], returns: int}]
samples: [{args: [0], returns: 9}, {args: [1], returns: 9}, {args: [2], returns: 9}]`)
	program := parseProblem(t, limits+`
samples: [{input: "0", output: x}, {input: "1", output: x}, {input: "2", output: x}]`)
	for name, source := range map[string]string{
		"function.go": `package main
			import "fmt"
			var kept [][]byte
			func f(how int) int {
				fmt.Print("got here")
				if how == 1 { panic("no") }
				for { if how == 2 { kept = append(kept, append([]byte{1}, make([]byte, 1<<20)...)) } }
			}`,
		"function.cpp": cppHeaders + `int f(int how) { printf("got "); std::cout << "here";` + cEnding + "}",
		"program.cpp": cppHeaders + `int main() { std::ios::sync_with_stdio(false); std::cin.tie(nullptr);
			int how; std::cin >> how; printf("got "); std::cout << "here";` + cEnding + "}",
		"program.c":     cHeaders + `int main(void) { int how = getchar() - '0'; printf("got here");` + cEnding + "}",
		"function.java": "class A { static int f(int how) {" + javaEnding + "} }",
		"function.js":   "function f(how) {" + jsEnding + "}",
		"program.rs": `fn main() {
			let mut how = String::new();
			std::io::stdin().read_line(&mut how).unwrap();
			println!("got here");
			let mut kept = vec![];
			loop {
				match how.trim() { "1" => panic!("{:?}", kept), "2" => kept.push(vec![1u8; 1 << 20]), _ => () }
				unsafe { std::ptr::read_volatile(&kept.last()); }
			}
		}`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := program
			if strings.HasPrefix(name, "function") {
				p = function
			}
			judged := judge(t, engineAt(t, ""), p, submission.FromSource(name, source))
			for i, want := range []result.Verdict{result.TLE, result.RE, result.MLE} {
				if c := judged.Cases[i]; c.Verdict != want || !strings.HasPrefix(c.Prints, "got here") {
					t.Errorf("case %d should be %s, with its prints:\n%s", i, want, shown(p, judged, true))
				}
			}
		})
	}
}

// Only a buffer puts these prints in this order, so an unbuffered run would be wrong.
func TestJudgedRunKeepsItsBuffer(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	p := parseProblem(t, "samples: [{output: first second}]")
	source := cHeaders + "#include <unistd.h>\n" +
		`int main(void) { printf("second"); return write(1, "first ", 6) != 6; }`
	wantVerdict(t, p, judge(t, engineAt(t, ""), p, submission.FromSource("mine.c", source)), result.AC)
}
