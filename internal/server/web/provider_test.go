package web

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log/slog"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/signin"
	"github.com/judge/judge/internal/server/storage"
)

// campus is a site with a provider and a roster.
type campus struct {
	*site
	provider *fakeProvider
	log      bytes.Buffer
}

func newCampus(t *testing.T) *campus {
	c := &campus{site: newSite(t), provider: newFakeProvider(t)}
	c.Log = slog.New(slog.NewTextHandler(&c.log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	for _, user := range []model.User{
		{Login: "ab12", Role: model.Student, Aliases: []string{"ab12@uni.test", "90071992547409931"}},
		{Login: "kl34@uni.test", Role: model.Student},
		{Login: "twin1", Role: model.Student, Aliases: []string{"twins@uni.test"}},
		{Login: "twin2", Role: model.Student, Aliases: []string{"Twins@uni.test"}},
		{Login: "left", Role: model.Student, Aliases: []string{"left@uni.test"}},
		{Login: "head@uni.test", Role: model.Instructor},
		{Login: "marker", Role: model.Assistant},
		{Login: "admin", Role: model.Instructor},
	} {
		account := &storage.Account{User: user, Password: password}
		must(0, c.Storage.AddUsers(account))
		c.users[user.Login] = account.User
	}
	must(0, c.Storage.SetDisabled(c.users["left"].ID, true))
	must(0, c.Storage.SetDisabled(c.users["twin2"].ID, true))
	c.configure(clientSecret, "email")
	return c
}

func (c *campus) configure(secret, claims string) {
	c.Provider = must(signin.New(signin.Config{
		Issuer: c.provider.URL, ClientID: clientID, Secret: secret,
		Claims: strings.Split(claims, ","), LocalLogin: "admin",
	}))
}

// cookieBrowser keeps its cookies.
type cookieBrowser struct {
	*campus
	cookies map[string]string
}

func (c *campus) browser() *cookieBrowser { return &cookieBrowser{c, map[string]string{}} }

func (b *cookieBrowser) get(address string) *httptest.ResponseRecorder {
	r := httptest.NewRequest(http.MethodGet, address, nil)
	for name, value := range b.cookies {
		r.AddCookie(&http.Cookie{Name: name, Value: value})
	}
	w := httptest.NewRecorder()
	b.ServeHTTP(w, r)
	for _, cookie := range w.Result().Cookies() {
		b.cookies[cookie.Name] = cookie.Value
	}
	return w
}

// begin goes to the provider, and returns the callback's address without opening it.
func (b *cookieBrowser) begin(who person, next string) string {
	w := b.get("/sign-in/oidc?next=" + url.QueryEscape(next))
	b.want(w, http.StatusSeeOther)
	return b.provider.authorize(w.Header().Get("Location"), who)
}

// finish opens a callback, and follows it to the page of an error if there is one.
func (b *cookieBrowser) finish(callback string) *httptest.ResponseRecorder {
	w := b.get(callback)
	if to := w.Header().Get("Location"); strings.HasPrefix(to, "/sign-in?") {
		return b.get(to)
	}
	return w
}

func (b *cookieBrowser) signIn(who person) *httptest.ResponseRecorder {
	return b.finish(b.begin(who, "/account"))
}

// login is that of whoever is signed in, or "".
func (b *cookieBrowser) login() string {
	user, _ := b.Storage.UserBySecret(storage.Session, b.cookies[sessionCookie])
	return user.Login
}

func (b *cookieBrowser) wantIn(w *httptest.ResponseRecorder, login, next string) {
	b.t.Helper()
	if to := w.Header().Get("Location"); b.login() != login || to != next {
		b.t.Errorf("signed in as %q and sent to %q, want %q and %q\n%s", b.login(), to, login, next, &b.log)
	}
}

func (b *cookieBrowser) wantOut(w *httptest.ResponseRecorder, status int, texts ...string) {
	b.t.Helper()
	if b.cookies[sessionCookie] != "" {
		b.t.Fatalf("got a session, as %q", b.login())
	}
	b.want(w, status, texts...)
}

var firstYear = withEmail("s1", "ab12@uni.test")

func TestProviderTokensAreChecked(t *testing.T) {
	c := newCampus(t)
	for _, test := range []struct {
		change claimSet
		forged bool
		logged string
	}{
		{change: claimSet{"iss": "https://other.test"}, logged: "different provider"},
		{change: claimSet{"aud": "other"}, logged: "expected audience"},
		{change: claimSet{"aud": []string{clientID, "other"}}, logged: "another client"},
		{change: claimSet{"azp": "other"}, logged: "another client"},
		{change: claimSet{"nonce": "other"}, logged: "nonce"},
		{change: claimSet{"nonce": nil}, logged: "nonce"},
		{change: claimSet{"exp": time.Now().Add(-time.Minute).Unix()}, logged: "expired"},
		{change: claimSet{"exp": nil}, logged: "expired"},
		{change: claimSet{"sub": nil}, logged: "no subject"},
		{forged: true, logged: "signature"},
	} {
		c.log.Reset()
		who := person{token: maps.Clone(firstYear.token), forged: test.forged}
		maps.Copy(who.token, test.change)
		b := c.browser()
		b.wantOut(b.signIn(who), http.StatusUnauthorized, "was not valid", `name="next" value="/account"`)
		if !strings.Contains(c.log.String(), test.logged) {
			t.Errorf("with %v the log lacks %q:\n%s", test.change, test.logged, &c.log)
		}
	}
	b := c.browser()
	b.wantOut(b.finish(b.begin(firstYear, "/")+"&iss=https://other.test"), http.StatusUnauthorized, "was not valid")
	b.wantOut(b.finish(b.begin(firstYear, "/")+"&error=access_denied"), http.StatusUnauthorized, "cancelled")
	b.wantIn(b.signIn(firstYear), "ab12", "/account")
}

func TestProviderStateIsTiedToItsBrowser(t *testing.T) {
	c := newCampus(t)
	first, second := c.browser(), c.browser()
	callback := first.begin(firstYear, "/account")
	withoutState, state, _ := strings.Cut(callback, "&state=")
	for _, wrong := range []string{withoutState, withoutState + "&state=a.b.1.c", callback + "A"} {
		first.wantOut(first.finish(wrong), http.StatusBadRequest, "Start again")
	}
	second.wantOut(second.finish(callback), http.StatusBadRequest, "another browser")
	_, ownState, _ := strings.Cut(second.begin(firstYear, "/"), "&state=")
	second.wantOut(second.finish(callback), http.StatusBadRequest, "another browser")
	// Even with a state of its own, it lacks the code's PKCE verifier.
	second.wantOut(second.finish(withoutState+"&state="+ownState), http.StatusBadRequest, "another browser")

	late := second.begin(firstYear, "/submissions")
	first.wantIn(first.finish(withoutState+"&state="+state), "ab12", "/account")
	second.wantOut(second.finish(callback), http.StatusBadRequest, "another browser")
	c.now = c.now.Add(signin.AttemptLife + time.Second)
	second.wantOut(second.finish(late), http.StatusBadRequest, "run out", `name="next" value="/submissions"`)
}

func TestProviderKeepsNextOnThisSite(t *testing.T) {
	c := newCampus(t)
	for next, want := range map[string]string{
		"/submissions?problem=a&user=b": "/submissions?problem=a&user=b",
		"https://other.test/":           "/", "//other.test": "/", `/\other.test`: "/", "": "/",
		"/" + strings.Repeat("a", 5000): "/",
	} {
		b := c.browser()
		b.wantIn(b.finish(b.begin(firstYear, next)), "ab12", want)
	}
	c.want(c.browser().get("/sign-in?next=/a%3Fb%26c"), http.StatusOK, `href="/sign-in/oidc?next=%2fa%3fb%26c"`)
}

func TestProviderCallbackMayBeRepeated(t *testing.T) {
	c := newCampus(t)
	b := c.browser()
	callback := b.begin(firstYear, "/account")
	otherTab := b.begin(firstYear, "/submissions")
	clicks := []*cookieBrowser{b, {c, maps.Clone(b.cookies)}}
	var both sync.WaitGroup
	for _, click := range clicks {
		both.Go(func() { click.wantIn(click.get(callback), "ab12", "/account") })
	}
	both.Wait()
	b.wantIn(b.get(callback), "ab12", "/account")
	b.wantIn(b.get(otherTab), "ab12", "/submissions")

	// After signing out, Back must not sign in again.
	must(0, c.Storage.Revoke(b.cookies[sessionCookie]))
	delete(b.cookies, sessionCookie)
	b.get(callback)
	if b.login() != "" {
		t.Error("a used callback gave a new session")
	}
}

func TestProviderMatchesTheRoster(t *testing.T) {
	c := newCampus(t)
	const absent, unverified, several, staff = "not on this course", "not verified", "more than one", "are staff"
	const both = "email,preferred_username"
	for _, test := range []struct{ label, claims, token, userInfo, login, refusal string }{
		{"an alias, in any case", "email", `"email":"AB12@Uni.test","email_verified":true`, "", "ab12", ""},
		{"a string for true", "email", `"email":"kl34@uni.test","email_verified":"true"`, "", "kl34@uni.test", ""},
		{"staff by address", "email", `"email":"head@uni.test","email_verified":true`, "", "head@uni.test", ""},
		{"a stranger", "email", `"email":"x@uni.test","email_verified":true`, "", "", absent},
		{"no claims", "email", "", "", "", absent},
		{"a login at another domain", "email", `"email":"ab12@other.test","email_verified":true`, "", "", absent},
		{"a login for an address", "email", `"email":"teacher","email_verified":true`, "", "", absent},
		{"the Kelvin sign", "email", `"email":"\u212al34@uni.test","email_verified":true`, "", "", absent},
		{"unverified", "email", `"email":"ab12@uni.test","email_verified":false`, "", "", unverified},
		{"a string for false", "email", `"email":"ab12@uni.test","email_verified":"false"`, "", "", unverified},
		{"not said to be verified", "email", `"email":"ab12@uni.test"`, "", "", unverified},
		{"shared with a disabled user", "email", `"email":"twins@uni.test","email_verified":true`, "", "", several},
		{"disabled", "email", `"email":"left@uni.test","email_verified":true`, "", "", "is disabled"},

		{"only in userinfo", "email", "", `"email":"ab12@uni.test","email_verified":true`, "ab12", ""},
		{"userinfo verifies another address", "email",
			`"email":"ab12@uni.test"`, `"email":"x@uni.test","email_verified":true`, "", unverified},
		{"userinfo of another subject", "email",
			"", `"sub":"s2","email":"ab12@uni.test","email_verified":true`, "", "not valid"},

		{"a claim that is not named", "email", `"preferred_username":"ab12","sub":"ab12"`, "", "", absent},
		{"a named claim", both, `"preferred_username":"ab12"`, "", "ab12", ""},
		{"a chosen name for an instructor", both, `"preferred_username":"teacher"`, "", "", staff},
		{"a chosen name for an assistant", both, `"preferred_username":"marker"`, "", "", staff},
		{"claims that disagree", both,
			`"preferred_username":"ab12","email":"kl34@uni.test","email_verified":true`, "", "", several},
		{"an unverified address as a name", both,
			`"preferred_username":"ab12@uni.test","email":"ab12@uni.test","email_verified":false`, "", "", unverified},
		{"an issued id for staff", "uid", "", `"uid":["x","teacher"]`, "teacher", ""},
		{"the provider's own admin", "uid", `"uid":"admin"`, "", "", absent},
		{"a long number", "number", `"number":90071992547409931`, "", "ab12", ""},
	} {
		t.Run(test.label, func(t *testing.T) {
			c.t = t
			c.configure(clientSecret, test.claims)
			who := person{token: claimSet{"sub": "s1"}, userInfo: parseClaims(test.userInfo)}
			maps.Copy(who.token, parseClaims(test.token))
			b := c.browser()
			w := b.signIn(who)
			if test.login != "" {
				b.wantIn(w, test.login, "/account")
				must(0, c.Storage.Unbind(c.users[test.login].ID))
				return
			}
			b.wantOut(w, w.Code, test.refusal)
			if bindings := must(c.Storage.Bindings()); len(bindings) > 0 {
				t.Errorf("a refusal left %v", bindings)
			}
		})
	}
}

func parseClaims(members string) (claims claimSet) {
	decoder := json.NewDecoder(strings.NewReader("{" + members + "}"))
	decoder.UseNumber()
	must(0, decoder.Decode(&claims))
	return claims
}

func TestProviderBindsTheSubject(t *testing.T) {
	c := newCampus(t)
	first, renamed, successor := c.browser(), c.browser(), c.browser()
	first.wantIn(first.signIn(withEmail("<s1>", "ab12@uni.test")), "ab12", "/account")
	renamed.wantIn(renamed.signIn(withEmail("<s1>", "head@uni.test")), "ab12", "/account")
	newcomer := withEmail("s2", "ab12@uni.test")
	successor.wantOut(successor.signIn(newcomer), http.StatusForbidden, "unbind", "again=1")
	if to := successor.get("/sign-in/oidc?again=1").Header().Get("Location"); !strings.Contains(to, "prompt=login") {
		t.Errorf("the provider is not asked for another account: %s", to)
	}

	unbind := fmt.Sprintf("%s/%d/unbind", bindingsPath, c.users["ab12"].ID)
	c.want(c.as("marker").do(http.MethodPost, unbind), http.StatusForbidden)
	teacher := c.as("teacher")
	c.want(teacher.get(bindingsPath), http.StatusOK, "&lt;s1&gt;", "ab12@uni.test", unbind)
	c.want(teacher.do(http.MethodPost, unbind), http.StatusSeeOther)
	c.want(teacher.do(http.MethodPost, unbind), http.StatusBadRequest, "not bound")
	if first.login() != "" {
		t.Error("a session outlived its binding")
	}
	successor.wantIn(successor.signIn(newcomer), "ab12", "/account")

	must(0, c.Storage.SetDisabled(c.users["ab12"].ID, true))
	disabled := c.browser()
	disabled.wantOut(disabled.signIn(newcomer), http.StatusForbidden, "is disabled")
}

func TestProviderMayBeDown(t *testing.T) {
	c := newCampus(t)
	b := c.browser()
	c.provider.setDown(true)
	b.wantOut(b.get("/sign-in/oidc"), http.StatusBadGateway, "cannot be reached", `type="password"`)
	c.want(c.as("nobody").signIn("ab12", password, "/"), http.StatusSeeOther)
	c.provider.setDown(false)
	for end := time.Now().Add(time.Minute); c.Provider.Check(t.Context()) != nil && time.Now().Before(end); {
		time.Sleep(100 * time.Millisecond)
	}
	callback := b.begin(firstYear, "/account")
	c.provider.setDown(true)
	b.wantOut(b.finish(callback), http.StatusBadGateway, "cannot be reached")
	c.provider.setDown(false)
	b.wantIn(b.finish(callback), "ab12", "/account")
}

func TestProviderSecretStaysOutOfTheLog(t *testing.T) {
	c := newCampus(t)
	c.configure("MISTYPED-SECRET", "email")
	b := c.browser()
	b.wantOut(b.signIn(firstYear), http.StatusUnauthorized, "!SECRET")
	if log := c.log.String(); strings.Contains(log, "SECRET") || !strings.Contains(log, "invalid_client") {
		t.Errorf("the log must have the cause, and not the secret:\n%s", log)
	}
}

func TestProviderBehindAProxy(t *testing.T) {
	c := newCampus(t)
	c.BehindProxy = true
	b := c.browser()
	callback := b.begin(firstYear, "/account")
	if !strings.HasPrefix(callback, "https://example.com"+CallbackPath+"?") || b.cookies["__Host-judge_sign_in"] == "" {
		t.Errorf("the callback is %s, and the cookies are %v", callback, b.cookies)
	}
	b.wantIn(b.finish(callback), "ab12", "/account")
}
