package fairseed_test

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"hash"
	"math"
)

// This file is the scheme written the plain way, on crypto/hmac. It is the
// oracle of the tests and the baseline of the benchmarks.

const deckSize = 52

// roundSeed is HMAC-SHA256(serverSeed, "clientSeed:nonce:0").
func roundSeed(serverSeed []byte, clientSeed string, nonce uint64) []byte {
	mac := hmac.New(sha256.New, serverSeed)
	fmt.Fprintf(mac, "%s:%d:0", clientSeed, nonce)
	return mac.Sum(nil)
}

// entropy is a round's stream: block i is HMAC-SHA256(round seed, i), with i as
// eight little-endian bytes.
type entropy struct {
	mac     hash.Hash
	counter uint64
	unread  []byte
}

func newEntropy(seed []byte) *entropy {
	return &entropy{mac: hmac.New(sha256.New, seed)}
}

func (e *entropy) uint32() uint32 {
	if len(e.unread) < 4 {
		if e.counter > 0 {
			e.mac.Reset()
		}
		e.mac.Write(binary.LittleEndian.AppendUint64(nil, e.counter))
		e.unread = e.mac.Sum(nil)
		e.counter++
	}
	v := binary.LittleEndian.Uint32(e.unread)
	e.unread = e.unread[4:]
	return v
}

// unbiased draws uniformly from 0..n-1.
func (e *entropy) unbiased(n uint32) uint32 {
	if n == 1 {
		return 0
	}
	if n&(n-1) == 0 {
		return e.uint32() % n
	}
	limit := math.MaxUint32 - math.MaxUint32%n
	for {
		if v := e.uint32(); v < limit {
			return v % n
		}
	}
}

func bet(serverSeed []byte, clientSeed string, nonce uint64) uint32 {
	return newEntropy(roundSeed(serverSeed, clientSeed, nonce)).unbiased(10_000)
}

func shuffledDeck(serverSeed []byte, clientSeed string, nonce uint64) []int {
	e := newEntropy(roundSeed(serverSeed, clientSeed, nonce))
	deck := make([]int, deckSize)
	for i := range deck {
		deck[i] = i
	}
	for i := len(deck) - 1; i > 0; i-- {
		j := e.unbiased(uint32(i + 1))
		deck[i], deck[j] = deck[j], deck[i]
	}
	return deck
}
