package bounds_test

import (
	"testing"

	"github.com/judge/judge/internal/problem/bounds"
	"github.com/judge/judge/internal/problem/value"
)

func TestArithmeticKeepsItsMeaning(t *testing.T) {
	names, args := []string{"n", "x", "s", "xs", "o"},
		[]value.Value{int64(3), 0.5, "ab", value.List{int64(1), int64(2), int64(4)}, int64(2)}
	var types []value.Type
	for _, written := range []string{"int", "float", "string", "list<int>", "optional<int>"} {
		parsed, err := value.ParseType(written)
		if err != nil {
			t.Fatal(err)
		}
		types = append(types, parsed)
	}
	for _, source := range []string{
		"xs[n - 1] == 4", "xs[-1] == 4", "(n + 2) % 2 == 1", "x * n == 1.5", `s + "c" == "abc"`, "n - 1 in 1..n",
		"n in [-1, 3]",
		"all(0..len(xs) - 2, xs[#] < xs[# + 1])", "sum(xs) == 7", "sum(xs, # * 2) == 14", "sum(1..n) == 6",
		"abs(x - n) == 2.5",
		"o == nil or o + 1 == n", "n * (n - 1) / 2 == 3", "len(xs[1:n - 1]) == 1", "max(n - 1, 0) == 2",
		"-1 < n - 1 < 10 ** 9 + 7",
		"n + 9007199254740990 != 9007199254740992", "sum(map(xs, # - 1)) == 4", "sum(filter(xs, # > 1)) == 6",
		`s[n - 2:] == "b"`,
		"sum(sort(xs)) == 7", "reduce(xs, #acc * #, 1) == 8",
	} {
		if condition, err := bounds.NewCondition(source, names, types); err != nil {
			t.Error(err)
		} else if holds, err := condition.Holds(args); !holds {
			t.Errorf("%s is false: %v", source, err)
		}
	}
	for _, source := range []string{"n + 1", "s + n == s"} {
		if _, err := bounds.NewCondition(source, names, types); err == nil {
			t.Errorf("%s compiles", source)
		}
	}
}
