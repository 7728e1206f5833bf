package engine_test

import (
	"bytes"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"
	"time"
	"unicode/utf8"

	"github.com/rogpeppe/go-internal/txtar"
	"golang.org/x/text/encoding/unicode"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/language/builtin"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/testenv"
)

// row is a submission in testdata/submissions/LANGUAGE.txtar. The entry NAME has
// its expectations, and the entries NAME/… are its files. The first line of the
// expectations is a problem of testdata/course and a verdict. The others are
// "passed N", or "says" with a pattern that the terminal must show.
type row struct {
	name    string
	expects []string
	files   fstest.MapFS
}

// Every language has these rows, and those with a driver have callRows too.
var (
	programRows = []string{
		"standard-input", "crash-on-standard-input", "ignores-input", "compile-error", "deep-recursion", "loops",
		"sleeps", "deadlocks", "memory-at-once", "memory-bit-by-bit", "memory-refused", "garbage",
		"floods-stdout", "floods-stderr", "leaves-a-child", "fills-the-disk", "escapes", "misleading-text",
		"plain", "folder",
	}
	callRows = []string{
		"class-form", "own-main", "prints-a-verdict", "prints-no-newline", "exits", "waits-for-input", "misspelt",
		"wrong-parameters", "prints-the-answer", "wrong-type", "wrong-error", "keeps-state", "crash", "effects",
	}
)

func readRows(t *testing.T, id string) map[string]*row {
	rows := map[string]*row{}
	archive := need[[]byte](t)(testdata.ReadFile("testdata/submissions/" + id + ".txtar"))
	for _, file := range txtar.Parse(archive).Files {
		if name, inside, isFile := strings.Cut(file.Name, "/"); isFile {
			rows[name].files[inside] = &fstest.MapFile{Data: file.Data}
		} else {
			rows[name] = &row{name, strings.Split(strings.TrimSpace(string(file.Data)), "\n"), fstest.MapFS{}}
		}
	}
	return rows
}

// only returns the one file of a row.
func (r *row) only() (name string, data []byte) {
	for name, file := range r.files {
		return name, file.Data
	}
	return "", nil
}

func (r *row) submission(t *testing.T) *submission.Submission {
	if len(r.files) == 1 {
		name, data := r.only()
		return submission.FromSource(name, string(data))
	}
	return need[*submission.Submission](t)(submission.OpenFS(r.files, ".", r.name))
}

func (r *row) problem(t *testing.T) *problem.Problem {
	return loadProblem(t, strings.Fields(r.expects[0])[0])
}

// withOneCase is a row's problem with only its first case, for tests of what comes before any case is run.
func (r *row) withOneCase(t *testing.T) *problem.Problem {
	p := r.problem(t)
	p.Cases = p.Cases[:1]
	return p
}

// internals are what no student should be shown.
var internals = regexp.MustCompile(`(?i)/sandbox|judge-test-|judge_?driver|__solution__|source/|reflect\.|\x1b`)

func (r *row) check(t *testing.T, e *engine.Engine) {
	p := r.problem(t)
	// An endless loop or wait reaches any limit. The JVM could use up a short one before it begins to wait.
	name, _ := r.only()
	waits := slices.Contains(r.expects, "says idle") && path.Ext(name) != ".java"
	if waits || slices.Contains(r.expects, "says CPU time") {
		p.Limits.Time = 400 * time.Millisecond
	}
	judged := judge(t, e, p, r.submission(t))
	wantVerdict(t, p, judged, result.Verdict(strings.Fields(r.expects[0])[1]))
	screen := shown(p, judged, true)
	if leak := internals.FindString(screen); leak != "" {
		t.Errorf("the student is shown %q:\n%s", leak, screen)
	}
	for _, line := range r.expects[1:] {
		word, rest, _ := strings.Cut(line, " ")
		switch {
		case word == "passed" && rest == strconv.Itoa(judged.Passed):
		case word == "says" && regexp.MustCompile(rest).MatchString(screen):
		default:
			t.Errorf("expected %q:\n%s", line, screen)
		}
	}
}

