package web

import (
	"errors"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/judge/judge/internal/server/storage"
)

func (v *visit) signInPage() error {
	if v.session != "" && v.refused == nil {
		return v.redirect(localPath(v.r.FormValue("next")))
	}
	return v.showSignIn(signInForm{Next: v.r.FormValue("next")})
}

type signInForm struct {
	Next string
	// AskAgain makes the provider ask who is signing in.
	HasProvider, AskAgain bool
}

func (v *visit) showSignIn(form signInForm) error {
	form.HasProvider = v.Provider != nil
	return v.render(http.StatusOK, "sign-in", "Sign in", form)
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
	login := v.r.PostFormValue("login")
	var session string
	err := v.limitGuesses(login, func() error {
		user, secret, err := v.Storage.SignIn(login, v.r.PostFormValue("password"))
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
		return err
	}
	v.useSession(session)
	return v.redirect(localPath(v.r.PostFormValue("next")))
}

func (v *visit) useSession(secret string) {
	v.session = secret
	v.setCookie(sessionCookie, secret, storage.SessionLife)
}

func (v *visit) setCookie(name, value string, life time.Duration) {
	http.SetCookie(v.w, &http.Cookie{
		Name: name, Value: value, Path: "/", MaxAge: int(life.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: v.isHTTPS(),
	})
}

func (v *visit) isHTTPS() bool { return v.r.TLS != nil || v.BehindProxy }

// origin is the site's address, as the browser knows it.
func (v *visit) origin() string {
	if v.isHTTPS() {
		return "https://" + v.r.Host
	}
	return "http://" + v.r.Host
}

func (v *visit) signOut() error {
	if err := v.Storage.Revoke(v.session); err != nil {
		return err
	}
	v.setCookie(sessionCookie, "", -time.Second)
	return v.redirect("/sign-in")
}

type accountPage struct {
	Notice, Token, Server string
	HasProvider           bool
}

func (v *visit) showAccount(body accountPage) error {
	body.Server = v.origin()
	body.HasProvider = v.Provider != nil
	return v.render(http.StatusOK, "account", "Account", body)
}

func (v *visit) account() error { return v.showAccount(accountPage{}) }

func (v *visit) changePassword() error {
	// A script need not send it twice.
	if v.r.PostForm.Has("again") && v.r.PostFormValue("again") != v.r.PostFormValue("password") {
		return refusef(http.StatusBadRequest, "The two new passwords differ, so nothing was changed.")
	}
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
		return err
	}
	session, err := v.Storage.NewSecret(storage.Session, v.user.ID)
	if err != nil {
		return v.redirect("/sign-in")
	}
	v.useSession(session)
	const notice = "The password is changed. Your other sessions and your token have ended."
	return v.showAccount(accountPage{Notice: notice})
}

func (v *visit) newToken() error {
	token, err := v.Storage.NewSecret(storage.Token, v.user.ID)
	if err != nil {
		return err
	}
	return v.showAccount(accountPage{Token: token})
}

func accountRoutes() []route {
	return []route{
		get("/sign-in", anyone, (*visit).signInPage),
		post("/sign-in", anyone, (*visit).signIn, "/sign-in"),
		get("/sign-in/oidc", anyone, (*visit).goToProvider),
		get(CallbackPath, anyone, (*visit).returnFromProvider),
		post("/sign-out", users, (*visit).signOut, "/account"),
		get("/account", users, (*visit).account),
		post("/account/password", users, (*visit).changePassword, "/account"),
		post("/account/token", users, (*visit).newToken, "/account"),
		get(bindingsPath, instructors, (*visit).bindingsPage),
		post(bindingsPath+"/{user}/unbind", instructors, (*visit).unbind, bindingsPath),
	}
}
