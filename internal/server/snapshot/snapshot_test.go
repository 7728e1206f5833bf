package snapshot

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/bundled"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func course(answer string) fstest.MapFS {
	files := fstest.MapFS{}
	for name, data := range map[string]string{
		"problems/echo.yaml": "checker: tools/check\nvalidators: [tools/valid.py]\n" +
			"generator: tools/make.py\nmodules: [lib]\n" +
			"files: {words.txt: {file: data/words}}\n" +
			"samples: [{input: {file: data/in}, output: a, files: {words.txt: other}}]\n",
		"problems/other.yaml": "secret", "cases/other/1.in": "secret",
		"cases/echo/big/1.in": "1", "cases/echo/big/1.ans": answer,
		"data/in": "in", "data/words": "words", "lib/help.py": "help",
		"tools/check/main.py": "main", "tools/check/deep/part.py": "part",
		"tools/valid.py": "valid", "tools/make.py": "make",
		"reference/echo/good.py": "good", "languages.yaml": "cpp: {flags: [-O1]}",
	} {
		files[name] = &fstest.MapFile{Data: []byte(data)}
	}
	return files
}

func publish(files fs.FS, dir string) string {
	return must(Publish(must(problem.NewCourse(files).Load("echo")), dir))
}

func from(dir string) Source {
	return func(name string, to io.Writer) error {
		file := must(OpenBlob(dir, name))
		defer file.Close()
		_, err := io.Copy(to, file)
		return err
	}
}

func opens(dir, version string) bool {
	b, err := Open(dir, version, nil)
	return err == nil && b.Close() == nil
}

func TestACopyIsTheSameProblem(t *testing.T) {
	alone := filepath.Join(t.TempDir(), "alone.yaml")
	if err := os.WriteFile(alone, []byte("samples: [{input: a, output: a}]"), 0o600); err != nil {
		t.Fatal(err)
	}
	problems := []*problem.Problem{must(problem.NewCourse(course("1")).Load("echo")), must(problem.LoadFile(alone))}
	problems = append(problems, must(bundled.Course().Load("press-your-luck")))
	for _, p := range problems {
		dir := t.TempDir()
		b := must(Open(t.TempDir(), must(Publish(p, dir)), from(dir)))
		defer b.Close()
		original := must(p.SearchFingerprint(must(p.Fingerprint())))
		if original != must(b.Problem.SearchFingerprint(must(b.Problem.Fingerprint()))) {
			t.Errorf("the copy of %s differs", p.ID)
		}
		if p.Checker != nil {
			s := must(submission.OpenFS(b.Problem.Course.FS, p.Checker.Name, "checker"))
			if len(s.Files) != 2 || string(must(s.Read("deep/part.py", 10))) != "part" {
				t.Errorf("the checker has %q", s.Files)
			}
		}
	}
}

func TestAVersionFollowsOnlyItsOwnFiles(t *testing.T) {
	dir := t.TempDir()
	files := course("1")
	first := publish(files, dir)
	delete(files, "problems/other.yaml")
	delete(files, "cases/other/1.in")
	if publish(files, dir) != first {
		t.Error("another problem changed the version")
	}
	p := must(problem.NewCourse(files).Load("echo"))
	files["problems/echo.yaml"].Data = append(files["problems/echo.yaml"].Data, "points: 7\n"...)
	if _, err := Publish(p, dir); err == nil || !strings.Contains(err.Error(), "echo.yaml changed") {
		t.Errorf("a spec that was edited after loading gave %v", err)
	}
	if publish(files, dir) == first {
		t.Error("an edit left the version")
	}
}

func TestHashesAreChecked(t *testing.T) {
	dir := t.TempDir()
	cache := t.TempDir()
	version := publish(course("1"), dir)
	wrongSource := func(_ string, to io.Writer) error {
		_, err := to.Write([]byte("{}"))
		return err
	}
	if _, err := Open(cache, version, wrongSource); err == nil {
		t.Error("a wrong manifest was taken")
	}
	must(Open(cache, version, from(dir))).Close()
	damaged := filepath.Join(cache, must(measure(strings.NewReader("1"))).Hash)
	if err := os.WriteFile(damaged, []byte("2"), 0o600); err != nil {
		t.Fatal(err)
	} else if opens(cache, version) {
		t.Error("a damaged blob was taken")
	}
	must(Open(cache, version, from(dir))).Close()
	if !opens(cache, version) {
		t.Error("the damaged blob was not mended")
	}
	if _, err := OpenBlob(dir, "../"+filepath.Base(dir)+"/"+version+manifestSuffix); err == nil {
		t.Error("a path was taken for a blob's name")
	}
}

func TestPruneSparesWhatIsHeld(t *testing.T) {
	dir := t.TempDir()
	old := publish(course("old"), dir)
	held := publish(course("held"), dir)
	current := publish(course("current"), dir)
	hold := must(Hold(dir, held))
	err := Prune(dir, []string{current})
	if err != nil || opens(dir, old) || !opens(dir, held) || !opens(dir, current) {
		t.Fatalf("the wrong versions are left: %v", err)
	}
	hold.Close()
	if err := Prune(dir, []string{current}); err != nil || opens(dir, held) {
		t.Fatalf("the version stayed after its job: %v", err)
	}
	if _, err := OpenBlob(dir, must(measure(strings.NewReader("held"))).Hash); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("its blob gave %v", err)
	}
}

func TestTrimKeepsTheLatest(t *testing.T) {
	dir := t.TempDir()
	older := publish(course(strings.Repeat("a", 5000)), dir)
	newer := publish(course(strings.Repeat("b", 5000)), dir)
	anHourAgo := time.Now().Add(-time.Hour)
	if err := os.Chtimes(filepath.Join(dir, older+manifestSuffix), time.Time{}, anHourAgo); err != nil {
		t.Fatal(err)
	}
	if err := Trim(dir, 8000); err != nil || opens(dir, older) || !opens(dir, newer) {
		t.Errorf("the wrong versions are left: %v", err)
	}
}
