package engine_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/language/binary"
	"github.com/judge/judge/internal/util/cache"
	"github.com/judge/judge/internal/util/testenv"
)

// shell is a language that the engine has never heard of. Build is its compiler.
type shell struct{ build string }

func (shell) Version() string { return "sh" }

func (s shell) Plan(_ context.Context, job language.Job) (*language.Plan, error) {
	return &language.Plan{
		Files: map[string][]byte{"script": job.Files[0].Data},
		Build: language.Stage{Commands: [][]string{{"/bin/sh", "-c", s.build}}},
		Run:   language.Stage{Commands: [][]string{{"/bin/sh", "{program}/script"}}},
	}, nil
}

// shellEngine judges shell scripts, which speak the protocol of built binaries.
func shellEngine(t *testing.T, like *engine.Engine, build string) *engine.Engine {
	l := &language.Language{
		ID: "sh", Name: "Shell", Suffixes: []string{".sh"}, Calls: binary.Language().Calls,
		Canary: language.File{Name: "canary.sh", Data: []byte("echo ok")},
		Locate: func(context.Context, *cache.Cache) (language.Toolchain, error) { return shell{build}, nil },
	}
	config := engine.Config{Isolation: like.Host().Level(), Jobs: 3, Languages: []*language.Language{l}}
	e := need[*engine.Engine](t)(engine.New(config))
	t.Cleanup(func() { must(t, e.Close()) })
	return e
}

func script(source string) *submission.Submission { return submission.FromSource("mine.sh", source) }

func TestBinaryProtocol(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	e := shellEngine(t, engineAt(t, ""), ":")
	p := parseProblem(t, `
functions:
  - name: f
    params: [{name: values, type: list<int>}, {name: start, type: int, default: 0}]
    returns: list<int>
    raises: true
samples: [{args: [[1, 2]], returns: []}]`)
	for source, want := range map[string]result.Verdict{
		`read line; [ "$line" = '{"call":"f","args":{"values":[1,2],"start":0}}' ] && echo '{"return":[]}'`: result.AC,

		`echo '{"return":null}'`:                                   result.AC,
		`echo '{"return":[1]}'; printf '{"return": [] }\r\n\n \n'`: result.AC,
		`echo '{"return":[],"error":null}'`:                        result.AC,
		`echo '{"return":[]}'; echo done`:                          result.WA,
		`echo '{"return":{}}'`:                                     result.WA,
		`echo '{}'`:                                                result.WA,
		`echo '{"mismatch":"x"}'`:                                  result.WA,
		`echo '{"return":[]}'; exit 1`:                             result.RE,
		`echo '{"return":null,"error":{"message":"no"}}'`:          result.RE,
		`:`: result.RE,
	} {
		if judged := judge(t, e, p, script(source)); judged.Verdict != want {
			t.Errorf("%s: got %s, want %s\n%s", source, judged.Verdict, want, shown(p, judged, true))
		}
	}
}

func TestOrderOfVerdictsWithinACase(t *testing.T) {
	t.Parallel()
	e := shellEngine(t, engineAt(t, ""), ":")
	p := parseProblem(t, "limits: {time: 200ms, output: 100B}\nsamples: [{output: x}]")
	for source, want := range map[string]result.Verdict{
		`printf '%200s' x; while :; do :; done`: result.OLE,
		`printf '%60s' x; printf '%60s' x >&2`:  result.OLE,
		`printf '%100s' x`:                      result.AC,
		`echo x; while :; do :; done`:           result.TLE,
		`echo y; exit 1`:                        result.RE,
		`echo x; kill -SEGV $$`:                 result.RE,
	} {
		if judged := judge(t, e, p, script(source)); judged.Verdict != want {
			t.Errorf("%s: got %s, want %s", source, judged.Verdict, want)
		}
	}
}

func TestFirstFailedCaseDecidesAndResultsComeInOrder(t *testing.T) {
	t.Parallel()
	e := shellEngine(t, engineAt(t, ""), ":")
	p := parseProblem(t, `
hidden:
  - {input: "echo x", output: x}
  - {input: "sleep 0.3", output: x}
  - {input: "exit 1", output: x}`)
	var arrived []string
	options := engine.Options{OnCase: func(c result.Case) { arrived = append(arrived, string(c.Verdict)) }}
	judged := need[*result.Result](t)(e.Judge(t.Context(), p, script(`read line; eval "$line"`), options))
	if got := fmt.Sprint(arrived, judged.Verdict, *judged.Score); got != "[AC WA RE]WA33.33" {
		t.Errorf("got %s", got)
	}
}

func TestBrokenToolchainIsNotTheStudentsFault(t *testing.T) {
	t.Parallel()
	p := loadProblem(t, "sum")
	for name, test := range map[string]struct {
		build string
		want  result.Verdict
	}{
		"compiler that always fails":     {"echo cannot load libz; exit 1", result.JE},
		"programs that always crash":     {"echo 'exit 127' > out/script", result.JE},
		"compiler that rejects this one": {"! grep -q wrong {program}/script", result.CE},
		"only this program crashes":      {":", result.RE},
	} {
		t.Run(name, func(t *testing.T) {
			judged := judge(t, shellEngine(t, engineAt(t, ""), test.build), p, script("wrong"))
			wantVerdict(t, p, judged, test.want)
			if (judged.Score == nil) != (test.want == result.JE) {
				t.Errorf("the score is %v", judged.Score)
			}
		})
	}
}

func TestHiddenCaseShowsNothingThatTheSubmissionChose(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	e := engineAt(t, "")
	p := parseProblem(t, `
functions: [{name: f, params: [{name: s, type: string}], returns: string, raises: true}]
hidden:
  - {args: [SECRET], returns: ANSWER}
  - {args: [SECRET], raises: {type: ValueError, message: ANSWER}}`)
	for _, body := range []string{
		"return s", "print(s)", "raise Exception(s)", "raise type(s, (Exception,), {})()", "return type(s, (), {})()",
		"import sys; sys.exit(s)", "import os; os._exit(177)", "import os; print(s, flush=True); os.abort()",
		`import os; os.write(3, b'{"mismatch":"%s"}' % s.encode()); os._exit(0)`,
		`import os; os.write(3, b'{"missing":["%s"]}' % s.encode()); os._exit(0)`,
	} {
		judged := judge(t, e, p, submission.FromSource("mine.py", "def f(s):\n    "+body))
		for i := range judged.Cases {
			judged.Cases[i].CPUMs = 0
			judged.Cases[i].WallMs = 0
			judged.Cases[i].MemoryKB = 0
		}
		public := shown(p, judged, false) + string(need[[]byte](t)(json.Marshal(judged.View(false))))
		for _, secret := range []string{"SECRET", "ANSWER", "177", "SIGABRT"} {
			if strings.Contains(public, secret) {
				t.Errorf("%s discloses %s:\n%s", body, secret, public)
			}
		}
		if !strings.Contains(shown(p, judged, true), "SECRET") {
			t.Errorf("%s: --reveal does not show the case", body)
		}
	}
}

func TestCancellingStopsTheRun(t *testing.T) {
	t.Parallel()
	e := shellEngine(t, engineAt(t, ""), ":")
	ctx, cancel := context.WithCancel(t.Context())
	p := parseProblem(t, "limits: {time: 600s}\n"+`hidden: [{input: "0", output: x}, {input: "1000", output: x}]`)
	_, err := e.Judge(ctx, p, script("read n; sleep $n"), engine.Options{OnCase: func(result.Case) { cancel() }})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
