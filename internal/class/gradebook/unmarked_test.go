package gradebook

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/problem"
)

func TestStudentsWhoWaitForAMarkerShareOneWarning(t *testing.T) {
	path := filepath.Join(t.TempDir(), "sheet.csv")
	const file = "Student,ID,SIS Login ID,Section,Week 1 (7)\nPoints Possible,,,,20.00\nA,11,s1,x,\nB,12,s2,x,\n"
	if err := os.WriteFile(path, []byte(file), 0o600); err != nil {
		t.Fatal(err)
	}
	sheet, err := OpenUploadedSheet(path, "")
	if err != nil {
		t.Fatal(err)
	}
	c := &class.Class{Problems: []*problem.Problem{problem.Plain("a")}}
	people, _ := sheet.Join([]class.Person{{ID: "s1"}, {ID: "s2"}})
	for _, p := range people {
		c.Students = append(c.Students, &class.Student{Person: p, Notes: []string{"a: not yet marked for style"}})
	}
	var out strings.Builder
	warnings, err := sheet.Fill(&out, c, false)
	if err != nil || len(warnings) != 1 || strings.Contains(out.String(), "s1") {
		t.Errorf("got %v, %q and:\n%s", err, warnings, &out)
	}
}
