package java

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/util/lazy"
)

const (
	// runnerMemory is what JUnit's own classes add to the virtual machine, outside the heap.
	runnerMemory = 16 * mebibyte
	// shownErrors is small, since one missing method is an error in every test.
	shownErrors = "5"
)

var (
	// mavenTests matches a path among the tests of a Maven or Gradle project.
	mavenTests = lazy.Regexp(`(^|/)src/test/`)
	// resourceFolder matches the start of a path that such a project has on its class path.
	resourceFolder = lazy.Regexp(`^([^:{}]*?/)??resources/`)
)

func isOwnTest(f language.File) bool {
	return testLibrary().Match(f.Data) || mavenTests().MatchString(f.Name)
}

// PlanSuite compiles a submission with a suite's classes, and runs those with JUnit.
func (j *jdk) PlanSuite(ctx context.Context, job language.SuiteJob) (*language.Plan, error) {
	kit, err := findKit(slices.Concat(job.SuiteFiles, job.Modules))
	if err != nil {
		return nil, err
	}
	return j.planWithKit(ctx, job, kit)
}

// PlanAlone compiles a submission with the libraries of the first suite, but none of its source.
func (j *jdk) PlanAlone(ctx context.Context, job language.Job) (*language.Plan, error) {
	files, err := readJavaFiles(job.Problem.Suites[0].Files)
	if err != nil {
		return nil, err
	}
	kit, err := findKit(slices.Concat(files, job.Modules))
	if err != nil {
		return nil, err
	}
	return j.planWithKit(ctx, language.SuiteJob{Job: job, SuiteFiles: slices.DeleteFunc(files, isSource)}, kit)
}

func (j *jdk) planWithKit(ctx context.Context, job language.SuiteJob, kit testKit) (*language.Plan, error) {
	driver, err := j.driver(ctx)
	if err != nil {
		return nil, err
	}
	key := j.suiteDriverKey(kit)
	suiteDriver, err := j.suiteDriver(ctx, key, driver, kit)
	if err != nil {
		return nil, err
	}
	plan := &language.Plan{Files: map[string][]byte{}, Names: map[string]string{}, Identity: key}
	addSources(plan, roleOwn, ownSuiteFiles(job.Job))
	addSources(plan, roleModule, onlySource(job.Modules))
	addSources(plan, roleNode, nodeFiles(job.Problem, nodesFitInt(job.Problem)))
	addSources(plan, roleTest, onlySource(job.SuiteFiles))
	suiteJars := addJars(plan, job.SuiteFiles)
	// The system's jars come first, since the course's may have a part of another version of the same library.
	libraries := slices.Concat(kit.installed, suiteJars, addJars(plan, job.Modules), addData(plan, job.SuiteFiles))
	drivers := []string{"{driver}/" + jarName, "{junit}/" + suiteJarName}

	stage := j.stage(driver)
	stage.Folders["junit"] = suiteDriver
	stage.Readable = slices.Concat(stage.Readable, kit.installed)
	plan.Build, plan.Run = stage, stage
	plan.Run.FullHeap = fullHeap
	plan.Build.Commands = [][]string{slices.Concat(
		[]string{j.tool("java")}, compilerOptions, sharing(driver, compilerArchive),
		[]string{jarsOption + classPath(libraries), "-Djudge.suiteJars=" + classPath(suiteJars)},
		[]string{"-cp", classPath(drivers), driverPackage + ".SuiteCompiler", "{program}", "{work}/out"},
		[]string{inlineStrings, "-Xmaxerrs", shownErrors}, job.Flags)}
	plan.Run.Commands = [][]string{slices.Concat(
		[]string{j.tool("java")}, suiteOptions(job.Job), sharing(driver, runArchive),
		[]string{"-cp", classPath(slices.Concat(drivers, []string{"{program}/program.jar"}, libraries))},
		[]string{driverPackage + ".SuiteLauncher", "{program}/index.bin"}, kit.adapters())}
	return plan, nil
}

// ownSuiteFiles leaves out module-info.java and the like. The engine has already left out the student's tests.
func ownSuiteFiles(job language.Job) []language.File {
	files := onlySource(job.Files)
	if len(files) == 0 {
		return job.Files
	}
	return files
}

func suiteOptions(job language.Job) []string {
	memory := job.Problem.Limits.Memory
	return append(sandboxOptions(job, memory-runnerMemory),
		// Maven and Gradle turn assertions on too.
		"-ea", "--add-opens=java.base/java.io=ALL-UNNAMED",
		// All the tests share the process, so an endless recursion must end before it has used up their memory.
		fmt.Sprintf("-Xss%dk", min(memory/8, 64*mebibyte)>>10))
}

// addData lays a suite's other files in the work folder, and returns the folders in which they are resources.
func addData(plan *language.Plan, files []language.File) (roots []string) {
	folders := map[string]bool{}
	for _, file := range files {
		if isJar(file) || strings.HasSuffix(strings.ToLower(file.Name), ".java") {
			continue
		}
		plan.Files[language.WorkFolder+file.Name] = file.Data
		folders[""] = true
		folders[resourceFolder().FindString(file.Name)] = true
	}
	for _, folder := range slices.Sorted(maps.Keys(folders)) {
		roots = append(roots, "{program}/"+language.WorkFolder+folder)
	}
	return roots
}
