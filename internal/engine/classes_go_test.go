package engine_test

import (
	"fmt"
	"go/format"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/language/golang"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
	"github.com/judge/judge/internal/util/testenv"
)

func goClassesFile(t *testing.T, name string) string {
	return string(need[[]byte](t)(testdata.ReadFile("testdata/classes_go/" + name)))
}

func goClassesProblem(t *testing.T) *problem.Problem {
	return parseProblem(t, goClassesFile(t, "spec.yaml"))
}

// runGo writes some files into a folder, and runs the go command there.
func runGo(t *testing.T, dir string, files map[string]string, args ...string) string {
	t.Helper()
	for name, contents := range files {
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(contents), 0o644))
	}
	command := exec.CommandContext(t.Context(), "go", args...)
	command.Dir = dir
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return string(output)
}

// withManySteps adds a case of the most steps that one can have, half of which end in an error.
func withManySteps(p *problem.Problem) *problem.Problem {
	steps := p.Cases[0].Steps
	long := slices.Concat(steps[1:2], slices.Repeat(steps[2:4], longest/2-1))
	p.Cases = append(p.Cases, &problem.Case{Name: "AC-many-steps", Steps: long})
	return p
}

func TestGoClassesInTheirUsualForms(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"generic.go", "interface.go"} {
		p := goClassesProblem(t)
		handIn := submission.FromSource(name, goClassesFile(t, name+".txt"))
		wantVerdict(t, p, judge(t, engineAt(t, ""), p, handIn), result.AC)
	}
}

func TestGoClassesFailOnlyTheCasesThatReachAFault(t *testing.T) {
	t.Parallel()
	p := withManySteps(goClassesProblem(t))
	r := judge(t, engineAt(t, ""), p, submission.FromSource("mine.go", goClassesFile(t, "faulty.go.txt")))
	says := map[string][]string{
		"RE-identity": {"my_type, _ := newShelf(5)", "mine.Absorb([]*Shelf{my_type}, nil)", "mine.go:17"},
		"WA-copy":     {"an object of the class Shelf", "nil ptr"},
		"CE-counter":  {"counter := new(Counter)", "func (c *Counter) SetTotal(total int)", "SetTotl"},
		"WA-cycle":    {"the node at index 2 (3) leads back to the one at index 1 (2)"},
		"WA-shared":   {"root.left and root.right are the same node"},
		"CE-record":   {"main.Point has no field user_id"},
		"CE-big":      {"func square(n *big.Int) *big.Int", "int is too narrow for 100000000000000000000"},
		"WA-endless":  {"more than 1000 items"},
	}
	if len(r.Cases) != len(p.Cases) {
		t.Fatal(shown(p, r, true))
	}
	for _, c := range r.Cases {
		all := fmt.Sprint(c.Message, c.Call, c.Trace, c.Diff)
		isLacking := func(words string) bool { return !strings.Contains(all, words) }
		if !strings.HasPrefix(c.Name, string(c.Verdict)+"-") || slices.ContainsFunc(says[c.Name], isLacking) {
			t.Errorf("%s is %s, and should say %q:\n%s", c.Name, c.Verdict, says[c.Name], all)
		}
	}
}

func TestGoClassInAPackageOfItsOwnWithAModulesNode(t *testing.T) {
	t.Parallel()
	course := fstest.MapFS{
		"problems/test.yaml": {Data: []byte(`modules: [node.go]
classes:
  - name: Bag
    methods:
      - {name: push_back, params: [{name: item, type: int}]}
      - {name: len, returns: int}
      - {name: first, params: [{name: head, type: linked<int>}], returns: int}
samples:
  - steps: [{new: Bag}, {call: push_back, args: [4]}, {call: len, returns: 1}, {call: first, args: [[5]], returns: 5}]
`)},
		"node.go": {Data: []byte("package bag\ntype ListNode struct { Value int; Next *ListNode }\n")},
	}
	p := need[*problem.Problem](t)(problem.NewCourse(course).Load("test"))
	dir := t.TempDir()
	must(t, os.CopyFS(dir, fstest.MapFS{
		"go.mod":       {Data: []byte("module homework\n\ngo 1.18\n")},
		"demo/main.go": {Data: []byte("package main\nfunc main() {}\n")},
		"bag/bag.go":   {Data: []byte("package bag\nimport \"container/list\"\ntype Bag struct{ list.List }\n")},
		"bag/first.go": {Data: []byte("package bag\nfunc (*Bag) First(head *ListNode) int { return head.Value }\n")},
	}))
	handIn := need[*submission.Submission](t)(submission.Open(dir))
	wantVerdict(t, p, judge(t, engineAt(t, ""), p, handIn), result.AC)
}

