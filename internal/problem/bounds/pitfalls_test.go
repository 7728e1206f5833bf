package bounds_test

import (
	"strings"
	"testing"

	"github.com/judge/judge/internal/problem/bounds"
	"github.com/judge/judge/internal/problem/value"
)

func TestPythonHabitsAreRefusedOrMeanTheSame(t *testing.T) {
	integer := value.Type{Kind: value.KindInt}
	names := []string{"k", "s", "xs"}
	types := []value.Type{integer, {Kind: value.KindString}, {Kind: value.KindList, Args: []value.Type{integer}}}
	for source, fix := range map[string]string{
		"k <= len(xs) // 2": "int(floor(a / b))", "k > 0 /* why */": "YAML comment", "k & 1 == 1": "bitand",
		"xs[0] != xs[1] != xs[2]": "a != b and b != c", "0 < xs[0] == k": "chained", "not xs[0] == 1": "not (a == b)",
		"not k in xs": "not (a in b)", "s[0] == 'a'": "s[0:1]", "all(v > 0 for v in xs)": "all(xs, # > 0)",
		"k = 1": "with ==",
	} {
		if _, err := bounds.NewCondition(source, names, types); err == nil || !strings.Contains(err.Error(), fix) {
			t.Errorf("%s: got %v, want %q", source, err, fix)
		}
	}
	args := []value.Value{int64(-3), "a//", value.List{int64(1), int64(2)}}
	for _, source := range []string{
		`s == "a//"`, `s != '\'/*'`, "-5 <= k < 0", "not (1 <= k <= 9)", "k not in xs", "(k < 0) == (len(xs) > 0)",
		"k < 0 && k != 1",
		"int(floor(k / 2)) == -2", "k % 2 == -1", "k ^ 2 == 9", "bitand(k, 1) == 1", `s[0:1] == "a"`,
		`s startsWith "a"`,
		"not any(xs, # == 0) and k < 0", "k < 0 ? k != 0 : k == 0",
	} {
		if condition, err := bounds.NewCondition(source, names, types); err != nil {
			t.Error(err)
		} else if holds, err := condition.Holds(args); !holds {
			t.Errorf("%s is false: %v", source, err)
		}
	}
}

func TestAlphabetsAreNotMisread(t *testing.T) {
	examples := []string{
		"[a-z]", "[abc]+", "a-z, A-Z", "a-z,A-Z", "a-z A-Z", "0, 1", "a..z", "lowercase", "upper", "alphanumeric",
		`a-z\d`,
	}
	for _, s := range examples {
		if _, err := bounds.ParseAlphabet(s); err == nil {
			t.Errorf("%q is accepted", s)
		}
	}
	sizes := map[string]int{
		"()[]{}": 6, "[]": 2, "[(){}]": 6, "a-z[]": 28, "a-zA-Z, ": 54, `a-z\`: 27, " -~": 95, "ACGT": 4,
		"a-z0-9 _": 38, ".#": 2,
	}
	for s, count := range sizes {
		if a, err := bounds.ParseAlphabet(s); err != nil || len(a.Letters) != count {
			t.Errorf("%q: got %v, %v; want %d letters", s, a, err, count)
		}
	}
}
