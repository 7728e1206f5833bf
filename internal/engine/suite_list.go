package engine

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/cache"
)

// testsFile holds the names of a suite's tests, in the cache.
const testsFile = "tests.json"

// ListTests returns a problem with a case for each test of its suites. Where the spec does not name them, they are the
// tests that the accepted reference passes. The list is kept in the cache.
//
// A faulty suite is a *UsageError, which may quote hidden tests. A missing runner is a *language.MissingError.
func (e *Engine) ListTests(ctx context.Context, p *problem.Problem) (*problem.Problem, error) {
	if !p.LacksTests() {
		return p, nil
	}
	reference, name, err := e.examineReference(ctx, p)
	if err != nil {
		return nil, err
	}
	names := p.TestNames()
	for i, suite := range p.Suites {
		if names[i] != nil {
			continue
		}
		names[i], err = reference.cachedTests(ctx, suite)
		if isError[*language.SourceError](err) {
			return nil, faultySuite(suite, name, err)
		}
		if err != nil {
			return nil, err
		}
	}
	listed, err := p.WithTests(names)
	if err != nil {
		return nil, &UsageError{Message: err.Error(), forStudents: faultyTests}
	}
	return listed, nil
}

const faultyTests = "the problem's tests are faulty; judge verify tells its author why"

func faultySuite(suite *problem.Suite, reference string, cause error) error {
	indented := strings.ReplaceAll(strings.TrimRight(cause.Error(), "\n"), "\n", "\n  ")
	message := fmt.Sprintf("%s: the suite does not work with the accepted reference %s:\n  %s",
		suite.Position, reference, indented)
	return &UsageError{Message: message, forStudents: faultyTests}
}

// examineReference reads the first accepted reference, and returns its name too.
func (e *Engine) examineReference(ctx context.Context, p *problem.Problem) (*candidate, string, error) {
	references, err := p.References()
	if err != nil {
		return nil, "", usageErrorf("%v", err)
	}
	if len(references) == 0 || references[0].Expected != string(result.AC) {
		return nil, "", usageErrorf("%s: the tests of a suite are those that the accepted reference passes, and there "+
			"is none; put a right solution in %s", p.Suites[0].Position, p.Course.Path(path.Join("reference",
			p.ID))+"/")
	}
	reference := references[0]
	name := p.Course.Path(reference.Name)
	s, err := submission.OpenFS(p.Course.FS, reference.Name, name)
	if err != nil {
		return nil, "", usageErrorf("%v", err)
	}
	a, err := e.examine(ctx, p, s, reference.Language, &result.Overall{})
	usage, isUsage := errors.AsType[*UsageError](err)
	if isError[*language.SourceError](err) || isUsage && usage.ofHandIn {
		return nil, "", faultySuite(p.Suites[0], name, err)
	}
	return a, name, err
}

// cachedTests returns the names of a suite's tests. A *language.SourceError says that the suite is faulty.
func (a *candidate) cachedTests(ctx context.Context, suite *problem.Suite) (names []string, err error) {
	job, ownNames, err := a.suiteJob(suite)
	if err != nil {
		return nil, err
	}
	key, err := a.suiteKey(job, "tests")
	if err != nil {
		return nil, err
	}
	stored, err := a.engine.store.Build(key, func(dir string) error {
		names, err := a.findTests(ctx, job, ownNames)
		if err != nil {
			return err
		}
		data, _ := json.Marshal(names) // it holds only strings
		return cache.WriteFile(filepath.Join(dir, testsFile), bytes.NewReader(data))
	})
	if err != nil {
		return nil, err
	}
	defer stored.Release()
	data, err := os.ReadFile(filepath.Join(stored.Dir, testsFile))
	if err != nil {
		return nil, err
	}
	err = json.Unmarshal(data, &names)
	return names, err
}

