package gradebook

import (
	"fmt"
	"math/big"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/simplifiedchinese"

	"github.com/judge/judge/internal/class"
)

func moodleOutOf(maximum string) string {
	return "Identifier,Full name,Maximum Grade,Last modified (grade),Grade\nParticipant 11,A,\"" + maximum + "\",-,\n"
}

func canvasOutOf(maximum, comma string) string {
	sheet := strings.ReplaceAll("Student,ID,Section,Lab (7)\nPoints Possible,,,\"%s\"\nA,11,S,\n", ",", comma)
	return fmt.Sprintf(sheet, maximum)
}

// markIn returns the last cell of a sheet that is filled in for one student, and then the sheet's warnings.
func markIn(t *testing.T, content string, c *class.Class) (string, error) {
	path := save(t, content)
	sheet, err := OpenSheet(path, "")
	if err != nil {
		return "", err
	}
	var out strings.Builder
	if _, err := sheet.Fill(&out, c, false); err != nil {
		return "", err
	}
	rows, err := split([]byte(out.String()), sheet.comma)
	cells := rows[len(rows)-1].cells
	return cells[len(cells)-1] + strings.ReplaceAll(strings.Join(sheet.Warnings(), ""), path, ""), err
}

func TestTheMaximumIsReadAtAnyNumberOfDecimals(t *testing.T) {
	t.Parallel()
	for content, want := range map[string]string{
		moodleOutOf("100"):       "50.00",
		moodleOutOf("100.0"):     "50.00",
		moodleOutOf("100.000"):   "50.00",
		moodleOutOf("100,000"):   "50,00",
		moodleOutOf("100.00000"): "50.00",
		moodleOutOf("1000.000"):  "500.00",
		moodleOutOf("1.000"):     `0.50:2: the maximum "1.000" is read as 1; if it means 1000, write it so`,
		moodleOutOf("1.00.0"):    "must be a number above 0",
		moodleOutOf("0.000"):     "must be a number above 0",

		moodleOutOf("10.00") + "Participant 12,B,11.00,-,\n": `:3: the maximum is "11.00" here`,

		canvasOutOf("1,000.00", ","): "500.00",
		canvasOutOf("1.000,00", ";"): "500,00",
		canvasOutOf("1 000,00", ";"): "500,00",
		canvasOutOf("0.500", ","):    "0.25",
		canvasOutOf("20.0000", ","):  "10.00",
		canvasOutOf("1,000", ","):    `500.00:2: the maximum "1,000" is read as 1000; if it means 1, write it so`,
		canvasOutOf("1.000", ";"):    `500.00:2: the maximum "1.000" is read as 1000; if it means 1, write it so`,
		canvasOutOf("5.000", ","):    `2.50:2: the maximum "5.000" is read as 5; if it means 5000, write it so`,
		canvasOutOf("100.000", ";"):  `50.00:2: the maximum "100.000" is read as 100; if it means 100000, write it so`,
	} {
		got, err := markIn(t, content, classOf(listed("11", new(50.0))))
		expect(t, got, err, want)
	}
}

func TestOnlyFullMarksGiveTheMaximum(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		points        *big.Rat
		total         float64
		maximum, want string
	}{
		{big.NewRat(100, 1), 99.5, "1.00", "0.99"},
		{big.NewRat(100, 1), 99.99, "20.00", "19.99"},
		{big.NewRat(100, 1), 100, "1.00", "1.00"},
		{big.NewRat(100, 1), 110, "10.00", "11.00"},
		{big.NewRat(100, 1), 100, "12.3450", "12.345"},
		{big.NewRat(333, 1000), 0.33, "100.00", "100.00"},
	} {
		c := classOf(listed("11", &test.total))
		c.Problems[0].Points = test.points
		got, err := markIn(t, moodleOutOf(test.maximum), c)
		expect(t, got, err, test.want)
	}
}

func TestAMatchByNameIsListedAndAnotherIDIsNoMatch(t *testing.T) {
	t.Parallel()
	const (
		export = "Student,ID,SIS User ID,Section,Lab (7)\nPoints Possible,,,,10\n" +
			"\"A, Student\",11,901,S,\n\"B, Student\",12,b2,S,\n\"C, Student\",13,,S,\n"
		byName    = ": matched to the gradebook by name alone]"
		unmatched = ": not matched: the gradebook's row with this name has another id, "
	)
	for _, test := range []struct{ sheet, roster, want string }{
		{export, "Student A,901", "11 []"},
		{export, "Student A,11", "11 []"},
		{export, "Student A,902", " [Student A (902)" + unmatched + "901]"},
		{export, "Student B,b3", " [Student B (b3)" + unmatched + "b2]"},
		{export, "Student A,a1\nStudent B,b2", " [Student A (a1)" + unmatched + "901]"},
		{export, "Student C,14\nStudent B,12", " [Student C (14)" + unmatched + "13]"},
		{export, "Student C,c3\nStudent B,b2", "13 [Student C (c3)" + byName},
		{export, ",11", "11 [11: matched to the gradebook by Canvas's number alone, though the row has the id 901]"},
		{moodle, "Student A,901", "41 [Student A (901)" + byName},
		{moodle, "Student A,z@example.org", " [Student A (z@example.org)" + unmatched + "a@example.org]"},
	} {
		sheet, err := OpenSheet(save(t, test.sheet), "")
		if err != nil {
			t.Fatal(err)
		}
		roster, _, err := ReadRoster(save(t, "name,id\n"+test.roster))
		if err != nil {
			t.Fatal(err)
		}
		people, guesses := sheet.Join(roster)
		expect(t, fmt.Sprint(people[0].Listing.Number, " ", guesses), nil, test.want)
	}
}

