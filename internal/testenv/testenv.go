// Package testenv decides what a test does when the machine lacks something.
package testenv

import (
	"os"
	"os/exec"
	"testing"
)

// Lacking skips a test for want of a tool, or fails it if JUDGE_REQUIRE_TOOLS is 1.
func Lacking(t testing.TB, reason string) {
	t.Helper()
	if os.Getenv("JUDGE_REQUIRE_TOOLS") == "1" {
		t.Fatalf("%s, and JUDGE_REQUIRE_TOOLS is set", reason)
	}
	t.Skip(reason)
}

// NeedTool returns the path of a program, and ends the test if there is none.
func NeedTool(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		Lacking(t, name+" is not installed")
	}
	return path
}
