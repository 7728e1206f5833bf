package export

import (
	"bytes"
	"strings"
	"unicode"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/class/gradebook"
	"golang.org/x/text/unicode/norm"
)

// encodeRoster returns the roster.csv. The students' other ids are in it, so that it can be joined to a gradebook.
func encodeRoster(students []*class.Student) ([]byte, error) {
	header := []string{"student id", "full name"}
	for _, s := range students {
		for len(header) < 2+len(s.Aliases) {
			header = append(header, "user id")
		}
	}
	rows := [][]string{header}
	for _, s := range students {
		row := make([]string, len(header))
		copy(row, append([]string{rosterID(s), s.Name}, s.Aliases...))
		rows = append(rows, row)
	}
	var roster bytes.Buffer
	err := gradebook.WriteText(&roster, rows)
	return roster.Bytes(), err
}

// rosterID is the login, or else the name of the student's folder. The reader of rosters tidies spaces and quotation
// marks, and takes "-" or "n/a" for no id at all.
func rosterID(s *class.Student) string {
	isOdd := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_.@", r)
	}
	if s.ID == "-" || strings.ContainsFunc(s.ID, isOdd) || !norm.NFC.IsNormalString(s.ID) {
		return s.Key
	}
	return s.ID
}
