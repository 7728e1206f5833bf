package signin

import (
	"fmt"
	"slices"
	"strings"

	"github.com/judge/judge/internal/server/model"
)

// candidate is a claim's value, to look for on the roster.
type candidate struct{ claim, value string }

func (c candidate) String() string { return fmt.Sprintf("%s=%q", c.claim, c.value) }

// candidates returns the values of the trusted claims, and apart from them the addresses that are not verified.
func (c Config) candidates(sources []claims) (trusted, unverified []candidate) {
	for _, source := range sources {
		for _, claim := range c.Claims {
			for _, value := range source.values(claim) {
				// A provider may copy an address that it has not verified into another claim.
				isDisowned := slices.ContainsFunc(sources, func(s claims) bool { return s.disowns(value) })
				if isDisowned || claim == emailClaim && !source.verifies() {
					unverified = append(unverified, candidate{claim, value})
				} else {
					trusted = append(trusted, candidate{claim, value})
				}
			}
		}
	}
	return trusted, unverified
}

// match returns the one user whom the claims fit, and the value that fitted.
// Disabled users count, or one of them could get in as another user who shares their address.
func (c Config) match(users []model.User, sources []claims) (user model.User, matched string, err error) {
	trusted, unverified := c.candidates(sources)
	var logins []string
	var fitting []candidate
	for _, u := range users {
		fits := slices.DeleteFunc(slices.Clone(trusted), func(id candidate) bool { return !c.fits(u, id) })
		if len(fits) > 0 {
			user = u
			fitting = fits
			logins = append(logins, u.Login)
		}
	}
	switch {
	case len(logins) > 1:
		return model.User{}, "", fmt.Errorf("%w: %q have %v", ErrAmbiguous, logins, trusted)
	case len(logins) == 0 && len(unverified) > 0:
		return model.User{}, "", fmt.Errorf("%w: %v", ErrUnverified, unverified)
	case len(trusted) == 0:
		return model.User{}, "", fmt.Errorf("%w: the provider sent none of the claims %q", ErrNotOnRoster, c.Claims)
	case len(logins) == 0:
		return model.User{}, "", fmt.Errorf("%w: %v", ErrNotOnRoster, trusted)
	}
	for _, id := range fitting {
		if !user.Role.IsStaff() || !isSelfChosen(id.claim) {
			return user, id.value, nil
		}
	}
	return model.User{}, "", fmt.Errorf("%w: %v", ErrStaff, fitting)
}

func (c Config) fits(u model.User, id candidate) bool {
	if sameID(id.value, c.LocalLogin) || id.claim == emailClaim && !strings.Contains(id.value, "@") {
		return false
	}
	isSame := func(own string) bool { return sameID(own, id.value) }
	return isSame(u.Login) || slices.ContainsFunc(u.Aliases, isSame)
}

// sameID ignores the case of A to Z alone. Unicode's rules, as in model.Fold, would make the Kelvin sign a k,
// and so let someone with an address that only looks the same match another's.
func sameID(a, b string) bool { return len(a) == len(b) && lowerASCII(a) == lowerASCII(b) }

func lowerASCII(s string) string {
	lower := []byte(s)
	for i, c := range lower {
		if 'A' <= c && c <= 'Z' {
			lower[i] = c - 'A' + 'a'
		}
	}
	return string(lower)
}
