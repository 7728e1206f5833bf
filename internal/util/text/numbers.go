package text

import (
	"strconv"
	"strings"
)

// Number writes a number with as many decimals as it needs, and never with an exponent.
func Number(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

// Points writes a number with at most two decimals.
func Points(x float64) string {
	fixed := strconv.FormatFloat(x, 'f', 2, 64)
	return strings.TrimSuffix(strings.TrimRight(fixed, "0"), ".")
}
