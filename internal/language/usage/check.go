package usage

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/text"
)

// linesPerRule is how many of the uses of one forbidden thing are listed.
const linesPerRule = 3

// Check returns a line for each way in which the files of a submission break a problem's rules.
func Check(p *problem.Problem, languageID string, files []*Outline) (faults []string) {
	isReadable := func(file *Outline) bool { return file.Fault == "" || file.TooComplex }
	if !slices.ContainsFunc(files, isReadable) {
		return nil // the compiler will explain the syntax error
	}
	f, tooComplex := find(languages[languageID], files)
	if tooComplex != nil {
		const cause = "the code is nested too deeply, or is too large, to be checked against this problem's rules"
		return []string{text.Line(tooComplex.File) + ": " + cause}
	}
	f.leaveOutTests(p, files)
	f.addImpliedHeaders()

	for _, rule := range f.rules(p.SourceRules.Forbid) {
		faults = append(faults, f.describeUses(rule)...)
	}
	isMissing := false
	for _, rule := range f.rules(p.SourceRules.Require) {
		if !slices.ContainsFunc(f.uses, rule.matches) {
			isMissing = true
			faults = append(faults, "This problem requires "+rule.phrase+", which the code does not use.")
		}
	}
	for _, file := range files {
		if isMissing && file.Fault != "" {
			faults = append(faults, text.Line(file.Fault))
		}
	}
	return faults
}

// describeUses lists the first lines that are certain to break a ban.
func (f *finder) describeUses(ban rule) (faults []string) {
	var found []use
	for _, u := range f.uses {
		if !u.isDoubtful && ban.matches(u) {
			found = append(found, u)
		}
	}
	byPlace := func(a, b use) int { return cmp.Or(cmp.Compare(a.file.File, b.file.File), a.line-b.line) }
	slices.SortStableFunc(found, byPlace)
	found = slices.CompactFunc(found, func(a, b use) bool { return byPlace(a, b) == 0 })

	for _, u := range found[:min(len(found), linesPerRule)] {
		fault := fmt.Sprintf("%s:%d: this problem forbids %s", u.file.File, u.line, ban.phrase)
		if u.detail != "" {
			fault += " (" + text.Clip(u.detail, 100) + ")"
		}
		faults = append(faults, text.Line(fault))
	}
	if len(found) > linesPerRule {
		faults[len(faults)-1] += ", here and on " + text.Count(len(found)-linesPerRule, "more line")
	}
	return faults
}
