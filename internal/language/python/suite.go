package python

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/judge/judge/internal/language"
)

// docstringsFolder holds the instructor's copies of the student's files. The build leaves only their docstrings there.
const docstringsFolder = "docstrings/"

func runners() []language.Runner {
	return []language.Runner{
		{ID: "unittest", IsOwnTest: isOwnTest},
		{ID: "doctest", IsOwnTest: isOwnTest},
		{ID: "pytest", IsOwnTest: isOwnTest},
	}
}

// PlanSuite lays the suite and the submission in the work folder, and starts judge_suite.py there.
func (i interpreter) PlanSuite(ctx context.Context, job language.SuiteJob) (*language.Plan, error) {
	python, stage, err := i.environment(ctx, job.Job)
	if err != nil {
		return nil, err
	}
	job.Files = withJupyterNames(job.Files)
	layout, files := layOutSuite(job)
	files["suite.json"], err = json.Marshal(layout)
	if err != nil {
		return nil, err
	}
	plan := i.planSuiteBuild(python, stage, files, nil)
	// The driver checks the syntax, which saves a sandbox. Only docstrings need a build.
	if len(layout.Copies) == 0 {
		plan.Build = language.Stage{}
	}
	if err := addSuiteDriver(plan, job.Runner); err != nil {
		return nil, err
	}
	plan.Run = stage
	plan.Run.Commands = [][]string{slices.Concat(python, []string{"{program}/judge_suite.py"})}
	return plan, i.preloadPackages(ctx, job.Problem, plan)
}

// PlanAlone checks the syntax of each of the student's files.
func (i interpreter) PlanAlone(ctx context.Context, job language.Job) (*language.Plan, error) {
	python, stage, err := i.environment(ctx, job)
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	var checked []string
	for _, file := range job.Files {
		files[language.WorkFolder+importableName(file.Name)] = file.Data
		checked = append(checked, importableName(file.Name))
	}
	plan := i.planSuiteBuild(python, stage, files, checked)
	return plan, addDriverFiles(plan, "suite_build")
}

// planSuiteBuild gives a plan whose build is judge_suite_build.py. It fails if a checked file has a syntax error.
func (i interpreter) planSuiteBuild(
	python []string, stage language.Stage, files map[string][]byte, checked []string,
) *language.Plan {
	// The build needs no packages, and starts faster without them.
	command := slices.Concat(python, []string{"-S", "{program}/judge_suite_build.py"})
	for _, name := range checked {
		command = append(command, "{program}/"+language.WorkFolder+name)
	}
	stage.Commands = [][]string{command}
	return &language.Plan{
		Files:    files,
		Build:    stage,
		Names:    map[string]string{docstringsFolder: ""},
		Identity: language.Identify(i.Release, i.Executable),
	}
}

func addSuiteDriver(plan *language.Plan, runner string) error {
	return addDriverFiles(plan, runner, "suite", "suite_buffer", "suite_build", "suite_docstrings", "suite_events",
		"suite_failure", "suite_guard", "suite_layout", "suite_sides")
}

// addDriverFiles adds the files driver/judge_NAME.py to a plan.
func addDriverFiles(plan *language.Plan, names ...string) error {
	for _, name := range names {
		file := "judge_" + name + ".py"
		source, err := driverSources.ReadFile("driver/" + file)
		if err != nil {
			return fmt.Errorf("there is no driver for %s: %w", name, err)
		}
		plan.Files[file] = source
	}
	return nil
}
