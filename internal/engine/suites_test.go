package engine_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/sandbox"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/cache"
	"github.com/judge/judge/internal/util/testenv"
)

// These tests hold the engine's rules for every suite. Their runner is a few lines of shell, so they need no toolchain.

// shellRunner gives a suite the commands "check NAME COMMAND…" and "group NAME COMMAND…".
const shellRunner = `
read -r request <&4
token=${request#*\"token\":\"}
token=${token%%\"*}
say() { printf '\n%s%s\n' "$token" "$1" >&3; read -r _ <&4; }
begin() {
	case $request in *"\"$1\""*) return 1;; esac
	say "{\"start\":\"$1\",\"parent\":\"$parent\"}"
}
finish() {
	case $2 in 0) outcome=passed;; 77) outcome=skipped;; *) outcome=failed;; esac
	say "{\"end\":\"$1\",\"outcome\":\"$outcome\",\"message\":\"$said\"}"
}
check() { name=$1; shift; begin "$name" || return 0; "$@"; finish "$name" $?; }
group() { begin "$1" || return 0; parent=$1; shift; "$@"; finish "$parent" $?; parent=; }
. ./solution.sh
. ./tests.sh
`

type shellToolchain struct{}

func (shellToolchain) Version() string { return "shell" }

func (shellToolchain) Plan(_ context.Context, job language.Job) (*language.Plan, error) {
	return &language.Plan{
		Files: map[string][]byte{"main.sh": job.Files[0].Data},
		Build: language.Stage{Commands: [][]string{{"/bin/sh", "-n", "{program}/main.sh"}}},
		Run:   language.Stage{Commands: [][]string{{"/bin/sh", "{program}/main.sh"}}},
		Names: map[string]string{"main.sh": job.Files[0].Name},
	}, nil
}

func (s shellToolchain) PlanAlone(ctx context.Context, job language.Job) (*language.Plan, error) {
	return s.Plan(ctx, job)
}

func (shellToolchain) PlanSuite(_ context.Context, job language.SuiteJob) (*language.Plan, error) {
	plan := &language.Plan{
		Files: map[string][]byte{"runner.sh": []byte(shellRunner)},
		Run:   language.Stage{Commands: [][]string{{"/bin/sh", "{program}/runner.sh"}}},
	}
	for _, file := range append(job.Files, job.SuiteFiles...) {
		plan.Files[language.WorkFolder+file.Name] = file.Data
		if strings.Contains(string(file.Data), "# fits no test") {
			return nil, language.Reject("tests.sh:1: the SECRET line does not fit")
		}
		command := []string{"/bin/sh", "-n", "{program}/" + language.WorkFolder + file.Name}
		plan.Build.Commands = append(plan.Build.Commands, command)
	}
	return plan, nil
}

// suiteEngine stands the shell in for Go, since a spec can name only the real runners.
func suiteEngine(t *testing.T, level sandbox.Level) *engine.Engine {
	t.Helper()
	shell := &language.Language{
		ID: "go", Name: "Shell", Suffixes: []string{".sh"},
		Runners: []language.Runner{{ID: "go", IsOwnTest: language.IsTest}},
		Locate:  func(context.Context, *cache.Cache) (language.Toolchain, error) { return shellToolchain{}, nil },
	}
	e, err := engine.New(engine.Config{Isolation: level, Jobs: 2, Languages: []*language.Language{shell}})
	if err != nil {
		testenv.LackingLevel(t, string(level), err)
	}
	t.Cleanup(func() { must(t, e.Close()) })
	return e
}

const oneHiddenSuite = "solution: solution.sh\nsuites: [{runner: go, files: [hidden/tests.sh]}]\n"

// suiteProblem loads a spec with a reference and a hidden suite. More has other files, as names and contents in turn.
func suiteProblem(t *testing.T, spec, reference, tests string, more ...string) *problem.Problem {
	t.Helper()
	files := fstest.MapFS{
		"problems/p.yaml":      {Data: []byte(spec)},
		"reference/p/right.sh": {Data: []byte(reference)},
		"hidden/tests.sh":      {Data: []byte(tests)},
	}
	for i := 0; i < len(more); i += 2 {
		files[more[i]] = &fstest.MapFile{Data: []byte(more[i+1])}
	}
	return need[*problem.Problem](t)(problem.NewCourse(files).Load("p"))
}