func TestTheHeaderAndTheIDsOfARoster(t *testing.T) {
	t.Parallel()
	for content, want := range map[string]string{
		"Number,Name,Username\n1,A,aa\n2,B,bb":                      "A aa [] B bb []",
		"Number,Name,Username\n34,A,aa\n31,B,bb":                    "A aa [] B bb []",
		"Number,Name,Username\n01.,A,aa\n01.,B,bb":                  "A aa [] B bb []",
		"Number,Name,University ID\n1,A,u7":                         "A u7 []",
		"Number,Name,Username\n20261,A,aa":                          "A 20261 [aa]",
		"ID,Name,Username\n1,A,aa":                                  "A 1 [aa]",
		"Number,Name\n1,A":                                          "A 1 [] with a warning",
		"Course,CS101,Number,12\nName,ID\nA,7":                      "A 7 []",
		"Course,CS101,Number,12\n\nName;ID\nA;7":                    "A 7 []",
		"Course,CS101,Number,B12\nName,ID,,\nA,7,,":                 "A 7 []",
		"Name,Algorithms,ID,4711\nTerm,Autumn\nName,Username\nA,aa": "A aa []",
		"Course,CS101,Number,12\nName,Badge\nA,7":                   "no header row",
		"Name,University ID\nA,u7":                                  "A u7 []",
		"username,name\nuser,Student\nsid,B":                        "Student user [] B sid []",
		"id,name,1,2\n7,A,,":                                        "A 7 []",
	} {
		people, warnings, err := ReadRoster(save(t, content))
		var shown []string
		for _, p := range people {
			shown = append(shown, fmt.Sprintf("%s %s %v", p.Name, p.ID, p.Aliases))
		}
		if len(warnings) > 0 {
			shown = append(shown, "with a warning")
		}
		expect(t, strings.Join(shown, " "), err, want)
	}
	times, err := ReadTimes(save(t, "Number,12,Date,2026-10-06\nNumber,Username,Time\n1,aa,2026-10-05 10:00"), time.UTC)
	expect(t, times, err, "map[aa:2026-10-05 10:00:00 +0000 UTC]")
}

func readEncoded(t *testing.T, page encoding.Encoding, name string) ([]class.Person, []string, error) {
	content, err := page.NewEncoder().String("id,name\n7," + name + "\n")
	if err != nil {
		t.Fatal(name, err)
	}
	return ReadRoster(save(t, content))
}

func TestARosterInAnotherCodePageIsRefused(t *testing.T) {
	t.Parallel()
	for page, names := range map[encoding.Encoding]string{
		charmap.Windows1251:   "Иван Ян Пётр",
		charmap.KOI8R:         "Иван",
		charmap.CodePage866:   "Иван",
		charmap.Windows1253:   "Νίκος Άννα",
		charmap.Windows1255:   "דוד",
		charmap.Windows1250:   "Dvořák Jiří Łukasz Michał Bąk Kamiński Petrović Čech Wiśniewski",
		charmap.CodePage850:   "Müller Jörg René Hélène Muñoz François",
		japanese.ShiftJIS:     "山田 たろう 佐藤",
		simplifiedchinese.GBK: "张伟 王芳 李娜",
	} {
		for name := range strings.FieldsSeq(names) {
			people, _, err := readEncoded(t, page, name)
			if err == nil || !strings.Contains(err.Error(), ":2: the file is not in UTF-8") {
				t.Errorf("%s in %v: got %v, %v", name, page, people, err)
			}
		}
	}
	// This gives "Strauá", which could be a name.
	_, warnings, err := readEncoded(t, charmap.CodePage850, "Strauß")
	if err != nil || len(warnings) != 1 || !strings.Contains(warnings[0], "save the file as UTF-8") {
		t.Error(warnings, err)
	}
}

func TestARosterInWindows1252IsRead(t *testing.T) {
	t.Parallel()
	const names = "É,Ó Sé,Strauß,Größe,Sæþór,Guðþór,Väänänen,Jõeäär,Conceição,Muñoz,Søren Ø.,Geneviève,Ève,Lœuillet," +
		"O’Néill,D´Ávila,Gal·la,Mª José,Zoë “Zo” Brontë,Anne–Sophie,ŠIMŠA,Žužek,Niccolò,Åsa†,ÉLÉONORE"
	for name := range strings.SplitSeq(names, ",") {
		people, _, err := readEncoded(t, charmap.Windows1252, name)
		if err != nil || people[0].Name != name {
			t.Errorf("%s: got %v, %v", name, people, err)
		}
	}
	people, warnings, err := ReadRoster(save(t, "id,name\n7,Иван"))
	if err != nil || len(warnings) > 0 || people[0].Name != "Иван" {
		t.Error(people, warnings, err)
	}
}

func TestADeductionAfterAPenaltyNeedsNoApostrophe(t *testing.T) {
	t.Parallel()
	s := student("7", nil, class.Origin{})
	s.Marks = []class.Mark{{Reasons: []string{"10% off", "-5 by hand: a;=1"}}}
	var out strings.Builder
	err := WriteGrades(&out, classOf(s))
	_, row, _ := strings.Cut(out.String(), "\r\n")
	expect(t, row, err, "Student,7,,,10% off; sum: -5 by hand: a;'=1\r\n")
}
