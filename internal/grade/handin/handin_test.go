package handin

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/language/builtin"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/testenv"
)

// tree maps names to contents. Contents of "-> target" make a link.
type tree map[string]string

const (
	sum = "def two_sum(a):\n    return a\n"
	gcd = "def gcd(a):\n    return a\n"
)

var (
	twoSum = &problem.Problem{ID: "two-sum", Functions: []*problem.Function{{Name: "two_sum"}}}
	both   = []*problem.Problem{twoSum, {ID: "divisor", Functions: []*problem.Function{{Name: "gcd"}}}}
	stdin  = []*problem.Problem{{ID: "echo"}}
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (files tree) zip(t *testing.T) string {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		header := &zip.FileHeader{Name: name}
		if len(files[name]) > smallFile {
			header.Method = zip.Deflate
		}
		data, isLink := strings.CutPrefix(files[name], "-> ")
		if isLink {
			header.SetMode(fs.ModeSymlink)
		}
		w, err := archive.CreateHeader(header)
		must(t, err)
		_, err = w.Write([]byte(data))
		must(t, err)
	}
	must(t, archive.Close())
	return packed.String()
}

func (files tree) folder(t *testing.T) string {
	root := t.TempDir()
	for name, data := range files {
		name = filepath.Join(root, name)
		must(t, os.MkdirAll(filepath.Dir(name), 0o755))
		if target, isLink := strings.CutPrefix(data, "-> "); isLink {
			must(t, os.Symlink(target, name))
		} else {
			must(t, os.WriteFile(name, []byte(data), 0o644))
		}
	}
	return root
}

func saved(t *testing.T, packed string) string {
	return filepath.Join(tree{"d.zip": packed}.folder(t), "d.zip")
}

func read(t *testing.T, download string, options Options) ([]*class.Student, []string) {
	t.Helper()
	options.Languages = builtin.Languages()
	options.Scratch = t.TempDir()
	if options.Problems == nil {
		options.Problems = []*problem.Problem{twoSum}
	}
	students, warnings, err := Read(download, options)
	must(t, err)
	return students, warnings
}

// expect compares a line for each student, "name#id | submission | note", then the warnings.
func expect(t *testing.T, download string, options Options, want ...string) {
	t.Helper()
	students, warnings := read(t, download, options)
	var got []string
	keys := map[string]bool{}
	for _, student := range students {
		if key := strings.ToLower(student.Key); keys[key] || key == "" || strings.ContainsAny(key, `/\. `) {
			t.Errorf("key %q is unsafe or taken", key)
		}
		keys[strings.ToLower(student.Key)] = true
		line := []string{strings.TrimSuffix(student.Name+"#"+student.ID, "#")}
		for _, mark := range student.Marks {
			s := mark.Submission
			if s == nil {
				line = append(line, "-")
				continue
			}
			for _, name := range s.Files {
				if data, err := s.Read(name, 10); len(data) == 0 {
					t.Errorf("%s has nothing in %s: %v", s.Name, name, err)
				}
			}
			line = append(line, s.Name)
			if s.IsFolder {
				line[len(line)-1] += fmt.Sprint(s.Files)
			}
		}
		got = append(got, strings.Join(append(line, student.Notes...), " | "))
	}
	if diff := cmp.Diff(want, append(got, warnings...)); diff != "" {
		t.Error(diff)
	}
}

