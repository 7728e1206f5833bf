package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/user"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/grade"
	"github.com/judge/judge/internal/server/web"
	"github.com/judge/judge/internal/util/text"
)

// publishPause is how long the marks must rest before the output folder's files are written again.
const publishPause = time.Second

type markCommand struct {
	*settings
	out, marker string
	listener    web.Listener
}

func newMarkCommand(s *settings) *cobra.Command {
	c := &markCommand{settings: s}
	var port uint16
	command := &cobra.Command{
		Use:   "mark --out DIR",
		Short: "Mark a graded class by hand, in the browser",
		Long: `Serve the marking pages for a folder that judge grade wrote, on this machine only.
Marks and comments are saved to its marks.yaml, and grades.csv, the feedback and
the gradebook follow them. Ctrl-C ends it.`,
		Example: `  judge mark --out graded
  judge mark --out graded --as ab12 --port 8090`,
		Args: exactArguments(0),
		RunE: func(command *cobra.Command, _ []string) error {
			c.listener.Address = fmt.Sprintf("127.0.0.1:%d", port)
			if err := c.check(); err != nil {
				return err
			}
			return s.withEngine(func(e *engine.Engine) error { return c.run(command.Context(), e) })
		},
	}
	flags := command.Flags()
	flags.StringVarP(&c.out, "out", "o", "", "mark the class that was graded into this `folder`")
	flags.StringVar(&c.marker, "as", "", "sign the marks with this `name` (default: your login)")
	flags.Uint16Var(&port, "port", 0, "listen on port `N` of 127.0.0.1 (default: any that is free)")
	return command
}

func (c *markCommand) check() error {
	if c.out == "" {
		return errors.New("--out must name a folder that judge grade wrote")
	}
	c.marker = strings.TrimSpace(cmp.Or(c.marker, loginName()))
	if c.marker == "" || c.marker != text.Line(c.marker) {
		return errors.New("--as must give the marker's name, on one line")
	}
	return nil
}

func loginName() string {
	if current, err := user.Current(); err == nil {
		return current.Username
	}
	return os.Getenv("USER")
}

func (c *markCommand) run(ctx context.Context, e *engine.Engine) error {
	warn := func(message string) { complain(errors.New(message)) }
	book, err := grade.OpenBook(ctx, e, grade.Request{Out: c.out, JudgeVersion: versionName(), Warn: warn})
	if err != nil {
		return gradingError(err)
	}
	err = c.serve(ctx, book)
	// Ctrl-C is the usual end, after which an error would be shown only as "interrupted".
	if err := book.Close(); err != nil {
		complain(err)
		return exitWith(exitJudgeFailed)
	}
	return err
}

func (c *markCommand) serve(ctx context.Context, book *grade.Book) error {
	if err := c.listener.Open(); err != nil {
		return fmt.Errorf("%w; choose another --port", err)
	}
	defer c.listener.Close()
	log := slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn}))
	server, secretPath := web.NewMarking(book, c.marker, log)
	if err := c.showAddress(c.listener.URL()+secretPath, book.MarksPath()); err != nil {
		return err
	}
	var publisher sync.WaitGroup
	defer publisher.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	publisher.Go(func() { book.KeepPublished(ctx, publishPause) })
	return judgeFailed(server.Serve(ctx, &c.listener))
}

// showAddress opens no browser, since other users of the machine could read the secret in its arguments.
func (c *markCommand) showAddress(address, marksPath string) error {
	if c.json {
		return printJSON(map[string]string{"url": address, "marks": marksPath, "marker": c.marker})
	}
	const format = "Open this address, and keep it to yourself:\n\n  %s\n\n" +
		"Marks are signed %s and saved to %s. Press Ctrl-C when you are done.\n"
	_, err := fmt.Printf(format, address, c.marker, text.Line(marksPath))
	return err
}
