package policy

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/testenv"
)

func TestEachProblemMayHaveItsOwnTime(t *testing.T) {
	const rules = "deadline: 2026-11-01T12:00:00Z\nlate: {penalty: 10%}\nstudents:\n  ab12: "
	const late = "marks: {a: {handed_in: '2026-11-01T12:00:00.001Z'}}"
	for entry, want := range map[string]string{
		"{handed_in: '2026-11-01T12:00:00Z', " + late + "}": "90 100 []",
		"{handed_in: '2026-11-03T12:00:00Z', " + late + "}": "90 80 []",
		"{" + late + "}": "90 100 [the time of the hand-in is not known, so there is no penalty]",
	} {
		dir := t.TempDir()
		testenv.WriteTree(t, dir, map[string]string{"marks.yaml": rules + entry})
		p, err := ReadMarksFile(filepath.Join(dir, "marks.yaml"), []string{"a", "b"})
		if err != nil {
			t.Fatal(err)
		}
		mark := class.Mark{Submission: submission.FromSource("x.py", ""), Verdict: result.AC, Judged: new(100.0)}
		s := &class.Student{Person: class.Person{ID: "ab12"}, Key: "ab12", Marks: []class.Mark{mark, mark}}
		problems := []*problem.Problem{problem.Plain("a"), problem.Plain("b")}
		download, err := p.ForDownload(&class.Class{Problems: problems, Students: []*class.Student{s}}, Times{})
		if err != nil {
			t.Fatal(err)
		}
		download.Mark()
		if got := fmt.Sprint(*s.Marks[0].Score, *s.Marks[1].Score, s.Notes); got != want {
			t.Errorf("%s: got %s, want %s", entry, got, want)
		}
	}
}
