package fairseed

import (
	"crypto/sha256"
	"crypto/subtle"
	"encoding"
	"hash"
	"strings"
)

// resumable is what crypto/sha256 documents its hashes to implement.
type resumable interface {
	hash.Hash
	encoding.BinaryAppender
	encoding.BinaryUnmarshaler
}

var (
	innerPad = []byte(strings.Repeat("\x36", sha256.BlockSize))
	outerPad = []byte(strings.Repeat("\x5c", sha256.BlockSize))
)

// rekeyable is HMAC-SHA256 (RFC 2104) whose key can be replaced. crypto/hmac
// must be allocated afresh for each key, which costs more than the hashing when
// every bet has a key of its own.
type rekeyable struct {
	hash         resumable
	inner, outer []byte // the hash's state after each padded key
	block        [sha256.BlockSize]byte
}

func (m *rekeyable) setKey(key *Seed) {
	if m.hash == nil {
		m.hash = sha256.New().(resumable)
	}
	m.inner = m.absorb(m.inner[:0], key, innerPad)
	m.outer = m.absorb(m.outer[:0], key, outerPad)
}

func (m *rekeyable) absorb(state []byte, key *Seed, pad []byte) []byte {
	copy(m.block[:], pad)
	subtle.XORBytes(m.block[:], key[:], pad)
	m.hash.Reset()
	m.hash.Write(m.block[:])
	state, _ = m.hash.AppendBinary(state) // SHA-256 has no failing case
	return state
}

func (m *rekeyable) sum(out *[32]byte, message []byte) {
	_ = m.hash.UnmarshalBinary(m.inner) // its own state, so well formed
	m.hash.Write(message)
	m.hash.Sum(out[:0])
	_ = m.hash.UnmarshalBinary(m.outer)
	m.hash.Write(out[:])
	m.hash.Sum(out[:0])
}
