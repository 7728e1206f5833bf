package main

import (
	"archive/zip"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/judge/judge/internal/util/testenv"
)

// The time limit is so long that a case which sleeps ends only when it is stopped.
const autograderSpec = `format: 1
title: Double
source: Written for this test
statement: Double it.
languages: [shell]
limits: {time: 60s}
samples: [{input: "1\n", output: "2\n"}]
hidden:
  - {input: "617283\n", output: "1234566\n"}
  - {input: "3\n", output: "6\n"}
  - {input: "4\n", output: "8\n"}
  - {input: "5\n", output: "10\n"}
`

const hangsOnThree = "read n; if [ $n = 3 ]; then sleep 600; fi; echo $((2 * n))"

type gradescopeResults struct {
	Score  json.RawMessage
	Output string
	Tests  []struct{ Status, Output, Visibility string }
}

// readGradescopeResults also returns the file's text. It fails on a file that is not whole.
func readGradescopeResults(t *testing.T, root string) (results gradescopeResults, text string) {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(root, "results", "results.json"))
	if err == nil {
		err = json.Unmarshal(data, &results)
	}
	if err != nil {
		t.Fatalf("%v\n%s", err, data)
	}
	return results, string(data)
}

func unpackedAutograder(t *testing.T, containerTime string) (root string) {
	t.Helper()
	dir := t.TempDir()
	testenv.WriteTree(t, dir, map[string]string{
		"problems/double.yaml": autograderSpec,
		"languages.yaml":       testenv.ShellLanguage,
	})
	return unpackAutograderOf(t, dir, containerTime)
}

// unpackAutograderOf builds the zip of a course's problem "double", and unpacks it as Gradescope does. To save packing
// this test's binary, the zip gets a stand-in, and a link to the binary takes its place afterwards.
func unpackAutograderOf(t *testing.T, dir, containerTime string) (root string) {
	t.Helper()
	testenv.NeedTool(t, "bash")
	testenv.NeedTool(t, "timeout")
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	testenv.WriteTree(t, dir, map[string]string{"stand-in": string(testenv.AMD64Header())})
	build := exec.Command("judge", "autograder", "double", "-o", "a.zip", "--binary", "stand-in",
		"--time", containerTime)
	build.Dir = dir
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	archive, err := zip.OpenReader(filepath.Join(dir, "a.zip"))
	check(err)
	defer func() { _ = archive.Close() }()
	root = filepath.Join(dir, "the root")
	check(os.CopyFS(filepath.Join(root, "source"), archive))
	check(os.Remove(filepath.Join(root, "source", "judge")))
	check(os.Symlink(build.Path, filepath.Join(root, "source", "judge")))
	return root
}

func runAutograder(t *testing.T, root, isolation string) (output []byte, failure error) {
	t.Helper()
	command := exec.Command("bash", filepath.Join(root, "source", "run_autograder"))
	command.Env = append(os.Environ(), "AUTOGRADER_ROOT="+root, "AUTOGRADER_ISOLATION="+isolation)
	output, failure = command.CombinedOutput()
	if isolation == "auto" && strings.Contains(string(output), "could read the answers") {
		testenv.Lacking(t, "this machine has no sandbox")
	}
	return output, failure
}

func TestAutograder(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	const right = "read n; echo $((2 * n))"
	for _, c := range []struct{ name, file, source, isolation, score, output string }{
		{"right", "a.sh", right, "auto", "100", "accepted"},
		{"echo", "a.sh", "cat", "auto", "0", "wrong answer"},
		{"syntax", "a.sh", "if (", "auto", "0", "compile error"},
		{"no source", "a.txt", "text", "auto", "0", "known language"},
		{"no sandbox", "a.sh", right, "limits", "", "could read the answers"},
	} {
		t.Run(c.name, func(t *testing.T) {
			root := unpackedAutograder(t, "10m")
			testenv.WriteTree(t, root, map[string]string{"submission/" + c.file: c.source})
			output, failure := runAutograder(t, root, c.isolation)
			got, text := readGradescopeResults(t, root)
			asExpected := string(got.Score) == c.score && strings.Contains(got.Output, c.output)
			failsOnlyWithNoScore := (failure != nil) == (got.Score == nil)
			leaksHiddenCase := strings.Contains(text, "617283")
			if !asExpected || !failsOnlyWithNoScore || leaksHiddenCase {
				t.Fatalf("%v\n%s\n%s", failure, output, text)
			}
			if got.Score == nil {
				return
			}
			if got.Tests[0].Visibility != "visible" || got.Tests[1].Visibility != "after_published" {
				t.Errorf("the tests are %+v", got.Tests)
			}
		})
	}
}

// How many cases fit depends on the machine, so the engine's tests check that, on a simulated clock.
func TestAutograderEndsBeforeItsContainer(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	root := unpackedAutograder(t, "12s")
	testenv.WriteTree(t, root, map[string]string{"submission/a.sh": hangsOnThree})
	output, failure := runAutograder(t, root, "auto")
	got, text := readGradescopeResults(t, root)
	if failure != nil || len(got.Tests) != 5 || !strings.Contains(got.Output, "The time for judging") {
		t.Fatalf("%v\n%s\n%s", failure, output, text)
	}
	if got.Tests[1].Status != "passed" || !strings.Contains(got.Tests[2].Output, "ran out before this case") {
		t.Error(text)
	}
}

func TestAutograderWithAJudgeThatCannotStart(t *testing.T) {
	t.Parallel()
	root := unpackedAutograder(t, "10m")
	if err := os.Remove(filepath.Join(root, "source", "judge")); err != nil {
		t.Fatal(err)
	}
	_, failure := runAutograder(t, root, "auto")
	got, text := readGradescopeResults(t, root)
	if failure == nil || got.Score != nil || !strings.Contains(got.Output, "NOT GRADED") {
		t.Error(failure, text)
	}
}

// This is the command of an autograder that has no --total-time.
func TestAKilledJudgeLeavesThePointsEarned(t *testing.T) {
	t.Parallel()
	for _, signal := range []syscall.Signal{syscall.SIGKILL, syscall.SIGTERM} {
		root := unpackedAutograder(t, "10m")
		testenv.WriteTree(t, root, map[string]string{"submission/a.sh": hangsOnThree, "results/results.json": "{}"})
		judge := exec.CommandContext(t.Context(), "judge", "run", "source/course/problems/double.yaml", "submission",
			"--jobs", "1", "--gradescope", "results/results.json")
		judge.Dir = root
		if err := judge.Start(); err != nil {
			t.Fatal(err)
		}
		for giveUp := time.Now().Add(time.Minute); time.Now().Before(giveUp); time.Sleep(20 * time.Millisecond) {
			if got, _ := readGradescopeResults(t, root); string(got.Score) == "25" {
				break
			}
		}
		if err := judge.Process.Signal(signal); err != nil {
			t.Fatal(err)
		}
		_ = judge.Wait() // it reports the signal
		got, text := readGradescopeResults(t, root)
		if string(got.Score) != "25" || !strings.Contains(got.Tests[4].Output, "The judge was stopped") {
			t.Errorf("%v: %s", signal, text)
		}
	}
}