// suiteKey is the key in the cache for something that a run of a suite finds out. It stands for all that the run
// depends on, the judge's own drivers included.
func (a *candidate) suiteKey(job language.SuiteJob, finding string) (string, error) {
	p := job.Problem
	judge, _ := os.Executable() // without it, the key only lasts longer
	setting := fmt.Sprintf("%q %q %q %q %v", language.Identify(a.version, judge), job.Runner, job.Flags,
		p.Solution, p.Limits)
	parts := [][]byte{[]byte(finding), []byte(setting)}
	for _, files := range [][]language.File{job.SuiteFiles, job.Files, job.Modules} {
		parts = append(parts, fmt.Append(nil, len(files)))
		for _, file := range files {
			parts = append(parts, []byte(file.Name), file.Data)
		}
	}
	for _, file := range p.Blank.Files {
		data, err := file.Data.Bytes()
		if err != nil {
			return "", err
		}
		parts = append(parts, []byte(file.Name), data)
	}
	return cache.Key(parts...), nil
}

// findTests runs a suite twice, since a name that changes between runs would fail every student.
func (a *candidate) findTests(
	ctx context.Context, job language.SuiteJob, ownNames map[string]string,
) ([]string, error) {
	built, err := a.buildSuite(ctx, job, ownNames)
	if err != nil {
		return nil, err
	}
	defer built.close()
	first, err := built.runToList(ctx)
	if err != nil {
		return nil, err
	}
	second, err := built.runToList(ctx)
	if err != nil {
		return nil, err
	}
	names, err := steadyTests(first, second)
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		if built.isTooSlow(first.byName[name]) && built.isTooSlow(second.byName[name]) {
			return nil, language.Reject("The test %s takes longer than the time limit of %v, and so would fail every "+
				"student. Raise time under limits.", name, built.limits.Time)
		}
	}
	return names, nil
}

// isTooSlow reports whether a test would have been TLE. While tests are listed, they have more time than a case.
func (p *program) isTooSlow(t *testRun) bool {
	return t.used.CPU > p.limits.Time || t.charged.Wall > wallLimit(p.limits)
}

// runToList runs a whole suite, in which nothing may fail.
func (p *program) runToList(ctx context.Context) (*runnerProcess, error) {
	process, err := p.runUnharmed(ctx, nil, nil, p.limits.Total)
	if err != nil {
		return nil, err
	}
	s := p.newSuiteRun(&problem.Suite{})
	reject := func(t *testRun, outcome result.Case) error {
		outcome.Message = strings.ReplaceAll(outcome.Message, outsideTheTest, "")
		return language.Reject("%s  %s\n%s", outcome.Verdict, t.name, outcome.Plain())
	}
	for _, t := range process.ended {
		if t.end.Outcome != language.TestPassed && t.end.Outcome != language.TestSkipped {
			return nil, reject(t, s.explainEnd(process, t))
		}
	}
	// A runner may well end with a status of its own, once its tests are over.
	t := process.current()
	neverBegan := len(process.ended) == 0 && !process.last.OK()
	if t != process.outside || process.last.Breaches != 0 || process.last.Signal != 0 || neverBegan {
		return nil, reject(t, s.explainDeath(ctx, process, t))
	}
	return process, nil
}

// steadyTests returns the tests that passed in two runs. Where those within a group differ, the group is one test.
func steadyTests(first, second *runnerProcess) (names []string, err error) {
	whole := map[string]bool{}
	for _, pair := range [][2]*runnerProcess{{first, second}, {second, first}} {
		for _, t := range pair[0].started {
			other := pair[1].byName[t.name]
			if other != nil && hasPassed(t) == hasPassed(other) {
				continue
			}
			if t.parent == nil {
				return nil, language.Reject("The test %s passed in only one of two runs. "+
					"Give each test a name that does not depend on chance or on the time.", t.name)
			}
			whole[t.parent.name] = true
		}
	}
	for _, t := range first.started {
		isFolded := false
		for outer := t.parent; outer != nil; outer = outer.parent {
			isFolded = isFolded || whole[outer.name]
		}
		// A skip within a case fails it, and this one could not be told from a student's.
		if isFolded && !hasPassed(t) {
			return nil, language.Reject("The test %s is skipped, among tests that differ from run to run. "+
				"Give each test a name that does not depend on chance or on the time.", t.name)
		}
		if !isFolded && hasPassed(t) && (!t.hasChildren || whole[t.name]) {
			names = append(names, t.name)
		}
	}
	if len(names) == 0 {
		return nil, language.Reject("The runner found no test in it that is not skipped.")
	}
	return names, nil
}

func hasPassed(t *testRun) bool { return t.end != nil && t.end.Outcome == language.TestPassed }
