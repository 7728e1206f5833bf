package value

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestClose(t *testing.T) {
	inf := math.Inf(1)
	nan := math.NaN()
	for _, test := range []struct {
		want, got, tolerance float64
		close                bool
	}{
		{0, 9e-10, 1e-9, true}, {0, -2e-9, 1e-9, false},
		{1e12, 1e12 + 999, 1e-9, true}, {1e12, 1e12 + 1001, 1e-9, false},
		{0.1, 0.100001, 1e-6, true}, {0.1, 0.10000100000000002, 1e-6, false},
		{100, 90, 0.1, true}, {90, 100, 0.1, false},
		{0.3, 0.30000000000000004, 0, false}, {0, math.Copysign(0, -1), 0, true},
		{inf, inf, 0, true}, {inf, -inf, 0.5, false}, {inf, math.MaxFloat64, 0.5, false}, {0, inf, 0.5, false},
		{math.MaxFloat64, -math.MaxFloat64, 0.5, false},
		{nan, nan, 0.5, false}, {0, nan, 0.5, false}, {nan, 0, 0.5, false},
	} {
		if Close(test.want, test.got, test.tolerance) != test.close {
			t.Errorf("%+v is not so", test)
		}
	}
}

func TestSentences(t *testing.T) {
	for _, test := range []struct {
		typ, want, got string
		anyOrder       bool
		sentence       string
	}{
		{"float", "3.0", "3", false, ""},
		{"sequence<int>", "[1]", `{"tuple":[1]}`, false, ""},
		{"set<int>", "[1, 2]", `{"set":[2,1]}`, false, ""},
		{"map<string,float>", "{a: 1, b: 2}", `{"map":[["b",2.0000000001],["a",1]]}`, false, ""},
		{"int", "3", "3.0", false, "It is a float; it should be an int."},
		{"int", "1", "true", false, "It is a bool; it should be an int."},
		{"float", "1", "true", false, "It is a bool; it should be a float."},
		{"int", "3", `"3"`, false, "It is a string; it should be an int."},
		{"list<int>", "[]", "null", false, "It is null; it should be a list."},
		{"list<int>", "[]", `{"other":"iterator"}`, false, "It is an iterator; it should be a list."},
		{"optional<list<int>>", "null", "[]", false, "It is []; it should be null."},
		{"int", "9007199254740993", "9007199254740992", false,
			"It is 9007199254740992; it should be 9007199254740993."},
		{"float", ".nan", `{"float":"NaN"}`, false, "It is NaN; it should be NaN."},
		{"float", "0.5", "0.5001", false,
			"It is 0.5001; it should be 0.5. It is off by 0.0001, and the tolerance allows 1e-09."},
		{"string", "Yes", `"YES"`, false, `It is "YES"; it should be "Yes". Check the capital letters.`},
		{"string", "a b", `"ab"`, false, `It is "ab"; it should be "a b". After "a", it lacks a space.`},
		{"list<list<int>>", "[[1], [2, 3]]", "[[1],[2,4]]", false, "Item [1][1] is 4; it should be 3."},
		{"list<int>", "[1, 2, 3]", "[1,3]", false, "It has 2 items; it should have 3. 2 is missing at index 1."},
		{"list<int>", "[1, 3]", "[1,2,3]", false, "It has 3 items; it should have 2. 2 at index 1 is extra."},
		{"list<int>", "[1, 2]", "[2,1]", false,
			"Item 0 is 2; it should be 1. The items are right, but in the wrong order."},
		{"tuple<int,int>", "[1, 2]", `{"tuple":[1]}`, false, "It has 1 item; it should have 2."},
		{"set<int>", "[1, 2, 3]", `{"set":[3,1]}`, false, "It lacks 2."},
		{"set<int>", "[1, 2]", `{"set":[1,1,2]}`, false, "It has an extra 1."},
		{"map<string,int>", "{a: 1, b: 2}", `{"map":[["b",2]]}`, false, `It lacks the key "a".`},
		{"map<string,int>", "{b: 2}", `{"map":[["b",2],["a",1]]}`, false, `It has the extra key "a".`},
		{"map<string,int>", "{a: 1, b: 2}", `{"map":[["b",3],["a",1]]}`, false, `Item "b" is 3; it should be 2.`},
		{"list<optional<int>>", "[1, null, 2]", "[2,1,null]", true, ""},
		{"list<int>", "[1, 2, 2]", "[1,1,2]", true, "It lacks 2."},
		{"list<int>", "[1, 2]", "[2,7,1]", true, "It has an extra 7."},
		{"list<list<int>>", "[[1, 2]]", "[[2,1]]", true, "It lacks [1, 2]."},
		{"list<tuple<float,int>>", "[[1, 1], [1, 2], [5, 5]]", `[{"tuple":[1.0000000001,1]},{"tuple":[1,2]}]`, true,
			"It lacks (5.0, 5)."},
		{"tuple<int,int>", "[1, 2]", `{"tuple":[2,1]}`, true, "Item 0 is 2; it should be 1."},
	} {
		typ := mustType(t, test.typ)
		want, wantErr := fromYAML(typ, test.want)
		got, gotErr := Tagged.Decode([]byte(test.got), typ)
		if wantErr != nil || gotErr != nil {
			t.Fatal(wantErr, gotErr)
		}
		var sentence string
		if d := Compare(typ, want, got, Rules{1e-9, test.anyOrder}, Style{}, "It"); d != nil {
			sentence = d.Sentence
		}
		if sentence != test.sentence {
			t.Errorf("%s for %s:\ngot  %q\nwant %q", test.got, test.want, sentence, test.sentence)
		}
	}
}

