package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/mattn/go-isatty"

	"github.com/judge/judge/internal/cli/watch"
	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/language/builtin"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/text"
)

const clearScreen = "\x1b[H\x1b[2J"

// runOnEachSave judges until it is interrupted, which is its ordinary end.
func (r *runCommand) runOnEachSave(ctx context.Context, args []string) error {
	if r.junit.path != "" || r.gradescope != "" {
		return errors.New("--watch cannot go with --junit or --gradescope, which record one run")
	}
	specs := r.specPaths(args[0])
	languages := builtin.Languages()
	p, loadErr := r.loadProblem(args[0])
	// No save can mend a mistyped argument, so that gets the message of a plain run.
	if _, err := os.Stat(args[1]); err != nil || loadErr != nil && len(specs) == 0 {
		return r.run(ctx, args)
	}
	if loadErr == nil {
		if all, err := engine.CourseLanguages(p.Course); err == nil {
			languages = all
		}
		specs = append(specs, suitePaths(p)...)
	}
	config := watch.Config{
		Paths: append(specs, args[1]),
		// Other files, such as a log of this command, must not start a run.
		Matters: func(path string) bool {
			return slices.ContainsFunc(languages, func(l *language.Language) bool { return l.Uses(path) })
		},
	}
	err := r.withEngine(func(e *engine.Engine) error {
		config.Skip = e.CacheDir()
		return nil
	})
	if err != nil {
		return err
	}
	return judgeFailed(watch.Run(ctx, config, func(ctx context.Context) { r.runOnce(ctx, args) }))
}

// specPaths returns the file of a problem's spec, valid or not. A built-in problem has none.
func (r *runCommand) specPaths(argument string) []string {
	var paths []string
	if problem.IsSpecPath(argument) {
		paths = []string{argument}
	} else if course, err := r.openCourse(); err == nil && course.Dir != "" {
		paths = []string{course.Path("problems/" + argument + ".yaml"), course.Path("problems/" + argument + ".yml")}
	}
	return slices.DeleteFunc(paths, func(path string) bool {
		_, err := os.Stat(path)
		return err != nil
	})
}

// suitePaths returns the files of a problem's suites, which stand for the cases that other specs hold themselves.
func suitePaths(p *problem.Problem) (paths []string) {
	for _, suite := range p.Suites {
		for _, file := range suite.Files {
			paths = append(paths, p.Course.Path(file.Data.CoursePath()))
		}
	}
	return paths
}

// runOnce reads everything anew, and reports an error without ending the watch.
func (r *runCommand) runOnce(ctx context.Context, args []string) {
	if !r.json && isatty.IsTerminal(os.Stdout.Fd()) && os.Getenv("TERM") != "dumb" {
		fmt.Print(clearScreen)
	}
	err := r.run(ctx, args)
	if ctx.Err() != nil {
		return
	}
	if exit, ok := errors.AsType[*exitError](err); ok {
		err = exit.cause
	}
	if err != nil {
		complain(err)
	}
	fmt.Fprintf(os.Stderr, "\n[%s] Watching %s. Save to judge it again; Ctrl-C stops.\n",
		time.Now().Format(time.TimeOnly), text.Line(args[1]))
}
