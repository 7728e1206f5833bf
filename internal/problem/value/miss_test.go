package value

import (
	"strings"
	"testing"
)

func TestFaultWhatIsHardToSeeInAValueIsNamed(t *testing.T) {
	long := strings.Repeat("x", 500)
	for _, test := range []struct {
		typ         string
		want, got   Value
		anyOrder    bool
		shown, says string
	}{
		{"string", "a", "a ", false, `"a "`, "At the end, it has an extra space."},
		{"string", "  a", " a", false, `" a"`, "At the start, it lacks a space."},
		{"string", "a\nb", "a\r\nb", false, `\r`, `After "a", it has an extra carriage return.`},
		{"string", long + "a", long + "b", false, `xb"`, `xxb"; it should be "…xx`},
		{"list<list<string>>", List{List{"cat"}}, List{List{"c\u0430t"}}, false, `[["c\u0430t"]]`,
			`Item [0][0] is "c\u0430t"; it should be "cat". After "c", it has "а" (U+0430 CYRILLIC SMALL LETTER A)`},
		{"set<string>", Set{"\u00e9", "z"}, Set{"e\u0301", "z"}, false, `"e\u0301"`, "COMBINING ACUTE ACCENT"},
		{"map<string,int>", Map{Tuple{"a-b", int64(1)}}, Map{Tuple{"a–b", int64(1)}}, false, `"a\u2013b"`, "EN DASH"},
		{"list<string>", List{"a", "b"}, List{"b", "a "}, true, `"a "`,
			`It has "a " in place of "a". At the end, it has an extra space.`},
		{"float", 0.333333, 0.3333, false, "0.3333", "It is off by 3.3e-05, and the tolerance allows 1e-06."},
		{"map<string,list<float>>", Map{Tuple{"k", List{500.0}}}, Map{Tuple{"k", List{500.5}}}, false, "500.5",
			"It is off by 0.5, and the tolerance allows 0.0005 (1e-06 times the answer)."},
		{"list<tuple<int,float>>", List{Tuple{int64(1), 0.333333}}, List{Tuple{int64(1), 0.3333}}, true, "0.3333",
			"It is off by 3.3e-05"},
	} {
		d := Compare(mustType(t, test.typ), test.want, test.got, Rules{1e-6, test.anyOrder}, Style{}, "It")
		if !strings.Contains(d.Got, test.shown) || !strings.Contains(d.Sentence, test.says) {
			t.Errorf("%s: got %+v, want %s and %s", test.typ, d, test.shown, test.says)
		}
	}
}

func TestAnItemThatIsRightIsNoTwin(t *testing.T) {
	d := Compare(mustType(t, "set<string>"), Set{"a b", "ab"}, Set{"ab"}, Rules{}, Style{}, "It")
	if d.Sentence != `It lacks "a b".` {
		t.Errorf("got %s", d.Sentence)
	}
}
