package handin

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/judge/judge/internal/class"
)

const mayBeTheirs = "a hand-in that could not be matched may be theirs"

func participant(name, number, group string) class.Person {
	listing := class.Listing{Platform: class.Moodle, Number: number, Name: name, Group: group, Submitted: true}
	return class.Person{Name: name, ID: "id" + number, Listing: listing}
}

func TestWorksheet(t *testing.T) {
	options := Options{Roster: []class.Person{participant("A X", "1", "Blue"), participant("B Y", "2", "Red")}}
	const missing = "listed as submitted, but not in the download"
	const disputed = " | s.py | not matched: the gradebook does not have this name with the number "
	for folder, want := range map[string][]string{
		"Red_1": {"A X#id1 | - | " + missing, "B Y#id2 | - | handed in with the group Red",
			"Red | s.py | a group, whose mark is not copied to its members"},
		"B Y_1":         {"A X#id1 | - | " + mayBeTheirs, "B Y#1" + disputed + "1", "B Y#id2 | - | " + mayBeTheirs},
		"B Y_3":         {"A X#id1 | - | " + missing, "B Y#3" + disputed + "3", "B Y#id2 | - | " + mayBeTheirs},
		"Green_1":       {"A X#id1 | - | " + mayBeTheirs, "B Y#id2 | - | " + missing, "Green#1" + disputed + "1"},
		"Participant_1": {"A X#id1 | s.py", "B Y#id2 | - | " + missing},
		"Blue-A X_1": {"A X#id1 | s.py | matched by the number 1, though the download has another name",
			"B Y#id2 | - | " + missing},
	} {
		expect(t, tree{folder + "_assignsubmission_file/s.py": sum}.folder(t), options, want...)
	}
}

func TestLaterAttachmentWins(t *testing.T) {
	files := tree{"a_1_10_echo-9.py": "x", "a_1_11_echo-10.py": "x", "b_2_99_s-1.py": "x", "b_2_100_s-2.py": "x",
		"c_3_20_w-1.zip": tree{"s.py": "x"}.zip(t), "c_3_21_w-2.zip": tree{"s.py": "x"}.zip(t)}
	expect(t, files.folder(t), Options{Problems: stdin},
		"a#1 | echo.py | chose echo-10.py over the earlier upload echo-9.py",
		"b#2 | s-2.py | echo: chose s-2.py over s-1.py",
		"c#3 | w-2.zip/s.py | echo: chose w-2.zip/s.py over w-1.zip/s.py")
}

// Permissions do not bind root, so the files are missing instead.
func TestUnreadableIsNoRefusal(t *testing.T) {
	gone := filepath.Join(t.TempDir(), "gone")
	for _, f := range []file{{name: "s.py", disk: gone}, {name: "w.zip", disk: gone},
		{name: "src", isDir: true, failure: filepath.ErrBadPattern}} {
		h := &handIn{Student: &class.Student{}, files: []file{f}}
		must(t, (&reader{Options: Options{Problems: both}}).fill(h))
		for _, mark := range h.Marks {
			if h.Refusal != "" || mark.Submission == nil {
				t.Fatalf("%s: got %+v", f.name, h.Student)
			}
			_, err := mark.Submission.Digest("p", "")
			if err == nil || !strings.Contains(err.Error(), f.name+" cannot be read") {
				t.Errorf("%s: got %v", f.name, err)
			}
		}
	}
}
