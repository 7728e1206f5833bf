package web

import (
	"net/http"
	"strconv"

	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/storage"
)

const bindingsPath = "/manage/sign-ins"

type bindingRow struct {
	storage.Binding
	Owner model.User
}

// bindingsPage shows which account at the provider each user is bound to.
func (v *visit) bindingsPage() error {
	bindings, err := v.Storage.Bindings()
	if err != nil {
		return err
	}
	everyone, err := v.Storage.Users()
	if err != nil {
		return err
	}
	byID := map[int64]model.User{}
	for _, user := range everyone {
		byID[user.ID] = user
	}
	var rows []bindingRow
	for _, binding := range bindings {
		rows = append(rows, bindingRow{binding, byID[binding.User]})
	}
	return v.render(http.StatusOK, "bindings", "University accounts", rows)
}

func (v *visit) unbind() error {
	id, err := strconv.ParseInt(v.r.PathValue("user"), 10, 64)
	if err != nil {
		return errNotFound
	}
	user, err := v.Storage.User(id)
	if err != nil {
		return err
	}
	if err := v.Storage.Unbind(user.ID); err != nil {
		return err
	}
	v.Log.Info("unbound from the provider", "user", user.Login, "by", v.user.Login)
	return v.redirect(bindingsPath)
}
