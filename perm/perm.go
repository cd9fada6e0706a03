// Package perm shuffles, composes, inverts and ranks permutations of 0..n-1.
//
// Permutations are often secret, so no error here quotes an entry.
package perm

import (
	"errors"
	"slices"
)

// Perm maps x to p[x]. Use [New] on values from outside: the other functions
// assume a valid permutation.
type Perm []int

// New returns a copy of images if it holds each of 0..len(images)-1 once.
func New(images []int) (Perm, error) {
	seen := make([]bool, len(images))
	for _, y := range images {
		if y < 0 || y >= len(images) {
			return nil, errors.New("not a permutation: an entry is out of range")
		}
		if seen[y] {
			return nil, errors.New("not a permutation: an entry is repeated")
		}
		seen[y] = true
	}
	return slices.Clone(images), nil
}

// Identity returns 0..n-1 in order.
func Identity(n int) Perm {
	p := make(Perm, n)
	p.reset()
	return p
}

func (p Perm) reset() {
	for x := range p {
		p[x] = x
	}
}

// Invert returns the permutation that undoes p.
func (p Perm) Invert() Perm {
	inverse := make(Perm, len(p))
	for x, y := range p {
		inverse[y] = x
	}
	return inverse
}

// Compose returns x -> outer[inner[x]]. It panics if their sizes differ.
func Compose(outer, inner Perm) Perm {
	if len(outer) != len(inner) {
		panic("perm: composing permutations of different sizes")
	}
	p := make(Perm, len(inner))
	for x, y := range inner {
		p[x] = outer[y]
	}
	return p
}

// Source draws uniformly from 0..n-1. A *fairseed.Stream is one.
type Source interface{ Unbiased(n uint32) uint32 }

// Shuffle returns a uniform permutation: it starts from the identity and, for i
// from n-1 down to 1, swaps entry i with entry src.Unbiased(i+1).
func Shuffle(n int, src Source) Perm {
	p := make(Perm, n)
	ShuffleInto(p, src)
	return p
}

// ShuffleInto overwrites p with Shuffle(len(p), src).
func ShuffleInto(p Perm, src Source) {
	p.reset()
	for i := len(p) - 1; i > 0; i-- {
		j := src.Unbiased(uint32(i + 1))
		p[i], p[j] = p[j], p[i]
	}
}
