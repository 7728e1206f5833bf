package golang

import (
	"cmp"
	"context"
	"fmt"
	"go/ast"
	"go/version"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
)

// storedPrefix starts the path of each of the student's files, whose own names could mean something to a tool.
const storedPrefix = "source/file"

const maxImportPath = 200

// packageFolders are where a build finds compiled packages.
var packageFolders = []string{"{library}", "{driver}", "packages"}

func (t *toolchain) Plan(ctx context.Context, job language.Job) (*language.Plan, error) {
	p := job.Problem
	s, root, simpler, err := parseJob(job)
	if err != nil {
		return nil, err
	}
	dirs, standard, err := s.compileOrder(root, t.library.has)
	if err != nil {
		return nil, cmp.Or(s.syntaxError, err)
	}
	plan := &language.Plan{
		Files: map[string][]byte{}, Names: map[string]string{}, Identity: t.identity,
		Build: language.Stage{
			Readable: []string{t.tools}, Folders: map[string]string{"library": t.library.dir},
			Env: t.buildEnv(),
		},
		Run: language.Stage{Commands: [][]string{{"{program}/program"}}, Env: RuntimeEnv(p.Limits)},
	}
	if simpler != nil {
		plan.Fallbacks = []language.Planner{func() (*language.Plan, error) { return t.Plan(ctx, *simpler) }}
	}
	var extra []string
	if p.HasCalls() {
		s.dropMain(root)
		found := newSolution(p, s, root)
		plan.Files["driver.go"] = found.generateDriver(t.infersOnAssignment(s.goVersion))
		if found.usedImports["big"] == bigPath {
			standard = append(standard, bigPath)
		}
		extra = []string{"{program}/driver.go"}
		if plan.Build.Folders["driver"], err = t.driver(ctx); err != nil {
			return nil, err
		}
	}
	if err := t.library.provide(ctx, append(standard, "runtime")); err != nil {
		return nil, err
	}
	for _, dir := range dirs {
		importPath := "main"
		if dir != root {
			relative, _ := filepath.Rel(s.moduleDir, dir)
			importPath = path.Join(s.module, relative)
			if len(importPath) > maxImportPath || !fs.ValidPath(importPath) {
				return nil, language.Reject("%q cannot be the path of a package.", importPath)
			}
			// The compiler makes no folders for its output.
			plan.Build.WorkDirs = append(plan.Build.WorkDirs, path.Dir("packages/"+importPath))
		}
		command := append(t.compile(importPath, s.goVersion), job.Flags...)
		for _, file := range s.packages[dir] {
			stored := fmt.Sprintf("%s%d.go", storedPrefix, len(plan.Names))
			name := file.syntax.Name.Name
			if dir == root {
				name = "main"
			}
			plan.Files[stored] = s.rewrite(file, name)
			plan.Names[stored] = file.Name
			command = append(command, "{program}/"+stored)
		}
		plan.Build.Commands = append(plan.Build.Commands, command)
	}
	last := &plan.Build.Commands[len(dirs)-1]
	*last = append(*last, extra...)
	plan.Build.WorkDirs = append(plan.Build.WorkDirs, "packages")
	plan.Build.Commands = append(plan.Build.Commands, t.link(packageFolders))
	return plan, nil
}

// buildEnv suits a build, which is too short to need collecting or preempting, or to gain from a third thread.
func (t *toolchain) buildEnv() []string {
	collection := "GOGC=off"
	if t.isBefore("go1.19") {
		// It has no GOMEMLIMIT, so nothing else would start the collector in a large build.
		collection = "GOGC=400"
	}
	return []string{"GOMAXPROCS=2", collection, "GOMEMLIMIT=1GiB", "GODEBUG=asyncpreemptoff=1"}
}

