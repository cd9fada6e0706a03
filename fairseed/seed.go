package fairseed

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"io"
	"strconv"
)

// Seed is a server seed, a round seed or a labelled seed.
//
// It prints and marshals as a placeholder; [Seed.Hex] gives the value. fmt calls
// no methods on unexported fields, so a struct that has a Seed in one must not
// be printed.
type Seed [32]byte

const (
	placeholder = "[secret seed]"
	// labelPrefix is longer than a stream's counter, so no labelled seed is
	// also a block of the stream.
	labelPrefix = "croupier/fairseed/label/v1"
)

// NewSeed draws a seed from the operating system.
func NewSeed() Seed {
	var s Seed
	_, _ = rand.Read(s[:]) // documented never to fail
	return s
}

// Hash is the commitment to s: SHA-256 of its 32 raw bytes.
func (s Seed) Hash() [32]byte { return sha256.Sum256(s[:]) }

// HashHex is [Seed.Hash] as 64 lower-case hex digits.
func (s Seed) HashHex() string {
	hash := s.Hash()
	return hex.EncodeToString(hash[:])
}

// Hex reveals s as 64 lower-case hex digits.
func (s Seed) Hex() string { return hex.EncodeToString(s[:]) }

// String returns a placeholder.
func (Seed) String() string { return placeholder }

// Format prints a placeholder for every verb.
func (Seed) Format(f fmt.State, _ rune) { _, _ = io.WriteString(f, placeholder) }

// MarshalText returns a placeholder, which keeps seeds out of JSON and logs.
func (Seed) MarshalText() ([]byte, error) { return []byte(placeholder), nil }

// RoundSeed is HMAC-SHA256 of "client:nonce:0" under the server seed.
func RoundSeed(server Seed, client string, nonce uint64) Seed {
	return sign(server, appendNonce([]byte(client), nonce))
}

// appendNonce completes a round's message after the client seed.
func appendNonce(client []byte, nonce uint64) []byte {
	return append(strconv.AppendUint(append(client, ':'), nonce, 10), ":0"...)
}

// Labelled derives a seed for the one purpose that parts name. It is Croupier's
// addition to the published scheme: HMAC-SHA256, under the round seed, of
// "croupier/fairseed/label/v1" and then each part after its length in four
// big-endian bytes.
func Labelled(round Seed, parts ...string) Seed {
	message := append(make([]byte, 0, 128), labelPrefix...)
	for _, part := range parts {
		message = binary.BigEndian.AppendUint32(message, uint32(len(part)))
		message = append(message, part...)
	}
	return sign(round, message)
}

func sign(key Seed, message []byte) Seed {
	mac := hmac.New(sha256.New, key[:])
	mac.Write(message)
	return Seed(mac.Sum(nil))
}
