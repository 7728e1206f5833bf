package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/cli/terminal"
	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/grade"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/text"
)

type gradeCommand struct {
	*settings
	request       grade.Request
	dryRun, trust bool
}

func newGradeCommand(s *settings) *cobra.Command {
	g := &gradeCommand{settings: s}
	command := &cobra.Command{
		Use:   "grade PROBLEM[,PROBLEM...] SUBMISSIONS --out DIR",
		Short: "Grade a class, from its download to the gradebook",
		Long: `Grade every student in a folder or a zip, such as a download from Canvas,
Moodle, Blackboard or Brightspace.
The output folder gets grades.csv, report.html, results.json and a feedback page
for each student. Run it again after any change or interruption: it judges only
what is new, and says whose marks moved.`,
		Example: `  judge grade sum,median submissions.zip --dry-run
  judge grade sum,median submissions.zip --out graded --roster roster.csv
  judge grade sum submissions.zip --out graded --gradebook export.csv --marks marks.yaml`,
		Args:              exactArguments(2),
		ValidArgsFunction: s.completeProblem,
		RunE: func(command *cobra.Command, args []string) error {
			if err := g.completeRequest(args[0], args[1]); err != nil {
				return err
			}
			return s.withEngine(func(e *engine.Engine) error { return g.run(command.Context(), e) })
		},
	}
	flags := command.Flags()
	flags.StringVarP(&g.request.Out, "out", "o", "", "write the results into this `folder`")
	flags.StringVar(&g.request.Roster, "roster", "", "take names and ids from this CSV `file`")
	flags.StringVar(&g.request.Gradebook, "gradebook", "", "fill in this Canvas export or Moodle worksheet `file`")
	flags.StringVar(&g.request.Column, "column", "", "the `name` of the assignment in Canvas's export")
	flags.BoolVar(&g.request.BeforePenalty, "before-penalty", false, "leave the late penalty out of the gradebook")
	flags.StringVar(&g.request.Marks, "marks", "",
		"take the deadline and manual marks from this `file` (default: marks.yaml in the output folder)")
	flags.StringVar(&g.request.Times, "times", "", "take the times of the hand-ins from this CSV `file`")
	flags.StringVar(&g.request.Afresh, "student", "", "judge the work of the student with this `id` afresh")
	flags.BoolVar(&g.dryRun, "dry-run", false, "show how files match students and problems, and judge nothing")
	flags.BoolVar(&g.request.Reveal, "reveal", false, "show hidden cases in the students' feedback")
	flags.BoolVar(&g.request.Counterexamples, "counterexamples", false,
		"give each student the smallest input that fails, and try the accepted ones too")
	flags.BoolVar(&g.trust, "trust-submissions", false,
		"grade even where submissions can read the answers and your files")
	return command
}

// completeRequest adds the arguments to what the flags have set, and checks that the flags go together.
func (g *gradeCommand) completeRequest(problemNames, download string) error {
	request := &g.request
	for name := range strings.SplitSeq(problemNames, ",") {
		p, err := g.loadProblem(name)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(request.Problems, func(other *problem.Problem) bool { return other.ID == p.ID }) {
			return fmt.Errorf("%s is named twice", p.ID)
		}
		request.Problems = append(request.Problems, p)
	}
	if request.Out == "" && !g.dryRun {
		return errors.New("--out must name a folder for the results")
	}
	if request.Gradebook == "" && (request.Column != "" || request.BeforePenalty) {
		return errors.New("--column and --before-penalty need --gradebook")
	}
	request.Download = download
	request.JudgeVersion = versionName()
	request.Warn = func(message string) { complain(errors.New(message)) }
	request.NewProgress = newProgress
	return nil
}

func (g *gradeCommand) run(ctx context.Context, e *engine.Engine) error {
	if err := g.refuseLimits(e, g.trust || g.dryRun); err != nil {
		return err
	}
	grading, err := grade.Prepare(e, g.request)
	if err != nil {
		return gradingError(err)
	}
	if g.dryRun {
		return g.showMatches(grading.Class)
	}
	summary, err := grading.Run(ctx)
	if err != nil {
		return gradingError(err)
	}
	if err := g.showSummary(grading.Class, summary); err != nil {
		return err
	}
	if len(summary.JudgeErrors) > 0 {
		causes := strings.Join(summary.JudgeErrors, "\n")
		return judgeFailed(fmt.Errorf("some marks are empty; mend this and grade again:\n%s", causes))
	}
	return nil
}

// gradingError gives an error of package grade its exit status.
func gradingError(err error) error {
	if _, isFailure := errors.AsType[*grade.Failure](err); isFailure {
		return judgeFailed(err)
	}
	return err
}

func (g *gradeCommand) showMatches(c *class.Class) error {
	if g.json {
		return printJSON(map[string]any{"students": terminal.NewMatches(c)})
	}
	g.terminal().Matching(c)
	return nil
}

func (g *gradeCommand) showSummary(c *class.Class, summary grade.Summary) error {
	if g.json {
		return printSummaryJSON(c, summary)
	}
	screen := g.terminal()
	screen.Class(c)
	for _, move := range summary.Moves {
		screen.Moved(move.Student, move.ID, move.Problem, move.From, move.To, move.Why)
	}
	for i, p := range c.Problems {
		if len(grade.MissingCases(c, i)) > 0 {
			file := filepath.Join(g.request.Out, grade.MissingCasesFile(p.ID))
			folder := p.Course.Path("cases/" + p.ID)
			screen.Warning(fmt.Sprintf("To catch those, copy %s into %s and grade again.", file, folder))
		}
	}
	if summary.Waiting > 0 {
		const format = "Waiting for a marker: %s. To give them, run: judge mark --out %s"
		screen.Warning(fmt.Sprintf(format, text.Count(summary.Waiting, "mark"), shellWord(g.request.Out)))
	}
	screen.Graded(len(c.Students), summary.Judged, summary.Rescored, filepath.Join(g.request.Out, grade.ReportFile))
	return nil
}

// printSummaryJSON gives an empty list as [], and never as null.
func printSummaryJSON(c *class.Class, summary grade.Summary) error {
	identical := map[string][][]string{}
	for i, p := range c.Problems {
		identical[p.ID] = append([][]string{}, terminal.Identical(c, i)...)
	}
	fields := map[string]any{
		"students":  len(c.Students),
		"judged":    summary.Judged,
		"rescored":  summary.Rescored,
		"moved":     append([]grade.Move{}, summary.Moves...),
		"identical": identical,
	}
	if summary.Waiting > 0 {
		fields["waiting"] = summary.Waiting
	}
	return printJSON(fields)
}
