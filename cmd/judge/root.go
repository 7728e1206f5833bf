package main

import (
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/judge/judge/internal/engine/sandbox"
)

// version is set by the release script.
var version string

func versionName() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version
	}
	return "devel"
}

const maxJobs = 1024

// settings holds the flags that every command takes.
type settings struct {
	course, color, isolation string
	json                     bool
	jobs                     int
	// hide has folders that a command keeps from the sandboxes.
	hide []string
	// oneOff and starting are those of engine.Config.
	oneOff   bool
	starting sandbox.Starting
}

func newRootCommand() *cobra.Command {
	s := &settings{}
	root := &cobra.Command{
		Use:   "judge",
		Short: "Judge solutions to programming problems",
		Long: `judge runs a solution on a problem's cases, in a sandbox and under limits on
time and memory, and explains each failure.

Problems come from a course: a folder with specs in problems/. That is the one
named by --course, else the current folder or the nearest above it that is one,
else the practice problems built into this program.

Exit status: 0 accepted, 1 not accepted, 2 wrong usage or an invalid spec,
3 the judge failed or a toolchain is missing.`,
		Example: `  judge list                          the problems
  judge show itemized-list            one statement, with its samples
  judge run itemized-list mine.py     judge a solution
  judge verify                        check a course's specs and references`,
		Version:           versionName(),
		SilenceErrors:     true,
		SilenceUsage:      true,
		PersistentPreRunE: func(*cobra.Command, []string) error { return s.check() },
	}
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %q", err, command.CommandPath()+" --help")
	})
	flags := root.PersistentFlags()
	flags.StringVar(&s.course, "course", "", "use the course in this `folder`")
	flags.BoolVar(&s.json, "json", false, "print JSON")
	flags.IntVarP(&s.jobs, "jobs", "j", 0, "run `N` programs at once (default: the number of CPUs)")
	flags.StringVar(&s.color, "color", "auto", "`when` to use colour: auto, always or never")
	flags.StringVar(&s.isolation, "isolation", "auto", "sandbox `level`: auto, full, namespaces, landlock or limits")
	group := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title})
		for _, command := range commands {
			command.GroupID = title
			root.AddCommand(command)
		}
	}
	group("Solving problems:",
		newListCommand(s), newShowCommand(s), newInitCommand(s), newRunCommand(s),
		newStressCommand(s), newSubmitCommand(s), newDoctorCommand(s))
	group("Writing problems:",
		newNewCommand(s), newAnswersCommand(s), newVerifyCommand(s), newAuditCommand(s),
		newPackCommand(s), newImportCommand(s), newSchemaCommand())
	group("Teaching a class:", newGradeCommand(s), newMarkCommand(s), newSimilarCommand(s), newAutograderCommand(s))
	group("Running the web judge:",
		newServeCommand(s), newWorkerCommand(s), newUserCommand(s), newExportCommand(s), newBackupCommand(s))
	return root
}

func (s *settings) check() error {
	switch {
	case !slices.Contains([]string{"auto", "always", "never"}, s.color):
		return fmt.Errorf("--color must be auto, always or never, not %q", s.color)
	case s.isolation != "auto" && !slices.Contains(sandbox.Levels(), sandbox.Level(s.isolation)):
		return fmt.Errorf("--isolation must be auto, full, namespaces, landlock or limits, not %q", s.isolation)
	case s.jobs < 0 || s.jobs > maxJobs:
		return fmt.Errorf("--jobs must be from 1 to %d", maxJobs)
	}
	return nil
}

// exactArguments is cobra.ExactArgs with the usage in its message.
func exactArguments(n int) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if len(args) != n {
			return errors.New("usage: " + command.UseLine())
		}
		return nil
	}
}