type languageTest func(t *testing.T, e *engine.Engine, id string, rows map[string]*row)

func eachLanguage(t *testing.T, test languageTest) {
	e := engineAt(t, "")
	for _, l := range builtin.Languages() {
		if !l.IsBuilt() {
			t.Run(l.ID, func(t *testing.T) {
				t.Parallel()
				needLanguage(t, e, l.ID)
				test(t, e, l.ID, readRows(t, l.ID))
			})
		}
	}
}

// inShortRun reports whether go test -short judges a row. It takes the Python rows that wait for no
// limit, and two rows of each other language.
func inShortRun(id, name string) bool {
	if id == "python" {
		return !slices.Contains([]string{"loops", "prints-then-loops", "sleeps", "deadlocks"}, name)
	}
	return name == "plain" || name == "standard-input"
}

func TestSubmissions(t *testing.T) {
	t.Parallel()
	eachLanguage(t, func(t *testing.T, e *engine.Engine, id string, rows map[string]*row) {
		required := programRows
		if needLanguage(t, e, id).Calls != nil {
			required = slices.Concat(programRows, callRows)
		}
		for _, name := range required {
			if rows[name] == nil {
				t.Errorf("the row %s is missing", name)
			}
		}
		for name, r := range rows {
			t.Run(name, func(t *testing.T) {
				if !inShortRun(id, name) {
					testenv.Slow(t)
				}
				t.Parallel()
				r.check(t, e)
			})
		}
	})
}

// eachLanguageUnlessShort is eachLanguage, but under go test -short it takes only Python.
func eachLanguageUnlessShort(t *testing.T, test languageTest) {
	eachLanguage(t, func(t *testing.T, e *engine.Engine, id string, rows map[string]*row) {
		if id != "python" {
			testenv.Slow(t)
		}
		test(t, e, id, rows)
	})
}

// The two servers, the judge's own and Python's, must give the same verdicts at every level.
func TestVerdictsAtEveryLevel(t *testing.T) {
	t.Parallel()
	eachLevel(t, func(t *testing.T, e *engine.Engine) {
		t.Parallel()
		if e.Host().Level() == engineAt(t, "").Host().Level() {
			return // TestSubmissions judges every row at the strongest level
		}
		for _, id := range []string{"go", "python"} {
			rows := readRows(t, id)
			for _, name := range []string{
				"plain", "standard-input", "keeps-state", "crash", "waits-for-input", "loops", "memory-at-once",
				"memory-bit-by-bit", "garbage", "floods-stderr", "leaves-a-child", "fills-the-disk",
			} {
				t.Run(id+"/"+name, func(t *testing.T) {
					if name != "plain" {
						testenv.Slow(t)
					}
					rows[name].check(t, e)
				})
			}
		}
	})
}

func TestEncodingChangesNothing(t *testing.T) {
	t.Parallel()
	eachLanguageUnlessShort(t, func(t *testing.T, e *engine.Engine, _ string, rows map[string]*row) {
		name, clean := rows["plain"].only()
		if !bytes.Contains(clean, []byte("é")) {
			t.Fatal("the row plain needs an é in a comment")
		}
		crlf := bytes.ReplaceAll(clean, []byte("\n"), []byte("\r\n"))
		utf16 := func(order unicode.Endianness) []byte {
			return need[[]byte](t)(unicode.UTF16(order, unicode.UseBOM).NewEncoder().Bytes(crlf))
		}
		for encoding, data := range map[string][]byte{
			"BOM": append([]byte("\xef\xbb\xbf"), clean...), "CRLF": crlf,
			"UTF-16LE": utf16(unicode.LittleEndian), "UTF-16BE": utf16(unicode.BigEndian),
			"Latin-1": bytes.ReplaceAll(clean, []byte("é"), []byte("\xe9")),
		} {
			t.Run(encoding, func(t *testing.T) {
				p := rows["plain"].withOneCase(t)
				wantVerdict(t, p, judge(t, e, p, submission.FromSource(name, string(data))), result.AC)
			})
		}
	})
}

