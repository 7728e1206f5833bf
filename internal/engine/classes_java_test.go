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

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/language/java"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/testenv"
)

// javaExample reads a spec and a solution of it from testdata/java. One compilation serves all the cases.
func javaExample(t *testing.T, name string) (*problem.Problem, []language.File) {
	folder := need[fs.FS](t)(fs.Sub(testdata, "testdata/java/"+name))
	var files []language.File
	for _, name := range need[[]string](t)(fs.Glob(folder, "*.java")) {
		files = append(files, language.File{Name: name, Data: need[[]byte](t)(fs.ReadFile(folder, name))})
	}
	return parseProblem(t, string(need[[]byte](t)(fs.ReadFile(folder, "spec.yaml")))), files
}

func judgeJavaFiles(t *testing.T, p *problem.Problem, files []language.File) *result.Result {
	var handedIn []submission.File
	for _, file := range files {
		handedIn = append(handedIn, submission.File{Name: file.Name, Data: file.Data})
	}
	return judge(t, engineAt(t, ""), p, submission.FromFiles("mine", handedIn))
}

type javaFailure struct {
	verdict result.Verdict
	says    string
}

// wantJavaCases expects each case to pass, but for those that are listed.
func wantJavaCases(t *testing.T, p *problem.Problem, r *result.Result, failures map[string]javaFailure) {
	if len(r.Cases) != len(p.Cases) {
		t.Fatal(shown(p, r, true))
	}
	for _, c := range r.Cases {
		want, fails := failures[c.Name]
		if !fails {
			want.verdict = result.AC
		}
		said := strings.Join([]string{c.Message, c.Trace, c.Call}, "\n")
		if c.Verdict != want.verdict || !strings.Contains(said, want.says) {
			t.Errorf("%s: got %s, want %s with %q:\n%s", c.Name, c.Verdict, want.verdict, want.says, said)
		}
	}
}

func TestJavaClasses(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	p, files := javaExample(t, "classes")
	// Half of these steps end in an error, as they should.
	long := *javaCase(t, p, "errors")
	long.Name = "many-steps"
	long.Steps = slices.Concat(long.Steps[:1], slices.Repeat(long.Steps[1:], (longest-1)/(len(long.Steps)-1)))
	p.Cases = append(p.Cases, &long)
	wantJavaCases(t, p, judgeJavaFiles(t, p, files), map[string]javaFailure{
		"no-class":      {result.CE, "There is no class Heap. Expected: public Heap()"},
		"no-method":     {result.CE, "The nearest one found is cleer"},
		"private-field": {result.CE, "has no method secret"},
		"mismatch":      {result.CE, "Found rename(boolean): boolean cannot hold a string"},
		"null-object":   {result.WA, "it should be an object of the class Account"},
		"endless":       {result.WA, "goes on for more than 1000 items"},
		"late-error":    {result.RE, "Account.java:"},
		"wrong-step":    {result.WA, "Deque<Integer> deque = new Deque<>();\ndeque.addFirst(1);"},
	})
}

func TestJavaStructures(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	p, files := javaExample(t, "structures")
	wantJavaCases(t, p, judgeJavaFiles(t, p, files), map[string]javaFailure{
		"cycle":         {result.WA, "the node at index 2 (3) leads back to the one at index 0 (1)"},
		"shared":        {result.WA, "root.left and root.right are the same node"},
		"array":         {result.WA, "it should be a ListNode"},
		"lacks-a-field": {result.WA, `lacks the field "y"`},
		"narrow":        {result.CE, "int is too narrow for 4294967296"},
	})
}

func javaCase(t *testing.T, p *problem.Problem, name string) *problem.Case {
	i := slices.IndexFunc(p.Cases, func(c *problem.Case) bool { return c.Name == name })
	if i < 0 {
		t.Fatalf("there is no case %s", name)
	}
	return p.Cases[i]
}

func TestJavaClassStarterCompiles(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	p, _ := javaExample(t, "classes")
	p.Cases = []*problem.Case{javaCase(t, p, "generic")}
	starter := java.Language().Starter(p, problem.Translation{})
	wantJavaCases(t, p, judgeJavaFiles(t, p, []language.File{starter}), map[string]javaFailure{
		"generic": {result.RE, language.Unwritten},
	})
}

var (
	javaPastePlace   = regexp.MustCompile(`^// Paste this (at the end of|into) (\w+\.java)`)
	javaPasteCommand = regexp.MustCompile(`(?m)^// (javac .*) && (java .*)$`)
)

