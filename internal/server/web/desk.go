package web

import (
	"cmp"
	"net/url"
	"strconv"
	"time"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/class/history"
	"github.com/judge/judge/internal/class/marking"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/server/contest"
	"github.com/judge/judge/internal/server/marks"
	"github.com/judge/judge/internal/server/storage"
)

// The marking pages serve the web judge and "judge mark" alike. They reach marks only through a desk.

const (
	tableForm    = "/marking/{event}"
	workForm     = "/marking/{event}/{problem}/work/{student}"
	mistakesForm = "/marking/{event}/{problem}/mistakes"
	// namesCookie keeps a marker's choice to hide names.
	namesCookie = "judge_names"
)

// markingRoutes are those that "judge mark" serves too. There, {event} is the secret.
func markingRoutes() []route {
	return []route{
		get(tableForm, staff, (*visit).markTable),
		get("/marking/{event}/{problem}/next", staff, (*visit).nextUnmarked),
		get(workForm, staff, (*visit).markWork),
		post(workForm, staff, (*visit).saveMark, workForm),
		get(workForm+"/files/{file}", staff, (*visit).markedFile),
		get(mistakesForm, staff, (*visit).mistakes),
		get("/marking/{event}/{problem}/similar", staff, (*visit).similarList),
		get("/marking/{event}/{problem}/similar/{student}/{other}", staff, (*visit).similarPair),
		post(mistakesForm, staff, (*visit).changeShared, mistakesForm),
	}
}

// courseMarkingRoutes need users, and so are the web judge's alone.
func courseMarkingRoutes() []route {
	return []route{
		get("/marking", staff, (*visit).markingHome),
		post("/marking/{event}/release", instructors, (*visit).release, tableForm),
		post("/marking/{event}/divide", instructors, (*visit).divide, tableForm),
		get(ownMarksForm, users, (*visit).ownMarksPage),
		post("/events/{event}/regrade", users, (*visit).askRegrade, ownMarksForm),
	}
}

// desk is one assignment's marks, as one marker has them open.
type desk struct {
	*marking.Sheet
	book marking.Book
	// Base is the address of the table of marks.
	Base       string
	HidesNames bool
	// stored is nil under "judge mark".
	stored *marks.Sheet
}

func (v *visit) desk() (d *desk, err error) {
	id := v.r.PathValue("event")
	d = &desk{book: v.localBook, Base: "/marking/" + url.PathEscape(id), HidesNames: v.hidesNames()}
	if v.localBook != nil {
		d.Sheet, err = d.book.Sheet()
		return d, err
	}
	book := v.books.Of(id)
	d.book = book
	if d.stored, err = book.Current(); err != nil {
		return nil, err
	}
	d.Sheet = &d.stored.Sheet
	return d, nil
}

// hidesNames returns the choice in the address, and remembers it, or else the last one.
func (v *visit) hidesNames() bool {
	if query := v.r.URL.Query(); query.Has("names") {
		hides := query.Get("names") == "hidden"
		v.setCookie(namesCookie, strconv.FormatBool(hides), storage.SessionLife)
		return hides
	}
	cookie, err := v.r.Cookie(namesCookie)
	return err == nil && cookie.Value == "true"
}

// Event returns nil under "judge mark".
func (d *desk) Event() *contest.Event {
	if d.stored == nil {
		return nil
	}
	return d.stored.Event
}

// Name is what a student is called on the pages.
func (d *desk) Name(s *class.Student) string {
	if d.HidesNames {
		return marking.HiddenName(s)
	}
	return cmp.Or(s.Name, s.ID, s.Key)
}

// ID is shown beside the name, to tell two of one name apart. It is empty where that would tell nothing, or too much.
func (d *desk) ID(s *class.Student) string {
	if d.HidesNames || s.ID == d.Name(s) {
		return ""
	}
	return s.ID
}

// ProblemPath is what the addresses of one problem's pages start with.
func (d *desk) ProblemPath(p *problem.Problem) string { return d.Base + "/" + url.PathEscape(p.ID) }

// Path is the address of the page on which some work is marked.
func (d *desk) Path(w marking.Work) string {
	return d.ProblemPath(w.Problem) + "/work/" + marking.Alias(w.Student)
}

// When writes the time of an entry in a mark's history.
func (d *desk) When(entry history.Entry) string {
	moment, _ := time.Parse(time.RFC3339, entry.Time) // the judge wrote it
	return when(d.Event(), moment.Local().Truncate(time.Minute))
}

// column returns the place of the problem in the path.
func (v *visit) column(d *desk) (int, error) {
	column := d.Column(v.r.PathValue("problem"))
	if column < 0 {
		return 0, errNotFound
	}
	return column, nil
}

// work returns that of the student and the problem in the path.
func (v *visit) work(d *desk) (marking.Work, error) {
	w, found := d.Find(v.r.PathValue("student"), v.r.PathValue("problem"))
	if !found {
		return w, errNotFound
	}
	return w, nil
}

// isOutOfDate reports whether the problem was edited after the work was judged.
func (v *visit) isOutOfDate(d *desk, w marking.Work) bool {
	if d.stored == nil {
		return false
	}
	counted, _ := d.stored.Counted(*w.Mark)
	if !counted.OutOfDate {
		return false
	}
	entry, found := v.course.Entry(w.Problem.ID)
	return found && entry.IsOutOfDate(counted)
}
