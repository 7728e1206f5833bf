package golang

import (
	"cmp"
	"context"
	"fmt"
	"go/version"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/judge/judge/internal/language"
)

// runner is go test.
var runner = language.Runner{ID: "go", IsOwnTest: isTestFile}

// suiteBuild is a plan in the making.
type suiteBuild struct {
	*buildOrder
	toolchain *toolchain
	job       language.SuiteJob
	plan      *language.Plan
	// searched has the folders of compiled packages, in order.
	searched []string
	// stored counts the submission's files so far.
	stored int
}

// PlanSuite builds the program that go test would build, but with the judge's driver in it.
func (t *toolchain) PlanSuite(ctx context.Context, job language.SuiteJob) (*language.Plan, error) {
	s, err := t.parseSuite(job)
	if err != nil {
		return nil, err
	}
	b := t.newSuiteBuild(s, job)
	var packages []testPackage
	for _, dir := range s.testDirs {
		found, err := b.findTests(dir)
		if err != nil {
			return nil, cmp.Or(s.syntaxError, err)
		}
		packages = append(packages, found)
	}
	if err := b.compilePackages(ctx); err != nil {
		return nil, err
	}
	if err := b.linkTests(packages); err != nil {
		return nil, err
	}
	for _, file := range slices.Concat(job.Files, job.Modules, job.SuiteFiles) {
		b.plan.Files[language.WorkFolder+file.Name] = file.Data
	}
	b.plan.Run = language.Stage{
		Commands: [][]string{{"{program}/program", "-judge", "{program}/statements", "./" + s.testDirs[0]}},
		// A test of concurrent code needs a second CPU to catch a missing lock, and some refuse to run without one.
		Env: []string{"GOMAXPROCS=2", memorySetting(job.Problem.Limits)},
	}
	return b.plan, nil
}

// PlanAlone compiles each package of a submission. It links nothing, since there need be no main.
func (t *toolchain) PlanAlone(ctx context.Context, job language.Job) (*language.Plan, error) {
	s, err := t.parseSubmission(job)
	if err != nil {
		return nil, err
	}
	s.module = cmp.Or(s.module, unnamedModule)
	s.dropSuppliedMains(job.Modules)
	b := t.newSuiteBuild(s, language.SuiteJob{Job: job})
	for _, dir := range slices.Sorted(maps.Keys(s.packages)) {
		if err := b.add(b.packageIn(dir)); err != nil {
			return nil, cmp.Or(s.syntaxError, err)
		}
	}
	return b.plan, b.compilePackages(ctx)
}

func (t *toolchain) newSuiteBuild(s *suiteSource, job language.SuiteJob) *suiteBuild {
	return &suiteBuild{
		buildOrder: &buildOrder{source: s, isStandard: t.library.has, isDone: map[string]bool{}},
		toolchain:  t, job: job,
		plan: &language.Plan{
			Files: map[string][]byte{"statements": nil}, Names: map[string]string{}, Identity: t.identity,
			Build: language.Stage{
				Readable: []string{t.tools}, Folders: map[string]string{"library": t.library.dir},
				Env: t.buildEnv(), WorkDirs: []string{"packages"},
			},
		},
	}
}

func (b *suiteBuild) compilePackages(ctx context.Context) error {
	hooked, err := b.toolchain.hookedFolders(ctx, b.standard)
	if err != nil {
		return err
	}
	for i, folder := range hooked {
		name := fmt.Sprintf("testing%d", i)
		b.plan.Build.Folders[name] = folder
		b.searched = append(b.searched, "{"+name+"}")
	}
	b.searched = append(b.searched, "{library}", "packages")
	for i, u := range b.units {
		if err := b.compilePackage(u, fmt.Sprintf("generated/%d", i)); err != nil {
			return err
		}
	}
	return nil
}

