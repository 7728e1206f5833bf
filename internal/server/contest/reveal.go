package contest

import (
	"slices"

	"github.com/judge/judge/internal/server/model"
)

// NextToReveal returns the leftmost held cell of the lowest row that has one. So the rows below it are in their final
// order. It goes by what students see, and so gives nothing away.
func (s Standings) NextToReveal() (next model.BoardCell, found bool) {
	for _, row := range slices.Backward(s.Rows) {
		for i, cell := range row.Cells {
			if cell.IsHeld {
				return model.BoardCell{User: row.User.ID, Problem: s.Figures[i].Problem.ID}, true
			}
		}
	}
	return model.BoardCell{}, false
}

// CountHeld counts the cells that are still to be revealed.
func (s Standings) CountHeld() (count int) {
	for _, row := range s.Rows {
		for _, cell := range row.Cells {
			if cell.IsHeld {
				count++
			}
		}
	}
	return count
}

// AwaitsVerdict reports whether a cell of an ICPC board has an attempt that is not judged yet, and could change it.
func (e *Event) AwaitsVerdict(f Facts, cell model.BoardCell) bool {
	column := slices.Index(e.Problems, cell.Problem)
	for _, c := range e.Competitors(f) {
		if c.User.ID == cell.User {
			return e.icpcCell(c.Efforts[column].Work(), f.Problems[column]).Pending > 0
		}
	}
	return false
}
