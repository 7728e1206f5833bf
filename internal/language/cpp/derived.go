package cpp

import (
	"context"
	"embed"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/judge/judge/internal/util/cache"
	"github.com/judge/judge/internal/util/lazy"
)

//go:embed driver
var driverFiles embed.FS

func driverFile(name string) []byte {
	data, _ := driverFiles.ReadFile("driver/" + name) // it is embedded
	return data
}

// derive returns a folder in which the compiler has run once on some of the judge's own files.
func (t *toolchain) derive(ctx context.Context, files map[string][]byte, args ...string) (string, error) {
	key := [][]byte{[]byte(strings.Join(args, "\x00"))}
	for _, name := range sortedKeys(files) {
		key = append(key, []byte(name), files[name])
	}
	return t.store.Derive(t.identity+cache.Key(key...), func(dir string) error {
		for name, data := range files {
			if err := os.WriteFile(filepath.Join(dir, name), data, 0o644); err != nil {
				return err
			}
		}
		return t.compileOwn(ctx, dir, args...)
	})
}

// runtimeObject returns the folder of runtime.o.
func (t *toolchain) runtimeObject(ctx context.Context) (string, error) {
	files := map[string][]byte{"runtime.cpp": driverFile("runtime.cpp"), "runtime.h": driverFile("runtime.h")}
	return t.derive(ctx, files, "-std=gnu++17", "-O2", "-fPIC", "-c", "runtime.cpp")
}

// allocationObject returns the folder of allocation.o.
func (t *toolchain) allocationObject(ctx context.Context) (string, error) {
	files := map[string][]byte{"allocation.c": driverFile("allocation.c")}
	return t.derive(ctx, files, "-O2", "-fPIC", "-c", "-x", "c", "allocation.c")
}

// printsObject returns the folder of prints.o.
func (t *toolchain) printsObject(ctx context.Context) (string, error) {
	files := map[string][]byte{"prints.c": driverFile("prints.c")}
	return t.derive(ctx, files, "-O2", "-fPIC", "-c", "-x", t.option, "prints.c")
}

// plainFlag matches the flags that name no file or program, and so are safe outside the sandbox.
var plainFlag = lazy.Regexp(`^-(O\w*|g\w*|w|std=[\w+]+|[DU]\w+(=\w*)?|[Wm][\w=+.-]+|f[a-z-]+|` +
	`f(no-)?sanitize[a-z-]*=[a-z,-]+|pedantic(-errors)?|pthread|static[a-z+-]*|l\w+)$`)

// precompiledHeader returns the folder of all.h, which is bits/stdc++.h, or "" if it cannot be made.
// Clang ties such a header to the path at which it was made, which a sandbox does not keep.
func (t *toolchain) precompiledHeader(ctx context.Context, flags []string) string {
	if t.isClang || slices.ContainsFunc(flags, func(flag string) bool { return !plainFlag().MatchString(flag) }) {
		return ""
	}
	files := map[string][]byte{"all.h": []byte("#include <" + everything + ">\n")}
	args := slices.Concat(flags, []string{"-c", "-x", "c++-header", "all.h", "-o", "all.h.gch"})
	dir, err := t.derive(ctx, files, args...)
	if err != nil {
		return ""
	}
	return dir
}
