package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
)

// LackingLevel skips a test for want of a level of isolation. It fails if the
// level is among those in JUDGE_REQUIRE_LEVELS, which are separated by spaces.
func LackingLevel(t testing.TB, level string, cause error) {
	t.Helper()
	if level == "" || slices.Contains(strings.Fields(os.Getenv("JUDGE_REQUIRE_LEVELS")), level) {
		t.Fatal(cause)
	}
	t.Skip(cause)
}

// RerunAsUser runs the tests that match a pattern again, as an ordinary user. It needs root.
func RerunAsUser(t *testing.T, pattern string) {
	t.Helper()
	if os.Geteuid() != 0 {
		t.Skip("the tests run as an ordinary user already")
	}
	// An id that is neither root's nor the one that root's sandboxes use.
	const user = 54321
	home, err := os.MkdirTemp("", "judge-user-")
	if err != nil {
		t.Fatal(err)
	}
	defer os.RemoveAll(home)
	binary := filepath.Join(home, "tests")
	data, err := os.ReadFile("/proc/self/exe")
	if err == nil {
		syscall.ForkLock.RLock() // so that no other test's child holds it open for writing
		err = os.WriteFile(binary, data, 0o755)
		syscall.ForkLock.RUnlock()
	}
	if err == nil {
		err = os.Chown(home, user, user)
	}
	if err != nil {
		t.Fatal(err)
	}
	rerun := exec.CommandContext(t.Context(), binary, "-test.v", "-test.run", pattern)
	rerun.Dir = home
	rerun.Env = []string{
		"HOME=" + home, "PATH=/usr/bin:/bin", "JUDGE_REQUIRE_TOOLS=" + os.Getenv("JUDGE_REQUIRE_TOOLS"),
		"JUDGE_REQUIRE_LEVELS=" + strings.ReplaceAll(os.Getenv("JUDGE_REQUIRE_LEVELS"), "full", ""),
	}
	rerun.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: user, Gid: user}}
	output, err := rerun.CombinedOutput()
	if err != nil && len(output) == 0 {
		t.Skipf("this root cannot become another user: %v", err)
	} else if err != nil || !strings.Contains(string(output), "--- PASS") {
		t.Fatalf("%v\n%s", err, output)
	}
}
