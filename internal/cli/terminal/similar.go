package terminal

import (
	"fmt"
	"slices"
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
	WrongAnswer  string         `json:"wrong_answer,omitempty"`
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
		alike.Pairs[i].WrongAnswer = evidence.WrongAnswer
	}
	for _, cluster := range f.Clusters {
		alike.Clusters = append(alike.Clusters, names(cluster))
	}
	return alike
}

// Similar lists the pairs that are alike, the best first. Those without evidence are listed only if least is 0.
func (t *Terminal) Similar(f *similar.Findings, least float64) {
	// The warning comes again at the end, since either end of a long list may be all that is read.
	if f.IsTooShort && len(f.Pairs) > 0 {
		t.Warning(similar.TooShort)
	}
	for _, evidence := range f.Explained {
		t.pair(f, evidence.Pair)
		t.evidence(evidence)
	}
	others := f.Pairs[len(f.Explained):]
	if len(others) > 0 && least > 0 {
		t.printf("And %s, which --json lists.\n", text.Count(len(others), "more pair"))
	} else if len(others) > 0 {
		t.printf("And %s, listed without evidence:\n", text.Count(len(others), "more pair"))
		for _, pair := range others {
			t.pair(f, pair)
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
	if f.Compared() < 2 {
		t.Warning("There is nothing to compare: fewer than two hand-ins have source for this problem.")
		return
	}
	t.printf("%s among %s, with a score of %v or more.\n",
		text.Count(len(f.Pairs), "pair"), text.Count(f.Compared(), "program"), least)
	if len(f.Pairs) > 0 {
		t.printf("%s\n", similar.Caution)
	}
}

func (t *Terminal) pair(f *similar.Findings, pair similar.Pair) {
	score := t.paint(fmt.Sprintf("%.2f", pair.Score), color.Bold)
	t.printf("%s  %s and %s\n", score, text.Line(f.Works[pair.A].Label()), text.Line(f.Works[pair.B].Label()))
}

func (t *Terminal) evidence(e similar.Evidence) {
	if len(e.Parts) > 0 {
		t.printf("      %s\n", describeParts(e))
	}
	if len(e.WrongAnswers) > 0 {
		t.printf("      the same rare wrong answer on %s (%s)\n",
			text.Line(result.NameCases(e.WrongAnswers)), text.Line(e.WrongAnswer))
	}
	for _, oddity := range e.Oddities {
		t.printf("      both have %s\n", text.Line(oddity))
	}
}

// joinParts makes one part of those that follow each other in both programs.
func joinParts(parts []similar.Part) (joined []similar.Part) {
	const mostLinesBetween = 2
	follows := func(first, second similar.Span) bool {
		between := second.First - first.Last - 1
		return first.Place == second.Place && between >= -1 && between <= mostLinesBetween
	}
	for _, part := range parts {
		last := len(joined) - 1
		if last >= 0 && follows(joined[last].A, part.A) && follows(joined[last].B, part.B) {
			joined[last].A.Last = part.A.Last
			joined[last].B.Last = part.B.Last
		} else {
			joined = append(joined, part)
		}
	}
	return joined
}

// describeParts says how many lines of the first program are in shared parts, and names the largest parts.
func describeParts(e similar.Evidence) string {
	const most = 4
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
	joined := joinParts(e.Parts)
	sharedLines := map[[2]int]bool{}
	for _, part := range joined {
		for line := part.A.First; line <= part.A.Last; line++ {
			sharedLines[[2]int{part.A.Place, line}] = true
		}
	}
	allLines := 0
	for _, file := range e.FilesA {
		allLines += strings.Count(strings.TrimSuffix(file.Text, "\n"), "\n") + 1
	}
	length := func(part similar.Part) int { return part.A.Last - part.A.First }
	slices.SortStableFunc(joined, func(x, y similar.Part) int { return length(y) - length(x) })
	var parts []string
	for _, part := range joined[:min(len(joined), most)] {
		parts = append(parts, describe(part.A, e.FilesA)+" like "+describe(part.B, e.FilesB))
	}
	if len(joined) > most {
		parts = append(parts, "and "+text.Count(len(joined)-most, "smaller part"))
	}
	return fmt.Sprintf("%d of %s: %s", len(sharedLines), text.Count(allLines, "line"), strings.Join(parts, ", "))
}
