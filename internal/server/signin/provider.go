// Package signin signs users in through an OpenID Connect provider, and matches them to the roster.
//
// It uses the authorization code flow with PKCE. An [Attempt] ties one sign-in to the browser that began it.
// A person's first sign-in finds their user by the claims that the instructor trusts, and binds the provider's
// subject to that user. From then on only the subject counts. Nobody is ever added to the roster from here.
package signin

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"
)

const (
	// requestTime and answerBytes bound each request to the provider.
	requestTime = 10 * time.Second
	answerBytes = 1 << 20
	// retryAfter is how long a provider that was down is left alone.
	retryAfter = 2 * time.Second
)

// Config describes a provider, and the judge as its client.
type Config struct {
	Issuer, ClientID, Secret string
	// Claims are those that are looked for on the roster.
	Claims []string
	// Scopes are asked for besides openid.
	Scopes []string
	// LocalLogin is a login that the judge made up. Whoever has that name at the provider is someone else.
	LocalLogin string
}

// Provider is an OpenID Connect provider, such as a university's. It is safe for concurrent use.
type Provider struct {
	config Config
	client *http.Client

	mutex sync.Mutex
	// found is nil until the provider has answered once. Until then, failure is why not, as of failedAt.
	found    *endpoints
	failure  error
	failedAt time.Time
}

// endpoints is what the provider's discovery document says.
type endpoints struct {
	*oidc.Provider
	oauth *oauth2.Config
}

// New returns a provider, without contacting it.
func New(config Config) (*Provider, error) {
	if err := checkAddress(config.Issuer); err != nil {
		return nil, err
	}
	if strings.ContainsAny(config.Issuer, "?#") || strings.Contains(config.Issuer, "/.well-known/") {
		return nil, fmt.Errorf("%q must be the issuer alone, with no query and no /.well-known/", config.Issuer)
	}
	client := &http.Client{Timeout: requestTime, Transport: boundedTransport{}}
	return &Provider{config: config, client: client}, nil
}

// checkAddress refuses an address at which secrets would cross a network unencrypted.
func checkAddress(address string) error {
	u, err := url.Parse(address)
	if err != nil || u.Host == "" || u.User != nil {
		return fmt.Errorf("%q is not an address such as https://login.example.edu", address)
	}
	ip, _ := netip.ParseAddr(u.Hostname()) // a name gives the zero address, which is not loopback
	isLocal := u.Hostname() == "localhost" || ip.IsLoopback()
	if u.Scheme == "https" || u.Scheme == "http" && isLocal {
		return nil
	}
	return fmt.Errorf("%q must begin with https://, unless it is on this machine", address)
}

// boundedTransport checks each address, also after a redirect, and keeps an endless answer from filling the memory.
type boundedTransport struct{}

func (boundedTransport) RoundTrip(r *http.Request) (*http.Response, error) {
	if err := checkAddress(r.URL.String()); err != nil {
		return nil, err
	}
	response, err := http.DefaultTransport.RoundTrip(r)
	if err == nil {
		response.Body = http.MaxBytesReader(nil, response.Body, answerBytes)
	}
	return response, err
}

// Check reports whether the provider can be reached. If not, a later sign-in tries again.
func (p *Provider) Check(ctx context.Context) error {
	_, err := p.discover(ctx)
	return err
}

func (p *Provider) discover(ctx context.Context) (*endpoints, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.found != nil || time.Since(p.failedAt) < retryAfter {
		return p.found, p.failure
	}
	provider, err := oidc.NewProvider(p.requestContext(ctx), p.config.Issuer)
	if err == nil {
		err = checkAddress(provider.Endpoint().AuthURL)
	}
	if err != nil {
		p.failure = fmt.Errorf("%w: %w", ErrUnavailable, err)
		p.failedAt = time.Now()
		return nil, p.failure
	}
	scopes := append([]string{oidc.ScopeOpenID}, p.config.Scopes...)
	slices.Sort(scopes)
	p.failure = nil
	p.found = &endpoints{provider, &oauth2.Config{
		ClientID: p.config.ClientID, ClientSecret: p.config.Secret,
		Endpoint: provider.Endpoint(), Scopes: slices.Compact(scopes),
	}}
	return p.found, nil
}

// requestContext outlasts a browser that hangs up, since the second of two clicks waits for the first one's work.
func (p *Provider) requestContext(ctx context.Context) context.Context {
	return oidc.ClientContext(context.WithoutCancel(ctx), p.client)
}

