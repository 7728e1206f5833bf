package bounds

import (
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"
)

const maxAlphabet = 1 << 16

// Alphabet is the characters that a string may have.
type Alphabet struct {
	// Text is as the spec has it, such as "a-z0-9".
	Text string
	// Letters is in ascending order.
	Letters []rune
}

// ParseAlphabet reads characters and ranges of them. A hyphen at either end stands for itself.
func ParseAlphabet(s string) (*Alphabet, error) {
	a := &Alphabet{Text: s}
	for rest := []rune(s); len(rest) > 0; {
		first, last := rest[0], rest[0]
		if rest = rest[1:]; len(rest) > 1 && rest[0] == '-' {
			last, rest = rest[1], rest[2:]
		}
		if last < first {
			return nil, fmt.Errorf("the range %c-%c runs backwards; put a hyphen that stands for itself last", first, last)
		} else if len(a.Letters)+int(last-first) >= maxAlphabet {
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