func TestFileNameChangesNothing(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	eachLanguageUnlessShort(t, func(t *testing.T, e *engine.Engine, _ string, rows map[string]*row) {
		original, data := rows["plain"].only()
		p := rows["plain"].withOneCase(t)
		suffix := path.Ext(original)
		names := []string{"Solution" + strings.ToUpper(suffix)}
		stems := []string{
			"my solution (1)", "-x", "sol_test", "main_windows", "random", "json", "_a", "{work}", "$(x);\x1b[2J\xff",
		}
		for _, stem := range stems {
			names = append(names, stem+suffix)
		}
		for _, name := range names {
			judged := judge(t, e, p, submission.FromSource(name, string(data)))
			wantVerdict(t, p, judged, result.AC)
			if screen := shown(p, judged, false); strings.Contains(screen, "\x1b") || !utf8.ValidString(screen) {
				t.Errorf("a name reached the terminal unescaped: %q", screen)
			}
		}
	})
}

func TestUnreadInputIsNoError(t *testing.T) {
	t.Parallel()
	eachLanguageUnlessShort(t, func(t *testing.T, e *engine.Engine, _ string, rows map[string]*row) {
		file := problem.Literal(strings.Repeat("123456789\n", 1<<20))
		piped := file
		piped.Size = 1 << 40 // too large to be passed as a file
		three := problem.Literal("3")
		p := problem.Plain("big", &problem.Case{Input: file, Output: three}, &problem.Case{Input: piped, Output: three})
		wantVerdict(t, p, judge(t, e, p, rows["ignores-input"].submission(t)), result.AC)
	})
}

func TestWhatIsNotSourceIsNamed(t *testing.T) {
	t.Parallel()
	e := engineAt(t, "")
	p := loadProblem(t, "totals")
	otherProcessor := "\x7fELF\x02\x01\x01" + strings.Repeat("\x00", 9) +
		"\x02\x00\xf3\x00\x01" + strings.Repeat("\x00", 100)
	for _, test := range []struct{ name, data, says string }{
		{"mine.py", "", "an empty file"},
		{"mine.go", "\xef\xbb\xbf \r\n", "an empty file"},
		{"mine", "", "an empty file"},
		{"mine.py", "%PDF-1.7\n", "a PDF document"},
		{"mine.pdf", "%PDF-1.7\n", "a PDF document"},
		{"mine.go", "PK\x03\x04....[Content_Types].xml", "a Word"},
		{"mine.doc", "\xd0\xcf\x11\xe0", "a Word"},
		{"mine.py", `{\rtf1 def totals`, "rich text"},
		{"mine.py", "{\n \"cells\": []}", "a Jupyter notebook"},
		{"mine.exe", "MZ\x90\x00", "a program for Windows"},
		{"mine", otherProcessor, "a program for (another processor|Linux)"},
		{"mine", "\x7fELF\x02", "damaged|a program for Linux"},
		{"mine.py", strings.Repeat("# padding\n", 1000), "larger than the limit of 8 KiB"},
	} {
		judged := judge(t, e, p, submission.FromSource(test.name, test.data))
		named := regexp.MustCompile(test.says).MatchString(judged.Message)
		if judged.Verdict != result.CE || *judged.Score != 0 || !named {
			t.Errorf("%s with %.20q: got %s %q, want CE that says %q",
				test.name, test.data, judged.Verdict, judged.Message, test.says)
		}
	}
}

func TestLinkInAFolderIsNotFollowed(t *testing.T) {
	t.Parallel()
	files := fstest.MapFS{
		"answers/secret.py": {Data: []byte("def twice(n): return 42")},
		"mine/link.py":      {Data: []byte("../answers/secret.py"), Mode: fs.ModeSymlink},
	}
	p := loadProblem(t, "double")
	handIn := need[*submission.Submission](t)(submission.OpenFS(files, "mine", "mine"))
	wantVerdict(t, p, judge(t, engineAt(t, ""), p, handIn), result.CE)
}
