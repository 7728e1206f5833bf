package problem

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

func onDisk(t *testing.T, all files) {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, course("", all).FS); err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
}

func TestNaturalOrder(t *testing.T) {
	p := load(t, "hidden: [{output: a}]\n"+oneSample, files{
		"cases/p/10.in": "", "cases/p/10.ans": "", "cases/p/2.IN": "", "cases/p/2.Out": "", "cases/p/2-b.in": "",
		"cases/p/2-b.ans":    "",
		"cases/p/g10/a.yaml": "- output: a", "cases/p/g9/a.yaml": "- output: a",
		"cases/p/3.yaml": "[{name: z, output: a}, {output: a}]",
	})
	if got := caseNames(p); got != "sample-1 hidden-1 2 2-b z 3-2 10 g9/a-1 g10/a-1" {
		t.Errorf("got %s", got)
	}
}

func TestInvalidFiles(t *testing.T) {
	checkRefusals(t, []refusal{
		{"two specs", oneSample, files{"problems/p.yml": ""}, "problems/p.yml", 0, "p.yaml has the same id"},
		{"no spec", "", files{"problems/pq.yaml": ""}, "p", 0, `did you mean "pq"?`},
		{"two answers", oneSample, files{"cases/p/1.in": "", "cases/p/1.ans": "", "cases/p/1.out": ""}, "cases/p/1.in",
			0, "two answers"},
		{"suffix in two cases", oneSample, files{"cases/p/1.in": "", "cases/p/1.ans": "", "cases/p/1.ANS": ""},
			"cases/p/1.ans", 0, "same name"},
		{"unknown suffix", oneSample, files{"cases/p/1.in.txt": ""}, "cases/p/1.in.txt", 0, "not a case file"},
		{"pair for functions", declareF, files{"cases/p/1.in": "", "cases/p/1.ans": ""}, "cases/p/1.in", 0,
			"has functions"},
		{"not a list", oneSample, files{"cases/p/a.yaml": "output: a"}, "cases/p/a.yaml", 1,
			"expected a list of cases"},
		{"folder in capitals", oneSample, files{"cases/P/a.yaml": "- output: a"}, "cases/P", 0, "belong in cases/p/"},
		{"list outside its folder", oneSample, files{"cases/p.yaml": "- output: a"}, "cases/p.yaml", 0,
			"belong in cases/p/"},
	})
}

func TestCheckFolders(t *testing.T) {
	others := files{"problems/P.yaml": oneSample, "cases/P/a.yaml": "- output: a", "reference/q/a.py": ""}
	wantError(t, load(t, oneSample, others).Course.CheckFolders(), "reference/q", 0, "no spec has this id")
}

func TestABrokenLinkDoesNotHideCases(t *testing.T) {
	for link, other := range map[string]string{"cases": "README", "cases/p": "cases/README"} {
		onDisk(t, files{specFile: oneSample, other: ""})
		if err := os.Symlink("private", link); err != nil {
			t.Fatal(err)
		}
		_, err := LoadFile(specFile)
		wantError(t, err, link, 0, "link to private, which is not there")
	}
}

func TestCoursesOnDisk(t *testing.T) {
	onDisk(t, files{
		specFile: oneSample, "cases/p/a.yaml": "- output: a", "work/problems/notes.md": "",
		"work/alone.yml": oneSample, "work/cases/alone/b.yaml": "- output: a",
	})
	root, _ := os.Getwd()
	for _, test := range [][3]string{
		{".", specFile, "sample-1 a-1"}, {"problems", "p.yaml", "sample-1 a-1"},
		{"work", "../" + specFile, "sample-1 a-1"},
		{"work", "alone.yml", "sample-1 b-1"},
	} {
		t.Chdir(filepath.Join(root, test[0]))
		if p, err := LoadFile(test[1]); err != nil || caseNames(p) != test[2] {
			t.Errorf("%v: got %+v, %v", test, p, err)
		}
		if ids, err := FindCourse().IDs(); fmt.Sprint(ids) != "[p]" {
			t.Errorf("from %s, the course has %v, %v", test[0], ids, err)
		}
	}
	_, err := OpenCourse(".")
	wantError(t, err, ".", 0, "not a course")
	_, err = LoadFile("gone.yaml")
	wantError(t, err, "gone.yaml", 0, "no such file")
}

func TestReferences(t *testing.T) {
	p := load(t, oneSample, files{
		"reference/p/TLE/a.py": "", "reference/p/wa/a.go": "", "reference/p/wa/re/main.go": "",
		"reference/p/z.py": "", "reference/p/folder/main.go": "", "reference/p/README.md": "",
	})
	references, err := p.References()
	const want = "[{reference/p/folder AC} {reference/p/z.py AC} {reference/p/wa/a.go WA} " +
		"{reference/p/wa/re WA} {reference/p/TLE/a.py TLE}]"
	var got []struct{ name, expected string }
	for _, r := range references {
		got = append(got, struct{ name, expected string }{r.Name, r.Expected})
	}
	if err != nil || fmt.Sprint(got) != want || CheckReferences(p, references) != nil {
		t.Fatalf("got %v, %v", references, err)
	}
	wantError(t, CheckReferences(p, references[2:]), "reference/p", 0, "no accepted reference")
}
