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
	s.makeBoardsPublic()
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
			[]string{"Sign in", "Competitor "},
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
					if method == http.MethodPost && strings.HasSuffix(path, "opened/open") && test.login != "nobody" {
						continue // a competitor may open a problem, and then knows it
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

// makeBoardsPublic gives every contest a public view, and holds the freeze of the one that has it until a reveal.
func (s *site) makeBoardsPublic() {
	for name, keys := range map[string]string{
		"icpc": "public: true\nreveal: true\n", "fall": "public: true\n",
	} {
		name = "contests/" + name
		s.write(name+".yaml", keys+events[name]+"\nstart: 2027-03-01 11:00Z\nend: 2027-03-01 13:00Z\n")
	}
	s.write("contests/later.yaml",
		"{problems: [embargoed], description: embargoed, start: 2027-03-02 11:00Z, duration: 1h, public: true}")
	must(0, s.Reload())
}

// Two sites differ only in a verdict that is frozen. Every route must give others the same on both, to the byte.
func TestNoRouteGivesAwayWhatIsFrozen(t *testing.T) {
	t.Parallel()
	var sites []*site
	for _, verdict := range []result.Verdict{result.AC, result.WA} {
		s := newSite(t)
		s.makeBoardsPublic()
		s.judged("owner", "icpc", verdict)
		s.now = noon.Add(time.Minute)
		s.judged("other", "icpc", result.AC) // which is the first to solve on only one of them
		sites = append(sites, s)
	}
	telling := func(login string) (paths []string) {
		first, second := sites[0].readAll(login), sites[1].readAll(login)
		for path := range first {
			if first[path] != second[path] {
				paths = append(paths, path)
			}
		}
		slices.Sort(paths)
		return paths
	}
	for _, stage := range []string{"during the freeze", "after the end", "with the other's cell revealed"} {
		for _, s := range sites {
			if stage != "during the freeze" {
				s.now = noon.Add(2 * time.Hour)
			}
			if stage == "with the other's cell revealed" {
				cell := model.BoardCell{User: s.users["other"].ID, Problem: "icpc"}
				must(0, s.Storage.RevealCell("icpc", noon.Add(time.Hour), 0, cell))
			}
		}
		for _, login := range []string{"nobody", "other"} {
			if paths := telling(login); paths != nil {
				t.Errorf("%s, %s can tell the verdict from %v", stage, login, paths)
			}
		}
	}
	// This proves that the walk would find a difference.
	for _, s := range sites {
		s.want(s.as("teacher").do(http.MethodPost, "/manage/reveal/icpc/all"), http.StatusSeeOther)
	}
	if paths := telling("nobody"); !slices.Equal(paths, []string{"/events/icpc/public", "/events/icpc/public/board"}) {
		t.Errorf("after the reveal, anyone can tell the verdict from %v", paths)
	}
	if paths := telling("other"); !slices.Contains(paths, "/api/v1/events/icpc/scoreboard") {
		t.Errorf("after the reveal, a student can tell the verdict from %v", paths)
	}
}

// readAll returns the answer of every GET route about the contest icpc, without what differs between any two sites.
func (s *site) readAll(login string) map[string]string {
	varying := regexp.MustCompile(`name="(once|csrf)" value="\w+"|data-user="\d+"|Competitor \d+`)
	values := strings.NewReplacer("{$}", "", "{event}", "icpc", "{problem}", "icpc")
	answers := map[string]string{}
	c := s.as(login)
	s.boards.Clear()
	for _, route := range routes() {
		path, isGet := strings.CutPrefix(route.pattern, "GET ")
		if !isGet || path == "/metrics" {
			continue // the metrics have timings
		}
		path = placeholder.ReplaceAllString(values.Replace(path), "1")
		w := c.get("%s", path)
		answers[path] = fmt.Sprint(w.Code, varying.ReplaceAllString(w.Body.String(), ""))
	}
	return answers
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