func wantTests(t *testing.T, r *result.Result, want string) {
	t.Helper()
	var got []string
	for _, c := range r.Cases {
		got = append(got, fmt.Sprintf("%s=%s", c.Name, c.Verdict))
	}
	if difference := cmp.Diff(strings.Fields(want), got); difference != "" {
		t.Errorf("verdicts (-want +got):\n%s\n%+v", difference, r)
	}
}

func TestEachTestHasTheLimitsToItself(t *testing.T) {
	const right = "a() { :; }; b() { :; }; c() { :; }; d() { :; }; e() { :; }; f() { :; }\n"
	const wrong = right + `
a() { while :; do :; done; }
b() { kill -SEGV $$; }
c() { x=xxxxxxxx; while :; do x=$x$x; done; }
d() { echo '{"end":"d","outcome":"passed"}' >&3; exit 0; }
e() { while :; do echo flood; done; }
`
	const tests = `
remember() { kept=yes; }
check first remember
for name in a b c d e f; do check $name $name; done
check needs-first test "$kept" = yes
`
	for _, level := range sandbox.Levels() {
		t.Run(string(level), func(t *testing.T) {
			if level != sandbox.Full {
				testenv.Slow(t)
			}
			p := suiteProblem(t, oneHiddenSuite+"limits: {time: 400ms, memory: 16MiB, output: 16KiB}", right, tests)
			r := judge(t, suiteEngine(t, level), p, submission.FromSource("mine.sh", wrong))
			wantTests(t, r, "first=AC a=TLE b=RE c=MLE d=RE e=OLE f=AC needs-first=AC")
			if *r.Score != 37.5 {
				t.Errorf("the score is %v", *r.Score)
			}
			if slow, quick := r.Cases[1].CPUMs, r.Cases[6].CPUMs; slow < 400 || quick > 200 {
				t.Errorf("the endless test took %v ms, and a later one %v ms", slow, quick)
			}
		})
	}
}

func TestGroupsAndTheListOfTests(t *testing.T) {
	const right = "set_up() { :; }; tear_down() { :; }; work() { :; }; extra() { return 77; }\n"
	const tests = `
before() { set_up || return 1; check before/one work; check before/two true; }
after() { check after/one true; check after/two true; tear_down; }
chance() { check "chance/$(od -An -N8 -tx8 /dev/urandom | tr -d ' ')" work; }
group before before
group after after
group chance chance
check extra extra
check last work
`
	for name, row := range map[string]struct{ source, want string }{
		"right":                {"", "AC AC AC AC AC AC"},
		"a set-up fails":       {"set_up() { false; }", "WA WA AC AC AC AC"},
		"a set-up exits":       {"set_up() { exit 3; }", "RE RE AC AC AC AC"},
		"a last check fails":   {"tear_down() { false; }", "AC AC WA WA AC AC"},
		"tests fail":           {"work() { false; }", "WA AC AC AC WA WA"},
		"tests are skipped":    {"work() { return 77; }", "WA AC AC AC WA WA"},
		"a left-out test dies": {"extra() { exit 1; }", "AC AC AC AC AC AC"},
		"it exits as it loads": {"exit 0", "RE RE RE RE RE RE"},
	} {
		t.Run(name, func(t *testing.T) {
			p := suiteProblem(t, oneHiddenSuite, right, tests)
			r := judge(t, suiteEngine(t, ""), p, submission.FromSource("mine.sh", right+row.source))
			var want []string
			for i, test := range strings.Fields("before/one before/two after/one after/two chance last") {
				want = append(want, test+"="+strings.Fields(row.want)[i])
			}
			wantTests(t, r, strings.Join(want, " "))
		})
	}
}

