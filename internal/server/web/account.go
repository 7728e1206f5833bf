package web

import (
	"errors"
	"net/http"
	"net/url"
	"strings"

	"github.com/judge/judge/internal/server/storage"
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
	u, err := url.Parse(next)
	if err != nil || !strings.HasPrefix(next, "/") || u.Host != "" {
		return "/"
	}
	// http.Redirect cleans a fragment as if it were part of the path, where ".." could bring anything to the front.
	if strings.Contains(next, "#") || strings.Contains(u.Path, "//") || strings.Contains(u.Path, `\`) {
		return "/"
	}
	return next
}

func (v *visit) signIn() error {
	form := signInForm{Login: v.r.PostFormValue("login"), Next: v.r.PostFormValue("next")}
	var session string
	err := v.limitGuesses(form.Login, func() error {
		user, secret, err := v.Storage.SignIn(form.Login, v.r.PostFormValue("password"))
		if err == nil {
			v.user = user
			session = secret
		}
		return err
	})
	if errors.Is(err, storage.ErrNotFound) {
		err = refusef(http.StatusUnauthorized,
			"The login or the password is wrong. An instructor can reset a password.")
	}
	if err != nil {
		refused := v.explain(err)
		form.Error = refused.message
		return v.render(refused.status, "sign-in", "Sign in", form)
	}
	v.useSession(session)
	return v.redirect(localPath(form.Next))
}

func (v *visit) useSession(secret string) {
	v.session = secret
	v.setCookie(secret, int(storage.SessionLife.Seconds()))
}

func (v *visit) setCookie(secret string, seconds int) {
	http.SetCookie(v.w, &http.Cookie{
		Name: sessionCookie, Value: secret, Path: "/", MaxAge: seconds,
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: v.isHTTPS(),
	})
}

func (v *visit) isHTTPS() bool { return v.r.TLS != nil || v.BehindProxy }

func (v *visit) signOut() error {
	if err := v.Storage.Revoke(v.session); err != nil {
		return err
	}
	v.setCookie("", -1)
	return v.redirect("/sign-in")
}

type accountPage struct{ Notice, Error, Token, Server string }

func (v *visit) showAccount(status int, body accountPage) error {
	body.Server = "http://" + v.r.Host
	if v.isHTTPS() {
		body.Server = "https://" + v.r.Host
	}
	return v.render(status, "account", "Account", body)
}

func (v *visit) account() error { return v.showAccount(http.StatusOK, accountPage{}) }

func (v *visit) changePassword() error {
	err := v.limitGuesses(v.user.Login, func() error {
		_, err := v.Storage.Authenticate(v.user.Login, v.r.PostFormValue("current"))
		return err
	})
	if errors.Is(err, storage.ErrNotFound) {
		err = refusef(http.StatusForbidden, "The current password is wrong.")
	}
	if err == nil {
		err = v.Storage.SetPassword(v.user.ID, v.r.PostFormValue("password"))
	}
	if err != nil {
		refused := v.explain(err)
		return v.showAccount(refused.status, accountPage{Error: refused.message})
	}
	session, err := v.Storage.NewSecret(storage.Session, v.user.ID)
	if err != nil {
		return v.redirect("/sign-in")
	}
	v.useSession(session)
	const notice = "The password is changed. Your other sessions and your token have ended."
	return v.showAccount(http.StatusOK, accountPage{Notice: notice})
}

func (v *visit) newToken() error {
	token, err := v.Storage.NewSecret(storage.Token, v.user.ID)
	if err != nil {
		return err
	}
	return v.showAccount(http.StatusOK, accountPage{Token: token})
}
