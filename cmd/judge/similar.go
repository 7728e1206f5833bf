package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/judge/judge/internal/class/htmlreport"
	"github.com/judge/judge/internal/class/similar"
	"github.com/judge/judge/internal/cli/terminal"
	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/grade"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/text"
	"github.com/spf13/cobra"
)

// explainedPairs is how many pairs get their evidence, in JSON and on the page.
const explainedPairs = 100

type similarCommand struct {
	*settings
	roster, graded, page string
	archives             []string
	least                float64
}

func newSimilarCommand(s *settings) *cobra.Command {
	c := &similarCommand{settings: s}
	command := &cobra.Command{
		Use:   "similar PROBLEM SUBMISSIONS",
		Short: "Show which hand-ins are alike, with the evidence",
		Long: `Rank the pairs of hand-ins in a folder or a zip by how much code they share.
New names, comments, layout, the order of functions and dead code make no
difference. Starters, and what much of the class has in common, do not count.
Nothing is run, no mark changes, and nothing leaves this machine.`,
		Example: `  judge similar median submissions.zip -o similar.html
  judge similar median submissions.zip --archive last-year.zip --graded graded`,
		Args:              exactArguments(2),
		ValidArgsFunction: s.completeProblem,
		RunE: func(_ *cobra.Command, args []string) error {
			if !(c.least >= 0 && c.least <= 1) {
				return fmt.Errorf("--min-score is from 0 to 1, not %v", c.least)
			}
			suffix := strings.ToLower(filepath.Ext(c.page))
			if c.page != "" && suffix != ".html" && suffix != ".htm" {
				return fmt.Errorf("%s: --out names a page, so it must end in .html", c.page)
			}
			p, err := s.loadProblem(args[0])
			if err != nil {
				return err
			}
			return s.withEngine(func(e *engine.Engine) error { return c.run(e, p, args[1]) })
		},
	}
	flags := command.Flags()
	flags.StringArrayVar(&c.archives, "archive", nil,
		"compare with the source in this `folder` or zip too, such as earlier years' (may be repeated)")
	flags.Float64Var(&c.least, "min-score", similar.LeastScore, "list the pairs from this `score` on; 0 lists all")
	flags.StringVar(&c.roster, "roster", "", "take names and ids from this CSV `file`")
	flags.StringVar(&c.graded, "graded", "", "compare the wrong answers in this `folder`, which judge grade wrote")
	flags.StringVarP(&c.page, "out", "o", "", "write a page with the programs side by side to this `file`")
	return command
}

func (c *similarCommand) run(e *engine.Engine, p *problem.Problem, download string) error {
	works, err := c.readWorks(e, p, download)
	if err != nil {
		return err
	}
	findings, err := similar.Find(p, works, c.least, explainedPairs)
	if err != nil {
		return err
	}
	if c.page != "" {
		if err := c.writePage(p, findings); err != nil {
			return err
		}
	}
	if c.json {
		return printJSON(terminal.NewAlike(findings))
	}
	c.terminal().Similar(findings, c.least)
	if c.page != "" {
		fmt.Println("The programs are side by side in " + text.Line(c.page) + ".")
	} else if len(findings.Pairs) > 0 {
		fmt.Println("To see the programs side by side, add -o similar.html.")
	}
	return nil
}

func (c *similarCommand) readWorks(e *engine.Engine, p *problem.Problem, download string) ([]similar.Work, error) {
	warn := func(message string) { complain(errors.New(message)) }
	request := grade.Request{Problems: []*problem.Problem{p}, Download: download, Roster: c.roster, Warn: warn}
	grading, err := grade.Prepare(e, request)
	if err != nil {
		return nil, gradingError(err)
	}
	if c.graded != "" {
		unjudged, err := grade.AddResults(grading.Class, c.graded)
		if err != nil {
			return nil, err
		}
		if unjudged > 0 {
			warn(fmt.Sprintf("%s has no result for %s; grade again to compare their answers too",
				c.graded, text.Count(unjudged, "hand-in")))
		}
	}
	works := similar.WorksOf(grading.Class, 0)
	for _, archive := range c.archives {
		archived, hadDownload, err := similar.ReadArchive(archive, download)
		if err != nil {
			return nil, fmt.Errorf("--archive %w", err)
		}
		if hadDownload {
			warn(fmt.Sprintf("%s is left out of the archive %s, since it is the hand-ins", download, archive))
		}
		works = append(works, archived...)
	}
	return works, nil
}

func (c *similarCommand) writePage(p *problem.Problem, findings *similar.Findings) error {
	var page bytes.Buffer
	if err := htmlreport.WriteSimilar(&page, p, findings); err != nil {
		return judgeFailed(err)
	}
	return os.WriteFile(c.page, page.Bytes(), 0o600)
}
