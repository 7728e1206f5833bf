package gradescope

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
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

// TestAutograder in cmd/judge runs such a zip.
func TestTheZipHoldsOneProblem(t *testing.T) {
	files := fstest.MapFS{}
	for name, content := range map[string]string{
		"problems/double.yaml": spec, "problems/other.yaml": spec, "data/words.txt": "a", "data/unused.txt": "b",
		"check/main.py": checker, "cases/double/big.in": "617283\n", "cases/double/big.ans": "1234566\n",
		"cases/other/1.in": "", "reference/double/twice.py": "",
	} {
		files[name] = &fstest.MapFile{Data: []byte(content)}
	}
	p, err := problem.NewCourse(files).Load("double")
	must(t, err)
	python := []*language.Language{{ID: "python", Suffixes: []string{".py"}}}
	binary := filepath.Join(t.TempDir(), "judge")
	must(t, os.WriteFile(binary, testenv.AMD64Header(), 0o644))
	a := Autograder{Problem: p, Languages: python, Allowed: python, Binary: binary, Container: DefaultContainer()}
	var zipped bytes.Buffer
	warnings, err := a.Write(&zipped)
	if err != nil || len(warnings) > 0 {
		t.Fatal(err, warnings)
	}
	archive, err := zip.NewReader(bytes.NewReader(zipped.Bytes()), int64(zipped.Len()))
	must(t, err)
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
	script, _ := fs.ReadFile(archive, "run_autograder")
	if !strings.Contains(string(script), "judging_time=570s\nkill_time=585s\n") {
		t.Errorf("run_autograder is\n%s", script)
	}
}
