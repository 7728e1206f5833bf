package web

import (
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"

	"github.com/judge/judge/internal/server/signin"
	"github.com/judge/judge/internal/server/storage"
	"github.com/judge/judge/internal/util/text"
)

// CallbackPath is where the provider sends a browser back to.
const CallbackPath = "/sign-in/oidc/callback"

// browserKeyCookie names the cookie that ties a sign-in to its browser. Over HTTPS, its prefix keeps the
// university's other sites from setting it.
func (v *visit) browserKeyCookie() string {
	if v.isHTTPS() {
		return "__Host-judge_sign_in"
	}
	return "judge_sign_in"
}

func (v *visit) browserKey() string {
	cookie, err := v.r.Cookie(v.browserKeyCookie())
	if err != nil {
		return ""
	}
	return cookie.Value
}

// redirectURI is on the host that the browser asked for, since only there does it have its cookie.
// A forged Host header gains nothing: a provider sends codes only to the addresses that are registered with it.
func (v *visit) redirectURI() string { return v.origin() + CallbackPath }

// goToProvider begins a sign-in. A link leads here, since the policy lets no form end at another site.
func (v *visit) goToProvider() error {
	if v.Provider == nil {
		return errNotFound
	}
	next := localPath(v.r.FormValue("next"))
	if v.session != "" {
		return v.redirect(next)
	}
	key := v.browserKey() // another tab may be using it
	if key == "" {
		key = rand.Text()
	}
	attempt := signin.Begin(key, next, v.now)
	address, err := v.Provider.Address(v.r.Context(), attempt, v.redirectURI(), v.r.Form.Has("again"))
	if err != nil {
		return v.showProviderError(err, next)
	}
	// The cookie outlasts the attempt, so that one that has run out still knows its next page.
	v.setCookie(v.browserKeyCookie(), key, storage.SessionLife)
	return v.redirect(address)
}

// returnFromProvider finishes a sign-in.
func (v *visit) returnFromProvider() error {
	if v.Provider == nil {
		return errNotFound
	}
	attempt, err := signin.Resume(v.browserKey(), v.r.FormValue("state"), v.now)
	next := localPath(attempt.Next)
	if v.session != "" { // as after Back or a reload
		return v.redirect(next)
	}
	if err != nil {
		return v.showProviderError(err, next)
	}
	// A code can be used only once, so the second of two clicks must get the first one's answer.
	v.formKey = fmt.Sprintf("%q %q", v.browserKey(), v.r.URL.RawQuery)
	v.once("/sign-in", func() {
		if err := v.finishSignIn(attempt); err != nil {
			if err := v.showProviderError(err, next); err != nil {
				v.fail(err)
			}
		}
	})
	return nil
}

func (v *visit) finishSignIn(attempt signin.Attempt) error {
	// Each try costs a request to the provider. Only those that fail count.
	if wait := v.limits.providerFailures.take(v.address(), 1, v.now); wait > 0 {
		return v.tooSoon(wait, "failed sign-ins")
	}
	user, session, err := v.Provider.Finish(v.r.Context(), v.Storage, attempt, v.redirectURI(), v.r.URL.Query())
	if err != nil {
		return err
	}
	v.limits.providerFailures.giveBack(v.address(), 1)
	v.Log.Info("signed in through the provider", "user", user.Login, "from", v.address())
	v.useSession(session)
	return v.redirect(localPath(attempt.Next))
}

// showProviderError shows the sign-in page again. The details go to the log alone.
func (v *visit) showProviderError(cause error, next string) error {
	v.refused = explainProviderError(cause)
	if v.refused == nil {
		v.refused = v.explain(cause)
	}
	v.Log.Warn("sign-in through the provider failed", "error", text.Clip(cause.Error(), 600), "from", v.address())
	// Without this, the provider would send the same account straight back.
	isWrongAccount := v.refused.status == http.StatusForbidden
	return v.showSignIn(signInForm{Next: next, AskAgain: isWrongAccount})
}

// explainProviderError returns nil for an error that is not about the provider or the roster.
func explainProviderError(cause error) *refusal {
	for _, known := range []struct {
		cause   error
		status  int
		message string
	}{
		{signin.ErrUnavailable, http.StatusBadGateway,
			"The university's sign-in cannot be reached. Try again in a moment, or use a password if you have one."},
		{signin.ErrInvalid, http.StatusUnauthorized,
			"The answer from the university's sign-in was not valid. Try again, or tell your instructor."},
		{signin.ErrStale, http.StatusBadRequest,
			"That sign-in has run out, or was begun in another browser. Start again, with cookies allowed."},
		{signin.ErrDenied, http.StatusUnauthorized, "The sign-in was cancelled, or the university did not allow it."},
		{signin.ErrNotOnRoster, http.StatusForbidden,
			"That account is not on this course's roster. Use another account, or ask your instructor to add you."},
		{signin.ErrUnverified, http.StatusForbidden,
			"That account's e-mail address is not verified, so it matches nobody on the roster. Tell your instructor."},
		{signin.ErrAmbiguous, http.StatusForbidden,
			"That account fits more than one person on the roster. Ask your instructor for a password."},
		{signin.ErrStaff, http.StatusForbidden,
			"That account's name is not enough to sign in with. If you are staff, use your password."},
		{storage.ErrDisabled, http.StatusForbidden, "Your account on this course is disabled. Ask your instructor."},
		{storage.ErrBoundToAnother, http.StatusForbidden,
			"Another university account has already signed in as this user. Ask your instructor to unbind it."},
	} {
		if errors.Is(cause, known.cause) {
			return &refusal{known.status, known.message}
		}
	}
	return nil
}
