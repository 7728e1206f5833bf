package main

import (
	"context"
	"errors"
	"sync"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
)

// lister finds the tests of problems' suites, for a command that has no other use for an engine.
// It starts one only if some problem needs it, and is safe for concurrent use.
type lister struct {
	start  func() (*engine.Engine, error)
	engine *engine.Engine
}

func (s *settings) newLister() *lister {
	l := &lister{}
	l.start = sync.OnceValues(func() (_ *engine.Engine, err error) {
		l.engine, err = s.newEngine()
		return l.engine, err
	})
	return l
}

// list is Engine.ListCheckedTests.
func (l *lister) list(ctx context.Context, p *problem.Problem) (*problem.Problem, error) {
	if len(p.Suites) == 0 {
		return p, nil
	}
	e, err := l.start()
	if err != nil {
		return nil, err
	}
	return e.ListCheckedTests(ctx, p)
}

func (l *lister) close() {
	if l.engine != nil {
		closeEngine(l.engine)
	}
}

// loadListed is loadProblem, with the tests of the problem's suites among its cases.
func (s *settings) loadListed(ctx context.Context, l *lister, argument string) (*problem.Problem, error) {
	p, err := s.loadProblem(argument)
	if err != nil {
		return nil, err
	}
	p, err = l.list(ctx, p)
	return p, blame(err)
}

// isMissing reports whether an error is the lack of a toolchain, a runner or a package.
func isMissing(err error) bool {
	_, missing := errors.AsType[*language.MissingError](err)
	return missing
}