func TestASkippedTestIsNoGroupOfItsNeighbours(t *testing.T) {
	const right = "set_up() { :; }; work() { :; }; skip() { return 77; }\n"
	const tests = `
inner() { set_up || return 77; check g/one true; }
check v/1 skip
check v/1.2 work
check v/1.5 true
group g inner
`
	e := suiteEngine(t, "")
	p := suiteProblem(t, oneHiddenSuite, right, tests)
	for source, want := range map[string]string{
		"":                    "v/1.2=AC v/1.5=AC g/one=AC",
		"work() { exit 1; }":  "v/1.2=RE v/1.5=AC g/one=AC",
		"set_up() { false; }": "v/1.2=AC v/1.5=AC g/one=WA",
	} {
		r := judge(t, e, p, submission.FromSource("mine.sh", right+source))
		wantTests(t, r, want)
		if last := r.Cases[2]; last.Verdict != result.AC && !strings.Contains(last.Summary, "skipped") {
			t.Errorf("a skipped group says %q", last.Summary)
		}
	}
}

func TestTheRunnersReportIsNoOutput(t *testing.T) {
	p := suiteProblem(t, oneHiddenSuite+"limits: {output: 1KiB}", "f() { :; }", "check a f; said=; check b true")
	e := suiteEngine(t, "")
	for source, want := range map[string]string{
		"f() { said=$(printf %05000d 0); false; }": "a=WA b=AC",
		"f() { cat /dev/zero >&3; }":               "a=OLE b=AC",
	} {
		wantTests(t, judge(t, e, p, submission.FromSource("mine.sh", source)), want)
	}
}

func TestTestsThatTheSpecNamesAreChecked(t *testing.T) {
	e := suiteEngine(t, "")
	// The second row would pass if the first one's success were kept for the suite as a whole.
	for _, row := range []struct{ test, want string }{{"a", "<nil>"}, {"b", "WA  b"}, {"a", "<nil>"}} {
		spec := strings.Replace(oneHiddenSuite, "}", ", tests: ["+row.test+"]}", 1)
		err := e.CheckTests(t.Context(), suiteProblem(t, spec, ":", "check a true; check b false"))
		if !strings.Contains(fmt.Sprint(err), row.want) {
			t.Errorf("with the test %s: got %v, want %q", row.test, err, row.want)
		}
	}
}

func TestAFaultySuiteIsNoStudentsZero(t *testing.T) {
	const slowTest = "count() { i=0; while [ $i -lt 150000 ]; do i=$((i+1)); done; }; check a count"
	e := suiteEngine(t, "")
	for _, row := range []struct{ spec, tests, want string }{
		{oneHiddenSuite, "said=SECRET; check a false", "WA  a\n       SECRET"},
		{oneHiddenSuite, "check a true; check b exit 0", "RE  b"},
		{oneHiddenSuite, "if then", "does not work with the accepted reference reference/p/right.sh"},
		{oneHiddenSuite, ":", "found no test"},
		{oneHiddenSuite + "limits: {time: 20ms}", slowTest, "The test a takes longer than the time limit of 20ms"},
		{oneHiddenSuite, "check $(od -An -N8 -tx8 /dev/urandom) true", "only one of two runs"},
		{strings.Replace(oneHiddenSuite, "}", ", weights: {SECRET: 2}}", 1), "check a true", "its tests are a"},
	} {
		p := suiteProblem(t, row.spec, ":", row.tests)
		_, err := e.ListTests(t.Context(), p)
		if _, isUsage := errors.AsType[*engine.UsageError](err); !isUsage || !strings.Contains(err.Error(), row.want) {
			t.Errorf("%s: got %v, want %q", row.tests, err, row.want)
		}
		s := submission.FromSource("mine.sh", ":")
		r := need[*result.Result](t)(e.JudgeHandIn(t.Context(), p, s, engine.Options{}))
		if r.Verdict != result.JE || r.Score != nil || strings.Contains(r.Message, "SECRET") {
			t.Errorf("%s: a hand-in gets %+v", row.tests, r.Overall)
		}
	}
}

