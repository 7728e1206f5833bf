package web

import (
	"bytes"
	"html/template"
	"net/http"
	"strconv"
	"strings"

	"github.com/judge/judge/internal/server/marks"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/storage"
)

func (v *visit) userList() error {
	users, err := v.Storage.Users()
	if err != nil {
		return err
	}
	return v.render(http.StatusOK, "users", "Users", users)
}

type passwordsPage struct {
	Accounts []*storage.Account
	// Present counts those on a roster who had an account already.
	Present  int
	Warnings []string
	File     template.URL
}

func (v *visit) showPasswords(body passwordsPage) error {
	var file bytes.Buffer
	if err := marks.WritePasswords(&file, body.Accounts); err != nil {
		return err
	}
	body.File = inlineFile(file.Bytes())
	return v.render(http.StatusOK, "passwords", "New passwords", body)
}

func (v *visit) addUser() error {
	form := v.r.PostFormValue
	user := model.User{Login: form("login"), Name: form("name"), Role: model.Role(form("role"))}
	account := &storage.Account{User: user, Password: storage.NewPassword()}
	if err := v.Storage.AddUsers(account); err != nil {
		return err
	}
	return v.showPasswords(passwordsPage{Accounts: []*storage.Account{account}})
}

func (v *visit) importRoster() error {
	var body passwordsPage
	enrol := func(path string) (err error) {
		body.Accounts, body.Present, body.Warnings, err = marks.Enrol(v.Storage, path)
		for i, warning := range body.Warnings {
			body.Warnings[i] = strings.Replace(warning, path, "The roster", 1)
		}
		return err
	}
	if err := v.withTable(enrol); err != nil {
		return err
	}
	return v.showPasswords(body)
}

// otherUser is the one in the path. Instructors cannot lock themselves out.
func (v *visit) otherUser() (model.User, error) {
	id, _ := strconv.ParseInt(v.r.PathValue("user"), 10, 64)
	if id == v.user.ID {
		return model.User{}, refusef(http.StatusBadRequest,
			"That is your own account. Change its password on its page.")
	}
	return v.Storage.User(id)
}

func (v *visit) resetPassword() error {
	user, err := v.otherUser()
	if err != nil {
		return err
	}
	account := &storage.Account{User: user, Password: storage.NewPassword()}
	if err := v.Storage.SetPassword(user.ID, account.Password); err != nil {
		return err
	}
	return v.showPasswords(passwordsPage{Accounts: []*storage.Account{account}})
}

func (v *visit) setAccess() error {
	user, err := v.otherUser()
	if err == nil {
		err = v.Storage.SetDisabled(user.ID, v.r.PostFormValue("disabled") == "true")
	}
	if err != nil {
		return err
	}
	return v.redirect("/manage/users")
}
