package web

import (
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"

	"github.com/judge/judge/internal/server/storage"
	"github.com/judge/judge/internal/util/text"
)

const (
	sessionCookie = "judge_session"
	// formRoom is what a body may take besides its files.
	formRoom = 64 << 10
	// textRoom bounds the fields of a form with uploads. They may come back on a page, several times as large.
	textRoom = 2 << 20
)

// admit finds out who is asking. If they may not use the route, it redirects them or returns the error to show.
func (v *visit) admit(route route) (admitted bool, err error) {
	if v.localBook != nil {
		return v.admitLocally(route)
	}
	to := route.audience
	if to == programs {
		scheme, token, _ := strings.Cut(v.r.Header.Get("Authorization"), " ")
		v.user, err = v.Storage.UserBySecret(storage.Token, strings.TrimSpace(token))
		if errors.Is(err, storage.ErrNotFound) || !strings.EqualFold(scheme, "Bearer") {
			v.w.Header().Set("WWW-Authenticate", "Bearer")
			return false, refusef(http.StatusUnauthorized,
				"This needs a valid token, as Authorization: Bearer TOKEN. Your account's page gives one.")
		}
		return err == nil, err
	}
	if cookie, err := v.r.Cookie(sessionCookie); err == nil {
		if v.user, err = v.Storage.UserBySecret(storage.Session, cookie.Value); err == nil {
			v.session = cookie.Value
		} else if !errors.Is(err, storage.ErrNotFound) {
			return false, err
		}
	}
	switch {
	case to != anyone && v.session == "" && v.r.Method == http.MethodGet:
		return false, v.redirect("/sign-in?" + url.Values{"next": {v.r.URL.RequestURI()}}.Encode())
	case to != anyone && v.session == "":
		return false, v.postSignedOut(route)
	case to == staff && !v.isStaff():
		return false, refusef(http.StatusForbidden, "This is for instructors and their assistants.")
	case to == instructors && !v.isInstructor():
		return false, refusef(http.StatusForbidden, "This is for instructors.")
	}
	return true, nil
}

// formToken ties a form to its session, so that no other site can send it.
func (v *visit) formToken() string {
	sum := sha256.Sum256([]byte("form " + v.session))
	return hex.EncodeToString(sum[:16])
}

func (v *visit) checkFormToken() error {
	if subtle.ConstantTimeCompare([]byte(v.r.PostFormValue("csrf")), []byte(v.formToken())) != 1 {
		return refusef(http.StatusForbidden,
			"That form was from an earlier session, so nothing was done. Check it, and send it again.")
	}
	return nil
}

// readForm reads the body into memory, within its limit.
func (v *visit) readForm(uploads bool) (release func(), err error) {
	limit := int64(formRoom)
	release = func() {}
	if uploads {
		slots := v.share().uploads
		if err := v.enter(slots); err != nil {
			return release, err
		}
		limit += v.MaxUpload
		release = func() { <-slots }
	}
	shownLimit := text.Size(max(limit-formRoom, formRoom))
	tooLarge := refusef(http.StatusRequestEntityTooLarge, "That is larger than the limit of %s.", shownLimit)
	if v.r.ContentLength > limit {
		return release, tooLarge
	}
	v.r.Body = http.MaxBytesReader(v.w.ResponseWriter, v.r.Body, limit)
	if err = v.r.ParseForm(); err == nil {
		err = v.r.ParseMultipartForm(limit)
	}
	// A deadline is met when the whole has arrived, so that a slow upload buys no time.
	v.now = v.Now()
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return release, tooLarge
	}
	if err != nil && !errors.Is(err, http.ErrNotMultipart) {
		return release, refusef(http.StatusBadRequest, "The form cannot be read: %v.", err)
	}
	// A script's form has no onceField, and may be as large as an upload.
	if v.r.PostForm.Has(onceField) && textSize(v.r.PostForm) > textRoom {
		return release, refusef(http.StatusRequestEntityTooLarge,
			"That is more text than the limit of %s. Send it as a file.", text.Size(textRoom))
	}
	return release, nil
}

func textSize(fields url.Values) (size int) {
	for name, values := range fields {
		for _, value := range values {
			size += len(name) + len(value)
		}
	}
	return size
}

// address is the client's. One IPv6 network counts as one address, since a client has all of it.
func (v *visit) address() string {
	host, _, _ := net.SplitHostPort(v.r.RemoteAddr)
	if hops := v.r.Header.Values("X-Forwarded-For"); v.BehindProxy && len(hops) > 0 {
		last := hops[len(hops)-1] // the proxy's own; the client chose the rest
		host = strings.TrimSpace(last[strings.LastIndexByte(last, ',')+1:])
	}
	address, err := netip.ParseAddr(host)
	if err != nil {
		return "unknown"
	}
	address = address.Unmap()
	if address.Is6() {
		return netip.PrefixFrom(address, 64).Masked().String()
	}
	return address.String()
}