var goFunction = regexp.MustCompile(`(?ms)^func .*?^}$`)

func TestGoPasteRunsBesideTheSolution(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	p := goClassesProblem(t)
	var long value.Linked
	for i := range int64(200) {
		long = append(long, i)
	}
	reverse := &problem.Case{Call: &problem.Call{Function: p.Functions[0], Args: []value.Value{long}}}
	cases := []*problem.Case{
		p.Cases[0], p.Cases[1], p.Cases[3], p.Cases[4], reverse, p.Cases[6], p.Cases[7], p.Cases[8], p.Cases[9],
	}
	for name, logged := range map[string][]string{
		"generic.go": {
			"a true", "[a b]", "7", "{val:3 next:{val:2 next:{val:1 next:nil}}}", "{val:199 next:{val:198",
			"root is now {Val:a Left:nil Right:{Val:b", "&{2 u}", "{false [", "[0 1]",
		},
		"interface.go": {
			"a <nil>", "[a b]", "7", "{prev:nil next:{prev:nil", "{prev:nil", "root is now {label:a l:nil r:{label:b",
			"{u 2}", "1" + strings.Repeat("0", 40), "[0 1] nil",
		},
	} {
		source := goClassesFile(t, name+".txt")
		files := []language.File{{Name: name, Data: []byte(source)}}
		// One paste is run as it is. The functions of all of them go into another file, to be compiled only once.
		var tests, whole string
		for i, c := range cases {
			code := golang.Language().Calls.Paste(
				language.Listing{Problem: p, Calls: c.Calls(), Files: files, Limit: math.MaxInt32})
			numbered := strings.NewReplacer("TestSteps", fmt.Sprint("Test", i), "judgeShow", fmt.Sprint("show", i))
			for _, function := range goFunction.FindAllString(code, -1) {
				tests += numbered.Replace(function) + "\n"
			}
			if c == p.Cases[4] {
				whole = code
			}
		}
		command, _, _ := strings.Cut(whole, "\n")
		_, command, _ = strings.Cut(command, "run: go ")
		packageLine := strings.Split(whole, "\n")[1]
		others := packageLine + "\n" + `import ("fmt"; "math/big"; "reflect"; "strings"; "testing")` + "\n" + tests
		written := map[string]string{name: source, "steps_test.go": whole, "others_test.go": others}
		output := runGo(t, t.TempDir(), written, append(strings.Fields(command), "others_test.go")...)
		for i, want := range logged {
			_, after, _ := strings.Cut(output, fmt.Sprintf("=== RUN   Test%d\n", i))
			if line, _, _ := strings.Cut(after, "--- "); !strings.Contains(line, ": "+want) {
				t.Errorf("%s, case %d: got %.200s, want %s", name, i, line, want)
			}
		}
	}
}

