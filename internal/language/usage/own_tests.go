package usage

import (
	"path"
	"slices"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
)

// leaveOutTests drops the uses in the student's own tests, which may well check a sort against the library's. A file
// counts whatever its name if it is part of the solution, or if the solution takes something from it.
func (f *finder) leaveOutTests(p *problem.Problem, files []*Outline) {
	waiting := f.solutionFiles(p, files)
	if len(waiting) == 0 {
		return
	}
	byStem := map[string][]*Outline{}
	for _, file := range files {
		stem := strings.TrimSuffix(path.Base(file.File), path.Ext(file.File))
		byStem[stem] = append(byStem[stem], file)
	}
	counts := map[*Outline]bool{}
	for len(waiting) > 0 {
		file := waiting[0]
		waiting = waiting[1:]
		if counts[file] {
			continue
		}
		counts[file] = true
		for reached := range f.reaches[file] {
			waiting = append(waiting, reached)
		}
		for _, stem := range file.OwnImports {
			waiting = append(waiting, byStem[stem]...)
			delete(byStem, stem)
		}
	}
	f.uses = slices.DeleteFunc(f.uses, func(u use) bool { return !counts[u.file] })
}

// solutionFiles returns the files that are not tests, and any that look like tests but alone have what is asked for.
func (f *finder) solutionFiles(p *problem.Problem, files []*Outline) []*Outline {
	solution := slices.DeleteFunc(slices.Clone(files), func(file *Outline) bool {
		return isTest(file) && path.Base(file.File) != path.Base(p.Solution)
	})
	var wanted [][]string
	for _, function := range p.Functions {
		wanted = append(wanted, p.Names(function))
	}
	if len(p.Functions) == 0 && len(p.Suites) == 0 && f.sharesTopLevel { // a script needs no main
		wanted = [][]string{{"main"}}
	}
	for _, names := range wanted {
		definesIt := func(file *Outline) bool {
			isIt := func(d Definition) bool { return slices.Contains(names, d.Name) }
			return slices.ContainsFunc(file.Definitions, isIt)
		}
		if slices.ContainsFunc(solution, definesIt) {
			continue
		}
		for _, file := range files {
			if definesIt(file) {
				solution = append(solution, file)
			}
		}
	}
	return solution
}

func isTest(file *Outline) bool {
	name := path.Base(file.File)
	isJUnit := slices.ContainsFunc(file.Imports, func(imported Import) bool {
		return strings.HasPrefix(imported.Path, "org.junit") || strings.HasPrefix(imported.Path, "org.testng")
	})
	return isJUnit || language.IsTest(language.File{Name: name})
}