// Address returns where to send the browser, which the provider then sends back to redirectURI.
// With askAgain, the provider asks who it is even if someone is signed in there.
func (p *Provider) Address(ctx context.Context, a Attempt, redirectURI string, askAgain bool) (string, error) {
	found, err := p.discover(ctx)
	if err != nil {
		return "", err
	}
	options := []oauth2.AuthCodeOption{
		oauth2.SetAuthURLParam("redirect_uri", redirectURI),
		oauth2.S256ChallengeOption(a.verifier()),
		oidc.Nonce(a.nonce()),
	}
	if askAgain {
		options = append(options, oauth2.SetAuthURLParam("prompt", "login"))
	}
	return found.oauth.AuthCodeURL(a.state(), options...), nil
}

// proof is what the provider has vouched for.
type proof struct {
	id     *oidc.IDToken
	access *oauth2.Token
	claims claims
}

// verify trades the code in the provider's answer for an ID token, and checks that.
func (p *Provider) verify(ctx context.Context, a Attempt, redirectURI string, answer url.Values) (proof, error) {
	if err := p.checkAnswer(answer); err != nil {
		return proof{}, err
	}
	found, err := p.discover(ctx)
	if err != nil {
		return proof{}, err
	}
	ctx = p.requestContext(ctx)
	access, err := found.oauth.Exchange(ctx, answer.Get("code"),
		oauth2.SetAuthURLParam("redirect_uri", redirectURI), oauth2.VerifierOption(a.verifier()))
	if err != nil {
		return proof{}, exchangeError(err)
	}
	raw, _ := access.Extra("id_token").(string) // if there is none, Verify says so
	id, err := found.Verifier(&oidc.Config{ClientID: p.config.ClientID}).Verify(ctx, raw)
	if err != nil {
		return proof{}, fmt.Errorf("%w: %w", ErrInvalid, err)
	}
	proved := proof{id: id, access: access}
	if err := id.Claims(&proved.claims); err != nil {
		return proof{}, fmt.Errorf("%w: %w", ErrInvalid, err)
	}
	// The library has checked the signature, issuer, audience and expiry. It leaves these to its caller.
	party := proved.claims.text("azp")
	switch {
	case id.Nonce != a.nonce():
		return proof{}, fmt.Errorf("%w: the ID token has another sign-in's nonce", ErrInvalid)
	case id.Subject == "":
		return proof{}, fmt.Errorf("%w: the ID token has no subject", ErrInvalid)
	case party != p.config.ClientID && (party != "" || len(id.Audience) > 1):
		return proof{}, fmt.Errorf("%w: the ID token was issued to another client", ErrInvalid)
	}
	return proved, nil
}

// checkAnswer looks at the query with which the browser came back.
func (p *Provider) checkAnswer(answer url.Values) error {
	switch {
	case answer.Has("iss") && answer.Get("iss") != p.config.Issuer:
		return fmt.Errorf("%w: it names the issuer %q", ErrInvalid, answer.Get("iss"))
	case answer.Get("error") == "access_denied":
		return ErrDenied
	case answer.Has("error"):
		return fmt.Errorf("%w: %s: %s", ErrInvalid, answer.Get("error"), answer.Get("error_description"))
	case answer.Get("code") == "":
		return fmt.Errorf("%w: it has no code", ErrInvalid)
	}
	return nil
}

// exchangeError leaves out the body of a refusal, which may repeat the request and so the secret.
func exchangeError(err error) error {
	refused, answered := errors.AsType[*oauth2.RetrieveError](err)
	switch {
	case !answered:
		return fmt.Errorf("%w: %w", ErrUnavailable, err)
	case refused.Response.StatusCode >= http.StatusInternalServerError:
		return fmt.Errorf("%w: the token endpoint gave status %d", ErrUnavailable, refused.Response.StatusCode)
	case refused.ErrorCode == "invalid_grant":
		return fmt.Errorf("%w: the provider refused the code", ErrStale)
	}
	return fmt.Errorf("%w: the token endpoint gave status %d and %.40q; check the client's id and secret",
		ErrInvalid, refused.Response.StatusCode, refused.ErrorCode)
}

// userInfo returns the claims of the userinfo endpoint, or none if the provider has no such endpoint.
func (p *Provider) userInfo(ctx context.Context, proved proof) (claims, error) {
	found, err := p.discover(ctx)
	if err != nil || found.UserInfoEndpoint() == "" {
		return nil, err
	}
	info, err := found.UserInfo(p.requestContext(ctx), oauth2.StaticTokenSource(proved.access))
	if err != nil {
		// The library's error has the whole body, which may repeat the access token.
		cause := strings.ReplaceAll(err.Error(), proved.access.AccessToken, "[token]")
		return nil, fmt.Errorf("%w: userinfo: %s", ErrUnavailable, cause)
	}
	if info.Subject != proved.id.Subject {
		return nil, fmt.Errorf("%w: userinfo is about another subject", ErrInvalid)
	}
	var more claims
	err = info.Claims(&more)
	return more, err
}
