package problem

// These are the specs and cases that people really bring, a test for each kind.
// The kinds that concern comparison are among the tests of internal/problem/output.

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/judge/judge/internal/problem/value"
	"github.com/judge/judge/internal/util/text"
)

func TestFaultMisspeltOrRepeatedKeyOrTabs(t *testing.T) {
	checkRefusals(t, []refusal{
		{"in the spec", oneSample + "tolerence: 1e-6", nil, "", 2, `nearest valid key is "tolerance"`},
		{"in the limits", oneSample + "limits:\n  time: 1\n  mem: 5", nil, "", 4, `nearest valid key is "memory"`},
		{"in a case file", declareF, files{"cases/p/a.yaml": "- args: [[]]\n  return: 1"}, "cases/p/a.yaml", 2,
			`nearest valid key is "returns"`},
		{"repeated", oneSample + "title: T\n" + oneSample, nil, "", 3, `"samples" is repeated; it is on line 1 too`},
		{"tabs", "# note\nsamples:\n  - input: a\n\toutput: b\n", nil, "", 4, "a tab is used for indentation"},
	})
}

func TestFaultStringsStayAsTyped(t *testing.T) {
	p := load(t, "functions: [{name: f, params: [{name: s, type: list<string>}], returns: string}]\n"+
		"samples: [{args: [[no, on, 007, 1e3, 2026-01-01, 1.10]], returns: 1.10}]", nil)
	c := p.Cases[0]
	if !reflect.DeepEqual(c.Call.Args[0], value.List{"no", "on", "007", "1e3", "2026-01-01", "1.10"}) ||
		c.Returns != "1.10" {
		t.Errorf("got %#v and %#v", c.Call.Args, c.Returns)
	}
	if p = load(t, "samples: [{input: 007, output: 1.10}]", nil); inputOf(t, p) != "007\n" || answerOf(t, p) != "1.10" {
		t.Errorf("got %q and %q", inputOf(t, p), answerOf(t, p))
	}
}

func TestFault9007199254740993IsExact(t *testing.T) {
	p := load(t, declareF+"tolerance: 1e-6\nsamples: [{args: [[9007199254740993]], returns: 9007199254740993}]", nil)
	c, returns := p.Cases[0], p.Functions[0].Returns
	for _, dialect := range []value.Dialect{value.Plain, value.Tagged} {
		if sent := string(dialect.Append(nil, c.Call.Args[0])); sent != "[9007199254740993]" {
			t.Errorf("sent %s", sent)
		}
		examples := map[string]bool{
			"9007199254740993": true, "9007199254740992": false, "9007199254740993.0": false,
		}
		for reply, right := range examples {
			got, err := dialect.Decode([]byte(reply), returns)
			d := value.Compare(returns, c.Returns, got, p.ValueRules, value.Style{}, "It")
			if err != nil || (d == nil) != right {
				t.Errorf("%s: %+v, %v", reply, d, err)
			}
		}
	}
}

func TestFaultSpellingsOfTimeAndMemory(t *testing.T) {
	examples := map[string]time.Duration{
		"2": 2000, "2s": 2000, "2000ms": 2000, "1.5 s": 1500, "0.29": 290, "2 Seconds": 2000,
	}
	for spelling, want := range examples {
		if got := load(t, oneSample+"limits: {time: "+spelling+"}", nil).Limits.Time; got != want*time.Millisecond {
			t.Errorf("%s is %v", spelling, got)
		}
	}
	for _, spelling := range []string{"256", "256M", "256 MB", "256MiB", "256Mi", "0.25g", "262144 KB"} {
		if got := load(t, oneSample+"limits: {memory: "+spelling+"}", nil).Limits.Memory; got != 256<<20 {
			t.Errorf("%s is %d", spelling, got)
		}
	}
}

func TestFaultBOMOrCRLFOrYmlOrLeadingDashes(t *testing.T) {
	const spec, cases = "title: Café\nstatement: |\n  a\n  b\n", "- input: |\n    1\n    2\n  output: x\n"
	for name, change := range map[string]func(string) string{
		"clean":  func(s string) string { return s },
		"BOM":    func(s string) string { return text.BOM + s },
		"CRLF":   strings.NewReplacer("\n", "\r\n").Replace,
		"dashes": func(s string) string { return text.BOM + "---\n" + s },
	} {
		for _, suffix := range []string{".yaml", ".yml", ".YML"} {
			p := load(t, "", files{"problems/p" + suffix: change(spec), "cases/p/a" + suffix: change(cases)})
			if p.Title != "Café" || p.Statement != "a\nb\n" || caseNames(p) != "a-1" || inputOf(t, p) != "1\n2\n" {
				t.Errorf("%s%s: got %+v", name, suffix, p)
			}
		}
	}
}

