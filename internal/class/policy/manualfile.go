package policy

import (
	"math/big"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/judge/judge/internal/class/manual"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/text"
	"github.com/judge/judge/internal/util/yamlnode"
)

// This file reads the manual marks in a marks.yaml.

// listedMark is a manual mark with its place in the file.
type listedMark struct {
	manual.Mark
	problem string
	// handedIn is when the work on this one problem was handed in, or zero.
	handedIn time.Time
	at       yamlnode.Node
	fields   yamlnode.Fields
}

func readProblemID(key yamlnode.Node, problems []string) string {
	id := key.String()
	if !slices.Contains(problems, id) {
		key.Failf("the course has no problem %q%s", id, text.Suggest(id, problems))
	}
	return id
}

func readShared(n yamlnode.Node, problems []string) (all []manual.Shared) {
	for _, ofProblem := range n.Entries() {
		id := readProblemID(ofProblem.Key, problems)
		for _, entry := range ofProblem.Value.Entries() {
			fields := entry.Value.Fields("text", "add", "by")
			all = append(all, manual.Shared{
				Problem: id,
				Name:    entry.Key.String(),
				Text:    readWords(fields.Need("text")),
				Add:     readAdjustment(fields.Get("add")),
				By:      fields.Get("by").String(),
			})
		}
	}
	return all
}

func (p *Policy) readManualMark(entry yamlnode.Entry, problems []string) listedMark {
	fields := entry.Value.Fields(
		"score", "add", "reason", "rubric", "comments", "mistakes", "hand_in", "by", "handed_in")
	mark := listedMark{at: entry.Key, fields: fields}
	isAdjusted := fields.Has("score") || fields.Has("add")
	if isAdjusted {
		mark.Reason = readWords(fields.Need("reason"))
	}
	mark.problem = readProblemID(entry.Key, problems)
	mark.Score = fields.Get("score").Amount()
	mark.Add = readAdjustment(fields.Get("add"))
	mark.Rubric = readRubricPoints(fields.Get("rubric"))
	for _, comment := range fields.Get("comments").List() {
		mark.Comments = append(mark.Comments, readComment(comment))
	}
	for _, name := range fields.Get("mistakes").List() {
		mark.Mistakes = append(mark.Mistakes, p.readSharedName(name, mark.problem))
	}
	mark.HandIn = fields.Get("hand_in").String()
	mark.By = fields.Get("by").String()
	mark.handedIn = p.readTime(fields.Get("handed_in"))
	if !p.HasDeadline() {
		fields.Forbid(needsDeadline, "handed_in")
	}
	if mark.Score != nil && mark.Add != nil || !isAdjusted && fields.Has("reason") {
		fields.Failf("a mark needs exactly one of score and add, or else no reason")
	}
	return mark
}

func readWords(n yamlnode.Node) string { return strings.TrimSpace(n.String()) }

func readAdjustment(n yamlnode.Node) *big.Rat {
	if !n.Exists() {
		return nil
	}
	points := manual.ParsePoints(n.String())
	if points == nil {
		n.Expected("a number of points")
	}
	return points
}

// readRubricPoints leaves out an item that is null, which is still to be marked.
func readRubricPoints(n yamlnode.Node) (rubric map[string]*big.Rat) {
	for _, item := range n.Entries() {
		if item.Value.IsBlank() && manual.ParsePoints(item.Key.String()) != nil {
			item.Key.Failf("%s is no item; within braces a comma ends a value, so write 4.5 and not 4,5",
				item.Key.String())
		}
		if item.Value.IsNull() {
			continue
		}
		if rubric == nil {
			rubric = map[string]*big.Rat{}
		}
		rubric[item.Key.String()] = item.Value.Amount()
	}
	return rubric
}

func readComment(n yamlnode.Node) manual.Comment {
	fields := n.Fields("file", "line", "text")
	comment := manual.Comment{File: fields.Get("file").String(), Text: readWords(fields.Need("text"))}
	if fields.Has("line") {
		comment.Line, _ = strconv.Atoi(fields.Get("line").String())
		if comment.Line < 1 {
			fields.Get("line").Expected("the number of a line, 1 or more")
		}
	}
	return comment
}

func (p *Policy) readSharedName(n yamlnode.Node, problemID string) string {
	var names []string
	for _, shared := range p.shared {
		if shared.Problem == problemID {
			names = append(names, shared.Name)
		}
	}
	name := n.String()
	if !slices.Contains(names, name) {
		n.Failf("the file's mistakes have no %q for %s%s", name, problemID, text.Suggest(name, names))
	}
	return name
}

// check records a fault if the mark gives points that its problem does not have.
func (m listedMark) check(p *problem.Problem) {
	if m.Score != nil && m.Score.Cmp(p.Points) > 0 && m.Score.Cmp(problem.Exact(p.Worth())) > 0 {
		m.at.Failf("%s is worth %v points; use add for a bonus", p.ID, p.Worth())
	}
	var names []string
	for _, item := range p.Rubric {
		names = append(names, item.Name)
	}
	for _, entry := range m.fields.Get("rubric").Entries() {
		name := entry.Key.String()
		i := slices.Index(names, name)
		if i < 0 {
			entry.Key.Failf("the rubric of %s has no item %q%s", p.ID, name, text.Suggest(name, names))
		} else if given := m.Rubric[name]; given != nil && given.Cmp(p.Rubric[i].Points) > 0 {
			entry.Value.Failf("%s is worth %v points; use add for a bonus", name, problem.Round(p.Rubric[i].Points))
		}
	}
}
