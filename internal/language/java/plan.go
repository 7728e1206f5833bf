package java

import (
	"context"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/judge/judge/internal/language"
)

// inlineStrings joins strings without invokedynamic, which is slow to start.
const inlineStrings = "-XDstringConcat=inline"

var testLibrary = regexp.MustCompile(`(?m)^\s*import\s+(static\s+)?(org\.junit|junit|org\.testng)\.`)

func (j *jdk) Plan(ctx context.Context, job language.Job) (*language.Plan, error) {
	driver, err := j.driver(ctx)
	if err != nil {
		return nil, err
	}
	plan := &language.Plan{Files: map[string][]byte{}, Names: map[string]string{}, Identity: j.identity + driverKey()}
	var listing []byte
	add := func(role string, file language.File) {
		// The driver knows a frame of the submission by this prefix.
		// A class with no declaration is named after the file.
		stored := fmt.Sprintf("judge_file_%d_", len(plan.Files))
		stem := strings.TrimSuffix(path.Base(file.Name), path.Ext(file.Name))
		plan.Files[stored+".java"] = file.Data
		plan.Names[stored+".java"] = file.Name
		plan.Names[stored] = stem
		oneLineStem := strings.Join(strings.Fields(strings.ToValidUTF8(stem, "?")), " ")
		listing = fmt.Appendf(listing, "%s\t%s.java\t%s\n", role, stored, oneLineStem)
	}
	for _, file := range ownFiles(job) {
		add("own", file)
	}
	for _, file := range job.Modules {
		if isSource(file) {
			add("module", file)
		}
	}
	plan.Files["sources.txt"] = listing

	mode := "main"
	if len(job.Problem.Functions) > 0 {
		mode = "call"
	}
	options := runOptions(job.Problem.Limits.Memory)
	// Where the list of users cannot be read, Java would give "?" for the user's name and home.
	options = append(options, "-Djava.io.tmpdir={work}", "-Duser.home={work}", "-Duser.name=sandbox")
	if slices.Contains(job.Flags, "--enable-preview") {
		options = append(options, "--enable-preview")
	}
	libraries := filepath.Join(j.home, "lib")
	stage := language.Stage{
		Readable: j.readable, Folders: map[string]string{"driver": driver},
		// Without /proc the loader cannot tell where the launcher is.
		Env: []string{"LD_LIBRARY_PATH=" + libraries + ":" + filepath.Join(libraries, "jli")},
	}
	plan.Build, plan.Run = stage, stage
	plan.Build.Commands = [][]string{slices.Concat(
		[]string{j.tool("java")}, compilerOptions, sharing(driver, compilerArchive),
		compileArgs("{driver}", "{program}", "{work}/out", mode), job.Flags)}
	plan.Run.Commands = [][]string{slices.Concat(
		[]string{j.tool("java")}, options, sharing(driver, runArchive), runArgs("{driver}", "{program}", mode))}
	if alone, hadDriver := language.WithoutDriverModules(job); hadDriver {
		plan.Fallback = func() (*language.Plan, error) { return j.Plan(ctx, alone) }
	}
	return plan, nil
}

func compileArgs(driver, sources, out, mode string) []string {
	return []string{
		"-cp", driver + "/" + jarName, driverPackage + ".Compiler", sources, out + "/program.bin", mode, inlineStrings,
	}
}

func runArgs(driver, program, mode string) []string {
	return []string{"-jar", driver + "/" + jarName, program + "/program.bin", mode}
}

func isSource(f language.File) bool {
	name := path.Base(f.Name)
	return strings.EqualFold(path.Ext(name), ".java") && name != "module-info.java" && name != "package-info.java"
}

// ownFiles leaves out what an IDE adds to a project, and copies of the instructor's modules.
func ownFiles(job language.Job) []language.File {
	files := slices.DeleteFunc(slices.Clone(job.Files), func(f language.File) bool {
		sameName := func(m language.File) bool { return path.Base(m.Name) == path.Base(f.Name) }
		return !isSource(f) || testLibrary.Match(f.Data) || slices.ContainsFunc(job.Modules, sameName)
	})
	if len(files) == 0 {
		return job.Files
	}
	return files
}
