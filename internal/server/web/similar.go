package web

import (
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/judge/judge/internal/class/htmlreport"
	"github.com/judge/judge/internal/class/marking"
	"github.com/judge/judge/internal/class/similar"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/storage"
	"github.com/judge/judge/internal/util/text"
)

// The page lists listedPairs, and looks for more than the score in the first explainedPairs.
const listedPairs, explainedPairs = 300, 100

// alikeWork is the work on one problem, compared.
type alikeWork struct {
	Desk    *desk
	Problem *problem.Problem
	*similar.Findings
	// marked has the work behind each of the comparison's.
	marked []marking.Work
}

func (v *visit) compareWork(explained int) (alike alikeWork, err error) {
	d, err := v.desk()
	if err != nil {
		return alike, err
	}
	column, err := v.column(d)
	if err != nil {
		return alike, err
	}
	alike = alikeWork{Desk: d, Problem: d.Problems[column]}
	var works []similar.Work
	for _, s := range d.Ordered(d.HidesNames) {
		w := d.WorkOf(s, column)
		if !w.IsHandedIn() {
			continue
		}
		// The comparison reads each work twice, and a hand-in may be replaced in between.
		files := sync.OnceValues(func() ([]similar.File, error) {
			files, err := d.files(w)
			return d.comparedFiles(w, files), err
		})
		result := similar.ResultOf(d.Class, *w.Mark)
		works = append(works, similar.Work{Name: d.Name(s), ID: d.ID(s), Files: files, Result: result})
		alike.marked = append(alike.marked, w)
	}
	alike.Findings, err = similar.Find(alike.Problem, works, similar.LeastScore, explained)
	return alike, err
}

func (d *desk) comparedFiles(w marking.Work, files []submission.File) []similar.File {
	if len(files) == 0 {
		return nil
	}
	sources, _ := similar.FilesOf(submission.FromFiles(files[0].Name, files), w.Mark.Language) // they are in memory
	mask := d.masker(w.Student)
	for i := range sources {
		sources[i].Name = d.fileName(sources[i].Name, i)
		sources[i].Text = mask(sources[i].Text)
	}
	return sources
}

// PairPath is the address of the page that has a pair side by side.
func (a alikeWork) PairPath(pair similar.Pair) string {
	return a.Desk.ProblemPath(a.Problem) + "/similar/" +
		marking.Alias(a.marked[pair.A].Student) + "/" + marking.Alias(a.marked[pair.B].Student)
}

// Listed returns the pairs for the page. Only the first have more than their score.
func (a alikeWork) Listed() []similar.Evidence {
	listed := slices.Clone(a.Explained)
	for _, pair := range a.Pairs[len(listed):min(len(a.Pairs), listedPairs)] {
		listed = append(listed, similar.Evidence{Pair: pair})
	}
	return listed
}

func (v *visit) similarList() error {
	alike, err := v.compareWork(explainedPairs)
	if err != nil {
		return err
	}
	return v.render(http.StatusOK, "similar", "Similar work on "+alike.Problem.Title, alike)
}

type similarPairPage struct {
	alikeWork
	Evidence similar.Evidence
	Sides    [2]htmlreport.Side
	// Students has the two, and on the web judge first the one who had the code first.
	Students []firstHeld
}

// firstHeld is when a student first handed in the code that they share with another.
type firstHeld struct {
	marking.Work
	Label string
	// Attempt is nil if that is not known. Number counts from the student's first attempt.
	Attempt *model.Submission
	Number  int
}

func (v *visit) similarPair() error {
	alike, err := v.compareWork(0)
	if err != nil {
		return err
	}
	find := func(alias string) int {
		return slices.IndexFunc(alike.marked, func(w marking.Work) bool { return marking.Alias(w.Student) == alias })
	}
	a, b := find(v.r.PathValue("student")), find(v.r.PathValue("other"))
	if a < 0 || b < 0 || a == b {
		return errNotFound
	}
	body := similarPairPage{alikeWork: alike}
	pair := alike.Pair(a, b)
	if body.Evidence, err = alike.Evidence(pair, alike.Clusters); err != nil {
		return err
	}
	labels := alike.Labels([]int{a, b})
	body.Sides = htmlreport.NewSides("part", body.Evidence, labels[0], labels[1])
	for i, place := range []int{a, b} {
		held := firstHeld{Work: alike.marked[place], Label: labels[i]}
		if err := v.findFirstHeld(&held, alike, pair); err != nil {
			return err
		}
		body.Students = append(body.Students, held)
	}
	first, second := body.Students[0].Attempt, body.Students[1].Attempt
	if first != nil && second != nil && second.Time.Before(first.Time) {
		slices.Reverse(body.Students)
	}
	return v.render(http.StatusOK, "similar-pair", labels[0]+" and "+labels[1], body)
}

// findFirstHeld looks through all of a student's attempts, also those that do not count.
func (v *visit) findFirstHeld(held *firstHeld, alike alikeWork, pair similar.Pair) error {
	d := alike.Desk
	if d.stored == nil {
		return nil
	}
	filter := storage.Filter{User: d.stored.StoredKey(held.Key()).User, Problems: []string{held.Problem.ID}}
	attempts, err := v.Storage.Submissions(filter)
	if err != nil {
		return err
	}
	slices.Reverse(attempts)
	for i, attempt := range attempts {
		files, err := v.Storage.Files(attempt.ID)
		if err != nil {
			return err
		}
		if alike.HasShared(pair, d.comparedFiles(held.Work, files)) {
			held.Attempt = &attempt
			held.Number = i + 1
			break
		}
	}
	return nil
}

// Lead returns how long before the other the first student handed in the shared code, or "" if that is not known.
func (p similarPairPage) Lead() string {
	first, second := p.Students[0].Attempt, p.Students[1].Attempt
	if first == nil || second == nil {
		return ""
	}
	lead := second.Time.Sub(first.Time)
	switch {
	case lead < time.Second:
		return ""
	case lead >= 48*time.Hour:
		return text.Count(int(lead.Hours()/24), "day")
	case lead >= 2*time.Hour:
		return text.Count(int(lead.Hours()), "hour")
	case lead >= 2*time.Minute:
		return text.Count(int(lead.Minutes()), "minute")
	}
	return text.Count(int(lead.Seconds()), "second")
}
