package web

import (
	"encoding/json"
	"errors"
	"net/http"
	"strings"

	"github.com/judge/judge/internal/server/marks"
	"github.com/judge/judge/internal/server/storage"
)

type rosterPage struct {
	marks.Enrolment
	// Students has the Additions as JSON, for the form that saves them. So exactly what was shown is added.
	Students      string
	GivesPassword bool
}

// importRoster shows what a roster would do, if the form asks for that as the page's does. A script's is acted on.
func (v *visit) importRoster() error {
	var plan marks.Enrolment
	read := func(path string) (err error) {
		plan, err = marks.PlanEnrolment(v.Storage, path)
		for i, warning := range plan.Warnings {
			plan.Warnings[i] = strings.Replace(warning, path, "The roster", 1)
		}
		return err
	}
	if err := v.withTable(read); err != nil {
		return err
	}
	if !v.r.PostForm.Has("preview") {
		return v.addStudents(plan.Additions, passwordsPage{Present: len(plan.Present), Warnings: plan.Warnings})
	}
	students, err := json.Marshal(plan.Additions)
	if err != nil {
		return err
	}
	// The list comes back as a field, with a few short ones beside it.
	if len(students) > min(textRoom, int(v.MaxUpload))-1024 {
		return refusef(http.StatusRequestEntityTooLarge,
			"That roster has too many new students for one page. Split it.")
	}
	body := rosterPage{Enrolment: plan, Students: string(students), GivesPassword: v.Provider == nil}
	return v.render(http.StatusOK, "roster", "Check the roster", body)
}

// confirmRoster adds the students of a preview.
func (v *visit) confirmRoster() error {
	var additions marks.Additions
	if err := json.Unmarshal([]byte(v.r.PostFormValue("students")), &additions); err != nil {
		return refusef(http.StatusBadRequest, "The list of students cannot be read. Choose the roster again.")
	}
	err := v.addStudents(additions, passwordsPage{})
	if refused, ok := errors.AsType[storage.Refusal](err); ok {
		return refusef(http.StatusConflict,
			"Nobody was added: %s. Choose the roster again, to see who is new.", refused)
	}
	return err
}

// addStudents gives no passwords where students sign in through a provider.
func (v *visit) addStudents(additions marks.Additions, body passwordsPage) (err error) {
	body.GotIDs = len(additions.Aliases)
	body.Accounts, err = additions.Save(v.Storage, v.Provider == nil)
	if err != nil {
		return err
	}
	if v.Provider != nil || len(body.Accounts) == 0 {
		return v.render(http.StatusOK, "enrolled", "Roster", body)
	}
	return v.showPasswords(body)
}
