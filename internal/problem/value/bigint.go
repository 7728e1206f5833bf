package value

import (
	"cmp"
	"math/big"
	"strconv"
	"strings"

	"github.com/judge/judge/internal/util/lazy"
	"github.com/judge/judge/internal/util/yamlnode"
)

// BigInt is the decimal digits, with any minus sign, of a bigint that does not fit in 64 bits.
// A bigint that fits is an int64, so equal numbers are equal values.
type BigInt string

// FromBig returns the value that stands for an integer.
func FromBig(i *big.Int) Value {
	if i.IsInt64() {
		return i.Int64()
	}
	return BigInt(i.String())
}

// ToBig returns the integer that an int64 or a BigInt stands for.
func ToBig(v Value) *big.Int {
	digits, isBig := v.(BigInt)
	if !isBig {
		return big.NewInt(v.(int64))
	}
	i, _ := new(big.Int).SetString(string(digits), 10)
	return i
}

// orderIntegers compares two of int64 and BigInt by their digits.
// A submission can return a million digits, which would take seconds to convert for each comparison.
func orderIntegers(a, b Value) int {
	x, xIsNegative := strings.CutPrefix(digitsOf(a), "-")
	y, yIsNegative := strings.CutPrefix(digitsOf(b), "-")
	bySize := cmp.Or(cmp.Compare(len(x), len(y)), cmp.Compare(x, y))
	switch {
	case xIsNegative && yIsNegative:
		return -bySize
	case xIsNegative:
		return -1
	case yIsNegative:
		return 1
	}
	return bySize
}

func digitsOf(v Value) string {
	digits, isBig := v.(BigInt)
	if isBig {
		return string(digits)
	}
	return strconv.FormatInt(v.(int64), 10)
}

var decimalInteger = lazy.Regexp(`^[-+]?[0-9]+$`)

func bigIntFromYAML(n yamlnode.Node) Value {
	const what = "an integer in decimal digits"
	s := strings.ReplaceAll(n.Scalar(what), "_", "")
	if !decimalInteger().MatchString(s) || n.IsQuoted() {
		n.Expected(what)
		return int64(0)
	}
	small, err := strconv.ParseInt(s, 10, 64)
	if err == nil {
		return small
	}
	digits := strings.TrimLeft(s, "+-0")
	if s[0] == '-' {
		return BigInt("-" + digits)
	}
	return BigInt(digits)
}
