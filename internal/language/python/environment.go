package python

import (
	"context"
	"slices"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
)

// packageEnv is for any process that loads packages. A pool of threads would not survive a fork, and its waiting
// threads would use up the time limit.
var packageEnv = []string{
	"OMP_NUM_THREADS=1", "OPENBLAS_NUM_THREADS=1", "MKL_NUM_THREADS=1", "BLIS_NUM_THREADS=1",
	"VECLIB_MAXIMUM_THREADS=1", "NUMEXPR_NUM_THREADS=1", "MPLBACKEND=Agg",
}

// environment returns the command that starts Python for a job, and the stage to run it in. What Equipment names can
// be imported there. So can the standard library, and nothing else.
func (i interpreter) environment(
	ctx context.Context, job language.Job,
) (python []string, stage language.Stage, err error) {
	stage = i.plainStage(job.Problem)
	hidesPackages := slices.Contains(job.Flags, "-S")
	if len(neededPackages(job.Problem)) == 0 {
		if !hidesPackages {
			stage.Readable = slices.Concat(stage.Readable, i.Packages)
		}
		return slices.Concat([]string{i.Executable, "-s", "-B"}, job.Flags), stage, nil
	}

	found, err := i.survey(ctx, job.Problem)
	if err != nil {
		return nil, stage, err
	}
	stage.Readable = slices.Concat(stage.Readable, found.readable(job.Problem))
	// Python runs the sitecustomize.py of this folder as it starts: see driver/judge_site.py.
	stage.Folders = map[string]string{"packages": found.dir}
	stage.Env = slices.Concat(stage.Env, packageEnv, []string{"PYTHONPATH={packages}"})
	if hidesPackages {
		stage.Env = append(stage.Env, "JUDGE_LISTED_ONLY=1")
	}
	python = []string{i.Launcher, "-B"}
	if found.UserBase == "" {
		python = append(python, "-s")
	} else {
		stage.Env = append(stage.Env, "PYTHONUSERBASE="+found.UserBase)
	}
	for _, flag := range job.Flags {
		// Each of these would keep Python from finding the packages.
		if !slices.Contains([]string{"-S", "-s", "-E", "-I"}, flag) {
			python = append(python, flag)
		}
	}
	return python, stage, nil
}

// plainStage is the stage of a problem that needs no packages.
func (i interpreter) plainStage(p *problem.Problem) language.Stage {
	stage := language.Stage{Readable: i.Readable, Env: []string{
		"PYTHONHASHSEED=0", "PYTHONUTF8=1",
		// Python refuses to print or read a number of more than 4,300 digits, to guard servers. Here a time limit does.
		"PYTHONINTMAXSTRDIGITS=0",
	}}
	if p.IgnorePrompts {
		stage.Env = append(stage.Env, "JUDGE_IGNORE_PROMPTS=1")
	}
	// A program that does not flush must stall here, as it would with any other partner.
	if p.Interactor != nil {
		stage.Env = append(stage.Env, "JUDGE_KEEP_BUFFERING=1")
	}
	if i.Libraries != "" {
		stage.Env = append(stage.Env, "LD_LIBRARY_PATH="+i.Libraries)
	}
	return stage
}

// preloadPackages makes a plan's interpreter load the problem's packages as it starts, before any limit applies, and
// allows for their memory. The plan's Run must have come from environment.
func (i interpreter) preloadPackages(ctx context.Context, p *problem.Problem, plan *language.Plan) error {
	if len(p.Packages) == 0 {
		return nil
	}
	found, err := i.survey(ctx, p)
	if err != nil {
		return err
	}
	plan.Run.Env = slices.Concat(plan.Run.Env, []string{"JUDGE_PRELOAD=1"})
	plan.Overhead = found.Memory
	return nil
}
