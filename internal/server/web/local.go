package web

import (
	"crypto/rand"
	"crypto/subtle"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/judge/judge/internal/class/marking"
	"github.com/judge/judge/internal/server/model"
)

// NewMarking returns a server with nothing but the marking pages of one book, for one person on this machine.
//
// The pages lie beneath a path that nobody can guess, so neither another site nor another user of the machine can
// reach them. The secret is in no cookie, since a browser sends those to every port of a host.
func NewMarking(book marking.Book, marker string, log *slog.Logger) (server *Server, secretPath string) {
	s := newServer(Config{Log: log, Now: time.Now}, localRoutes())
	s.localBook = book
	s.localMarker = model.User{Login: marker, Name: marker, Role: model.Assistant}
	s.localSecret = strings.ToLower(rand.Text())
	return s, "/marking/" + s.localSecret
}

func localRoutes() []route {
	return append(markingRoutes(),
		get("/static/{name}", anyone, (*visit).static),
		route{pattern: "/", audience: anyone, handle: func(*visit) error { return errNoSecret }})
}

var errNoSecret = refusef(http.StatusNotFound,
	"Open the address that judge mark printed. It prints a new one each time that it starts.")

// admitLocally is admit under "judge mark".
func (v *visit) admitLocally(route route) (admitted bool, err error) {
	// Another site can give its own name this machine's address.
	host := (&url.URL{Host: v.r.Host}).Hostname()
	if host != "localhost" && !net.ParseIP(host).IsLoopback() {
		return false, errNoSecret
	}
	if route.audience == anyone {
		return true, nil
	}
	if subtle.ConstantTimeCompare([]byte(v.r.PathValue("event")), []byte(v.localSecret)) != 1 {
		return false, errNoSecret
	}
	v.user = v.localMarker
	v.session = v.localSecret
	return true, nil
}

// homePath is where the site's name leads.
func (v *visit) homePath() string {
	if v.localBook != nil && v.session != "" {
		return "/marking/" + v.localSecret
	}
	return "/"
}
