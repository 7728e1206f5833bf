package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/storage"
	"github.com/judge/judge/internal/util/text"
)

type userCommand struct {
	*settings
	data, role, name, out      string
	passwordStdin, noPasswords bool
	db                         *storage.DB
}

func newUserCommand(s *settings) *cobra.Command {
	u := &userCommand{settings: s}
	command := &cobra.Command{
		Use:   "user",
		Short: "Manage the web judge's accounts",
		Long:  "Manage the web judge's accounts. A change holds at once, also while the server runs.",
		Example: `  judge user add student-1 --role student --data data
  judge user import roster.csv --data data -o passwords.csv
  judge user reset student-1 --data data`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	command.PersistentFlags().StringVar(&u.data, "data", "", "the web judge's data `folder`")
	addCommand := func(use, short, example string, mayCreate bool, run func(argument string) error) *cobra.Command {
		child := &cobra.Command{
			Use:     use,
			Short:   short,
			Example: "  judge user " + example + " --data data",
			Args:    exactArguments(strings.Count(use, " ")),
			RunE: func(_ *cobra.Command, args []string) error {
				return u.withStorage(mayCreate, func() error { return run(strings.Join(args, "")) })
			},
		}
		command.AddCommand(child)
		return child
	}
	add := addCommand("add NAME", "Add a user, and print a password and then an API token",
		"add teacher --role instructor", true, u.add)
	add.Flags().StringVar(&u.role, "role", string(model.Student),
		"the `role`: student, ta (a teaching assistant) or instructor")
	add.Flags().StringVar(&u.name, "name", "", "the full `name` that others see (default: the login)")
	reset := addCommand("reset NAME", "Give a user a new password, and end their sessions and token",
		"reset student-1", false, u.byLogin(u.reset))
	for _, child := range []*cobra.Command{add, reset} {
		child.Flags().BoolVar(&u.passwordStdin, "password-stdin", false, "read the password from standard input")
	}
	enrol := addCommand("import ROSTER", "Add a roster's new students, and print their passwords as CSV",
		"import roster.csv -o passwords.csv", true, u.enrol)
	enrol.Flags().StringVarP(&u.out, "out", "o", "", "write the passwords to this new `file`")
	enrol.Flags().BoolVar(&u.noPasswords, "no-passwords", false,
		"give no passwords, for students who sign in through OpenID Connect")
	enrol.MarkFlagsMutuallyExclusive("out", "no-passwords")
	var newName, newRole string
	set := addCommand("set NAME", "Correct a user's full name, or change their role",
		"set student-1 --role ta", false, u.byLogin(func(user model.User) error {
			return u.set(user, newName, newRole)
		}))
	set.Flags().StringVar(&newName, "name", "", "the full `name` that others see")
	set.Flags().StringVar(&newRole, "role", "", "the `role`: student, ta or instructor")
	addCommand("list", "List the users", "list", false, u.list)
	addCommand("token NAME", "Print a new API token, which replaces the one before",
		"token student-1", false, u.byLogin(u.token))
	addCommand("disable NAME", "Lock a user out, and leave them out of scoreboards and marks",
		"disable student-1", false, u.byLogin(u.setDisabled(true)))
	addCommand("enable NAME", "Let a disabled user in again",
		"enable student-1", false, u.byLogin(u.setDisabled(false)))
	addCommand("unbind NAME", "Forget a user's university account, and end their sessions and token",
		"unbind student-1", false, u.byLogin(u.unbind))
	return command
}

func (u *userCommand) withStorage(mayCreate bool, use func() error) (err error) {
	if u.data == "" {
		return errors.New("name the web judge's data folder with --data")
	}
	if err := storage.Present(u.data); err != nil && !mayCreate {
		return err
	}
	if u.db, err = storage.Open(u.data); err != nil {
		return judgeFailed(err)
	}
	err = use()
	return errors.Join(err, judgeFailed(u.db.Close()))
}

// byLogin returns a function that looks up a login, and calls work with that user.
func (u *userCommand) byLogin(work func(model.User) error) func(string) error {
	return func(login string) error {
		user, err := u.db.UserByLogin(login)
		if errors.Is(err, storage.ErrNotFound) {
			return fmt.Errorf("there is no user %q; see \"judge user list\"", login)
		}
		if err != nil {
			return judgeFailed(err)
		}
		return work(user)
	}
}

// shownUser is a user in JSON, with any secret that was just made.
type shownUser struct {
	Login    string     `json:"login"`
	Name     string     `json:"name"`
	Role     model.Role `json:"role"`
	Aliases  []string   `json:"aliases"`
	Disabled bool       `json:"disabled"`
	Password string     `json:"password,omitempty"`
	Token    string     `json:"token,omitempty"`
}

func showUser(u model.User, password, token string) shownUser {
	return shownUser{u.Login, u.Name, u.Role, append([]string{}, u.Aliases...), u.Disabled, password, token}
}

// printChange prints what was done, and the new secrets. A token is alone on the last line.
func (u *userCommand) printChange(done string, user model.User, password, token string) error {
	if u.passwordStdin {
		password = ""
	}
	if u.json {
		return printJSON(showUser(user, password, token))
	}
	lines := []string{fmt.Sprintf(done, text.Line(user.Login))}
	if password != "" {
		lines = append(lines, "Password: "+password)
	}
	if token != "" {
		lines = append(lines, "API token:", token)
	}
	_, err := fmt.Println(strings.Join(lines, "\n"))
	return judgeFailed(err)
}

func (u *userCommand) newPassword() (string, error) {
	if !u.passwordStdin {
		return storage.NewPassword(), nil
	}
	data, err := io.ReadAll(io.LimitReader(os.Stdin, 4<<10))
	password := strings.TrimRight(string(text.StripBOM(data)), "\r\n")
	if strings.ContainsAny(password, "\r\n") {
		return "", errors.New("the password on standard input must be one line")
	}
	return password, err
}

func (u *userCommand) add(login string) error {
	password, err := u.newPassword()
	if err != nil {
		return err
	}
	account := &storage.Account{
		User:     model.User{Login: login, Name: u.name, Role: model.Role(u.role)},
		Password: password,
	}
	if err := u.db.AddUsers(account); err != nil {
		return storageFailed(err)
	}
	token, err := u.db.NewSecret(storage.Token, account.ID)
	if err != nil {
		return judgeFailed(err)
	}
	return u.printChange("Added the "+u.role+" %s.", account.User, password, token)
}

// set leaves as it is whatever is empty.
func (u *userCommand) set(user model.User, name, role string) error {
	name = strings.TrimSpace(name)
	if name == "" && role == "" {
		return errors.New("say what to change, with --name or --role")
	}
	user.Name = cmp.Or(name, user.Name)
	user.Role = cmp.Or(model.Role(role), user.Role)
	if err := u.db.UpdateUser(user); err != nil {
		return storageFailed(err)
	}
	return u.printChange("Changed the "+string(user.Role)+" %s.", user, "", "")
}

func (u *userCommand) reset(user model.User) error {
	password, err := u.newPassword()
	if err != nil {
		return err
	}
	if err := u.db.SetPassword(user.ID, password); err != nil {
		return storageFailed(err)
	}
	return u.printChange("%s has a new password. Their sessions and API token have ended.", user, password, "")
}

func (u *userCommand) unbind(user model.User) error {
	if err := u.db.Unbind(user.ID); err != nil {
		return storageFailed(err)
	}
	return u.printChange("%s is unbound. Their sessions and API token have ended.", user, "", "")
}

func (u *userCommand) token(user model.User) error {
	token, err := u.db.NewSecret(storage.Token, user.ID)
	if err != nil {
		return judgeFailed(err)
	}
	if u.json {
		return printJSON(showUser(user, "", token))
	}
	_, err = fmt.Println(token)
	return judgeFailed(err)
}

func (u *userCommand) setDisabled(disabled bool) func(model.User) error {
	return func(user model.User) error {
		if err := u.db.SetDisabled(user.ID, disabled); err != nil {
			return judgeFailed(err)
		}
		user.Disabled = disabled
		if disabled {
			return u.printChange("%s is disabled. Their submissions stay.", user, "", "")
		}
		return u.printChange("%s is enabled.", user, "", "")
	}
}
