package main

// These tests give today's judge the files that a released judge wrote: see testdata/released/README.md.
// They go through the command line and HTTP alone, so that they hold however the packages change.

import (
	"archive/zip"
	"bytes"
	"database/sql"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	_ "modernc.org/sqlite"
)

const releasedDir = "testdata/released"

// copyReleased returns a folder with a copy of every fixture, since opening a database changes it.
func copyReleased(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(releasedDir)); err != nil {
		t.Fatal(err)
	}
	return dir
}

func readFixture(t *testing.T, dir, name string) []byte {
	t.Helper()
	contents, err := os.ReadFile(filepath.Join(dir, name))
	if err != nil {
		t.Fatal(err)
	}
	return contents
}

func parseAnswer[T any](t *testing.T, data []byte) T {
	t.Helper()
	var parsed T
	if err := json.Unmarshal(data, &parsed); err != nil {
		t.Fatalf("%v, in:\n%s", err, data)
	}
	return parsed
}

// judgeOutput runs a command that must succeed, and returns its standard output.
func judgeOutput(t *testing.T, dir string, args ...string) []byte {
	t.Helper()
	var stderr bytes.Buffer
	command := exec.Command("judge", args...)
	command.Dir = dir
	command.Stderr = &stderr
	stdout, err := command.Output()
	if err != nil {
		t.Fatalf("judge %v: %v\n%s%s", args, err, stdout, &stderr)
	}
	return stdout
}

// checkJSONKept reports each value of the released JSON that is changed or gone. A later judge may add keys.
func checkJSONKept(t *testing.T, path string, released, now any) {
	t.Helper()
	releasedObject, wasObject := released.(map[string]any)
	object, isObject := now.(map[string]any)
	releasedList, wasList := released.([]any)
	list, isList := now.([]any)
	switch {
	case wasObject && isObject:
		for key, want := range releasedObject {
			got, found := object[key]
			if !found {
				t.Errorf("%s.%s is gone", path, key)
				continue
			}
			checkJSONKept(t, path+"."+key, want, got)
		}
	case wasList && isList && len(releasedList) == len(list):
		for i := range list {
			checkJSONKept(t, fmt.Sprintf("%s[%d]", path, i), releasedList[i], list[i])
		}
	case !reflect.DeepEqual(released, now):
		t.Errorf("%s is %v, and was %v", path, now, released)
	}
}

func checkBytesKept(t *testing.T, name string, released, now []byte) {
	t.Helper()
	if !bytes.Equal(released, now) {
		t.Errorf("%s is:\n%s\nand was:\n%s", name, now, released)
	}
}

type regradeSummary struct {
	Students int
	Judged   int
	Moved    []any
}

// regradeReleased repeats the command that wrote graded/.
func regradeReleased(t *testing.T, dir string) regradeSummary {
	t.Helper()
	stdout := judgeOutput(t, dir, "grade", "toolbox,double,echo,even,ask", "class", "--course", "course",
		"--roster", "roster.csv", "--out", "graded", "--counterexamples", "--trust-submissions", "--json")
	return parseAnswer[regradeSummary](t, stdout)
}

func TestReleasedClassIsNotJudgedAgain(t *testing.T) {
	t.Parallel()
	dir := copyReleased(t)
	// The second round reads the database as today's judge left it.
	for round := range 2 {
		summary := regradeReleased(t, dir)
		if summary.Students != 5 || summary.Judged != 0 || len(summary.Moved) != 0 {
			t.Fatalf("round %d: got %+v, want 5 students, nothing judged and no mark moved", round+1, summary)
		}
		checkBytesKept(t, "grades.csv",
			readFixture(t, dir, "answers/grades.csv"), readFixture(t, dir, "graded/grades.csv"))
		checkJSONKept(t, "results.json",
			parseAnswer[any](t, readFixture(t, dir, "answers/results.json")),
			parseAnswer[any](t, readFixture(t, dir, "graded/results.json")))
	}
}

// A new search would find the same input, so the stored one gets a message that no search gives.
func TestReleasedCounterexamplesAreNotSoughtAgain(t *testing.T) {
	t.Parallel()
	dir := copyReleased(t)
	db, err := sql.Open("sqlite", filepath.Join(dir, "graded", "results.db"))
	if err != nil {
		t.Fatal(err)
	}
	_, err = db.Exec(`UPDATE searches SET found = json_set(found, '$.message', 'stored for ' || problem)
		WHERE found != 'null'`)
	db.Close()
	if err != nil {
		t.Fatal(err)
	}

	regradeReleased(t, dir)
	results := string(readFixture(t, dir, "graded/results.json"))
	for _, problem := range []string{"toolbox", "double"} {
		if !strings.Contains(results, "stored for "+problem) {
			t.Errorf("the stored counterexample to %s was not used", problem)
		}
	}
}

func TestReleasedClassIsJudgedAfterAnEdit(t *testing.T) {
	t.Parallel()
	dir := copyReleased(t)
	// Student A alone handed in echo, and prints what this case no longer expects.
	const spec = "course/problems/echo.yaml"
	edited := bytes.Replace(readFixture(t, dir, spec), []byte(`1.5\ntext\n`), []byte(`1.5\nother\n`), 1)
	if err := os.WriteFile(filepath.Join(dir, spec), edited, 0o644); err != nil {
		t.Fatal(err)
	}

	summary := regradeReleased(t, dir)
	if summary.Judged != 1 || len(summary.Moved) != 1 {
		t.Errorf("got %+v, want one submission judged and one mark moved", summary)
	}
	want := bytes.Replace(readFixture(t, dir, "answers/grades.csv"),
		[]byte("student-1,12.5,100,10,5,5,132.5"), []byte("student-1,12.5,100,0,5,5,122.5"), 1)
	checkBytesKept(t, "grades.csv", want, readFixture(t, dir, "graded/grades.csv"))
}

func TestReleasedPackWorks(t *testing.T) {
	t.Parallel()
	dir := copyReleased(t)
	archive, err := zip.OpenReader(filepath.Join(dir, "pack.zip"))
	if err != nil {
		t.Fatal(err)
	}
	defer archive.Close()
	if err := os.CopyFS(dir, archive); err != nil {
		t.Fatal(err)
	}

	checkJSONKept(t, "judge list",
		parseAnswer[any](t, readFixture(t, dir, "answers/pack-list.json")),
		parseAnswer[any](t, judgeOutput(t, dir, "list", "--course", "pack", "--json")))
	shown := judgeOutput(t, dir, "show", "toolbox", "--course", "pack", "--translation", "nl", "--language", "go")
	for _, want := range []string{"Gereedschap", "Schrijf vier kleine functies.", "helft(3, 0.25)", "1.75"} {
		if !bytes.Contains(shown, []byte(want)) {
			t.Errorf("judge show lacks %q:\n%s", want, shown)
		}
	}

	// Between them, these need the pack's module, data file, checker and interactor.
	for _, row := range []struct {
		problem, solution string
		samples           int
	}{
		{"toolbox", "toolbox.go", 3},
		{"echo", "echo", 1},
		{"even", "even.go", 1},
		{"ask", "ask.go", 1},
	} {
		stdout := judgeOutput(t, dir, "run", row.problem, "class/student-1/"+row.solution, "--course", "pack", "--json")
		result := parseAnswer[struct{ Passed, Total int }](t, stdout)
		if result.Passed != row.samples || result.Total != row.samples {
			t.Errorf("%s: got %+v, want all %d samples passed", row.problem, result, row.samples)
		}
	}
}
