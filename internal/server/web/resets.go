package web

import (
	"net/http"
	"strconv"
	"strings"

	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/storage"
)

// mostResets bounds one reset, since each password takes a while to hash.
const mostResets = 5000

type resetPage struct {
	Users []model.User
	// IDs has theirs, with spaces between.
	IDs string
}

// askToReset lists the users who were ticked, or every student that the page showed.
func (v *visit) askToReset() error {
	ids := v.r.PostForm["user"]
	if v.r.PostForm.Has("all") {
		ids = strings.Fields(v.r.PostFormValue("all"))
	}
	users, err := v.usersToReset(ids)
	if err != nil {
		return err
	}
	return v.render(http.StatusOK, "reset", "Reset passwords", resetPage{Users: users, IDs: joinIDs(users)})
}

func (v *visit) resetMany() error {
	users, err := v.usersToReset(strings.Fields(v.r.PostFormValue("users")))
	if err != nil {
		return err
	}
	return v.resetPasswords(users...)
}

func (v *visit) resetOne() error {
	user, err := v.otherUser(v.r.PathValue("user"))
	if err != nil {
		return err
	}
	return v.resetPasswords(user)
}

// usersToReset returns each user once.
func (v *visit) usersToReset(ids []string) (users []model.User, err error) {
	if len(ids) == 0 {
		return nil, refusef(http.StatusBadRequest, "Tick the users whose passwords are to be reset.")
	}
	if len(ids) > mostResets {
		return nil, refusef(http.StatusBadRequest, "That is more than the limit of %d users at once.", mostResets)
	}
	seen := map[int64]bool{}
	for _, id := range ids {
		user, err := v.otherUser(id)
		if err != nil {
			return nil, err
		}
		if !seen[user.ID] {
			users = append(users, user)
		}
		seen[user.ID] = true
	}
	return users, nil
}

func (v *visit) resetPasswords(users ...model.User) error {
	var accounts []*storage.Account
	for _, user := range users {
		accounts = append(accounts, &storage.Account{User: user, Password: storage.NewPassword()})
	}
	if err := v.Storage.SetPasswords(accounts...); err != nil {
		return err
	}
	v.Log.Info("passwords reset", "user", v.user.Login, "accounts", len(accounts))
	return v.showPasswords(passwordsPage{Accounts: accounts})
}

func joinIDs(users []model.User) string {
	ids := make([]string, len(users))
	for i, user := range users {
		ids[i] = strconv.FormatInt(user.ID, 10)
	}
	return strings.Join(ids, " ")
}