func TestLayouts(t *testing.T) {
	own := tree{"sol.py": sum}.zip(t)
	for name, c := range map[string]struct {
		files tree
		want  []string
	}{
		"folders": {tree{"a/sol.py": sum, "b/x/sol.py": sum}, []string{"a | sol.py", "b | x/sol.py"}},
		"files":   {tree{"a.py": sum, "b.pdf": "%PDF-"}, []string{"a | a.py", "b | b.pdf"}},
		"zips":    {tree{"a.zip": own, "b/w.zip": own}, []string{"a | a.zip/sol.py", "b | w.zip/sol.py"}},
		"wrapped": {tree{"hw/all/a.py": sum, "hw/all/b.py": sum, "hw/marks.csv": "x"},
			[]string{"a | a.py", "b | b.py", "marks.csv is not a hand-in, and was left out"}},
		"wrapping zip": {tree{"all.zip": tree{"a/sol.py": sum, "b/sol.py": sum}.zip(t)},
			[]string{"a | sol.py", "b | sol.py"}},
		"dated": {tree{"a_2020_01_s.py": sum, "b_2020_11_s.py": sum},
			[]string{"a_2020_01_s | a_2020_01_s.py", "b_2020_11_s | b_2020_11_s.py"}},
		"one student": {tree{"hw/a/sol.py": sum}, []string{"a | sol.py"}},
		"clutter": {tree{
			"__MACOSX/a/._sol.py": sum,
			"a/._sol.py":          sum,
			"a/.git/x.py":         sum,
			"a/__pycache__/y.py":  sum,
			"a/.venv/python":      "-> x",
			"a/env/pyvenv.cfg":    "x",
			"a/env/z.py":          sum,
			"a/sol.py":            sum,
			"b/.DS_Store":         "x",
		},
			[]string{"a | sol.py", "b | - | no files handed in"}},
		"canvas": {tree{
			"aa_1_50_sol.py":         sum,
			"bb_LATE_2_51_sol-2.py":  "import util\n" + sum,
			"bb_LATE_2_52_util-1.py": gcd,
			"anon_3_53_sol.py":       sum,
			"LATE_anon_4_54_sol.py":  sum,
			"cc_5_text.html":         "x",
			"dd_6_link.html":         "x",
			"ee_7_55_part-1.py":      sum,
			"ee_7_56_part-2.py":      gcd,
			"ff_8_99_sol.py":         sum,
			"ff_8_100_sol-1.py":      sum,
			"index.html":             "x",
		},
			[]string{"aa#1 | sol.py", "anon 3#3 | sol.py", "anon 4#4 | sol.py", "bb#2 | hand-in[sol.py util.py]",
				"cc#5 | - | handed in typed text, which is not graded | no files handed in",
				"dd#6 | - | handed in a link, which is not graded | no files handed in",
				"ee#7 | part-1.py | not used: part-2.py",
				"ff#8 | sol.py | chose sol-1.py over the earlier upload sol.py",
				"index.html is not a hand-in, and was left out"}},
		"moodle": {tree{
			"A A_1_assignsubmission_file/sol.py":              sum,
			"A A_2_assignsubmission_file_/sol.py":             sum,
			"B_3_assignsubmission_file_my_sol.py":             sum,
			"C_4_assignsubmission_onlinetext/onlinetext.html": "x",
			"Participant_5_assignsubmission_file/sol.py":      sum,
			"Group_5_assignsubmission_file/sol.py":            sum,
		},
			[]string{"A A#1 | sol.py", "A A#2 | sol.py", "B#3 | my_sol.py",
				"C#4 | - | handed in typed text, which is not graded | no files handed in",
				"Group 5 | sol.py", "Participant 5#5 | sol.py"}},
	} {
		t.Run(name, func(t *testing.T) {
			expect(t, c.files.folder(t), Options{}, c.want...)
			expect(t, saved(t, c.files.zip(t)), Options{}, c.want...)
		})
	}
}

