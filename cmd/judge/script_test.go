package main

import (
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/judge/judge/internal/server/storage"
	"github.com/judge/judge/internal/util/testenv"
)

// suite gives the tests their cache inside testscript.Main, which puts this binary on PATH as judge.
type suite struct{ *testing.M }

func (s suite) Run() int {
	storage.UseCheapHashes() // only in this process, and not in the judges that it starts
	return testenv.Run(s.M, func() {})
}

func TestMain(m *testing.M) { testscript.Main(suite{m}, map[string]func(){"judge": main}) }

// TestScripts runs each file in testdata/script: commands, what they must print, and the files that they need.
func TestScripts(t *testing.T) {
	t.Parallel()
	repository, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	goSettings, err := exec.Command("go", "env", "GOCACHE", "GOROOT").Output()
	if err != nil {
		t.Fatal(err)
	}
	goCache, goRoot, _ := strings.Cut(strings.TrimSpace(string(goSettings)), "\n")
	python, _ := exec.Command("python3", "-c", "import sys; print(sys.executable, end='')").Output()
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Setenv("REPOSITORY", repository)
			env.Setenv("GOCACHE", goCache)
			env.Setenv("REAL_GOROOT", goRoot)
			env.Setenv("PYTHON", string(python))
			env.Setenv("JUDGE_CACHE", os.Getenv("JUDGE_CACHE"))
			env.Setenv("ESC", "\x1b")
			// Version managers find their toolchains through the home folder.
			env.Setenv("HOME", os.Getenv("HOME"))
			path, err := exec.LookPath("judge")
			env.Setenv("JUDGE_DIR", filepath.Dir(path))
			return err
		},
		Condition: hasTool,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": status, "json": jsonAt, "xml": wellFormed, "edit": edit,
		},
	})
}

// hasTool is the condition [has:NAME]. Where tools are required, lacking one is an error.
func hasTool(condition string) (bool, error) {
	name, known := strings.CutPrefix(condition, "has:")
	if !known {
		return false, fmt.Errorf("unknown condition %q", condition)
	}
	_, err := exec.LookPath(name)
	if testenv.ToolsRequired() {
		return err == nil, err
	}
	return err == nil, nil
}

// status N COMMAND… runs a command that must end with that exit status.
func status(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}

// json FILE PATH PATTERN matches the JSON at a path such as cases.0.verdict.
func jsonAt(ts *testscript.TestScript, negated bool, args []string) {
	var at any
	ts.Check(json.Unmarshal([]byte(ts.ReadFile(args[0])), &at))
	for step := range strings.SplitSeq(args[1], ".") {
		found := false
		if object, ok := at.(map[string]any); ok {
			at, found = object[step]
		} else if list, ok := at.([]any); ok {
			if i, err := strconv.Atoi(step); err == nil && i < len(list) {
				at, found = list[i], true
			}
		}
		if !found && negated {
			return
		}
		if !found {
			ts.Fatalf("there is no %s", args[1])
		}
	}
	text, err := json.Marshal(at)
	ts.Check(err)
	if regexp.MustCompile("^(?:"+args[2]+")$").Match(text) == negated {
		ts.Fatalf("%s is %s", args[1], text)
	}
}

// xml FILE checks that a file is well-formed.
func wellFormed(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(xml.Unmarshal([]byte(ts.ReadFile(args[0])), new(struct{})))
}

// edit FILE OLD NEW replaces the first occurrence.
func edit(ts *testscript.TestScript, _ bool, args []string) {
	before := ts.ReadFile(args[0])
	if !strings.Contains(before, args[1]) {
		ts.Fatalf("%s does not hold %q", args[0], args[1])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.Replace(before, args[1], args[2], 1)), 0o644))
}
