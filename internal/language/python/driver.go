package python

import (
	"bytes"
	"context"
	"embed"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/cache"
)

//go:embed driver/judge_*.py
var driverSources embed.FS

// Each NAME stands for driver/judge_NAME.py.
var (
	programModules = []string{"build", "server", "driver", "loader", "streams"}
	callModules    = []string{"calls", "callees", "methods", "values", "structures", "nodes"}
)

// driverFiles returns the compiled modules that a problem needs.
func (i interpreter) driverFiles(ctx context.Context, p *problem.Problem) (map[string][]byte, error) {
	dir, err := i.compileDriver(ctx)
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	names := programModules
	if p.HasCalls() {
		names = slices.Concat(programModules, callModules)
		// multiprocessing runs this one from its source.
		files["judge_child.py"] = driverSource("child")
	}
	for _, name := range names {
		file := "judge_" + name + ".pyc"
		files[file], err = os.ReadFile(filepath.Join(dir, file))
		if err != nil {
			return nil, err
		}
	}
	// The check comes last, so that it vouches for what was read.
	return files, i.store.Check([]string{dir})
}

// compileDriver compiles the driver once for each interpreter, which takes three times as long as starting Python.
func (i interpreter) compileDriver(ctx context.Context) (dir string, err error) {
	names := slices.Concat(programModules, callModules)
	var sources [][]byte
	for _, name := range names {
		sources = append(sources, driverSource(name))
	}
	identity := language.Identify("Python driver "+i.Release, i.Executable) + cache.Key(sources...)
	return i.store.Derive(identity, func(dir string) error {
		for n, name := range names {
			file := filepath.Join(dir, "judge_"+name+".py")
			if err := cache.WriteFile(file, bytes.NewReader(sources[n])); err != nil {
				return err
			}
		}
		// -b puts NAME.pyc beside NAME.py, where it can be imported with no source. -d keeps this folder's path out.
		_, err := language.Ask(ctx, nil, i.Executable, "-I", "-S", "-m", "compileall", "-q", "-b", "-d", "judge",
			"--invalidation-mode", "unchecked-hash", dir)
		if err != nil {
			return fmt.Errorf("cannot compile the Python driver: %w", err)
		}
		return nil
	})
}

func driverSource(name string) []byte {
	source, _ := driverSources.ReadFile("driver/judge_" + name + ".py") // it is embedded
	return source
}