func TestAHiddenSuiteStaysHidden(t *testing.T) {
	const spec = `
solution: solution.sh
suites:
  - {runner: go, files: [hidden/tests.sh]}
  - {runner: go, files: [sample/tests.sh], sample: true}
`
	e := suiteEngine(t, "")
	p := suiteProblem(t, spec, "f() { :; }", "check a f # SECRET", "sample/tests.sh", "check a f")
	spy := submission.FromSource("mine.sh", "f() { said=$(tail -c 7 tests.sh); cat ./*s.sh ../*/*/*s.sh; false; }")
	r := judge(t, e, p, spy)
	if r.Cases[0].Name != "a (2)" && r.Cases[1].Name != "a (2)" {
		t.Errorf("two tests with one name are not told apart: %+v", r.Cases)
	}
	if all := fmt.Sprint(r.View(true)); !strings.Contains(all, "SECRET") {
		t.Errorf("the instructor does not see what the hidden test gave: %s", all)
	}
	if all := fmt.Sprint(r.View(false)); strings.Contains(all, "SECRET") || !strings.Contains(all, "check a f") {
		t.Errorf("the student sees %s", all)
	}

	p = suiteProblem(t, oneHiddenSuite, "f() { :; }", "check a f")
	r = judge(t, e, p, submission.FromSource("mine.sh", "# fits no test"))
	if all := fmt.Sprint(r.View(false)); r.Verdict != result.CE || strings.Contains(all, "SECRET") {
		t.Errorf("the student sees %s", all)
	}
	r = judge(t, e, p, submission.FromSource("mine.sh", "if then"))
	if r.Verdict != result.CE || !strings.HasPrefix(r.Message, "mine.sh: ") {
		t.Errorf("the student's own syntax error is given as %+v", r.Overall)
	}
}

func TestWhereAFolderIsLaid(t *testing.T) {
	e := suiteEngine(t, "")
	p := suiteProblem(t, oneHiddenSuite, "f() { :; }", "check a f")
	for names, want := range map[string]result.Verdict{
		"solution.sh helper.sh":                  result.AC,
		"hw/solution.sh hw/helper.sh":            result.AC,
		"hw/Solution.sh hw/helper.sh old/one.sh": result.AC,
		"solution.sh helper.sh tests.sh":         result.AC,
		"mine.sh helper.sh":                      result.CE,
		"a/solution.sh b/solution.sh":            result.CE,
	} {
		var files []submission.File
		for name := range strings.FieldsSeq(names) {
			source := ". ./helper.sh"
			if strings.HasSuffix(name, "helper.sh") {
				source = "f() { :; }"
			}
			files = append(files, submission.File{Name: name, Data: []byte(source)})
		}
		if r := judge(t, e, p, submission.FromFiles("mine", files)); r.Verdict != want {
			t.Errorf("%s: got %+v, want %s", names, r, want)
		}
	}
}

func TestAFatalSetUpCountsForTheTotalTime(t *testing.T) {
	const tests = "inner() { set_up; check g/one true; }; group g inner; check last true"
	const slow = "set_up() { i=0; while [ $i -lt 150000 ]; do i=$((i+1)); done; exit 1; }"
	p := suiteProblem(t, oneHiddenSuite+"limits: {total: 40ms}", "set_up() { :; }", tests)
	wantTests(t, judge(t, suiteEngine(t, ""), p, submission.FromSource("mine.sh", slow)), "g/one=RE last=TLE")
}

func TestTotalTime(t *testing.T) {
	const endless = "f() { while :; do :; done; }\nif read -r line && [ $line = loop ]; then f; fi; echo ok\n"
	const limits = "limits: {time: 200ms, total: 300ms}\n"
	const cases = `
hidden:
  - {name: a, input: "go\n", output: ok}
  - {name: b, input: "loop\n", output: ok}
  - {name: c, input: "loop\n", output: ok}
  - {name: d, input: "go\n", output: ok}
`
	e := suiteEngine(t, "")
	for _, spec := range []string{limits + cases, limits + oneHiddenSuite} {
		p := suiteProblem(t, spec, "f() { :; }", "check a true; check b f; check c f; check d true")
		for _, options := range []engine.Options{{}, {Deadline: time.Now().Add(time.Hour)}} {
			r := need[*result.Result](t)(e.Judge(t.Context(), p, submission.FromSource("mine.sh", endless), options))
			wantTests(t, r, "a=AC b=TLE c=TLE d=TLE")
			if !strings.Contains(r.Cases[3].Summary, "300ms of CPU time for all the cases together") {
				t.Errorf("the last case says %q", r.Cases[3].Summary)
			}
		}
	}
}
