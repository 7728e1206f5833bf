package model

// Reveal is how far the organiser has come in revealing a frozen scoreboard.
type Reveal struct {
	// Shown has the cells that were revealed, in that order.
	Shown []BoardCell
	// IsDone says that nothing is held back any more.
	IsDone bool
}

// BoardCell names one competitor's cell for one problem.
type BoardCell struct {
	User    int64
	Problem string
}
