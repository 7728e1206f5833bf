package grade

import (
	"errors"
	"fmt"
	"math/big"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/judge/judge/internal/class/manual"
	"github.com/judge/judge/internal/class/marking"
)

const rubricSpec = spec + "rubric: [{name: style, points: 10}]\n"

func (c course) tryBook() (*Book, error) {
	return OpenBook(c.t.Context(), c.engine, Request{Out: filepath.Join(c.dir, "out"), Warn: func(string) {}})
}

func (c course) openBook() *Book {
	c.t.Helper()
	book, err := c.tryBook()
	c.must(err)
	c.t.Cleanup(func() { book.db.Close() })
	return book
}

func (c course) must(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
}

func (c course) wantIn(name, want string) {
	c.t.Helper()
	if got := c.read(name); !strings.Contains(got, want) {
		c.t.Errorf("%s lacks %q:\n%s", name, want, got)
	}
}

func wantRefusal(t *testing.T, err error, want string) {
	t.Helper()
	if _, isRefusal := errors.AsType[marking.Refusal](err); !isRefusal || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want a refusal with %q", err, want)
	}
}

// give changes one student's mark, and signs it as the pages do.
func give(book *Book, marker, student string, change func(*manual.Mark)) error {
	return book.Change(marker, func(now *marking.Sheet, marks *manual.Set) error {
		s, err := now.Class.Find(student)
		if err != nil {
			return err
		}
		key := manual.Key{Student: s.Key, Problem: "double"}
		mark := marks.Marks[key]
		mark.HandIn = s.Marks[0].HandIn
		mark.By = marker
		change(&mark)
		marks.Marks[key] = mark
		return nil
	})
}

func style(points int64) func(*manual.Mark) {
	return func(m *manual.Mark) { m.Rubric = map[string]*big.Rat{"style": big.NewRat(points, 1)} }
}

func comment(text string) func(*manual.Mark) {
	return func(m *manual.Mark) { m.Comments = append(slices.Clone(m.Comments), manual.Comment{Text: text}) }
}

// markable returns a graded course with a rubric, and the students a and b.
func markable(t *testing.T, files map[string]string) course {
	c := newCourse(t, map[string]string{
		"problems/double.yaml": rubricSpec, "class/a/x.sh": right, "class/b/x.sh": halfRight,
	})
	c.write(files)
	c.regrade(Request{})
	return c
}

func (c course) regrade(request Request) Summary {
	c.t.Helper()
	summary, err := c.try(request)
	c.must(err)
	return summary
}

func (c course) wantHistory(book *Book, student string, want ...string) {
	c.t.Helper()
	entries, err := book.History(manual.Key{Student: student, Problem: "double"})
	c.must(err)
	var got []string
	for _, entry := range entries {
		got = append(got, entry.By+"|"+entry.Why)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		c.t.Error(diff)
	}
}

func TestSavedMarksReachEveryFileAndTheHistory(t *testing.T) {
	c := markable(t, nil)
	book := c.openBook()
	c.must(give(book, "m1", "a", style(7)))
	c.must(give(book, "m2", "a", comment("Clear: work # <<\n\n of two lines ")))
	c.wantHistory(book, "a", "|first graded", "m1|style: 7 of 10", "m2|the marking by hand changed")
	c.must(book.Close())
	c.wantIn("out/feedback/a.html", "style: 7 of 10")
	c.wantIn("out/grades.csv", "a,,107,107,")

	// A grading finds nothing to do, and writes the same files.
	grades, results := c.read("out/grades.csv"), c.read("out/results.json")
	summary := c.regrade(Request{})
	if summary.Judged != 0 || len(summary.Moves) != 0 || summary.Waiting != 1 {
		t.Errorf("got %+v", summary)
	}
	if diff := cmp.Diff(grades+results, c.read("out/grades.csv")+c.read("out/results.json")); diff != "" {
		t.Error(diff)
	}
	if left, _ := filepath.Glob(filepath.Join(c.dir, "out", ".*")); left != nil {
		t.Errorf("%q are left behind", left)
	}
}

