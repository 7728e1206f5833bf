package web

import (
	"net/url"
	"slices"
	"time"

	"github.com/judge/judge/internal/class/manual"
	"github.com/judge/judge/internal/class/marking"
	"github.com/judge/judge/internal/server/model"
)

// division is who is to mark what. It is empty under "judge mark".
type division struct {
	Staff   []*markerShare
	markers map[manual.Key]*markerShare
}

// markerShare is a member of staff, with how far they have come.
type markerShare struct {
	model.User
	Marked, Waiting int
}

func (m *markerShare) count(state manual.State) {
	if state == manual.Marked {
		m.Marked++
	} else if state.NeedsMarker() {
		m.Waiting++
	}
}

// IsDivided reports whether any work has a marker.
func (d division) IsDivided() bool { return len(d.markers) > 0 }

// division leaves out those who are no longer on the staff, whose work is then anybody's.
func (v *visit) division(d *desk) (divided division, err error) {
	if d.stored == nil {
		return divided, nil
	}
	users, err := v.Storage.Users()
	if err != nil {
		return divided, err
	}
	byID := map[int64]*markerShare{}
	for _, u := range users {
		if u.Role.IsStaff() && !u.Disabled {
			byID[u.ID] = &markerShare{User: u}
			divided.Staff = append(divided.Staff, byID[u.ID])
		}
	}
	markers, err := v.Storage.Markers(d.Event().ID)
	divided.markers = map[manual.Key]*markerShare{}
	for stored, id := range markers {
		if byID[id] != nil {
			divided.markers[d.stored.KeyOf(stored)] = byID[id]
		}
	}
	return divided, err
}

// divide shares the work that is not marked yet among the chosen markers. With none chosen, it is anybody's again.
func (v *visit) divide() error {
	d, err := v.desk()
	if err != nil {
		return err
	}
	present, err := v.division(d)
	if err != nil {
		return err
	}
	var chosen []int64
	for _, marker := range present.Staff {
		if slices.Contains(v.r.PostForm["marker"], marker.Login) {
			chosen = append(chosen, marker.ID)
		}
	}
	if len(chosen) == 0 {
		chosen = []int64{0}
	}
	var columns []int
	for column, p := range d.Problems {
		if asked := v.r.PostFormValue("problem"); asked == "" || asked == p.ID {
			columns = append(columns, column)
		}
	}
	markers := map[model.MarkKey]int64{}
	for key, place := range d.Divide(columns, len(chosen)) {
		markers[d.stored.StoredKey(key)] = chosen[place]
	}
	if err := v.Storage.SetMarkers(d.Event().ID, markers); err != nil {
		return err
	}
	return v.redirect(d.Base)
}

// readingTime is how long a marker who has opened some work is taken to be busy with it.
const readingTime = 10 * time.Minute

// reading is the work that a marker opened last.
type reading struct {
	path  string
	since time.Time
}

// otherReader returns the login of another marker who has some work open, or "".
func (v *visit) otherReader(path string) (login string) {
	for marker, value := range v.readings.Range {
		if r := value.(reading); r.path == path && marker != v.user.Login && v.now.Sub(r.since) < readingTime {
			login = marker.(string)
		}
	}
	return login
}

// findNext returns work after a student's that needs a marker: the user's own, or else nobody's.
func (v *visit) findNext(d *desk, column int, alias string) (next marking.Work, found bool, err error) {
	divided, err := v.division(d)
	isOwn := func(w marking.Work) bool {
		marker := divided.markers[w.Key()]
		return marker != nil && marker.ID == v.user.ID
	}
	isNobodys := func(w marking.Work) bool { return divided.markers[w.Key()] == nil }
	isFree := func(w marking.Work) bool { return isNobodys(w) && v.otherReader(d.Path(w)) == "" }
	for _, test := range []func(marking.Work) bool{isOwn, isFree, isNobodys} {
		if next, found = d.Next(alias, column, d.HidesNames, test); found {
			break
		}
	}
	return next, found, err
}

func (v *visit) nextUnmarked() error {
	d, err := v.desk()
	if err != nil {
		return err
	}
	column, err := v.column(d)
	if err != nil {
		return err
	}
	next, found, err := v.findNext(d, column, v.r.FormValue("after"))
	if err != nil {
		return err
	}
	if !found {
		return v.redirect(d.Base + "?" + url.Values{"finished": {d.Problems[column].ID}}.Encode())
	}
	return v.redirect(d.Path(next))
}
