package handin

import (
	"archive/zip"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"

	"github.com/judge/judge/internal/class"
)

const guessedName = "the name in the download is not UTF-8, so its code page was guessed and it may be misspelt; " +
	"give a roster, or save the names as UTF-8"

func TestStrayFileLeavesTheScoreEmpty(t *testing.T) {
	t.Parallel()
	roster := []class.Person{
		{Name: "Given Weiß", ID: "ab12", Aliases: []string{"gwe@example.edu"}},
		{Name: "Other One", ID: "ab1"},
		{Name: "Third", ID: "zz"},
	}
	for _, name := range []string{
		"hw1-ab12-final.py", "hw1AB12sol.py", "section 2/ab12/sol.py", "Weiss, Given (late)/sol.py", "ab12_answer.html",
		"GivenWeißLab.py", "Given Middle Weiß.py", "gwe_lab.py", "Given Weiá/sol.py", "lab_3_77_ab12.py", "all.zip",
		"Lab_ab12_poging_2026-10-05-14-03-22_sol.py",
	} {
		files := tree{name: sum, "zz.py": sum}
		if isZip(name) {
			files[name] = tree{"ab12/sol.py": sum}.zip(t)
		}
		students, warnings := read(t, files.folder(t), Options{Roster: roster})
		for _, s := range students {
			if hasDoubt := strings.HasPrefix(s.Doubt, bearsTheirID+": "); hasDoubt != (s.ID == "ab12") {
				t.Errorf("%s: %s has the doubt %q", name, s.Name, s.Doubt)
			}
		}
		if !strings.Contains(strings.Join(warnings, "\n"), "the scores of 1 student are left empty") {
			t.Errorf("%s: the warnings are %q", name, warnings)
		}
	}
}

func TestOtherDoubts(t *testing.T) {
	t.Parallel()
	roster := []class.Person{{Name: "A", ID: "ab12"}}
	expect(t, tree{"x/s.py": sum, "y/s.py": sum}.folder(t), Options{Roster: roster},
		"A#ab12 | - | no hand-in fits anyone on the roster, so one may be theirs",
		"x | s.py | not on the roster", "y | s.py | not on the roster")
	expect(t, tree{"Participant_5_assignsubmission_file/s.py": sum}.folder(t), Options{Roster: roster},
		"A#ab12 | - | an anonymous hand-in may be theirs",
		"Participant 5#5 | s.py | anonymous, so not matched to the roster")

	// The second file may hold the problem that the first lacks.
	for first, wantDoubt := range map[string]bool{sum: true, sum + gcd: false} {
		download := tree{"ab12.py": first, "ab12 part 2.py": gcd}.folder(t)
		students, _ := read(t, download, Options{Roster: roster, Problems: both})
		s := students[0]
		if !slices.Contains(s.Notes, bearsTheirID+": ab12 part 2.py") || (s.Doubt != "") != wantDoubt {
			t.Errorf("the notes are %q and the doubt is %q", s.Notes, s.Doubt)
		}
	}
}

func TestMembersOfAGroupDoNotGetZero(t *testing.T) {
	t.Parallel()
	options := Options{Roster: []class.Person{{Name: "A X", ID: "7"}, {Name: "B Steam", ID: "8"}}}
	for name, want := range map[string]string{
		"Group_12_assignsubmission_file/s.py":         mayBeInAGroup,
		"Team Blue_12_assignsubmission_file/s.py":     mayBeInAGroup,
		"Default group_12_assignsubmission_file/s.py": mayBeInAGroup,
		"projectgroup3_8_55_s.py":                     mayBeInAGroup,
		"Lab_Team3_attempt_2026-10-05-14-03-22_s.py":  mayBeInAGroup,
		"steamb_8_55_s.py":                            "",
		"B Steam_12_assignsubmission_file/s.py":       "",
	} {
		students, _ := read(t, tree{name: sum}.folder(t), options)
		if absent := students[0]; absent.ID != "7" || absent.Doubt != want {
			t.Errorf("%s: %s has the doubt %q", name, absent.Name, absent.Doubt)
		}
	}
}

