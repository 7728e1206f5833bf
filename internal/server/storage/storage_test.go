package storage_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/storage"
	"github.com/judge/judge/internal/util/sqlite"
)

const firstPassword = "first password"

func succeed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func openFolder(t *testing.T, dir string) *storage.DB {
	t.Helper()
	r, err := storage.Open(dir)
	succeed(t, err)
	t.Cleanup(func() { r.Close() })
	return r
}

func account(login string) *storage.Account {
	return &storage.Account{User: model.User{Login: login, Role: model.Student}, Password: firstPassword}
}

// withStudent returns a record whose user 1 is Student-1.
func withStudent(t *testing.T) (r *storage.DB, dir string) {
	dir = t.TempDir()
	r = openFolder(t, dir)
	succeed(t, r.AddUsers(account("Student-1")))
	return r, dir
}

func handIn(r *storage.DB, limit storage.Cap) (int64, error) {
	files := []submission.File{{Name: "a.py", Data: []byte("pass")}, {Name: "empty.py"}}
	return r.Submit(model.Submission{User: 1, Problem: "a", Name: "a", Time: time.Now()}, files, limit)
}

func judging(id int64, round int, verdict result.Verdict) model.Judging {
	return model.Judging{Submission: id, Round: round, Result: &result.Result{
		Overall: result.Overall{Verdict: verdict}, Cases: []result.Case{{Measure: result.Measure{Verdict: verdict}}},
	}}
}

func isRefusal(err error) bool {
	_, ok := errors.AsType[storage.Refusal](err)
	return ok
}

func TestUsersAreAddedWholeOrNotAtAll(t *testing.T) {
	r, _ := withStudent(t)
	short := account("short")
	roleless := account("roleless")
	short.Password, roleless.Role = "1234567", ""
	invalid := []*storage.Account{account(" STUDENT-1 "), account(" "), account("two\nlines"), short, roleless}
	for _, bad := range invalid {
		if err := r.AddUsers(account("student-2"), bad); !isRefusal(err) {
			t.Errorf("%q: %v", bad.Login, err)
		}
	}
	if users, err := r.Users(); err != nil || len(users) != 1 || users[0].Name != "Student-1" {
		t.Error(users, err)
	}
}

func TestPasswordsAndSecrets(t *testing.T) {
	r, dir := withStudent(t)
	secret := func(kind storage.SecretKind) string {
		s, err := r.NewSecret(kind, 1)
		succeed(t, err)
		return s
	}
	replaced := secret(storage.Token)
	token := secret(storage.Token)
	session := secret(storage.Session)
	revoked := secret(storage.Session)
	succeed(t, r.Revoke(revoked))
	check := func(what string, works bool) func(model.User, error) {
		return func(u model.User, err error) {
			t.Helper()
			if works && (err != nil || u.ID != 1) || !works && !errors.Is(err, storage.ErrNotFound) {
				t.Errorf("%s: %v, %v", what, u, err)
			}
		}
	}
	check("password", true)(r.Authenticate("student-1", firstPassword))
	check("wrong password", false)(r.Authenticate("student-1", "other password"))
	check("nobody", false)(r.Authenticate("student-2", firstPassword))
	check("session", true)(r.UserBySecret(storage.Session, session))
	check("session as a token", false)(r.UserBySecret(storage.Token, session))
	check("replaced token", false)(r.UserBySecret(storage.Token, replaced))
	check("revoked session", false)(r.UserBySecret(storage.Session, revoked))
	for _, disabled := range []bool{true, false} {
		succeed(t, r.SetDisabled(1, disabled))
		check("token from before it was disabled", false)(r.UserBySecret(storage.Token, token))
		check("password", !disabled)(r.Authenticate("student-1", firstPassword))
	}
	token = secret(storage.Token)
	session = secret(storage.Session)
	succeed(t, r.SetPassword(1, "other password"))
	check("old password", false)(r.Authenticate("student-1", firstPassword))
	check("new password", true)(r.Authenticate("student-1", "other password"))
	check("token after a reset", false)(r.UserBySecret(storage.Token, token))
	check("session after a reset", false)(r.UserBySecret(storage.Session, session))

	token = secret(storage.Token)
	succeed(t, r.Close())
	data, err := os.ReadFile(filepath.Join(dir, storage.File))
	holds := func(s string) bool { return strings.Contains(string(data), s) }
	if err != nil || !holds("Student-1") || holds(token) || holds("other password") {
		t.Error("the file should have the user, and no secret", err)
	}
}

func TestCapHoldsAcrossConnections(t *testing.T) {
	r, dir := withStudent(t)
	records, limit := []*storage.DB{r, openFolder(t, dir)}, storage.Cap{Attempts: 3}
	var taken atomic.Int32
	var group sync.WaitGroup
	for i := range 20 {
		group.Go(func() {
			if _, err := handIn(records[i%2], limit); err == nil {
				taken.Add(1)
			} else if !isRefusal(err) {
				t.Error(err)
			}
		})
	}
	group.Wait()
	if taken.Load() != 3 {
		t.Fatalf("%d were taken", taken.Load())
	}
	for i, verdict := range []result.Verdict{result.WA, result.CE, result.JE} {
		_, err := r.Finish(judging(int64(i+1), 1, verdict))
		succeed(t, err)
		if _, err := handIn(r, limit); (err == nil) != (verdict != result.WA) {
			t.Errorf("after %s: %v", verdict, err)
		}
	}
	_, err := handIn(r, storage.Cap{Attempts: 1, Since: time.Now().Add(time.Hour)})
	succeed(t, err)
}

func TestEachRoundHasOneResult(t *testing.T) {
	r, _ := withStudent(t)
	id, err := handIn(r, storage.Cap{})
	succeed(t, err)
	finish := func(round int, verdict result.Verdict, want int32) {
		t.Helper()
		var recorded atomic.Int32
		var group sync.WaitGroup
		for range 8 {
			group.Go(func() {
				if ok, err := r.Finish(judging(id, round, verdict)); err != nil {
					t.Error(err)
				} else if ok {
					recorded.Add(1)
				}
			})
		}
		group.Wait()
		if recorded.Load() != want {
			t.Errorf("round %d was recorded %d times", round, recorded.Load())
		}
	}
	expect := func(status model.Status, verdict result.Verdict) {
		t.Helper()
		s, err := r.Submission(id)
		succeed(t, err)
		latest, err := r.Result(s)
		if err != nil || s.Status != status || s.Verdict != verdict || latest.Verdict != verdict {
			t.Error(s, latest, err)
		}
	}
	finish(1, result.WA, 1)
	for range 2 {
		if count, err := r.Rejudge(storage.Filter{Problems: []string{"a"}}); count != 1 || err != nil {
			t.Fatal(count, err)
		}
	}
	finish(2, result.TLE, 0)
	expect(model.Queued, result.WA)
	finish(3, result.AC, 1)
	expect(model.Done, result.AC)
	if all, err := r.Judgings(id); len(all) != 2 || err != nil {
		t.Error(all, err)
	}
}

func TestNewerSchemaIsRefused(t *testing.T) {
	dir := t.TempDir()
	db, err := sqlite.Open(filepath.Join(dir, storage.File), sqlite.Quick)
	succeed(t, err)
	_, err = db.Exec("PRAGMA user_version = 99")
	succeed(t, errors.Join(err, db.Close()))
	if _, err := storage.Open(dir); err == nil || !strings.Contains(err.Error(), "newer judge") {
		t.Error(err)
	}
}
