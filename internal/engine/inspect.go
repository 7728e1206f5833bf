package engine

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/text"
)

// Findings is what is amiss with a problem, short of an error.
type Findings struct {
	Warnings []string
	// Skipped has a sentence for each of the problem's programs whose toolchain is missing.
	Skipped []string
}

// Inspect checks what loading a spec cannot: the languages that it names, that
// its programs build, and that every input is within the bounds and passes the
// validators. A fault in the course is a *UsageError.
func (e *Engine) Inspect(ctx context.Context, p *problem.Problem) (findings Findings, err error) {
	if findings.Warnings, err = e.CheckLanguages(p); err != nil {
		return findings, err
	}
	findings.Warnings = append(findings.Warnings, nodesThatSuitesLack(p)...)
	if err := p.CheckBounds(); err != nil {
		return findings, usageErrorf("%v", err)
	}
	inspect := func(spec *problem.Program, role string) error {
		t, err := e.buildTool(ctx, p, spec, role)
		switch {
		case isError[*language.MissingError](err):
			findings.Skipped = append(findings.Skipped, err.Error())
			return nil
		case t == nil:
			return err
		}
		defer t.close()
		if len(t.unused) > 0 {
			warning := fmt.Sprintf("%s: the %s is built from its source alone, and cannot read %s",
				spec.Position, role, text.Clip(strings.Join(t.unused, ", "), 200))
			findings.Warnings = append(findings.Warnings, warning)
		}
		if role == "validator" {
			return t.validateAll(ctx)
		}
		return nil
	}
	err = errors.Join(
		inspect(p.Checker, "checker"),
		inspect(p.Interactor, "interactor"),
		inspect(p.Generator, "generator"),
	)
	for _, validator := range p.Validators {
		err = errors.Join(err, inspect(validator, "validator"))
	}
	return findings, err
}

// nodesThatSuitesLack warns of a node that is supplied for a problem's calls, but not under its suites. A student who
// trusts the starter would fail every test, and a reference with a node of its own would not show that.
func nodesThatSuitesLack(p *problem.Problem) (warnings []string) {
	if len(p.Suites) == 0 || len(p.Starters) > 0 {
		return nil
	}
	for _, name := range language.NodeNames(p) {
		mentionsNode := func(module problem.File) bool {
			data, _ := module.Data.Bytes() // one that cannot be read fails the judging itself
			return bytes.Contains(data, []byte(name))
		}
		if !slices.ContainsFunc(p.Modules, mentionsNode) {
			warnings = append(warnings, fmt.Sprintf("%s is supplied for the calls of %s, but not for its suites; "+
				"define it in one of the problem's modules, or in a starter of your own", name, p.ID))
		}
	}
	return warnings
}
