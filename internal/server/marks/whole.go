package marks

import (
	"github.com/judge/judge/internal/server/contest"
	"github.com/judge/judge/internal/server/storage"
)

// SheetWithFiles is Class, with the manual marks and the submissions that stand behind it.
func SheetWithFiles(db *storage.DB, e *contest.Event, f contest.Facts) (*Sheet, error) {
	given, err := db.ManualMarks(e.ID)
	if err != nil {
		return nil, err
	}
	sheet := newSheet(db, e, f, given)
	return sheet, sheet.attachAll()
}
