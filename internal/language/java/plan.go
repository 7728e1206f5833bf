package java

import (
	"context"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/util/lazy"
)

// inlineStrings joins strings without invokedynamic, which is slow to start.
const inlineStrings = "-XDstringConcat=inline"

var testLibrary = lazy.Regexp(`(?m)^\s*import\s+(static\s+)?(org\.junit|junit|org\.testng)\.`)

func (j *jdk) Plan(ctx context.Context, job language.Job) (*language.Plan, error) {
	narrow := nodesFitInt(job.Problem)
	plan, err := j.plan(ctx, job, narrow)
	if err != nil {
		return nil, err
	}
	alone, hadDriver := language.WithoutDriverModules(job)
	if hadDriver {
		plan.Fallbacks = append(plan.Fallbacks, func() (*language.Plan, error) { return j.plan(ctx, alone, narrow) })
	}
	if !narrow {
		// Code that was written for LeetCode's nodes takes their val for an int.
		plan.Fallbacks = append(plan.Fallbacks, func() (*language.Plan, error) { return j.plan(ctx, alone, true) })
	}
	return plan, nil
}

// plan gives the supplied nodes an int for their val if they are narrow, and else a long.
func (j *jdk) plan(ctx context.Context, job language.Job, narrow bool) (*language.Plan, error) {
	driver, err := j.driver(ctx)
	if err != nil {
		return nil, err
	}
	if _, err := openJars(job.Modules); err != nil {
		return nil, err
	}
	plan := &language.Plan{Files: map[string][]byte{}, Names: map[string]string{}, Identity: j.identity + driverKey()}
	addSources(plan, roleOwn, ownFiles(job))
	addSources(plan, roleModule, onlySource(job.Modules))
	addSources(plan, roleNode, nodeFiles(job.Problem, narrow))
	libraries := addJars(plan, job.Modules)
	jars := []string{jarsOption + classPath(libraries)}

	mode := "main"
	if job.Problem.HasCalls() {
		mode = "call"
	}
	plan.Build, plan.Run = j.stage(driver), j.stage(driver)
	plan.Build.Commands = [][]string{slices.Concat(
		[]string{j.tool("java")}, compilerOptions, sharing(driver, compilerArchive), jars,
		compileArgs("{driver}", "{program}", "{work}/out", mode), job.Flags)}
	machine := slices.Concat(
		[]string{j.tool("java")}, sandboxOptions(job, job.Problem.Limits.Memory), sharing(driver, runArchive), jars)
	plan.Run.Commands = [][]string{slices.Concat(machine, runArgs("{driver}", "{program}", mode))}
	plan.Run.FullHeap = fullHeap
	// Nothing is known of what a jar's classes do.
	if job.Problem.HasCalls() && len(libraries) == 0 {
		plan.Shared = slices.Concat(machine, sharedArgs)
	}
	return plan, nil
}

// The roles of source files, as the driver reads them from sourceList.
const (
	roleOwn    = "own"
	roleModule = "module"
	roleTest   = "test"
	roleNode   = "node"
	sourceList = "sources.txt"
)

// addSources stores source files in a plan, and lists them for the compiler.
func addSources(plan *language.Plan, role string, files []language.File) {
	// The driver tells a frame of the submission from one of a test by this prefix.
	prefix := "judge_file"
	if role == roleTest {
		prefix = "judge_test"
	}
	for _, file := range files {
		// A class with no declaration is named after the file.
		stored := fmt.Sprintf("%s_%d_", prefix, len(plan.Files))
		stem := strings.TrimSuffix(path.Base(file.Name), path.Ext(file.Name))
		plan.Files[stored+".java"] = file.Data
		plan.Names[stored+".java"] = file.Name
		plan.Names[stored] = stem
		oneLineStem := strings.Join(strings.Fields(strings.ToValidUTF8(stem, "?")), " ")
		plan.Files[sourceList] = fmt.Appendf(plan.Files[sourceList], "%s\t%s.java\t%s\n", role, stored, oneLineStem)
	}
}

// stage returns what every command of the JDK needs.
func (j *jdk) stage(driver string) language.Stage {
	libraries := filepath.Join(j.home, "lib")
	return language.Stage{
		Readable: j.readable, Folders: map[string]string{"driver": driver},
		// Without /proc the loader cannot tell where the launcher is.
		Env: []string{"LD_LIBRARY_PATH=" + libraries + ":" + filepath.Join(libraries, "jli")},
	}
}

// sandboxOptions are those of the virtual machine that runs a submission within some bytes of memory.
func sandboxOptions(job language.Job, memory int64) []string {
	// Where the list of users cannot be read, Java would give "?" for the user's name and home.
	options := append(runOptions(memory), "-Djava.io.tmpdir={work}", "-Duser.home={work}", "-Duser.name=sandbox")
	if slices.Contains(job.Flags, "--enable-preview") {
		options = append(options, "--enable-preview")
	}
	return options
}

func compileArgs(driver, sources, out, mode string) []string {
	return []string{
		"-cp", driver + "/" + jarName, driverPackage + ".Compiler", sources, out + "/program.bin", mode, inlineStrings,
	}
}

func runArgs(driver, program, mode string) []string {
	return []string{"-jar", driver + "/" + jarName, program + "/program.bin", mode}
}

// sharedArgs start the driver that follows many cases.
var sharedArgs = []string{
	// The optimising compiler would take most of the time, on classes that are gone after one short case.
	// It could also drop the message of an error that earlier cases threw often.
	"-XX:TieredStopAtLevel=1",
	"-jar", "{driver}/" + jarName, "{program}/program.bin", "shared",
}

func isSource(f language.File) bool {
	name := path.Base(f.Name)
	return strings.EqualFold(path.Ext(name), ".java") && name != "module-info.java" && name != "package-info.java"
}

func onlySource(files []language.File) []language.File {
	return slices.DeleteFunc(slices.Clone(files), func(f language.File) bool { return !isSource(f) })
}

// ownFiles leaves out what an IDE adds to a project, and copies of the instructor's modules.
func ownFiles(job language.Job) []language.File {
	files := slices.DeleteFunc(slices.Clone(job.Files), func(f language.File) bool {
		sameName := func(m language.File) bool { return path.Base(m.Name) == path.Base(f.Name) }
		return !isSource(f) || testLibrary().Match(f.Data) || slices.ContainsFunc(job.Modules, sameName)
	})
	if len(files) == 0 {
		return job.Files
	}
	return files
}
