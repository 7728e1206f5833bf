package web

import (
	"errors"
	"net/http"
	"net/url"
	"strings"

	"github.com/judge/judge/internal/record"
)

type signInForm struct{ Login, Next, Error string }

func (v *visit) signInPage() error {
	if v.session != "" {
		return v.redirect(localPath(v.r.FormValue("next")))
	}
	return v.render(http.StatusOK, "sign-in", "Sign in", signInForm{Next: v.r.FormValue("next")})
}

// localPath keeps a link to the sign-in page from leading to another site afterwards.
func localPath(next string) string {
	if u, err := url.Parse(next); err != nil || !strings.HasPrefix(next, "/") || u.Host != "" ||
		strings.Contains(u.Path, "//") || strings.Contains(u.Path, `\`) {
		return "/"
	}
	return next
}

func (v *visit) signIn() error {
	form := signInForm{Login: v.r.PostFormValue("login"), Next: v.r.PostFormValue("next")}
	user, err := v.authenticate(form.Login, v.r.PostFormValue("password"))
	if errors.Is(err, record.ErrNotFound) {
		err = refusef(http.StatusUnauthorized, "The login or the password is wrong. An instructor can reset a password.")
	}
	if err == nil {
		v.user, err = user, v.startSession(user)
	}
	if err != nil {
		refused := v.explain(err)
		form.Error = refused.message
		return v.render(refused.status, "sign-in", "Sign in", form)
	}
	return v.redirect(localPath(form.Next))
}

func (v *visit) startSession(user record.User) error {
	secret, err := v.Record.NewSecret(record.Session, user.ID)
	if err == nil {
		v.session = secret
		v.setCookie(secret, int(record.SessionLife.Seconds()))
	}
	return err
}

func (v *visit) setCookie(secret string, seconds int) {
	http.SetCookie(v.w, &http.Cookie{
		Name: sessionCookie, Value: secret, Path: "/", MaxAge: seconds,
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: v.isHTTPS(),
	})
}

func (v *visit) isHTTPS() bool { return v.r.TLS != nil || v.BehindProxy }

func (v *visit) signOut() error {
	if err := v.Record.Revoke(v.session); err != nil {
		return err
	}
	v.setCookie("", -1)
	return v.redirect("/sign-in")
}

type accountPage struct{ Notice, Error, Token, Server string }

func (v *visit) showAccount(status int, body accountPage) error {
	if body.Server = "http://" + v.r.Host; v.isHTTPS() {
		body.Server = "https://" + v.r.Host
	}
	return v.render(status, "account", "Account", body)
}

func (v *visit) account() error { return v.showAccount(http.StatusOK, accountPage{}) }

func (v *visit) changePassword() error {
	_, err := v.authenticate(v.user.Login, v.r.PostFormValue("current"))
	if errors.Is(err, record.ErrNotFound) {
		err = refusef(http.StatusForbidden, "The current password is wrong.")
	}
	if err == nil {
		err = v.Record.SetPassword(v.user.ID, v.r.PostFormValue("password"))
	}
	if err != nil {
		refused := v.explain(err)
		return v.showAccount(refused.status, accountPage{Error: refused.message})
	}
	if err := v.startSession(v.user); err != nil {
		return v.redirect("/sign-in")
	}
	return v.showAccount(http.StatusOK, accountPage{Notice: "The password is changed. Your other sessions and your token have ended."})
}

func (v *visit) newToken() error {
	token, err := v.Record.NewSecret(record.Token, v.user.ID)
	if err != nil {
		return err
	}
	return v.showAccount(http.StatusOK, accountPage{Token: token})
}
