package sandbox

import (
	"context"
	"errors"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/judge/judge/internal/util/testenv"
)

// An ordinary user seldom has a cgroup, and so has to fall back on a weaker level. They may map only their own id.
func TestHostsAsAnOrdinaryUser(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("this test needs Linux")
	}
	testenv.RerunAsUser(t, "^Test(AOneOffHost|ALaunche)")
}

func newOneOffHost(t *testing.T, scratch string) *Host {
	host := NewOneOffHost(2, scratch)
	t.Cleanup(host.Close)
	return host
}

// wantLevelOfAProbe compares a host with one that has tried each level at its start.
func wantLevelOfAProbe(t *testing.T, host *Host) {
	t.Helper()
	probed := hostAt(t, "", Directly)
	if host.Level() != probed.Level() {
		t.Errorf("the level is %s, and a probe finds %s", host.Level(), probed.Level())
	}
	for _, level := range Levels() {
		if (host.Refusal(level) == nil) != (probed.Refusal(level) == nil) {
			t.Errorf("of %s, the host says %v and a probe %v", level, host.Refusal(level), probed.Refusal(level))
		}
	}
}

func TestAOneOffHostGivesMoreBoxesThanItExpected(t *testing.T) {
	host := newOneOffHost(t, t.TempDir())
	pool := host.NewPool(Config{Limits: smallLimits})
	defer pool.Close()
	var running sync.WaitGroup
	for range 5 {
		running.Go(func() {
			if _, said := shell(t, pool, ": > file; echo ok"); said != "ok\n" {
				t.Errorf("the command said %q", said)
			}
		})
	}
	running.Wait()
	wantLevelOfAProbe(t, host)
}

func TestAOneOffHostIsNotWeakenedByAFaultyBox(t *testing.T) {
	host := newOneOffHost(t, t.TempDir())
	_, err := host.Open(t.Context(), Config{Limits: smallLimits, Server: []string{"/bin/absent"}})
	if err == nil || !strings.Contains(err.Error(), "/bin/absent") {
		t.Errorf("opening a box whose server is not there: %v", err)
	}
	wantLevelOfAProbe(t, host)
}

func TestAOneOffHostSaysWhyNoLevelWorks(t *testing.T) {
	host := newOneOffHost(t, filepath.Join(t.TempDir(), "absent"))
	for range 2 {
		_, err := host.Open(t.Context(), Config{Limits: smallLimits})
		if err == nil || !strings.Contains(err.Error(), `isolation "limits" is not available`) {
			t.Errorf("opening a box with no scratch folder: %v", err)
		}
	}
	if host.Level() != "" {
		t.Errorf("the level is %s", host.Level())
	}
}

func TestAOneOffHostGivesUpABoxWithItsContext(t *testing.T) {
	host := newOneOffHost(t, t.TempDir())
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	start := time.Now()
	_, err := host.Open(ctx, Config{Limits: smallLimits, Server: []string{"/bin/sleep", "1000"}})
	if !errors.Is(err, context.DeadlineExceeded) || time.Since(start) >= startTimeout {
		t.Errorf("opening a box whose server never answers: %v, after %v", err, time.Since(start))
	}
	wantLevelOfAProbe(t, host)
}
