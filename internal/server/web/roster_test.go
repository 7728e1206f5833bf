package web

import (
	"net/http"
	"slices"
	"testing"

	"github.com/judge/judge/internal/engine/result"
)

func TestARosterAddsAddressesAfterAPreview(t *testing.T) {
	s := newSite(t)
	teacher := s.as("teacher")
	preview := teacher.do(http.MethodPost, "/manage/roster",
		"preview", "true", "file:roster.csv", "id,email\nowner,owner@example.edu\n")
	if preview.Code == http.StatusSeeOther {
		preview = teacher.get("%s", preview.Header().Get("Location"))
	}
	s.want(preview, http.StatusOK, "Add the ids to 1 account", "owner@example.edu")
	teacher.do(http.MethodPost, "/manage/roster/confirm", "students", fieldIn(preview, "students"))
	if got := must(s.Storage.UserByLogin("owner")).Aliases; !slices.Contains(got, "owner@example.edu") {
		t.Errorf("the aliases are %q", got)
	}
}

func TestNoAttemptIsSaidToCountWhileMarksAreWithheld(t *testing.T) {
	s := newSite(t)
	s.rewrite("feedback: verdict")
	s.judged("owner", "homework", result.WA)
	s.want(s.as("owner").get("/events/homework/marks"), http.StatusOK, "!attempt #", "!No attempt counts")
}
