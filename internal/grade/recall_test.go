package grade

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/judge/judge/internal/util/testenv"
)

// wantSameFilesFromABook removes what a grading wrote, and checks that a book writes it again byte for byte.
func (c course) wantSameFilesFromABook() {
	c.t.Helper()
	out := filepath.Join(c.dir, "out")
	readAll := func() map[string]string {
		files := map[string]string{}
		for _, name := range outputNames {
			_ = fs.WalkDir(os.DirFS(out), name, func(name string, entry fs.DirEntry, err error) error {
				if err == nil && !entry.IsDir() {
					files[name] = c.read("out/" + name)
				}
				return nil
			})
			c.must(os.RemoveAll(filepath.Join(out, name)))
		}
		return files
	}
	graded := readAll()
	c.rewriteResults("UPDATE last_grading SET published = ''")
	c.must(c.openBook().Close())
	if diff := cmp.Diff(graded, readAll()); diff != "" || len(graded) < 4 {
		c.t.Errorf("of %d files:\n%s", len(graded), diff)
	}
}

func TestABookRecallsTheOptionsOfAGrading(t *testing.T) {
	c := newCourse(t, map[string]string{
		"class/Student A_1_assignsubmission_file/x.sh": right,
		"class/Student B_2_assignsubmission_file/x.sh": halfRight,
		"out/marks.yaml": "timezone: UTC\ndeadline: 2026-10-08 11:00\nlate: {penalty: 10%}",
		"worksheet.csv": "Identifier,Full name,Status,Grade,Maximum Grade," +
			"Last modified (submission),Last modified (grade)\n" +
			"Participant 1,Student A,Submitted for grading,,20,2026-10-08 12:00,-\n" +
			"Participant 2,Student B,Submitted for grading,,20,2026-10-08 10:00,-\n",
	})
	worksheet := filepath.Join(c.dir, "worksheet.csv")
	c.regrade(Request{Gradebook: worksheet, BeforePenalty: true, Reveal: true, Warn: func(string) {}})
	c.wantIn("out/grades.csv", ",90,90,")
	c.wantSameFilesFromABook()
}

func TestABookRecallsAJudgeErrorThatIsNotStored(t *testing.T) {
	c := markable(t, nil)
	c.write(map[string]string{"problems/double.yaml": spec + "checker: check.unknown", "check.unknown": "text"})
	c.regrade(Request{})
	c.wantIn("out/grades.csv", "judge error")
	c.wantSameFilesFromABook()
}

func TestABookRecallsCounterexamples(t *testing.T) {
	testenv.Slow(t)
	c := newCourse(t, map[string]string{
		"problems/double.yaml": spec + "generator: nine.sh", "nine.sh": "echo 9", "reference/double/right.sh": right,
		"class/a/x.sh": "read n; echo $((n > 3 ? 0 : 2 * n))", "class/b/x.sh": halfRight,
	})
	c.regrade(Request{Counterexamples: true, Warn: func(string) {}})
	c.wantIn("out/grades.csv", "fails on another input")
	c.wantSameFilesFromABook()
}

func TestABookRecallsTheTestsOfASuite(t *testing.T) {
	testenv.Slow(t)
	testenv.NeedTool(t, "python3")
	c := newCourse(t, map[string]string{
		"problems/double.yaml": "solution: double.py\nsuites: [{runner: unittest, files: [test_double.py]}]",
		"test_double.py": "import unittest, double\nclass T(unittest.TestCase):\n" +
			"  def test_two(self): self.assertEqual(double.of(2), 4)\n" +
			"  def test_three(self): self.assertEqual(double.of(3), 6)\n",
		"reference/double/double.py": "def of(n): return 2 * n",
		"class/a/double.py":          "def of(n): return n + n",
		"class/b/double.py":          "def of(n): return n * n",
	})
	c.grade(Request{}, 2, "a,,100,100,", "b,,50,50,")
	c.wantSameFilesFromABook()
}
