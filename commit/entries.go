package commit

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"

	"github.com/croupier/croupier/perm"
)

// SaltSize is the size of an entry's salt.
const SaltSize = 16

// MaxEntries is the size of the largest permutation that has entry commitments.
const MaxEntries = 1 << 16

// An Opening shows that a committed permutation takes X to Y.
type Opening struct {
	X, Y int
	Salt [SaltSize]byte
}

// Entries commit to every entry of a permutation in both directions. Even if
// they were made dishonestly, no two valid openings share an X or a Y.
type Entries struct {
	context [sha256.Size]byte
	hashes  []byte // forward by X, then backward by Y
}

// EntriesSize is the length of the encoding of n entries.
func EntriesSize(n int) int { return 2 * n * sha256.Size }

// NewEntries commits to p. salts[x] is the secret, uniform salt of entry x.
// It panics if p has more than MaxEntries entries, or more than there are salts.
func NewEntries(context []byte, p perm.Perm, salts [][SaltSize]byte) Entries {
	if len(p) > MaxEntries {
		panic("commit: too many entries")
	}
	e := Entries{sha256.Sum256(context), make([]byte, EntriesSize(len(p)))}
	for x, y := range p {
		o := Opening{x, y, salts[x]}
		*e.at(x), *e.at(len(p) + y) = e.hash('f', o), e.hash('b', o)
	}
	return e
}

// ParseEntries reads what Bytes wrote. The result keeps data.
func ParseEntries(context, data []byte) (Entries, error) {
	if len(data)%EntriesSize(1) != 0 || len(data) > EntriesSize(MaxEntries) {
		return Entries{}, errors.New("commit: the data is not a list of entry commitments")
	}
	return Entries{sha256.Sum256(context), data}, nil
}

// Bytes is the forward hashes followed by the backward ones. Do not change it.
func (e Entries) Bytes() []byte { return e.hashes }

// Len is the size of the permutation.
func (e Entries) Len() int { return len(e.hashes) / EntriesSize(1) }

// Check reports whether o matches both of its commitments.
func (e Entries) Check(o Opening) bool {
	n := e.Len()
	return o.X >= 0 && o.X < n && o.Y >= 0 && o.Y < n &&
		*e.at(o.X) == e.hash('f', o) && *e.at(n + o.Y) == e.hash('b', o)
}

func (e Entries) at(i int) *[sha256.Size]byte { return (*[sha256.Size]byte)(e.hashes[i*sha256.Size:]) }

// hash takes the context's hash, not the context, to fit one SHA-256 block.
func (e Entries) hash(direction byte, o Opening) [sha256.Size]byte {
	text := append(append(make([]byte, 0, sha256.BlockSize), e.context[:]...), direction)
	text = binary.BigEndian.AppendUint16(text, uint16(o.X))
	text = binary.BigEndian.AppendUint16(text, uint16(o.Y))
	return sha256.Sum256(append(text, o.Salt[:]...))
}