func TestFolderForEachProblem(t *testing.T) {
	for _, wrapper := range []string{"", "hw/"} {
		files := tree{wrapper + "two-sum/a.py": sum, wrapper + "two-sum/b/sol.py": sum, wrapper + "Divisor/a.py": gcd,
			wrapper + "Divisor/c.py": gcd}
		for _, download := range []string{files.folder(t), saved(t, files.zip(t))} {
			expect(t, download, Options{Problems: both},
				"a | two-sum/a.py | Divisor/a.py", "b | two-sum/sol.py | - | no file for divisor",
				"c | - | Divisor/c.py | no file for two-sum")
		}
	}
	expect(t, tree{"a/two-sum/main.py": sum, "a/divisor/main.py": gcd}.folder(t), Options{Problems: both},
		"a | two-sum/main.py | divisor/main.py")
	expect(t, tree{"divisor/s.py": sum + gcd, "b/s.py": sum + gcd}.folder(t), Options{Problems: both},
		"b | s.py | s.py", "divisor | s.py | s.py")

	course := problem.NewCourse(os.DirFS(tree{"problems/two-sum.yaml": "", "problems/divisor.yaml": ""}.folder(t)))
	one := []*problem.Problem{{ID: twoSum.ID, Functions: twoSum.Functions, Course: course}}
	expect(t, tree{"two-sum/a.py": sum, "two-sum/b.py": sum, "divisor/c.py": gcd}.folder(t), Options{Problems: one},
		"a | two-sum/a.py", "b | two-sum/b.py", "divisor is for a problem that is not being graded, and was left out")
}

func TestProblemThatBeginsAnother(t *testing.T) {
	expect(t, tree{"sum_a.py": "x", "sum-two_a.py": "x"}.folder(t),
		Options{Problems: []*problem.Problem{{ID: "sum"}, {ID: "sum-two"}}},
		"a | sum_a.py | sum-two_a.py")
}

func TestOneStudentSpeltTwoWays(t *testing.T) {
	options := Options{Problems: both, Roster: []class.Person{{Name: "A", ID: "AB12"}}}
	expect(t, tree{"ab12_two-sum.py": sum, "AB12_divisor.py": gcd}.folder(t), options,
		"A#AB12 | ab12_two-sum.py | AB12_divisor.py")
	expect(t, tree{"two-sum/ab12.py": sum, "divisor/AB12.py": gcd}.folder(t), options,
		"A#AB12 | two-sum/ab12.py | divisor/AB12.py")
}

func TestPlatformNumberThatIsAnothersID(t *testing.T) {
	roster := []class.Person{{Name: "Ann X", ID: "1", Aliases: []string{"7"}}, {Name: "Bo Y", ID: "2"}}
	for name, number := range map[string]string{"ybo_1_50_s.py": "1", "Bo Y_7_assignsubmission_file/s.py": "7"} {
		expect(t, tree{name: sum}.folder(t), Options{Roster: roster}, "Ann X#1 | - | no hand-in",
			"Bo Y#2 | s.py | matched by name, though the download's number "+number+" is another's id on the roster")
	}
}

func TestOrigin(t *testing.T) {
	students, _ := read(t, tree{"LATE_anon_4_54_a.py": sum, "bb_LATE_2_51_a.py": sum,
		"Group_5_assignsubmission_file/a.py": sum}.folder(t), Options{})
	for i, want := range []class.Origin{
		{Platform: class.Canvas, Number: "4", Late: true, Entries: []string{"LATE_anon_4_54_a.py"}},
		{Platform: class.Canvas, Number: "2", Late: true, Entries: []string{"bb_LATE_2_51_a.py"}},
		{Platform: class.Moodle, Number: "5", IsGroup: true, Entries: []string{"Group_5_assignsubmission_file"}},
	} {
		if diff := cmp.Diff(want, students[i].Origin); diff != "" {
			t.Error(diff)
		}
	}
}

func TestEncodedNames(t *testing.T) {
	expect(t, saved(t, tree{"ae\u0301/s.py": sum, "b\x82/s.py": sum, "c\xe9/s.py": sum, `dé\x\s.py`: sum}.zip(t)),
		Options{},
		"aé | s.py", "bé | s.py | "+guessedName, "cé | s.py | "+guessedName, "dé | x/s.py")
}

