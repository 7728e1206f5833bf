package htmlreport

import (
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/class/similar"
	"github.com/judge/judge/internal/language/highlight"
	"github.com/judge/judge/internal/problem"
)

// These bound what the pairs of one problem add to a page.
const (
	// explainedPairs is how many pairs of a class report have their evidence.
	explainedPairs = 20
	listedPairs    = 200
	sideLines      = 1500
	// partColours is how many the style sheet has.
	partColours = 4
)

// Alike is the hand-ins to one problem that are alike.
type Alike struct {
	*similar.Findings
	// ID is what the ids of its elements start with.
	ID string
}

// Others returns the pairs that are listed without their evidence.
func (a Alike) Others() []similar.Pair {
	return a.Pairs[len(a.Explained):max(len(a.Explained), min(len(a.Pairs), listedPairs))]
}

// Unlisted counts the pairs that a page has no room for.
func (a Alike) Unlisted() int { return len(a.Pairs) - len(a.Explained) - len(a.Others()) }

// Sides returns the two programs of the explained pair in some place.
func (a Alike) Sides(place int) [2]Side {
	e := a.Explained[place]
	return NewSides(fmt.Sprint(a.ID, "-", place), e, a.Works[e.A].Label(), a.Works[e.B].Label())
}

// Side is one of two programs that are shown side by side.
type Side struct {
	Label string
	Files []sideFile
	// Clipped counts the lines that are not shown.
	Clipped int
}

type sideFile struct {
	Name   string
	Blocks []sideBlock
}

// sideBlock is some lines in a row. Part is the number of the shared part that they are, from 1, or 0.
type sideBlock struct {
	Part, Colour int
	// Target is the ID of the same part on the other side.
	ID, Target string
	Lines      template.HTML
}

// NewSides lays out the programs of a pair. The ids of its elements start with id.
func NewSides(id string, e similar.Evidence, labelA, labelB string) [2]Side {
	var spansA, spansB []similar.Span
	for _, part := range e.Parts {
		spansA = append(spansA, part.A)
		spansB = append(spansB, part.B)
	}
	return [2]Side{
		newSide(labelA, e.FilesA, spansA, id+"-a", id+"-b"),
		newSide(labelB, e.FilesB, spansB, id+"-b", id+"-a"),
	}
}

func newSide(label string, files []similar.File, spans []similar.Span, id, otherID string) Side {
	side := Side{Label: label}
	room := sideLines
	for place, file := range files {
		lines := highlight.Source(string(file.Dialect), file.Text).Lines()
		shown := min(len(lines), room)
		side.Clipped += len(lines) - shown
		room -= shown
		blocks := splitIntoBlocks(lines[:shown], spans, place)
		for i := range blocks {
			if block := &blocks[i]; block.Part > 0 {
				block.Colour = block.Part % partColours
				block.ID = fmt.Sprint(id, block.Part)
				block.Target = fmt.Sprint(otherID, block.Part)
			}
		}
		side.Files = append(side.Files, sideFile{Name: file.Name, Blocks: blocks})
	}
	return side
}

// splitIntoBlocks gives each part of the file in some place one block, so that every link has its target. A line that
// two parts share is in the first, which may leave the second with no line.
func splitIntoBlocks(lines []highlight.Text, spans []similar.Span, place int) (blocks []sideBlock) {
	var parts []int
	for i, span := range spans {
		if span.Place == place {
			parts = append(parts, i)
		}
	}
	slices.SortStableFunc(parts, func(a, b int) int { return spans[a].First - spans[b].First })
	next := 0
	addUpTo := func(end, part int) {
		var html strings.Builder
		for ; next < min(end, len(lines)); next++ {
			fmt.Fprintf(&html, `<span data-line="%d">%s</span>`, next+1, lines[next].HTML())
		}
		if html.Len() > 0 || part > 0 {
			blocks = append(blocks, sideBlock{Part: part, Lines: template.HTML(html.String())})
		}
	}
	for _, i := range parts {
		addUpTo(spans[i].First-1, 0)
		addUpTo(spans[i].Last, i+1)
	}
	addUpTo(len(lines), 0)
	return blocks
}

// findAlike compares the hand-ins to the problem in some column.
func findAlike(c *class.Class, column int) (Alike, error) {
	findings, err := similar.Find(c.Problems[column], similar.WorksOf(c, column), similar.LeastScore, explainedPairs)
	return Alike{Findings: findings, ID: fmt.Sprint("alike-", column)}, err
}

// WriteSimilar writes a page with nothing but the hand-ins to one problem that are alike.
func WriteSimilar(w io.Writer, p *problem.Problem, findings *similar.Findings) error {
	page := map[string]any{"Problem": p, "Alike": Alike{Findings: findings, ID: "alike"}}
	return templates().ExecuteTemplate(w, "similar", page)
}
