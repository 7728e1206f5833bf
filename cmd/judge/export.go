package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/server/catalog"
	"github.com/judge/judge/internal/server/contest"
	"github.com/judge/judge/internal/server/export"
	"github.com/judge/judge/internal/server/storage"
	"github.com/judge/judge/internal/util/text"
	"github.com/spf13/cobra"
)

type exportCommand struct {
	*settings
	data, out string
}

func newExportCommand(s *settings) *cobra.Command {
	c := &exportCommand{settings: s}
	command := &cobra.Command{
		Use:   "export ASSIGNMENT --data DIR -o OUT",
		Short: "Write an assignment's hand-ins and marks, for judge grade",
		Long: `Write the attempts that count to OUT/handins/, the students to OUT/roster.csv, and
the deadlines, times and manual marks to OUT/marks.yaml. From these, judge grade
gives the web judge's own grades.csv; the command to run is printed.

It works while the server runs, and finds the course as judge serve does.
OUT must be new or empty.`,
		Example: "  judge export week-3 --data /srv/judge -o week-3",
		Args:    exactArguments(1),
		RunE: func(command *cobra.Command, args []string) error {
			if c.data == "" || c.out == "" {
				return errors.New("usage: " + command.UseLine())
			}
			return c.run(command.Context(), args[0])
		},
	}
	command.Flags().StringVar(&c.data, "data", "", "the web judge's data `folder`")
	command.Flags().StringVarP(&c.out, "out", "o", "", "write into this `folder`")
	return command
}

func (c *exportCommand) run(ctx context.Context, id string) (err error) {
	if err := storage.Present(c.data); err != nil {
		return storageFailed(err)
	}
	course, err := c.loadCatalog(ctx)
	if err != nil {
		return err
	}
	event, err := findEvent(course, id)
	if err != nil {
		return err
	}
	db, err := storage.Open(c.data)
	if err != nil {
		return judgeFailed(err)
	}
	defer func() { err = cmp.Or(err, judgeFailed(db.Close())) }()
	summary, err := export.Write(db, course, event, c.out)
	if _, refused := errors.AsType[export.Refusal](err); refused {
		return err
	}
	if err != nil {
		return judgeFailed(err)
	}
	return c.show(event, summary)
}

func (c *exportCommand) loadCatalog(ctx context.Context) (*catalog.Catalog, error) {
	course, err := c.openCourse()
	if err != nil {
		return nil, err
	}
	tests := c.newLister()
	defer tests.close()
	list := func(p *problem.Problem) (*problem.Problem, error) { return tests.list(ctx, p) }
	return catalog.Load(course, c.data, list)
}

func findEvent(course *catalog.Catalog, id string) (*contest.Event, error) {
	if event := course.Event(id); event != nil {
		return event, nil
	}
	var ids []string
	for _, event := range course.Events {
		ids = append(ids, event.ID)
	}
	return nil, fmt.Errorf("there is no assignment %q%s; --course must name the course that is served",
		id, text.Suggest(id, ids))
}

// gradeWords returns the command that grades the export, when it is run in the same folder.
func (c *exportCommand) gradeWords(event *contest.Event) []string {
	within := func(name string) string {
		joined := filepath.Join(c.out, name)
		if strings.HasPrefix(joined, "-") {
			return "./" + joined // or else it would be taken for a flag
		}
		return joined
	}
	words := []string{
		"judge", "grade", strings.Join(event.Problems, ","), within(export.HandInsFolder),
		"--roster", within(export.RosterFile), "--marks", within(export.MarksFile), "--out", within("graded"),
	}
	if c.course != "" {
		words = append(words, "--course", c.course)
	}
	return words
}

func (c *exportCommand) show(event *contest.Event, summary export.Summary) error {
	words := c.gradeWords(event)
	if c.json {
		return printJSON(map[string]any{
			"dir": c.out, "students": summary.Students, "hand_ins": summary.HandIns, "command": words,
			"warnings": append([]string{}, summary.Warnings...),
		})
	}
	for _, warning := range summary.Warnings {
		fmt.Fprintln(os.Stderr, "warning:", warning)
	}
	for i, word := range words {
		words[i] = quoteForShell(word)
	}
	_, err := fmt.Printf("Exported %s of %s to %s. To grade them:\n\n    %s\n", text.Count(summary.HandIns, "hand-in"),
		text.Count(summary.Students, "student"), text.Line(c.out), text.Line(strings.Join(words, " ")))
	return judgeFailed(err)
}

func quoteForShell(word string) string {
	isSpecial := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_.,/", r)
	}
	if !strings.ContainsFunc(word, isSpecial) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
