package value

import (
	"math"
	"reflect"
	"testing"

	"pgregory.net/rapid"
)

func TestWireRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		typ := drawType(t, 3)
		want := drawValue(t, typ)
		for _, d := range []Dialect{Plain, Tagged} {
			data := d.Append(nil, want)
			got, err := d.Decode(data, typ)
			if err != nil || !reflect.DeepEqual(got, want) {
				t.Fatalf("%s as %v became %#v, %v", data, typ, got, err)
			}
			if difference := Compare(typ, want, got, Rules{}, Style{}, "It"); difference != nil {
				t.Fatalf("%s as %v: %v", data, typ, difference)
			}
		}
	})
}

func TestWireForm(t *testing.T) {
	v := List{int64(9007199254740993), 3.0, 1e-7, math.NaN(), math.Inf(-1), "é<\"\n", nil, Tuple{true}, Set{},
		Map{Tuple{"k", Tuple{}}}}
	for d, want := range map[Dialect]string{
		Plain: `[9007199254740993,3.0,1e-07,"NaN","-Infinity","é<\"\u000a",null,[true],[],[["k",[]]]]`,
		Tagged: `[9007199254740993,3.0,1e-07,{"float":"NaN"},{"float":"-Infinity"},"é<\"\u000a",null,` +
			`{"tuple":[true]},{"set":[]},{"map":[["k",{"tuple":[]}]]}]`,
	} {
		if got := string(d.Append(nil, v)); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestDecode(t *testing.T) {
	for _, test := range []struct {
		dialect   Dialect
		typ, data string
		want      Value
	}{
		{Plain, "list<list<int>>", "[null]", List{List{}}},
		{Plain, "map<int,int>", "null", Map{}},
		{Plain, "optional<list<int>>", "null", nil},
		{Tagged, "list<int>", "null", nil},
		{Plain, "int", "3.0", 3.0},
		{Plain, "int", "1e2", 100.0},
		{Plain, "int", "9223372036854775808", Other{Type: "number beyond 64 bits", Text: "9223372036854775808"}},
		{Plain, "optional<float>", "100000000000000000000", 1e20},
		{Plain, "string", `"Infinity"`, "Infinity"},
		{Tagged, "float", `"Infinity"`, "Infinity"},
		{Tagged, "tuple<bool,bool>", "[true,true]", List{true, true}},
		{Plain, "set<int>", `{"set":[]}`, Other{Type: "JSON object", Text: "{…}"}},
		{Tagged, "int", `{"other":"generator","text":"<g>"}`, Other{Type: "generator", Text: "<g>"}},
	} {
		got, err := test.dialect.Decode([]byte(test.data), mustType(t, test.typ))
		if err != nil || !reflect.DeepEqual(got, test.want) {
			t.Errorf("%s as %s: got %#v, %v", test.data, test.typ, got, err)
		}
	}
	for _, data := range []string{"", "[1", "1 2", "[1]]", "NaN"} {
		if got, err := Plain.Decode([]byte(data), Type{Kind: KindFloat}); err == nil {
			t.Errorf("%q was read as %v", data, got)
		}
	}
}
