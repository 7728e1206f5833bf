package engine

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/language/usage"
	"github.com/judge/judge/internal/language/usage/reader"
)

// outlinesFile is where a toolchain that reads source itself leaves what it found.
const outlinesFile = "outlines.json"

// outlinePlanner is a toolchain that reads source itself, in the sandbox.
type outlinePlanner interface {
	PlanOutline(files []language.File, output string) (*language.Plan, error)
}

// checkRules returns a *language.SourceError if the submission breaks the problem's forbid or require.
func (a *candidate) checkRules(ctx context.Context) error {
	p := a.job.Problem
	if p.SourceRules.IsEmpty() {
		return nil
	}
	outlines, err := a.outlines(ctx, a.withoutSuitesFiles())
	if err != nil {
		return err
	}
	faults := usage.Check(p, a.language.ID, outlines)
	if len(faults) == 0 {
		return nil
	}
	return language.Reject("%s", locate(a.job.Files, strings.Join(faults, "\n")))
}

func (a *candidate) outlines(ctx context.Context, files []language.File) (outlines []*usage.Outline, err error) {
	planner, readsItself := a.toolchain.(outlinePlanner)
	if !readsItself {
		return reader.Outlines(a.language.ID, files), nil
	}
	makePlan := func() (*language.Plan, error) { return planner.PlanOutline(files, outlinesFile) }
	_, built, err := a.engine.buildOnce(ctx, a.job.Problem, makePlan, nil)
	for try := 1; err != nil && deservesAnotherBuild(err, a.language, try) && ctx.Err() == nil; try++ {
		pauseAfter(ctx, try)
		_, built, err = a.engine.buildOnce(ctx, a.job.Problem, makePlan, nil)
	}
	if isError[*compilerError](err) {
		// Not wrapped: the reader takes any source, so its failure must not pass for the student's.
		return nil, fmt.Errorf("the submission could not be checked against forbid and require: %v", err.Error())
	}
	if err != nil {
		return nil, err
	}
	defer built.Release()
	data, err := os.ReadFile(filepath.Join(built.Dir, outlinesFile))
	if err != nil {
		return nil, err
	}
	err = json.Unmarshal(data, &outlines)
	return outlines, err
}
