package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/judge/judge/internal/server/storage"
	"github.com/judge/judge/internal/util/text"
)

func newBackupCommand(s *settings) *cobra.Command {
	var data, target string
	command := &cobra.Command{
		Use:   "backup --data DIR -o FILE",
		Short: "Copy the web judge's record, also while it runs",
		Long: `Copy the users, submissions and results to a new file, as they are at one moment,
and check the copy. The files of assignments and contests are not in it.

To restore, put the copy as judge.db in a folder that has no judge.db, judge.db-wal
or judge.db-shm, and serve that folder.`,
		Example: "  judge backup --data /srv/judge -o judge-$(date +%F).db",
		Args:    exactArguments(0),
		RunE: func(command *cobra.Command, _ []string) error {
			if data == "" || target == "" {
				return errors.New("usage: " + command.UseLine())
			}
			if err := storage.Backup(data, target); err != nil {
				return storageFailed(err)
			} else if s.json {
				return printJSON(map[string]string{"file": target})
			}
			_, err := fmt.Println("Wrote and checked", text.Line(target))
			return judgeFailed(err)
		},
	}
	command.Flags().StringVar(&data, "data", "", "the web judge's data `folder`")
	command.Flags().StringVarP(&target, "out", "o", "", "the `file` to write, which must not exist")
	return command
}

// storageFailed gives an error its exit status. What the database refuses is wrong usage, and the rest is a failure.
func storageFailed(err error) error {
	if _, refused := errors.AsType[storage.Refusal](err); refused {
		return err
	}
	return judgeFailed(err)
}
