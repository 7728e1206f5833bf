// Package signin signs users in through an OpenID Connect provider, and matches them to the roster.
package signin

// Provider is an OpenID Connect provider, such as a university's.
type Provider struct{}
