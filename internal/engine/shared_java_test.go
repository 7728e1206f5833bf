package engine_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"golang.org/x/tools/txtar"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
	"github.com/judge/judge/internal/util/testenv"
)

const javaSameFunction = "functions: [{name: same, params: [{name: n, type: int}], returns: int}]\n"

const javaSameSpec = javaSameFunction + `limits: {time: 10s, memory: 256MiB, output: 100KiB}
samples: [{args: [1], returns: 1}]
hidden: [{args: [2], returns: 2}, {args: [3], returns: 3}, {args: [4], returns: 4}]`

func javaEngine(t *testing.T) *engine.Engine {
	t.Helper()
	testenv.Slow(t)
	e := engineAt(t, "")
	needLanguage(t, e, "java")
	return e
}

// javaWays lists the verdicts, each with a * if the case passed in a shared process.
func javaWays(cases []result.Case) string {
	var ways []string
	for _, c := range cases {
		way := string(c.Verdict)
		if c.Shared {
			way += "*"
		}
		ways = append(ways, way)
	}
	return strings.Join(ways, " ")
}

func TestJavaSharesAProcessOnlyWhereThatChangesNothing(t *testing.T) {
	t.Parallel()
	e := javaEngine(t)
	files := txtar.Parse(need[[]byte](t)(testdata.ReadFile("testdata/java/shared.txtar"))).Files
	for i := 0; i < len(files); i += 2 {
		t.Run(files[i].Name, func(t *testing.T) {
			p := parseProblem(t, javaSameSpec)
			want := strings.TrimSpace(string(files[i].Data))
			if strings.Contains(want, "TLE") {
				p.Limits.Time = time.Second
			}
			r := judge(t, e, p, submission.FromSource("Mine.java", string(files[i+1].Data)))
			if got := javaWays(r.Cases); got != want {
				t.Errorf("got %s, want %s:\n%s", got, want, shown(p, r, true))
			}
		})
	}
}

// Each of these would leave something behind, start something or pass by luck, though it looks harmless.
func TestJavaIsUnfitByIndirectWaysToo(t *testing.T) {
	t.Parallel()
	e := javaEngine(t)
	p := parseProblem(t, javaSameFunction+"samples: [{args: [1], returns: 1}]")
	for name, member := range map[string]string{
		"method reference":  `Runnable r = System.out::close;`,
		"library interface": `void f() throws Exception { try (AutoCloseable c = System.out) {} }`,
		"subclass":          `class L extends ArrayList<Long> { Object f() { return parallelStream(); } }`,
		"inherited static":  `abstract static class Z extends TimeZone { void f() { Z.setDefault(null); } }`,
		"own interface": `interface T { Object fillInStackTrace(); void printStackTrace(java.io.PrintStream s); }
			static class E extends Error implements T {}`,
		"own stream":        `interface S extends java.util.stream.IntStream {}`,
		"file by name":      `Object f() throws Exception { return new Formatter("f"); }`,
		"intern":            `String s = "a".intern();`,
		"finalizer":         `protected void finalize() {}`,
		"reflection":        `Object o = getClass().getClassLoader();`,
		"order of keys":     `static class K {} Set<K> keys = new HashSet<>();`,
		"enum within a key": `enum K { A } Set<List<K>> keys = new HashSet<>();`,
		"grouped by an enum": `enum K { A }
			String s = "" + List.of(1).stream().collect(java.util.stream.Collectors.groupingBy(n -> K.A));`,
		"order of Map.of": `Object first = Map.of("a", 1, "b", 2).values().iterator().next();`,
		"order of Set.of": `Object all = new ArrayList<>(Set.of("a", "b"));`,
		"Math.random":     `double d = Math.random();`,
		"Random":          `int i = new Random().nextInt();`,
		"shuffle":         `void f(List<Long> all) { Collections.shuffle(all); }`,
	} {
		t.Run(name, func(t *testing.T) {
			source := "import java.util.*;\nclass Solution { long same(long n) { return n; }\n" + member + "\n}"
			r := judge(t, e, p, submission.FromSource("Mine.java", source))
			if got := javaWays(r.Cases); got != "AC" {
				t.Errorf("got %s, want AC in a fresh process:\n%s", got, shown(p, r, true))
			}
		})
	}
}

