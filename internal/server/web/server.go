// Package web is the online judge's pages and API. It records submissions, and
// shows results by the rules of package contest. It judges no attempt itself.
package web

import (
	"log/slog"
	"net/http"
	"sync"
	"time"

	"github.com/judge/judge/internal/class/marking"
	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/server/catalog"
	"github.com/judge/judge/internal/server/marks"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/referee"
	"github.com/judge/judge/internal/server/signin"
	"github.com/judge/judge/internal/server/storage"
)

// Queue hands out what the database has queued.
type Queue interface {
	Wake()
	Stats() model.QueueStats
	Progress(id int64) (done, total int)
}

// Config sets up a server.
type Config struct {
	Storage *storage.DB
	Catalog *catalog.Current
	Queue   Queue
	Log     *slog.Logger
	// Trials runs the samples for students. It is nil on a server that runs no programs.
	Trials *engine.Engine
	// Provider signs users in through OpenID Connect. It is nil on a server that has only passwords.
	Provider *signin.Provider
	// Scratch is a private folder, for a roster or a gradebook while it is read.
	Scratch string

	// MaxUpload is in bytes, and Rate is the submissions that a student may make in a minute, and the trials.
	MaxUpload int64
	Rate      int
	// BehindProxy takes the client's address from X-Forwarded-For, and the connection to be HTTPS.
	BehindProxy bool
	// Now is the clock.
	Now func() time.Time
}

// Server is an http.Handler.
type Server struct {
	Config
	handler http.Handler
	metrics *metrics
	limits  limits
	// shares has a *share for each user's id.
	shares     sync.Map
	statements sync.Map
	boards     sync.Map
	answers    answers
	openPages  openPages
	books      *marks.Books
	// referee is nil on a server that runs no programs. summaries has a *keptSummary for each match.
	referee   *referee.Referee
	summaries sync.Map
	// markTables has the last table of marks of each event, and readings what each marker opened last.
	markTables, readings sync.Map
	// These are set only under "judge mark", which has no Storage, Catalog, Queue or books.
	localBook   marking.Book
	localMarker model.User
	localSecret string
	// trialJobs is a semaphore.
	trialJobs chan struct{}
	// closing ends the requests that wait for a verdict or a change, so that a shutdown need not wait for them.
	closing chan struct{}
}

// New returns a server.
func New(config Config) *Server {
	s := newServer(config, routes())
	s.limits = newLimits(config.Rate, config.MaxUpload)
	if config.Trials != nil {
		s.referee = referee.New(config.Trials, config.Storage, config.Catalog, config.Log)
	}
	s.books = marks.NewBooks(config.Storage, config.Catalog, config.Now)
	return s
}

func newServer(config Config, routes []route) *Server {
	s := &Server{Config: config, closing: make(chan struct{})}
	s.metrics = newMetrics(s)
	if config.Trials != nil {
		s.trialJobs = make(chan struct{}, config.Trials.Jobs())
	}
	mux := http.NewServeMux()
	for _, route := range routes {
		mux.Handle(route.pattern, s.serve(route))
	}
	s.handler = http.NewCrossOriginProtection().Handler(mux)
	return s
}

// securityPolicy allows the site's own style and script, and nothing inline.
const securityPolicy = "default-src 'none'; style-src 'self'; script-src 'self'; connect-src 'self'; " +
	"img-src 'self' data:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Security-Policy", securityPolicy)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "same-origin")
	header.Set("Cache-Control", "no-store")
	s.handler.ServeHTTP(w, r)
}
