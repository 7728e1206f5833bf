package signin

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"strconv"
	"strings"
	"time"
)

// AttemptLife is how long someone may take at the provider.
const AttemptLife = 15 * time.Minute

// longestNext keeps the state short enough for any provider.
const longestNext = 600

// Attempt is one sign-in, from the link to the provider's answer.
//
// The server stores nothing for it. The browser has a random key in a cookie, and the state, the nonce and the PKCE
// verifier are all signed with that key or derived from it. So an answer is of no use in another browser, several
// tabs can sign in at once, and a restart of the server loses nothing.
type Attempt struct {
	// Next is the page to go on to. The caller must check that it is on this site.
	Next string

	browserKey string
	// facts has a random id, the time of expiry and Next, with dots between them.
	facts string
}

// Begin starts an attempt for the browser with a key.
func Begin(browserKey, next string, now time.Time) Attempt {
	if len(next) > longestNext {
		next = "/"
	}
	expires := now.Add(AttemptLife).Unix()
	facts := fmt.Sprintf("%s.%d.%s", rand.Text(), expires, base64.RawURLEncoding.EncodeToString([]byte(next)))
	return Attempt{Next: next, browserKey: browserKey, facts: facts}
}

// Resume returns the attempt that a state stands for, or ErrStale. One that has only run out still has its Next.
func Resume(browserKey, state string, now time.Time) (Attempt, error) {
	_, facts, _ := strings.Cut(state, ".")
	a := Attempt{browserKey: browserKey, facts: facts}
	parts := strings.Split(facts, ".")
	if browserKey == "" || len(parts) != 3 || !hmac.Equal([]byte(state), []byte(a.state())) {
		return Attempt{}, fmt.Errorf("%w: the state is not this browser's", ErrStale)
	}
	// Begin wrote these, as the signature shows.
	expires, _ := strconv.ParseInt(parts[1], 10, 64)
	next, _ := base64.RawURLEncoding.DecodeString(parts[2])
	a.Next = string(next)
	if now.Unix() > expires {
		return a, fmt.Errorf("%w: it took more than %v", ErrStale, AttemptLife)
	}
	return a, nil
}

func (a Attempt) state() string    { return a.derive("state") + "." + a.facts }
func (a Attempt) nonce() string    { return a.derive("nonce") }
func (a Attempt) verifier() string { return a.derive("verifier") }

// derive gives 43 characters, as PKCE asks of a verifier.
func (a Attempt) derive(purpose string) string {
	mac := hmac.New(sha256.New, []byte(a.browserKey))
	mac.Write([]byte(purpose + " " + a.facts))
	return base64.RawURLEncoding.EncodeToString(mac.Sum(nil))
}
