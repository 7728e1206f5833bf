package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/judge/judge/internal/cli/terminal"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/parallel"
)

func newListCommand(s *settings) *cobra.Command {
	return &cobra.Command{
		Use:     "list",
		Short:   "List the problems of the course",
		Example: "  judge list\n  judge list --course ~/algorithms --json",
		Args:    exactArguments(0),
		RunE: func(command *cobra.Command, _ []string) error {
			course, err := s.openCourse()
			if err != nil {
				return err
			}
			listings, faults := s.listCourse(command.Context(), course)
			if s.json {
				return errors.Join(printJSON(map[string]any{"problems": listings}), faults)
			}
			s.terminal().List(listings)
			return faults
		},
	}
}

// listCourse leaves out each problem that has a fault. One whose tests cannot be run here is no fault of the course.
func (s *settings) listCourse(ctx context.Context, course *problem.Course) ([]terminal.Listing, error) {
	tests := s.newLister()
	defer tests.close()
	type outcome struct {
		problem        *problem.Problem
		fault, warning error
	}
	ids, faults := course.IDs()
	load := func(ctx context.Context, i int) outcome {
		p, err := course.Load(ids[i])
		if err != nil {
			return outcome{fault: err}
		}
		listed, err := tests.list(ctx, p)
		if err != nil && !isUsage(err) {
			return outcome{problem: p, warning: fmt.Errorf("the tests of %s were not counted: %w", p.ID, err)}
		}
		return outcome{problem: listed, fault: err}
	}
	listings := []terminal.Listing{}
	parallel.Each(ctx, len(ids), cmp.Or(s.jobs, runtime.GOMAXPROCS(0)), load, func(_ int, o outcome) bool {
		faults = errors.Join(faults, o.fault)
		if o.warning != nil {
			complain(o.warning)
		}
		if o.fault == nil {
			listings = append(listings, terminal.NewListing(o.problem))
		}
		return true
	})
	return listings, errors.Join(faults, ctx.Err())
}
