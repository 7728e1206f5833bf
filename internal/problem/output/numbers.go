package output

import (
	"bytes"
	"fmt"
	"math"
	"strings"

	"github.com/judge/judge/internal/problem/value"
	"github.com/judge/judge/internal/util/lazy"
)

// nearMiss is how close two numbers must be for the lack of a tolerance to be worth a word.
const nearMiss = 0.01

var decimalComma = lazy.Regexp(`^[-+]?\d+,\d+$`)

// numberHint says why one number does not pass for another. It is empty if that needs no words.
func numberHint(want, got []byte, rules Rules) string {
	w, wantNumber := parseDecimal(want)
	g, gotNumber := parseDecimal(got)
	if wantNumber && bytes.Contains(want, []byte(".")) && decimalComma().Match(got) {
		return " Write a decimal point, not a comma."
	}
	if !wantNumber || !gotNumber || !value.IsFinite(w) || !value.IsFinite(g) {
		return ""
	}
	wantWhole := integer().Match(want)
	switch {
	case rules.ICPC.hasTolerance():
		return " " + rules.ICPC.describeMiss(w, g) + roundingHint(w, g, got)
	case wantWhole && integer().Match(got):
		return ""
	case wantWhole && math.Abs(g-w) <= nearMiss:
		return " Print it as a whole number: an answer that is written as one must match exactly."
	case wantWhole:
		return ""
	case rules.Tolerance != nil && rules.ICPC == nil:
		return " " + value.DescribeMiss(w, g, *rules.Tolerance) + roundingHint(w, g, got)
	case w == g:
		return " The value is right, but it must be written the same way."
	case value.Close(w, g, nearMiss):
		return fmt.Sprintf(" It is off by %s. There is no tolerance: it must be written exactly as expected.",
			value.FormatMiss(w, g, 0))
	}
	return ""
}

// roundingHint is for a number that is right as far as its decimals go.
func roundingHint(want, got float64, written []byte) string {
	_, decimals, hasPoint := bytes.Cut(written, []byte("."))
	if hasPoint && integer().Match(decimals) && math.Abs(got-want) <= 0.501*math.Pow10(-len(decimals)) {
		return " Print more decimals."
	}
	return ""
}

func (t *ICPC) describeMiss(want, got float64) string {
	var allowed float64
	var parts []string
	if t.Absolute != nil {
		allowed = *t.Absolute
		parts = append(parts, fmt.Sprintf("the absolute tolerance allows %g", allowed))
	}
	if t.Relative != nil {
		relative := *t.Relative * math.Abs(want)
		allowed = max(allowed, relative)
		parts = append(parts,
			fmt.Sprintf("the relative tolerance allows %.6g (%g times the answer)", relative, *t.Relative))
	}
	return fmt.Sprintf("It is off by %s, and %s.", value.FormatMiss(want, got, allowed), strings.Join(parts, " and "))
}
