package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	_ "time/tzdata" // a deadline's zone must not depend on the machine

	"github.com/spf13/cobra"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/cli/terminal"
	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/grade"
	"github.com/judge/judge/internal/grade/resultsdb"
)

type gradeCommand struct {
	*settings
	out, roster, gradebook, column, times, marks, student string
	dryRun, reveal, beforePenalty, trust, counterexamples bool
}

func newGradeCommand(s *settings) *cobra.Command {
	g := &gradeCommand{settings: s}
	command := &cobra.Command{
		Use:   "grade PROBLEM[,PROBLEM...] SUBMISSIONS --out DIR",
		Short: "Grade a class, from its download to the gradebook",
		Long: `Grade every student in a folder or a zip, such as Canvas's or Moodle's download.
The output folder gets grades.csv, report.html, results.json and a feedback page
for each student. Run it again after any change or interruption: it judges only
what is new, and says whose marks moved.`,
		Example: `  judge grade sum,median submissions.zip --dry-run
  judge grade sum,median submissions.zip --out graded --roster roster.csv
  judge grade sum submissions.zip --out graded --gradebook export.csv --marks marks.yaml`,
		Args:              exactArguments(2),
		ValidArgsFunction: s.completeProblem,
		RunE: func(command *cobra.Command, args []string) error {
			c := &class.Class{}
			for name := range strings.SplitSeq(args[0], ",") {
				p, err := s.loadProblem(name)
				if err != nil {
					return err
				}
				for _, other := range c.Problems {
					if other.ID == p.ID {
						return fmt.Errorf("%s is named twice", p.ID)
					}
				}
				c.Problems = append(c.Problems, p)
			}
			if g.out == "" && !g.dryRun {
				return errors.New("--out must name a folder for the results")
			} else if sameFile(g.out, args[1]) {
				return fmt.Errorf("%s is the download itself; give --out another folder", g.out)
			} else if g.gradebook == "" && (g.column != "" || g.beforePenalty) {
				return errors.New("--column and --before-penalty need --gradebook")
			}
			return s.withEngine(func(e *engine.Engine) error { return g.run(command.Context(), e, c, args[1]) })
		},
	}
	flags := command.Flags()
	flags.StringVarP(&g.out, "out", "o", "", "write the results into this `folder`")
	flags.StringVar(&g.roster, "roster", "", "take names and ids from this CSV `file`")
	flags.StringVar(&g.gradebook, "gradebook", "", "fill in this Canvas export or Moodle worksheet `file`")
	flags.StringVar(&g.column, "column", "", "the `name` of the assignment in Canvas's export")
	flags.BoolVar(&g.beforePenalty, "before-penalty", false, "leave the late penalty out of the gradebook")
	flags.StringVar(&g.marks, "marks", "", "take the deadline and manual marks from this `file` (default: marks.yaml in the output folder)")
	flags.StringVar(&g.times, "times", "", "take the times of the hand-ins from this CSV `file`")
	flags.StringVar(&g.student, "student", "", "judge the work of the student with this `id` afresh")
	flags.BoolVar(&g.dryRun, "dry-run", false, "show how files match students and problems, and judge nothing")
	flags.BoolVar(&g.reveal, "reveal", false, "show hidden cases in the students' feedback")
	flags.BoolVar(&g.counterexamples, "counterexamples", false, "give each student the smallest input that fails, and try the accepted ones too")
	flags.BoolVar(&g.trust, "trust-submissions", false, "grade even where submissions can read the answers and your files")
	return command
}

func (g *gradeCommand) run(ctx context.Context, e *engine.Engine, c *class.Class, download string) (err error) {
	if err := g.refuseLimits(e, g.trust || g.dryRun); err != nil {
		return err
	}
	in, err := g.readInputs(e, c, download)
	if err != nil {
		return err
	} else if g.dryRun && g.json {
		return printJSON(map[string]any{"students": terminal.NewMatches(c)})
	} else if g.dryRun {
		g.terminal().Matching(c)
		return nil
	}
	grader := &grade.Grader{Engine: e, Class: c, Progress: newProgress()}
	if g.student != "" {
		if grader.Afresh, err = c.Find(g.student); err != nil {
			return err
		}
	}
	oracles, err := g.openOracles(ctx, e, c)
	defer oracles.close()
	if err != nil {
		return err
	}
	folder, err := grade.OpenFolder(g.out)
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, judgeFailed(folder.Close())) }()
	if grader.Store, err = resultsdb.Open(folder.Path(grade.DatabaseFile)); err != nil {
		return judgeFailed(err)
	}
	defer func() { err = cmp.Or(err, judgeFailed(grader.Store.Close())) }()
	judged, err := grader.Judge(ctx)
	if err != nil {
		return judgeFailed(err)
	}
	oracles.search(ctx, grader)
	in.plan.Apply()
	changes, err := grader.Changes(versionName())
	if err == nil {
		err = g.writeOutputs(ctx, folder, grader, changes, in.sheet)
	}
	if err == nil {
		err = grader.Store.Append(changes.Entries)
	}
	if err != nil {
		return judgeFailed(err)
	}
	return cmp.Or(g.summarise(c, judged, changes.Moves, folder.Path("report.html")), explainJudgeErrors(c))
}

func (g *gradeCommand) summarise(c *class.Class, judged int, moves []grade.Move, reportFile string) error {
	if g.json {
		identical := map[string][][]string{}
		for i, p := range c.Problems {
			identical[p.ID] = append([][]string{}, terminal.Identical(c, i)...)
		}
		return printJSON(map[string]any{"students": len(c.Students), "judged": judged, "moved": append([]grade.Move{}, moves...), "identical": identical})
	}
	terminal := g.terminal()
	terminal.Class(c)
	for _, move := range moves {
		terminal.Moved(move.Student, move.ID, move.Problem, move.From, move.To, move.Why)
	}
	for i, p := range c.Problems {
		if len(grade.MissingCases(c, i)) > 0 {
			terminal.Warning(fmt.Sprintf("To catch those, copy %s into %s and grade again.",
				filepath.Join(g.out, grade.MissingCasesFile(p.ID)), p.Course.Path("cases/"+p.ID)))
		}
	}
	terminal.Graded(len(c.Students), judged, reportFile)
	return nil
}

// explainJudgeErrors gives each cause of a mark that is still empty, once.
func explainJudgeErrors(c *class.Class) error {
	var causes []string
	for _, s := range c.Students {
		for _, mark := range s.Marks {
			if mark.Verdict != result.JE || mark.Score != nil {
				continue
			}
			r, err := c.Result(mark)
			if err != nil {
				return judgeFailed(err)
			} else if !slices.Contains(causes, r.Message) {
				causes = append(causes, r.Message)
			}
		}
	}
	if len(causes) == 0 {
		return nil
	}
	return judgeFailed(fmt.Errorf("some marks are empty; mend this and grade again:\n%s", strings.Join(causes, "\n")))
}
