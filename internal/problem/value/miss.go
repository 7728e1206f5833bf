package value

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/judge/judge/internal/util/text"
)

// DescribeMiss says how far a finite number is from the expected one, and how far it may be under a tolerance.
func DescribeMiss(want, got, tolerance float64) string {
	if tolerance == 0 {
		return fmt.Sprintf("It is off by %s, and must be exact.", FormatMiss(want, got, 0))
	}
	allowed := tolerance * max(1, math.Abs(want))
	miss := FormatMiss(want, got, allowed)
	if allowed == tolerance {
		return fmt.Sprintf("It is off by %s, and the tolerance allows %g.", miss, tolerance)
	}
	return fmt.Sprintf("It is off by %s, and the tolerance allows %.6g (%g times the answer).",
		miss, allowed, tolerance)
}

// FormatMiss writes the distance between two finite numbers, with enough digits to show that it is more than allowed.
func FormatMiss(want, got, allowed float64) string {
	// Subtracting the decimals keeps rounding noise out of the digits.
	miss, _ := new(big.Rat).Sub(asDecimal(got), asDecimal(want)).Float64()
	miss = math.Abs(miss)
	for digits := 3; digits < 17; digits++ {
		written := strconv.FormatFloat(miss, 'g', digits, 64)
		if rounded, _ := strconv.ParseFloat(written, 64); rounded > allowed {
			return written
		}
	}
	return fmt.Sprint(miss)
}

// remark is advice on two values that do not match. Its sentences each have a space before them, and may be none.
type remark struct {
	sentences string
	contrast  text.Contrast
}

// remarkOn says what a reader might not see in the first two scalars that differ.
func (c comparison) remarkOn(want, got Value) remark {
	switch w := want.(type) {
	case string:
		g, ok := got.(string)
		if !ok {
			return remark{}
		}
		contrast := text.FindContrast(w, g)
		if contrast.Fault == "" && strings.EqualFold(w, g) {
			return remark{sentences: " Check the capital letters."}
		}
		return remark{contrast.Sentence(), contrast}
	case float64:
		if g, ok := got.(float64); ok && IsFinite(w) && IsFinite(g) {
			return remark{sentences: " " + DescribeMiss(w, g, c.Tolerance)}
		}
	}
	w, _ := Items(want)
	g, _ := Items(got)
	if i := c.commonPrefix(want, got); i < min(len(w), len(g)) {
		return c.remarkOn(w[i], g[i])
	}
	return remark{}
}

// remarkOnUnpaired looks for the item that was meant to be the partner of a missing or an extra one.
func (c comparison) remarkOnUnpaired(edit Edit, item Value, want, got []Value) remark {
	if edit == Missing {
		if twin, found := c.findTwin(item, got, want); found {
			return c.remarkOnTwins(item, twin)
		}
	} else if twin, found := c.findTwin(item, want, got); found {
		return c.remarkOnTwins(twin, item)
	}
	return remark{}
}

func (c comparison) remarkOnTwins(want, got Value) remark {
	r := c.remarkOn(want, got)
	twins := fmt.Sprintf(" It has %s in place of %s.", c.brief(got), c.brief(want))
	r.sentences = r.contrast.Reveal(twins) + r.sentences
	return r
}

// findTwin returns one of the others that is nearly the item, and that matches none of the item's own collection.
func (c comparison) findTwin(item Value, others, own []Value) (twin Value, found bool) {
	tries := 8 // each takes a pass over the collection
	for _, other := range others {
		if !c.nearly(item, other) {
			continue
		}
		if !slices.ContainsFunc(own, func(v Value) bool { return c.matches(v, other) || c.matches(other, v) }) {
			return other, true
		}
		tries--
		if tries == 0 {
			break
		}
	}
	return nil, false
}

// nearly reports whether two values differ only in how their strings look, or in the later digits of their floats.
func (c comparison) nearly(a, b Value) bool {
	switch a := a.(type) {
	case string:
		b, ok := b.(string)
		return ok && text.LookAlike(a, b)
	case float64:
		b, ok := b.(float64)
		return ok && Close(a, b, max(0.01, 10*c.Tolerance))
	}
	if items, ok := Items(a); ok {
		others, ok := Items(b)
		return ok && slices.EqualFunc(items, others, c.nearly)
	}
	return a == b
}