// compileWith returns the command that compiles a package, less its files. It finds imports in the searched folders.
func (t *toolchain) compileWith(importPath, trimmedPaths string, searched []string) []string {
	command := []string{
		filepath.Join(t.tools, "compile"), "-o", "packages/" + importPath + ".a", "-p", importPath,
		"-pack", "-complete", "-dwarf=false", "-nolocalimports", "-trimpath", trimmedPaths,
	}
	for _, folder := range searched {
		command = append(command, "-I", folder)
	}
	return command
}

func (t *toolchain) link(searched []string, flags ...string) []string {
	command := []string{filepath.Join(t.tools, "link"), "-o", "out/program", "-s", "-w", "-buildmode=exe"}
	for _, folder := range searched {
		command = append(command, "-L", folder)
	}
	return slices.Concat(command, flags, []string{"packages/main.a"})
}

func (t *toolchain) compile(importPath, goVersion string) []string {
	command := t.compileWith(importPath, "{program}", packageFolders)
	// An older go line changes what a loop variable means. Before 1.18 the driver's own line would not compile.
	if version.Compare(goVersion, oldestRelease) >= 0 && version.Compare(goVersion, t.release) < 0 {
		command = append(command, "-lang="+goVersion)
	}
	return command
}

// findRoot picks the package that holds the functions and the classes, or main.
func (s *source) findRoot(p *problem.Problem) (string, error) {
	var candidates []language.File
	for _, dir := range slices.Sorted(maps.Keys(s.packages)) {
		candidates = append(candidates, s.packages[dir][0].File)
	}
	holdsSolution := func(file language.File) bool {
		declared := s.declarations(path.Dir(file.Name))
		if !p.HasCalls() {
			return declared["main"] != nil
		}
		hasFunction := func(f *problem.Function) bool { return findFunction(p, f, declared) != "" }
		return slices.ContainsFunc(p.Functions, hasFunction) || s.hasClass(p, path.Dir(file.Name))
	}
	holders := slices.DeleteFunc(slices.Clone(candidates), func(f language.File) bool { return !holdsSolution(f) })
	if len(holders) == 0 && !p.HasCalls() {
		return "", language.Reject("%s has no func main. "+
			"This problem reads standard input, so it needs a whole program.", candidates[0].Name)
	} else if len(holders) == 0 {
		holders = candidates[:1] // the driver will say that the functions are missing
	}
	entry, err := language.Entry(p, holders, func(f language.File) bool { return !strings.Contains(f.Name, "/") })
	return path.Dir(entry.Name), err
}

// hasClass reports whether a folder has the type or the constructor of some class.
func (s *source) hasClass(p *problem.Problem, dir string) bool {
	index := newTypeIndex()
	index.add(s.syntaxOf(dir)...)
	return slices.ContainsFunc(p.Classes, func(c *problem.Class) bool {
		isDeclared := func(name string) bool { return index.names[name] }
		hasConstructor := slices.ContainsFunc(ownConstructors(p, c), isDeclared)
		return hasConstructor || index.findType(p.Names(c.New)...).expr != nil
	})
}

// findFunction returns the declaration that stands for f, or "". Of several,
// it prefers one with the right number of parameters, and a wrapper to the helper that it calls.
func findFunction(p *problem.Problem, f *problem.Function, declared map[string]*ast.FuncDecl) (found string) {
	fits := func(d *ast.FuncDecl) bool { return d == nil || d.Type.Params.NumFields() == len(f.Params) }
	for _, owner := range []string{p.Class + ".", ""} {
		for _, name := range p.Names(f) {
			for _, candidate := range []string{owner + name, owner + upperFirst(name)} {
				d, ok := declared[candidate]
				if ok && (found == "" || fits(d) && (!fits(declared[found]) || mentions(d, found))) {
					found = candidate
				}
			}
		}
	}
	return found
}

func mentions(d *ast.FuncDecl, declaration string) bool {
	if d == nil || d.Body == nil {
		return false
	}
	for node := range ast.Preorder(d.Body) {
		if id, ok := node.(*ast.Ident); ok && id.Name == declaration[strings.IndexByte(declaration, '.')+1:] {
			return true
		}
	}
	return false
}
