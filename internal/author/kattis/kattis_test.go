package kattis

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
	"time"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/testenv"
)

func TestMain(m *testing.M) { os.Exit(testenv.Run(m, func() {})) }

// files is a package. Contents that start with "-> " make a link.
type files map[string]string

const modern = "problem_format_version: 2025-09\n"

// withCases adds an empty problem.yaml and some cases, where they are not there.
func (f files) withCases(names ...string) files {
	all := files{"problem.yaml": ""}
	for _, name := range names {
		all["data/"+name+".in"], all["data/"+name+".ans"] = "in\n", "ans\n"
	}
	maps.Copy(all, f)
	return all
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (f files) zip(t *testing.T, prefix string) string {
	var buffer bytes.Buffer
	archive := zip.NewWriter(&buffer)
	for name, data := range f {
		header := &zip.FileHeader{Name: prefix + name, Method: zip.Deflate}
		data, isLink := strings.CutPrefix(data, "-> ")
		if isLink {
			header.SetMode(fs.ModeSymlink)
		}
		w, err := archive.CreateHeader(header)
		must(t, err)
		_, err = w.Write([]byte(data))
		must(t, err)
	}
	must(t, archive.Close())
	name := filepath.Join(t.TempDir(), "p.kpp")
	must(t, os.WriteFile(name, buffer.Bytes(), 0o644))
	return name
}

func (f files) folder(t *testing.T) string {
	dir := filepath.Join(t.TempDir(), "p")
	for name, data := range f {
		name = filepath.Join(dir, name)
		must(t, os.MkdirAll(filepath.Dir(name), 0o755))
		if target, isLink := strings.CutPrefix(data, "-> "); isLink {
			must(t, os.Symlink(target, name))
		} else {
			must(t, os.WriteFile(name, []byte(data), 0o644))
		}
	}
	return dir
}

func importPackage(t *testing.T, name string) (*problem.Problem, error) {
	t.Helper()
	e, err := engine.New(engine.Config{})
	must(t, err)
	defer func() { must(t, e.Close()) }()
	course := filepath.Join(t.TempDir(), "course")
	options := Options{Package: name, Course: course, TimeLimit: time.Second, MaxSize: 1 << 20}
	report, err := Import(t.Context(), e, options)
	if err != nil {
		if _, statErr := os.Stat(course); statErr == nil {
			t.Errorf("the course was left behind after: %v", err)
		}
		return nil, err
	}
	return problem.LoadFile(report.Spec)
}

func wantRefusal(t *testing.T, name, want string) {
	t.Helper()
	if _, err := importPackage(t, name); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func TestRefusals(t *testing.T) {
	testenv.Slow(t)
	large := strings.Repeat("0", 600<<10)
	for want, f := range map[string]files{
		"x.in: this link, to ../../../x, leads outside": {"data/secret/x.in": "-> ../../../x"},
		"b: this link, to /nowhere, leads outside":      {"b": "-> /nowhere"},
		"b: this link, to data/up/.., leads outside":    {"b": "-> data/up/..", "data/up": "-> .."},
		"a: this link goes round":                       {"a": "-> a"},
		"data/up: this link goes round":                 {"data/up": "-> .."},
		"a: this is a link to b, which is not there":    {"a": "-> b"},
		"b: with this file the package expands past":    {"a": large, "b": "-> a"},
		"x.in: this input has no answer":                {"data/secret/x.in": "", "data/secret/x.out": ""},
		"problem.yaml:2: type: multi-pass is not":       {"problem.yaml": modern + "type: [multi-pass]"},
		"2099-01 is not known":                          {"problem.yaml": "problem_format_version: 2099-01"},
		"validator needs type: scoring":                 {"problem.yaml": "validation: custom score"},
		"limits.memory: expected a number":              {"problem.yaml": "limits: {memory: lots}"},
		"needs an output validator":                     {"problem.yaml": "validation: custom"},
		`unknown flag "loose"`:                          {"data/testdata.yaml": "output_validator_flags: loose"},
		"custom graders": {
			"problem.yaml": "type: scoring", "data/testdata.yaml": "grading: custom",
		},
		"an included main program":      {"include/python3/main.py": ""},
		"does not make a valid problem": {"problem.yaml": "limits: {memory: 99999999}"},
	} {
		f = f.withCases("secret/1")
		wantRefusal(t, f.folder(t), want)
		wantRefusal(t, f.zip(t, ""), want)
	}
	for _, name := range []string{"../x", "/x", `data\..\..\x`, "C:/x"} {
		wantRefusal(t, files{name: ""}.withCases("secret/1").zip(t, ""), name+": this path leads outside")
	}
}

func TestOrderLinksAndArguments(t *testing.T) {
	f := files{
		"problem.yaml":                "validator_flags: case_sensitive",
		"data/secret/a/testdata.yaml": "output_validator_flags: float_tolerance 1",
		"data/secret/z":               "-> a",
	}.withCases("sample/1", "secret/2", "secret/10", "secret/a-b", "secret/a/1", "secret/B")
	for _, name := range []string{f.folder(t), f.zip(t, ""), f.zip(t, "wrapped/")} {
		p, err := importPackage(t, name)
		must(t, err)
		var got []string
		for _, c := range p.Cases {
			got = append(got, fmt.Sprint(c.Name, ":", len(c.CheckerArgs)))
		}
		const want = "[sample/1:1 secret/10:1 secret/2:1 secret/B:1 secret/a/1:3 secret/a-b:1 secret/z/1:3]"
		if fmt.Sprint(got) != want {
			t.Errorf("%s: got %v, want %s", name, got, want)
		}
	}
}

func TestInteractiveSamplesStayHidden(t *testing.T) {
	p, err := importPackage(t, files{
		"problem.yaml": modern + "type: [interactive, scoring]", "output_validator/a.py": "",
		"statement/problem.en.md": "Guess.", "statement/problem.sv.md": "Gissa.",
		"data/sample/1.interaction": ">5\n<low\n",
	}.withCases("sample/1", "secret/1").folder(t))
	must(t, err)
	shown := strings.Contains(p.Statement, ">5\n<low") && strings.Contains(p.Translations[0].Statement, ">5")
	if !p.Cases[0].Hidden || !shown {
		t.Errorf("got %+v", p)
	}
}

func TestScores(t *testing.T) {
	legacy := func(root, secret, a, b string) files {
		return files{
			"problem.yaml": "type: scoring", "data/testdata.yaml": root,
			"data/sample/testdata.yaml":   "accept_score: 0",
			"data/secret/testdata.yaml":   secret,
			"data/secret/a/testdata.yaml": a, "data/secret/b/testdata.yaml": b,
		}
	}
	current := func(a, b string) files {
		return files{
			"problem.yaml":                  modern + "type: scoring",
			"data/secret/a/test_group.yaml": a,
			"data/secret/b/test_group.yaml": b,
		}
	}
	const (
		ignore, each   = "grader_flags: ignore_sample", "{on_reject: continue, grader_flags: accept_if_any_accepted}"
		thirty, twenty = "{accept_score: 30, grader_flags: min}", "{accept_score: 10, grader_flags: sum}"
	)
	// The scores are for failing no case, the sample, a case of a, and a case of b.
	for want, f := range map[string]files{
		"[50 50 20 30]":   legacy(ignore, each, thirty, twenty),
		"[50 0 20 30]":    legacy("", each, thirty, twenty),
		"[50 50 0 30]":    legacy(ignore, "grader_flags: always_accept", thirty, twenty),
		"[50 50 0 0]":     legacy(ignore, "grader_flags: sum", thirty, twenty),
		"[32 32 2 31]":    legacy(ignore, each, thirty, ""),
		"[100 100 75 75]": {"problem.yaml": modern + "type: scoring"},
		"[100 100 70 65]": current("max_score: 30", "{max_score: 70, score_aggregation: sum}"),
		"[100 30 0 30]":   current("max_score: 30", "{max_score: 70, require_pass: [sample, secret/a]}"),
	} {
		f = f.withCases("sample/1", "secret/a/1", "secret/a/2", "secret/b/1", "secret/b/2")
		p, err := importPackage(t, f.folder(t))
		must(t, err)
		var got []float64
		for _, failed := range []int{-1, 0, 1, 4} {
			passed := slices.Repeat([]bool{true}, len(p.Cases))
			if failed >= 0 {
				passed[failed] = false
			}
			score, _ := p.Score(passed)
			got = append(got, score)
		}
		if fmt.Sprint(got) != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}

func TestSubmissionRules(t *testing.T) {
	for _, row := range [][3]string{
		{"", "", "[AC WA TLE OLE][TLE]"},
		{modern, "", "[AC TLE][TLE]"},
		{modern, "time_limit_exceeded: {permitted: [TLE, RTE]}", "[TLE RE MLE OLE][TLE]"},
		{modern, "time_limit_exceeded/*: {permitted: [TLE]}", "[AC TLE][TLE][TLE][]"},
	} {
		f := files{
			"problem.yaml":                         row[0],
			"submissions/submissions.yaml":         row[1],
			"submissions/time_limit_exceeded/a.py": "",
		}
		p, err := importPackage(t, f.withCases("secret/1").folder(t))
		must(t, err)
		references, err := p.References()
		must(t, err)
		got := ""
		for _, rule := range references[0].Rules {
			got += fmt.Sprintf("%v%v", rule.Permitted, rule.Required)
		}
		if got != row[2] || references[0].Expected != "TLE" {
			t.Errorf("%q: got %s and %s", row, got, references[0].Expected)
		}
	}
}

func TestTimeLimitRoundsUp(t *testing.T) {
	for _, row := range [][4]float64{{5, 1, 0, 1}, {5, 1, 0.41, 3}, {2, 0.1, 0.15, 0.3}, {2, 0.25, 0.13, 0.5}} {
		if got := (timing{row[0], row[1]}).limit(row[2]); got != row[3] {
			t.Errorf("%v: got %v", row, got)
		}
	}
}