func TestFaultInWithCRLFOrNoLastNewline(t *testing.T) {
	examples := []string{
		"1\n2\n", "1\r\n2\r\n", "1\n2", "1\r\n2\r", "1\r2", text.BOM + "1\n2", "\xff\xfe1\x00\r\x00\n\x002\x00",
	}
	for _, stored := range examples {
		pair := files{"cases/p/1.in": stored, "cases/p/1.ans": "x"}
		if got := inputOf(t, load(t, "title: T", pair)); got != "1\n2\n" {
			t.Errorf("%q became %q", stored, got)
		}
		if got := inputOf(t, load(t, "raw_input: true", pair)); got != stored {
			t.Errorf("raw %q became %q", stored, got)
		}
	}
}

func TestFaultInWithoutAnswerOrNoCasesOrWrongType(t *testing.T) {
	checkRefusals(t, []refusal{
		{"no answer", oneSample, files{"cases/p/1.in": ""}, "cases/p/1.in", 0, "add 1.ans or 1.out"},
		{"a folder for an answer", oneSample, files{"cases/p/1.in": "", "cases/p/1.ans/README": ""}, "cases/p/1.in", 0,
			"has no answer"},
		{"no input", oneSample, files{"cases/p/1.out": ""}, "cases/p/1.out", 0, "1.in is missing"},
		{"no cases", "title: T", nil, "", 1, "no cases"},
		{"empty lists", "samples: []", files{"cases/p/a.yaml": "[]"}, "", 1, "no cases"},
		{"wrong argument", declareF + "samples:\n- returns: 1\n  args:\n  - [1, two]", nil, "", 5,
			"expected an int, found two"},
		{"wrong result", declareF, files{"cases/p/a.yaml": "- args: [[]]\n  returns: 1.5"}, "cases/p/a.yaml", 2,
			"expected an int, found 1.5"},
	})
}

func TestFaultBareDashOrSecondDocumentOrHugeToleranceOrZeroWeights(t *testing.T) {
	checkRefusals(t, []refusal{
		{"bare dash for a case", "samples:\n- {output: a}\n-\n", nil, "", 3, `bare "-"`},
		{"bare dash in a value", declareF + "samples:\n- returns: 1\n  args:\n  - - 1\n    -\n", nil, "", 6,
			`bare "-"`},
		{"second document", oneSample, files{"cases/p/a.yaml": "- {output: a}\n---\n- {output: b}"}, "cases/p/a.yaml",
			2, "second document"},
		{"tolerance", oneSample + "tolerance: 1e6", nil, "", 2, "must be below 1"},
		{"weights", oneSample + "hidden: [{output: a, weight: 0}]", nil, "", 2, "every case has weight 0"},
	})
}

func TestFaultClutterIsIgnored(t *testing.T) {
	c := course("title: T", files{
		"cases/p/1.in": "", "cases/p/1.ans": "", "cases/p/.DS_Store": "", "cases/p/Thumbs.db": "", "cases/p/1.in~": "",
		"cases/p/._1.in": "", "cases/p/1.ans.bak": "", "cases/p/__MACOSX/2.in": "", "cases/p/README.txt": "",
		"cases/p/make.py":   "",
		"problems/._p.yaml": "", "problems/p.yaml~": "", "reference/p/a.py": "", "reference/p/.a.py.swp": "",
		"cases/.git/HEAD": "",
	})
	p, err := c.Load("p")
	if err != nil {
		t.Fatal(err)
	}
	ids, _ := c.IDs()
	references, _ := p.References()
	got := fmt.Sprint(ids, caseNames(p), references, c.CheckFolders())
	if got != "[p]1[{reference/p/a.py AC [] }] <nil>" {
		t.Errorf("got %s", got)
	}
}

func TestFaultEndlessAliasesOrNestingOrSize(t *testing.T) {
	laughs := "&a0 [1, 1]"
	for i := 1; i < 50; i++ {
		laughs += fmt.Sprintf(", &a%d [*a%d, *a%[2]d]", i, i-1)
	}
	checkRefusals(t, []refusal{
		{"cycle", declareF + "samples: &a [*a]", nil, "", 2, "without end"},
		{"doubling", declareF + "samples: [" + laughs + "]", nil, "", 2, "expand past the limit"},
		{"nesting", declareF + "samples: " + strings.Repeat("[", 100) + strings.Repeat("]", 100), nil, "", 2,
			"deeper than the limit"},
		{"size", strings.Repeat(" ", 17<<20), nil, "", 0, "larger than the limit"},
		{"folders", oneSample, files{"cases/p/1/2/3/4/5/6/7/8/9/a.yaml": "[]"}, "cases/p/1/2/3/4/5/6/7/8/9", 0,
			"deeper than the limit"},
	})
}
