package main

import (
	"os/exec"
	"strings"
	"testing"
)

func TestMarkSaysWhatIsWrong(t *testing.T) {
	t.Parallel()
	dir := copyReleased(t)
	for want, args := range map[string][]string{
		"--out must name a folder": {},
		"class has no results.db":  {"--out", "class"},
		"on one line":              {"--out", "graded", "--as", "a\nb"},
		`run "judge grade" on it`:  {"--out", "graded"},
	} {
		command := exec.Command("judge", append([]string{"mark"}, args...)...)
		command.Dir = dir
		said, _ := command.CombinedOutput()
		if status := command.ProcessState.ExitCode(); status != exitUsage || !strings.Contains(string(said), want) {
			t.Errorf("judge mark %q gave the status %d, and said:\n%s", args, status, said)
		}
	}
}
