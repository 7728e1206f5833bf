package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/judge/judge/internal/util/sqlite"
	"github.com/judge/judge/internal/util/testenv"
)

var classSize = flag.Int("class", 24, "the number of students whose marks are compared with judge run")

const classSpec = `limits: {time: 300ms, memory: 96MiB}
samples: [{input: 1, output: 2}]
hidden: [{input: 2, output: 4}, {input: 3, output: 6}, {input: 4, output: 8}]`

// handIns are the kinds of work in a class. N makes each distinct, and W is an input that it gets wrong.
var handIns = []struct{ name, source string }{
	{"double.py", "n = int(input())\nprint(2 * n + (n == W)) # N"},
	{"double.go", `package main; import "fmt"; ` +
		`func main() { var n int; fmt.Scan(&n); if n == W { n = 0 }; fmt.Println(2 * n) } // N`},
	{"double.c", "#include <stdio.h>\n" +
		"int main() { int n; scanf(\"%d\", &n); printf(\"%d\", n == W ? 0 : 2 * n); } // N"},
	{"double.js", `const n = +require("fs").readFileSync(0, "utf8"); console.log(n === W ? 0 : 2 * n) // N`},
	{"double.py", "n = int(input())\nwhile n == W: pass\nprint(2 * n) # N"},
	{"double.c", "#include <stdio.h>\nvolatile char big[1 << 27];\nint main() { int n; scanf(\"%d\", &n);\n" +
		"if (n == W) for (int i = 0; i < 1 << 27; i += 4096) big[i] = 1; printf(\"%d\", 2 * n); } // N"},
	{"double.py", "n = int(input())\nprint(2 * n + 0 // (n - W)) # N"},
	{"double.py", "%PDF-1.7 N"},
	{"double.go", "this is not Go: N"},
}

func writeClass(t *testing.T, size int, kinds ...int) (dir string, files map[string]string) {
	files = map[string]string{}
	dir = writeFiles(t, map[string]string{"double.yaml": classSpec})
	for i := range size {
		kind := handIns[kinds[i%len(kinds)]]
		id := fmt.Sprintf("s%03d", i)
		files[id] = filepath.Join(dir, "class", id, kind.name)
		source := strings.NewReplacer("N", id, "W", fmt.Sprint(1+i%7)).Replace(kind.source)
		if err := os.MkdirAll(filepath.Dir(files[id]), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(files[id], []byte(source), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir, files
}

func gradeCommandIn(dir, out string) *exec.Cmd {
	command := exec.Command("judge", "grade", "double.yaml", "class", "--out", out, "--trust-submissions", "--json")
	command.Dir = dir
	return command
}

func gradeAndRead(t *testing.T, dir, out, file string) (contents []byte, judged int) {
	t.Helper()
	var summary struct{ Judged int }
	output, err := gradeCommandIn(dir, out).Output()
	if err == nil {
		err = json.Unmarshal(output, &summary)
	}
	if err == nil {
		contents, err = os.ReadFile(filepath.Join(dir, out, file))
	}
	if err != nil {
		t.Fatal(err, string(output))
	}
	return contents, summary.Judged
}

func TestClassGetsTheMarksOfJudgeRun(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	for _, tool := range []string{"python3", "gcc", "node"} {
		testenv.NeedTool(t, tool)
	}
	dir, files := writeClass(t, *classSize, 0, 1, 2, 3, 4, 5, 6, 7, 8)
	type outcome struct {
		Verdict string
		Score   float64
	}
	var graded struct {
		Students []struct {
			Student string
			Total   float64
			Marks   []struct{ Result outcome }
		}
	}
	data, _ := gradeAndRead(t, dir, "out", "results.json")
	if err := json.Unmarshal(data, &graded); err != nil || len(graded.Students) != len(files) {
		t.Fatalf("%d students: %v", len(graded.Students), err)
	}
	verdicts := map[string]int{}
	for _, s := range graded.Students {
		var alone outcome
		output := judgeIn(dir, "run", "double.yaml", files[s.Student], "--json")
		err := json.Unmarshal(output, &alone)
		inClass := s.Marks[0].Result
		if err != nil || alone != inClass || alone.Score != s.Total {
			t.Errorf("%s: graded %+v with a total of %v, and alone %+v (%v)",
				s.Student, inClass, s.Total, alone, err)
		}
		verdicts[alone.Verdict]++
	}
	t.Log(verdicts)
	if len(verdicts) < 5 {
		t.Errorf("the class has only the verdicts %v", verdicts)
	}
}

// This test runs alone, since it takes the moments of its kills from how long one grading took.
func TestKilledGradingResumes(t *testing.T) {
	testenv.Slow(t)
	testenv.NeedTool(t, "python3")
	const size = 24
	dir, _ := writeClass(t, size, 0, 6, 0, 7)
	start := time.Now()
	unbroken, _ := gradeAndRead(t, dir, "unbroken", "grades.csv")
	whole := time.Since(start)
	moments := rand.New(rand.NewPCG(1, 2))
	for i := range 20 {
		grading := gradeCommandIn(dir, "killed")
		if err := grading.Start(); err != nil {
			t.Fatal(err)
		}
		time.Sleep(time.Duration(moments.Int64N(int64(whole) * int64(4+i) / 80)))
		_ = grading.Process.Kill() // it may have finished
		_ = grading.Wait()
		partial, err := os.ReadFile(filepath.Join(dir, "killed", "grades.csv"))
		if err == nil && !bytes.Equal(partial, unbroken) {
			t.Fatalf("a killed run left wrong grades:\n%s", partial)
		}
	}
	killOnceAResultIsStored(t, dir, "killed")
	resumed, judged := gradeAndRead(t, dir, "killed", "grades.csv")
	if !bytes.Equal(resumed, unbroken) {
		t.Errorf("resumed:\n%s\nunbroken:\n%s", resumed, unbroken)
	}
	if judged == size {
		t.Error("nothing was kept from the killed runs")
	}
}

// killOnceAResultIsStored makes sure of some progress, which kills at random moments may all come too early for.
func killOnceAResultIsStored(t *testing.T, dir, out string) {
	grading := gradeCommandIn(dir, out)
	if err := grading.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() {
		_ = grading.Process.Kill() // it may have finished
		_ = grading.Wait()
	}()
	eventually(t, "a stored result", func() bool {
		db, err := sqlite.Open(filepath.Join(dir, out, "results.db"), "mode=ro")
		if err != nil {
			return false
		}
		defer db.Close()
		return db.QueryRow("SELECT 1 FROM results").Scan(new(int)) == nil
	})
}
