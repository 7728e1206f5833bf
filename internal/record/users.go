package record

import (
	"cmp"
	"database/sql"
	"encoding/json"
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/judge/judge/internal/database"
)

// Role is what a user may do.
type Role string

// The roles.
const (
	Student    Role = "student"
	Instructor Role = "instructor"
)

const maxName = 200

// User is an account.
type User struct {
	ID int64
	// Login is unique without regard to case. Name is what people see.
	Login, Name string
	Role        Role
	// Aliases are the other ids that a roster gave.
	Aliases  []string
	Disabled bool
}

// Account is a user to add, with a password.
type Account struct {
	User
	Password string
}

// Fold returns the form of a login that is unique.
func Fold(login string) string { return strings.ToLower(norm.NFC.String(strings.TrimSpace(login))) }

func (u User) check() error {
	isPlain := func(s string) bool {
		return utf8.ValidString(s) && len(s) <= maxName && !strings.ContainsFunc(s, unicode.IsControl)
	}
	switch {
	case u.Role != Student && u.Role != Instructor:
		return refusef("the role must be student or instructor, not %q", u.Role)
	case Fold(u.Login) == "" || !isPlain(u.Login) || !isPlain(u.Name):
		return refusef("%.60q: a login and a name are each one line, of 1 to %d bytes", u.Login, maxName)
	}
	return nil
}

// AddUsers adds all the accounts, or none, and sets their IDs.
func (r *Record) AddUsers(accounts ...*Account) error {
	hashes := make([]string, len(accounts))
	for i, a := range accounts {
		if a.Login = strings.TrimSpace(a.Login); strings.TrimSpace(a.Name) == "" {
			a.Name = a.Login
		}
		if err := cmp.Or(a.check(), checkPassword(a.Password)); err != nil {
			return err
		}
		hashes[i] = hashPassword(a.Password)
	}
	return r.write(r.durable, func(tx *sql.Tx) error {
		for i, a := range accounts {
			aliases, _ := json.Marshal(a.Aliases) // it holds only strings
			err := tx.QueryRow("INSERT INTO users (login, folded, name, role, aliases, password) VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING RETURNING id",
				a.Login, Fold(a.Login), a.Name, a.Role, string(aliases), hashes[i]).Scan(&a.ID)
			if errors.Is(err, sql.ErrNoRows) {
				return refusef("there is a user %q already", a.Login)
			} else if err != nil {
				return err
			}
		}
		return nil
	})
}

const selectUsers = "SELECT id, login, name, role, aliases, disabled FROM users "

func scanUser(row database.Row) (u User, err error) {
	var aliases []byte
	if err = row.Scan(&u.ID, &u.Login, &u.Name, &u.Role, &aliases, &u.Disabled); err == nil {
		err = json.Unmarshal(aliases, &u.Aliases)
	}
	return u, err
}

// Users returns everyone, by login.
func (r *Record) Users() ([]User, error) {
	return database.All(r.reading, scanUser, selectUsers+"ORDER BY folded")
}

// User returns the user with an id.
func (r *Record) User(id int64) (User, error) {
	return first(r, scanUser, selectUsers+"WHERE id = ?", id)
}

// UserByLogin returns the user with a login, in any case.
func (r *Record) UserByLogin(login string) (User, error) {
	return first(r, scanUser, selectUsers+"WHERE folded = ?", Fold(login))
}

// SetDisabled locks a user out, or lets them in again. Their submissions stay, and their sessions and token do not.
func (r *Record) SetDisabled(user int64, disabled bool) error {
	return r.write(r.durable, func(tx *sql.Tx) error {
		_, err := tx.Exec("UPDATE users SET disabled = ? WHERE id = ?", disabled, user)
		if err == nil && disabled {
			_, err = tx.Exec("DELETE FROM secrets WHERE user = ?", user)
		}
		return err
	})
}
