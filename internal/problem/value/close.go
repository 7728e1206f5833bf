package value

import (
	"math"
	"math/big"
	"strconv"
)

// Close reports whether got is within the tolerance of want, absolutely or relatively.
func Close(want, got, tolerance float64) bool {
	if want == got || !IsFinite(want) || !IsFinite(got) {
		return want == got
	}
	scale := max(1, math.Abs(want))
	excess := math.Abs(got-want) - tolerance*scale
	if math.Abs(excess) > 1e-15*scale {
		return excess < 0
	}
	// At the very edge, rounding would decide: in floats, 0.100001 - 0.1 is more
	// than 1e-6. Answers printed to as many decimals as the tolerance land here.
	gap := new(big.Rat).Sub(asDecimal(got), asDecimal(want))
	gap.Abs(gap)
	allowed := new(big.Rat).Mul(asDecimal(tolerance), asDecimal(scale))
	return gap.Cmp(allowed) <= 0
}

// asDecimal returns the shortest decimal that stands for f.
func asDecimal(f float64) *big.Rat {
	decimal, _ := new(big.Rat).SetString(strconv.FormatFloat(f, 'e', -1, 64))
	return decimal
}