func TestFilledGoStarterWithClassesPassesBuilt(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	p := withManySteps(goClassesProblem(t))
	p.Limits.Time *= 5
	starter := golang.Language().Starter(p, problem.Translation{}).Data
	if formatted := need[[]byte](t)(format.Source(starter)); string(formatted) != string(starter) {
		t.Errorf("gofmt would change the starter:\n%s", starter)
	}
	source := strings.NewReplacer(
		"// Add your fields here.", "items []string; room, total int",
		"return &Shelf{}, nil", `if room < 0 { return nil, fmt.Errorf("negative") }; return &Shelf{room: room}, nil`,
	).Replace(string(starter))
	for _, body := range []string{
		`if len(s.items) == s.room { return fmt.Errorf("full") }; s.items = append(s.items, item); return nil`,
		`item := s.items[len(s.items)-1]; s.items = s.items[:len(s.items)-1]; return item, nil`,
		`if len(s.items) == 0 { return nil }; return &s.items[len(s.items)-1]`,
		`fmt.Print("a print with no line end"); return len(s.items)`,
		`return s.items`,
		`return &Shelf{room: s.room, items: append([]string{}, s.items...)}`,
		`for _, o := range append(others, last) { ` +
			`if o != nil { s.items = append(s.items, o.items...); o.items = nil } }`,
		`return c.total`,
		`c.total = total`,
		`fmt.Println(c.total)`,
		`var r *ListNode; for ; head != nil; head = head.Next { r = &ListNode{head.Val, r} }; return r`,
		`if root != nil { root.Left, root.Right = root.Right, root.Left; mirror(root.Left); mirror(root.Right) }`,
		`point.X++; return point`,
		`return n.Mul(n, n)`,
		`if n < 0 { panic("negative") }; return []int{0, 1}[:n], nil`,
	} {
		source = strings.Replace(source, `panic("not written yet")`, body, 1)
	}
	wantBuiltAccepted(t, p, source)
}

func TestFilledGoStarterReturnsStructuresUnchangedBuilt(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	p := structuresProblem(t, true)
	starter := golang.Language().Starter(p, problem.Translation{})
	wantBuiltAccepted(t, p, unwrittenBody.ReplaceAllString(string(starter.Data), "return v"))
}

func wantBuiltAccepted(t *testing.T, p *problem.Problem, source string) {
	t.Helper()
	dir := t.TempDir()
	runGo(t, dir, map[string]string{"mine.go": source}, "build", "mine.go")
	handIn := need[*submission.Submission](t)(submission.Open(filepath.Join(dir, "mine")))
	wantVerdict(t, p, judge(t, engineAt(t, ""), p, handIn), result.AC)
}

const goPileSpec = `
classes:
  - name: Pile
    methods:
      - {name: get_top, returns: int}
      - {name: size, returns: int}
      - {name: to_string, returns: string}
      - {name: equals, params: [{name: other, type: Pile}], returns: bool}
  - name: Rope
    methods: [{name: size, returns: int}, {name: len, returns: int}]
samples:
  - steps:
      - {new: Pile}
      - {call: get_top, returns: 1}
      - {call: size, returns: 2}
      - {call: to_string, returns: pile}
      - {call: equals, args: [!ref pile], returns: true}
  - steps: [{new: Rope}, {call: size, returns: 2}]
`

const goPileSource = `
type Pile struct{ id int }
func (Pile) Top() int { return 1 }
func (Pile) Len() int { return 2 }
func (Pile) String() string { return "pile" }
func (p *Pile) Equal(other *Pile) bool { return p == other }
type Rope struct{}
func (Rope) Len() int { return 2 }
`

// The starter's main names GetTop and the like, which the student has since renamed.
func TestGoStarterRewrittenWithGosOwnNames(t *testing.T) {
	t.Parallel()
	p := parseProblem(t, goPileSpec)
	starter := string(golang.Language().Starter(p, problem.Translation{}).Data)
	head, _, _ := strings.Cut(starter, "type Pile")
	_, adapter, _ := strings.Cut(starter, "func main")
	r := judge(t, engineAt(t, ""), p, submission.FromSource("pile.go", head+goPileSource+"func main"+adapter))
	if len(r.Cases) != 2 || r.Cases[0].Verdict != result.AC {
		t.Fatal(shown(p, r, true))
	}
	if !strings.Contains(r.Cases[1].Message, "has no method size") {
		t.Errorf("Len stands for size, although the class must have both:\n%s", shown(p, r, true))
	}
}