func TestRoster(t *testing.T) {
	roster := []class.Person{{Name: "A", ID: "AB12"}, {Name: "B", ID: "2", Aliases: []string{"login"}},
		{Name: "Cé X", ID: "3"},
		{Name: "Twin", ID: "4"}, {Name: "Twin", ID: "5"}, {Name: "Given Family", ID: "6"}, {Name: "Y", ID: "7"}}
	files := tree{"ab12.py": sum, "LOGIN.py": sum, "CE\u0301 x.py": sum, "twin.py": sum, "familygiven_90_1_s.py": sum,
		"Z_7_assignsubmission_file/s.py": sum}
	expect(t, saved(t, files.zip(t)), Options{Roster: roster},
		"A#AB12 | ab12.py", "B#2 | LOGIN.py", "Cé X#3 | CÉ x.py"+byName, "Given Family#6 | s.py"+byName,
		"Twin#4 | - | "+mayBeTheirs, "Twin#5 | - | "+mayBeTheirs,
		"twin | twin.py | not matched to the roster: the name or id is not unique",
		"Y#7 | - | no hand-in", "Z#7 | s.py | not on the roster")
}

func TestMatching(t *testing.T) {
	two := []*problem.Problem{stdin[0], both[1]}
	const program = "int main() { return 0; }\n"
	for name, c := range map[string]struct {
		problems []*problem.Problem
		files    tree
		want     string
	}{
		"by name":      {both, tree{"TwoSum.py": "x", "divisor/a.py": "x"}, "TwoSum.py | divisor/a.py"},
		"by function":  {both, tree{"q1.go": "func TwoSum() {}", "q2.cpp": "int gcd(int a) {}"}, "q1.go | q2.cpp"},
		"one for both": {both, tree{"hw.py": sum + gcd}, "hw.py | hw.py"},
		"one missing":  {both, tree{"hw.py": sum, "x.py": "x"}, "hw.py | - | no file for divisor | not used: x.py"},
		"junk":         {both, tree{"hw.pdf": "%PDF-"}, "hw.pdf | hw.pdf"},
		"binary":       {stdin, tree{"a.out": "\x7fELF", "a.txt": "x"}, "a.out"},
		"two":          {nil, tree{"old.py": sum, "work.py": sum}, "work.py | two-sum: chose work.py over old.py"},
		"bare starter": {nil, tree{"two_sum.py": "pass", "w.py": sum}, "w.py | two-sum: chose w.py over two_sum.py"},
		"named helper": {stdin, tree{"echo_util.py": gcd, "w.py": "import echo_util"}, "hand-in[echo_util.py w.py]"},
		"own tests":    {nil, tree{"test_two_sum.py": "import w", "w.py": sum}, "w.py | not used: test_two_sum.py"},
		"helper":       {stdin, tree{"p/z.py": "import a", "p/a.py": gcd}, "p[a.py z.py]"},
		"package": {nil, tree{"s.py": "from lib import x\n" + sum, "lib/__init__.py": "x"},
			"hand-in[lib/__init__.py s.py]"},
		"header": {stdin, tree{"m.cpp": "#include \"u.h\"\n" + program, "u.h": "x", "u.cpp": "int u() {}"},
			"hand-in[m.cpp u.cpp u.h]"},
		"two programs": {stdin, tree{"a.cpp": program, "main.cpp": program},
			"main.cpp | echo: chose main.cpp over a.cpp"},
		"empty":      {stdin, tree{"echo.py": "# to do\n", "echo/main.py": "x"}, "echo/main.py | not used: echo.py"},
		"only empty": {two, tree{"echo.py": "\n", "g.py": gcd}, "echo.py | g.py"},
		"left over": {two, tree{"q1.py": "x", "q2.py": gcd},
			"q1.py | q2.py | echo: took q1.py, the only program left"},
		"two left": {two, tree{"q1.py": "x", "q2.py": gcd, "q3.py": "x"},
			"- | q2.py | no file for echo | not used: q1.py, q3.py"},
		"a helper left": {two, tree{"u.py": "x", "q2.py": "import u\n" + gcd},
			"- | hand-in[q2.py u.py] | no file for echo"},
		"document": {two, tree{"echo.pdf": "%PDF-", "main.py": "x", "g.py": gcd},
			"main.py | g.py | echo: took main.py, the only program left | echo: chose main.py over echo.pdf"},
		"final": {stdin, tree{"echo.py": "x", "echo_v2.py": "x", "echo_final.py": "x"},
			"echo_final.py | echo: chose echo_final.py over echo.py, echo_v2.py"},
		"numbered": {stdin, tree{"echo.py": "x", "echo (1).py": "x"},
			"echo (1).py | echo: chose echo (1).py over echo.py"},
		"version": {stdin, tree{"s_v9.py": "x", "s_v10.py": "x"}, "s_v10.py | echo: chose s_v10.py over s_v9.py"},
		"bad zip": {stdin, tree{"notes.zip": "junk", "s.py": "x"},
			"s.py | a zip was left out: notes.zip is corrupt or not a zip (zip: not a valid zip file)"},
		"shared helper": {both, tree{"a.go": "func TwoSum() {}\nfunc abs() {}", "b.go": "func Gcd() { abs() }"},
			"a.go | hand-in[a.go b.go]"},
	} {
		t.Run(name, func(t *testing.T) {
			files := tree{"z/.keep": "x"}
			for name, data := range c.files {
				files["s/"+name] = data
			}
			empty := "z" + strings.Repeat(" | -", max(1, len(c.problems))) + " | no files handed in"
			expect(t, files.folder(t), Options{Problems: c.problems}, "s | "+c.want, empty)
		})
	}
	expect(t, tree{"a_two-sum.py": "x", "a_divisor.py": "x"}.folder(t), Options{Problems: both},
		"a | a_two-sum.py | a_divisor.py")
}

