// Package output compares what a program printed with the answer, in linear
// time and constant memory.
package output

import (
	"bytes"
	"errors"
	"io"
	"strconv"
	"unicode/utf8"

	"github.com/judge/judge/internal/problem/value"
	"github.com/judge/judge/internal/util/lazy"
)

// Mode says which white space matters.
type Mode string

// The modes, named as in a spec.
const (
	Tokens Mode = "tokens" // none
	Lines  Mode = "lines"  // all but that at the end of a line or of the output
	Exact  Mode = "exact"  // all
)

// Rules says when output matches the answer.
type Rules struct {
	Mode       Mode
	IgnoreCase bool
	// Tolerance, if set, is for tokens that are decimals in the answer.
	Tolerance *float64
	// ICPC, if set, compares tokens as the default validator of problem packages does.
	ICPC *ICPC
	// OfFile words a difference for a file that the program wrote. It changes no comparison.
	OfFile bool
}

// Difference is the first place where output departs from the answer.
type Difference struct {
	// Want and Got are the lines around the place.
	Want, Got string
	Sentence  string
}

// Compare returns nil if got matches want.
func Compare(want, got *io.SectionReader, rules Rules) (*Difference, error) {
	start, same, err := identicalPrefix(want, got)
	if same || err != nil {
		return nil, err
	}
	w := newScanner(want, start, rules.Mode)
	g := newScanner(got, start, rules.Mode)
	for {
		if err := errors.Join(w.next(), g.next()); err != nil {
			return nil, err
		}
		ended := len(w.token) == 0 && len(g.token) == 0
		spaceDiffers := w.space != g.space && (rules.Mode == Exact || !ended)
		if spaceDiffers || !rules.tokensMatch(w, g) {
			return describe(w, g, rules)
		}
		if ended {
			return nil, nil
		}
	}
}

// identicalPrefix skips what is equal byte for byte, and returns the end of
// the last whole token in it. Most right answers end here.
func identicalPrefix(want, got *io.SectionReader) (start int64, same bool, err error) {
	size := min(want.Size(), got.Size())
	w := make([]byte, min(size, chunkSize))
	g := make([]byte, min(size, chunkSize))
	for offset := int64(0); offset < size; offset += chunkSize {
		w, g = w[:min(chunkSize, size-offset)], g[:min(chunkSize, size-offset)]
		if err := errors.Join(readAt(want, w, offset), readAt(got, g, offset)); err != nil {
			return 0, false, err
		}
		if !bytes.Equal(w, g) {
			return start, false, nil
		}
		for i := len(w) - 1; i > 0; i-- {
			if isSpace(w[i]) && !isSpace(w[i-1]) {
				start = offset + int64(i)
				break
			}
		}
	}
	return start, want.Size() == got.Size(), nil
}

func readAt(r io.ReaderAt, buffer []byte, offset int64) error {
	if n, err := r.ReadAt(buffer, offset); n < len(buffer) {
		return err
	}
	return nil
}

var (
	integer = lazy.Regexp(`^[-+]?\d+$`)
	decimal = lazy.Regexp(`^(?i)[-+]?((\d+\.?\d*|\.\d+)(e[-+]?\d+)?|inf|infinity)$`)
)

func (r Rules) tokensMatch(w, g *scanner) bool {
	if w.isPart() || g.isPart() {
		r.Tolerance = nil // a part may look like a number
		if r.ICPC != nil {
			r.ICPC = &ICPC{}
		}
	}
	return r.matches(w.token, g.token)
}

func (r Rules) matches(want, got []byte) bool {
	if r.ICPC != nil {
		return r.ICPC.matches(want, got, r.IgnoreCase)
	}
	if bytes.Equal(want, got) || r.IgnoreCase && equalFold(want, got) {
		return true
	}
	if r.Tolerance == nil || integer().Match(want) {
		return false
	}
	w, wantNumber := parseDecimal(want)
	g, gotNumber := parseDecimal(got)
	return wantNumber && gotNumber && value.Close(w, g, *r.Tolerance)
}

// parseDecimal refuses what only Go would call a number, such as 0x1p3.
func parseDecimal(token []byte) (float64, bool) {
	if !decimal().Match(token) {
		return 0, false
	}
	f, err := strconv.ParseFloat(string(token), 64)
	return f, err == nil
}

// equalFold keeps apart invalid bytes, which bytes.EqualFold takes for one character.
func equalFold(a, b []byte) bool {
	for len(a) > 0 && len(b) > 0 {
		x, m := utf8.DecodeRune(a)
		_, n := utf8.DecodeRune(b)
		if x == utf8.RuneError && !bytes.Equal(a[:m], b[:n]) || !bytes.EqualFold(a[:m], b[:n]) {
			return false
		}
		a, b = a[m:], b[n:]
	}
	return len(a) == len(b)
}
