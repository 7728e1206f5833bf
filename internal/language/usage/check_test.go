package usage_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/language/builtin"
	"github.com/judge/judge/internal/language/usage"
	"github.com/judge/judge/internal/language/usage/reader"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/testenv"
)

var readInGo = []string{"c", "cpp", "go", "java", "javascript", "rust"}

// example is a submission with its rules. In testdata, a section called "rules: NAME" has the keys of a spec, and the
// files follow it. A line that breaks a ban ends with the comment BREAKS, and the rules have the comment UNMET for each
// requirement that is not met.
type example struct {
	name, rules string
	files       []language.File
}

func readExamples(t *testing.T, languageID string) (examples []example) {
	archive, err := txtar.ParseFile(filepath.Join("testdata", languageID+".txtar"))
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range archive.Files {
		if name, isRules := strings.CutPrefix(file.Name, "rules: "); isRules {
			examples = append(examples, example{name: name, rules: string(file.Data)})
			continue
		}
		last := &examples[len(examples)-1]
		last.files = append(last.files, language.File{Name: file.Name, Data: file.Data})
	}
	return examples
}

func problemWith(t *testing.T, rules string) *problem.Problem {
	t.Helper()
	spec := "samples: [{input: a, output: a}]\n" + rules
	p, err := problem.NewCourse(fstest.MapFS{"problems/p.yaml": {Data: []byte(spec)}}).Load("p")
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func outline(t *testing.T, languageID string, files []language.File) []*usage.Outline {
	if languageID == "python" {
		return outlinePython(t, files)
	}
	return reader.Outlines(languageID, files)
}

// outlinePython runs Python's reader outside any sandbox.
func outlinePython(t *testing.T, files []language.File) (outlines []*usage.Outline) {
	if _, err := exec.LookPath("python3"); err != nil {
		testenv.Lacking(t, err.Error())
	}
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	script, err := os.ReadFile("../python/driver/rules_outline.py")
	must(err)
	folder := fstest.MapFS{"read.py": {Data: script}}
	var names []string
	for n, file := range files {
		names = append(names, file.Name)
		folder[fmt.Sprint("source/", n)] = &fstest.MapFile{Data: file.Data}
	}
	list, err := json.Marshal(names)
	must(err)
	folder["source/names.json"] = &fstest.MapFile{Data: list}
	dir := t.TempDir()
	must(os.CopyFS(dir, folder))
	output, err := exec.CommandContext(t.Context(), "python3", "-IS", dir+"/read.py", "/dev/stdout").Output()
	must(err)
	must(json.Unmarshal(output, &outlines))
	return outlines
}

func TestExamples(t *testing.T) {
	for _, languageID := range append(readInGo, "python") {
		for _, e := range readExamples(t, languageID) {
			t.Run(languageID+"/"+e.name, func(t *testing.T) {
				outlines := outline(t, languageID, e.files)
				for _, file := range outlines {
					if file.Fault != "" {
						t.Fatal(file.Fault)
					}
				}
				faults := usage.Check(problemWith(t, e.rules), languageID, outlines)
				if got, want := placesOf(faults), e.markedPlaces(); !slices.Equal(got, want) {
					t.Errorf("got faults at %v, want %v:\n%s", got, want, strings.Join(faults, "\n"))
				}
			})
		}
	}
}

func placesOf(faults []string) (places []string) {
	for _, fault := range faults {
		place, _, isBan := strings.Cut(fault, ": this problem forbids")
		if !isBan {
			places = append(places, "UNMET")
		} else if !slices.Contains(places, place) {
			places = append(places, place)
		}
		if strings.Contains(fault, "more line") {
			places = append(places, "more")
		}
	}
	slices.Sort(places)
	return places
}

func (e example) markedPlaces() []string {
	places := slices.Repeat([]string{"UNMET"}, strings.Count(e.rules, "UNMET"))
	for _, file := range e.files {
		for i, line := range strings.Split(string(file.Data), "\n") {
			if strings.HasSuffix(line, "BREAKS") {
				places = append(places, fmt.Sprintf("%s:%d", file.Name, i+1))
			}
		}
	}
	slices.Sort(places)
	return places
}

func check(p *problem.Problem, languageID, source string) string {
	files := []language.File{{Name: "a." + languageID, Data: []byte(source)}}
	return strings.Join(usage.Check(p, languageID, reader.Outlines(languageID, files)), "\n")
}

func TestMessages(t *testing.T) {
	p := problemWith(t, "forbid: {names: [puts], constructs: [recursion]}\nrequire: {imports: [math.h]}")
	got := check(p, "c", "int f() {\n"+strings.Repeat("puts(0);\n", 5)+"return f();\n}")
	const want = `a.c:2: this problem forbids the name puts
a.c:3: this problem forbids the name puts
a.c:4: this problem forbids the name puts, here and on 2 more lines
a.c:7: this problem forbids recursion (f calls itself)
This problem requires an import of math.h, which the code does not use.`
	if got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestSyntaxErrorIsLeftToTheCompiler(t *testing.T) {
	p := problemWith(t, "require: {constructs: [recursion]}")
	if got := check(p, "go", "package main\nfunc f() { f( }"); got != "" {
		t.Errorf("got %s", got)
	}
}

// Whatever a student hands in, the judge must neither panic nor hang.
func TestBrokenSourceStillEnds(t *testing.T) {
	p := problemWith(t, "forbid: {names: [sort], constructs: [recursion]}")
	random := rand.New(rand.NewPCG(1, 2))
	for _, languageID := range readInGo {
		for _, e := range readExamples(t, languageID) {
			source := string(e.files[0].Data)
			for range 100 {
				cut := func() int { return random.IntN(len(source)) }
				broken := source[:cut()] + source[cut():]
				broken = broken[:random.IntN(len(broken)+1)] + source[cut():][:1]
				if got := check(p, languageID, broken); strings.Contains(got, "nested too deeply") {
					t.Errorf("the reader gave up on:\n%s", broken)
				}
			}
		}
	}
}

func TestEndlessNestingIsRefused(t *testing.T) {
	p := problemWith(t, "forbid: {names: [sort]}")
	for _, piece := range []string{"(", "for (;;) "} {
		if got := check(p, "cpp", strings.Repeat(piece, 5000)); !strings.Contains(got, "nested too deeply") {
			t.Errorf("for %q, got %q", piece, got)
		}
	}
}

// A student must be able to keep the starter, even one from before the problem had rules.
func TestStartersBreakNoBan(t *testing.T) {
	const function = "functions: [{name: f, params: [], returns: int}]\nsamples: [{args: [], returns: 1}]"
	bans := "forbid: {imports: [reflect], constructs: [" + strings.Join(problem.ConstructNames(), ", ") + "]}"
	strict := problemWith(t, bans)
	folder := fstest.MapFS{"problems/p.yaml": {Data: []byte(function)}}
	withFunction, err := problem.NewCourse(folder).Load("p")
	if err != nil {
		t.Fatal(err)
	}
	for _, l := range builtin.Languages() {
		for _, p := range []*problem.Problem{strict, withFunction} {
			if l.IsBuilt() || p == withFunction && l.Calls == nil {
				continue
			}
			files := []language.File{l.Starter(p, problem.Translation{})}
			if faults := usage.Check(strict, l.ID, outline(t, l.ID, files)); faults != nil {
				t.Errorf("%s: %v", l.ID, faults)
			}
		}
	}
}

func TestObstacle(t *testing.T) {
	rules := problemWith(t, "require: {constructs: [ternary]}").SourceRules
	for languageID, want := range map[string]string{
		"java":   "",
		"go":     "has no way to write a ternary expression, which the problem requires",
		"binary": "cannot be checked against forbid and require",
	} {
		if got := usage.Obstacle(languageID, rules); got != want {
			t.Errorf("%s: got %q, want %q", languageID, got, want)
		}
	}
}