func TestFilesFollowAnEditByHandUnasked(t *testing.T) {
	c := markable(t, nil)
	book := c.openBook()
	var publisher sync.WaitGroup
	publisher.Go(func() { book.KeepPublished(t.Context(), 5*time.Millisecond) })
	t.Cleanup(publisher.Wait)
	c.write(map[string]string{"out/marks.yaml": "students: {b: {marks: {double: {rubric: {style: 3}, by: m3}}}}"})
	for end := time.Now().Add(time.Minute); !strings.Contains(c.read("out/grades.csv"), "b,,53,53,"); {
		if time.Now().After(end) {
			t.Fatal("grades.csv stays stale")
		}
		time.Sleep(10 * time.Millisecond)
	}
	c.wantHistory(book, "b", "|first graded", "m3|style: 3 of 10")
}

func TestSavingTouchesOnlyWhatChanged(t *testing.T) {
	const typed = `# Week 1
timezone: UTC
deadline: 2026-11-01 23:59   # agreed in class
late: {penalty: 10%}
students:
    B:   # ill
        handed_in: 2026-11-01 09:30:00
        deadline: 2026-11-08T12:00:00+01:00
        marks:
            double:
                add: +1.50  # see the e-mail
                reason: >
                    Neat
                rubric: {style: 2}
                by: m1
    a:
        handed_in: 2026-11-01 09:30
        marks: {double: {rubric: {style: ~}}}
`
	c := markable(t, map[string]string{"out/marks.yml": typed})
	path := filepath.Join(c.dir, "out/marks.yml")
	c.must(os.Chmod(path, 0o640))
	c.must(give(c.openBook(), "m2", "b", func(m *manual.Mark) {
		style(9)(m)
		m.HandIn = ""
	}))
	want := strings.NewReplacer("style: 2", "style: 9", "m1", "m2").Replace(typed)
	if diff := cmp.Diff(want, c.read("out/marks.yml")); diff != "" {
		t.Error(diff)
	}
	if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o640 {
		t.Errorf("got %v, %v", info, err)
	}
}

func TestAFileWithItsLastMarksRemovedCanBeGraded(t *testing.T) {
	c := markable(t, nil)
	book := c.openBook()
	c.must(book.Change("m1", func(_ *marking.Sheet, marks *manual.Set) error {
		marks.Shared = []manual.Shared{{Problem: "double", Name: "7", Text: "Squares.", Add: big.NewRat(-5, 1)}}
		marks.Marks[manual.Key{Student: "b", Problem: "double"}] = manual.Mark{Mistakes: []string{"7"}}
		return nil
	}))
	c.must(give(book, "m1", "b", style(1)))
	c.regrade(Request{})
	c.wantIn("out/grades.csv", "b,,46,46,")
	c.must(book.Change("m1", func(_ *marking.Sheet, marks *manual.Set) error {
		*marks = manual.Set{}
		return nil
	}))
	if summary := c.regrade(Request{}); summary.Waiting != 2 {
		t.Errorf("got %+v from\n%s", summary, c.read("out/marks.yaml"))
	}
}

func TestNothingIsSavedThatAGradingWouldRefuseOrThatWouldLoseAnEdit(t *testing.T) {
	c := markable(t, map[string]string{"out/marks.yaml": "students: {}\n"})
	book := c.openBook()
	wantRefusal(t, give(book, "m1", "a", style(11)), "style is worth 10 points")
	const edited = "students: {} # edited\n"
	err := give(book, "m1", "a", func(*manual.Mark) { c.write(map[string]string{"out/marks.yaml": edited}) })
	wantRefusal(t, err, "changed at the same moment")
	if got := c.read("out/marks.yaml"); got != edited {
		t.Errorf("got %q", got)
	}

	c.write(map[string]string{"out/marks.yaml": "\nstudents: {nobody: {}}\n"})
	_, err = book.Sheet()
	wantRefusal(t, err, `marks.yaml:2: no student has the id "nobody"`)
	wantRefusal(t, give(book, "m1", "a", style(1)), "marks.yaml:2")
	c.write(map[string]string{"out/marks.yaml": edited})
	c.must(give(book, "m1", "a", style(1)))
	c.wantIn("out/marks.yaml", "# edited")
}

