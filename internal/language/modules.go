package language

import (
	"path"
	"slices"
	"strings"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/lazy"
)

// A module that has a main is a driver module. The rule is the same in every language: the student's own main starts
// the program, and only where there is none does the driver module's.

// solutionStem is the name by which a driver module imports a submission of one file, whatever that is called.
const solutionStem = "solution"

// mainDefinition matches the head of a main in C, C++, Go, Java and Rust.
var mainDefinition = lazy.Regexp(`\b(int|void|func|fn)\s+main\s*\(`)

// SeemsToHaveMain reports whether a file of a compiled language defines main. A comment can mislead it.
func SeemsToHaveMain(f File) bool { return mainDefinition().Match(f.Data) }

// WithoutDriverModules returns a job for a submission that has its own main, and need not define what a driver module
// calls. It reports whether any module was left out.
func WithoutDriverModules(job Job) (Job, bool) {
	count := len(job.Modules)
	job.Modules = slices.DeleteFunc(slices.Clone(job.Modules), SeemsToHaveMain)
	return job, len(job.Modules) < count
}

// ImportingModule finds a module that imports the student's code, in a language that imports files by name. It also
// returns the student's files, of which a single one may be renamed to what the module imports.
func ImportingModule(job Job, imports func(importer File, stem string) bool) (module File, files []File, found bool) {
	stem := func(f File) string { return strings.TrimSuffix(path.Base(f.Name), path.Ext(f.Name)) }
	isSupplied := slices.ContainsFunc(job.Modules, func(m File) bool { return stem(m) == solutionStem })
	for _, module := range job.Modules {
		isHelper := slices.ContainsFunc(job.Files, func(f File) bool { return imports(f, stem(module)) })
		switch {
		case isHelper:
		case slices.ContainsFunc(job.Files, func(f File) bool { return imports(module, stem(f)) }):
			return module, job.Files, true
		case len(job.Files) == 1 && !isSupplied && imports(module, solutionStem):
			renamed := File{Name: solutionStem + path.Ext(module.Name), Data: job.Files[0].Data}
			return module, []File{renamed}, true
		}
	}
	return File{}, job.Files, false
}

// SuppliedFiles returns a problem's modules that have one of some suffixes, for a starter to fit in with.
// One that cannot be read is left out here, and reported when a submission is judged.
func SuppliedFiles(p *problem.Problem, suffixes ...string) (files []File) {
	for _, module := range p.Modules {
		if !slices.Contains(suffixes, strings.ToLower(path.Ext(module.Name))) {
			continue
		}
		if data, err := module.Data.Bytes(); err == nil {
			files = append(files, File{Name: module.Name, Data: data})
		}
	}
	return files
}

// MainTask is Task for a compiled language, where a driver module may take the place of the starter's main.
func MainTask(p *problem.Problem, suffixes ...string) string {
	return taskBesideDriver(p, SeemsToHaveMain, "To use that one, delete this one.", suffixes)
}

// ScriptTask is MainTask for a language in which a driver module is one that imports the solution.
func ScriptTask(p *problem.Problem, imports func(importer File, stem string) bool, suffixes ...string) string {
	isDriver := func(module File) bool { return imports(module, solutionStem) }
	const advice = "To use that one, delete the starter's code,\nand write only the functions that it calls."
	return taskBesideDriver(p, isDriver, advice, suffixes)
}

func taskBesideDriver(p *problem.Problem, isDriver func(File) bool, advice string, suffixes []string) string {
	modules := SuppliedFiles(p, suffixes...)
	i := slices.IndexFunc(modules, isDriver)
	if i < 0 {
		return Task(p)
	}
	return "The problem supplies " + modules[i].Name + ", which has a main too. " + advice + "\n" + Task(p)
}
