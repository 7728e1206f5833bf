package web

import (
	"fmt"
	"slices"
	"strings"
)

// When two markers have saved the same work, the second gets a form with the changes of both. To tell what that marker
// changed, the form carries a fingerprint of each field as it was first shown.

const shownSeparator = "|"

func (f rubricField) fingerprint() string { return fingerprint("rubric " + f.Name + " " + f.Given) }
func (f sharedField) fingerprint() string { return fingerprint("shared " + f.Name) }

func (f commentField) fingerprint() string {
	return fingerprint(fmt.Sprintf("comment %d %q %q", f.File, f.Line, f.Text))
}

func (form *markForm) pointsFingerprint() string {
	return fingerprint(fmt.Sprintf("points %t %q %q", form.Replaces, form.Points, form.Reason))
}

func (form *markForm) fingerprints() []string {
	all := []string{form.pointsFingerprint()}
	for _, field := range form.Rubric {
		all = append(all, field.fingerprint())
	}
	for _, field := range form.Comments {
		all = append(all, field.fingerprint())
	}
	for _, field := range form.Shared {
		if field.IsGiven {
			all = append(all, field.fingerprint())
		}
	}
	return all
}

// merge takes what another marker has saved meanwhile, wherever the user left a field empty or as it was shown.
// Saving again then loses only what both have changed, which the page shows side by side.
func (form *markForm) merge(saved markForm) {
	_, shown, _ := strings.Cut(form.Version, shownSeparator)
	wasShown := func(fingerprint string) bool { return strings.Contains(shown, fingerprint) }
	form.Version = saved.Version
	for i, field := range form.Rubric {
		if field.Given == "" || wasShown(field.fingerprint()) {
			form.Rubric[i] = saved.Rubric[i]
		}
	}
	if form.Points == "" && form.Reason == "" || wasShown(form.pointsFingerprint()) {
		form.Replaces = saved.Replaces
		form.Points = saved.Points
		form.Reason = saved.Reason
	}
	theyRemoved := func(c commentField) bool { return wasShown(c.fingerprint()) && !slices.Contains(saved.Comments, c) }
	form.Comments = slices.DeleteFunc(form.Comments, theyRemoved)
	for _, comment := range saved.Comments {
		if !wasShown(comment.fingerprint()) && !slices.Contains(form.Comments, comment) {
			form.Comments = append(form.Comments, comment)
		}
	}
	for i, field := range form.Shared {
		if field.IsGiven == wasShown(field.fingerprint()) {
			form.Shared[i] = saved.Shared[i]
		}
	}
}
