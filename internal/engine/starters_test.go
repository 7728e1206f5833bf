package engine_test

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/language/builtin"
	"github.com/judge/judge/internal/language/golang"
	"github.com/judge/judge/internal/language/starter"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/bundled"
	"github.com/judge/judge/internal/util/testenv"
)

// The starters are judged here, and not in their own package, to share the engine and the helpers of these tests.

func awkwardCourse(t *testing.T) *problem.Course {
	return problem.NewCourse(need[fs.FS](t)(fs.Sub(testdata, "testdata/starters")))
}

func TestEveryStarterCompilesAndFails(t *testing.T) {
	t.Parallel()
	for _, course := range []*problem.Course{bundled.Course(), awkwardCourse(t)} {
		for _, id := range need[[]string](t)(course.IDs()) {
			p := need[*problem.Problem](t)(course.Load(id)).Samples()
			keepOneCaseOfEachKind(p)
			for _, l := range need[[]*language.Language](t)(engine.Allowed(p, builtin.Languages())) {
				for _, words := range p.Vocabularies() {
					if !l.IsBuilt() {
						t.Run(id+"/"+l.ID+"/"+words.Language, func(t *testing.T) { checkStarter(t, p, words, l) })
					}
				}
			}
		}
	}
}

// keepOneCaseOfEachKind drops the cases that ask nothing new of a starter, which ignores its arguments.
func keepOneCaseOfEachKind(p *problem.Problem) {
	type kind struct {
		function *problem.Function
		raises   bool
	}
	seen := map[kind]bool{}
	p.Cases = slices.DeleteFunc(p.Cases, func(c *problem.Case) bool {
		k := kind{raises: c.Raises != nil}
		if c.Call != nil {
			k.function = c.Call.Function
		}
		isRepeat := seen[k]
		seen[k] = true
		return isRepeat
	})
}

func checkStarter(t *testing.T, p *problem.Problem, words problem.Translation, l *language.Language) {
	if l.ID != "python" {
		testenv.Slow(t)
	}
	t.Parallel()
	file := need[language.File](t)(starter.For(p, words, l))
	r := judge(t, engineAt(t, ""), p, submission.FromSource(file.Name, string(file.Data)))
	if !p.HasCalls() || r.Verdict != result.RE {
		wantVerdict(t, p, r, result.WA)
	}
	for _, c := range r.Cases {
		if c.Verdict != result.WA && c.Verdict != result.RE {
			t.Fatalf("%s\n%s", shown(p, r, true), file.Data)
		}
	}
}

func TestFilledGoStarterPassesAsSourceAndBuilt(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	p := need[*problem.Problem](t)(awkwardCourse(t).Load("every-type"))
	source := string(need[language.File](t)(starter.For(p, p.Translations[0], golang.Language())).Data)
	for _, body := range []string{
		`fmt.Print("a print with no line end"); return waarde`,
		`if class == 0 { return 0, fmt.Errorf("nothing") }; return len(vector) + len(range_), nil`,
		`if len(waarden) == 0 { panic("empty") }; waarden[0], waarden[1] = waarden[1], waarden[0]; return nil`,
		`var name string; fmt.Scan(&name); fmt.Println("hello", name)`,
	} {
		source = strings.Replace(source, `panic("not written yet")`, body, 1)
	}
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "mine.go"), []byte(source), 0o644))
	build := exec.CommandContext(t.Context(), "go", "build", "mine.go")
	build.Dir = dir
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	for _, name := range []string{"mine.go", "mine"} {
		handIn := need[*submission.Submission](t)(submission.Open(filepath.Join(dir, name)))
		wantVerdict(t, p, judge(t, engineAt(t, ""), p, handIn), result.AC)
	}
}
