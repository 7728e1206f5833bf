package starter

import (
	"bytes"
	"go/format"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/judge/judge/internal/bundled"
	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/language/builtin"
	"github.com/judge/judge/internal/language/golang"
	"github.com/judge/judge/internal/language/python"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/result"
	"github.com/judge/judge/internal/submission"
	"github.com/judge/judge/internal/testenv"
)

var judge *engine.Engine

func TestMain(m *testing.M) {
	os.Exit(testenv.Run(m, func() {
		if judge != nil {
			_ = judge.Close()
		}
	}))
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func startEngine() {
	if judge == nil {
		judge = must(engine.New(engine.Config{}))
	}
}

func load(id string) *problem.Problem { return must(must(problem.OpenCourse("testdata")).Load(id)) }

var tools = map[string]string{"python": "python3", "go": "go", "cpp": "g++", "java": "javac", "javascript": "node", "c": "gcc", "rust": "rustc"}

func TestEveryStarterCompilesAndFails(t *testing.T) {
	startEngine()
	var problems []*problem.Problem
	for _, course := range []*problem.Course{bundled.Course(), must(problem.OpenCourse("testdata"))} {
		for _, id := range must(course.IDs()) {
			problems = append(problems, must(course.Load(id)))
		}
	}
	for _, p := range problems {
		for _, l := range must(engine.Allowed(p, builtin.Languages())) {
			for _, words := range p.Vocabularies() {
				if l.IsBuilt() {
					continue
				}
				t.Run(p.ID+"/"+l.ID+"/"+words.Language, func(t *testing.T) {
					t.Parallel()
					testenv.NeedTool(t, tools[l.ID])
					file := must(For(p, words, l))
					judged := must(judge.Judge(t.Context(), p, submission.FromSource(file.Name, string(file.Data)), engine.Options{SamplesOnly: true}))
					if len(judged.Cases) == 0 {
						t.Fatalf("%s: %s\n%s", judged.Verdict, judged.Message, file.Data)
					}
					for _, c := range judged.Cases {
						if c.Verdict != result.WA && (c.Verdict != result.RE || len(p.Functions) == 0) {
							t.Fatalf("%s: %s: %s\n%s\n%s", c.Name, c.Verdict, c.Message, judged.Message, file.Data)
						}
					}
				})
			}
		}
	}
}

func TestFilledGoStarterPassesAsSourceAndBuilt(t *testing.T) {
	startEngine()
	p := load("every-type")
	source := string(must(For(p, p.Translations[0], golang.Language())).Data)
	for _, body := range []string{
		`fmt.Print("a print with no line end"); return waarde`,
		`if class == 0 { return 0, fmt.Errorf("nothing") }; return len(vector) + len(range_), nil`,
		`if len(waarden) == 0 { panic("empty") }; waarden[0], waarden[1] = waarden[1], waarden[0]; return nil`,
		`var name string; fmt.Scan(&name); fmt.Println("hello", name)`,
	} {
		source = strings.Replace(source, `panic("not written yet")`, body, 1)
	}
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "mine.go"), []byte(source), 0o644); err != nil {
		t.Fatal(err)
	}
	build := exec.CommandContext(t.Context(), "go", "build", "mine.go")
	build.Dir = dir
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	for name, id := range map[string]string{"mine.go": "go", "mine": "binary"} {
		judged := must(judge.Judge(t.Context(), p, must(submission.Open(filepath.Join(dir, name))), engine.Options{}))
		if judged.Verdict != result.AC || judged.Language != id {
			t.Errorf("%s: %+v", name, judged)
		}
	}
}

func TestGoStartersAreFormatted(t *testing.T) {
	for _, p := range []*problem.Problem{must(bundled.Course().Load("press-your-luck")), problem.Plain("sum")} {
		source := must(For(p, p.Vocabularies()[0], golang.Language())).Data
		if formatted := must(format.Source(source)); !bytes.Equal(source, formatted) {
			t.Errorf("gofmt changes\n%s\nto\n%s", source, formatted)
		}
	}
}

func TestStarterLeavesRoomUnderTheSourceLimit(t *testing.T) {
	p := must(bundled.Course().Load("press-your-luck"))
	p.Limits.Source = 1024
	for _, l := range []*language.Language{python.Language(), golang.Language()} {
		if source := must(For(p, p.Vocabularies()[0], l)).Data; len(source) > 1024 || !bytes.Contains(source, []byte("judge show press-your-luck")) {
			t.Errorf("%s", source)
		}
	}
	p.Limits.Source = 10
	if _, err := For(p, p.Vocabularies()[0], python.Language()); err == nil {
		t.Error("a starter is over the limit")
	}
}

func TestNameHidesNoModule(t *testing.T) {
	stack := problem.Plain("stack")
	stack.Modules = []problem.File{{Name: "stack.py"}}
	for p, want := range map[*problem.Problem]string{
		stack: "stack-solution.py", problem.Plain("queue"): "queue-solution.py", problem.Plain("a_test"): "a-test.py", problem.Plain("数"): "solution.py",
	} {
		if got := must(For(p, p.Vocabularies()[0], python.Language())).Name; got != want {
			t.Errorf("%s gives %s, want %s", p.ID, got, want)
		}
	}
}
