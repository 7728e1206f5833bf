package storage

import (
	"database/sql"
	"errors"
	"time"

	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/util/sqlite"
)

const identityTables = `
CREATE TABLE identities (
	issuer  TEXT NOT NULL, -- the address of an OpenID Connect provider
	subject TEXT NOT NULL, -- the provider's own id for a person, which it never gives to another
	user    INTEGER NOT NULL REFERENCES users,
	matched TEXT NOT NULL, -- the address or id that was found on the roster
	time    INTEGER NOT NULL,
	PRIMARY KEY (issuer, subject),
	UNIQUE (user, issuer)
);
`

// Identity is an account at a sign-in provider.
type Identity struct{ Issuer, Subject string }

// Binding ties an identity to a user, from its first sign-in.
type Binding struct {
	Identity
	User int64
	// Matched is the address or id by which the user was found.
	Matched string
	Time    time.Time
}

// Why an identity gets no session.
var (
	ErrBoundToAnother = errors.New("the user is bound to another account at the provider")
	ErrDisabled       = errors.New("the user is disabled")
)

// Bind records a binding. It gives ErrBoundToAnother if the user has another identity at that issuer.
func (r *DB) Bind(b Binding) error {
	var boundUser int64
	err := r.write(r.durable, func(tx *sql.Tx) error {
		const insert = "INSERT INTO identities VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING"
		if _, err := tx.Exec(insert, b.Issuer, b.Subject, b.User, b.Matched, b.Time.UnixMilli()); err != nil {
			return err
		}
		const query = "SELECT coalesce((SELECT user FROM identities WHERE issuer = ? AND subject = ?), 0)"
		return tx.QueryRow(query, b.Issuer, b.Subject).Scan(&boundUser)
	})
	if err == nil && boundUser != b.User {
		return ErrBoundToAnother
	}
	return err
}

// SignInAs returns the user that an identity is bound to, with a new session, or else ErrNotFound or ErrDisabled.
func (r *DB) SignInAs(id Identity) (user model.User, session string, err error) {
	// One transaction does both, so that no session outlives a binding that is removed meanwhile.
	err = r.write(r.durable, func(tx *sql.Tx) error {
		const query = selectUsers + "WHERE id = (SELECT user FROM identities WHERE issuer = ? AND subject = ?)"
		user, err = scanUser(tx.QueryRow(query, id.Issuer, id.Subject))
		if err == nil && !user.Disabled {
			session, err = addSecret(tx, Session, user.ID)
		}
		return err
	})
	switch {
	case errors.Is(err, sql.ErrNoRows):
		return model.User{}, "", ErrNotFound
	case err != nil:
		return model.User{}, "", err
	case user.Disabled:
		return model.User{}, "", ErrDisabled
	}
	return user, session, nil
}

// Bindings returns them all, by their users' logins.
func (r *DB) Bindings() ([]Binding, error) {
	scan := func(row sqlite.Row) (b Binding, err error) {
		var milliseconds int64
		err = row.Scan(&b.Issuer, &b.Subject, &b.User, &b.Matched, &milliseconds)
		b.Time = time.UnixMilli(milliseconds)
		return b, err
	}
	const query = `SELECT issuer, subject, user, matched, time
		FROM identities JOIN users ON users.id = user ORDER BY folded, issuer`
	return sqlite.All(r.reading, scan, query)
}

// Unbind lets a user be matched afresh. It ends their sessions and token, which the wrong person may hold.
func (r *DB) Unbind(user int64) error {
	return r.write(r.durable, func(tx *sql.Tx) error {
		err := tx.QueryRow("DELETE FROM identities WHERE user = ? RETURNING 1", user).Scan(new(int))
		if errors.Is(err, sql.ErrNoRows) {
			return refusef("that user is not bound to an account at a provider")
		}
		if err == nil {
			_, err = tx.Exec("DELETE FROM secrets WHERE user = ?", user)
		}
		return err
	})
}
