package fairseed

import (
	"crypto/sha256"
	"crypto/subtle"
	"encoding"
	"encoding/binary"
	"hash"
	"strings"
	"sync"
)

var (
	innerPad = []byte(strings.Repeat("\x36", sha256.BlockSize))
	outerPad = []byte(strings.Repeat("\x5c", sha256.BlockSize))
)

// rekeyable is HMAC-SHA256 (RFC 2104) whose key can be replaced. crypto/hmac
// must be allocated afresh for each key, which costs more than the hashing when
// every bet has a key of its own.
type rekeyable struct{ inner, outer keyedHash }

func (m *rekeyable) setKey(key *Seed) {
	m.inner.setKey(key, innerPad)
	m.outer.setKey(key, outerPad)
}

func (m *rekeyable) sum(out *[32]byte, message []byte) {
	m.inner.sum(out, message)
	m.outer.sum(out, out[:])
}

// resumable is what crypto/sha256 documents its hashes to implement.
type resumable interface {
	hash.Hash
	encoding.BinaryAppender
	encoding.BinaryUnmarshaler
}

// keyedHash is SHA-256 of a padded key and then a message.
type keyedHash struct {
	hash         resumable
	keyed, final []byte // saved states: after the key, and after a message
	spent        bool   // hash has moved on from keyed
	maxShort     int    // the longest message for sumShort
	block        [sha256.BlockSize]byte
}

// One block holds this much message, a marker byte and an eight-byte length.
const oneBlock = sha256.BlockSize - 9

// maxShort turns sumShort off if a release of Go lays out its saved state in
// another way, which it is free to do.
var maxShort = sync.OnceValue(func() int {
	h := keyedHash{hash: sha256.New().(resumable)}
	h.hash.Write(innerPad)
	var got [32]byte
	if h.sumShort(&got, nil); got != sha256.Sum256(innerPad) {
		return -1
	}
	return oneBlock
})

func (h *keyedHash) setKey(key *Seed, pad []byte) {
	if h.hash == nil {
		h.hash, h.maxShort = sha256.New().(resumable), maxShort()
	}
	h.block = [sha256.BlockSize]byte(pad)
	subtle.XORBytes(h.block[:], key[:], pad)
	h.hash.Reset()
	h.hash.Write(h.block[:])
	h.keyed, _ = h.hash.AppendBinary(h.keyed[:0]) // SHA-256 has no failing case
	h.spent = false
}

func (h *keyedHash) sum(out *[32]byte, message []byte) {
	if h.spent {
		_ = h.hash.UnmarshalBinary(h.keyed) // its own state, so well formed
	}
	h.spent = true
	if len(message) <= h.maxShort {
		h.sumShort(out, message)
		return
	}
	h.hash.Write(message)
	h.hash.Sum(out[:0])
}

// sumShort hands the library a last block that is already padded (FIPS 180-4,
// 5.1.1) and takes the digest from the saved state, where it follows a four-byte
// tag. That spares Sum's copying, a quarter of a bet's time.
func (h *keyedHash) sumShort(out *[32]byte, message []byte) {
	clear(h.block[:])
	h.block[copy(h.block[:], message)] = 0x80
	binary.BigEndian.PutUint64(h.block[oneBlock+1:], 8*uint64(sha256.BlockSize+len(message)))
	h.hash.Write(h.block[:])
	h.final, _ = h.hash.AppendBinary(h.final[:0])
	copy(out[:], h.final[4:])
}
