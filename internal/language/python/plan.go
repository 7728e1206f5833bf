package python

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/judge/judge/internal/language"
)

func (i interpreter) Plan(ctx context.Context, job language.Job) (*language.Plan, error) {
	p := job.Problem
	driver, err := i.driverFiles(ctx, p)
	if err != nil {
		return nil, err
	}
	plan := &language.Plan{
		Files:    driver,
		Names:    map[string]string{"source/": ""},
		Identity: language.Identify(i.Release, i.Executable),
	}
	driverModule, files, hasDriver := findDriverModule(job)
	entries, err := findEntries(p, files)
	if hasDriver {
		entries = []string{driverModule.Name}
		plan.Names["source/"+files[0].Name] = job.Files[0].Name
	} else if err != nil {
		return nil, err
	}
	stored := func(name string) string {
		if !hasDriver && len(files) == 1 && name == files[0].Name {
			// Its own name could be random.py, and hide the module that it imports.
			plan.Names["source/__solution__.py"] = name
			return "source/__solution__.py"
		}
		if !hasDriver && isNotebook(files, name) {
			// Jupyter cannot import a notebook, so pandas.ipynb must not hide pandas.
			unimportable := path.Join("source", path.Dir(name), "__notebook__"+path.Base(name))
			plan.Names[unimportable] = name
			return unimportable
		}
		return "source/" + strings.TrimSuffix(name, path.Ext(name)) + ".py"
	}
	for _, file := range slices.Concat(withJupyterNames(files), job.Modules) {
		plan.Files[stored(file.Name)] = file.Data
	}
	for i, entry := range entries {
		entries[i] = "{program}/" + stored(entry)
	}

	python, stage, err := i.environment(ctx, job)
	if err != nil {
		return nil, err
	}
	plan.Build, plan.Run = stage, stage
	plan.Build.Commands = [][]string{slices.Concat(python, []string{"{program}/judge_build.pyc"}, entries)}
	run := entries
	if i.CanServe {
		plan.Server = slices.Concat(python, []string{"{program}/judge_server.pyc"})
	} else {
		run = slices.Concat(python, []string{"{program}/judge_driver.pyc"}, run)
	}
	plan.Run.Commands = [][]string{run}
	return plan, i.preloadPackages(ctx, p, plan)
}