func TestTwoBooksLoseNoneOfEachOthersMarks(t *testing.T) {
	c := markable(t, nil)
	const each = 5
	var markers sync.WaitGroup
	for i, book := range []*Book{c.openBook(), c.openBook()} {
		markers.Go(func() {
			for j := range each {
				if err := give(book, "m", "a", comment(fmt.Sprint("remark ", i, j))); err != nil {
					t.Error(err)
				}
			}
		})
	}
	markers.Wait()
	if saved := c.read("out/marks.yaml"); strings.Count(saved, "remark") != 2*each {
		t.Errorf("got\n%s", saved)
	}
}

func TestABookFollowsAGradingThatTakesInItsMarks(t *testing.T) {
	c := markable(t, nil)
	book := c.openBook()
	c.write(map[string]string{"problems/double.yaml": rubricSpec + "points: 20"})
	// This is saved after the grading has read marks.yaml.
	c.regrade(Request{NewProgress: func() func(int, int) {
		c.must(give(book, "m1", "b", style(4)))
		return func(int, int) {}
	}})
	c.wantIn("out/grades.csv", "b,,14,14,")
	sheet, err := book.Sheet()
	c.must(err)
	if total := sheet.Students[1].Total; total == nil || *total != 14 {
		t.Errorf("the book has the total %v", total)
	}
	c.wantHistory(book, "b", "|first graded", "m1|style: 4 of 10", "|the problem changed")
	moves, err := book.Moves()
	c.must(err)
	if len(moves) != 2 || *moves[0].Before.Score != 54 || *moves[0].After.Score != 14 {
		t.Errorf("got %+v", moves)
	}

	files, err := book.Files(sheet.Students[1].Marks[0])
	if err != nil || len(files) != 1 || string(files[0].Data) != halfRight {
		t.Errorf("got %q, %v", files, err)
	}
	c.write(map[string]string{"class/b/x.sh": right})
	_, err = book.Files(sheet.Students[1].Marks[0])
	wantRefusal(t, err, "has changed since it was graded")
}

func TestACopyOfTheWholeTreeIsMarkedInItsOwnFiles(t *testing.T) {
	c := markable(t, map[string]string{"rules/week.yaml": "students: {}\n"})
	c.regrade(Request{Marks: filepath.Join(c.dir, "rules/week.yaml")})
	copied := course{t: t, dir: filepath.Join(t.TempDir(), "copy"), engine: c.engine}
	c.must(os.CopyFS(copied.dir, os.DirFS(c.dir)))
	c.must(give(copied.openBook(), "m1", "a", style(5)))
	copied.wantIn("rules/week.yaml", "style: 5")
	c.wantIn("rules/week.yaml", "students: {}")

	// The folder alone still finds what stayed behind.
	alone := course{t: t, dir: t.TempDir(), engine: c.engine}
	c.must(os.Rename(filepath.Join(c.dir, "out"), filepath.Join(alone.dir, "out")))
	c.must(give(alone.openBook(), "m1", "a", style(6)))
	c.wantIn("rules/week.yaml", "style: 6")
}

