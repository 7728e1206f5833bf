package engine_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/language/starter"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/testenv"
)

// moduleSources returns the files of testdata/submissions/modules.txtar.
func moduleSources(t *testing.T) map[string]string {
	sources := map[string]string{}
	archive := need[[]byte](t)(testdata.ReadFile("testdata/submissions/modules.txtar"))
	for _, file := range txtar.Parse(archive).Files {
		sources[file.Name] = string(file.Data)
	}
	return sources
}

func withModule(t *testing.T, spec, name, source string) *problem.Problem {
	files := fstest.MapFS{
		"problems/test.yaml": {Data: []byte("modules: [" + name + "]\n" + spec)},
		name:                 {Data: []byte(source)},
	}
	return need[*problem.Problem](t)(problem.NewCourse(files).Load("test"))
}

func TestDriverModuleActsAlikeInEveryLanguage(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	sources := moduleSources(t)
	for _, test := range []struct{ id, suffix, like string }{
		{"python", "py", "py"}, {"go", "go", "go"}, {"c", "c", "c"}, {"cpp", "cpp", "c"},
		{"java", "java", "java"}, {"javascript", "js", "js"}, {"rust", "rs", "rs"},
	} {
		t.Run(test.id, func(t *testing.T) {
			t.Parallel()
			e := engineAt(t, "")
			l := needLanguage(t, e, test.id)
			source := func(stem string) string { return sources[test.like+"/"+stem+"."+test.like] }
			sum := withModule(t, `samples: [{input: "1 2", output: "3"}]`, "driver."+test.suffix, source("driver"))
			own := withModule(t, `samples: [{input: "1 2", output: own}]`, "driver."+test.suffix, source("driver"))
			name := "my work." + test.suffix
			wantVerdict(t, sum, judge(t, e, sum, submission.FromSource(name, source("part"))), result.AC)
			wantVerdict(t, own, judge(t, e, own, submission.FromSource(name, source("whole"))), result.AC)
			file := need[language.File](t)(starter.For(sum, sum.Vocabularies()[0], l))
			wantVerdict(t, sum, judge(t, e, sum, submission.FromSource(file.Name, string(file.Data))), result.WA)
		})
	}
}

func TestGoModuleJoinsTheSolutionsPackage(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	e := engineAt(t, "")
	l := needLanguage(t, e, "go")
	sources := moduleSources(t)
	driver := sources["go/driver.go"]

	p := withModule(t, `samples: [{input: "1 2", output: "3"}]`, "driver.go", driver)
	folder := fstest.MapFS{
		"src/part.go": {Data: []byte(sources["go/part.go"])},
		"go.mod":      {Data: []byte("module homework\n")},
	}
	handIn := need[*submission.Submission](t)(submission.OpenFS(folder, ".", "mine"))
	wantVerdict(t, p, judge(t, e, p, handIn), result.AC)

	// The starter of a problem with functions has a main too, and here it uses the module's variable.
	p = withModule(t, `
functions: [{name: add, params: [{name: a, type: int}, {name: b, type: int}], returns: int}]
samples: [{args: [1, 2], returns: 3}]`, "driver.go", driver)
	file := need[language.File](t)(starter.For(p, p.Vocabularies()[0], l))
	filled := strings.Replace(string(file.Data), `panic("not written yet")`, "return a + b + in.Buffered()", 1)
	wantVerdict(t, p, judge(t, e, p, submission.FromSource(file.Name, filled)), result.AC)
}
