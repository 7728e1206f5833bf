package gradebook

import (
	"strings"
	"time"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/class/policy"
)

// ReadWorksheet reads a Moodle worksheet as Sheet.Worksheet does. It returns nil for any other file.
func ReadWorksheet(path string, zone *time.Location) ([]policy.WorksheetRow, error) {
	t, err := readTable(path, "Moodle's columns", rateSheetHeader)
	if err != nil {
		return nil, nil // the caller also reads it as a roster or as times, which reports any fault
	}
	if platformOf(t.header) != class.Moodle {
		return nil, nil
	}
	sheet, err := newSheet(t)
	if err != nil {
		return nil, err
	}
	return sheet.Worksheet(zone)
}

// Worksheet returns what a Moodle worksheet says of each student's status and dates, and nil for another sheet.
// The dates are in zone. If that is nil, they are not read.
func (s *Sheet) Worksheet(zone *time.Location) ([]policy.WorksheetRow, error) {
	if s.platform != class.Moodle {
		return nil, nil
	}
	statusColumn := column(s.header, "status")
	dueColumn := column(s.header, "duedate")
	var rows []policy.WorksheetRow
	for _, m := range s.members {
		status := m.get(statusColumn)
		r := policy.WorksheetRow{
			IDs:        append(ownIDs(m.Person), class.Participant(m.number)),
			IsDraft:    strings.HasPrefix(heading(status), "draft"),
			IsReopened: strings.HasPrefix(heading(status), "reopened"),
		}
		if zone != nil {
			_, extension, _ := strings.Cut(status, "Extension granted until: ")
			extension, _, _ = strings.Cut(extension, " - ")
			var err error
			if r.Extended, err = parseOptionalTime(extension, zone); err != nil {
				return nil, s.errorf(m.line, "the extension until %q %v", extension, err)
			}
			if r.Due, err = parseOptionalTime(m.get(dueColumn), zone); err != nil {
				return nil, s.errorf(m.line, "the due date %q %v", m.get(dueColumn), err)
			}
		}
		rows = append(rows, r)
	}
	return rows, nil
}

func parseOptionalTime(written string, zone *time.Location) (time.Time, error) {
	if isEmpty(written) {
		return time.Time{}, nil
	}
	return parseTime(written, zone)
}
