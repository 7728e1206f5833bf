package answers

import (
	"cmp"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"

	"github.com/judge/judge/internal/problem"
)

const (
	functionSpec = "functions: [{name: f, params: [{name: s, type: string, default: x}], returns: int, raises: true}]"
	stdinSpec    = "title: T"
	caseFile     = "cases/p/more.yaml"
)

// filled edits a list of cases as if a reference printed output, or returned 7.
// A call with the argument "raise" ends in an error, and one with "crash" gets no answer.
func filled(t *testing.T, spec, cases, output string) (edited, causes string) {
	t.Helper()
	files := fstest.MapFS{"problems/p.yaml": {Data: []byte(spec)}, caseFile: {Data: []byte(cases)}}
	draft, err := problem.NewCourse(files).LoadDraft("p")
	if err != nil {
		t.Fatal(err)
	}
	var fills []*fill
	for _, gap := range draft.Gaps {
		answered := *gap.Case
		f := &fill{Gap: gap, answered: &answered}
		fills = append(fills, f)
		switch {
		case answered.Call == nil:
			answered.Output = problem.Literal(output)
		case answered.Call.Arguments()[0] == "raise":
			answered.Raises = &problem.Raises{Message: new("no, never")}
		case answered.Call.Arguments()[0] == "crash":
			f.refuse("crashed")
		default:
			answered.Returns = int64(7)
		}
	}
	c, err := plan(t.Context(), draft, fills)
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range fills {
		causes += f.cause
	}
	return cmp.Or(string(c.edited[caseFile]), cases), causes
}

// In each layout, «» marks what is added.
var layouts = []struct{ name, spec, text, output string }{
	{name: "block", text: "# top\n- args: [a]  # why\n«  returns: 7\n»\n# next\n- args: [b]\n  returns: 1\n"},
	{name: "no last newline", text: "- args: [a]«\n  returns: 7»"},
	{name: "nested list", text: "-\n    args:\n    - a\n«    returns: 7\n»" +
		"- # second\n  name: é\n«  returns: 7\n»...\n"},
	{name: "low bracket", text: "- args: [\n    a\n  ]\n«  returns: 7\n»---\n"},
	{name: "flow", text: "- {name: é😀, args: [a]«, returns: 7»} # }\n" +
		"- { args: [it's]«, returns: 7» }\n- {«returns: 7»}\n"},
	{name: "one line", text: `[{args: ["}\""]«, returns: 7»}, {args: ['''} #']«, returns: 7»}]`},
	{name: "long flow", text: "- {name: a, # it's }\n   args: [a]«, returns: 7» # end\n  }\n" +
		"- {\n  args: [b],« returns: 7»\n  }\n"},
	{name: "blank keys", text: "- returns:« 7»  # later\n  args: [a]\n- {returns: «7», args: [b]}\n"},
	{name: "alias", text: "- &a {args: [a]«, returns: 7»}\n- *a\n"},
	{name: "merge", text: "- &a\n  args: [a]\n«  returns: 7\n»- <<: *a\n  args: [b]\n«  returns: 7\n»" +
		"- {<<: *a, returns: 1}\n"},
	{name: "error", text: "- args: [raise]\n«  raises: {message: \"no, never\"}\n»"},
	{name: "odd line end", text: "- {name: \"a\u2028 b\", returns: 1}\n- {name: c«, returns: 7»}\n"},
	{"block output", stdinSpec, "- input: |\n    1\n    # data\n«  output: |\n    a\n\n    b\n»\n# end\n", "a\n\nb\n"},
	{"blank output", stdinSpec, "- output:« |» # later\n«    a\n    b\n»  input: x\n", "a\nb\n"},
	{"flow output", stdinSpec, "- {input: x«, output: \"a\\nb\\n\"»}\n", "a\nb\n"},
	{"kept newlines", stdinSpec, "- «output: \"a\\n\"\n  »input: |+\n    1\n\n- {output: b}\n", "a\n"},
	{"open block", stdinSpec, "- «output: \"\"\n  »input: |\n    1", ""},
}

// beforeAndAfter returns a text without what is marked as added, and with it.
func beforeAndAfter(marked string) (before, after string) {
	for part := range strings.SplitSeq(marked, "»") {
		kept, _, _ := strings.Cut(part, "«")
		before += kept
	}
	return before, strings.NewReplacer("«", "", "»", "").Replace(marked)
}

func TestOnlyTheAnswerIsAdded(t *testing.T) {
	utf16 := func(order unicode.Endianness) func(string) string {
		return func(s string) string {
			encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(s)
			return encoded
		}
	}
	encodings := map[string]func(string) string{
		"LF":       func(s string) string { return s },
		"CRLF":     func(s string) string { return "# top\r\n" + strings.ReplaceAll(s, "\n", "\r\n") },
		"CR":       func(s string) string { return "# top\r" + strings.ReplaceAll(s, "\n", "\r") },
		"BOM":      func(s string) string { return "\ufeff" + s },
		"Latin-1":  func(s string) string { return strings.ReplaceAll(s, "é", "\xe9") },
		"UTF-16LE": utf16(unicode.LittleEndian),
		"UTF-16BE": utf16(unicode.BigEndian),
	}
	for _, layout := range layouts {
		before, after := beforeAndAfter(layout.text)
		for name, encode := range encodings {
			got, causes := filled(t, cmp.Or(layout.spec, functionSpec), encode(before), layout.output)
			if got != encode(after) || causes != "" {
				t.Errorf("%s in %s:\n got %q\nwant %q\n%s", layout.name, name, got, encode(after), causes)
			}
		}
	}
}

func TestAnErrorTakesThePlaceOfABlankResult(t *testing.T) {
	got, _ := filled(t, functionSpec, "- {args: [raise], returns: }\n", "")
	if want := "- {args: [raise], raises: {message: \"no, never\"}}\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnAnswerDoesNotLeakThroughAMerge(t *testing.T) {
	for merging, cause := range map[string]string{
		"- {<<: *a, args: [crash]}\n":             "it would change the case more-2 too",
		"- {<<: *a, args: [raise], raises: {}}\n": "exactly one of returns and raises",
	} {
		start := "- &a {args: [a]}\n" + merging
		got, causes := filled(t, functionSpec, start+"- {args: [b]}\n", "")
		onlyLastFilled := got == start+"- {args: [b], returns: 7}\n"
		if !onlyLastFilled || !strings.Contains(causes, cause) || !strings.Contains(causes, "by hand: returns: 7") {
			t.Errorf("got %q, because %s", got, causes)
		}
	}
}

func TestOutputThatIsNotTextIsRefused(t *testing.T) {
	const cases = "- {input: x}\n"
	got, causes := filled(t, stdinSpec, cases, "\xff")
	if got != cases || !strings.Contains(causes, "cannot be written as YAML") {
		t.Errorf("got %q, because %s", got, causes)
	}
}
