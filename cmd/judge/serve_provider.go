package main

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/judge/judge/internal/server/signin"
	"github.com/judge/judge/internal/server/web"
	"github.com/judge/judge/internal/util/text"
)

// secretVariable has the client's secret, which as a flag every user of the machine could see.
const secretVariable = "JUDGE_OIDC_SECRET"

func (c *serveCommand) addProviderFlags(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&c.provider.Issuer, "oidc-issuer", "", "sign in through the OpenID Connect provider at this `URL`")
	flags.StringVar(&c.provider.ClientID, "oidc-client-id", "",
		"the judge's `id` at that provider; its secret is read from "+secretVariable)
	flags.StringSliceVar(&c.provider.Claims, "oidc-claim", nil,
		"look for these `claims` on the roster (default: email)")
	flags.StringSliceVar(&c.provider.Scopes, "oidc-scope", nil,
		"ask for these `scopes` besides openid (default: email,profile)")
}

// newProvider returns nil if the server has only passwords.
func (c *serveCommand) newProvider() (*signin.Provider, error) {
	config := c.provider
	config.LocalLogin = firstLogin
	config.Secret = strings.TrimSpace(os.Getenv(secretVariable))
	// No program that is started from here may inherit it.
	if err := os.Unsetenv(secretVariable); err != nil {
		return nil, err
	}
	isBadName := func(name string) bool { return name == "" || strings.Contains(name, " ") }
	switch {
	case (config.Issuer == "") != (config.ClientID == ""):
		return nil, errors.New("--oidc-issuer and --oidc-client-id go together")
	case config.Issuer == "" && len(config.Claims)+len(config.Scopes) > 0:
		return nil, errors.New("--oidc-claim and --oidc-scope need --oidc-issuer")
	case config.Issuer == "":
		return nil, nil
	case config.Secret == "":
		return nil, errors.New("--oidc-issuer needs the client's secret in the environment variable " + secretVariable)
	case slices.ContainsFunc(slices.Concat(config.Claims, config.Scopes), isBadName):
		return nil, errors.New("--oidc-claim and --oidc-scope take names with commas between them, and no spaces")
	}
	if len(config.Claims) == 0 {
		config.Claims = []string{"email"}
	}
	if len(config.Scopes) == 0 {
		config.Scopes = []string{"email", "profile"}
	}
	provider, err := signin.New(config)
	if err != nil {
		return nil, fmt.Errorf("--oidc-issuer: %w", err)
	}
	return provider, nil
}

// describeRedirect returns the address to register at the provider, and a line that says so.
// The server takes the host from each request. Here it is known only if browsers use the address that it listens on.
func (c *serveCommand) describeRedirect() (uri, line string) {
	const advice = "Register this redirect URI at the provider: "
	scheme, host, _ := strings.Cut(c.listener.URL(), "://")
	address, _ := netip.ParseAddrPort(host) // it is a socket's own
	switch {
	case c.site.BehindProxy:
		uri = "https://HOST" + web.CallbackPath
	case address.Addr().IsLoopback():
		uri = c.listener.URL() + web.CallbackPath
		return uri, advice + uri + "\n"
	case scheme == "https" && address.Port() == 443 || scheme == "http" && address.Port() == 80:
		uri = scheme + "://HOST" + web.CallbackPath
	default:
		uri = fmt.Sprintf("%s://HOST:%d%s", scheme, address.Port(), web.CallbackPath)
	}
	return uri, advice + uri + "\nHOST is the name that browsers use for the judge.\n"
}

// checkProvider shows a wrong issuer in the log at the start, and not only when a student tries it.
func checkProvider(ctx context.Context, site web.Config) {
	if err := site.Provider.Check(ctx); err != nil {
		site.Log.Warn("passwords work, and the provider is tried again at each sign-in",
			"error", text.Clip(err.Error(), 600))
	}
}
