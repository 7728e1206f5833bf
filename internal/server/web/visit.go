package web

import (
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/judge/judge/internal/class/marking"
	"github.com/judge/judge/internal/server/catalog"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/storage"
	"github.com/judge/judge/internal/util/text"
)

// visit is one request, with who made it. It sees one catalog and one time throughout.
type visit struct {
	*Server
	w       *response
	r       *http.Request
	course  *catalog.Catalog
	now     time.Time
	user    model.User
	session string
	hasTurn bool
	// formKey stands for a form that must be acted on only once: see once.go.
	formKey string
	// refused is why a form is being shown again, or nil.
	refused *refusal
	// refresh says that the page waits for a result.
	refresh bool
	// liveQuery is what the page sends to wait for a change: see live.go.
	liveQuery url.Values
	// readClarifications reads them only once. It is nil in a request that waits for them to change.
	readClarifications func() ([]clarification, error)
	// shownBoard is the scoreboard that the page is to have, or nil.
	shownBoard *board
	standings  map[standingKey]*standing
	released   map[releasedKey]releasedMarks
}

// response notes its status.
type response struct {
	http.ResponseWriter
	status int
}

func (r *response) WriteHeader(status int) {
	r.status = status
	r.ResponseWriter.WriteHeader(status)
}

// refusal is an answer other than success, in words for the user.
type refusal struct {
	status  int
	message string
}

func (r *refusal) Error() string { return r.message }

func refusef(status int, format string, args ...any) error {
	return &refusal{status, fmt.Sprintf(format, args...)}
}

// errNotFound also stands for what is there, but not for this user to know of.
var errNotFound error = &refusal{http.StatusNotFound, "There is nothing here, or it is not open to you yet."}

func (s *Server) serve(route route) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		start := time.Now()
		v := &visit{Server: s, w: &response{w, http.StatusOK}, r: r, now: s.Now()}
		if s.Catalog != nil {
			v.course = s.Catalog.Get()
		}
		if err := v.pass(route); err != nil {
			v.fail(err)
		}
		level := slog.LevelDebug
		isDraft := v.w.status == http.StatusNoContent
		if r.Method == http.MethodPost && !isDraft || v.w.status > http.StatusNotFound {
			level = slog.LevelInfo
		}
		s.Log.Log(r.Context(), level, "request",
			"method", r.Method, "path", text.Clip(r.URL.Path, 200), "status", v.w.status,
			"user", v.user.Login, "from", v.address(), "ms", time.Since(start).Milliseconds())
		s.metrics.observe(route.pattern, v.w.status, time.Since(start), r.URL.Query().Has("wait"))
	}
}

// pass takes a request through the guards to its handler.
func (v *visit) pass(route route) error {
	if admitted, err := v.admit(route); !admitted {
		return err
	}
	defer v.endTurn()
	isPost := v.r.Method == http.MethodPost
	if isPost {
		release, err := v.readForm(route.uploads)
		defer release()
		if err != nil && route.form != "" {
			v.r.Body = http.NoBody // or the form's page would read the rest
			v.returnToForm(route, err)
			return nil
		}
		if err != nil {
			return err
		}
	} else {
		v.r.Body = http.NoBody // or FormValue would read it, with no limit
	}
	if route.audience != anyone {
		if err := v.takeTurn(); err != nil {
			return err
		}
	}
	if isPost {
		return v.post(route)
	}
	if route.audience != programs && v.showKeptPage() {
		return nil
	}
	return route.handle(v)
}

// explain turns any error into words for the user. The cause of the server's own goes to the log alone.
func (v *visit) explain(err error) *refusal {
	if known, ok := errors.AsType[*refusal](err); ok {
		return known
	}
	if refused, ok := errors.AsType[storage.Refusal](err); ok {
		return &refusal{http.StatusBadRequest, sentence(string(refused))}
	}
	if refused, ok := errors.AsType[marking.Refusal](err); ok {
		return &refusal{http.StatusBadRequest, string(refused)}
	}
	if conflict, ok := errors.AsType[marking.Conflict](err); ok {
		return &refusal{http.StatusConflict, string(conflict)}
	}
	if errors.Is(err, storage.ErrNotFound) {
		return v.explain(errNotFound)
	}
	if errors.Is(err, storage.ErrNoDraftRoom) {
		message := "Your drafts together are larger than the limit of " + text.Size(storage.DraftRoom) + "."
		return &refusal{http.StatusRequestEntityTooLarge, message}
	}
	v.Log.Error("request failed", "path", v.r.URL.Path, "error", err)
	if v.localBook != nil {
		return &refusal{http.StatusServiceUnavailable, "Nothing was saved: " + err.Error()}
	}
	const message = "The server could not do that, and nothing was saved. Try again, or tell your instructor."
	return &refusal{http.StatusServiceUnavailable, message}
}

func sentence(s string) string {
	return strings.ToUpper(s[:1]) + strings.TrimSuffix(s[1:], ".") + "."
}

func (v *visit) fail(err error) {
	refused := v.explain(err)
	if strings.HasPrefix(v.r.URL.Path, "/api/") {
		err = v.sendJSON(refused.status, map[string]string{"error": refused.message})
	} else {
		err = v.render(refused.status, "error", http.StatusText(refused.status), refused.message)
	}
	if err != nil {
		http.Error(v.w, refused.message, refused.status)
	}
}

func (v *visit) redirect(to string) error {
	http.Redirect(v.w, v.r, to, http.StatusSeeOther)
	return nil
}

func (v *visit) isInstructor() bool { return v.user.Role == model.Instructor }

func (v *visit) isStaff() bool { return v.user.Role.IsStaff() }
