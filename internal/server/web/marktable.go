package web

import (
	"bytes"
	"fmt"
	"html/template"
	"net/http"
	"reflect"
	"slices"
	"strings"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/class/history"
	"github.com/judge/judge/internal/class/manual"
	"github.com/judge/judge/internal/class/marking"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/text"
)

// markTable is the table of marks. It is the same for every marker with the same view.
type markTable struct {
	view    tableView
	Columns []markColumn
	Rows    template.HTML
	// Shown counts the rows.
	Shown int
	Worth float64
	// Moves is empty if no mark has moved.
	Moves     template.HTML
	Requests  []marking.Work
	OutOfDate int
	Division  division
}

// tableView is all that a table follows from.
type tableView struct {
	sheet      *marking.Sheet
	hidesNames bool
	// only is "unmarked" or "mine", to leave rows out. With "mine", marker is whose.
	only   string
	marker int64
}

type markColumn struct {
	*problem.Problem
	Marked, Waiting int
}

type movedMark struct {
	marking.Work
	history.Move
}

// markRow and markCell have plain text, which write escapes.
type markRow struct {
	Name, ID, Total, Markers string
	Cells                    []markCell
}

type markCell struct{ Path, Score, Class, Flags string }

type markTablePage struct {
	Desk *desk
	*markTable
	Only string
	// Finished says that the marker asked for more work, and there is none.
	Finished bool
	Release  releaseState
}

func (v *visit) markTable() error {
	d, err := v.desk()
	if err != nil {
		return err
	}
	query := v.r.URL.Query()
	view := tableView{sheet: d.Sheet, hidesNames: d.HidesNames, only: query.Get("only")}
	if view.only == "mine" {
		view.marker = v.user.ID
	}
	body := markTablePage{Desk: d, Only: view.only}
	if kept, found := v.markTables.Load(d.Base); found && kept.(*markTable).view == view {
		body.markTable = kept.(*markTable)
	} else if body.markTable, err = v.newMarkTable(d, view); err != nil {
		return err
	}
	v.markTables.Store(d.Base, body.markTable)
	if column := d.Column(query.Get("finished")); column >= 0 {
		_, hasMore, err := v.findNext(d, column, "")
		if err != nil {
			return err
		}
		body.Finished = !hasMore
	}
	if body.Release, err = v.releaseState(d); err != nil {
		return err
	}
	return v.render(http.StatusOK, "marks", "Marks for "+d.Title, body)
}

func (v *visit) newMarkTable(d *desk, view tableView) (t *markTable, err error) {
	t = &markTable{view: view}
	for _, p := range d.Problems {
		t.Columns = append(t.Columns, markColumn{Problem: p})
		t.Worth += p.Worth()
	}
	flags := map[manual.Key][]string{}
	if t.Moves, err = d.moves(flags); err != nil {
		return nil, err
	}
	if t.Requests, err = v.openRequests(d); err != nil {
		return nil, err
	}
	for _, w := range t.Requests {
		flags[w.Key()] = append(flags[w.Key()], "regrade asked")
	}
	if t.Division, err = v.division(d); err != nil {
		return nil, err
	}
	var rows bytes.Buffer
	for _, s := range d.Ordered(d.HidesNames) {
		row, isShown := v.markRow(d, t, s, flags)
		if isShown {
			t.Shown++
			row.write(&rows, t.Division.IsDivided())
		}
	}
	t.Rows = template.HTML(rows.String())
	return t, nil
}

// shownMoves bounds the list of moves. Each mark's own history has all of its.
const shownMoves = 2000

// moves lists the marks that moved. It also flags each that still is what its last move made it.
func (d *desk) moves(flags map[manual.Key][]string) (template.HTML, error) {
	moves, err := d.book.Moves()
	if err != nil || len(moves) == 0 {
		return "", err
	}
	var moved []movedMark
	students := d.studentsByKey()
	isFlagged := map[manual.Key]bool{}
	for _, move := range moves {
		column := d.Column(move.After.Problem)
		s := students[move.After.Student]
		if s == nil || column < 0 {
			continue
		}
		w := d.WorkOf(s, column)
		moved = append(moved, movedMark{Work: w, Move: move})
		if !isFlagged[w.Key()] && w.Mark.Score != nil && reflect.DeepEqual(w.Mark.Score, move.After.Score) {
			flags[w.Key()] = []string{"was " + formatScore(move.Before.Score)}
		}
		isFlagged[w.Key()] = true
	}
	var list bytes.Buffer
	data := map[string]any{"Desk": d, "Moves": moved[:min(len(moved), shownMoves)]}
	err = templates().ExecuteTemplate(&list, "moves", data)
	return template.HTML(list.String()), err
}

func (d *desk) studentsByKey() map[string]*class.Student {
	students := make(map[string]*class.Student, len(d.Students))
	for _, s := range d.Students {
		students[s.Key] = s
	}
	return students
}

func formatScore(score *float64) string {
	if score == nil {
		return "pending"
	}
	return text.Points(*score)
}

// markRow also counts the student's work in the table.
func (v *visit) markRow(
	d *desk, t *markTable, s *class.Student, flags map[manual.Key][]string,
) (row markRow, isShown bool) {
	row = markRow{Name: d.Name(s), ID: d.ID(s), Total: formatScore(s.Total)}
	isShown = t.view.only != "unmarked" && t.view.only != "mine"
	var markers []string
	for column := range d.Problems {
		w := d.WorkOf(s, column)
		state := w.Mark.Marking
		cellFlags := slices.Clone(flags[w.Key()])
		switch {
		case state == manual.Marked:
			t.Columns[column].Marked++
			cellFlags = append(cellFlags, strings.TrimSpace("✓ "+d.Manual.Marks[w.Key()].By))
		case state == manual.Outdated:
			cellFlags = append(cellFlags, "new hand-in: mark again")
		case !w.IsHandedIn():
			cellFlags = append(cellFlags, "no hand-in")
		}
		if state.NeedsMarker() {
			t.Columns[column].Waiting++
			isShown = isShown || t.view.only == "unmarked"
		}
		if v.isOutOfDate(d, w) {
			t.OutOfDate++
			cellFlags = append(cellFlags, "result out of date")
		}
		if marker := t.Division.markers[w.Key()]; marker != nil {
			marker.count(state)
			markers = append(markers, marker.Login)
			isShown = isShown || marker.ID == t.view.marker
		}
		cell := markCell{Path: d.Path(w), Score: formatScore(w.Mark.Score), Class: string(state)}
		cell.Flags = strings.Join(cellFlags, " · ")
		row.Cells = append(row.Cells, cell)
	}
	slices.Sort(markers)
	row.Markers = strings.Join(slices.Compact(markers), ", ")
	return row, isShown
}

// write does without a template, which takes most of the time of a table of thousands of marks.
func (row markRow) write(page *bytes.Buffer, hasMarkers bool) {
	escape := func(s string) string { return template.HTMLEscapeString(text.Line(s)) }
	fmt.Fprintf(page, "\n<tr><th scope=\"row\">%s <small class=\"reason\">%s</small>", escape(row.Name), escape(row.ID))
	for _, cell := range row.Cells {
		fmt.Fprintf(page, `<td class="%s"><a href="%s">%s</a><small class="reason">%s</small>`,
			cell.Class, escape(cell.Path), cell.Score, escape(cell.Flags))
	}
	fmt.Fprintf(page, `<td><b>%s</b>`, row.Total)
	if hasMarkers {
		fmt.Fprintf(page, `<td class="words">%s`, escape(row.Markers))
	}
}
