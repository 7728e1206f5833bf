package bounds

import (
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/judge/judge/internal/problem/value"
	"github.com/judge/judge/internal/util/yamlnode"
)

const intervalForm = "[LOWEST, HIGHEST], or one number"

// readInterval reads [LOW, HIGH], or one number for both.
func readInterval[T int64 | float64](t value.Type, n yamlnode.Node) *Interval[T] {
	if !n.Exists() {
		return nil
	}
	ends := []yamlnode.Node{n, n}
	if n.IsList() {
		ends = n.List()
	}
	switch {
	case len(ends) > 2:
		n.Failf("expected [LOWEST, HIGHEST], found %d items; write a number with no comma in it, "+
			"as 1000 or 1_000, and list single values under choices", len(ends))
		return nil
	case len(ends) < 2:
		n.Failf("expected [LOWEST, HIGHEST] with a comma between them, as in [1, 5]")
		return nil
	case !n.IsList() && !isNumber(n.Scalar(intervalForm)):
		n.Expected(intervalForm)
		return nil
	}
	low := readEnd(t, ends[0])
	high := readEnd(t, ends[1])
	interval := &Interval[T]{low.(T), high.(T)}
	if !value.IsFinite(low) || !value.IsFinite(high) {
		n.Failf("both ends must be finite")
	} else if interval.Low > interval.High {
		n.Failf("%v is above %v; the lowest comes first", low, high)
	}
	return interval
}

// isNumber tells 5 from 1..5 and 1-5, which deserve to be shown the right form.
func isNumber(s string) bool {
	_, err := strconv.ParseFloat(strings.ReplaceAll(s, "_", ""), 64)
	return err == nil || power(s) != nil
}

var formula = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^-?\pL|[-+*/( ]\pL`) })

func readEnd(t value.Type, n yamlnode.Node) value.Value {
	s := n.Scalar("a number")
	switch exact := power(s); {
	case n.IsQuoted() || n.IsNull():
	case exact != nil && t.Kind == value.KindFloat:
		x, _ := exact.Float64()
		return x
	case exact != nil && exact.IsInt() && exact.Num().IsInt64():
		return exact.Num().Int64()
	case exact != nil:
		n.Expected("a whole number that fits in 64 bits")
	case !isNumber(s) && formula().MatchString(s):
		n.Expected(`a number (a limit that depends on a parameter goes in the function's where, ` +
			`as in where: ["k <= len(xs)"])`)
	}
	return value.FromYAML(t, n)
}

var powerForm = sync.OnceValue(func() *regexp.Regexp {
	const (
		sign       = `([-+]?)`
		scientific = `(\d{1,20}(?:\.\d{1,20})?[eE]\+?\d{1,2})`
		raised     = `(\d{1,4}) *(?:\^|\*\*) *(\d{1,2})`
		offset     = `(?: *([-+]) *(\d{1,20}))?`
	)
	return regexp.MustCompile(`^` + sign + `(?:` + scientific + `|` + raised + offset + `)$`)
})

// power returns the exact value of 1e9, 10^9, 10**9 or 2^31 - 1, and nil for any other form.
func power(s string) *big.Rat {
	parts := powerForm().FindStringSubmatch(s)
	if parts == nil {
		return nil
	}
	if parts[2] != "" {
		exact, _ := new(big.Rat).SetString(s)
		return exact
	}
	whole := func(digits string) *big.Int {
		n, _ := new(big.Int).SetString(digits, 10)
		return n
	}
	n := new(big.Int).Exp(whole(parts[3]), whole(parts[4]), nil)
	if parts[1] == "-" {
		n.Neg(n)
	}
	if parts[5] != "" {
		n.Add(n, whole(parts[5]+parts[6]))
	}
	return new(big.Rat).SetInt(n)
}
