package storage

import (
	"database/sql"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/util/sqlite"
)

const maxName = 200

// Account is a user to add, with a password.
type Account struct {
	model.User
	Password string
	// NoPassword makes an account that no password opens, for someone who signs in through a provider.
	NoPassword bool
}

// CheckUser returns a Refusal if a user's login, name or role cannot be stored.
func CheckUser(u model.User) error {
	isPlain := func(s string) bool {
		return utf8.ValidString(s) && len(s) <= maxName && !strings.ContainsFunc(s, unicode.IsControl)
	}
	switch {
	case u.Role != model.Student && !u.Role.IsStaff():
		return refusef("the role must be student, ta or instructor, not %q", u.Role)
	case model.Fold(u.Login) == "" || !isPlain(u.Login) || !isPlain(u.Name):
		return refusef("%.60q: a login and a name are each one line, of 1 to %d bytes", u.Login, maxName)
	}
	return nil
}

// AddUsers adds all the accounts, or none, and sets their IDs.
func (r *DB) AddUsers(accounts ...*Account) error { return r.AddRoster(accounts, nil) }

// AddRoster is AddUsers that also gives more aliases to the users with some IDs.
func (r *DB) AddRoster(accounts []*Account, moreAliases map[int64][]string) error {
	hashes := make([]string, len(accounts))
	for i, a := range accounts {
		a.Login = strings.TrimSpace(a.Login)
		if strings.TrimSpace(a.Name) == "" {
			a.Name = a.Login
		}
		if err := CheckUser(a.User); err != nil {
			return err
		}
		if a.NoPassword {
			continue
		}
		if err := checkPassword(a.Password); err != nil {
			return err
		}
		hashes[i] = hashPassword(a.Password)
	}
	return r.write(r.durable, func(tx *sql.Tx) error {
		for i, a := range accounts {
			aliases, _ := json.Marshal(a.Aliases) // it holds only strings
			const insert = `INSERT INTO users (login, folded, name, role, aliases, password)
				VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING RETURNING id`
			row := tx.QueryRow(insert, a.Login, model.Fold(a.Login), a.Name, a.Role, string(aliases), hashes[i])
			err := row.Scan(&a.ID)
			if errors.Is(err, sql.ErrNoRows) {
				return refusef("there is a user %q already", a.Login)
			}
			if err != nil {
				return err
			}
		}
		return addAliases(tx, moreAliases)
	})
}

func addAliases(tx *sql.Tx, moreAliases map[int64][]string) error {
	for id, more := range moreAliases {
		user, err := scanUser(tx.QueryRow(selectUsers+"WHERE id = ?", id))
		if errors.Is(err, sql.ErrNoRows) {
			return refusef("there is no user with the number %d", id)
		}
		if err != nil {
			return err
		}
		for _, alias := range more {
			if !slices.Contains(user.Aliases, alias) {
				user.Aliases = append(user.Aliases, alias)
			}
		}
		aliases, _ := json.Marshal(user.Aliases) // it holds only strings
		if _, err := tx.Exec("UPDATE users SET aliases = ? WHERE id = ?", string(aliases), id); err != nil {
			return err
		}
	}
	return nil
}

const selectUsers = "SELECT id, login, name, role, aliases, disabled FROM users "

func scanUser(row sqlite.Row) (u model.User, err error) {
	var aliases []byte
	if err = row.Scan(&u.ID, &u.Login, &u.Name, &u.Role, &aliases, &u.Disabled); err == nil {
		err = json.Unmarshal(aliases, &u.Aliases)
	}
	return u, err
}

// Users returns everyone, by login.
func (r *DB) Users() ([]model.User, error) {
	return sqlite.All(r.reading, scanUser, selectUsers+"ORDER BY folded")
}

// User returns the user with an id.
func (r *DB) User(id int64) (model.User, error) {
	return first(r, scanUser, selectUsers+"WHERE id = ?", id)
}

// UserByLogin returns the user with a login, in any case.
func (r *DB) UserByLogin(login string) (model.User, error) {
	return first(r, scanUser, selectUsers+"WHERE folded = ?", model.Fold(login))
}

// UpdateUser stores a user's name and role. It refuses to leave the course with no instructor.
func (r *DB) UpdateUser(u model.User) error {
	u.Name = strings.TrimSpace(u.Name)
	if u.Name == "" {
		return refusef("a name cannot be empty")
	}
	if err := CheckUser(u); err != nil {
		return err
	}
	return r.write(r.durable, func(tx *sql.Tx) error {
		var isLast bool
		const query = "SELECT count(*) = 1 AND min(id) = ? FROM users WHERE role = ? AND NOT disabled"
		if err := tx.QueryRow(query, u.ID, model.Instructor).Scan(&isLast); err != nil {
			return err
		}
		if isLast && u.Role != model.Instructor {
			return refusef("%q is the only instructor; make another first", u.Login)
		}
		_, err := tx.Exec("UPDATE users SET name = ?, role = ? WHERE id = ?", u.Name, u.Role, u.ID)
		return err
	})
}

// SetDisabled locks a user out, or lets them in again. Their submissions stay, and their sessions and token do not.
func (r *DB) SetDisabled(user int64, disabled bool) error {
	return r.write(r.durable, func(tx *sql.Tx) error {
		_, err := tx.Exec("UPDATE users SET disabled = ? WHERE id = ?", disabled, user)
		if err == nil && disabled {
			_, err = tx.Exec("DELETE FROM secrets WHERE user = ?", user)
		}
		return err
	})
}
