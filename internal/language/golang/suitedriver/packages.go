package suitedriver

import (
	"flag"
	"os"
	"path/filepath"
	"reflect"
	"strings"
)

// Package is a folder of tests.
type Package struct {
	// Folder is its path in the work folder, and Prefix what goes before the names of its tests.
	Folder, Prefix string
	// HasMain says that the instructor has written a TestMain for it.
	HasMain bool
	// Tests has the functions of its tests and fuzz tests, by name.
	Tests map[string]any
	// Start returns its *testing.M, and a function that runs that.
	Start func() (m any, run func())
}

var (
	// waiting has the packages that have not been started.
	waiting []Package
	// current is the package that is running, with currentM as its *testing.M.
	current  Package
	currentM any
	// hasAnyMain and hasAnyFailed are about the packages that have run.
	hasAnyMain, hasAnyFailed bool
)

// Main runs the tests of each package in turn.
func Main(packages []Package) {
	waiting = packages
	runNextPackage()
}

// AfterRun is called as M.Run returns. A TestMain may well end the process then, so the other packages run first.
func AfterRun(m any, status int) {
	if !isActive || m != currentM {
		return
	}
	hasAnyMain = hasAnyMain || current.HasMain
	hasAnyFailed = hasAnyFailed || status != 0
	runNextPackage()
	// A TestMain can go on to a check of its own, as for leaked goroutines. Only its exit status tells how that went.
	if hasAnyMain && !hasAnyFailed {
		lock.Lock()
		defer lock.Unlock()
		send(event{"statusCounts": true})
	}
}

func runNextPackage() {
	if len(waiting) == 0 {
		return
	}
	outer := current
	current = waiting[0]
	waiting = waiting[1:]
	m, run := current.Start()
	currentM = m
	if isActive {
		resetFlags()
	}
	if outer.Start == nil {
		run()
		return
	}
	check(os.Chdir(filepath.Join(workFolder, current.Folder)))
	run()
	check(os.Chdir(filepath.Join(workFolder, outer.Folder)))
}

// resetFlags undoes what a submission's init may have done to choose tests, or to shorten them.
func resetFlags() {
	os.Args = []string{programName}
	flag.VisitAll(func(f *flag.Flag) {
		if strings.HasPrefix(f.Name, "test.") && f.Value.String() != f.DefValue {
			// A flag that refuses its own default, such as -test.fuzztime, has no bearing on plain tests.
			_ = f.Value.Set(f.DefValue)
		}
	})
	check(flag.Set("test.parallel", "1"))
	check(flag.Set("test.paniconexit0", "true"))
}

// isListed reports whether a function is the instructor's test of that name. A submission can run functions of its own
// under the same names, through testing.RunTests.
func isListed(name string, function any) bool {
	listed, found := current.Tests[name]
	return found && reflect.ValueOf(listed).Pointer() == reflect.ValueOf(function).Pointer()
}
