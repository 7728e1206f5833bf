package bounds

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"sync"
	"unicode/utf8"

	"github.com/judge/judge/internal/util/text"
)

const maxAlphabet = 1 << 16

// Alphabet is the characters that a string may have.
type Alphabet struct {
	// Text is as the spec has it, such as "a-z0-9".
	Text string
	// Letters is in ascending order.
	Letters []rune
}

// A mistake is a way to write an alphabet that would be read as other characters than were meant.
// The same characters in another order do not match it.
type mistake struct {
	pattern *regexp.Regexp
	fault   string
}

var mistakes = sync.OnceValue(func() []mistake {
	return []mistake{
		{
			regexp.MustCompile(`^\^?\[.*[\pL\d].*\][+*]?\$?$`),
			`looks like a regular expression; leave the brackets out, as in "a-z", ` +
				`or put them last to allow them, as in "a-z[]"`,
		},
		{
			regexp.MustCompile(`\\[dDwWsSpntr]`),
			`has a backslash before a letter; write the characters, as in "0-9", ` +
				`or put the backslash last to allow it`,
		},
		{
			regexp.MustCompile(`[\pL\d] *\.\.+ *[\pL\d]`),
			`has dots for a range; write a hyphen, as in "a-z"`,
		},
		{
			regexp.MustCompile(`[\pL\d], *[\pL\d]|-[\pL\d] +[\pL\d]-[\pL\d]`),
			`looks like a list; write nothing between its parts, as in "a-zA-Z", ` +
				`or put a comma or a space last to allow it`,
		},
		{
			regexp.MustCompile(`(?i)^((lower|upper)(case)?|letters?|digits?|ascii|printable|unicode|` +
				`binary|hex|any|alnum|vowels?)$`),
			`looks like a name; write the characters themselves, as in "a-z" or "0-9", ` +
				`and in another order if you mean these`,
		},
	}
})

// ParseAlphabet reads characters and ranges of them. A hyphen at either end stands for itself.
func ParseAlphabet(s string) (*Alphabet, error) {
	for _, mistake := range mistakes() {
		if mistake.pattern.MatchString(s) {
			return nil, fmt.Errorf("the alphabet %q %s", text.Clip(s, 60), mistake.fault)
		}
	}
	a := &Alphabet{Text: s}
	alone := map[rune]bool{} // the characters that are written outside a range
	for rest := []rune(s); len(rest) > 0; {
		first, last := rest[0], rest[0]
		rest = rest[1:]
		if len(rest) > 1 && rest[0] == '-' {
			last = rest[1]
			rest = rest[2:]
		}
		if first == last {
			if alone[first] {
				return nil, fmt.Errorf(`the alphabet %q has %q twice; it is the characters themselves, `+
					`each once and with nothing between, as in "a-z0-9"`, text.Clip(s, 60), first)
			}
			alone[first] = true
		}
		if last < first {
			return nil, fmt.Errorf("the range %c-%c runs backwards; put a hyphen that stands for itself last",
				first, last)
		}
		if len(a.Letters)+int(last-first) >= maxAlphabet {
			return nil, fmt.Errorf("the alphabet has more than the limit of %d characters", maxAlphabet)
		}
		for r := first; r <= last; r++ {
			if utf8.ValidRune(r) {
				a.Letters = append(a.Letters, r)
			}
		}
	}
	if len(a.Letters) == 0 {
		return nil, errors.New("the alphabet is empty")
	}
	slices.Sort(a.Letters)
	a.Letters = slices.Compact(a.Letters)
	return a, nil
}

// Has reports whether a character is in the alphabet.
func (a *Alphabet) Has(r rune) bool {
	_, found := slices.BinarySearch(a.Letters, r)
	return found
}
