package storage

import (
	"crypto/rand"
	"crypto/subtle"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"

	"github.com/judge/judge/internal/server/model"
)

// These are OWASP's minimum costs for Argon2id. Each stored hash names its own costs, so they can be raised.
var hashPasses, hashKibibytes uint32 = 2, 19 << 10

// UseCheapHashes makes new passwords quick to hash, and so quick to guess. It is for tests that add many users, which
// call it before they start.
func UseCheapHashes() {
	hashPasses = 1
	hashKibibytes = 8
}

const shortestPassword, longestPassword = 8, 256

// hashing bounds the memory and the cores that signing in can take.
var hashing = make(chan struct{}, 2)

func derive(password string, salt []byte, passes, kibibytes uint32) []byte {
	hashing <- struct{}{}
	defer func() { <-hashing }()
	return argon2.IDKey([]byte(norm.NFKC.String(password)), salt, passes, kibibytes, 1, 32)
}

const hashFormat = "argon2id %d %d %x %x"

func hashPassword(password string) string {
	salt := []byte(rand.Text())
	return fmt.Sprintf(hashFormat, hashPasses, hashKibibytes, salt, derive(password, salt, hashPasses, hashKibibytes))
}

func matches(hash, password string) bool {
	var passes, kibibytes uint32
	var salt, want []byte
	if _, err := fmt.Sscanf(hash, hashFormat, &passes, &kibibytes, &salt, &want); err != nil {
		hashPassword(password) // so that the time does not tell which logins there are
		return false
	}
	return subtle.ConstantTimeCompare(derive(password, salt, passes, kibibytes), want) == 1
}

func checkPassword(password string) error {
	if n := utf8.RuneCountInString(password); n < shortestPassword || n > longestPassword {
		return refusef("a password has from %d to %d characters", shortestPassword, longestPassword)
	}
	return nil
}

// NewPassword returns a random password of 80 bits that is easy to type.
func NewPassword() string {
	letters := strings.ToLower(rand.Text())
	return letters[:4] + "-" + letters[4:8] + "-" + letters[8:12] + "-" + letters[12:16]
}

// Authenticate returns the user with a login and a password, or ErrNotFound.
func (r *DB) Authenticate(login, password string) (model.User, error) {
	user, _, err := r.authenticate(login, password)
	return user, err
}

// SignIn is Authenticate with a new session. It gives none for a password that is changed meanwhile.
func (r *DB) SignIn(login, password string) (user model.User, session string, err error) {
	user, hash, err := r.authenticate(login, password)
	if err != nil {
		return model.User{}, "", err
	}
	err = r.write(r.durable, func(tx *sql.Tx) error {
		const query = "SELECT 1 FROM users WHERE id = ? AND password = ? AND NOT disabled"
		err := tx.QueryRow(query, user.ID, hash).Scan(new(int))
		if err == nil {
			session, err = addSecret(tx, Session, user.ID)
		}
		return err
	})
	if errors.Is(err, sql.ErrNoRows) {
		return model.User{}, "", ErrNotFound
	}
	return user, session, err
}

func (r *DB) authenticate(login, password string) (user model.User, hash string, err error) {
	const query = "SELECT password FROM users WHERE folded = ? AND NOT disabled"
	hash, err = first(r, column[string], query, model.Fold(login))
	if err != nil && !errors.Is(err, ErrNotFound) {
		return model.User{}, "", err
	}
	if !matches(hash, password) {
		return model.User{}, "", ErrNotFound
	}
	user, err = r.UserByLogin(login)
	return user, hash, err
}

// SetPassword also ends the user's sessions and tokens, since the old password may have been known to another.
func (r *DB) SetPassword(user int64, password string) error {
	return r.SetPasswords(&Account{User: model.User{ID: user}, Password: password})
}

// SetPasswords is SetPassword for all the accounts, or for none.
func (r *DB) SetPasswords(accounts ...*Account) error {
	hashes := make([]string, len(accounts))
	for i, a := range accounts {
		if err := checkPassword(a.Password); err != nil {
			return err
		}
		hashes[i] = hashPassword(a.Password)
	}
	return r.write(r.durable, func(tx *sql.Tx) error {
		for i, a := range accounts {
			if _, err := tx.Exec("UPDATE users SET password = ? WHERE id = ?", hashes[i], a.ID); err != nil {
				return err
			}
			if _, err := tx.Exec("DELETE FROM secrets WHERE user = ?", a.ID); err != nil {
				return err
			}
		}
		return nil
	})
}
