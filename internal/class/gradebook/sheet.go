package gradebook

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/util/lazy"
)

// Sheet is a Canvas gradebook export or a Moodle grading worksheet.
type Sheet struct {
	*table
	platform class.Platform
	members  []member
	// grade is the column to fill in, and maximum is what it is out of.
	grade        int
	maximum      float64
	decimalComma bool
}

// member is a student's row.
type member struct {
	class.Person
	row
	number string
}

func platformOf(header []string) class.Platform {
	has := func(heading string) bool { return column(header, heading) >= 0 }
	if has("identifier") && has("lastmodifiedgrade") {
		return class.Moodle
	}
	if len(header) <= 3 || !has("section") {
		return ""
	}
	hasCanvasColumn := has("sisloginid") || slices.ContainsFunc(header, assignmentTitle().MatchString)
	// Canvas starts with the name, in one column or two, and then the id.
	startsWithWholeName := column(header, "student") == 0 && column(header, "id") == 1
	startsWithSplitName := column(header, "lastname") == 0 && column(header, "id") == 2
	if hasCanvasColumn && (startsWithWholeName || startsWithSplitName) {
		return class.Canvas
	}
	return ""
}

func rateSheetHeader(cells []string) int {
	if platformOf(cells) == "" {
		return 0
	}
	return 1
}

// OpenSheet reads a sheet. Column names the Canvas assignment, and may be "" if there is only one.
func OpenSheet(path, column string) (*Sheet, error) { return openSheet(path, column, "--column") }

// OpenUploadedSheet is OpenSheet for a page, whose errors name no flag.
func OpenUploadedSheet(path, column string) (*Sheet, error) {
	return openSheet(path, column, "the name of the column")
}

// openSheet's errors call the column's setting by some name.
func openSheet(path, column, setting string) (*Sheet, error) {
	const wanted = `the columns of a Canvas gradebook export ("Student", "ID", "Section") ` +
		`or of a Moodle grading worksheet in English ("Identifier", "Grade", "Last modified (grade)")`
	t, err := readTable(path, wanted, rateSheetHeader)
	if err != nil {
		return nil, err
	}
	s, err := newSheet(t)
	if err != nil {
		return nil, err
	}
	if s.platform == class.Canvas {
		err = s.chooseAssignment(column, setting)
	} else {
		err = s.findMoodleGrade(column, setting)
	}
	if err != nil {
		return nil, err
	}
	return s, nil
}

var (
	platformNumber  = lazy.Regexp(`^\D*(\d+)$`)
	sheetIDHeadings = strings.Fields("sisuserid idnumber sisloginid username emailaddress")
)

func newSheet(t *table) (*Sheet, error) {
	s := &Sheet{table: t, platform: platformOf(t.header)}
	numbers := column(t.header, "identifier", "id")
	names := findNames(t.header)
	ids := columns(t.header, sheetIDHeadings...)
	group := column(t.header, "group")
	status := column(t.header, "status")
	modified := column(t.header, "lastmodifiedsubmission")
	seen := map[string]int{}
	for _, r := range t.rows {
		if s.platform == class.Canvas && r.get(numbers) == "" && (r.get(0) == "" || isPointsRow(r)) {
			continue // the maximum, or how marks are posted
		}
		match := platformNumber().FindStringSubmatch(r.id(numbers))
		if match == nil {
			return nil, t.errorf(r.line, "%q under %q is not a student's number", r.get(numbers), t.header[numbers])
		}
		m := member{person(names.of(r), r, ids), r, match[1]}
		if line, repeated := seen[m.number]; repeated {
			return nil, t.errorf(r.line, "student %s is on line %d too", m.number, line)
		}
		if err := t.checkEncoding(r.line, m.Person); err != nil {
			return nil, err
		}
		seen[m.number] = r.line
		addIDs(&m.Person, m.number)
		m.Name = cmp.Or(m.Name, r.get(numbers))
		m.Listing = class.Listing{Platform: s.platform, Number: m.number, Name: m.Name}
		if s.platform == class.Moodle {
			m.Listing.Group = r.get(group)
			m.Listing.Submitted = strings.HasPrefix(r.get(status), "Submitted")
			if status < 0 {
				m.Listing.Submitted = !isEmpty(r.get(modified))
			}
		}
		s.members = append(s.members, m)
	}
	if len(s.members) == 0 {
		return nil, t.errorf(0, "there is no student below the header")
	}
	t.warnOfEncoding()
	return s, nil
}

func isEmpty(cell string) bool { return cell == "" || cell == "-" }

// Platform returns the system that wrote the sheet.
func (s *Sheet) Platform() class.Platform { return s.platform }

// Warnings says what had to be guessed in reading the sheet.
func (s *Sheet) Warnings() []string { return s.warnings }

// People returns the sheet's students. The platform's number is among the Aliases, if it is not the ID.
func (s *Sheet) People() []class.Person {
	people := make([]class.Person, len(s.members))
	for i, m := range s.members {
		people[i] = m.Person
		people[i].Aliases = slices.Clone(m.Aliases)
	}
	return people
}

var assignmentTitle = lazy.Regexp(`^(.*) \((\d+)\)\s*$`)

func isPointsRow(r row) bool { return heading(r.get(0)) == "pointspossible" }

func (s *Sheet) chooseAssignment(name, setting string) error {
	var titles []string
	matches := 0
	isName := func(part string) bool { return strings.EqualFold(strings.TrimSpace(part), name) }
	for i, title := range s.header {
		parts := assignmentTitle().FindStringSubmatch(title)
		if parts == nil {
			continue
		}
		titles = append(titles, strconv.Quote(title))
		if name == "" || slices.ContainsFunc(parts, isName) {
			s.grade = i
			matches++
		}
	}
	list := strings.Join(titles, ", ")
	switch {
	case len(titles) == 0:
		return s.errorf(0, "there is no assignment; publish it in Canvas and export again")
	case matches == 0:
		return s.errorf(0, "no assignment is called %q; there are: %s", name, list)
	case matches > 1:
		return s.errorf(0, "choose one assignment with %s: %s", setting, list)
	}
	at := slices.IndexFunc(s.rows, isPointsRow)
	if at < 0 {
		return s.errorf(0, `there is no row "Points Possible"; use the export as Canvas wrote it`)
	}
	return s.readMaximum(s.rows[at], s.grade)
}

func (s *Sheet) findMoodleGrade(name, setting string) error {
	s.grade = column(s.header, "grade")
	maximum := column(s.header, "maximumgrade")
	if s.grade < 0 || maximum < 0 {
		return s.errorf(0, `there is no column "Grade" or "Maximum Grade"; the assignment must be graded in points`)
	}
	if name != "" && heading(name) != "grade" {
		return s.errorf(0, "a Moodle worksheet is for one assignment, so leave out %s", setting)
	}
	first := s.members[0]
	for _, m := range s.members {
		if written := m.get(maximum); written != "" && written != first.get(maximum) {
			const conflict = "the maximum is %q here and %q on line %d; use the worksheet as Moodle wrote it"
			return s.errorf(m.line, conflict, written, first.get(maximum), first.line)
		}
	}
	return s.readMaximum(first.row, maximum)
}