func TestHandInsNamedByRowNumber(t *testing.T) {
	t.Parallel()
	options := Options{Roster: []class.Person{
		{Name: "A X", ID: "ab12", RowNumber: "1"}, {Name: "B Y", ID: "cd34", RowNumber: "2"},
	}}
	expect(t, tree{"1.py": sum, "cd34.py": sum}.folder(t), options,
		"A X#ab12 | 1.py | matched by the row number 1 on the roster", "B Y#cd34 | cd34.py")

	// These folders are sections.
	students, _ := read(t, tree{"1/cd34.py": sum, "2/ab12.py": sum}.folder(t), options)
	for _, s := range students {
		if s.RowNumber != "" && (s.Doubt == "" || s.Marks[0].Submission != nil) {
			t.Errorf("%s has the doubt %q and the files %q", s.Name, s.Doubt, s.Origin.Entries)
		}
	}
}

// zipIn returns a zip with a folder for each name, as a system (0 for Windows, 3 for Unix) writes it in a code page.
func zipIn(t *testing.T, page *charmap.Charmap, system uint16, names ...string) string {
	var packed strings.Builder
	archive := zip.NewWriter(&packed)
	for _, name := range names {
		stored, err := page.NewEncoder().String(name)
		must(t, err)
		w, err := archive.CreateHeader(&zip.FileHeader{Name: stored + "/sol.py", CreatorVersion: system << 8})
		must(t, err)
		_, err = w.Write([]byte(sum))
		must(t, err)
	}
	must(t, archive.Close())
	return saved(t, packed.String())
}

func TestCodePages(t *testing.T) {
	t.Parallel()
	const windows, unix = 0, 3
	for _, c := range []struct {
		page *charmap.Charmap
		name string
		// alone is the reading without a roster, where that is not the name.
		alone string
	}{
		{charmap.CodePage850, "Strauß", "Strauá"},
		{charmap.CodePage850, "Ólafur", "àlafur"},
		{charmap.CodePage850, "João Weiß", ""},
		{charmap.CodePage850, "José", ""},
		{charmap.CodePage850, "Kauá", ""},
		{charmap.CodePage850, "Größe", ""},
		{charmap.Windows1252, "José", ""},
		{charmap.Windows1252, "Kauá", ""},
		{charmap.Windows1252, "Šimon Müller", ""},
		{charmap.CodePage866, "Иван Петров", ""},
		{charmap.CodePage866, "Петр", ""},
		{charmap.Windows1251, "Иван Петров", ""},
		{charmap.CodePage852, "Łukasz", "Øukasz"},
	} {
		if c.alone == "" {
			c.alone = c.name
		}
		for _, system := range []uint16{windows, unix} {
			download := zipIn(t, c.page, system, c.name)
			expect(t, download, Options{}, c.alone+" | sol.py | "+guessedName)
			expect(t, download, Options{Roster: []class.Person{{Name: c.name, ID: "1"}}}, c.name+"#1 | sol.py"+byName)
		}
	}
	// Windows writes a whole zip in one code page, so one name tells how to read another.
	const noted = " | sol.py | " + guessedName
	expect(t, zipIn(t, charmap.CodePage850, windows, "Müller", "Strauß", "Ólafur"), Options{},
		"Müller"+noted, "Ólafur"+noted, "Strauß"+noted)

	// Hebrew is not among the code pages, so the name cannot be matched.
	students, _ := read(t, zipIn(t, charmap.CodePage862, windows, "תלמיד"),
		Options{Roster: []class.Person{{Name: "תלמיד", ID: "1"}}})
	absent := students[slices.IndexFunc(students, func(s *class.Student) bool { return s.ID == "1" })]
	if !strings.Contains(absent.Doubt, "not UTF-8") {
		t.Errorf("the doubt is %q", absent.Doubt)
	}
}
