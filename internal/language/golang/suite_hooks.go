package golang

import (
	"context"
	"embed"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/util/cache"
)

// The testing package has no way to report on tests but by printing, which a submission can imitate, and it ends the
// process at the first panic. So the judge compiles a copy of the toolchain's own, with calls to its driver added.

//go:embed suitedriver/channel.go suitedriver/examples.go suitedriver/packages.go
//go:embed suitedriver/report.go suitedriver/sides.go suitedriver/testify.go suitedriver/tests.go
var suiteDriverFiles embed.FS

//go:embed suite_hooks.txt
var hooksFile []byte

// suiteDriverPath is the import path of package suitedriver, which no submission can spell past the import check.
const suiteDriverPath = "judge_suite"

var suiteDriverImports = []string{
	"bufio", "encoding/json", "flag", "fmt", "os", "path", "path/filepath", "reflect", "regexp", "runtime", "strconv",
	"strings", "sync", "syscall", "testing", "testing/internal/testdeps",
}

// hooks has the code that goes at the start of some functions of the testing package. They have all been there, with
// the same parameters, since Go 1.18.
var hooks = map[string]string{
	"tRunner":        "fn = judgeTest(fn)",
	"fRunner":        "fn = judgeFuzzTest(fn)",
	"T.Run":          "defer judgeResume(t)",
	"T.Parallel":     "defer judgeResume(t)",
	"T.report":       "if judgeReports() { return }",
	"F.report":       "if judgeReports() { return }",
	"M.Run":          "judgeBeforeRun(); defer judgeAfterRun(m)",
	"common.Cleanup": "f = judgeCleanup(c, f)",
	"common.Fail":    "judgeFail(c)",
	"common.log":     "judgeLog(c, s)",
	"common.Errorf":  "judgeCompare(c, format, args)",
	"common.Fatalf":  "judgeCompare(c, format, args)",

	"InternalExample.processRunResult": "defer judgeExample(eg, stdout, &passed)()",
}

// hookedFolders returns folders of compiled packages that must be searched before the library. The first has the
// driver and the testing package. The linker takes a package such as testing/synctest only if it was compiled with
// that very copy, so there is another folder for each one of those among the imports.
func (t *toolchain) hookedFolders(ctx context.Context, imports []string) ([]string, error) {
	if err := t.library.provide(ctx, slices.Concat(imports, suiteDriverImports)); err != nil {
		return nil, err
	}
	names, _ := fs.Glob(suiteDriverFiles, "suitedriver/*.go")
	contents := [][]byte{hooksFile, fmt.Append(nil, hooks)}
	for _, name := range names {
		data, _ := suiteDriverFiles.ReadFile(name)
		contents = append(contents, data)
	}
	identity := t.identity + cache.Key(contents...)
	hooked, err := t.library.store.Derive(identity, func(dir string) error { return t.compileHooked(ctx, dir, names) })
	if err != nil {
		return nil, fmt.Errorf("cannot compile the driver for tests with %s: %w", t.Version(), err)
	}
	folders := []string{hooked}
	for _, importPath := range slices.Compact(slices.Sorted(slices.Values(imports))) {
		if !strings.HasPrefix(importPath, "testing/") {
			continue
		}
		folder, err := t.library.store.Derive(identity+importPath, func(dir string) error {
			files, err := t.standardFiles(ctx, importPath)
			if err != nil {
				return err
			}
			return t.compileTrusted(ctx, dir, importPath, []string{"-std", "-I", hooked}, files)
		})
		if err != nil {
			return nil, fmt.Errorf("cannot compile %s with %s: %w", importPath, t.Version(), err)
		}
		folders = append(folders, folder)
	}
	return folders, nil
}

// compileHooked compiles the driver and the testing package into a folder.
func (t *toolchain) compileHooked(ctx context.Context, dir string, driverNames []string) error {
	sources := filepath.Join(dir, "sources")
	if err := os.CopyFS(sources, suiteDriverFiles); err != nil {
		return err
	}
	var driverPaths []string
	for _, name := range driverNames {
		driverPaths = append(driverPaths, filepath.Join(sources, name))
	}
	if err := t.compileTrusted(ctx, dir, suiteDriverPath, []string{"-lang=" + oldestRelease}, driverPaths); err != nil {
		return err
	}
	originals, err := t.standardFiles(ctx, "testing")
	if err != nil {
		return err
	}
	files, err := addHooks(originals)
	if err != nil {
		return err
	}
	var copies []string
	for _, file := range files {
		copied := filepath.Join(sources, file.Name)
		if err := os.WriteFile(copied, file.Data, 0o644); err != nil {
			return err
		}
		copies = append(copies, copied)
	}
	if err := t.compileTrusted(ctx, dir, "testing", []string{"-std", "-I", dir}, copies); err != nil {
		return err
	}
	return os.RemoveAll(sources)
}

// standardFiles returns the paths of a standard package's source files.
func (t *toolchain) standardFiles(ctx context.Context, importPath string) ([]string, error) {
	const format = `{{range .GoFiles}}{{$.Dir}}/{{.}}{{"\n"}}{{end}}`
	env := append(slices.Clone(plainEnv), "GOCACHE="+filepath.Join(t.library.store.Scratch(), "go-build"))
	listing, err := language.Ask(ctx, env, filepath.Join(t.root, "bin", "go"),
		"list", "-find", "-f", format, importPath)
	return strings.Split(listing, "\n"), err
}

// compileTrusted compiles code of the judge or of the toolchain into a folder, outside the sandbox.
func (t *toolchain) compileTrusted(ctx context.Context, dir, importPath string, flags, files []string) error {
	archive := filepath.Join(dir, importPath+".a")
	if err := os.MkdirAll(filepath.Dir(archive), 0o755); err != nil {
		return err
	}
	compile := []string{
		filepath.Join(t.tools, "compile"), "-o", archive, "-p", importPath, "-pack", "-dwarf=false", "-trimpath", dir,
	}
	// The first folder that has a package wins, so the library comes last.
	command := slices.Concat(compile, flags, []string{"-I", t.library.dir}, files)
	_, err := language.Ask(ctx, plainEnv, command...)
	return err
}

// addHooks reads the files of the testing package, and returns them with the hooks. No line moves.
func addHooks(paths []string) ([]language.File, error) {
	files := []language.File{{Name: "judge_hooks.go", Data: hooksFile}}
	added := map[string]bool{}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		positions := token.NewFileSet()
		// A newer Go may have syntax that this parser lacks. That matters only if it hides one of the functions.
		syntax, _ := parser.ParseFile(positions, path, data, parser.SkipObjectResolution)
		for _, declaration := range slices.Backward(syntax.Decls) {
			d, isFunction := declaration.(*ast.FuncDecl)
			if !isFunction || d.Body == nil {
				continue
			}
			name := receiverPrefix(d) + d.Name.Name
			if hook, found := hooks[name]; found {
				data = slices.Insert(data, positions.PositionFor(d.Body.Lbrace, false).Offset+1, []byte(hook+";")...)
				added[name] = true
			}
		}
		files = append(files, language.File{Name: filepath.Base(path), Data: data})
	}
	for name := range hooks {
		if !added[name] {
			return nil, fmt.Errorf("its testing package has no function %s, so it needs a newer judge", name)
		}
	}
	return files, nil
}
