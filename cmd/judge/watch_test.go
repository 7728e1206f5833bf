package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestWatchOutlastsErrorsAndEndsOnInterrupt(t *testing.T) {
	t.Parallel()
	const program = "package main\nimport \"os\"\nfunc main() { os.Stdout.WriteString(\"3\"); %s }"
	dir := writeFiles(t, map[string]string{
		"sum.yaml": "limits: {time: 600s}\nsamples: [{output: 4}]",
		"mine.go":  strings.Replace(program, "%s", "", 1),
	})
	log, err := os.Create(filepath.Join(dir, "log"))
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	judge := exec.CommandContext(t.Context(), "judge", "run", "sum.yaml", ".", "--watch")
	judge.Dir = dir
	judge.Stdout = log
	judge.Stderr = log
	if err := judge.Start(); err != nil {
		t.Fatal(err)
	}
	var unread int
	await := func(words string) {
		eventually(t, words, func() bool {
			printed, _ := os.ReadFile(log.Name())
			if strings.Contains(string(printed), "\x1b") {
				t.Fatalf("a file got a terminal's codes: %q", printed)
			}
			at := strings.Index(string(printed[unread:]), words)
			if at >= 0 {
				unread += at + len(words)
			}
			return at >= 0
		})
	}
	save := func(name, contents string) {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(contents), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	await("WA ")
	await("Watching")
	save("sum.yaml", "sampels: []")
	await(`unknown key "sampels"`)
	save("sum.yaml", "limits: {time: 600s}\nsamples: [{output: 3}]")
	await("AC ")
	await("Watching")
	save("mine.go", strings.Replace(program, "%s", "for {}", 1))
	await("isolation")
	save("mine.go", strings.Replace(program, "%s", "os.Exit(1)", 1))
	await("RE ")
	if err := judge.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	if err := judge.Wait(); err != nil {
		t.Errorf("after Ctrl-C: %v", err)
	}
}
