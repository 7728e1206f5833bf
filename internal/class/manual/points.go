package manual

import (
	"math/big"
	"strings"
)

// The most digits that points may have, on each side of the decimal point.
const mostDigits = 9

// ParsePoints reads a decimal number, which may have a sign. It returns nil for any other text.
func ParsePoints(typed string) *big.Rat {
	unsigned := typed
	if strings.HasPrefix(typed, "+") || strings.HasPrefix(typed, "-") {
		unsigned = typed[1:]
	}
	whole, fraction, hasPoint := strings.Cut(unsigned, ".")
	if !isDigits(whole) || hasPoint && !isDigits(fraction) {
		return nil
	}
	points, _ := new(big.Rat).SetString(typed)
	return points
}

func isDigits(s string) bool {
	return s != "" && len(s) <= mostDigits && strings.Trim(s, "0123456789") == ""
}

// FormatPoints writes points so that ParsePoints reads them back. It gives "" for nil.
func FormatPoints(points *big.Rat) string {
	if points == nil {
		return ""
	}
	digits, _ := points.FloatPrec()
	return points.FloatString(min(digits, mostDigits))
}
