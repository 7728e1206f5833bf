package storage

import (
	"crypto/rand"
	"crypto/sha256"
	"database/sql"
	"time"

	"github.com/judge/judge/internal/server/model"
)

// SecretKind is what a secret opens. Neither kind stands for the other.
type SecretKind string

// A browser has a session, and a program a token.
const (
	Session SecretKind = "session"
	Token   SecretKind = "token"
)

// SessionLife is how long a browser stays signed in.
const SessionLife = 14 * 24 * time.Hour

func hashSecret(secret string) []byte {
	sum := sha256.Sum256([]byte(secret))
	return sum[:]
}

// mostSessions is how many one user may have. A new one then ends the oldest.
const mostSessions = 50

// NewSecret returns a secret that stands for a user. Only its hash is kept. A new token replaces the one before.
func (r *DB) NewSecret(kind SecretKind, user int64) (secret string, err error) {
	err = r.write(r.durable, func(tx *sql.Tx) error {
		secret, err = addSecret(tx, kind, user)
		return err
	})
	return secret, err
}

func addSecret(tx *sql.Tx, kind SecretKind, user int64) (string, error) {
	secret := rand.Text()
	now := time.Now()
	kept := 0 // how many of the user's earlier secrets of this kind stay valid
	var expires *int64
	if kind == Session {
		expires = new(now.Add(SessionLife).UnixMilli())
		kept = mostSessions - 1
	}
	const deleteOld = `DELETE FROM secrets WHERE expires < ? OR rowid IN
		(SELECT rowid FROM secrets WHERE kind = ? AND user = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)`
	_, err := tx.Exec(deleteOld, now.UnixMilli(), kind, user, kept)
	if err == nil {
		_, err = tx.Exec("INSERT INTO secrets VALUES (?, ?, ?, ?)", hashSecret(secret), kind, user, expires)
	}
	return secret, err
}

// UserBySecret returns the user that a secret stands for, or ErrNotFound.
func (r *DB) UserBySecret(kind SecretKind, secret string) (model.User, error) {
	const query = selectUsers + `WHERE NOT disabled AND id =
		(SELECT user FROM secrets WHERE hash = ? AND kind = ? AND (expires IS NULL OR expires >= ?))`
	return first(r, scanUser, query, hashSecret(secret), kind, time.Now().UnixMilli())
}

// Revoke ends a secret.
func (r *DB) Revoke(secret string) error {
	return r.write(r.durable, func(tx *sql.Tx) error {
		_, err := tx.Exec("DELETE FROM secrets WHERE hash = ?", hashSecret(secret))
		return err
	})
}
