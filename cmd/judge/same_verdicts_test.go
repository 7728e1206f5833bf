package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/util/testenv"
)

// mixedCourse allows "mine", which shares .c with a built-in language, and supplies a module.
var mixedCourse = map[string]string{
	"languages.yaml": testenv.ShellLanguage + "mine: {suffixes: [.c], run: [sh, '{main}'], canary: echo ok}\n",
	"helper.py":      "def twice(n): return 2 * n",
	"problems/double.yaml": `languages: [python, go, shell, mine]
modules: [helper.py]
limits: {time: 200ms, memory: 64MiB, output: 1MiB}
samples: [{input: 1, output: 2}]
hidden: [{input: 2, output: 4}, {input: 3, output: 6}]`,
}

const (
	rightAsJar = `case $0 in */jar.sh) read n; echo $((2 * n));; esac`
	rightInGo  = `package main; import "fmt"; func main() { var n int; fmt.Scan(&n); fmt.Println(2 * n) }`
)

var mixedSubmissions = []struct{ file, source, want string }{
	{"sol.py", "from helper import twice\nprint(twice(int(input())))", "AC 100"},
	{"sol.go", rightInGo, "AC 100"},
	{"sol.py", "n = int(input())\nprint(n * n)", "WA 50"},
	{"sol.py", "n = int(input())\nprint(2 * n * (n > 1))", "WA 100"},
	{"sol.py", "n = int(input())\nwhile n == 3: pass\nprint(2 * n)", "TLE 50"},
	{"sol.py", "n = int(input())\nbig = b'x' * (n // 3 << 27)\nprint(2 * n)", "MLE 50"},
	{"sol.py", "print('x' * 2_000_000)", "OLE 0"},
	{"sol.py", "print(1 // 0)", "RE 0"},
	{"sol.py", "print(", "CE 0"},
	{"sol.pdf", "%PDF-1.7", "CE 0"},
	{"sol.js", "console.log(2)", "CE 0"},
	{"sol.py", "# coding: cp1251\nprint(int(input()) * (ord('\xe6') - 1076))", "AC 100"},
	{"sol.c", "read n; echo $((2 * n))", "AC 100"},
	// In these, the same contents get another verdict under another name.
	{"jar.sh", rightAsJar, "AC 100"},
	{"pot.sh", rightAsJar, "WA 0"},
	{"helper.py", "print(2 * int(input()))", "CE 0"},
	{"other.py", "print(2 * int(input()))", "AC 100"},
}

// mixedFile returns where a submission is, within the test's folder.
func mixedFile(i int) string { return fmt.Sprintf("class/s%02d/%s", i, mixedSubmissions[i].file) }

func describeOutcome(verdict result.Verdict, score *float64) string {
	if score == nil {
		return string(verdict)
	}
	return fmt.Sprint(verdict, " ", *score)
}

// judgeIn returns what the judge prints. Its exit status is left to the other tests.
func judgeIn(dir string, args ...string) []byte {
	command := exec.Command("judge", args...)
	command.Dir = dir
	output, _ := command.Output()
	return output
}

func decodeJSON(t *testing.T, data []byte, into any) {
	t.Helper()
	if err := json.Unmarshal(data, into); err != nil {
		t.Fatalf("%v: %s", err, data)
	}
}

func outcomesByRun(t *testing.T, dir string) (outcomes []string) {
	for i := range mixedSubmissions {
		var r result.Result
		decodeJSON(t, judgeIn(dir, "run", "double", mixedFile(i), "--json"), &r)
		outcomes = append(outcomes, describeOutcome(r.Verdict, r.Score))
	}
	return outcomes
}

func outcomesByGrade(t *testing.T, dir string) (outcomes []string) {
	judgeIn(dir, "grade", "double", "class", "--out", "out", "--trust-submissions")
	data, _ := os.ReadFile(filepath.Join(dir, "out", "results.json"))
	var graded struct {
		Students []struct {
			Total *float64
			Marks []struct{ Result result.Result }
		}
	}
	decodeJSON(t, data, &graded)
	for _, s := range graded.Students {
		outcomes = append(outcomes, describeOutcome(s.Marks[0].Result.Verdict, s.Total))
	}
	return outcomes
}

func outcomesByServer(t *testing.T, dir string) (outcomes []string) {
	data := t.TempDir()
	address := freeAddress(t)
	// Each has a student of its own, since one student's rate is limited.
	db, tokens := addStudents(t, data, len(mixedSubmissions))
	startDaemon(t, "serve", "--course", dir, "--data", data, "--addr", address)
	awaitHealth(t, address)
	var ids []int64
	for i, s := range mixedSubmissions {
		ids = append(ids, post(address, tokens[i], s.file, s.source))
	}
	eventually(t, "the last result", func() bool {
		backlog, err := db.Backlog()
		return backlog == 0 && err == nil
	})
	for _, id := range ids {
		s, err := db.Submission(id)
		if err != nil {
			t.Fatalf("submission %d: %v", len(outcomes), err)
		}
		outcomes = append(outcomes, describeOutcome(s.Verdict, s.Score))
	}
	return outcomes
}

func outcomesByAutograder(t *testing.T, dir string) (outcomes []string) {
	root := unpackAutograderOf(t, dir, "10m")
	verdicts := []result.Verdict{result.AC, result.WA, result.TLE, result.MLE, result.OLE, result.RE, result.CE}
	for _, s := range mixedSubmissions {
		if err := os.RemoveAll(filepath.Join(root, "submission")); err != nil {
			t.Fatal(err)
		}
		testenv.WriteTree(t, root, map[string]string{"submission/" + s.file: s.source})
		_, _ = runAutograder(t, root, "auto") // a failure shows in the results
		results, _ := readGradescopeResults(t, root)
		outcome := results.Output
		for _, verdict := range verdicts {
			if strings.HasPrefix(results.Output, verdict.Words()) {
				outcome = string(verdict) + " " + string(results.Score)
			}
		}
		outcomes = append(outcomes, outcome)
	}
	return outcomes
}

func TestEveryCommandGivesTheSameVerdicts(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	testenv.NeedTool(t, "python3")
	dir := t.TempDir()
	testenv.WriteTree(t, dir, mixedCourse)
	for i, s := range mixedSubmissions {
		testenv.WriteTree(t, dir, map[string]string{mixedFile(i): s.source})
	}
	for command, judgeAll := range map[string]func(*testing.T, string) []string{
		"run": outcomesByRun, "grade": outcomesByGrade, "serve": outcomesByServer, "autograder": outcomesByAutograder,
	} {
		t.Run(command, func(t *testing.T) {
			outcomes := judgeAll(t, dir)
			if len(outcomes) != len(mixedSubmissions) {
				t.Fatalf("got %q", outcomes)
			}
			for i, s := range mixedSubmissions {
				if outcomes[i] != s.want {
					t.Errorf("%s with %q: got %s, want %s", s.file, s.source, outcomes[i], s.want)
				}
			}
		})
	}
}
