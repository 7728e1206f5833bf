package value

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestTypesRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := drawType(t, 3)
		if want.Has(KindRecord) {
			return // its name means something only in a spec
		}
		got, err := ParseType(strings.ReplaceAll(want.String(), ",", ", "))
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("%v became %v, %v", want, got, err)
		}
	})
}

func TestInvalidTypes(t *testing.T) {
	for source, cause := range map[string]string{
		"":                          "there is no type",
		"strng":                     `did you mean "string"?`,
		"list":                      "write list<T>",
		"list[int]":                 "write list<T>",
		"list<int":                  `">" is missing`,
		"list<int>>":                `unexpected ">"`,
		"int<int>":                  "takes no",
		"map<int>":                  "write map<K,V>",
		"tuple<int>":                "two types or more",
		"set<float>":                "keyed by",
		"map<tuple<int,float>,int>": "keyed by",
		"optional<optional<int>>":   "cannot hold another",
		strings.Repeat("list<", 50): "limit of 200",
	} {
		if _, err := ParseType(source); !strings.Contains(fmt.Sprint(err), cause) {
			t.Errorf("%q: got %v, want %q", source, err, cause)
		}
	}
}

func TestFromYAML(t *testing.T) {
	for _, test := range []struct {
		typ, source string
		want        Value
	}{
		{"list<int>", "[010, -0x1f, 1_000, +1, -9223372036854775808]",
			List{int64(10), int64(-31), int64(1000), int64(1), int64(math.MinInt64)}},
		{"list<float>", "[3, 1e3, .5, -.inf, Infinity]", List{3.0, 1000.0, 0.5, math.Inf(-1), math.Inf(1)}},
		{"list<bool>", "[true, False, yes, off]", List{true, false, true, false}},
		{"list<string>", `[null, ~, 0x10, "", <<]`, List{"null", "~", "0x10", "", "<<"}},
		{"list<optional<string>>", `[null, ~, "null"]`, List{nil, nil, "null"}},
		{"list<sequence<bool>>", "[&a !tuple [true], [], *a]", List{Tuple{true}, List{}, Tuple{true}}},
		{"tuple<string,float>", "[1, 1]", Tuple{"1", 1.0}},
		{"set<string>", "[b, a]", Set{"b", "a"}},
		{"map<string,bool>", "{no: no}", Map{Tuple{"no", false}}},
		{"map<string,bool>", "[[no, no]]", Map{Tuple{"no", false}}},
		{"map<tuple<string,string>,string>", "{[a, b]: x, <<: {[c, d]: y}}",
			Map{Tuple{Tuple{"a", "b"}, "x"}, Tuple{Tuple{"c", "d"}, "y"}}},
	} {
		if got, err := fromYAML(mustType(t, test.typ), test.source); err != nil || !reflect.DeepEqual(got, test.want) {
			t.Errorf("%s as %s: got %#v, %v", test.source, test.typ, got, err)
		}
	}
}

func TestFromYAMLRefuses(t *testing.T) {
	for _, test := range [][3]string{
		{"int", "3.0", "1: expected an int, found 3.0"},
		{"int", "'3'", `1: expected an int, found the text "3"`},
		{"int", "true", "1: expected an int, found true"},
		{"int", "9223372036854775808", "1: expected an int that fits in 64 bits"},
		{"float", "1e999", "1: expected a float"},
		{"float", "1,5", "1: expected a float"},
		{"list<string>", "- a\n- b: c", "2: expected a string, found a mapping"},
		{"list<int>", "null", "1: expected a list<int>, found null"},
		{"list<int>", "!tuple [1]", "1: !tuple needs a sequence<T>"},
		{"sequence<int>", "!tupel [1]", "1: unknown tag !tupel"},
		{"tuple<int,int>", "[1]", "1: a tuple<int,int> has 2 items, and this has 1"},
		{"set<int>", "- 1\n- 01", "2: 1 is in this set twice"},
		{"map<int,int>", "1: 1\n01: 2", "2: 1 is in this map twice"},
		{"map<int,int>", "- [1]", "1: a tuple<int,int> has 2 items"},
		{"map<int,optional<int>>", "1:", "1: expected an int, found nothing"},
	} {
		if _, err := fromYAML(mustType(t, test[0]), test[1]); !strings.HasPrefix(fmt.Sprint(err), "f.yaml:"+test[2]) {
			t.Errorf("%q as %s: got %v, want %q", test[1], test[0], err, test[2])
		}
	}
}
