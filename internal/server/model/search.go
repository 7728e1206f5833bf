package model

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Search returns the users who have each word of a query in their name, their login or another of their ids.
// Case and accents do not matter. An empty query finds everyone.
func Search(users []User, query string) (found []User) {
	words := strings.Fields(plainLetters(query))
	for _, user := range users {
		known := plainLetters(user.Name + " " + user.Login + " " + strings.Join(user.Aliases, " "))
		isLacking := func(word string) bool { return !strings.Contains(known, word) }
		if !slices.ContainsFunc(words, isLacking) {
			found = append(found, user)
		}
	}
	return found
}

// plainLetters puts a text in lower case, and drops its accents and commas.
func plainLetters(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		if r == ',' {
			return ' '
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(s))
}
