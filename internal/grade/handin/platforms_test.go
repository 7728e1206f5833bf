package handin

import (
	"testing"
	"time"

	"github.com/judge/judge/internal/class"
)

const byName = " | " + class.MatchedByName

// expectBoth reads the files as a folder and as a zip.
func expectBoth(t *testing.T, files tree, options Options, want ...string) {
	t.Helper()
	expect(t, files.folder(t), options, want...)
	expect(t, saved(t, files.zip(t)), options, want...)
}

func TestCanvasAnonymousIDs(t *testing.T) {
	t.Parallel()
	for _, prefix := range []string{"anon_", "LATE_anon_"} {
		for _, id := range []string{"aB3xZ", "3aBxZ", "12345", "abcde"} {
			files := tree{prefix + id + "_5678_sol.py": "import helper\n" + sum, prefix + id + "_5679_helper.py": gcd}
			expect(t, files.folder(t), Options{}, "anon "+id+"#"+id+" | hand-in[helper.py sol.py]")
		}
	}
	// An anonymous id that equals a user id is not that user's.
	user := class.Person{Name: "A X", ID: "12345", Listing: class.Listing{Platform: class.Canvas, Number: "12345"}}
	files := tree{"anon_12345_1_s.py": sum, "anon_aB3xZ_2_1_s.py": sum, "anon_Ab3xZ_text.html": "x"}
	expect(t, files.folder(t), Options{Roster: []class.Person{user, {Name: "B Y", ID: "aB3xZ"}}},
		"A X#12345 | - | an anonymous hand-in may be theirs",
		"anon 12345#12345 | s.py | anonymous, so not matched to the roster",
		"anon Ab3xZ#Ab3xZ | - | handed in typed text, which is not graded | no files handed in"+
			" | anonymous, so not matched to the roster",
		"B Y#aB3xZ | 1_s.py | matched by the anonymous id aB3xZ")
}

func receiptFor(who, comment, files string) string {
	return "Name: " + who + "\r\nAssignment: Lab\r\n\r\nSubmission Field:\r\n" +
		"There is no student submission text data for this assignment.\r\n\r\nComments:\r\n" + comment +
		"\r\n\r\nFiles:\r\n" + files
}

func TestBlackboard(t *testing.T) {
	t.Parallel()
	const (
		early     = "_attempt_2026-10-04-23-59-00"
		late      = "_attempt_2026-10-05-14-03-22"
		noComment = "There are no student comments for this assignment."
		latest    = " | graded the latest of 2 attempts, from 2026-10-05 14:03"
	)
	roster := []class.Person{
		{Name: "Student A", ID: "1", Aliases: []string{"ab12"}},
		{Name: "Student B", ID: "c_d"},
		{Name: "Zed", ID: "z9"},
	}
	renamed := "\tOriginal filename: sol.py\r\n\tFilename: Lab_1_2_c_d" + late + "_sol(1).py\r\n"
	twoStudents := tree{
		"Lab_1_2_ab12" + early + "_two_sum.py": sum,
		"Lab_1_2_ab12" + late + "_w.zip":       tree{"sol.py": sum}.zip(t),
		"Lab_1_2_ab12" + late + ".txt":         receiptFor("Student A (ab12)", noComment, ""),
		"Lab_1_2_c_d" + late + "_sol(1).py":    sum,
		"Lab_1_2_c_d" + late + ".txt":          receiptFor("Student B (c_d)", "Sorry", renamed),
	}
	const lost = latest + " | not graded, being only in an earlier attempt: two_sum.py"
	const comment = " | left a comment in Lab_1_2_c_d" + late + ".txt"
	for name, c := range map[string]struct {
		files   tree
		options Options
		want    []string
	}{
		"no roster": {twoStudents, Options{},
			[]string{"Student A#ab12 | w.zip/sol.py" + lost, "Student B#c_d | sol.py" + comment}},
		"roster": {twoStudents, Options{Roster: roster},
			[]string{"Student A#1 | w.zip/sol.py" + lost, "Student B#c_d | sol.py" + comment,
				"Zed#z9 | - | no hand-in"}},
		"no receipts": {tree{"L_1_a-1" + late + "_s.py": sum, "L_1_c_d" + late + "_s_1_2_x.py": sum}, Options{},
			[]string{"a-1#a-1 | s.py", "c_d#c_d | s_1_2_x.py"}},
		"the roster parts the title": {tree{"L_c_d" + late + "_s.py": sum}, Options{Roster: roster[1:2]},
			[]string{"Student B#c_d | s.py"}},
		"a report afterwards": {tree{"L_a" + early + "_s.py": sum, "L_a" + late + "_r.pdf": "%PDF-"}, Options{},
			[]string{"a#a | s.py | graded the attempt from 2026-10-04 23:59, since no later one has a program"}},
		"two assignments": {tree{"L1_a" + early + "_s.py": sum, "L2_a" + late + "_s.py": gcd}, Options{Problems: both},
			[]string{"a#a | L1/s.py | L2/s.py"}},
		"another's id": {
			tree{"L_z9" + late + "_s.py": sum, "L_z9" + late + ".txt": receiptFor("Student B (z9)", noComment, "")},
			Options{Roster: roster[1:]},
			[]string{"Student B#c_d | - | " + mayBeTheirs,
				"Student B#z9 | s.py | not matched: the roster does not have this name with the id z9",
				"Zed#z9 | - | " + mayBeTheirs}},
		"group": {tree{"L_Group 3" + late + "_s.py": sum}, Options{Roster: roster[2:]},
			[]string{"Group 3 | s.py | a group, whose mark is not copied to its members",
				"Zed#z9 | - | may have handed in with a group"}},
		"uploaded to Canvas": {tree{"a_1_5_L_a" + late + "_s.py": sum, "b_2_6_s.py": sum, "c_3_7_s.py": sum}, Options{},
			[]string{"a#1 | L_a" + late + "_s.py", "b#2 | s.py", "c#3 | s.py"}},
	} {
		t.Run(name, func(t *testing.T) { expectBoth(t, c.files, c.options, c.want...) })
	}
}

