package output

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/judge/judge/internal/util/text"
)

// ICPC is the tolerance of the default validator of ICPC problem packages. Unlike
// ours it applies to integers too. A nil part is not set.
type ICPC struct {
	Absolute, Relative *float64
}

var icpcFlags = []string{
	"case_sensitive", "space_change_sensitive",
	"float_tolerance", "float_absolute_tolerance", "float_relative_tolerance",
}

// ParseICPC returns the rules that the default validator's arguments stand for.
func ParseICPC(args []string) (Rules, error) {
	rules := Rules{Mode: Tokens, IgnoreCase: true, ICPC: &ICPC{}}
	for ; len(args) > 0; args = args[1:] {
		switch flag := args[0]; {
		case flag == "case_sensitive":
			rules.IgnoreCase = false
		case flag == "space_change_sensitive":
			rules.Mode = Exact
		case !slices.Contains(icpcFlags, flag):
			return rules, fmt.Errorf("unknown flag %q%s", flag, text.Suggest(flag, icpcFlags))
		default:
			args = args[1:]
			tolerance, ok := 0.0, false
			if len(args) > 0 {
				tolerance, ok = parseDecimal([]byte(args[0]))
			}
			if !ok || tolerance < 0 || math.IsInf(tolerance, 0) {
				return rules, fmt.Errorf("%s needs a number after it, 0 or more", flag)
			}
			// A later flag wins, as in the legacy format, where a group's flags follow the problem's.
			if !strings.Contains(flag, "relative") {
				rules.ICPC.Absolute = &tolerance
			}
			if !strings.Contains(flag, "absolute") {
				rules.ICPC.Relative = &tolerance
			}
		}
	}
	return rules, nil
}

func (t *ICPC) hasTolerance() bool { return t != nil && (t.Absolute != nil || t.Relative != nil) }

func (t *ICPC) matches(want, got []byte, ignoreCase bool) bool {
	if t.hasTolerance() {
		if w, isNumber := parseDecimal(want); isNumber && !math.IsInf(w, 0) {
			g, ok := parseDecimal(got)
			difference := math.Abs(g - w)
			withinAbsolute := t.Absolute != nil && difference <= *t.Absolute
			withinRelative := t.Relative != nil && difference <= *t.Relative*math.Abs(w)
			return ok && (withinAbsolute || withinRelative)
		}
	}
	return string(want) == string(got) || ignoreCase && equalFoldASCII(want, got)
}

func equalFoldASCII(a, b []byte) bool {
	return slices.EqualFunc(a, b, func(x, y byte) bool {
		lower := x | 0x20
		return x == y || lower == y|0x20 && lower >= 'a' && lower <= 'z'
	})
}
