package storage

import (
	"errors"
	"runtime"
	"testing"

	"github.com/judge/judge/internal/server/model"
)

func withOneUser(t *testing.T) (*DB, *Account) {
	r, err := Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { r.Close() })
	account := &Account{User: model.User{Login: "student-1", Role: model.Student}, Password: "the old password"}
	if err := r.AddUsers(account); err != nil {
		t.Fatal(err)
	}
	return r, account
}

func TestOnlyTheLatestSessionsAreKept(t *testing.T) {
	r, account := withOneUser(t)
	token, _ := r.NewSecret(Token, account.ID)
	sessions := make([]string, 51)
	for i := range sessions {
		sessions[i], _ = r.NewSecret(Session, account.ID)
	}
	for i, session := range sessions {
		if _, err := r.UserBySecret(Session, session); errors.Is(err, ErrNotFound) != (i == 0) {
			t.Errorf("session %d gave %v", i, err)
		}
	}
	if _, err := r.UserBySecret(Token, token); err != nil {
		t.Errorf("the token gave %v", err)
	}
}

func TestASignInUnderWayDoesNotOutliveAReset(t *testing.T) {
	r, account := withOneUser(t)
	r.writing.Lock()
	ended := make(chan error, 1)
	go func() {
		_, _, err := r.SignIn(account.Login, account.Password)
		ended <- err
	}()
	// Once it hashes, it has read the old password. If that is missed, it waits for the lock.
	for i := 0; len(hashing) == 0 && i < 1_000_000; i++ {
		runtime.Gosched()
	}
	_, err := r.durable.Exec("UPDATE users SET password = 'another'")
	r.writing.Unlock()
	if err != nil {
		t.Fatal(err)
	}
	if err := <-ended; !errors.Is(err, ErrNotFound) {
		t.Errorf("the old password gave %v", err)
	}
}
