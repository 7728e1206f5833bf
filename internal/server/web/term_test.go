package web

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/judge/judge/internal/engine/result"
)

// rewrite gives the assignment homework other keys, from 11:00 to 13:00.
func (s *site) rewrite(keys string) {
	s.write("assignments/homework.yaml",
		"problems: [homework]\nstart: 2027-03-01 11:00Z\nend: 2027-03-01 13:00Z\n"+keys+"\n")
	must(0, s.Reload())
}

func TestLateHandIns(t *testing.T) {
	s := newSite(t)
	s.rewrite(`late: {penalty: 10%, grace: 15m, max: 25%, until: 3d}
students: {other: {extra: 1d}}
attempts: 3
practice: true`)
	const day = 24 * time.Hour
	deadline := noon.Add(time.Hour)
	owner, other := s.as("owner"), s.as("other")
	s.want(owner.get("/events/homework"), http.StatusOK,
		"for 3 days after", "10% of its score for each day", "up to 25%")
	s.want(owner.get("/api/v1/problems"), http.StatusOK, `!"late"`)
	s.judged("owner", "homework", result.WA)

	s.now = deadline.Add(15 * time.Minute)
	s.want(owner.get("/problems/homework"), http.StatusOK, "late, but loses nothing")
	s.now = deadline.Add(day + time.Minute)
	s.want(owner.get("/problems/homework"), http.StatusOK, "now loses 20%", "closes in", "2 attempts</b> left")
	s.want(other.get("/problems/homework"), http.StatusOK, "loses nothing")
	late := s.judged("owner", "homework", result.AC)
	s.want(owner.get("/"), http.StatusOK, "<span data-mark>80</span>", "late by 24h01m: 20% off")
	s.want(owner.get("/submissions/%d", late), http.StatusOK, "that counts. It was late by 24h01m: 20% off.")
	s.want(owner.get("/api/v1/submissions/%d", late), http.StatusOK, `"late":{"percent_off":20,"seconds":86460}`)

	s.now = deadline.Add(3 * day)
	worse := s.judged("owner", "homework", result.AC)
	s.want(owner.get("/submissions/%d", worse), http.StatusOK, "After the late penalty, another", "25% off")
	s.want(owner.submit("homework"), http.StatusForbidden, "3 attempts")
	s.now = s.now.Add(time.Millisecond)
	s.want(owner.submit("homework"), http.StatusForbidden, "ended at 4 Mar 2027, 13:00", "Practice opens once")
	s.want(s.as("teacher").get("/manage/marks/homework/grades.csv"), http.StatusOK, "owner,owner,80,80")
	s.want(other.submit("homework"), http.StatusAccepted, `"percent_off":25`)
	s.now = deadline.Add(4*day + time.Millisecond)
	s.want(owner.submit("homework"), http.StatusAccepted, `!"late"`)
}

func TestNothingIsDisclosedWhileLateWorkIsTaken(t *testing.T) {
	s := newSite(t)
	s.rewrite("feedback: verdict\nlate: {penalty: 10%, until: 1h}\nstudents: {other: {extra: 1h}}")
	owner := s.as("owner")
	s.now = noon.Add(90 * time.Minute)
	id := s.judged("owner", "homework", result.AC)
	s.now = noon.Add(3 * time.Hour)
	s.want(owner.get("/submissions/%d", id), http.StatusOK, "!hidden-1", "!data-mark")
	s.now = s.now.Add(time.Millisecond)
	s.want(owner.get("/problems/homework"), http.StatusOK, "hidden-1", "data-mark>90<")

	s.rewrite("feedback: verdict\nlate: {penalty: 10%}")
	s.now = noon.AddDate(1, 0, 0)
	s.want(owner.get("/problems/homework"), http.StatusOK, "!hidden-1", "now loses 100%", "!data-clock")
	s.want(s.as("teacher").get("/manage"), http.StatusOK, "never over")
}

func TestAResitHasItsOwnStudentsAttemptsAndRules(t *testing.T) {
	s := newSite(t)
	s.write("assignments/resit.yaml", `{title: RESIT, problems: [homework], only: [OWNER],
  start: 2027-03-05 11:00Z, duration: 2h, attempts: 1, feedback: verdict}`)
	s.rewrite("attempts: 1\npractice: true\ncounterexamples: true")
	owner, other, teacher := s.as("owner"), s.as("other"), s.as("teacher")
	first := s.judged("owner", "homework", result.WA)
	s.judged("other", "homework", result.AC)

	s.now = noon.AddDate(0, 0, 1)
	s.judged("owner", "homework", result.AC) // practice, which counts for neither
	s.want(owner.get("/problems/homework"), http.StatusOK, "STATEMENT-homework", "!RESIT")
	s.want(owner.get("/events/resit"), http.StatusOK, "!TITLE-homework")

	s.now = noon.AddDate(0, 0, 4)
	s.want(owner.get("/problems/homework"), http.StatusOK, "RESIT", "1 attempt</b> left", "!Attempt #")
	s.want(owner.get("/problems/homework?edit=%d", first), http.StatusOK, "SOURCE-owner")
	second := s.judged("owner", "homework", result.AC)
	s.want(owner.submit("homework"), http.StatusForbidden, "1 attempt")
	s.want(owner.get("/submissions/%d", first), http.StatusOK, "SMALLEST", "the attempt that counts")
	s.want(owner.get("/api/v1/submissions/%d", second), http.StatusOK, `"score":null`, "!hidden-1")
	s.want(owner.get("/submissions/%d", second), http.StatusOK, "!hidden-1", "shown after the end")
	s.want(teacher.get("/submissions/%d", second), http.StatusOK, "the attempt that counts")
	s.want(owner.get("/events/homework"), http.StatusOK, "data-mark>0<")
	if listed := owner.get("/api/v1/problems").Body.String(); strings.Count(listed, `"id":"homework"`) != 1 {
		t.Errorf("a problem is not listed once: %s", listed)
	}
	s.want(other.get("/"), http.StatusOK, "!RESIT", "data-mark>100<")
	s.want(other.get("/events/resit"), http.StatusNotFound)
	s.want(other.submit("homework"), http.StatusForbidden, "paused")

	s.now = noon.AddDate(0, 0, 5)
	s.want(owner.get("/events/resit"), http.StatusOK, "data-mark>100<")
	s.want(owner.get("/events/homework"), http.StatusOK, "data-mark>0<")
	s.want(teacher.get("/manage/marks/homework/grades.csv"), http.StatusOK, "owner,owner,0,0", "other,other,100,100")
	s.want(teacher.get("/manage/marks/resit/grades.csv"), http.StatusOK, "owner,owner,100,100", "!other")
	s.want(other.submit("homework"), http.StatusAccepted)
}

func TestAProblemOfAnAssignmentForOthersIsUnknown(t *testing.T) {
	s := newSite(t)
	s.rewrite("only: [owner, nobody]")
	other := s.as("other")
	for _, now := range []time.Time{noon, noon.AddDate(0, 0, 1)} {
		s.now = now
		s.want(other.get("/problems/homework"), http.StatusNotFound)
		s.want(other.submit("homework"), http.StatusNotFound)
		s.want(other.get("/api/v1/problems"), http.StatusOK, "!homework")
		s.want(other.get("/"), http.StatusOK, "!homework")
	}
	s.want(s.as("teacher").get("/manage"), http.StatusOK, "nobody has: nobody")
}
