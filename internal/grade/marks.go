package grade

import (
	"fmt"
	"slices"
	"strings"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/class/history"
	"github.com/judge/judge/internal/class/manual"
	"github.com/judge/judge/internal/class/policy"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/util/text"
)

// mark gives the class its verdicts and scores, once every work has a result.
func (g *Grading) mark() error {
	for _, s := range g.Class.Students {
		g.setVerdicts(s)
	}
	for i := range g.Class.Problems {
		g.noteUncaughtFailures(i)
	}
	g.Class.Result = g.load
	g.policy.Mark()
	histories, err := g.histories()
	if err != nil {
		return err
	}
	for _, s := range g.Class.Students {
		for i, p := range g.Class.Problems {
			key := manual.Key{Student: s.Key, Problem: p.ID}
			mark := &s.Marks[i]
			warn := func(message string) {
				g.warn(fmt.Sprintf("%s: %s, %s: %s", g.marks.path, text.Line(s.Name), p.ID, message))
			}
			if isInherited(g.policy.Manual.Marks[key], *mark, histories[key]) {
				mark.Marking = manual.Outdated
				s.Notes = append(s.Notes, p.ID+": "+inheritedNote)
				warn(fmt.Sprintf("%s; if it is right, add hand_in: %q to it", inheritedNote, mark.HandIn))
			}
			for _, comment := range mark.Comments {
				if lack := lackedPlace(mark.Submission, comment); lack != "" {
					warn("a comment is on " + lack + ", which the hand-in does not have")
				}
			}
		}
	}
	return nil
}

const inheritedNote = "the hand-in changed after it was marked by hand, and that mark still counts"

// isInherited reports whether a manual mark that names no hand-in first applied to another than the present one.
func isInherited(given manual.Mark, mark class.Mark, earlier []history.Entry) bool {
	if given.IsBlank() || given.HandIn != "" {
		return false
	}
	firstDigest := mark.Digest
	for _, entry := range slices.Backward(earlier) {
		if !hadMark(entry, given, mark) {
			break
		}
		firstDigest = entry.Digest
	}
	return firstDigest != mark.Digest
}

// maxShown is the most of one file that a marker is shown.
const maxShown = 16 << 20

// lackedPlace names the file or the line that a comment is on, if a hand-in has none such. The hand-in may be nil.
func lackedPlace(handedIn *submission.Submission, comment manual.Comment) string {
	if comment.File == "" {
		return ""
	}
	file := text.Line(comment.File)
	if handedIn == nil || !slices.Contains(handedIn.Files, comment.File) {
		return "the file " + file
	}
	data, err := handedIn.Read(comment.File, maxShown)
	if err != nil {
		return "" // a file that cannot be read is a judge error already
	}
	source := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text.Decode(data)))
	lines := strings.Count(strings.TrimSuffix(source, "\n"), "\n") + 1
	if comment.Line > lines {
		return fmt.Sprintf("line %d of %s", comment.Line, file)
	}
	return ""
}

// countWaiting leaves out work that nobody has read, but that has its score all the same.
func countWaiting(c *class.Class) (count int) {
	for _, s := range c.Students {
		for _, mark := range s.Marks {
			if mark.Pending == policy.AwaitsMarker || mark.Marking == manual.Outdated {
				count++
			}
		}
	}
	return count
}
