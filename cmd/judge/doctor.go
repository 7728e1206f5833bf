package main

import (
	"context"
	"errors"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"github.com/judge/judge/internal/cli/terminal"
	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/engine/sandbox"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/parallel"
)

func newDoctorCommand(s *settings) *cobra.Command {
	return &cobra.Command{
		Use:   "doctor",
		Short: "Show the toolchains, the test runners and the isolation that this machine has",
		Long: `Show the level of isolation that this machine gives and how to get a stronger
one. Each toolchain that is found builds and runs a small program in the sandbox;
if one fails, the exit status is 3. For each test runner that is missing, it says
how to install it.`,
		Example: "  judge doctor\n  judge doctor --isolation landlock --json",
		Args:    exactArguments(0),
		RunE: func(command *cobra.Command, _ []string) error {
			return s.withEngine(func(e *engine.Engine) error {
				course, err := s.openCourse()
				if err != nil {
					return err
				}
				languages, err := e.Languages(course)
				if err != nil {
					return err
				}
				machine, status := examine(command.Context(), e, languages)
				if err := command.Context().Err(); err != nil {
					return err
				} else if s.json {
					return errors.Join(printJSON(machine), exitWith(status))
				}
				s.terminal().Machine(machine)
				return exitWith(status)
			})
		},
	}
}

// examine describes the machine, and returns the exit status too.
func examine(ctx context.Context, e *engine.Engine, languages []*language.Language) (terminal.Machine, int) {
	level := e.Host().Level()
	machine := terminal.Machine{
		Version: versionName(), Platform: runtime.GOOS + "/" + runtime.GOARCH, Jobs: e.Jobs(), Cache: e.CacheDir(),
		Isolation: string(level), Protection: level.Protection(), Stronger: []terminal.StrongerLevel{},
	}
	for _, stronger := range sandbox.Levels() {
		if cause := e.Host().Refusal(stronger); cause != nil {
			machine.Stronger = append(machine.Stronger, terminal.StrongerLevel{
				Isolation: string(stronger), Cause: cause.Error(), Advice: stronger.Advice(),
			})
		}
	}
	status := exitAccepted
	parallel.Each(ctx, len(languages), e.Jobs(),
		func(ctx context.Context, i int) terminal.Toolchain { return examineLanguage(ctx, e, languages[i]) },
		func(_ int, toolchain terminal.Toolchain) bool {
			machine.Toolchains = append(machine.Toolchains, toolchain)
			if toolchain.Status == "broken" {
				status = exitJudgeFailed
			}
			return true
		})
	machine.Runners = examineRunners(ctx, e, languages, machine.Toolchains)
	return machine, status
}

// examineRunners looks for each test runner, as the engine does before it runs a suite.
func examineRunners(
	ctx context.Context, e *engine.Engine, languages []*language.Language, toolchains []terminal.Toolchain,
) []terminal.Runner {
	runners := []terminal.Runner{}
	// The toolchains are in the order of the languages.
	for i, toolchain := range toolchains {
		for _, runner := range languages[i].Runners {
			found := terminal.Runner{Runner: runner.ID, Toolchain: toolchain}
			if toolchain.Status == "ok" {
				found.Toolchain = examineRunner(ctx, e, languages[i], runner.ID)
			} else {
				found.Message = "it needs " + languages[i].Name + ": " + toolchain.Message
			}
			runners = append(runners, found)
		}
	}
	return runners
}

func examineRunner(ctx context.Context, e *engine.Engine, l *language.Language, runner string) terminal.Toolchain {
	lookFor := func(files ...problem.File) terminal.Toolchain {
		p := problem.Plain("doctor")
		p.Suites = []*problem.Suite{{Runner: runner, Files: files}}
		version, err := e.ToolchainVersion(ctx, p, l)
		return describeToolchain(l, version, err)
	}
	found := lookFor()
	if runner != "junit" {
		return found
	}
	// JUnit 4 and 5 are installed apart. Either makes the runner usable, and the imports of a suite ask for one.
	var advice []string
	for _, class := range []string{"org.junit.Test", "org.junit.jupiter.api.Test"} {
		version := lookFor(problem.File{Name: "Tests.java", Data: problem.Literal("import " + class + ";")})
		if version.Status != "ok" {
			advice = append(advice, "for tests that import "+class+": "+version.Message)
		}
	}
	if advice != nil {
		found.Message = strings.Join(advice, "\n")
	}
	return found
}

func examineLanguage(ctx context.Context, e *engine.Engine, l *language.Language) terminal.Toolchain {
	toolchain, err := e.Toolchain(ctx, l)
	if err != nil {
		return describeToolchain(l, "", err)
	}
	return describeToolchain(l, toolchain.Version(), e.CheckLanguage(ctx, l))
}

func describeToolchain(l *language.Language, version string, err error) terminal.Toolchain {
	found := terminal.Toolchain{Language: l.ID, Status: "ok", Version: version}
	if missing, ok := errors.AsType[*language.MissingError](err); ok {
		found.Status = "missing"
		found.Message = missing.Advice
	} else if err != nil {
		found.Status = "broken"
		found.Message = err.Error()
	}
	return found
}