func TestAFolderThatCannotBeMarkedSaysWhatToDo(t *testing.T) {
	write := func(name, data string) func(course) {
		return func(c course) { c.write(map[string]string{name: data}) }
	}
	remove := func(name string) func(course) {
		return func(c course) { c.must(os.RemoveAll(filepath.Join(c.dir, name))) }
	}
	rewrite := func(statement string) func(course) { return func(c course) { c.rewriteResults(statement) } }
	for want, spoil := range map[string]func(course){
		"class has changed since":        write("class/a/x.sh", halfRight),
		"the problem double has changed": write("problems/double.yaml", rubricSpec+"points: 5"),
		"class, which is gone":           remove("class"),
		"double.yaml, which is gone":     remove("problems"),
		"has no results.db":              remove("out"),
		"graded by an earlier judge":     rewrite("DELETE FROM last_grading"),
		"has begun to grade":             rewrite("UPDATE results SET whole = 'other'"),
	} {
		t.Run(want, func(t *testing.T) {
			c := markable(t, nil)
			spoil(c)
			_, err := c.tryBook()
			if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "judge grade") {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestMarksOutliveTheAddingOfARoster(t *testing.T) {
	for label, folders := range map[string][2]string{
		"Moodle": {"Student A_41_assignsubmission_file", "Student B_42_assignsubmission_file"},
		"plain":  {"A Student", "B Student"},
	} {
		t.Run(label, func(t *testing.T) {
			c := newCourse(t, map[string]string{
				"problems/double.yaml":          rubricSpec,
				"class/" + folders[0] + "/x.sh": right, "class/" + folders[1] + "/x.sh": right,
				// The first student's number in Moodle is the second's id.
				"roster.csv": "name,id\nStudent A,ab12\nStudent B,41\n",
			})
			c.regrade(Request{})
			student, _, _ := strings.Cut(folders[0], "_")
			c.must(give(c.openBook(), "m1", student, style(8)))
			c.regrade(Request{Roster: filepath.Join(c.dir, "roster.csv")})
			c.wantIn("out/grades.csv", "Student A,ab12,108,108,")
			c.must(give(c.openBook(), "m1", "ab12", style(9)))
			if saved := c.read("out/marks.yaml"); strings.Count(saved, "style") != 1 {
				t.Errorf("the student is listed twice:\n%s", saved)
			}
		})
	}
}

// warnings grades the course, and returns what it warns of.
func (c course) warnings() string {
	var all []string
	c.regrade(Request{Warn: func(message string) { all = append(all, message) }})
	return strings.Join(all, "\n")
}

func TestATypedMarkIsNotInheritedInSilence(t *testing.T) {
	const typed = "students: {b: {marks: {double: {score: 60, reason: Misread.}}}}"
	for label, statement := range map[string]string{
		"this release": "SELECT 1", "the first release": "UPDATE marks SET manual = ''",
	} {
		t.Run(label, func(t *testing.T) {
			c := markable(t, map[string]string{"problems/double.yaml": spec, "out/marks.yaml": typed})
			c.rewriteResults(statement)
			c.grade(Request{}, 0, "a,,100,100,", "b,,60,60,set by hand: Misread.")
			c.wantHistory(c.openBook(), "b", "|first graded")
			c.write(map[string]string{"class/b/x.sh": right})
			for range 2 {
				if got := c.warnings(); !strings.Contains(got, "b, double: "+inheritedNote) {
					t.Errorf("got %q", got)
				}
				c.wantIn("out/grades.csv", `b,,60,60,"double: `+inheritedNote)
			}
			c.write(map[string]string{"out/marks.yaml": strings.Replace(typed, "60", "61", 1)})
			c.grade(Request{}, 0, "a,,100,100,", "b,,61,61,set by hand: Misread.")
		})
	}
}

func TestACommentOnNothingIsWarnedOf(t *testing.T) {
	c := markable(t, nil)
	c.write(map[string]string{"out/marks.yaml": `students: {a: {marks: {double: {comments: [
  {file: x.sh, line: 1, text: Fine.}, {file: x.sh, line: 2, text: Past the end.}, {file: y.sh, text: No file.}]}}}}`})
	got := c.warnings()
	hasBoth := strings.Contains(got, "line 2 of x.sh") && strings.Contains(got, "the file y.sh")
	if !hasBoth || strings.Count(got, "\n") != 1 {
		t.Errorf("got %q", got)
	}
}
