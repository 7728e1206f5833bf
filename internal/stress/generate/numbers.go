package generate

import (
	"math"
	"math/bits"

	"github.com/judge/judge/internal/problem/bounds"
	"github.com/judge/judge/internal/problem/value"
)

// habit is a way to choose a number from a range.
type habit int

const (
	// small is near 0, or near the end that is nearest to 0.
	small habit = iota
	// sparse is mostly that number itself, so that a few others stand out.
	sparse
	ends
	// echo repeats an earlier number or length, or nearly does.
	echo
	// anyMagnitude makes ten as likely as ten thousand.
	anyMagnitude
	anywhere
)

var habits = []habit{small, small, small, sparse, ends, echo, anyMagnitude, anyMagnitude, anywhere}

// within returns the members of a range that are at most reach from one of them.
// Differences are unsigned, so that no range of 64 bits overflows.
func within(r bounds.Interval[int64], centre int64, reach uint64) bounds.Interval[int64] {
	return bounds.Interval[int64]{
		Low:  centre - int64(min(reach, uint64(centre-r.Low))),
		High: centre + int64(min(reach, uint64(r.High-centre))),
	}
}

func (d *drawer) uniform(r bounds.Interval[int64]) int64 {
	if count := uint64(r.High-r.Low) + 1; count != 0 {
		return r.Low + int64(d.Uint64N(count))
	}
	return int64(d.Uint64())
}

func (d *drawer) int(r bounds.Interval[int64]) (n int64) {
	way, origin := d.habit, r.Clamp(0)
	if d.chance(0.15) {
		way = pick(d, habits)
	}
	switch {
	case way == echo && len(d.numbers) > 0:
		n = pick(d, d.numbers)
		if n = pick(d, []int64{n, n, n, n, n - 1, n + 1, n / 2, n * 2, -n}); !r.Has(n) {
			n = d.uniform(within(r, r.Clamp(n), d.spread))
		}
	case way == ends:
		n = d.uniform(within(r, pick(d, []int64{r.Low, r.High, r.High, origin}), pick(d, []uint64{0, 0, 1, d.spread})))
	case way == anyMagnitude || way == echo:
		n = d.uniform(within(r, origin, math.MaxUint64>>(63-d.IntN(max(1, bits.Len64(uint64(r.High-r.Low)))))))
	case way == sparse && d.chance(0.65):
		n = origin
	case way == sparse:
		n = r.Clamp(origin + pick(d, []int64{1, 1, 1, 2, -1}))
	case way == small:
		n = d.uniform(within(r, origin, d.spread))
	default:
		n = d.uniform(r)
	}
	d.numbers = append(d.numbers, n)
	return n
}

func (d *drawer) float(r bounds.Interval[float64]) float64 {
	const exact = 1 << 50
	switch scale := pick(d, []float64{1, 1, 2, 10, 100}); {
	case d.habit == ends && d.chance(0.7):
		return pick(d, []float64{r.Low, r.High, r.Clamp(0)})
	case d.habit != anywhere && r.Low < exact/scale && r.High > -exact/scale && r.High-r.Low >= 2/scale:
		// Round numbers tie, and are easy to read.
		steps := bounds.Interval[int64]{Low: int64(math.Ceil(max(r.Low*scale, -exact))), High: int64(math.Floor(min(r.High*scale, exact)))}
		return r.Clamp(float64(d.int(steps)) / scale)
	}
	share := d.Float64()
	return r.Clamp(r.Low*(1-share) + r.High*share)
}

// filled adds unused numbers until there are n, since chance does not find the last few of a permutation.
func filled(items []value.Value, n int, r bounds.Interval[int64]) []value.Value {
	used := map[value.Value]bool{}
	for _, item := range items {
		used[item] = true
	}
	for next := r.Low; len(items) < n; next++ {
		if !used[next] {
			items = append(items, next)
		}
		if next == r.High {
			break
		}
	}
	return items
}

// flatten makes all the numbers the plainest but one, and that one most often the next plainest.
func (d *drawer) flatten(numbers []value.Value, r bounds.Interval[int64]) {
	origin := r.Clamp(0)
	for i := range numbers[1:] {
		numbers[i+1] = origin
	}
	if origin < r.High && d.chance(0.7) {
		numbers[0] = origin + 1
	}
}
