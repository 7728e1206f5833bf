package gradescope

import (
	"archive/zip"
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/judge/judge/internal/problem/bundled"
	"github.com/judge/judge/internal/util/testenv"
)

const spec = `format: 1
title: Double
source: Written for this test
statement: Double it.
languages: [python]
files: {words.txt: {file: data/words.txt}}
checker: check
samples: [{input: "1\n", output: "2\n"}]
`

const checker = "import sys\nsys.exit(42 if sys.stdin.read() == open(sys.argv[2]).read() else 43)\n"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestFilesOfABundledProblem(t *testing.T) {
	p, err := bundled.Course().Load("itemized-list")
	must(t, err)
	spec, names, err := courseFiles(p)
	must(t, err)
	want, _ := fs.Glob(p.Course.FS, "cases/itemized-list/*")
	if spec != "problems/itemized-list.yaml" || !slices.Equal(names, append(want, spec)) {
		t.Errorf("got %s among %q", spec, names)
	}
}

func TestAutograder(t *testing.T) {
	testenv.Slow(t)
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("an autograder runs on linux/amd64")
	}
	testenv.NeedTool(t, "python3")
	dir := t.TempDir()
	course := fstest.MapFS{}
	for name, content := range map[string]string{
		"problems/double.yaml": spec, "problems/other.yaml": spec, "data/words.txt": "a", "data/unused.txt": "b",
		"check/main.py": checker, "cases/double/big.in": "617283\n", "cases/double/big.ans": "1234566\n",
		"cases/other/1.in": "", "reference/double/twice.py": "",
	} {
		course[name] = &fstest.MapFile{Data: []byte(content)}
	}
	must(t, os.CopyFS(filepath.Join(dir, "course"), course))
	judge := filepath.Join(dir, "judge")
	zipped := filepath.Join(dir, "a.zip")
	root := filepath.Join(dir, "the root")
	for _, words := range [][]string{
		{"go", "build", "-o", judge, "../../../cmd/judge"},
		{judge, "autograder", "double", "--course", filepath.Join(dir, "course"), "-o", zipped},
	} {
		if output, err := exec.Command(words[0], words[1:]...).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, output)
		}
	}
	archive, err := zip.OpenReader(zipped)
	must(t, err)
	defer func() { _ = archive.Close() }()
	var names []string
	for _, file := range archive.File {
		names = append(names, strings.TrimPrefix(file.Name, "course/"))
	}
	const want = "setup.sh run_autograder judge " +
		"cases/double/big.ans cases/double/big.in check/main.py data/words.txt problems/double.yaml"
	if strings.Join(names, " ") != want {
		t.Errorf("the zip holds %q", names)
	}
	if setup, _ := fs.ReadFile(archive, "setup.sh"); !strings.Contains(string(setup), "packages=(python3)") {
		t.Errorf("setup.sh is\n%s", setup)
	}
	must(t, os.CopyFS(filepath.Join(root, "source"), archive))

	for _, c := range []struct {
		name, file, source, isolation, score, output string
	}{
		{"right", "a.py", "print(2 * int(input()))", "auto", "100", "accepted"},
		{"echo", "a.py", "print(input())", "auto", "0", "wrong answer"},
		{"syntax", "a.py", "def (", "auto", "0", "compile error"},
		{"no source", "a.pdf", "%PDF", "auto", "null", "known language"},
		{"no sandbox", "a.py", "print(2 * int(input()))", "limits", "null", "could read the answers"},
	} {
		t.Run(c.name, func(t *testing.T) {
			handIn := filepath.Join(root, "submission")
			must(t, os.RemoveAll(handIn))
			must(t, os.CopyFS(handIn, fstest.MapFS{c.file: {Data: []byte(c.source)}}))
			command := exec.Command(filepath.Join(root, "source", "run_autograder"))
			command.Env = append(os.Environ(), "AUTOGRADER_ROOT="+root, "AUTOGRADER_ISOLATION="+c.isolation)
			output, failure := command.CombinedOutput()
			if c.isolation == "auto" && strings.Contains(string(output), "could read the answers") {
				testenv.Lacking(t, "this machine has no sandbox")
			}
			data, err := os.ReadFile(filepath.Join(root, "results", "results.json"))
			must(t, err)
			var got results
			must(t, json.Unmarshal(data, &got))
			score, _ := json.Marshal(got.Score)
			asExpected := string(score) == c.score && strings.Contains(got.Output, c.output)
			failsOnlyWithNoScore := (failure != nil) == (got.Score == nil)
			leaksHiddenCase := strings.Contains(string(data), "617283")
			if !asExpected || !failsOnlyWithNoScore || leaksHiddenCase {
				t.Fatalf("%v\n%s\n%s", failure, output, data)
			}
			if c.name != "echo" {
				return
			}
			if got.Tests[0].Visibility != "visible" || got.Tests[1].Visibility != "after_published" {
				t.Errorf("the tests are %+v", got.Tests)
			}
		})
	}
}
