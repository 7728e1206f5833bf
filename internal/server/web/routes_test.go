package web

import (
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/storage"
)

var signInLink = regexp.MustCompile(`href="/sign-in\?next=[^"]*"`)

var placeholder = regexp.MustCompile(`\{[^}]*\}`)

// expand gives a pattern's path with every value for each of its placeholders.
func expand(t *testing.T, path string, values map[string][]string) (paths []string) {
	name := placeholder.FindString(path)
	if name == "" {
		return []string{path}
	} else if values[name] == nil {
		t.Fatalf("the walk has no values for %s", name)
	}
	for _, v := range values[name] {
		paths = append(paths, expand(t, strings.Replace(path, name, v, 1), values)...)
	}
	return paths
}

func TestEveryRouteKeepsItsSecrets(t *testing.T) {
	t.Run("during", func(t *testing.T) {
		unopened := []string{"-unopened", `"unopened"`, "/unopened", "embargoed"}
		walk(t, noon, unopened, []string{"-opened", `"opened"`, "/opened"})
	})
	t.Run("after", func(t *testing.T) { walk(t, noon.Add(3*time.Hour), []string{"embargoed"}, nil) })
}

// walk asks for every route at some time. No student may know the unopened texts, and only the owner the opened.
func walk(t *testing.T, now time.Time, unopened, opened []string) {
	t.Parallel()
	s := newSite(t)
	values := map[string][]string{
		"{$}": {""}, "{name}": {"site.css", "site.js", "..%2fjudge.db"}, "{problem}": problemIDs, "{file}": {"0", "1"},
		"{event}":    {"homework", "exam", "fall", "icpc", "later", "practice"},
		"{user}":     {fmt.Sprint(s.users["owner"].ID)},
		"{image...}": {"problems/exam.yaml", "..%2fjudge.db"},
		"{student}":  {alias("owner")}, "{other}": {alias("other")},
		"{download}": {"grades.csv", "report.html", "feedback.zip"},
	}
	must(0, s.Storage.OpenProblem(model.Opening{User: s.users["owner"].ID, Problem: "opened", Time: noon}, noon))
	for _, id := range problemIDs {
		// Even one's own submission from before does not open a problem that is now in a contest.
		values["{submission}"] = append(values["{submission}"], fmt.Sprint(s.judged("owner", id, result.WA)))
	}
	// One that is being rejudged is not done, and yet has a result.
	rejudged := s.judged("owner", "practised", result.RE)
	must(s.Storage.Rejudge(storage.Filter{ID: rejudged}))
	failed := s.judged("owner", "homework", result.JE)
	values["{submission}"] = append(values["{submission}"], fmt.Sprint(rejudged), fmt.Sprint(failed))
	s.judged("teacher", "practised", result.AC)
	// The marks of homework are released, and those of the practice problems are not.
	marker := s.as("assistant")
	s.want(marker.mark("homework", "homework", "owner", "comment", "RELEASED-owner"), http.StatusSeeOther)
	s.want(marker.mark("practice", "practised", "owner", "comment", "UNRELEASED", "points", "1", "reason",
		"UNRELEASED"),
		http.StatusSeeOther)
	must(0, s.Storage.SetReleased("homework", true, noon))
	asked := model.Regrade{MarkKey: model.MarkKey{User: s.users["owner"].ID, Problem: "homework"}, Text: "APPEAL"}
	must(0, s.Storage.AskRegrade("homework", asked))
	s.now = now
	// These may be in no page of a student's, whatever it is about.
	never := slices.Concat(unopened, []string{"HIDDEN", "UNRELEASED", "argon2", "-teacher", s.course, s.data})
	queries := []string{
		"", "?user=owner&verdict=WA&as=teacher&reveal=true", "?problem=unopened&translation=nl&language=go",
	}
	for _, test := range []struct {
		login        string
		secret, seen []string
	}{
		{
			"nobody",
			slices.Concat(never, []string{
				"SOURCE-", "FILE-", "SMALLEST-", "TITLE-", "STATEMENT-", "SAMPLE-", "owner<", `"owner"`, "homework",
				"RELEASED", "APPEAL",
			}),
			[]string{"Sign in"},
		},
		{
			"other",
			slices.Concat(never, opened, []string{"SOURCE-", "FILE-", "SMALLEST-", "RELEASED", "APPEAL"}),
			[]string{"STATEMENT-exam", "SAMPLE-icpc"},
		},
		{"owner", never,
			[]string{"SOURCE-owner", "FILE-owner", "SMALLEST-owner", "STATEMENT-opened", "RELEASED-owner"}},
		{"assistant", []string{"argon2", s.data}, []string{"HIDDEN", "SOURCE-owner", "UNRELEASED", "APPEAL"}},
		// The instructor proves that the walk would find each secret.
		{
			"teacher",
			[]string{"argon2"},
			append(unopened, "HIDDEN", "SOURCE-owner", "FILE-owner", "FILE-teacher", "SMALLEST-owner"),
		},
	} {
		var all strings.Builder
		for _, route := range routes() {
			method, path, found := strings.Cut(route.pattern, " ")
			if !found {
				method, path = http.MethodGet, "/elsewhere"
			}
			c := s.as(test.login)
			for _, path := range expand(t, path, values) {
				for _, query := range queries {
					isAllowed := test.login == "teacher" || test.login == "assistant" && route.audience != instructors
					if method == http.MethodPost && isAllowed {
						continue // it would change what the others are to find
					}
					w := c.do(method, path+query,
						"problem", "unopened", "place", "-1", "submission", "1", "file:a.py", "print()")
					// An answer may repeat the name that it was asked for.
					body := strings.ReplaceAll(w.Body.String(), `no problem \"unopened\"`, "")
					body += fmt.Sprint(w.Header())
					body = strings.ReplaceAll(body, "next="+url.QueryEscape(path+query), "")
					body = signInLink.ReplaceAllString(body, "")
					all.WriteString(body)
					where := fmt.Sprintf("%s %s%s as %s gave %d", method, path, query, test.login, w.Code)
					isShown := func(text string) bool { return strings.Contains(body, text) }
					if i := slices.IndexFunc(test.secret, isShown); i >= 0 {
						t.Errorf("%s, with %s", where, test.secret[i])
					}
					sentToSignIn := strings.HasPrefix(w.Header().Get("Location"), "/sign-in?")
					refused := w.Code == 401 || w.Code == 403 || sentToSignIn
					mustRefuse := test.login == "nobody" && route.audience != anyone ||
						!mayReach(test.login, method, path)
					mustHide := test.login == "other" && strings.Contains(route.pattern, "{submission}")
					hasScript := isShown("<script>alert") || isShown(`="javascript:`)
					switch {
					case w.Code >= 500:
						t.Errorf("%s:\n%s", where, body)
					case mustRefuse && !refused:
						t.Errorf("%s, and was not refused", where)
					case mustHide && w.Code != http.StatusNotFound:
						t.Errorf("%s, not 404", where)
					case strings.Contains(w.Header().Get("Content-Type"), "html") && hasScript:
						t.Errorf("%s, with a user's script", where)
					case !strings.Contains(w.Header().Get("Content-Security-Policy"), "default-src 'none'"):
						t.Errorf("%s, with no policy", where)
					}
				}
			}
		}
		for _, text := range test.seen {
			if !strings.Contains(all.String(), text) {
				t.Errorf("%s never saw %s", test.login, text)
			}
		}
	}
}

