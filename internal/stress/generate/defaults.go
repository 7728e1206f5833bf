package generate

import (
	"cmp"
	"slices"

	"github.com/judge/judge/internal/problem/bounds"
	"github.com/judge/judge/internal/problem/value"
)

// largestInput bounds the values and characters in one argument.
const largestInput = 400_000

// What follows stands in where a spec states no bound.

func intRange(b bounds.Bounds) bounds.Interval[int64] {
	return *cmp.Or(b.Ints, &bounds.Interval[int64]{Low: -1000, High: 1000})
}

func floatRange(b bounds.Bounds) bounds.Interval[float64] {
	return *cmp.Or(b.Floats, &bounds.Interval[float64]{Low: -1000, High: 1000})
}

func lengthRange(b bounds.Bounds) bounds.Interval[int] {
	return *cmp.Or(b.Length, &bounds.Interval[int]{High: 30})
}

var smallLetters = []rune("abcdefghijklmnopqrstuvwxyz")

// letters returns an alphabet with the plainest characters first.
func letters(b bounds.Bounds) []rune {
	if b.Alphabet == nil {
		return smallLetters
	}
	all := b.Alphabet.Letters
	start, _ := slices.BinarySearch(all, 'a')
	if start == len(all) || all[start] > 'z' {
		start, _ = slices.BinarySearch(all, '0')
	}
	return slices.Concat(all[start:], all[:start])
}

// leastSize counts the values and characters in the smallest value within the bounds.
func leastSize(t value.Type, b bounds.Bounds) float64 {
	size := 1.0
	switch t.Kind {
	case value.KindTuple, value.KindRecord:
		for i, part := range t.Args {
			size += leastSize(part, b.Item(t, i))
		}
	case value.KindString:
		size += float64(lengthRange(b).Low)
	case value.KindList, value.KindSequence, value.KindSet, value.KindMap, value.KindLinked, value.KindTree:
		size += float64(lengthRange(b).Low) * leastSize(t.Item(0), b.Item(t, 0))
	case value.KindOptional:
		return leastSize(t.Args[0], b)
	}
	return size
}
