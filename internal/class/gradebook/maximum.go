package gradebook

import (
	"math/big"
	"regexp"
	"strings"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/lazy"
	"github.com/judge/judge/internal/util/text"
)

// These are the ways to write a number. Each captures the whole part, the decimal sign and the decimals.
var (
	ungroupedNumber = lazy.Regexp(`^(\d+)(?:([.,])(\d+))?$`)
	groupedNumbers  = []func() *regexp.Regexp{
		lazy.Regexp(`^([1-9]\d{0,2}(?:,\d{3})+)(?:(\.)(\d+))?$`),
		lazy.Regexp(`^([1-9]\d{0,2}(?:\.\d{3})+)(?:(,)(\d+))?$`),
		lazy.Regexp(`^([1-9]\d{0,2}(?:[ '’]\d{3})+)(?:([.,])(\d+))?$`),
	}
)

// likelyMaximum is the most that an assignment is likely to be worth.
const likelyMaximum = 10000

// reading is one meaning of a written number.
type reading struct {
	value        float64
	decimalComma bool
}

// readNumber returns the meaning that a number has in the first of some forms that fits it, or nil.
func readNumber(written string, forms ...func() *regexp.Regexp) *reading {
	for _, form := range forms {
		if parts := form().FindStringSubmatch(written); parts != nil {
			exact, _ := new(big.Rat).SetString(heading(parts[1]) + "." + parts[3] + "0")
			value, _ := exact.Float64()
			return &reading{value: value, decimalComma: parts[2] == ","}
		}
	}
	return nil
}

// readMaximum reads the maximum from a cell, and warns if it can be read in two ways, as 1.000 can.
func (s *Sheet) readMaximum(r row, at int) error {
	written := r.get(at)
	chosen := readNumber(written, ungroupedNumber)
	other := readNumber(written, groupedNumbers...)
	if chosen == nil || other != nil && s.groupsThousands(*chosen, *other) {
		chosen, other = other, chosen
	}
	if chosen == nil || chosen.value <= 0 || chosen.value > 1e9 {
		return s.errorf(r.line, "the maximum under %q is %q, and must be a number above 0", s.header[at], written)
	}
	s.maximum = chosen.value
	s.decimalComma = chosen.decimalComma
	if other != nil && (s.platform == class.Canvas || other.value <= likelyMaximum) {
		const doubt = "the maximum %q is read as %s; if it means %s, write it so"
		s.warnf(r.line, doubt, written, text.Number(chosen.value), text.Number(other.value))
	}
	return nil
}

// groupsThousands chooses between the two meanings of a number with one separator, before three digits.
func (s *Sheet) groupsThousands(asDecimal, asGrouped reading) bool {
	// Moodle writes any number of decimals, and never groups digits.
	if s.platform == class.Moodle || asGrouped.value > likelyMaximum {
		return false
	}
	// Canvas writes two decimals, so a spreadsheet wrote this. It puts semicolons between cells where the decimal sign
	// is a comma.
	return asDecimal.decimalComma != (s.comma == ';')
}

// formatScaled writes a total on the sheet's scale. Only full marks give the maximum.
func (s *Sheet) formatScaled(total, outOf float64) string {
	share := new(big.Rat).Quo(problem.Exact(total), problem.Exact(outOf))
	maximum := problem.Exact(s.maximum)
	scaled := problem.RoundOutOf(share.Mul(share, maximum), maximum)
	written := problem.Exact(scaled).FloatString(2)
	if total == outOf && scaled != s.maximum {
		written = text.Number(s.maximum) // it has more than two decimals
	}
	if s.decimalComma {
		return strings.Replace(written, ".", ",", 1)
	}
	return written
}
