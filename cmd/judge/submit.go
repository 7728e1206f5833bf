package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/judge/judge/internal/cli/apiclient"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/util/text"
)

type submitCommand struct {
	*settings
	server, token, tokenFile, language string
	noWait, samples                    bool
}

func newSubmitCommand(s *settings) *cobra.Command {
	c := &submitCommand{settings: s}
	command := &cobra.Command{
		Use:   "submit PROBLEM FILE|FOLDER",
		Short: "Send a solution to a web judge, and wait for its verdict",
		Long: `Send a solution to a web judge, and print its verdicts as judge run does.

The API token comes from --token, --token-file or $JUDGE_TOKEN. Other users of
this machine can see a flag's value, so prefer the last two.`,
		Example: `  judge submit itemized-list mine.py --server https://judge.example.edu --token-file ~/.judge-token
  export JUDGE_SERVER=https://judge.example.edu JUDGE_TOKEN=…
  judge submit press-your-luck ./solution/ --no-wait`,
		Args:              exactArguments(2),
		ValidArgsFunction: s.completeProblem,
		RunE: func(command *cobra.Command, args []string) error {
			return c.run(command.Context(), args[0], args[1])
		},
	}
	flags := command.Flags()
	flags.StringVar(&c.server, "server", "", "the web judge's `URL` (default: $JUDGE_SERVER)")
	flags.StringVar(&c.token, "token", "", "the API `token` (default: $JUDGE_TOKEN)")
	flags.StringVar(&c.tokenFile, "token-file", "", "read the API token from the last line of this `file`")
	flags.StringVarP(&c.language, "language", "l", "", "the `language`, where the file's name does not tell")
	flags.BoolVar(&c.noWait, "no-wait", false, "print the submission's number, and do not wait")
	flags.BoolVar(&c.samples, "samples", false, "only try the samples, which takes no attempt")
	command.MarkFlagsMutuallyExclusive("token", "token-file")
	command.MarkFlagsMutuallyExclusive("samples", "no-wait")
	return command
}

func (c *submitCommand) connect() (*apiclient.Client, error) {
	server := cmp.Or(c.server, os.Getenv("JUDGE_SERVER"))
	token := cmp.Or(c.token, os.Getenv("JUDGE_TOKEN"))
	if c.tokenFile != "" {
		file, err := os.Open(c.tokenFile)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		data, err := io.ReadAll(io.LimitReader(file, 64<<10))
		if err != nil {
			return nil, err
		}
		lines := strings.TrimSpace(string(text.Decode(data)))
		if token = lines[strings.LastIndex(lines, "\n")+1:]; token == "" {
			return nil, fmt.Errorf("%s: the file has no token", c.tokenFile)
		}
	}
	if server == "" {
		return nil, errors.New("name the web judge with --server or $JUDGE_SERVER")
	}
	if token == "" {
		return nil, errors.New("give your API token in $JUDGE_TOKEN, or with --token-file")
	}
	return apiclient.New(server, strings.TrimSpace(token))
}

func (c *submitCommand) run(ctx context.Context, problem, path string) error {
	server, err := c.connect()
	if err != nil {
		return err
	}
	handIn, err := submission.Open(path)
	if err != nil {
		return err
	}
	form, err := apiclient.NewForm(problem, c.language, handIn)
	if err != nil {
		return err
	}
	if server.IsExposed() {
		complain(errors.New("warning: over plain http, others on the network can read your token and your solution"))
	}
	if c.samples {
		return c.try(ctx, server, form)
	}
	sent, err := server.Submit(ctx, form)
	if err != nil {
		return serverFailed(err)
	}
	if sent.Late != nil {
		fmt.Fprintf(os.Stderr, "This work is %s. The judge's score does not include that.\n", sent.Late)
	}
	id := sent.ID
	switch {
	case c.noWait && c.json:
		return printJSON(apiclient.State{ID: id, Problem: problem, Status: "queued", Late: sent.Late})
	case c.noWait:
		_, err := fmt.Printf("Submission %d is in.\n", id)
		return judgeFailed(err)
	}
	fmt.Fprintf(os.Stderr, "Submission %d is in; waiting for its verdict.\n", id)
	state, err := server.Wait(ctx, id, func(err error) { complain(fmt.Errorf("%w; still waiting", err)) })
	if err != nil {
		return serverFailed(fmt.Errorf("submission %d is in, but its verdict is not known: %w", id, err))
	}
	return c.show(state)
}

func (c *submitCommand) show(state apiclient.State) error {
	if !c.json {
		c.terminal().Remote(*state.Result)
	} else if err := printJSON(state); err != nil {
		return err
	}
	return exitForVerdict(state.Result.Verdict)
}

func (c *submitCommand) try(ctx context.Context, server *apiclient.Client, form *apiclient.Form) error {
	view, err := server.Try(ctx, form)
	if err != nil {
		return serverFailed(err)
	}
	if !c.json {
		c.terminal().RemoteTrial(view)
	} else if err := printJSON(view); err != nil {
		return err
	}
	return exitForVerdict(view.Verdict)
}

func exitForVerdict(verdict result.Verdict) error {
	switch verdict {
	case result.AC, result.HandedIn:
		return nil
	case result.JE:
		return exitWith(exitJudgeFailed)
	}
	return exitWith(exitNotAccepted)
}

func serverFailed(err error) error {
	if apiclient.IsUsersFault(err) {
		return err
	}
	return judgeFailed(err)
}
