package web

import (
	"net/http"
	"net/url"
	"slices"
	"time"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/server/catalog"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/storage"
)

// shownAttempts is how many attempts a problem's page lists.
const shownAttempts = 20

// problemPage is the one page for reading, writing, running and submitting.
type problemPage struct {
	panel
	Problem   *shownProblem
	Languages []*language.Language
	Editor    *editor
	// ByHand is nil until the user may see what a marker wrote.
	ByHand *ownMark
	// NoTrials says why there is no Run button, and Input is what the box for the user's own input has.
	NoTrials, Input string
	MaxUpload       int64
}

// panel is the parts of a problem's page that change while the editor stays.
type panel struct {
	Path     string
	Times    eventTimes
	Standing *standing
	// Closed says why the user cannot submit, and Uncounted that an attempt would not count.
	Closed    string
	Uncounted bool
	// IsSpent says that the attempts are used, and Replaces that another would take the place of an earlier one.
	IsSpent, Replaces bool
	// AttemptsLeft is nil where there is no cap, and Elapsed where no clock runs.
	AttemptsLeft *int
	Elapsed      *time.Duration
	// Outcome is nil before the first attempt.
	Outcome *outcome
	History []listed
	News    eventNews
}

func problemAddress(entry catalog.Entry, query url.Values) string {
	address := url.URL{RawQuery: query.Encode()}
	return "/problems/" + url.PathEscape(entry.ID) + address.String()
}

// choices returns the language and the translation of a form, for the address that follows it.
func (v *visit) choices() url.Values {
	query := url.Values{}
	for _, field := range []string{"language", "translation"} {
		if v.r.FormValue(field) != "" {
			query.Set(field, v.r.FormValue(field))
		}
	}
	return query
}

func (v *visit) problemPage() error {
	entry, err := v.problem(v.r.PathValue("problem"))
	if err != nil {
		return err
	}
	return v.showProblem(entry, nil)
}

// showProblem shows the result of a trial if there is one, and else that of an attempt.
func (v *visit) showProblem(entry catalog.Entry, trial *outcome) (err error) {
	if err := v.followChanges(0); err != nil {
		return err
	}
	body := problemPage{NoTrials: v.whyNoTrials(entry), MaxUpload: v.MaxUpload}
	if body.panel, err = v.panel(entry, trial); err != nil {
		return err
	}
	drafts, err := v.Storage.Drafts(v.user.ID, entry.ID)
	if err != nil {
		return err
	}
	l, err := v.pageLanguage(entry, drafts, body.Standing.ever)
	if err != nil {
		return err
	}
	body.Languages = slices.DeleteFunc(slices.Clone(entry.Allowed), (*language.Language).IsBuilt)
	if body.Problem, err = v.statement(entry, l); err != nil {
		return err
	}
	if body.Editor, err = v.openEditor(body.Problem, drafts, body.Standing.ever); err != nil {
		return err
	}
	if body.ByHand, err = v.markedByHand(entry); err != nil {
		return err
	}
	body.Input = body.Problem.Question
	if v.r.PostForm.Has("input") {
		body.Input = v.r.PostFormValue("input")
	}
	return v.render(http.StatusOK, "problem", body.Problem.Title, body)
}

// pageLanguage is that of the attempt that is being opened, or the one that is asked for, or that of the latest draft.
func (v *visit) pageLanguage(
	entry catalog.Entry, drafts []model.Draft, own []model.Submission,
) (*language.Language, error) {
	attempt := findAttempt(own, v.r.FormValue("edit"))
	if attempt != nil {
		files, err := v.Storage.Files(attempt.ID)
		if err != nil {
			return nil, err
		}
		for _, l := range entry.Allowed {
			if !l.IsBuilt() && (l.ID == attempt.Language || attempt.Language == "" && hasSource(files, l)) {
				return l, nil
			}
		}
	}
	if v.r.FormValue("language") == "" && len(drafts) > 0 {
		l, err := language.Find(entry.Allowed, drafts[0].Language)
		if err == nil {
			return l, nil
		}
	}
	return v.chooseLanguage(entry)
}

// panelPage answers the script, which waits for a result without loading the statement again.
func (v *visit) panelPage() error {
	entry, err := v.problem(v.r.PathValue("problem"))
	if err != nil {
		return err
	}
	body, err := v.panel(entry, nil)
	if err != nil {
		return err
	}
	return v.render(http.StatusOK, "panel", entry.Title, body)
}

func (v *visit) panel(entry catalog.Entry, trial *outcome) (p panel, err error) {
	p = panel{Path: problemAddress(entry, nil), Outcome: trial}
	if trial == nil {
		// This may wait, so it comes before all else that is read.
		if p.Outcome, err = v.shownAttempt(entry); err != nil {
			return p, err
		}
		// The course may have been reloaded meanwhile.
		if entry, err = v.problem(entry.ID); err != nil {
			return p, err
		}
	}
	e := entry.Event
	p.Times = v.times(e)
	p.Uncounted = !p.Times.Open
	if p.News, err = v.news(e); err != nil {
		return p, err
	}
	p.News.Problem = entry.ID
	if p.Standing, err = v.standing(v.user, entry); err != nil {
		return p, err
	}
	limit, err := v.maySubmit(entry)
	if err != nil {
		p.Closed = err.Error()
	} else if limit.Attempts > 0 {
		p.AttemptsLeft = new(max(0, limit.Attempts-p.Standing.Spent))
		p.IsSpent = *p.AttemptsLeft == 0
	}
	p.Replaces = e.LastCounts && p.Standing.IsMarked && p.Standing.Spent > 0
	if !p.Standing.opened.IsZero() && p.Times.Open {
		p.Elapsed = new(v.now.Sub(p.Standing.opened))
	}
	owners := map[int64]model.User{v.user.ID: v.user}
	attempts := p.Standing.Attempts
	for _, s := range attempts[:min(len(attempts), shownAttempts)] {
		row, err := v.list(s, owners)
		if err != nil {
			return p, err
		}
		p.History = append(p.History, row)
	}
	return p, nil
}

// shownAttempt describes the user's own attempt that the address names, or else their latest. It is
// nil if there is none.
func (v *visit) shownAttempt(entry catalog.Entry) (*outcome, error) {
	own, _, err := v.submissions(storage.Filter{User: v.user.ID, Problems: []string{entry.ID}})
	if len(own) == 0 {
		return nil, err
	}
	var id int64
	// An attempt from an earlier assignment would be taken for one that counts in this.
	if current := belongingTo(entry, v.user, own); len(current) > 0 {
		id = current[0].ID
	}
	for _, field := range []string{"edit", "attempt"} {
		named := findAttempt(own, v.r.FormValue(field))
		if named != nil {
			id = named.ID
		}
	}
	if id == 0 {
		return nil, nil
	}
	s, rules, err := v.awaitSubmission(id)
	if err != nil {
		return nil, err
	}
	return v.attemptOutcome(s, rules)
}