func TestJavaWithoutDebugInformationMayHideItsKeys(t *testing.T) {
	t.Parallel()
	e := javaEngine(t)
	course := fstest.MapFS{
		"languages.yaml":     {Data: []byte("java: {flags: []}")},
		"problems/test.yaml": {Data: []byte(javaSameFunction + "samples: [{args: [1], returns: 1}]")},
	}
	p := need[*problem.Problem](t)(problem.NewCourse(course).Load("test"))
	const source = `class Solution {
		long same(long n) { java.util.Set<Solution> seen = new java.util.HashSet<>(); return n; }
	}`
	r := judge(t, e, p, submission.FromSource("Mine.java", source))
	if got := javaWays(r.Cases); got != "AC" {
		t.Errorf("got %s, want AC in a fresh process:\n%s", got, shown(p, r, true))
	}
}

// A session can run a hidden case before a sample. Identity hash codes are one thing that a process cannot forget.
func TestJavaCarriesNothingFromAHiddenCaseToASample(t *testing.T) {
	t.Parallel()
	e := javaEngine(t)
	p := parseProblem(t, javaSameSpec)
	const source = `class Solution {
		static long kept;
		long same(long n) {
			long seen = kept + new Object().hashCode();
			for (kept = 0; kept < n; kept++) new Object().hashCode();
			return seen;
		}
	}`
	sampleAfter := func(earlier ...*problem.Case) value.Value {
		session := need[*engine.Session](t)(e.Open(t.Context(), p, submission.FromSource("Mine.java", source), ""))
		defer session.Close()
		var last value.Value
		for _, c := range append(earlier, p.Cases[0]) {
			answered, outcome := session.Answer(t.Context(), c)
			if !outcome.Shared {
				t.Fatalf("%s got %s, and not in a shared process", c.Name, outcome.Verdict)
			}
			last = answered.Returns
		}
		return last
	}
	if alone, after := sampleAfter(), sampleAfter(p.Cases[1]); alone != after {
		t.Errorf("the sample gives %v by itself, and %v after a hidden case", alone, after)
	}
}

// javaFillsHeap makes mostly garbage, so the collector always frees a little.
const javaFillsHeap = `java.util.Map<Long, String> all = new java.util.TreeMap<>();
	for (long i = 0; i >= 0; i++) all.put(i, (i + " " + i).split(" ")[0]);`

func TestJUnitTestThatFillsTheHeapWithSmallObjects(t *testing.T) {
	t.Parallel()
	course := javaCourse(t, "adder", "junit4")
	spec := course["problems/p.yaml"]
	spec.Data = append([]byte("limits: {time: 1s, memory: 192MiB}\n"), spec.Data...)
	source := "class Adder { static int add(int a, int b) { " + javaFillsHeap + " return 0; } }"
	course["fills.java"] = &fstest.MapFile{Data: []byte(source)}
	r, _ := judgeJava(t, course, "fills.java")
	wantTests(t, r, "AdderTest.adds=MLE")
}

func TestJavaThatFillsTheHeapWithSmallObjects(t *testing.T) {
	t.Parallel()
	e := javaEngine(t)
	const (
		limits  = "limits: {time: 1s, memory: 256MiB}\n"
		call    = javaSameFunction + "samples: [{args: [1], returns: 1}]"
		program = `samples: [{output: "1"}]`
		// It keeps 183 MiB of the 204 that the heap has.
		keeps = `long[][] all = new long[23_500][1020];
			for (int i = 0; i < 2000; i++) all[i % 2] = new long[10_000];`
	)
	for _, test := range []struct {
		name, spec, body string
		want             result.Verdict
	}{
		{"program", limits + program, javaFillsHeap, result.MLE},
		{"call", "limits: {time: 500ms, memory: 128MiB}\n" + call, javaFillsHeap, result.MLE},
		{"near the limit", "limits: {time: 10s, memory: 256MiB}\n" + program, keeps, result.AC},
		{"near the limit and endless", limits + program, keeps + "while (all[0][0] == 0) continue;", result.TLE},
	} {
		t.Run(test.name, func(t *testing.T) {
			p := parseProblem(t, test.spec)
			source := `class Main {
					public static void main(String[] args) { System.out.print(same(1)); }
					static long same(long n) { ` + test.body + ` return n; }
				}`
			judged := judge(t, e, p, submission.FromSource("Main.java", source))
			wantVerdict(t, p, judged, test.want)
			if shown := fmt.Sprintf("%+v", judged.Cases); strings.Contains(shown, "nearly full") {
				t.Errorf("the judge's own warning is among the program's prints: %s", shown)
			}
		})
	}
}
