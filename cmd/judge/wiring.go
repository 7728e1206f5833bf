package main

import (
	"encoding/json"
	"errors"
	"os"

	"github.com/fatih/color"
	"github.com/mattn/go-isatty"
	"github.com/spf13/cobra"

	"github.com/judge/judge/internal/cli/terminal"
	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/engine/sandbox"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/bundled"
)

func (s *settings) openCourse() (*problem.Course, error) {
	if s.course != "" {
		return problem.OpenCourse(s.course)
	}
	if course := problem.FindCourse(); course != nil {
		return course, nil
	}
	return bundled.Course(), nil
}

// courseToWrite returns the folder that a new problem goes into. The current folder will do if it is in no course.
func (s *settings) courseToWrite() string {
	if s.course != "" {
		return s.course
	}
	if course := problem.FindCourse(); course != nil {
		return course.Dir
	}
	return "."
}

// loadProblem takes an id, or the path of a spec. Edits that are made while the command runs do not reach the problem.
func (s *settings) loadProblem(argument string) (*problem.Problem, error) {
	p, err := s.readProblem(argument)
	if err != nil {
		return nil, err
	}
	return p.Freeze(), nil
}

func (s *settings) readProblem(argument string) (*problem.Problem, error) {
	if problem.IsSpecPath(argument) {
		return problem.LoadFile(argument)
	}
	course, err := s.openCourse()
	if err != nil {
		return nil, err
	}
	return course.Load(argument)
}

// completeProblem offers the course's ids as the first argument, and files after it.
func (s *settings) completeProblem(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	course, err := s.openCourse()
	if err != nil || len(args) > 0 {
		return nil, cobra.ShellCompDirectiveDefault
	}
	ids, _ := course.IDs()
	return ids, cobra.ShellCompDirectiveNoFileComp
}

// withEngine calls use with an engine, and closes it afterwards.
func (s *settings) withEngine(use func(*engine.Engine) error) error {
	e, err := s.newEngine()
	if err != nil {
		return judgeFailed(err)
	}
	defer closeEngine(e)
	return use(e)
}

func (s *settings) newEngine() (*engine.Engine, error) {
	config := engine.Config{Jobs: s.jobs, Hide: s.hide, OneOff: s.oneOff, Starting: s.starting}
	if s.isolation != "auto" {
		config.Isolation = sandbox.Level(s.isolation)
	}
	return engine.New(config)
}

func closeEngine(e *engine.Engine) {
	if err := e.Close(); err != nil {
		complain(err) // the verdicts stand, and the next run clears what is left
	}
}

func (s *settings) terminal() *terminal.Terminal {
	// The library's default takes in NO_COLOR, TERM=dumb and whether stdout is a terminal.
	return terminal.New(os.Stdout, s.color == "always" || s.color == "auto" && !color.NoColor)
}

func newProgress() func(done, total int) {
	return terminal.NewProgress(os.Stderr, isatty.IsTerminal(os.Stderr.Fd()))
}

func printJSON(v any) error {
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return judgeFailed(encoder.Encode(v))
}

// junitFile is where --junit writes. It is created first, so that a bad path does not cost a whole run.
type junitFile struct {
	terminal.JUnit
	path string
}

func (j *junitFile) addFlag(command *cobra.Command) {
	command.Flags().StringVar(&j.path, "junit", "", "also write the results to this `file`, as JUnit XML")
}

func (j *junitFile) save() error {
	if j.path == "" {
		return nil
	}
	file, err := os.Create(j.path)
	if err != nil {
		return err
	}
	return errors.Join(j.Write(file), file.Close())
}
