package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// UsePythonWith puts first on PATH a Python that has a package, and ends the test if there is none. The python3 of a
// version manager often hides the system's, for which the distribution installs its packages.
//
// An engine remembers the Python that it has found, so the test needs a new one. It cannot run in parallel.
func UsePythonWith(t testing.TB, name string) {
	t.Helper()
	for _, folder := range filepath.SplitList(os.Getenv("PATH")) {
		imports := exec.CommandContext(t.Context(), filepath.Join(folder, "python3"), "-c", "import "+name)
		if imports.Run() == nil {
			t.Setenv("PATH", folder+string(os.PathListSeparator)+os.Getenv("PATH"))
			return
		}
	}
	Lacking(t, "no python3 on PATH has the package "+name)
}
