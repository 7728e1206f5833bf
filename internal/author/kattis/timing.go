package kattis

import (
	"context"
	"errors"
	"fmt"
	"math"
	"path"
	"slices"
	"time"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/text"
)

// trialLimit is the time limit while the real one is not known.
const trialLimit = 60 * time.Second

// timing turns the slowest run into a time limit.
type timing struct{ multiplier, resolution float64 }

func (t timing) limit(slowest float64) float64 {
	const noise = 1e-9
	steps := max(1, math.Ceil(slowest*t.multiplier/t.resolution-noise))
	return math.Round(steps*t.resolution*1e6) / 1e6
}

func (im *importer) readTiming() {
	if im.legacy {
		im.timing = timing{im.limits.positive("time_multiplier", 5), 1}
	} else {
		im.timing.multiplier = im.limits.section("time_multipliers").positive("ac_to_time_limit", 2)
		im.timing.resolution = im.limits.positive("time_resolution", 1)
	}
	im.useStatedLimit("problem.yaml", im.limits.positive("time_limit", 0))
	im.useStatedLimit(timeLimitFile, im.readTimeLimitFile())
	im.useStatedLimit(domjudgeFile, im.domjudge.positive("timelimit", 0))
	if im.TimeLimit > 0 {
		im.setTimeLimit(im.TimeLimit.Seconds(), "--time-limit")
	}
}

// useStatedLimit takes the limit in a file, unless that is 0 or an earlier file had one.
func (im *importer) useStatedLimit(file string, seconds float64) {
	switch {
	case seconds == 0 || im.TimeLimit > 0:
	case im.report.TimeLimit == 0:
		im.setTimeLimit(seconds, file)
	case seconds != im.report.TimeLimit:
		im.warn(file, "its time limit of %vs is not used, since %s states %vs",
			seconds, im.report.TimeLimitFrom, im.report.TimeLimit)
	}
}

func (im *importer) setTimeLimit(seconds float64, from string) {
	im.spec.Limits.Time = text.Number(seconds) + "s"
	im.report.TimeLimit = seconds
	im.report.TimeLimitFrom = from
}

// deriveTimeLimit runs the submissions that must not be too slow.
func (im *importer) deriveTimeLimit(ctx context.Context, e *engine.Engine, p *problem.Problem) error {
	slowest, slowestName := -1.0, ""
	failure := errors.New("none is in a language that the judge has")
	for _, ref := range im.references {
		if len(ref.timed) == 0 {
			continue
		}
		name := "submissions/" + ref.name
		r, err := im.run(ctx, e, p, ref)
		if err != nil {
			return err
		}
		seconds, fault := ref.slowestRun(r)
		switch {
		case r.Verdict == result.JE && !r.MissingToolchain:
			return JudgeError{fmt.Errorf("%s: %s: %s", im.Package, name, r.Message)}
		case r.MissingToolchain:
			fault = r.Message
			failure = JudgeError{errors.New(r.Message)}
		case fault != "":
			failure = fmt.Errorf("%s %s", name, fault)
		case seconds > slowest:
			slowest, slowestName = seconds, name
		}
		if fault != "" {
			im.warn(name, "not used for the time limit: %s", fault)
		}
	}
	if slowest < 0 {
		return fmt.Errorf("%s has no time limit, and no submission gives one (%w); set it with --time-limit",
			im.Package, failure)
	}
	from := fmt.Sprintf("%v × the %.3fs of %s, rounded up", im.timing.multiplier, slowest, slowestName)
	im.setTimeLimit(im.timing.limit(slowest), from)
	return nil
}

func (im *importer) run(
	ctx context.Context, e *engine.Engine, p *problem.Problem, ref *reference,
) (*result.Result, error) {
	if im.OnTiming != nil {
		im.OnTiming("submissions/" + ref.name)
	}
	s, err := submission.OpenFS(p.Course.FS, path.Join("reference", im.ID, ref.name), ref.name)
	if err != nil {
		return nil, err
	}
	// One that may be too slow elsewhere runs only where it must not be.
	trial := *p
	if im.spec.Limits.Time == "" {
		trial.Limits.Time = trialLimit
	}
	trial.Cases = slices.DeleteFunc(slices.Clone(p.Cases), func(c *problem.Case) bool {
		return !slices.ContainsFunc(ref.timed, func(rule problem.Rule) bool { return rule.Covers(c.Name) })
	})
	return e.Judge(ctx, &trial, s, engine.Options{Language: ref.Language, SkipAfterLimit: true})
}

// slowestRun returns the time of the slowest case, or why the result says nothing of the limit.
func (ref *reference) slowestRun(r *result.Result) (seconds float64, fault string) {
	if r.Verdict == result.CE {
		return 0, "does not compile"
	}
	for _, c := range r.Cases {
		forbids := func(rule problem.Rule) bool {
			return rule.Covers(c.Name) && len(rule.Permitted) > 0 && !slices.Contains(rule.Permitted, string(c.Verdict))
		}
		if c.Verdict != result.Skip && slices.ContainsFunc(ref.Rules, forbids) {
			return 0, fmt.Sprintf("gets %s on %s", c.Verdict, c.Name)
		}
		seconds = max(seconds, c.CPUMs/1000)
	}
	return seconds, ""
}
