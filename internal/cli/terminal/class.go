package terminal

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/fatih/color"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/class/policy"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/util/text"
)

// Match is what a student handed in, by problem.
type Match struct {
	Student string   `json:"student"`
	ID      string   `json:"id"`
	From    []string `json:"from"`
	// HandedIn is the time in the download's names, which has no zone.
	HandedIn    string            `json:"handed_in,omitempty"`
	Submissions map[string]string `json:"submissions"`
	Notes       []string          `json:"notes"`
}

// NewMatches lists how a class's files were matched to its problems.
func NewMatches(c *class.Class) []Match {
	matches := []Match{}
	for _, s := range c.Students {
		match := Match{
			Student:     s.Name,
			ID:          s.ID,
			From:        append([]string{}, s.Origin.Entries...),
			HandedIn:    handedIn(s),
			Submissions: map[string]string{},
			Notes:       append([]string{}, s.Notes...),
		}
		for i, mark := range s.Marks {
			if mark.Submission != nil {
				match.Submissions[c.Problems[i].ID] = mark.Submission.Name
			}
		}
		matches = append(matches, match)
	}
	return matches
}

func handedIn(s *class.Student) string {
	if s.Origin.HandedIn.IsZero() {
		return ""
	}
	return s.Origin.HandedIn.Format(time.DateTime)
}

func who(name, id string) string {
	if id == "" || id == name {
		return text.Line(name)
	}
	return text.Line(name + " (" + id + ")")
}

// Matching prints each student's files.
func (t *Terminal) Matching(c *class.Class) {
	for _, s := range c.Students {
		t.printf("%s\n", t.paint(who(s.Name, s.ID), color.Bold))
		for i, mark := range s.Marks {
			found := "nothing"
			if mark.Submission != nil && mark.Submission.IsFolder {
				found = text.Clip(strings.Join(mark.Submission.Files, ", "), 200)
			} else if mark.Submission != nil {
				found = mark.Submission.Name
			}
			t.block(c.Problems[i].ID, text.Line(found))
		}
		if len(s.Origin.Entries) > 0 {
			t.block("from", text.Line(text.Clip(strings.Join(s.Origin.Entries, ", "), 200)))
		}
		if when := handedIn(s); when != "" {
			t.block("handed in", when)
		}
		for _, note := range s.Notes {
			t.Warning(text.Line(note))
		}
	}
	t.printf("\n%s; nothing was judged\n", text.Count(len(c.Students), "student"))
}

// Identical returns the groups of students who handed in the same for a problem.
func Identical(c *class.Class, problem int) (groups [][]string) {
	index := map[string]int{}
	for _, s := range c.Students {
		if digest := s.Marks[problem].Digest; digest != "" {
			if _, seen := index[digest]; !seen {
				index[digest] = len(groups)
				groups = append(groups, nil)
			}
			groups[index[digest]] = append(groups[index[digest]], who(s.Name, s.ID))
		}
	}
	return slices.DeleteFunc(groups, func(group []string) bool { return len(group) < 2 })
}

// countedVerdicts is the order in which a class's verdicts are listed.
var countedVerdicts = []result.Verdict{
	result.AC, result.WA, result.TLE, result.MLE, result.OLE, result.RE, result.CE, result.JE, result.HandedIn,
}

// Class prints how a class did on each problem, and what the instructor should look at.
func (t *Terminal) Class(c *class.Class) {
	for i, p := range c.Problems {
		counts := map[result.Verdict]int{}
		for _, s := range c.Students {
			counts[s.Marks[i].Verdict]++
		}
		t.printf("%s ", t.paint(text.Line(p.ID), color.Bold))
		for _, v := range countedVerdicts {
			if counts[v] > 0 {
				t.printf(" %d %s,", counts[v], t.paint(string(v), verdictColors[v]))
			}
		}
		t.printf(" %d with no hand-in\n", counts[""])
		for _, group := range Identical(c, i) {
			t.block("identical", text.Clip(strings.Join(group, ", "), 400))
		}
		for _, s := range c.Students {
			if failure := s.Marks[i].UncaughtFailure; failure != nil {
				t.block("wrong", who(s.Name, s.ID)+" has full marks, but gets "+string(failure.Verdict)+" on "+
					briefInput(failure), color.FgYellow)
			}
		}
	}
	t.studentNotes(c)
}

// studentNotes prints each student's notes. A whole class may be matched by name, so those students share one line.
// Work that waits for a marker is counted after the summary, and needs no line of its own.
func (t *Terminal) studentNotes(c *class.Class) {
	var byName []string
	for _, s := range c.Students {
		notes := slices.DeleteFunc(slices.Clone(s.Notes), policy.IsUnmarkedNote)
		if i := slices.Index(notes, class.MatchedByName); i >= 0 {
			byName = append(byName, who(s.Name, s.ID))
			notes = slices.Delete(notes, i, i+1)
		}
		if len(notes) > 0 {
			t.Warning(who(s.Name, s.ID) + ": " + text.Line(strings.Join(notes, "; ")))
		}
	}
	if len(byName) > 0 {
		t.Warning(class.MatchedByName + ": " + strings.Join(byName, ", "))
	}
}

// Moved prints a mark that changed.
func (t *Terminal) Moved(name, id, problem string, from, to *float64, why string) {
	show := func(score *float64) string {
		if score == nil {
			return "no score"
		}
		return text.Number(*score)
	}
	line := fmt.Sprintf("%s, %s: %s → %s (%s)", who(name, id), text.Line(problem), show(from), show(to), text.Line(why))
	t.block("moved", line, color.FgCyan)
}

// Graded prints the last line of a grading. The judged submissions include the rescored.
func (t *Terminal) Graded(students, judged, rescored int, report string) {
	done := text.Count(judged-rescored, "submission") + " judged now"
	if rescored > 0 {
		done += fmt.Sprintf(", %d scored again from stored verdicts", rescored)
	}
	t.printf("\n%s graded, %s. See %s\n", text.Count(students, "student"), done, text.Line(report))
}

// NewProgress returns a function that shows how far grading is, and the time
// left: on one line in a terminal, and else on a new line every ten seconds.
func NewProgress(out io.Writer, isTerminal bool) func(done, total int) {
	start := time.Now()
	shown := start
	interval := 10 * time.Second
	end := "\n"
	if isTerminal {
		interval = 200 * time.Millisecond
		end = "\x1b[K\r"
	}
	return func(done, total int) {
		if done == total && isTerminal {
			fmt.Fprint(out, "\x1b[K")
		} else if done < total && time.Since(shown) >= interval {
			shown = time.Now()
			left := time.Since(start) / time.Duration(done) * time.Duration(total-done)
			fmt.Fprintf(out, "judged %d of %d, about %v left%s", done, total, left.Round(time.Second), end)
		}
	}
}
