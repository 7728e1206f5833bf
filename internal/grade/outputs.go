package grade

import (
	"context"
	"io"
	"os"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/class/gradebook"
	"github.com/judge/judge/internal/class/history"
	"github.com/judge/judge/internal/class/htmlreport"
)

// output is one file of the output folder.
type output struct {
	name  string
	write func(io.Writer) error
}

// writeOutputs replaces the files of the output folder. Unsaved has the entries that the history does not have yet.
func (g *Grading) writeOutputs(ctx context.Context, out *folder, unsaved []history.Entry) error {
	outputs := g.listOutputs(unsaved)
	err := g.forEach(ctx, len(outputs), func(_ context.Context, i int) error {
		return out.stage(outputs[i].name, outputs[i].write)
	})
	if err != nil {
		return err
	}
	if g.Class.IsFromPlatform() {
		if err := g.stageFeedbackZip(out); err != nil {
			return err
		}
	}
	return out.publish()
}

// listOutputs returns the files that can be written in any order.
func (g *Grading) listOutputs(unsaved []history.Entry) []output {
	c := g.Class
	outputs := []output{
		{ReportFile, func(w io.Writer) error { return htmlreport.WriteReport(w, c) }},
		{resultsFile, func(w io.Writer) error { return g.writeResults(w, unsaved) }},
		{gradesFile, func(w io.Writer) error { return gradebook.WriteGrades(w, c) }},
	}
	for _, s := range c.Students {
		write := func(w io.Writer) error { return htmlreport.WriteFeedback(w, c, s, g.request.Reveal) }
		outputs = append(outputs, output{feedbackFile(s), write})
	}
	for i, p := range c.Problems {
		if cases := MissingCases(c, i); cases != nil {
			write := func(w io.Writer) error { return writeMissingCases(w, cases) }
			outputs = append(outputs, output{MissingCasesFile(p.ID), write})
		}
	}
	if g.sheet != nil {
		outputs = append(outputs, output{gradebookFile, g.writeGradebook})
	}
	return outputs
}

func (g *Grading) writeGradebook(w io.Writer) error {
	warnings, err := g.sheet.Fill(w, g.Class, g.request.BeforePenalty)
	g.warn(warnings...)
	return err
}

// stageFeedbackZip copies the staged pages, which is quicker than making them again.
func (g *Grading) stageFeedbackZip(out *folder) error {
	copyPage := func(w io.Writer, s *class.Student) error {
		page, err := os.ReadFile(out.staged(feedbackFile(s)))
		if err != nil {
			return err
		}
		_, err = w.Write(page)
		return err
	}
	return out.stage(feedbackZip, func(w io.Writer) error { return gradebook.WriteFeedbackZip(w, g.Class, copyPage) })
}
