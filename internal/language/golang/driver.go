package golang

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/util/cache"
)

//go:embed driver/*.go
var driverFiles embed.FS

// driverPath is the driver's import path, which no submission can spell past the import check.
const driverPath = "judge_driver"

var driverImports = []string{"math", "reflect", "runtime", "strconv", "syscall", "unicode/utf8"}

// driver returns a folder that holds the compiled driver. That is the judge's
// own code, so it is compiled once, and outside the sandbox.
func (t *toolchain) driver(ctx context.Context) (string, error) {
	if err := t.library.provide(ctx, driverImports); err != nil {
		return "", err
	}
	names, _ := fs.Glob(driverFiles, "driver/*.go")
	var contents [][]byte
	for _, name := range names {
		data, _ := driverFiles.ReadFile(name)
		contents = append(contents, data)
	}
	return t.library.store.Derive(t.identity+cache.Key(contents...), func(dir string) error {
		command := []string{
			filepath.Join(t.tools, "compile"), "-o", filepath.Join(dir, driverPath+".a"),
			"-p", driverPath, "-pack", "-complete", "-lang=" + oldestRelease,
			"-trimpath", dir, "-I", t.library.dir,
		}
		for _, name := range names {
			command = append(command, filepath.Join(dir, name))
		}
		if err := os.CopyFS(dir, driverFiles); err != nil {
			return err
		}
		if _, err := language.Ask(ctx, plainEnv, command...); err != nil {
			return fmt.Errorf("cannot compile the driver with %s: %w", t.Version(), err)
		}
		return nil
	})
}
