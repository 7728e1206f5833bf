package signin

import (
	"encoding/json"
	"slices"
)

const emailClaim, verifiedClaim = "email", "email_verified"

// claims are what an ID token or the userinfo endpoint says of a person.
type claims map[string]json.RawMessage

// text returns a claim that is a string, a number or a boolean, and else "". A long number keeps all its digits.
func (c claims) text(name string) string { return scalar(c[name]) }

func scalar(raw json.RawMessage) string {
	var s string
	if json.Unmarshal(raw, &s) == nil {
		return s
	}
	if json.Unmarshal(raw, new(json.Number)) == nil || json.Unmarshal(raw, new(bool)) == nil {
		return string(raw)
	}
	return ""
}

// values returns a claim's one value, or all of those in its list.
func (c claims) values(name string) (values []string) {
	var list []json.RawMessage
	if json.Unmarshal(c[name], &list) != nil {
		list = []json.RawMessage{c[name]}
	}
	for _, raw := range list {
		if value := scalar(raw); value != "" {
			values = append(values, value)
		}
	}
	return values
}

// hasAll reports whether these claims are enough, so that the userinfo endpoint need not be asked.
func (c claims) hasAll(names []string) bool {
	return !slices.ContainsFunc(names, func(name string) bool {
		return len(c.values(name)) == 0 || name == emailClaim && c.text(verifiedClaim) == ""
	})
}

// verifies reports whether the provider says that the address is verified. Some send the word in a string.
func (c claims) verifies() bool { return sameID(c.text(verifiedClaim), "true") }

// disowns reports whether the provider says, in so many words, that a value is an address that it has not verified.
func (c claims) disowns(value string) bool {
	return sameID(c.text(verifiedClaim), "false") && sameID(c.text(emailClaim), value)
}

// isSelfChosen reports whether a claim is a standard one that many providers let their users edit.
func isSelfChosen(claim string) bool {
	switch claim {
	case "preferred_username", "nickname", "name", "given_name", "middle_name", "family_name",
		"profile", "website", "phone_number":
		return true
	}
	return false
}
