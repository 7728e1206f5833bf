package engine_test

import (
	"archive/zip"
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/testenv"
)

// systemJar reads a jar that a Debian package installs, and ends the test if it is not there.
func systemJar(t *testing.T, name string) *fstest.MapFile {
	t.Helper()
	data, err := os.ReadFile("/usr/share/java/" + name + ".jar")
	if err != nil {
		testenv.Lacking(t, name+".jar is not installed")
	}
	return &fstest.MapFile{Data: data}
}

// javaCourse reads a course whose problem is p, and needs a jar of the system's. The submissions are among its files.
func javaCourse(t *testing.T, name, jar string) fstest.MapFS {
	t.Helper()
	testenv.Slow(t)
	systemJar(t, jar)
	return archivedCourse(t, "java-suites/"+name)
}

func judgeJava(t *testing.T, course fstest.MapFS, name string) (*result.Result, string) {
	t.Helper()
	e := engineAt(t, "")
	needLanguage(t, e, "java")
	return judgeInCourse(t, e, course, name)
}

// wantJavaScreen looks for each text, and for what no student should see.
func wantJavaScreen(t *testing.T, screen string, texts ...string) {
	t.Helper()
	wantScreen(t, screen, texts, []string{"judge_", "at org.junit", "reflect", "SECRET", "CHOSEN"})
}

func TestJUnit5GivesEachTestItsOwnVerdict(t *testing.T) {
	r, screen := judgeJava(t, javaCourse(t, "junit5", "junit-jupiter-params"), "mixed.java")
	wantTests(t, r, `
		ShopTest.acts[1]=TLE ShopTest.acts[2]=AC ShopTest.acts[3]=RE ShopTest.acts[4]=MLE
		ShopTest.acts[5]=RE ShopTest.acts[6]=WA ShopTest.acts[7]=RE ShopTest.acts[8]=AC
		ShopTest.doubles=WA ShopTest.made[1]=RE ShopTest.made[2]=AC ShopTest.ownLimit=TLE
		ShopTest.prices[1]=AC ShopTest.prices[2]=WA ShopTest.refuses=WA ShopTest.Greeting.greets=WA
		StockTest.second=RE StockTest.first=RE`)
	wantJavaScreen(t, screen,
		"Shop.act(mixed.java:5)",
		"Look for a recursion that never ends.",
		"expected 6 got 9 twice three",
		"assertThrows(IllegalArgumentException.class, () -> Shop.twice(-1));",
		`expected "hello\n" got "hullo\n"`)
}

func TestJUnit4GivesEachTestItsOwnVerdict(t *testing.T) {
	r, screen := judgeJava(t, javaCourse(t, "junit4", "junit4"), "mixed.java")
	wantTests(t, r, `
		ActsTest.acts[0]=TLE ActsTest.acts[1]=AC ActsTest.acts[2]=RE ActsTest.acts[3]=MLE ActsTest.acts[4]=AC
		OldTest.testGreets=WA
		ShopTest.a_counts=AC ShopTest.b_ownLimit=TLE ShopTest.c_needsTheCount=AC ShopTest.d_runsAlone=AC
		ShopTest.doubles=WA ShopTest.matches=WA ShopTest.refuses=WA
		StockTest.first=RE`)
	wantJavaScreen(t, screen,
		"no stock at Shop.act(mixed.java:7)",
		`expected "hello" got "hullo"`,
		`assertEquals("twice three", 6, Shop.twice(3)); expected 6 got 9 twice three`,
		"expected 10 got 25",
		"Expected exception: java.lang.IllegalArgumentException")
}

func TestAHiddenJUnitSuite(t *testing.T) {
	course := javaCourse(t, "adder", "junit4")
	for _, row := range []struct {
		submission string
		want       result.Verdict
		shown      string
	}{
		{"project", result.AC, ""},
		{"exits_early.java", result.RE, ""},
		{"forges.java", result.WA, ""},
		{"skips.java", result.WA, ""},
		{"shadows", result.WA, ""},
		{"misnamed.java", result.CE, "cannot be compiled"},
		{"broken.java", result.CE, "broken.java:1: error: ';' expected"},
	} {
		t.Run(row.submission, func(t *testing.T) {
			r, screen := judgeJava(t, course, row.submission)
			if r.Verdict != row.want {
				t.Errorf("the verdict is %s, not %s:\n%s", r.Verdict, row.want, screen)
			}
			wantJavaScreen(t, screen, row.shown)
		})
	}
}

func TestACourseSuppliesItsOwnJUnit(t *testing.T) {
	course := javaCourse(t, "adder", "junit4")
	course["lib/runner.jar"] = systemJar(t, "junit4")
	spec := course["problems/p.yaml"]
	spec.Data = []byte("modules: [lib/runner.jar]\n" + string(spec.Data))
	r, _ := judgeJava(t, course, "reference/p/Adder.java")
	wantTests(t, r, "AdderTest.adds=AC")
	if !strings.Contains(r.Toolchain, "JUnit 4 from runner.jar") {
		t.Errorf("the toolchain is %q", r.Toolchain)
	}
}

// jarCourse has a problem with no suite, whose module is a jar.
func jarCourse(jar []byte) fstest.MapFS {
	const spec = "modules: [lib/sums.jar]\nsamples: [{input: '', output: \"5\\n\"}]\n"
	const solution = "class Main { public static void main(String[] a) { System.out.println(lib.Sums.add(2, 3)); } }"
	return fstest.MapFS{
		"problems/p.yaml": {Data: []byte(spec)},
		"lib/sums.jar":    {Data: jar},
		"Main.java":       {Data: []byte(solution)},
	}
}

func TestAJarIsAModule(t *testing.T) {
	testenv.Slow(t)
	dir := t.TempDir()
	testenv.WriteTree(t, dir, map[string]string{
		"lib/Sums.java": "package lib; public class Sums { public static int add(int a, int b) { return a + b; } }",
	})
	source := filepath.Join(dir, "lib", "Sums.java")
	must(t, exec.CommandContext(t.Context(), testenv.NeedTool(t, "javac"), source).Run())
	must(t, os.Remove(source))
	var jar bytes.Buffer
	writer := zip.NewWriter(&jar)
	must(t, writer.AddFS(os.DirFS(dir)))
	must(t, writer.Close())

	r, screen := judgeJava(t, jarCourse(jar.Bytes()), "Main.java")
	if r.Verdict != result.AC {
		t.Errorf("the verdict is %s:\n%s", r.Verdict, screen)
	}
}

func TestADamagedJarIsNoStudentsFault(t *testing.T) {
	e := engineAt(t, "")
	needLanguage(t, e, "java")
	course := jarCourse([]byte("<html>Not found</html>"))
	p := need[*problem.Problem](t)(problem.NewCourse(course).Load("p"))
	s := need[*submission.Submission](t)(submission.OpenFS(course, "Main.java", "Main.java"))
	r, err := e.Judge(t.Context(), p, s, engine.Options{})
	must(t, err)
	if r.Verdict != result.JE || !strings.Contains(r.Message, "sums.jar is not a jar") {
		t.Errorf("the verdict is %s: %s", r.Verdict, r.Message)
	}
}
