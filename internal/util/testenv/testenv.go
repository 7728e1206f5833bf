// Package testenv gives tests their cache, and decides what a test does when the machine lacks something.
package testenv

import (
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
)

// ToolsRequired reports whether a test must fail, and not skip, for want of a tool.
func ToolsRequired() bool { return os.Getenv("JUDGE_REQUIRE_TOOLS") == "1" }

// Lacking skips or fails a test for want of a tool.
func Lacking(t testing.TB, reason string) {
	t.Helper()
	if ToolsRequired() {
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

// ProcessesNamed returns the living processes whose command line holds a marker. It needs Linux.
func ProcessesNamed(marker string) (pids []int) {
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		if pid, err := strconv.Atoi(entry.Name()); err == nil {
			if line, _ := os.ReadFile("/proc/" + entry.Name() + "/cmdline"); strings.Contains(string(line), marker) {
				pids = append(pids, pid)
			}
		}
	}
	return pids
}

// Slow skips a test under go test -short.
func Slow(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("this test is slow, and -short is set")
	}
}
