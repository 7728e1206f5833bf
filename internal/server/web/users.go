package web

import (
	"bytes"
	"html/template"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/judge/judge/internal/server/marks"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/storage"
)

type usersPage struct {
	// Users has those that Query finds, and Total counts everyone.
	Users []model.User
	Query string
	Total int
	// StudentIDs has those of the enabled students among Users, with spaces between.
	StudentIDs  string
	HasProvider bool
}

func (v *visit) userList() error {
	users, err := v.Storage.Users()
	if err != nil {
		return err
	}
	body := usersPage{Query: strings.TrimSpace(v.r.FormValue("q")), Total: len(users), HasProvider: v.Provider != nil}
	body.Users = model.Search(users, body.Query)
	isNoStudent := func(u model.User) bool { return u.Role != model.Student || u.Disabled }
	body.StudentIDs = joinIDs(slices.DeleteFunc(slices.Clone(body.Users), isNoStudent))
	return v.render(http.StatusOK, "users", "Users", body)
}

// nameAndLogin tells apart two users of one name.
func nameAndLogin(u model.User) string {
	if u.Name == u.Login {
		return u.Login
	}
	return u.Name + " (" + u.Login + ")"
}

type passwordsPage struct {
	Accounts []*storage.Account
	// Present counts those on a roster who had an account already, and GotIDs those of them who got more ids.
	Present, GotIDs int
	Warnings        []string
	File            template.URL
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

func (v *visit) userByID(id string) (model.User, error) {
	number, _ := strconv.ParseInt(id, 10, 64) // nobody has the id 0
	return v.Storage.User(number)
}

// otherUser refuses an instructor's own id, so that they cannot lock themselves out.
func (v *visit) otherUser(id string) (model.User, error) {
	user, err := v.userByID(id)
	if err == nil && user.ID == v.user.ID {
		err = refusef(http.StatusBadRequest, "That is your own account. Change its password on its page.")
	}
	return user, err
}

func (v *visit) userPage() error {
	user, err := v.userByID(v.r.PathValue("user"))
	if err != nil {
		return err
	}
	return v.render(http.StatusOK, "user", nameAndLogin(user), user)
}

// editUser changes the name and the role, where the form has them.
func (v *visit) editUser() error {
	user, err := v.userByID(v.r.PathValue("user"))
	if err != nil {
		return err
	}
	if v.r.PostForm.Has("name") {
		user.Name = v.r.PostFormValue("name")
	}
	if v.r.PostForm.Has("role") {
		user.Role = model.Role(v.r.PostFormValue("role"))
	}
	if user.ID == v.user.ID && user.Role != v.user.Role {
		return refusef(http.StatusBadRequest, "Only another instructor can change your role.")
	}
	if err := v.Storage.UpdateUser(user); err != nil {
		return err
	}
	v.Log.Info("user changed", "user", v.user.Login, "account", user.Login, "role", user.Role)
	return v.redirect("/manage/users?" + url.Values{"q": {user.Login}}.Encode())
}

func (v *visit) setAccess() error {
	user, err := v.otherUser(v.r.PathValue("user"))
	if err == nil {
		err = v.Storage.SetDisabled(user.ID, v.r.PostFormValue("disabled") == "true")
	}
	if err != nil {
		return err
	}
	return v.redirect("/manage/users")
}