// pasteJava does what the first comment of each piece of code says, and returns the commands that it gives.
// Each piece gets a class of its own, since the earlier ones are in the files by then.
func pasteJava(
	t *testing.T, p *problem.Problem, files []language.File, names []string,
) (compile string, runs []string) {
	for _, name := range names {
		listing := language.Listing{Problem: p, Calls: javaCase(t, p, name).Calls(), Files: files, Limit: 1 << 20}
		code := java.Language().Calls.Paste(listing)
		place, commands := javaPastePlace.FindStringSubmatch(code), javaPasteCommand.FindStringSubmatch(code)
		if place == nil || commands == nil {
			t.Fatalf("%s does not say what to do:\n%s", name, code)
		}
		file := &files[slices.IndexFunc(files, func(f language.File) bool { return f.Name == place[2] })]
		source := string(file.Data)
		if place[1] == "into" {
			source = strings.Replace(source, "} // end", code+"\n} // end", 1)
		} else {
			source += code + "\n"
		}
		file.Data = []byte(source)
		compile = commands[1]
		runs = append(runs, commands[2])
	}
	return compile, runs
}

func TestPastedJavaRuns(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	needLanguage(t, engineAt(t, ""), "java")
	if _, err := exec.LookPath("javac"); err != nil {
		testenv.Lacking(t, err.Error())
	}
	for example, prints := range map[string][][2]string{
		"classes": {
			{"errors", "7\n"}, {"beyond-int", "[4294967296, 1]\n"}, {"objects", "130\n"}, {"properties", "5\n"},
			{"inner", "2\n"}, {"late-error", "IllegalStateException: late"},
		},
		"structures": {
			{"in-place", "ListNode[val=2, next=ListNode[val=3, next=null]]\n"},
			{"cycle", "next=(a ListNode from before)"},
			{"own-node", "TreeNode[data=b\n, left=null, right=TreeNode[data=a,"},
			{"records", "Point[y=3, x=2]\n"},
			{"collections", "[a=[1, 2]]\n"},
			{"bigint", "36893488147419103232\n"},
		},
	} {
		t.Run(example, func(t *testing.T) {
			t.Parallel()
			p, files := javaExample(t, example)
			var names []string
			for _, row := range prints {
				names = append(names, row[0])
			}
			compile, runs := pasteJava(t, p, files, names)
			dir := t.TempDir()
			var sources []byte
			for _, file := range files {
				must(t, os.WriteFile(filepath.Join(dir, file.Name), file.Data, 0o644))
				sources = append(sources, file.Data...)
			}
			shell := func(line string) (string, error) {
				command := exec.CommandContext(t.Context(), "sh", "-c", line)
				command.Dir = dir
				command.Env = append(os.Environ(), "JAVA_TOOL_OPTIONS=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
				output, err := command.CombinedOutput()
				return string(output), err
			}
			output, err := shell(compile)
			if err != nil {
				t.Fatalf("%v\n%s\n%s", err, output, sources)
			}
			for i, run := range runs {
				output, _ := shell(run) // one of them should end in an error
				if !strings.Contains(output, prints[i][1]) {
					t.Errorf("%s printed %q, want %q", names[i], output, prints[i][1])
				}
			}
		})
	}
}

func TestJavaNodesHoldWhatTheSpecUses(t *testing.T) {
	for _, row := range []struct{ label, param, returns, answer, want string }{
		{"bounds fit an int", "linked<int>, items: {range: [0, 9]}", "linked<int>", "[]", "ListNode { int val;"},
		{"no bounds", "linked<int>", "linked<int>", "[]", "ListNode { long val;"},
		{"an answer is larger", "linked<int>, items: {range: [0, 9]}", "linked<int>", "[4294967296]", "{ long val;"},
		{"strings", "linked<string>", "linked<string>", "[]", "ListNode { String val;"},
		{"several types", "linked<int>", "linked<string>", "[]", "ListNode<T> { T val;"},
	} {
		p := parseProblem(t, "functions: [{name: f, params: [{name: v, type: "+row.param+"}], returns: "+row.returns+
			"}]\nsamples: [{call: f, args: [[]], returns: "+row.answer+"}]")
		got := java.Language().Calls.Declarations(p, problem.Translation{})
		if len(got) != 1 || !strings.Contains(got[0], row.want) {
			t.Errorf("%s: got %q, want %q", row.label, got, row.want)
		}
	}
}

// With no bounds the supplied val is a long, which this code does not compile with.
func TestJavaTakesCodeForLeetCodesNodes(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	p := parseProblem(t, `records: {Point: {x: int}}
functions: [{name: first, params: [{name: head, type: linked<int>}], returns: tree<Point>}]
samples: [{call: first, args: [[4, 5]], returns: [{x: 4}]}]`)
	wantJavaCases(t, p, judgeJavaFiles(t, p, []language.File{{Name: "mine.java", Data: []byte(`class Solution {
    static class Point { int x; }
    public TreeNode first(ListNode head) {
        TreeNode root = new TreeNode(new Point());
        root.val.x = head.val;
        return root;
    }
}`)}}), nil)
}
