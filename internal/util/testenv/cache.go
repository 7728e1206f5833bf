package testenv

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"testing"
)

// Run runs a package's tests with the cache that all tests share, calls cleanup, and returns the exit status.
//
// Preparing a toolchain takes many seconds, so the cache lasts from one run to the next. It is an ordinary
// cache of the judge: its size is bounded, many processes may use it at once, and builds and drivers are
// stored under a hash of their source. It is kept apart from the cache of an installed judge.
func Run(m *testing.M, cleanup func()) int {
	// Many tests wait for a time limit or a server, so one for each CPU would leave the machine idle.
	// This only changes the default, since m.Run reads the command line afterwards.
	if err := flag.Set("test.parallel", strconv.Itoa(2*runtime.GOMAXPROCS(0))); err != nil {
		fmt.Println(err)
		return 1
	}
	dir, err := sharedCache()
	if err != nil {
		// A user with no home folder can still run the tests.
		return RunWithEmptyCache(m, cleanup)
	}
	return runWithCache(m, dir, cleanup)
}

// RunWithEmptyCache is for tests that depend on what the cache lacks. It leaves -parallel as it is.
func RunWithEmptyCache(m *testing.M, cleanup func()) int {
	dir, err := os.MkdirTemp("", "judge-test-")
	if err != nil {
		fmt.Println(err)
		return 1
	}
	status := runWithCache(m, dir, cleanup)
	if err := os.RemoveAll(dir); err != nil {
		fmt.Println(err)
		return 1
	}
	return status
}

// sharedCache makes the folder that JUDGE_TEST_CACHE names, or else one in the user's cache folder.
func sharedCache() (string, error) {
	dir := os.Getenv("JUDGE_TEST_CACHE")
	if dir == "" {
		parent, err := os.UserCacheDir()
		if err != nil {
			return "", err
		}
		// An ordinary user may have inherited root's HOME, and the judge refuses another user's cache.
		dir = filepath.Join(parent, fmt.Sprintf("judge-test-%d", os.Geteuid()))
	}
	return dir, os.MkdirAll(dir, 0o700)
}

func runWithCache(m *testing.M, dir string, cleanup func()) int {
	if err := os.Setenv("JUDGE_CACHE", dir); err != nil {
		fmt.Println(err)
		return 1
	}
	defer cleanup()
	return m.Run()
}
