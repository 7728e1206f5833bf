package language

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/judge/judge/internal/util/cache"
)

func TestRecallAsksAgainOnlyWhenTheAnswerMayDiffer(t *testing.T) {
	t.Setenv("JUDGE_CACHE", t.TempDir())
	store, err := cache.Open()
	if err != nil {
		t.Fatal(err)
	}
	defer store.Close()
	root := t.TempDir()
	write := func(name, contents string) {
		path := filepath.Join(root, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755),
			os.WriteFile(path, []byte(contents), 0o755)); err != nil {
			t.Fatal(err)
		}
	}
	// The manager notes each time that it is asked, and answers with the path of the version that it chose.
	write("pyenv",
		"#!/bin/sh\necho >> "+root+"/asked\necho "+root+"/versions/${PYENV_VERSION:-$(cat "+root+"/version)}\n")
	script := "#!/bin/sh\nexec \"" + root + "/pyenv\" exec python3\n"
	write("shims/python3", script)
	write("bin/wrapper", script)
	write("version", "old")
	write("versions/old", "")
	write("versions/newer", "")
	t.Setenv("PYENV_VERSION", "")
	t.Setenv("PATH", filepath.Join(root, "system")+":"+os.Getenv("PATH"))
	want := func(step, command, version string, asked int64) {
		t.Helper()
		args := []string{filepath.Join(root, command)}
		answer, err := Recall(t.Context(), store, nil, args, func(answer string) string { return answer })
		info, _ := os.Stat(filepath.Join(root, "asked"))
		if err != nil || filepath.Base(answer) != version || info.Size() != asked {
			t.Errorf("%s: got %q and %v after %d questions, want %s after %d", step, answer, err, info.Size(), version,
				asked)
		}
	}
	want("at first", "shims/python3", "old", 1)
	want("with no change", "shims/python3", "old", 1)
	write("version", "newer")
	want("after another version is chosen", "shims/python3", "newer", 2)
	write("versions/newer", "upgraded")
	want("after an upgrade", "shims/python3", "newer", 3)
	want("with no change since the upgrade", "shims/python3", "newer", 3)
	t.Setenv("PYENV_VERSION", "old")
	want("with a variable", "shims/python3", "old", 4)
	want("through a wrapper", "bin/wrapper", "old", 5)
	want("through a wrapper again", "bin/wrapper", "old", 6)
	write("system/python3", "")
	want("after the system gets another interpreter", "shims/python3", "old", 7)
	t.Setenv("PYENV_VERSION", "absent")
	want("with an answer that names no file", "shims/python3", "absent", 8)
	want("with that answer again", "shims/python3", "absent", 9)
}
