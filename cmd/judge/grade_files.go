package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/class/gradebook"
	"github.com/judge/judge/internal/class/htmlreport"
	"github.com/judge/judge/internal/class/policy"
	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/grade"
	"github.com/judge/judge/internal/grade/handin"
	"github.com/judge/judge/internal/util/parallel"
)

// gradeInputs is what the instructor's files say, beyond who is in the class.
type gradeInputs struct {
	sheet *gradebook.Sheet
	plan  *policy.Plan
}

func warn(warnings []string) {
	for _, warning := range warnings {
		complain(errors.New(warning))
	}
}

// readInputs reads and checks every file before anything is judged, and fills in the students.
func (g *gradeCommand) readInputs(e *engine.Engine, c *class.Class, download string) (in gradeInputs, err error) {
	options := handin.Options{Problems: c.Problems, Skip: g.out}
	for _, p := range c.Problems {
		if _, err := e.CheckLanguages(p); err != nil {
			return in, err
		}
	}
	if options.Languages, err = e.Languages(c.Problems[0].Course); err != nil {
		return in, err
	}
	if g.gradebook != "" {
		if g.out != "" && sameFile(g.gradebook, filepath.Join(g.out, "gradebook.csv")) {
			return in, fmt.Errorf("%s is where the filled-in copy goes; give the export another name", g.gradebook)
		}
		if in.sheet, err = gradebook.OpenSheet(g.gradebook, g.column); err != nil {
			return in, err
		}
		options.Roster = in.sheet.People()
	}
	if g.roster != "" {
		if options.Roster, err = gradebook.ReadRoster(g.roster); err != nil {
			return in, err
		} else if in.sheet != nil {
			options.Roster = in.sheet.Join(options.Roster)
		}
	}
	if options.Scratch, err = os.MkdirTemp(e.Scratch(), "hand-ins-"); err != nil {
		return in, judgeFailed(err)
	}
	var warnings []string
	if c.Students, warnings, err = handin.Read(download, options); err != nil {
		return in, err
	}
	warn(warnings)
	in.plan, err = g.readPolicy(c, in.sheet)
	return in, err
}

func sameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

func (g *gradeCommand) readPolicy(c *class.Class, sheet *gradebook.Sheet) (*policy.Plan, error) {
	var ids []string
	for _, p := range c.Problems {
		others, _ := p.Course.IDs() // a file may also have marks for problems that are not graded now
		ids = slices.Concat(ids, others, []string{p.ID})
	}
	rules := &policy.Policy{}
	path, err := g.marksFile()
	if err == nil && path != "" {
		rules, err = policy.Read(path, ids)
	}
	if err != nil {
		return nil, err
	}
	source := g.times
	if source == "" && rules.HasDeadline() && sheet != nil && sheet.Platform() == class.Moodle {
		source = g.gradebook
	}
	var times map[string]time.Time
	if source != "" && (!rules.HasDeadline() || rules.Zone == nil) {
		return nil, fmt.Errorf("the times in %s need a deadline and a timezone, in the file of --marks", source)
	} else if source != "" {
		if times, err = gradebook.ReadTimes(source, rules.Zone); err != nil {
			return nil, err
		}
	}
	for _, path := range []string{g.gradebook, g.times} {
		if source != "" && path != "" && rules.Extensions == nil {
			if rules.Extensions, err = gradebook.ReadExtensions(path, rules.Zone); err != nil {
				return nil, err
			}
		}
	}
	return rules.For(c, times)
}

// marksFile returns the file of deadlines and manual marks, or "" if there is none.
func (g *gradeCommand) marksFile() (found string, err error) {
	if g.marks != "" || g.out == "" {
		return g.marks, nil
	}
	for _, name := range []string{"marks.yaml", "marks.yml"} {
		path := filepath.Join(g.out, name)
		if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
			continue
		} else if found != "" {
			return "", fmt.Errorf("%s has both marks.yaml and marks.yml; keep one", g.out)
		}
		found = path
	}
	return found, nil
}

func (g *gradeCommand) writeOutputs(ctx context.Context, folder *grade.Folder, grader *grade.Grader, changes grade.Changes, sheet *gradebook.Sheet) (err error) {
	c := grader.Class
	type output struct {
		name  string
		write func(io.Writer) error
	}
	outputs := []output{
		{"report.html", func(w io.Writer) error { return htmlreport.WriteReport(w, c) }},
		{"results.json", func(w io.Writer) error { return grader.WriteResults(w, changes.Entries) }},
		{"grades.csv", func(w io.Writer) error { return gradebook.WriteGrades(w, c) }},
	}
	for _, s := range c.Students {
		outputs = append(outputs, output{grade.FeedbackFile(s), func(w io.Writer) error { return htmlreport.WriteFeedback(w, c, s, g.reveal) }})
	}
	for i, p := range c.Problems {
		if cases := grade.MissingCases(c, i); cases != nil {
			outputs = append(outputs, output{grade.MissingCasesFile(p.ID), func(w io.Writer) error { return grade.WriteMissingCases(w, cases) }})
		}
	}
	if sheet != nil {
		outputs = append(outputs, output{"gradebook.csv", func(w io.Writer) error {
			warnings, err := sheet.Fill(w, c, g.beforePenalty)
			warn(warnings)
			return err
		}})
	}
	parallel.Each(ctx, len(outputs), grader.Engine.Jobs(),
		func(_ context.Context, i int) error { return folder.Stage(outputs[i].name, outputs[i].write) },
		func(_ int, failure error) bool {
			err = failure
			return err == nil
		})
	if err = cmp.Or(ctx.Err(), err); err == nil && slices.ContainsFunc(c.Students, func(s *class.Student) bool { return s.Origin.Platform != "" }) {
		err = folder.Stage("feedback.zip", func(w io.Writer) error {
			return gradebook.WriteFeedbackZip(w, c, func(s *class.Student) ([]byte, error) { return os.ReadFile(folder.Staged(grade.FeedbackFile(s))) })
		})
	}
	if err != nil {
		return err
	}
	return folder.Publish()
}