func TestBrightspace(t *testing.T) {
	t.Parallel()
	const when = "- Oct 5, 2026 203 PM"
	a := class.Person{Name: "Student A", ID: "ab12", Aliases: []string{"sta"}}
	twins := []class.Person{a, {Name: "Student A", ID: "cd34"}}
	// By their names, the 9th comes after the 10th, and 1203 AM after 1003 AM.
	attempts := tree{
		"11-90 - Student A - Oct 9, 2026 1103 PM/s.py":        sum,
		"11-90 - Student A - Oct 10, 2026 1203 AM/s.py":       sum,
		"11-90 - Student A - Oct 10, 2026 1003 AM/new.py":     sum,
		"12-90 - Student 2 " + when + " - my - hw_1_2_sol.py": sum,
		"index.html": "x",
	}
	const latest = " | new.py | graded the latest of 3 attempts, from 2026-10-10 10:03" +
		" | not graded, being only in an earlier attempt: s.py"
	const index = "index.html is not a hand-in, and was left out"
	const notUnique = " | s.py | not matched to the roster: the name or id is not unique"
	for name, c := range map[string]struct {
		files  tree
		roster []class.Person
		want   []string
	}{
		"no roster": {attempts, nil, []string{"Student 2#12 | my - hw_1_2_sol.py", "Student A#11" + latest, index}},
		"roster": {attempts, []class.Person{a, {Name: "Zed", ID: "12"}},
			[]string{"Student 2#12 | my - hw_1_2_sol.py | not on the roster", "Student A#ab12" + latest + byName,
				"Zed#12 | - | no hand-in", index}},
		"one name": {
			tree{"11-90 - Student A " + when + "/s.py": sum, "12-90 - Student A " + when + "/s.py": sum}, twins,
			[]string{"Student A#11" + notUnique, "Student A#12" + notUnique,
				"Student A#ab12 | - | " + mayBeTheirs, "Student A#cd34 | - | " + mayBeTheirs}},
		"one name, with ids": {
			tree{"11-90 - sta Student A " + when + "/a.py": sum, "12-90 - A Student cd34" + when + "/c.py": sum}, twins,
			[]string{"Student A#ab12 | a.py", "Student A#cd34 | c.py"}},
		"id apart": {tree{"11-90 - N0123456 - Student A" + when + " - w.zip": tree{"s.py": sum}.zip(t)}, nil,
			[]string{"Student A#N0123456 | w.zip/s.py"}},
		"a namesake": {
			tree{"11-90 - zz99 Student A " + when + "/s.py": sum, "12-90 - cd34 Zed " + when + "/s.py": sum},
			[]class.Person{a, {Name: "Zed", ID: "cd34"}},
			[]string{"Student A#ab12 | - | " + mayBeTheirs,
				"Student A#zz99 | s.py | not matched: the roster does not have this name with the id zz99",
				"Zed#cd34 | s.py"}},
		"group": {tree{"7-90 - Group 1 - Student A " + when + "/s.py": sum}, twins[:1],
			[]string{"Group 1 | s.py | a group, whose mark is not copied to its members",
				"Student A#ab12 | - | may have handed in with a group"}},
		"unknown month": {
			tree{"1-9 - A - 30 mars 2026 1403/s.py": sum, "1-9 - A - 1 avril 2026 1403/s.py": sum}, nil,
			[]string{"A#1 | s.py | the latest attempt is not known, " +
				"since the date 1 avril 2026 1403 could not be read"}},
	} {
		t.Run(name, func(t *testing.T) { expectBoth(t, c.files, Options{Roster: c.roster}, c.want...) })
	}
}

func TestTimeOfHandIn(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]string{
		"L_a_attempt_2026-10-05-14-03-22_s.py":       "2026-10-05 14:03:22",
		"1-9 - A - Oct 5, 2026 203 PM/s.py":          "2026-10-05 14:03:00",
		"1-9 - A - Oct 5, 2026 1203 AM/s.py":         "2026-10-05 00:03:00",
		"1-9 - A - Oct 5, 2026 1203 PM - s.py":       "2026-10-05 12:03:00",
		"1-9 - A - Sept. 5, 2026 4:17\u202fp.m./s.c": "2026-09-05 16:17:00",
		"1-9 - A - 05 October, 2026 0003/s.py":       "2026-10-05 00:03:00",
		"1-9 - A - 5 maart 2026 903/s.py":            "2026-03-05 09:03:00",
	} {
		students, _ := read(t, tree{name: sum}.folder(t), Options{})
		if got := students[0].Origin.HandedIn.Format(time.DateTime); got != want {
			t.Errorf("%s was handed in at %s, want %s", name, got, want)
		}
	}
}
