package web

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"encoding/json"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"sync"
	"testing"
	"time"

	"github.com/go-jose/go-jose/v4"
	"golang.org/x/oauth2"
)

const clientID, clientSecret = "judge", "CLIENT-SECRET"

type claimSet = map[string]any

// person is what the fake provider says of someone. A nil in token removes one of the usual claims.
type person struct {
	token, userInfo claimSet
	// forged signs the token with a key that is not the provider's.
	forged bool
}

func withEmail(subject, address string) person {
	return person{token: claimSet{"sub": subject, "email": address, "email_verified": true}}
}

// fakeProvider is an OpenID Connect provider that says what a test tells it to.
// Like a real one, it wants the client's secret, the PKCE verifier and the same redirect URI, and takes a code once.
type fakeProvider struct {
	*httptest.Server
	key *ecdsa.PrivateKey

	mutex  sync.Mutex
	down   bool
	grants map[string]*grant
}

type grant struct {
	person
	request url.Values
	used    bool
}

func newKey() *ecdsa.PrivateKey { return must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader)) }

func newFakeProvider(t *testing.T) *fakeProvider {
	p := &fakeProvider{key: newKey(), grants: map[string]*grant{}}
	p.Server = httptest.NewServer(p)
	t.Cleanup(p.Close)
	return p
}

func (p *fakeProvider) setDown(down bool) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.down = down
}

// authorize stands for the provider's pages. It returns the address that the browser is sent back to.
func (p *fakeProvider) authorize(address string, who person) string {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	request := must(url.Parse(address)).Query()
	code := rand.Text()
	p.grants[code] = &grant{person: who, request: request}
	return request.Get("redirect_uri") + "?" + url.Values{"code": {code}, "state": {request.Get("state")}}.Encode()
}

func (p *fakeProvider) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	status, body := p.answer(r)
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	must(0, json.NewEncoder(w).Encode(body))
}

func (p *fakeProvider) answer(r *http.Request) (status int, body any) {
	if p.down {
		return http.StatusServiceUnavailable, "down"
	}
	switch r.URL.Path {
	case "/keys":
		return http.StatusOK, jose.JSONWebKeySet{Keys: []jose.JSONWebKey{{Key: p.key.Public()}}}
	case "/token":
		return p.exchange(r)
	case "/userinfo":
		granted := p.grants[r.Header.Get("Authorization")[len("Bearer "):]]
		info := claimSet{"sub": granted.token["sub"]}
		maps.Copy(info, granted.userInfo)
		return http.StatusOK, info
	}
	return http.StatusOK, claimSet{
		"issuer": p.URL, "authorization_endpoint": p.URL + "/authorize", "token_endpoint": p.URL + "/token",
		"userinfo_endpoint": p.URL + "/userinfo", "jwks_uri": p.URL + "/keys",
		"id_token_signing_alg_values_supported": []string{"ES256"},
	}
}

func (p *fakeProvider) exchange(r *http.Request) (status int, body any) {
	id, secret, isBasic := r.BasicAuth()
	if !isBasic {
		id, secret = r.FormValue("client_id"), r.FormValue("client_secret")
	}
	if id != clientID || secret != clientSecret {
		return http.StatusUnauthorized, claimSet{"error": "invalid_client", "error_description": "not " + secret}
	}
	granted := p.grants[r.FormValue("code")]
	if granted == nil || granted.used || r.FormValue("redirect_uri") != granted.request.Get("redirect_uri") ||
		oauth2.S256ChallengeFromVerifier(r.FormValue("code_verifier")) != granted.request.Get("code_challenge") {
		return http.StatusBadRequest, claimSet{"error": "invalid_grant"}
	}
	granted.used = true
	token := claimSet{
		"iss": p.URL, "aud": clientID, "exp": time.Now().Add(time.Hour).Unix(), "nonce": granted.request.Get("nonce"),
	}
	maps.Copy(token, granted.token)
	maps.DeleteFunc(token, func(_ string, value any) bool { return value == nil })
	key := p.key
	if granted.forged {
		key = newKey()
	}
	signer := must(jose.NewSigner(jose.SigningKey{Algorithm: jose.ES256, Key: key}, nil))
	signed := must(must(signer.Sign(must(json.Marshal(token)))).CompactSerialize())
	return http.StatusOK, claimSet{"access_token": r.FormValue("code"), "token_type": "Bearer", "id_token": signed}
}
