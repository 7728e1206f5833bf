package engine_test

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/language/cpp"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/testenv"
)

// cppCourse returns one folder of testdata/cpp-classes.txtar, and its problem.
func cppCourse(t *testing.T, name string) (fs.FS, *problem.Problem) {
	archive := txtar.Parse(need[[]byte](t)(testdata.ReadFile("testdata/cpp-classes.txtar")))
	all := fstest.MapFS{}
	for _, file := range archive.Files {
		all[file.Name] = &fstest.MapFile{Data: file.Data}
	}
	files := need[fs.FS](t)(fs.Sub(all, name))
	return files, need[*problem.Problem](t)(problem.NewCourse(files).Load("test"))
}

// A line of the file "expected" is a case's name, and then its verdict with a pattern for its message, or else "prints"
// with a line that its pasted code must print. A case with no verdict there must be accepted.
func TestCppClassesAndStructures(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	for _, name := range []string{"forms", "files", "supplied", "own", "textbook", "modules"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			files, p := cppCourse(t, name)
			mine := need[*submission.Submission](t)(submission.OpenFS(files, "mine", "mine"))
			r := judge(t, engineAt(t, ""), p, mine)
			if len(r.Cases) != len(p.Cases) {
				t.Fatal(shown(p, r, true))
			}
			verdicts := map[string][]string{}
			for line := range strings.Lines(string(need[[]byte](t)(fs.ReadFile(files, "expected")))) {
				words := strings.SplitN(strings.TrimSpace(line), " ", 3)
				if words[1] == "prints" {
					checkCppPaste(t, files, p, mine, words[0], words[2])
				} else {
					verdicts[words[0]] = words[1:]
				}
			}
			for _, c := range r.Cases {
				want := append(verdicts[c.Name], string(result.AC), "")
				if string(c.Verdict) != want[0] || !regexp.MustCompile(want[1]).MatchString(c.Message) {
					t.Errorf("%s is %s, want %s %s:\n%s\n%s", c.Name, c.Verdict, want[0], want[1], c.Message, c.Trace)
				}
			}
		})
	}
}

// checkCppPaste does what the first line of some pasted code says, and runs the program.
func checkCppPaste(t *testing.T, files fs.FS, p *problem.Problem, mine *submission.Submission, name, want string) {
	session, err := engineAt(t, "").Open(t.Context(), p, mine, "")
	must(t, err)
	defer session.Close()
	code := session.Paste(p.Cases[slices.IndexFunc(p.Cases, func(c *problem.Case) bool { return c.Name == name })])
	dir := t.TempDir()
	must(t, os.CopyFS(dir, need[fs.FS](t)(fs.Sub(files, "mine"))))
	whole := code
	if strings.HasPrefix(code, "// Paste this at the end") {
		own := string(need[[]byte](t)(fs.ReadFile(files, "mine/mine.cpp")))
		if strings.Contains(code, "in place of your main") {
			own, _, _ = strings.Cut(own, "int main")
		}
		whole = own + code
	}
	must(t, os.WriteFile(filepath.Join(dir, "pasted.cpp"), []byte(whole), 0o644))
	run := exec.CommandContext(t.Context(), "sh", "-c", "c++ -std=c++17 pasted.cpp && ./a.out")
	run.Dir = dir
	printed, err := run.CombinedOutput()
	if err != nil || !slices.Contains(strings.Split(string(printed), "\n"), want) {
		t.Errorf("%s: want %q, got %v:\n%s\n%s", name, want, err, printed, code)
	}
}

func TestCppStartersOfClassesCompile(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	_, withHeader := cppCourse(t, "modules")
	tangled := parseProblem(t, `
classes:
  - name: Bank
    methods:
      - {name: open, params: [{name: class, type: set<int>}], returns: Account}
      - {name: set, params: [{name: all, type: list<Account>}, {name: keys, type: set<int>}]}
  - name: Account
    methods: [{name: bank, returns: Bank}, {name: delete, params: [{name: from, type: Bank}]}]
samples:
  - steps: [{new: Bank}, {call: set, args: [[], []]}]
  - steps: [{new: Bank}, {new: Account}, {call: delete, args: [!ref bank]}]
`)
	for _, p := range []*problem.Problem{withHeader, tangled} {
		starter := cpp.Language().Starter(p, problem.Translation{})
		r := judge(t, engineAt(t, ""), p, submission.FromSource(starter.Name, string(starter.Data)))
		wantVerdict(t, p, r, result.RE)
		for _, c := range r.Cases {
			if !strings.Contains(c.Trace, "not written yet") {
				t.Errorf("%s\n%s", shown(p, r, true), starter.Data)
			}
		}
	}
}

func TestCppStepsAreQuick(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	p := parseProblem(t, `
limits: {time: 1s}
classes: [{name: Gate, methods: [{name: pass, raises: true}]}]
samples: [{steps: [{new: Gate}, {call: pass, raises: {message: shut}}]}]
`)
	steps := p.Cases[0].Steps
	p.Cases[0].Steps = append(steps[:1:1], slices.Repeat(steps[1:], 99_999)...)
	r := judge(t, engineAt(t, ""), p,
		submission.FromSource("gate.cpp", `struct Gate { void pass() { throw "shut"; } };`))
	wantVerdict(t, p, r, result.AC)
	t.Logf("%+v", r.Cases[0].Measure)
}

// The variable called concept needs C++17, max needs LeetCode's nodes, and the method with no body must be left out.
func TestCppGetsEveryRemedyAtOnce(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	p := parseProblem(t, `
classes:
  - name: Gauge
    methods: [{name: top, params: [{name: head, type: linked<int>}], returns: int}, {name: reset}]
samples:
  - {name: top, steps: [{new: Gauge}, {call: top, args: [[3]], returns: 3}]}
  - {name: reset, steps: [{new: Gauge}, {call: reset}]}`)
	const source = `#include <algorithm>
struct Gauge {
  int top(ListNode* head) { int concept = 0; return std::max(concept, head->val); }
  void reset();
};`
	wantCaseFailures(t, p, sourceFiles{"gauge.cpp": source}, map[string]string{"reset": "CE reset"})
}
