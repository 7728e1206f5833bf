package marks

import (
	"strings"
	"testing"

	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/storage"
)

func enrol(db *storage.DB, rosterPath string) (added []*storage.Account, present int, err error) {
	plan, err := PlanEnrolment(db, rosterPath)
	if err != nil {
		return nil, 0, err
	}
	added, err = plan.Save(db, true)
	return added, len(plan.Present), err
}

func TestASecondRosterAddsAddresses(t *testing.T) {
	c := newCourse(t, "id,email\ns1,\ns2,s2@example.edu\ns3,\ns4,\ns5,\n")
	c.check(c.db.AddUsers(&storage.Account{User: model.User{Login: "ta", Role: model.Assistant}, NoPassword: true}))
	roster := c.file("id,email\ns1,s1@example.edu\ns3,S2@example.edu\ns2,\n" +
		"s4,both@example.edu\ns5,both@example.edu\nta,ta@example.edu\n")
	for range 2 {
		_, _, err := enrol(c.db, roster)
		c.check(err)
	}
	users, err := c.db.Users()
	c.check(err)
	want := map[string]string{"s1": "s1@example.edu", "s2": "s2@example.edu"}
	for _, u := range users {
		if got := strings.Join(u.Aliases, " "); got != want[u.Login] {
			t.Errorf("%s has the aliases %q, want %q", u.Login, got, want[u.Login])
		}
	}
}
