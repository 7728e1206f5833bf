package terminal

import (
	"fmt"
	"strings"

	"github.com/fatih/color"
	"github.com/judge/judge/internal/class/similar"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/util/text"
)

// Alike is the JSON of "judge similar". Its lists are never null.
type Alike struct {
	Pairs    []AlikePair `json:"pairs"`
	Clusters [][]string  `json:"clusters"`
	TooShort bool        `json:"too_short"`
	Compared int         `json:"compared"`
	Skipped  []string    `json:"skipped"`
}

// AlikePair is two students, named as in grades.csv. B may be a file of an archive.
type AlikePair struct {
	A        string  `json:"a"`
	B        string  `json:"b"`
	Score    float64 `json:"score"`
	AID      string  `json:"a_id,omitempty"`
	BID      string  `json:"b_id,omitempty"`
	Archived bool    `json:"archived,omitempty"`

	Parts        []similar.Part `json:"parts,omitempty"`
	Oddities     []string       `json:"oddities,omitempty"`
	WrongAnswers []string       `json:"wrong_answers,omitempty"`
}

// NewAlike returns findings as JSON has them.
func NewAlike(f *similar.Findings) Alike {
	names := func(places []int) []string {
		all := []string{}
		for _, place := range places {
			all = append(all, f.Works[place].Name)
		}
		return all
	}
	alike := Alike{TooShort: f.IsTooShort, Compared: f.Compared(), Skipped: names(f.Skipped), Clusters: [][]string{}}
	alike.Pairs = make([]AlikePair, len(f.Pairs))
	for i, pair := range f.Pairs {
		a, b := f.Works[pair.A], f.Works[pair.B]
		alike.Pairs[i] = AlikePair{A: a.Name, B: b.Name, Score: pair.Score, AID: a.ID, BID: b.ID,
			Archived: b.IsArchived}
	}
	for i, evidence := range f.Explained {
		alike.Pairs[i].Parts = evidence.Parts
		alike.Pairs[i].Oddities = evidence.Oddities
		alike.Pairs[i].WrongAnswers = evidence.WrongAnswers
	}
	for _, cluster := range f.Clusters {
		alike.Clusters = append(alike.Clusters, names(cluster))
	}
	return alike
}

// Similar lists the pairs that are alike, the best first.
func (t *Terminal) Similar(f *similar.Findings, least float64) {
	// Beyond these, a pair takes one line.
	const pairsInFull, shownParts = 20, 4
	for i, pair := range f.Pairs {
		labels := f.Labels([]int{pair.A, pair.B})
		score := t.paint(fmt.Sprintf("%.2f", pair.Score), color.Bold)
		t.printf("%s  %s and %s\n", score, text.Line(labels[0]), text.Line(labels[1]))
		if i >= min(pairsInFull, len(f.Explained)) {
			continue
		}
		evidence := f.Explained[i]
		if len(evidence.Parts) > 0 {
			t.printf("      lines %s\n", describeParts(evidence, shownParts))
		}
		if len(evidence.WrongAnswers) > 0 {
			t.printf("      the same rare wrong answer on %s\n", text.Line(result.NameCases(evidence.WrongAnswers)))
		}
		for _, oddity := range evidence.Oddities {
			t.printf("      both have %s\n", text.Line(oddity))
		}
	}
	if len(f.Pairs) > 0 {
		t.printf("\n")
	}
	for _, cluster := range f.Clusters {
		t.printf("A cluster of %d: %s\n", len(cluster), text.Line(strings.Join(f.Labels(cluster), ", ")))
	}
	if len(f.Skipped) > 0 {
		t.Warning("Not compared, for want of source in a built-in language: " + strings.Join(f.Labels(f.Skipped), ", "))
	}
	if f.IsTooShort {
		t.Warning(similar.TooShort)
	}
	t.printf("%s among %s, with a score of %v or more.\n",
		text.Count(len(f.Pairs), "pair"), text.Count(f.Compared(), "program"), least)
	if len(f.Pairs) > 0 {
		t.printf("%s\n", similar.Caution)
	}
}

func describeParts(e similar.Evidence, most int) string {
	describe := func(span similar.Span, files []similar.File) string {
		lines := fmt.Sprintf("%d-%d", span.First, span.Last)
		if span.First == span.Last {
			lines = fmt.Sprint(span.First)
		}
		if len(files) > 1 {
			return text.Line(span.File) + ":" + lines
		}
		return lines
	}
	var parts []string
	for _, part := range e.Parts[:min(len(e.Parts), most)] {
		parts = append(parts, describe(part.A, e.FilesA)+" like "+describe(part.B, e.FilesB))
	}
	if len(e.Parts) > most {
		parts = append(parts, "and "+text.Count(len(e.Parts)-most, "more part"))
	}
	return strings.Join(parts, ", ")
}
