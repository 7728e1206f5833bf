package web

import (
	"net/http"
	"net/url"
	"slices"

	"github.com/judge/judge/internal/class/manual"
	"github.com/judge/judge/internal/class/marking"
	"github.com/judge/judge/internal/problem"
)

// mistakesPage has the class's mistakes on one problem, and the marks that are shared among those who made them.
type mistakesPage struct {
	Desk    *desk
	Problem *problem.Problem
	Groups  []mistakeGroup
	Shared  []sharedUse
}

type mistakeGroup struct {
	*marking.Group
	// Given has the shared marks that any member has.
	Given []sharedUse
	// Outdated counts the members whose mark is for an earlier hand-in, and who get no shared mark until it is checked.
	Outdated int
}

// sharedUse is a shared mark, with how many students have it, and how many more it could go to.
type sharedUse struct {
	manual.Shared
	Have, Lack int
}

func (v *visit) mistakes() error {
	d, err := v.desk()
	if err != nil {
		return err
	}
	column, err := v.column(d)
	if err != nil {
		return err
	}
	groups, err := d.Groups(column, d.HidesNames)
	if err != nil {
		return err
	}
	body := mistakesPage{Desk: d, Problem: d.Problems[column]}
	var everyone []marking.Work
	for _, s := range d.Students {
		everyone = append(everyone, d.WorkOf(s, column))
	}
	body.Shared = d.sharedAmong(everyone, body.Problem)
	for _, g := range groups {
		group := mistakeGroup{Group: g}
		isUnused := func(use sharedUse) bool { return use.Have == 0 }
		group.Given = slices.DeleteFunc(d.sharedAmong(g.Members, body.Problem), isUnused)
		for _, w := range g.Members {
			if w.Mark.Marking == manual.Outdated {
				group.Outdated++
			}
		}
		body.Groups = append(body.Groups, group)
	}
	return v.render(http.StatusOK, "mistakes", "Mistakes in "+body.Problem.Title, body)
}

func (d *desk) sharedAmong(works []marking.Work, p *problem.Problem) (uses []sharedUse) {
	for _, shared := range d.Manual.Shared {
		if shared.Problem != p.ID {
			continue
		}
		use := sharedUse{Shared: shared}
		for _, w := range works {
			if slices.Contains(d.Manual.Marks[w.Key()].Mistakes, shared.Name) {
				use.Have++
			} else if w.Mark.Marking != manual.Outdated {
				use.Lack++
			}
		}
		uses = append(uses, use)
	}
	return uses
}

func (v *visit) changeShared() error {
	d, err := v.desk()
	if err != nil {
		return err
	}
	column, err := v.column(d)
	if err != nil {
		return err
	}
	field := v.r.PostFormValue
	add, err := marking.ReadPoints(field("points"), "The points to add")
	if err != nil {
		return err
	}
	comment := marking.CleanText(field("comment"))
	change := marking.GroupChange{Book: d.book, Marker: v.user.Login, Problem: d.Problems[column].ID}
	switch field("do") {
	case "create":
		err = change.Create(field("group"), comment, add)
	case "give":
		err = change.Give(field("group"), field("name"))
	case "take":
		err = change.TakeBack(field("group"), field("name"))
	case "edit":
		err = change.Edit(field("name"), field("version"), comment, add)
	case "remove":
		err = change.Remove(field("name"), field("version"))
	default:
		err = errNotFound
	}
	if err != nil {
		return err
	}
	return v.redirect(d.ProblemPath(d.Problems[column]) + "/mistakes#" + url.PathEscape(field("place")))
}

// Has reports whether the page has the form that a place names. A group can be gone by the time that its form is sent.
func (p mistakesPage) Has(place string) bool {
	return slices.ContainsFunc(p.Groups, func(g mistakeGroup) bool { return "group-"+g.ID == place }) ||
		slices.ContainsFunc(p.Shared, func(use sharedUse) bool { return "shared-"+use.Name == place })
}
