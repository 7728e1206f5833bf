package engine_test

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/judge/judge/internal/cli/terminal"
	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/sandbox"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/testenv"
)

// The data is embedded so that the test binary runs anywhere, and as anyone.
//
//go:embed testdata
var testdata embed.FS

// engines has a function for each level that makes its engine once. Those of freshEngines share no process.
var (
	engines      = map[sandbox.Level]func() (*engine.Engine, error){}
	freshEngines = map[sandbox.Level]func() (*engine.Engine, error){}
	opened       sync.Map
)

func openOnce(config engine.Config) func() (*engine.Engine, error) {
	return sync.OnceValues(func() (*engine.Engine, error) {
		e, err := engine.New(config)
		if err == nil {
			opened.Store(e, e)
		}
		return e, err
	})
}

func TestMain(m *testing.M) {
	if filepath.Base(os.Args[0]) == "program" {
		probe() // this binary was handed in as a submission
		return
	}
	for _, level := range append(sandbox.Levels(), "") {
		// Most tests take the strongest level. Those that go through the levels start sandboxes as the server does.
		starting := sandbox.ThroughLauncher
		if level == "" {
			starting = sandbox.Directly
		}
		engines[level] = openOnce(engine.Config{Isolation: level, Jobs: 4, Starting: starting})
		freshEngines[level] = openOnce(engine.Config{Isolation: level, Jobs: 4, FreshOnly: true})
	}
	os.Exit(testenv.Run(m, func() {
		for _, e := range opened.Range {
			if err := e.(*engine.Engine).Close(); err != nil {
				fmt.Println(err)
			}
		}
	}))
}

// engineAt returns the engine for a level, or for the strongest if that is "".
func engineAt(t *testing.T, level sandbox.Level) *engine.Engine {
	t.Helper()
	e, err := engines[level]()
	if err != nil {
		testenv.LackingLevel(t, string(level), err)
	}
	return e
}

func eachLevel(t *testing.T, test func(t *testing.T, e *engine.Engine)) {
	for _, level := range sandbox.Levels() {
		t.Run(string(level), func(t *testing.T) { test(t, engineAt(t, level)) })
	}
}

func needLinux(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("this test needs Linux")
	}
}

func need[T any](t *testing.T) func(T, error) T {
	return func(v T, err error) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return v
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func loadProblem(t *testing.T, id string) *problem.Problem {
	t.Helper()
	files := need[fs.FS](t)(fs.Sub(testdata, "testdata/course"))
	return need[*problem.Problem](t)(problem.NewCourse(files).Load(id))
}

func parseProblem(t *testing.T, spec string) *problem.Problem {
	t.Helper()
	files := fstest.MapFS{"problems/test.yaml": {Data: []byte(spec)}}
	return need[*problem.Problem](t)(problem.NewCourse(files).Load("test"))
}

func needLanguage(t *testing.T, e *engine.Engine, id string) *language.Language {
	t.Helper()
	l := need[*language.Language](t)(language.Find(need[[]*language.Language](t)(e.Languages(nil)), id))
	if _, err := e.Toolchain(t.Context(), l); err != nil {
		if _, missing := errors.AsType[*language.MissingError](err); !missing {
			t.Fatal(err)
		}
		testenv.Lacking(t, err.Error())
	}
	return l
}

// judge gives a submission's result. If any case passed in a shared process, it judges them all in fresh ones too, and
// the verdicts must agree.
func judge(t *testing.T, e *engine.Engine, p *problem.Problem, s *submission.Submission) *result.Result {
	t.Helper()
	r := need[*result.Result](t)(e.Judge(t.Context(), p, s, engine.Options{}))
	if r.MissingToolchain {
		testenv.Lacking(t, r.Message)
	}
	if countShared(r) > 0 {
		compareWithFresh(t, e, p, s, r)
	}
	return r
}

// countShared returns how many cases passed in a shared process.
func countShared(r *result.Result) (count int) {
	for _, c := range r.Cases {
		if c.Shared {
			count++
		}
	}
	return count
}

func compareWithFresh(t *testing.T, e *engine.Engine, p *problem.Problem, s *submission.Submission, r *result.Result) {
	t.Helper()
	freshEngine := need[*engine.Engine](t)(freshEngines[e.Host().Level()]())
	fresh := need[*result.Result](t)(freshEngine.Judge(t.Context(), p, s, engine.Options{}))
	if countShared(fresh) > 0 {
		t.Error("an engine with FreshOnly shared a process")
	}
	for i, c := range r.Cases {
		if want := fresh.Cases[i].Verdict; c.Verdict != want {
			t.Errorf("the case %s gets %s where processes are shared, and %s in a fresh one:\n%s",
				c.Name, c.Verdict, want, shown(p, fresh, true))
		}
	}
}

// shown is what judge run prints.
func shown(p *problem.Problem, r *result.Result, reveal bool) string {
	var screen strings.Builder
	view := r.View(reveal)
	printer := terminal.New(&screen, false).NewRun(p, false, reveal)
	if view.FirstFailure() != nil || view.Verdict == result.AC {
		printer.Begin(view.Overall)
		for _, c := range view.Cases {
			printer.Case(c)
		}
	}
	printer.End(view)
	return screen.String()
}

func wantVerdict(t *testing.T, p *problem.Problem, r *result.Result, want result.Verdict) {
	t.Helper()
	if r.Verdict != want {
		t.Fatalf("got %s, want %s:\n%s", r.Verdict, want, shown(p, r, true))
	}
}
