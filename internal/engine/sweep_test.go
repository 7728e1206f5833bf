package engine_test

import (
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/sandbox"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/language/builtin"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/testenv"
)

// testdata/sweep has a program for each language, made of named checks of its standard library. It reads
// "only" or "except" and some names, runs those checks, reports each failure on standard error, and prints "done".
// .ci/toolchains repeats these tests with other versions of the toolchains.

// beyondLandlock lists the checks that need what Landlock cannot give without giving the machine's own.
var beyondLandlock = map[string][]string{
	"python":     {"slash_tmp", "user_list", "host_list", "pool", "manager", "shared_memory"},
	"c":          {"slash_tmp", "user_list"},
	"java":       {"host_name"},
	"javascript": {"user_list", "slash_proc"},
}

func sweepCase(mode string, names ...string) *problem.Case {
	selection := mode + " " + strings.Join(names, " ")
	return &problem.Case{
		Name:   selection,
		Input:  problem.Literal(selection + " \n"),
		Output: problem.Literal("done"),
		Files:  []problem.File{{Name: "given.txt", Data: problem.Literal("given")}},
	}
}

func sweep(t *testing.T, e *engine.Engine, id string) {
	toolchain, err := e.Toolchain(t.Context(), needLanguage(t, e, id))
	must(t, err)
	t.Log("toolchain:", toolchain.Version())
	level := e.Host().Level()
	var refused []string
	if level == sandbox.Landlock {
		refused = beyondLandlock[id]
	}
	p := problem.Plain("sweep", sweepCase("except", refused...))
	p.Limits.Time = 30 * time.Second
	p.Limits.Memory = 512 << 20
	for _, name := range refused {
		p.Cases = append(p.Cases, sweepCase("only", name))
	}
	archive := need[[]byte](t)(testdata.ReadFile("testdata/sweep/" + id + ".txtar"))
	source := txtar.Parse(archive).Files[0]
	judged := judge(t, e, p, submission.FromSource(source.Name, string(source.Data)))
	if len(judged.Cases) == 0 || judged.Cases[0].Verdict != result.AC {
		t.Fatal(shown(p, judged, true))
	}
	for _, c := range judged.Cases[1:] {
		if c.Verdict != result.RE || level.Explain(c.Trace) == "" {
			t.Errorf("%s: got %s, and no word of the sandbox:\n%s\n%s", c.Name, c.Verdict, c.Message, c.Trace)
		}
	}
}

func TestStandardLibraries(t *testing.T) {
	t.Parallel()
	needLinux(t)
	for _, l := range builtin.Languages() {
		if l.IsBuilt() {
			continue
		}
		t.Run(l.ID, func(t *testing.T) {
			if l.ID != "c" {
				testenv.Slow(t)
			}
			t.Parallel()
			eachLevel(t, func(t *testing.T, e *engine.Engine) { sweep(t, e, l.ID) })
		})
	}
}

// Root's commands run as another user, and an ordinary user's as that user.
func TestSweepAsAnOrdinaryUser(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	needLinux(t)
	testenv.RerunAsUser(t, "^TestStandardLibraries$/^(python|c)$/^(namespaces|landlock)$")
}

// A new interpreter must find the submission's functions, whatever their file is called.
func TestStandardLibraryStartsInterpretersForAFunction(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	const source = `
import multiprocessing
def same(n): return n
def twice(n):
    total = 0
    for method in "spawn", "forkserver":
        with multiprocessing.get_context(method).Pool(1) as pool:
            total += pool.apply(same, [n])
    return total
`
	folder := fstest.MapFS{
		"mine.py":   {Data: []byte("import helper" + source)},
		"helper.py": {Data: []byte("ONE = 1")},
	}
	p := loadProblem(t, "double")
	p.Limits.Time = 10 * time.Second
	for _, level := range []sandbox.Level{sandbox.Full, sandbox.Namespaces, sandbox.LimitsOnly} {
		t.Run(string(level), func(t *testing.T) {
			e := engineAt(t, level)
			inFolder := need[*submission.Submission](t)(submission.OpenFS(folder, ".", "mine"))
			wantVerdict(t, p, judge(t, e, p, inFolder), result.AC)
			wantVerdict(t, p, judge(t, e, p, submission.FromSource("mine.py", source)), result.AC)
		})
	}
}
