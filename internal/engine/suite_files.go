package engine

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
)

// suiteJob returns a submission with a suite's files. It also gives the student's name for each file that was moved.
func (a *candidate) suiteJob(suite *problem.Suite) (job language.SuiteJob, ownNames map[string]string, err error) {
	job = language.SuiteJob{Job: a.job, Runner: suite.Runner}
	for _, file := range suite.Files {
		data, err := file.Data.Bytes()
		if err != nil {
			return job, nil, err
		}
		if a.language.Owns(file.Name) {
			data = a.language.Source(data)
		}
		job.SuiteFiles = append(job.SuiteFiles, language.File{Name: file.Name, Data: data})
	}
	if job.Files, ownNames, err = a.placeFiles(suite.Runner); err != nil {
		return job, nil, err
	}
	job.Files = slices.DeleteFunc(job.Files, func(f language.File) bool { return isReplaced(job, f) })
	if len(job.Files) == 0 {
		return job, nil, language.Reject("%s has the name of a file that comes with the tests. "+
			"Hand in the solution, under another name.", a.job.Files[0].Name)
	}
	return job, ownNames, nil
}

// isReplaced reports whether one of the instructor's files takes the place of a student's.
func isReplaced(job language.SuiteJob, own language.File) bool {
	solution := job.Problem.Solution
	if own.Name == solution || solution == "" && job.Runner == "doctest" {
		return false // a doctest suite has the instructor's copy of the solution's file, for its docstrings
	}
	sameName := func(f language.File) bool { return strings.EqualFold(f.Name, own.Name) }
	return slices.ContainsFunc(job.SuiteFiles, sameName) || slices.ContainsFunc(job.Modules, sameName)
}

// withoutSuitesFiles returns the student's files, less those that a suite replaces. A student who hands in the folder
// that they were given has not written those.
func (a *candidate) withoutSuitesFiles() []language.File {
	files := slices.Clone(a.job.Files)
	for _, suite := range a.job.Problem.Suites {
		job, ownNames, err := a.suiteJob(suite)
		if err != nil {
			continue // it comes again when the suite is judged
		}
		placed, _, _ := a.placeFiles(suite.Runner) // suiteJob has done the same
		for _, file := range placed {
			if isReplaced(job, file) {
				name := cmp.Or(ownNames[file.Name], file.Name)
				files = slices.DeleteFunc(files, func(f language.File) bool { return f.Name == name })
			}
		}
	}
	return files
}

// placeFiles leaves out the student's own tests, and moves the other files to where the suite looks for them.
func (a *candidate) placeFiles(runnerID string) (files []language.File, ownNames map[string]string, err error) {
	files = a.withoutOwnTests(runnerID)
	solution := a.job.Problem.Solution
	ownNames = map[string]string{}
	if solution == "" {
		return files, ownNames, nil
	}
	main, err := a.findSolution(files)
	if err != nil {
		return nil, nil, err
	}
	// The other files move along with it, as when the student has put them all in a folder.
	from, to := differingFolders(main, solution)
	var placed []language.File
	for _, file := range files {
		name := solution
		if file.Name != main {
			rest, isWithin := strings.CutPrefix(file.Name, from)
			name = to + rest
			if !isWithin || strings.EqualFold(name, solution) {
				continue
			}
		}
		if name != file.Name {
			ownNames[name] = file.Name
		}
		placed = append(placed, language.File{Name: name, Data: file.Data})
	}
	return placed, ownNames, nil
}

// withoutOwnTests keeps a single source file whatever it is called, since it must then be the solution.
func (a *candidate) withoutOwnTests(runnerID string) []language.File {
	files := slices.Clone(a.job.Files)
	i := slices.IndexFunc(a.language.Runners, func(r language.Runner) bool { return r.ID == runnerID })
	if len(files) == 1 || i < 0 {
		return files
	}
	isOwnTest := a.language.Runners[i].IsOwnTest
	return slices.DeleteFunc(files, func(f language.File) bool {
		return f.Name != a.job.Problem.Solution && isOwnTest(f)
	})
}

// findSolution returns the name of the student's file that the spec's solution stands for. It never guesses.
func (a *candidate) findSolution(files []language.File) (string, error) {
	solution := a.job.Problem.Solution
	if len(a.job.Files) == 1 {
		return files[0].Name, nil
	}
	for _, isIt := range []func(name string) bool{
		func(name string) bool { return name == solution },
		func(name string) bool { return strings.HasSuffix(name, "/"+solution) },
		func(name string) bool { return strings.EqualFold(path.Base(name), path.Base(solution)) },
		a.language.Owns,
	} {
		found := slices.DeleteFunc(slices.Clone(files), func(f language.File) bool { return !isIt(f.Name) })
		if len(found) == 1 {
			return found[0].Name, nil
		}
		if len(found) > 1 {
			return "", language.Reject("Both %s and %s could be the solution. Call the right one %s, "+
				"or hand it in alone.", found[0].Name, found[1].Name, solution)
		}
	}
	return "", language.Reject("The folder has only tests, and the solution %s is missing.", solution)
}

// differingFolders returns the folders of two paths, less the innermost ones that they share. Each ends in a slash,
// or is empty.
func differingFolders(a, b string) (aFolder, bFolder string) {
	a, b = path.Dir(a), path.Dir(b)
	for a != "." && b != "." && path.Base(a) == path.Base(b) {
		a, b = path.Dir(a), path.Dir(b)
	}
	return strings.TrimPrefix(a+"/", "./"), strings.TrimPrefix(b+"/", "./")
}

// showOwnNames makes what is shown of a suite's plan use the student's names for the files that were moved.
func showOwnNames(plan *language.Plan, job language.SuiteJob, ownNames map[string]string) {
	if plan.Names == nil {
		plan.Names = map[string]string{}
	}
	for stored, name := range plan.Names {
		if own, wasMoved := ownNames[name]; wasMoved {
			plan.Names[stored] = own
		}
	}
	plan.Names[language.WorkFolder] = ""
	for placed, own := range ownNames {
		plan.Names[placed] = own
		plan.Names[language.WorkFolder+placed] = own
		// The name test_wallet.py must not change along with wallet.py.
		for _, other := range slices.Concat(job.SuiteFiles, job.Modules, job.Files) {
			if _, isNamed := plan.Names[other.Name]; !isNamed && strings.Contains(other.Name, placed) {
				plan.Names[other.Name] = other.Name
			}
		}
	}
}

// withOwnName does the same for a refusal that came before there was a plan, if it starts with a file's name.
func withOwnName(err error, ownNames map[string]string) error {
	if !isError[*language.SourceError](err) {
		return err
	}
	placed, rest, _ := strings.Cut(err.Error(), ":")
	if own, wasMoved := ownNames[placed]; wasMoved {
		return language.Reject("%s:%s", own, rest)
	}
	return err
}
