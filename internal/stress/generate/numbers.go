package generate

import (
	"math"
	"math/bits"

	"github.com/judge/judge/internal/problem/bounds"
	"github.com/judge/judge/internal/problem/value"
)

// strategy is a way to choose a number from a range.
type strategy int

const (
	// small is near 0, or near the end that is nearest to 0.
	small strategy = iota
	// sparse is mostly that number itself, so that a few others stand out.
	sparse
	ends
	// repeat takes an earlier number or length, or one close to it.
	repeat
	// anyMagnitude makes ten as likely as ten thousand.
	anyMagnitude
	anywhere
)

var strategies = []strategy{small, small, small, sparse, ends, repeat, anyMagnitude, anyMagnitude, anywhere}

// within returns the members of a range that are at most reach from one of them.
// Differences are unsigned, so that no range of 64 bits overflows.
func within(r bounds.Interval[int64], centre int64, reach uint64) bounds.Interval[int64] {
	return bounds.Interval[int64]{
		Low:  centre - int64(min(reach, uint64(centre-r.Low))),
		High: centre + int64(min(reach, uint64(r.High-centre))),
	}
}

func (d *sampler) uniform(r bounds.Interval[int64]) int64 {
	if count := uint64(r.High-r.Low) + 1; count != 0 {
		return r.Low + int64(d.Uint64N(count))
	}
	return int64(d.Uint64())
}

func (d *sampler) int(r bounds.Interval[int64]) (n int64) {
	way := d.strategy
	origin := r.Clamp(0)
	if d.chance(0.15) {
		way = pick(d, strategies)
	}
	switch {
	case way == repeat && len(d.numbers) > 0:
		n = pick(d, d.numbers)
		n = pick(d, []int64{n, n, n, n, n - 1, n + 1, n / 2, n * 2, -n})
		if !r.Has(n) {
			n = d.uniform(within(r, r.Clamp(n), d.spread))
		}
	case way == ends:
		end := pick(d, []int64{r.Low, r.High, r.High, origin})
		reach := pick(d, []uint64{0, 0, 1, d.spread})
		n = d.uniform(within(r, end, reach))
	case way == anyMagnitude || way == repeat:
		rangeBits := max(1, bits.Len64(uint64(r.High-r.Low)))
		reach := uint64(math.MaxUint64) >> (63 - d.IntN(rangeBits))
		n = d.uniform(within(r, origin, reach))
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

func (d *sampler) float(r bounds.Interval[float64]) float64 {
	const exact = 1 << 50
	switch scale := pick(d, []float64{1, 1, 2, 10, 100}); {
	case d.strategy == ends && d.chance(0.7):
		return pick(d, []float64{r.Low, r.High, r.Clamp(0)})
	case d.strategy != anywhere && r.Low < exact/scale && r.High > -exact/scale && r.High-r.Low >= 2/scale:
		// Round numbers tie, and are easy to read.
		steps := bounds.Interval[int64]{
			Low:  int64(math.Ceil(max(r.Low*scale, -exact))),
			High: int64(math.Floor(min(r.High*scale, exact))),
		}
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
func (d *sampler) flatten(numbers []value.Value, r bounds.Interval[int64]) {
	origin := r.Clamp(0)
	for i := range numbers[1:] {
		numbers[i+1] = origin
	}
	if origin < r.High && d.chance(0.7) {
		numbers[0] = origin + 1
	}
}