func TestTupleForAList(t *testing.T) {
	got := Compare(mustType(t, "list<list<string>>"),
		List{List{"$100", "$200"}, List{"$300", "$400"}}, List{Tuple{"$100", "$200"}, Tuple{"$300", "$400"}}, Rules{},
		Style{}, "It")
	want := &Difference{`[["$100", "$200"], ["$300", "$400"]]`, `[("$100", "$200"), ("$300", "$400")]`,
		"Item 0 is a tuple; it should be a list.", true}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestLongValuesAreShownAroundTheDifference(t *testing.T) {
	var want List
	for i := range int64(1000) {
		want = append(want, i)
	}
	got := slices.Clone(want)
	got[500] = int64(-1)
	long := strings.Repeat("a", 1000)
	for _, test := range []struct {
		typ       string
		want, got Value
		shown     string
	}{
		{"list<int>", want, got, "[…, 498, 499, -1, 501, 502, …]"},
		{"list<int>", want, want[:999], "[…, 997, 998]"},
		{"map<int,list<int>>", Map{Tuple{int64(1), want}}, Map{Tuple{int64(1), got}},
			"{1: […, 498, 499, -1, 501, 502, …]}"},
		{"string", long + "b", long + "c", `"…` + long[:79] + `c"`},
	} {
		d := Compare(mustType(t, test.typ), test.want, test.got, Rules{}, Style{}, "It")
		if d == nil || d.Got != test.shown {
			t.Errorf("got %+v, want %s", d, test.shown)
		}
	}
}

func TestAnyValueGetsAVerdict(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		typ := drawType(t, 3)
		want := drawValue(t, typ)
		for _, gotType := range []Type{typ, typ, drawType(t, 3)} {
			got := drawValue(t, gotType)
			canonicalWant, _, _ := Style{}.conform(typ, want)
			canonicalGot, _, fault := Style{}.conform(typ, got)
			same := fault == "" && reflect.DeepEqual(canonicalWant, canonicalGot)
			d := Compare(typ, want, got, Rules{}, Style{}, "It")
			if (d == nil) != same || d != nil && !strings.HasSuffix(d.Sentence, ".") {
				t.Fatalf("%v for %v: %+v", got, want, d)
			}
		}
	})
}

func TestAnyOrderAgainstBruteForce(t *testing.T) {
	typ := mustType(t, "list<tuple<float,bool,float>>")
	c := comparison{Rules: Rules{Tolerance: 0.1, AnyOrder: true}}
	var somePermutation func(want, got List) bool
	somePermutation = func(want, got List) bool {
		for j := range got {
			if len(want) > 0 && c.matches(want[0], got[j]) &&
				somePermutation(want[1:], slices.Concat(got[:j], got[j+1:])) {
				return true
			}
		}
		return len(want)+len(got) == 0
	}
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		base := rapid.SampledFrom([]float64{0, -1.3, 0.9, 3}).Draw(t, "base")
		number := func() float64 {
			if random.IntN(200) == 0 {
				return []float64{math.Inf(1), math.Inf(-1), math.NaN()}[random.IntN(3)]
			}
			return base + random.Float64()*0.4
		}
		noise := func() float64 { return (random.Float64() - 0.5) * 0.22 * max(1, base) }
		for range 40 {
			want, got := List{}, List{}
			for range random.IntN(8) {
				x := number()
				flag := random.IntN(8) == 0
				y := number()
				want = append(want, Tuple{x, flag, y})
				got = append(got, Tuple{x + noise(), flag, y + noise()})
			}
			random.Shuffle(len(got), reflect.Swapper(got))
			if len(want) > 0 && random.IntN(20) == 0 {
				want = want[1:]
			}
			if d := Compare(typ, want, got, c.Rules, Style{}, "It"); (d == nil) != somePermutation(want, got) {
				t.Fatalf("%v for %v: %+v", got, want, d)
			}
		}
	})
}

func TestAnyOrderOfManyItemsThatSortDifferently(t *testing.T) {
	for name, second := range map[string]func(i int) float64{
		"distinct": func(i int) float64 { return float64(i) },
		"equal":    func(int) float64 { return 0 },
	} {
		random := rand.New(rand.NewPCG(1, 2))
		var want, got List
		for i := range 10_000 {
			want = append(want, Tuple{0.5, second(i)})
			got = append(got, Tuple{0.5 + random.Float64()*1e-10, second(i)})
		}
		typ := mustType(t, "list<tuple<float,float>>")
		rules := Rules{1e-9, true}
		slices.Reverse(got)
		if d := Compare(typ, want, got, rules, Style{}, "It"); d != nil {
			t.Errorf("%s: %s", name, d.Sentence)
		}
		got[len(got)-1] = Tuple{0.5, -1.0}
		if d := Compare(typ, want, got, rules, Style{}, "It"); d == nil || d.Sentence != "It lacks (0.5, 0.0)." {
			t.Errorf("%s, one wrong: %+v", name, d)
		}
	}
}
