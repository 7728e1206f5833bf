package generate

import (
	"math"
	"math/big"
	"slices"

	"github.com/judge/judge/internal/problem/bounds"
	"github.com/judge/judge/internal/problem/value"
)

// overflowBits has the powers of two at which the usual kinds of number stop being exact.
var overflowBits = []uint{31, 32, 53, 63, 64, 128}

// mostDigits bounds a bigint that has no range.
const mostDigits = 60

func powerOfTwo(exponent uint) *big.Int { return new(big.Int).Lsh(big.NewInt(1), exponent) }

// bigInt draws an ordinary number, one that is just too large for some kind of number, or one of many digits.
func (d *sampler) bigInt(b bounds.Bounds) value.Value {
	if b.Ints != nil || d.chance(0.4) {
		return d.int(intRange(b))
	}
	n := new(big.Int)
	if d.chance(0.4) {
		n.Add(powerOfTwo(pick(d, overflowBits)), big.NewInt(d.Int64N(3)-1))
	} else {
		for range 1 + d.IntN(mostDigits) {
			n.Mul(n, big.NewInt(10))
			n.Add(n, big.NewInt(d.Int64N(10)))
		}
	}
	if d.chance(0.25) {
		n.Neg(n)
	}
	return value.FromBig(n)
}

// smallerBigInts is towards for a number beyond 64 bits. It lists numbers from 0 to the neighbour of that one.
func smallerBigInts(v value.BigInt) (smaller []value.Value) {
	n := value.ToBig(v)
	size := new(big.Int).Abs(n)
	sizes := []*big.Int{big.NewInt(0), big.NewInt(1), big.NewInt(2), big.NewInt(3), big.NewInt(math.MaxInt64)}
	for _, exponent := range overflowBits {
		power := powerOfTwo(exponent)
		sizes = append(sizes, power, new(big.Int).Add(power, big.NewInt(1)))
	}
	for shift := uint(1); shift < uint(size.BitLen()); shift++ {
		part := new(big.Int).Rsh(size, shift)
		sizes = append(sizes, part, new(big.Int).Sub(size, part))
	}
	slices.SortFunc(sizes, (*big.Int).Cmp)
	for _, other := range sizes {
		if other.Cmp(size) < 0 {
			smaller = append(smaller, value.FromBig(other.Mul(other, big.NewInt(int64(n.Sign())))))
		}
	}
	return slices.Compact(smaller)
}
