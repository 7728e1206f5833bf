package signin

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"time"

	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/storage"
)

// Why a sign-in fails, besides storage.ErrDisabled and storage.ErrBoundToAnother.
// An error that wraps one of these has details for the log, and no secret.
var (
	ErrUnavailable = errors.New("the provider cannot be used")
	ErrInvalid     = errors.New("the provider's answer is not valid")
	ErrStale       = errors.New("the sign-in is out of date")
	ErrDenied      = errors.New("the sign-in was cancelled, or the provider denied it")

	ErrNotOnRoster = errors.New("not on the roster")
	ErrUnverified  = errors.New("the e-mail address is not verified")
	ErrAmbiguous   = errors.New("several users fit")
	ErrStaff       = errors.New("a name that users choose themselves does not match staff")
)

// Finish checks the query with which the provider sent a browser back, and returns the user with a new session.
func (p *Provider) Finish(
	ctx context.Context, db *storage.DB, a Attempt, redirectURI string, answer url.Values,
) (user model.User, session string, err error) {
	proved, err := p.verify(ctx, a, redirectURI, answer)
	if err != nil {
		return model.User{}, "", err
	}
	identity := storage.Identity{Issuer: p.config.Issuer, Subject: proved.id.Subject}
	user, session, err = db.SignInAs(identity)
	if errors.Is(err, storage.ErrNotFound) {
		err = p.bind(ctx, db, identity, proved)
		if err == nil {
			user, session, err = db.SignInAs(identity)
		}
	}
	if err != nil {
		return model.User{}, "", fmt.Errorf("subject %q: %w", identity.Subject, err)
	}
	return user, session, nil
}

// bind finds the user of someone who signs in for the first time, and ties the two together.
func (p *Provider) bind(ctx context.Context, db *storage.DB, identity storage.Identity, proved proof) error {
	sources := []claims{proved.claims}
	if !proved.claims.hasAll(p.config.Claims) {
		more, err := p.userInfo(ctx, proved)
		if err != nil {
			return err
		}
		sources = append(sources, more)
	}
	users, err := db.Users()
	if err != nil {
		return err
	}
	user, matched, err := p.config.match(users, sources)
	if err != nil {
		return err
	}
	if user.Disabled {
		err = storage.ErrDisabled
	} else {
		err = db.Bind(storage.Binding{Identity: identity, User: user.ID, Matched: matched, Time: time.Now()})
	}
	if err != nil {
		return fmt.Errorf("user %q: %w", user.Login, err)
	}
	return nil
}