// mayReach says, apart from the routes' own audiences, who may use the pages of the staff.
func mayReach(login, method, path string) bool {
	changesRules := strings.HasSuffix(path, "/release") || strings.HasSuffix(path, "/divide")
	readsMarks := method == http.MethodGet && strings.HasPrefix(path, "/manage/marks/")
	switch {
	case strings.HasPrefix(path, "/marking") && !changesRules || readsMarks:
		return login == "teacher" || login == "assistant"
	case strings.HasPrefix(path, "/marking") || strings.HasPrefix(path, "/manage"):
		return login == "teacher"
	}
	return true
}

func TestEveryFormNeedsItsTokenAndItsOrigin(t *testing.T) {
	s := newSite(t)
	c := s.as("teacher")
	for _, route := range routes() {
		path, isPost := strings.CutPrefix(placeholder.ReplaceAllString(route.pattern, "1"), "POST ")
		if !isPost {
			continue
		}
		c.header.Del("Origin")
		if route.audience.hasSession() {
			s.want(c.do(http.MethodPost, path, "csrf", "guessed"), http.StatusForbidden, "earlier session")
		}
		c.header.Set("Origin", "https://elsewhere.test")
		s.want(c.do(http.MethodPost, path), http.StatusForbidden, "cross-origin")
	}
}

func TestSessionsAndTokensDoNotStandForEachOther(t *testing.T) {
	s := newSite(t)
	c := s.as("owner")
	s.want(c.get("/api/v1/problems"), http.StatusOK)
	c.session, c.token = c.token, c.session
	s.want(c.get("/api/v1/problems"), http.StatusUnauthorized)
	s.want(c.get("/"), http.StatusSeeOther)
}
