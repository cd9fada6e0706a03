package fairseed

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"hash"
	"io"
	"math"
)

// BlockSize is the length of one block of a [Stream].
const BlockSize = 32

// Stream is the random bytes of one round. Block i is HMAC-SHA256, under the
// round seed, of i in eight little-endian bytes. It is not safe for concurrent use.
type Stream struct {
	key     Seed
	mac     hash.Hash
	newHash func() hash.Hash
	block   [BlockSize]byte
	counter [8]byte
	blocks  uint64 // made so far
	offset  int    // of the first unread byte in block
}

// NewStream starts the stream of a round seed or a labelled seed.
func NewStream(round Seed) *Stream {
	s := new(Stream)
	s.Reset(round)
	return s
}

// Reset restarts s on another seed.
func (s *Stream) Reset(round Seed) {
	s.key = round
	if s.newHash == nil {
		s.newHash = recycledHashes()
	}
	s.mac = hmac.New(s.newHash, s.key[:])
	s.blocks, s.offset = 0, BlockSize
}

// recycledHashes hands out the same two hashes in turn. An HMAC cannot change
// its key, and making its hashes anew is much of a short stream's cost.
func recycledHashes() func() hash.Hash {
	a, b := sha256.New(), sha256.New()
	return func() hash.Hash {
		a, b = b, a
		a.Reset()
		return a
	}
}

// Next returns the next n bytes, which are valid until the next call. If the
// current block has fewer left, they are skipped. It panics unless 1 ≤ n ≤ 32.
func (s *Stream) Next(n int) []byte {
	if n < 1 || n > BlockSize {
		panic("fairseed: a read takes 1 to 32 bytes")
	}
	if s.offset+n > BlockSize {
		s.refill()
	}
	s.offset += n
	return s.block[s.offset-n : s.offset : s.offset]
}

func (s *Stream) refill() {
	binary.LittleEndian.PutUint64(s.counter[:], s.blocks)
	if s.blocks > 0 {
		s.mac.Reset()
	}
	s.mac.Write(s.counter[:])
	s.mac.Sum(s.block[:0])
	s.blocks++
	s.offset = 0
}

// Fill fills p by reads of 32 bytes and, if need be, a last shorter one.
func (s *Stream) Fill(p []byte) {
	for len(p) > 0 {
		p = p[copy(p, s.Next(min(len(p), BlockSize))):]
	}
}

// Uint32 reads four bytes as a little-endian number.
func (s *Stream) Uint32() uint32 { return binary.LittleEndian.Uint32(s.Next(4)) }

// Unbiased draws uniformly from 0..n-1, reading again after a number that would
// favour the low results. It reads nothing if n is 1 and panics if n is 0.
func (s *Stream) Unbiased(n uint32) uint32 {
	switch n {
	case 0:
		panic("fairseed: a range must be at least 1")
	case 1:
		return 0
	}
	for {
		if value, ok := reduce(s.Uint32(), n); ok {
			return value
		}
	}
}

// reduce maps raw to 0..n-1. It rejects the last run of n numbers below 2^32 if
// that run is incomplete.
func reduce(raw, n uint32) (value uint32, ok bool) {
	value = raw % n
	return value, raw-value <= math.MaxUint32-(n-1)
}

// Format prints a placeholder: a stream's state is as secret as its seed.
func (Stream) Format(f fmt.State, _ rune) { _, _ = io.WriteString(f, "[secret stream]") }
