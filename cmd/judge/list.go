package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/judge/judge/internal/cli/terminal"
)

func newListCommand(s *settings) *cobra.Command {
	return &cobra.Command{
		Use:     "list",
		Short:   "List the problems of the course",
		Example: "  judge list\n  judge list --course ~/algorithms --json",
		Args:    exactArguments(0),
		RunE: func(*cobra.Command, []string) error {
			course, err := s.openCourse()
			if err != nil {
				return err
			}
			ids, faults := course.IDs()
			listings := []terminal.Listing{}
			for _, id := range ids {
				p, err := course.Load(id)
				faults = errors.Join(faults, err)
				if err == nil {
					listings = append(listings, terminal.NewListing(p))
				}
			}
			if s.json {
				return errors.Join(printJSON(map[string]any{"problems": listings}), faults)
			}
			s.terminal().List(listings)
			return faults
		},
	}
}
