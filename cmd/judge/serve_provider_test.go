package main

import (
	"os"
	"strings"
	"testing"

	"github.com/judge/judge/internal/server/signin"
)

func TestProviderSettings(t *testing.T) {
	for _, test := range []struct{ issuer, id, secret, claim, refusal string }{
		{"https://login.test/realm", "judge", "s", "", ""},
		{"http://127.0.0.1:9000", "judge", "s", "uid", ""},
		{"", "", "s", "", ""},
		{"https://login.test", "", "s", "", "go together"},
		{"", "", "", "uid", "need --oidc-issuer"},
		{"https://login.test", "judge", "", "", secretVariable},
		{"https://login.test", "judge", "s", "uid email", "commas"},
		{"http://login.test", "judge", "s", "", "https://"},
		{"login.test", "judge", "s", "", "not an address"},
		{"https://login.test/.well-known/openid-configuration", "judge", "s", "", "issuer alone"},
	} {
		t.Setenv(secretVariable, test.secret)
		c := serveCommand{provider: signin.Config{Issuer: test.issuer, ClientID: test.id}}
		if test.claim != "" {
			c.provider.Claims = []string{test.claim}
		}
		_, err := c.newProvider()
		if (err != nil) != (test.refusal != "") || err != nil && !strings.Contains(err.Error(), test.refusal) {
			t.Errorf("%+v gave %v", test, err)
		}
		if _, isSet := os.LookupEnv(secretVariable); isSet {
			t.Errorf("%+v left the secret in the environment", test)
		}
	}
}