func TestRefusals(t *testing.T) {
	damage := func(packed string) string { return strings.Replace(packed, "DAMAGE", "damage", 1) }
	for cause, files := range map[string]tree{
		"../x.py leads out of its folder":                     {"../x.py": sum, "sol.py": sum},
		"x.py is a link or a special file":                    {"x.py": "-> sol.py", "sol.py": sum},
		"x.py expands to more than 200 times its packed size": {"x.py": strings.Repeat("0", smallFile+1)},
		"x.py is corrupt (zip: checksum error)":               {"x.py": "DAMAGE"},
	} {
		expect(t, tree{"a.zip": damage(files.zip(t)), "b.py": sum}.folder(t), Options{},
			"a | - | hand-in refused: a.zip/"+cause, "b | b.py")
		outer := tree{"b.py": sum}
		for name, data := range files {
			outer["a/"+name] = data
		}
		expect(t, saved(t, damage(outer.zip(t))), Options{}, "a | - | hand-in refused: "+cause, "b | b.py")
	}
	expect(t, saved(t, tree{"a.zip": "junk", "b.py": sum, "../c.py": sum}.zip(t)), Options{},
		"a | - | hand-in refused: a.zip is corrupt or not a zip (zip: not a valid zip file)", "b | b.py",
		"../c.py leads out of its folder and is in no student's hand-in; it was left out")
}

func TestLinksAndOutputAreLeftOut(t *testing.T) {
	root := tree{"a/sol.py": "-> ../b/sol.py", "b/sol.py": sum, "out/feedback/x.py": sum}.folder(t)
	expect(t, root, Options{Skip: filepath.Join(root, "out")},
		"a | - | sol.py is a link or a special file, and was left out | no files handed in", "b | sol.py")
}

func TestUnusableDownload(t *testing.T) {
	for _, download := range []string{t.TempDir(), saved(t, "junk"), filepath.Join(t.TempDir(), "none")} {
		if _, _, err := Read(download, Options{}); err == nil || !strings.HasPrefix(err.Error(), download+": ") {
			t.Errorf("%s gave %v", download, err)
		}
	}
}

func TestLargeClass(t *testing.T) {
	testenv.Slow(t)
	files := tree{}
	for i := range 3000 {
		files[fmt.Sprintf("same_%d_1_sol.py", i)] = sum
	}
	if students, _ := read(t, saved(t, files.zip(t)), Options{Problems: both}); len(students) != len(files) {
		t.Errorf("found %d students", len(students))
	}
}
