// Package commit binds a player to a secret permutation with salted SHA-256.
//
// [Permutation] commits to the whole of it, to be opened at the audit.
// [NewEntries] commits to each entry, so that one can be shown and checked at
// once while the rest stay secret. The context of a commitment must name where
// it is used, so that it cannot be copied to anywhere else.
package commit

import (
	"crypto/sha256"
	"math/big"

	"github.com/croupier/croupier/perm"
)

// KSize is the size of the salt k, a big-endian number.
const KSize = 32

// Permutation is SHA-256(context ‖ V), where V = X + k·n! and X is p's
// lexicographic rank. V is big-endian, padded to the most that it could need.
func Permutation(context []byte, p perm.Perm, k [KSize]byte) [sha256.Size]byte {
	count := perm.Factorial(len(p))
	v := new(big.Int).SetBytes(k[:])
	v.Mul(v, count).Add(v, p.Rank())

	text := make([]byte, len(context)+(count.BitLen()+8*KSize+7)/8)
	v.FillBytes(text[copy(text, context):])
	return sha256.Sum256(text)
}
