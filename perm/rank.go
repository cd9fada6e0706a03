package perm

import (
	"errors"
	"math/big"
	"math/bits"
)

// Factorial returns n!, the number of permutations of n things.
func Factorial(n int) *big.Int {
	product, next := new(big.Int).SetBits(roomFor(n)).SetUint64(1), new(big.Int).SetBits(roomFor(n))
	var word big.Int
	for n > 0 {
		count, base := batch(n)
		next.Mul(product, word.SetUint64(base))
		product, next, n = next, product, n-count
	}
	return product
}

// roomFor is space for numbers up to n!.
func roomFor(n int) []big.Word {
	return make([]big.Word, 0, max(n, 0)*bits.Len(uint(n))/bits.UintSize+2)
}

// Rank returns p's place, from 0, in the lexicographic order of the
// permutations of its size.
func (p Perm) Rank() *big.Int {
	// Digit x, in base n-x, counts the unused images below p[x]. Digits are
	// gathered into a machine word before they touch the big number.
	n := len(p)
	used := make([]uint64, (n+63)/64)
	rank, product := new(big.Int).SetBits(roomFor(n)), new(big.Int).SetBits(roomFor(n))
	var word big.Int
	for x := 0; x < n; {
		count, base := batch(n - x)
		var digits uint64
		for ; count > 0; count, x = count-1, x+1 {
			digits = digits*uint64(n-x) + uint64(takeUnusedBelow(used, p[x]))
		}
		product.Mul(rank, word.SetUint64(base))
		rank.Add(product, word.SetUint64(digits))
	}
	return rank
}

// takeUnusedBelow marks y as used and counts the unused numbers below it.
func takeUnusedBelow(used []uint64, y int) int {
	bit := uint64(1) << (y % 64)
	unused := y - bits.OnesCount64(used[y/64]&(bit-1))
	for _, word := range used[:y/64] {
		unused -= bits.OnesCount64(word)
	}
	used[y/64] |= bit
	return unused
}

// batch returns how many of the bases top, top-1, … 1 have a product that fits
// a word, and that product.
func batch(top int) (count int, product uint64) {
	for product = 1; count < top; count++ {
		overflow, next := bits.Mul64(product, uint64(top-count))
		if overflow != 0 {
			break
		}
		product = next
	}
	return count, product
}

var errRank = errors.New("a rank must be at least 0 and below n factorial")

// Unrank returns the permutation of n things that has the given rank.
func Unrank(n int, rank *big.Int) (Perm, error) {
	if n < 0 {
		return nil, errors.New("a permutation cannot have a negative size")
	}
	if rank == nil || rank.Sign() < 0 || rank.BitLen() > n*bits.Len(uint(n)) {
		return nil, errRank
	}
	var starts []int
	for x := 0; x < n; {
		starts = append(starts, x)
		count, _ := batch(n - x)
		x += count
	}
	p := make(Perm, n)
	var rest, word, remainder big.Int
	rest.Set(rank)
	for i := len(starts) - 1; i >= 0; i-- {
		count, base := batch(n - starts[i])
		rest.QuoRem(&rest, word.SetUint64(base), &remainder)
		digits := remainder.Uint64()
		for x := starts[i] + count - 1; x >= starts[i]; x-- {
			p[x] = int(digits % uint64(n-x))
			digits /= uint64(n - x)
		}
	}
	if rest.Sign() != 0 {
		return nil, errRank
	}
	unused := Identity(n)
	for x, digit := range p {
		p[x] = unused[digit]
		unused = append(unused[:digit], unused[digit+1:]...)
	}
	return p, nil
}
