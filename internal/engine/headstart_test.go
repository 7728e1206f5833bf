package engine_test

import (
	"context"
	"fmt"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/sandbox"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/util/testenv"
)

// unbuilt gives a source that no cache has, since only a build has a head start.
func unbuilt(name, source, comment string) *submission.Submission {
	return submission.FromSource(name, fmt.Sprintln(source, comment, time.Now().UnixNano()))
}

// wantNoneLeft waits for the sandboxes that an engine has closed, and looks for the processes with a marker.
func wantNoneLeft(t *testing.T, e *engine.Engine, marker string) {
	t.Helper()
	e.Host().Close()
	if left := testenv.ProcessesNamed(marker); len(left) > 0 {
		t.Errorf("the processes %v are left", left)
	}
}

func TestAOneOffEngineNamesItsIsolation(t *testing.T) {
	t.Parallel()
	p := parseProblem(t, "samples: [{input: '', output: '1'}]")
	for source, want := range map[string]result.Verdict{"print(1)": result.AC, "print(": result.CE} {
		e := need[*engine.Engine](t)(engine.New(engine.Config{OneOff: true, Jobs: 1}))
		r := judge(t, e, p, unbuilt("a.py", source, "#"))
		must(t, e.Close())
		wantVerdict(t, p, r, want)
		if strongest := engineAt(t, "").Host().Level(); r.Isolation != string(strongest) {
			t.Errorf("%s was judged with the isolation %q, not %q", source, r.Isolation, strongest)
		}
	}
}

func TestACompileErrorDoesNotWaitForPackages(t *testing.T) {
	needLinux(t)
	packages := activateEnvironment(t, "json")
	// The survey of packages runs outside any sandbox, and so is let through.
	installPackage(t, packages, "slow", "1.0", "import os, time\nif os.getpid() == 1: time.sleep(1000)\n")
	p := parseProblem(t, "packages: [slow]\nsamples: [{input: '', output: '1'}]")
	e := freshEngine(t, sandbox.Namespaces)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	r := need[*result.Result](t)(e.Judge(ctx, p, unbuilt("a.py", "print(", "#"), engine.Options{}))
	wantVerdict(t, p, r, result.CE)
	must(t, ctx.Err())
	wantNoneLeft(t, e, filepath.Join(packages, "../../../bin"))
}

func TestACompileErrorEndsTheSharedProcess(t *testing.T) {
	t.Parallel()
	needLinux(t)
	// Of this limit comes a flag that no other test's Node has.
	p := parseProblem(t, `limits: {memory: 416MiB}
functions: [{name: one, params: [], returns: int}]
samples: [{args: [], returns: 1}]`)
	e := freshEngine(t, sandbox.Namespaces)
	needLanguage(t, e, "javascript")
	wantVerdict(t, p, judge(t, e, p, unbuilt("a.js", "function one( {", "//")), result.CE)
	wantNoneLeft(t, e, "--min-semi-space-size=13")
}

// Only one of the builds is kept in the cache. The sandboxes of the others must still have their programs.
func TestOneSourceIsBuiltSeveralTimesAtOnce(t *testing.T) {
	t.Parallel()
	p := parseProblem(t, javaScriptDoubleSpec)
	e := freshEngine(t, "")
	for language, s := range map[string]*submission.Submission{
		"python":     unbuilt("a.py", "def double(n): return 2 * n", "#"),
		"javascript": unbuilt("a.mjs", "export const double = (n) => 2 * n;", "//"),
	} {
		needLanguage(t, e, language)
		var judging sync.WaitGroup
		for range 3 {
			judging.Go(func() {
				r, err := e.Judge(t.Context(), p, s, engine.Options{})
				if err != nil || r.Verdict != result.AC {
					t.Errorf("%s: %v, %+v", language, err, r)
				}
			})
		}
		judging.Wait()
	}
}

func TestPythonAndNodeStartDuringTheBuild(t *testing.T) {
	needLinux(t)
	packages := activateEnvironment(t, "json")
	installPackage(t, packages, "empty", "1.0", "")
	const calls = `limits: {memory: 448MiB}
functions: [{name: one, params: [], returns: int}]
samples: [{args: [], returns: 1}]
`
	for language, test := range map[string]struct {
		spec, marker string
		handIn       *submission.Submission
	}{
		"python": {
			calls + "packages: [empty]", filepath.Join(packages, "../../../bin"),
			unbuilt("a.py", "def one(): return 1", "#"),
		},
		"javascript": {calls, "--min-semi-space-size=14", unbuilt("a.js", "const one = () => 1;", "//")},
	} {
		e := freshEngine(t, sandbox.Namespaces)
		needLanguage(t, e, language)
		// No case runs before this returns, so nothing but a head start can bring the process.
		hasStarted := false
		awaitProcess := func(result.Overall) {
			for try := 0; try < 3000 && !hasStarted; try++ {
				hasStarted = len(testenv.ProcessesNamed(test.marker)) > 0
				time.Sleep(10 * time.Millisecond)
			}
		}
		p := parseProblem(t, test.spec)
		r := need[*result.Result](t)(e.Judge(t.Context(), p, test.handIn, engine.Options{OnBuilt: awaitProcess}))
		wantVerdict(t, p, r, result.AC)
		if !hasStarted {
			t.Errorf("%s had not started when the build ended", language)
		}
		wantNoneLeft(t, e, test.marker)
	}
}
