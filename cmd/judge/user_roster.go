package main

import (
	"errors"
	"fmt"
	"os"
	"text/tabwriter"

	"github.com/judge/judge/internal/server/marks"
	"github.com/judge/judge/internal/util/text"
)

func (u *userCommand) enrol(roster string) (err error) {
	// The file is made first: passwords that could not be written would be lost.
	out := os.Stdout
	hasPasswords := false
	if u.out != "" {
		if out, err = os.OpenFile(u.out, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600); err != nil {
			return err
		}
		defer func() {
			err = errors.Join(err, judgeFailed(out.Close()))
			if !hasPasswords {
				os.Remove(u.out)
			}
		}()
	}
	plan, err := marks.PlanEnrolment(u.db, roster)
	if err != nil {
		return err
	}
	added, err := plan.Save(u.db, !u.noPasswords)
	if err != nil {
		return fmt.Errorf("%s: %w", roster, err)
	}
	present := len(plan.Present)
	for _, warning := range plan.Warnings {
		fmt.Fprintln(os.Stderr, "judge:", text.Line(warning))
	}
	fmt.Fprintf(os.Stderr, "Added %s; %d had an account already.\n", text.Count(len(added), "student"), present)
	if count := len(plan.Aliases); count > 0 {
		fmt.Fprintf(os.Stderr, "Gave %s more ids, such as an e-mail address.\n", text.Count(count, "account"))
	}
	hasPasswords = len(added) > 0 && !u.noPasswords
	if hasPasswords && (u.out != "" || !u.json) {
		if err := marks.WritePasswords(out, added); err != nil {
			const advice = `give new ones with "judge user reset"`
			return judgeFailed(fmt.Errorf("the passwords were not written, so %s: %w", advice, err))
		}
	}
	if !u.json {
		return nil
	}
	shown := make([]shownUser, len(added))
	for i, a := range added {
		shown[i] = showUser(a.User, "", "")
		if u.out == "" {
			shown[i].Password = a.Password
		}
	}
	return printJSON(map[string]any{"added": shown, "present": present})
}

func (u *userCommand) list(string) error {
	users, err := u.db.Users()
	if err != nil {
		return judgeFailed(err)
	}
	if u.json {
		shown := make([]shownUser, len(users))
		for i, user := range users {
			shown[i] = showUser(user, "", "")
		}
		return printJSON(map[string]any{"users": shown})
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "login\trole\tname")
	for _, user := range users {
		if user.Disabled {
			user.Role += ", disabled"
		}
		fmt.Fprintf(table, "%s\t%s\t%s\n", text.Line(user.Login), user.Role, text.Line(user.Name))
	}
	return judgeFailed(table.Flush())
}
