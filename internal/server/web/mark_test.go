package web

import (
	"encoding/csv"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/server/storage"
)

var shownMark = regexp.MustCompile(`data-mark>([^<]*)<`)

// gradebookMark reads the owner's mark for an event of one problem, which is empty while there is none.
func (s *site) gradebookMark(event string) string {
	file := s.as("teacher").get("/manage/marks/%s/grades.csv", event).Body.String()
	rows := must(csv.NewReader(strings.NewReader(strings.TrimPrefix(file, "\ufeff"))).ReadAll())
	for _, row := range rows {
		if row[1] == "owner" {
			return row[2]
		}
	}
	s.t.Fatalf("the owner is not in\n%s", file)
	return ""
}

// wantMarkEverywhere checks each page that has the owner's mark for the problem "practised", and those that say
// which attempt counts.
func (s *site) wantMarkEverywhere(event, want string, counted int64) {
	s.t.Helper()
	if got := s.gradebookMark(event); got != want {
		s.t.Errorf("at %v grades.csv has %q, and not %q", s.now, got, want)
	}
	owner := s.as("owner")
	pages := []string{"/", "/events/" + event, "/problems/practised", "/problems/practised/panel"}
	for _, attempt := range must(s.Storage.Submissions(storage.Filter{})) {
		page := fmt.Sprint("/submissions/", attempt.ID)
		pages = append(pages, page)
		saysItCounts := strings.Contains(owner.get("%s", page).Body.String(), "the attempt that counts")
		if saysItCounts != (attempt.ID == counted) {
			s.t.Errorf("at %v, %s says that it counts: %v", s.now, page, saysItCounts)
		}
	}
	for _, page := range pages {
		w := owner.get("%s", page)
		s.want(w, http.StatusOK)
		got := ""
		for _, found := range shownMark.FindAllStringSubmatch(w.Body.String(), -1) {
			got += found[1]
		}
		if got != want {
			s.t.Errorf("at %v, %s shows the mark %q, and grades.csv has %q", s.now, page, got, want)
		}
	}
}

func TestEveryPageShowsTheMarkOfTheGradebook(t *testing.T) {
	for _, counts := range []string{"best", "last"} {
		s := newSite(t)
		inPractice := s.judged("owner", "practised", result.AC)
		s.wantMarkEverywhere("practice", "100", inPractice)

		s.write("assignments/week.yaml", "problems: [practised]\nstart: 2027-03-01 14:00Z\nend: 2027-03-01 15:00Z\n"+
			"practice: true\ncounts: "+counts)
		must(0, s.Catalog.Reload())
		if page := s.as("owner").get("/").Body.String(); shownMark.MatchString(page) {
			t.Errorf("before the start there is a mark:\n%s", page)
		}

		s.now = noon.Add(130 * time.Minute)
		s.wantMarkEverywhere("week", "0", 0)
		wrong := s.judged("owner", "practised", result.WA)
		s.wantMarkEverywhere("week", "0", wrong)
		right := s.judged("owner", "practised", result.AC)
		s.wantMarkEverywhere("week", "100", right)
		last := s.judged("owner", "practised", result.WA)
		mark, counted := "100", right
		if counts == "last" {
			mark, counted = "0", last
		}
		s.wantMarkEverywhere("week", mark, counted)

		s.now = noon.Add(4 * time.Hour)
		s.judged("owner", "practised", result.AC)
		s.wantMarkEverywhere("week", mark, counted)
		must(s.Storage.Rejudge(storage.Filter{ID: counted}))
		s.wantMarkEverywhere("week", "", 0)
	}
}

func TestThePageWarnsThatTheLastAttemptCounts(t *testing.T) {
	const warning = "even if it scores less"
	for counts, want := range map[string]string{"best": "!" + warning, "last": warning} {
		s := newSite(t)
		s.write("assignments/week.yaml",
			"problems: [practised]\nstart: 2027-03-01 11:00Z\nattempts: 2\ncounts: "+counts)
		must(0, s.Catalog.Reload())
		s.want(s.as("owner").get("/problems/practised"), http.StatusOK, "!"+warning)
		s.judged("owner", "practised", result.AC)
		s.want(s.as("owner").get("/problems/practised"), http.StatusOK, want, "!no attempts left")
		s.judged("owner", "practised", result.WA)
		s.want(s.as("owner").get("/problems/practised"), http.StatusOK, "!"+warning, "no attempts left")
	}
}
