package gradebook

import (
	"cmp"
	"slices"
	"strings"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/util/lazy"
)

// The headings that a roster's columns go by. The best id comes first.
var (
	idHeadings = strings.Fields(`id studentid studentnumber studentno studentnr idnumber sid sisuserid sisid userid
		orgdefinedid matriculationnumber matrikelnummer studentnummer number
		username login loginid sisloginid netid uid user email emailaddress studentemail mail emailadresse
		universityid universityidnumber universitynumber campusid collegeid schoolid institutionid institutionalid
		studentidnumber studentidno studentcode idno matricnumber matricno matrikelnr registrationnumber
		registrationno rollnumber rollno enrollmentnumber enrolmentnumber candidatenumber`)
	nameHeadings  = strings.Fields("fullname studentname name student displayname naam nombre nom")
	firstHeadings = strings.Fields("firstname givenname givennames first forename vorname voornaam prenom")
	lastHeadings  = strings.Fields("lastname familyname surname last nachname achternaam apellidos")
)

// roundedNumber is what a spreadsheet leaves of a long id.
var roundedNumber = lazy.Regexp(`^\d[.,]\d+[eE]\+\d+$`)

// ReadRoster reads a CSV file of names and ids, a Canvas gradebook export or a Moodle grading worksheet.
// The warnings say what had to be guessed.
func ReadRoster(path string) (people []class.Person, warnings []string, err error) {
	const wanted = `a column of ids, such as "id", "student number", "username" or "email"`
	t, err := readTable(path, wanted, rateRosterHeader)
	if err != nil {
		return nil, nil, err
	}
	if platformOf(t.header) == "" {
		people, err = readPeople(t)
		return people, t.warnings, err
	}
	sheet, err := newSheet(t)
	if err != nil {
		return nil, nil, err
	}
	return sheet.People(), t.warnings, nil
}

// rateRosterHeader prefers a platform's header, and then one that has names as well as ids.
func rateRosterHeader(cells []string) int {
	ids := columns(cells, idHeadings...)
	// In a title, "Number" is a label with its value beside it.
	ids = slices.DeleteFunc(ids, func(at int) bool {
		return heading(cells[at]) == "number" && at+1 < len(cells) && startsWithDigit(cells[at+1])
	})
	switch {
	case platformOf(cells) != "":
		return 3
	case len(ids) == 0:
		return 0
	case column(cells, slices.Concat(nameHeadings, firstHeadings, lastHeadings)...) >= 0:
		return 2
	}
	return 1
}

func readPeople(t *table) ([]class.Person, error) {
	var people []class.Person
	ids := t.idColumns(idHeadings)
	if t.isCounter(ids[0]) {
		const doubt = "the column %q seems only to count the rows, but is taken for the ids, since there are no others"
		t.warnf(0, doubt, t.header[ids[0]])
	}
	counter := t.counterColumn()
	names := findNames(t.header)
	seen := map[string]int{}
	for _, r := range t.rows {
		p := person(names.of(r), r, ids)
		p.RowNumber = r.id(counter)
		if err := t.checkEncoding(r.line, p); err != nil {
			return nil, err
		}
		key := strings.ToLower(p.ID)
		earlier, repeated := seen[key]
		switch {
		case p.ID == "":
			return nil, t.errorf(r.line, "the row has no id; give it one or remove it")
		case roundedNumber().MatchString(p.ID):
			const advice = "format the column as text and export it again"
			return nil, t.errorf(r.line, "a spreadsheet has rounded the id to %s; %s", p.ID, advice)
		case repeated && people[earlier].Name != p.Name:
			return nil, t.errorf(r.line, "%q and %q have the same id, %q", people[earlier].Name, p.Name, p.ID)
		case repeated: // a student in two sections is listed twice
			addIDs(&people[earlier], p.Aliases...)
		default:
			seen[key] = len(people)
			people = append(people, p)
		}
	}
	if len(people) == 0 {
		return nil, t.errorf(0, "there is no student below the header")
	}
	t.warnOfEncoding()
	return people, nil
}

// person takes the first id that a row has for the ID, and the others for aliases.
func person(name string, r row, idColumns []int) (p class.Person) {
	for _, at := range idColumns {
		addIDs(&p, r.id(at))
	}
	p.Name = cmp.Or(name, p.ID)
	return p
}

func addIDs(p *class.Person, ids ...string) {
	for _, id := range ids {
		same := func(other string) bool { return strings.EqualFold(id, other) }
		switch {
		case id == "" || id == "-" || same("n/a") || same(p.ID) || slices.ContainsFunc(p.Aliases, same):
		case p.ID == "":
			p.ID = id
		default:
			p.Aliases = append(p.Aliases, id)
		}
	}
}

type nameColumns struct{ whole, first, last int }

func findNames(header []string) nameColumns {
	n := nameColumns{
		whole: column(header, nameHeadings...),
		first: column(header, firstHeadings...),
		last:  column(header, lastHeadings...),
	}
	// Beside one half of a name, a plain "name" is the other half.
	half := column(header, "name", "naam", "nombre", "nom")
	if half == n.whole && n.first >= 0 && n.last < 0 {
		n.whole, n.last = -1, half
	} else if half == n.whole && n.last >= 0 && n.first < 0 {
		n.whole, n.first = -1, half
	}
	return n
}

func (n nameColumns) of(r row) string {
	return cmp.Or(r.get(n.whole), strings.TrimSpace(r.get(n.first)+" "+r.get(n.last)))
}
