package engine

import (
	"context"
	"slices"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
)

func (a *candidate) suiteToolchain() (language.SuiteToolchain, error) {
	toolchain, hasRunners := a.toolchain.(language.SuiteToolchain)
	if !hasRunners {
		return nil, usageErrorf("%s: the course's own %s cannot run suites",
			a.job.Problem.Suites[0].Position, a.language.ID)
	}
	return toolchain, nil
}

func (a *candidate) buildSuite(
	ctx context.Context, job language.SuiteJob, ownNames map[string]string,
) (*program, error) {
	toolchain, err := a.suiteToolchain()
	if err != nil {
		return nil, err
	}
	// The work folder holds the files, and perhaps what the build makes of them.
	const perFile = 64 << 10
	room := largestCase(&problem.Problem{Cases: []*problem.Case{&job.Problem.Blank}})
	for _, file := range slices.Concat(job.SuiteFiles, job.Files, job.Modules) {
		room += 2 * (int64(len(file.Data)) + perFile)
	}
	return a.buildBlamed(ctx, room, func() (*language.Plan, error) {
		plan, err := toolchain.PlanSuite(ctx, job)
		if err == nil {
			showOwnNames(plan, job, ownNames)
		}
		return plan, withOwnName(err, ownNames)
	})
}

// buildBlamed is buildFrom, where a compile error stands only if the toolchain is sound.
func (a *candidate) buildBlamed(ctx context.Context, room int64, makePlan language.Planner) (*program, error) {
	built, err := a.engine.buildFrom(ctx, a.job.Problem, a.language, room, makePlan)
	if isError[*compilerError](err) {
		if canaryErr := a.engine.checkCanary(ctx, a.language, true); canaryErr != nil {
			return nil, canaryErr
		}
	}
	return built, err
}

// compileAlone returns the compile error that a submission has without any tests, or nil.
func (a *candidate) compileAlone(ctx context.Context) error {
	toolchain, err := a.suiteToolchain()
	if err != nil {
		return err
	}
	job := a.job
	files, ownNames, err := a.placeFiles(job.Problem.Suites[0].Runner)
	if err != nil {
		return err
	}
	job.Files = files
	built, err := a.buildBlamed(ctx, 0, func() (*language.Plan, error) {
		plan, err := toolchain.PlanAlone(ctx, job)
		if err == nil {
			showOwnNames(plan, language.SuiteJob{Job: job}, ownNames)
			plan.Run.Commands = [][]string{nil} // it is never run
		}
		return plan, withOwnName(err, ownNames)
	})
	if err == nil {
		built.close()
	}
	return err
}
