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
	"unicode"
	"unicode/utf8"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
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
		plan.Fallback = func() (*language.Plan, error) { return t.Plan(ctx, *simpler) }
	}
	var extra []string
	if len(p.Functions) > 0 {
		s.dropMain(root)
		plan.Files["driver.go"] = generateDriver(p, s.declarations(root), t.infersOnAssignment(s.goVersion))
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

// findRoot picks the package that holds the functions, or main.
func (s *source) findRoot(p *problem.Problem) (string, error) {
	var candidates []language.File
	for _, dir := range slices.Sorted(maps.Keys(s.packages)) {
		candidates = append(candidates, s.packages[dir][0].File)
	}
	holdsSolution := func(file language.File) bool {
		declared := s.declarations(path.Dir(file.Name))
		if len(p.Functions) == 0 {
			return declared["main"] != nil
		}
		return slices.ContainsFunc(p.Functions, func(f *problem.Function) bool {
			return findFunction(p, f, declared) != ""
		})
	}
	holders := slices.DeleteFunc(slices.Clone(candidates), func(f language.File) bool { return !holdsSolution(f) })
	if len(holders) == 0 && len(p.Functions) == 0 {
		return "", language.Reject("%s has no func main. "+
			"This problem reads standard input, so it needs a whole program.", candidates[0].Name)
	} else if len(holders) == 0 {
		holders = candidates[:1] // the driver will say that the functions are missing
	}
	entry, err := language.Entry(p, holders, func(f language.File) bool { return !strings.Contains(f.Name, "/") })
	return path.Dir(entry.Name), err
}

// findFunction returns the declaration that stands for f, or "". Of several,
// it prefers one with the right number of parameters, and a wrapper to the helper that it calls.
func findFunction(p *problem.Problem, f *problem.Function, declared map[string]*ast.FuncDecl) (found string) {
	fits := func(d *ast.FuncDecl) bool { return d == nil || d.Type.Params.NumFields() == len(f.Params) }
	for _, owner := range []string{p.Class + ".", ""} {
		for _, name := range p.Names(f) {
			first, size := utf8.DecodeRuneInString(name)
			for _, candidate := range []string{owner + name, owner + string(unicode.ToUpper(first)) + name[size:]} {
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

// generateDriver writes the file that hands the functions to the driver. It
// takes over in the last init, so the submission's own main never runs.
func generateDriver(p *problem.Problem, declared map[string]*ast.FuncDecl, infersOnAssignment bool) []byte {
	var code strings.Builder
	fmt.Fprintf(&code, "package main\n\nimport judgeDriver__ %q\n\n", driverPath)
	if declared["main"] == nil {
		code.WriteString("func main() {}\n\n")
	}
	code.WriteString("func init() {\n\tjudgeDriver__.Serve(\n")
	for _, f := range p.Functions {
		name := findFunction(p, f, declared)
		class, method, isMethod := strings.Cut(name, ".")
		d := declared[name]
		switch {
		case name == "":
			others := slices.DeleteFunc(slices.Sorted(maps.Keys(declared)), func(n string) bool {
				return n == "main" || n == "init" || n == "_"
			})
			fmt.Fprintf(&code, "\t\tjudgeDriver__.Missing(%q),\n", strings.Join(others, " "))
			continue
		case isMethod:
			name = fmt.Sprintf("new(%s).%s", class, method)
		case d != nil && d.Type.TypeParams != nil && !infersOnAssignment:
			name = callThrough(f, d)
		case d != nil && d.Type.TypeParams != nil:
			// Assigning a generic function infers its types.
			name = fmt.Sprintf("func() func%s { return %s }()", functionType(f, returnsError(d)), name)
		}
		fmt.Fprintf(&code, "\t\tjudgeDriver__.Function(%s, %q),\n", name, value.AppendJSON(nil, language.Describe(f)))
	}
	code.WriteString("\t)\n}\n")
	return []byte(code.String())
}

// infersOnAssignment reports whether assigning a generic function infers its types, as it does since Go 1.21.
func (t *toolchain) infersOnAssignment(goVersion string) bool {
	const first = "go1.21"
	hasOlderGoLine := version.Compare(goVersion, oldestRelease) >= 0 && version.Compare(goVersion, first) < 0
	return !t.isBefore(first) && !hasOlderGoLine
}

// callThrough writes a function with the problem's types that calls a generic one, and so infers its types.
func callThrough(f *problem.Function, d *ast.FuncDecl) string {
	// The problem's names for the parameters could be keywords, or hide the function.
	renamed := *f
	renamed.Params = slices.Clone(f.Params)
	for i := range renamed.Params {
		renamed.Params[i].Name = fmt.Sprintf("judgeArg%d__", i)
	}
	args := language.JoinParams(&renamed, func(param problem.Param) string { return param.Name })
	if params := d.Type.Params.List; len(params) > 0 {
		if _, isVariadic := params[len(params)-1].Type.(*ast.Ellipsis); isVariadic {
			args += "..."
		}
	}
	call := fmt.Sprintf("%s(%s)", d.Name.Name, args)
	if d.Type.Results.NumFields() > 0 {
		call = "return " + call
	}
	return fmt.Sprintf("func%s { %s }", functionType(&renamed, returnsError(d)), call)
}

func returnsError(d *ast.FuncDecl) bool {
	if d.Type.Results.NumFields() == 0 {
		return false
	}
	last, ok := d.Type.Results.List[len(d.Type.Results.List)-1].Type.(*ast.Ident)
	return ok && last.Name == "error"
}