// compilePackage adds the command for one package. Stem starts the names of the files that are generated for it.
func (b *suiteBuild) compilePackage(u unit, stem string) error {
	s := b.source
	command := append(b.compileCommand(u.importPath), b.job.Flags...)
	if version.IsValid(u.goVersion) && version.Compare(u.goVersion, b.toolchain.release) < 0 {
		command = append(command, "-lang="+u.goVersion)
	}
	embedded, err := s.embedConfig(u, b.job.SuiteFiles)
	if err != nil {
		return err
	}
	if embedded != nil {
		b.plan.Files[stem+".json"] = embedded
		b.linkSuiteFiles()
		command = append(command, "-embedcfg", "{program}/"+stem+".json")
	}
	name := s.packageName(u.dir)
	for _, file := range u.files {
		if s.isSupplied(file) {
			command = append(command, b.storeSuiteFile(file))
			continue
		}
		stored := fmt.Sprintf("%s%d.go", storedPrefix, b.stored)
		b.stored++
		b.plan.Files[stored] = s.rewrite(file, name)
		b.plan.Names[stored] = file.Name
		command = append(command, "{program}/"+stored)
	}
	if slices.ContainsFunc(u.files, func(f sourceFile) bool { return !s.isSupplied(f) }) {
		// With this import, the driver has read its request before any code of the submission runs.
		b.plan.Files[stem+".go"] = fmt.Appendf(nil, "package %s\n\nimport _ %q\n", name, suiteDriverPath)
		command = append(command, "{program}/"+stem+".go")
	}
	// The compiler makes no folders for its output.
	b.plan.Build.WorkDirs = append(b.plan.Build.WorkDirs, path.Dir("packages/"+u.importPath))
	b.plan.Build.Commands = append(b.plan.Build.Commands, command)
	return nil
}

// suiteFolder holds the suite's Go files as they are compiled.
const suiteFolder = "tests"

// storeSuiteFile returns the path for the compiler.
func (b *suiteBuild) storeSuiteFile(file sourceFile) string {
	stored := suiteFolder + "/" + file.Name
	b.plan.Files[stored] = file.Data
	b.plan.Names[stored] = file.Name
	if !isVendored(file.Name) {
		list := b.source.listStatements(file, b.wayToTop()+"/"+file.Name)
		b.plan.Files["statements"] = append(b.plan.Files["statements"], list...)
	}
	return "{program}/" + stored
}

// wayToTop leads from the folder that the tests start in to the work folder. In a stack, the name of a suite's file
// starts with it, so that a test can find its folder through runtime.Caller.
func (b *suiteBuild) wayToTop() string {
	if len(b.source.testDirs) == 0 || b.source.testDirs[0] == "." {
		return "."
	}
	return ".." + strings.Repeat("/..", strings.Count(b.source.testDirs[0], "/"))
}

func (b *suiteBuild) linkSuiteFiles() {
	link := []string{"/bin/ln", "-s", "{program}/" + language.WorkFolder, embedLink}
	if !slices.ContainsFunc(b.plan.Build.Commands, func(c []string) bool { return slices.Equal(c, link) }) {
		b.plan.Build.Commands = append(b.plan.Build.Commands, link)
	}
}

func (b *suiteBuild) compileCommand(importPath string) []string {
	trimmed := fmt.Sprintf("{program}/%s=>%s;{program}", suiteFolder, b.wayToTop())
	return b.toolchain.compileWith(importPath, trimmed, b.searched)
}

// linkTests adds the commands that compile the main and link it.
func (b *suiteBuild) linkTests(packages []testPackage) error {
	code, err := generateTestMain(packages)
	if err != nil {
		return err
	}
	b.plan.Files["generated/main.go"] = code
	compile := append(b.compileCommand("main"), "{program}/generated/main.go")
	// The first variable is for testing.Testing. The linker passes over one that an older Go lacks.
	variables := []string{"-X", "testing.testBinary=1"}
	if settings := b.toolchain.olderBehaviour(b.source.goVersion); settings != "" {
		variables = append(variables, "-X", "runtime.godebugDefault="+settings)
	}
	b.plan.Build.Commands = append(b.plan.Build.Commands, compile, b.toolchain.link(b.searched, variables...))
	return nil
}
