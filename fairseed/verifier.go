package fairseed

import (
	"crypto/hmac"
	"crypto/sha256"
	"errors"
	"fmt"
	"hash"
	"iter"
	"slices"
	"unicode/utf8"

	"github.com/croupier/croupier/perm"
)

// Limits on what a [Verifier] takes.
const (
	MaxRange      = 1 << 32 // above it, the published code is biased or never returns
	MaxCount      = 100_000 // values, or items in a shuffle, for one nonce
	MaxClientSeed = 4096    // bytes
)

var errRange = fmt.Errorf("a range is a whole number from 1 to %d (2^32), in plain digits", uint64(MaxRange))

// Draw says what is read from each round's stream: either Count values from
// 0..Range-1, or a shuffle of 0..Shuffle-1 as [perm.Shuffle] makes it.
type Draw struct {
	Range   uint64
	Count   int
	Shuffle int
}

// Check refuses a draw that is past a limit, or is both kinds at once.
func (d Draw) Check() error {
	switch {
	case d.Shuffle != 0 && (d.Range != 0 || d.Count != 0):
		return errors.New("ask for a shuffle, or for a range and a count, but not both")
	case d.Shuffle < 0 || d.Shuffle > MaxCount:
		return fmt.Errorf("a shuffle has 1 to %d items", MaxCount)
	case d.Shuffle != 0:
		return nil
	case d.Range < 1 || d.Range > MaxRange:
		return errRange
	case d.Count < 1 || d.Count > MaxCount:
		return fmt.Errorf("a count is from 1 to %d", MaxCount)
	}
	return nil
}

// Size is how many numbers the draw gives.
func (d Draw) Size() int { return d.Count + d.Shuffle }

// Round is the outcome of one nonce. It has Values or an Order.
type Round struct {
	Nonce  uint64
	Seed   Seed
	Values []uint32
	Order  perm.Perm
}

// Verifier recomputes the rounds of one seed pair. It is not
// safe for concurrent use: give each goroutine a [Verifier.Clone].
type Verifier struct {
	server  Seed
	client  string
	draw    Draw
	mac     hash.Hash
	message []byte // begins with the client seed
	stream  Stream
	round   Round
}

// NewVerifier prepares to make the same draw at any nonce. The client seed is
// used exactly as given, spaces and all.
func NewVerifier(server Seed, client string, draw Draw) (*Verifier, error) {
	if err := CheckClientSeed(client); err != nil {
		return nil, err
	}
	v := newVerifier(server, client)
	if err := v.SetDraw(draw); err != nil {
		return nil, err
	}
	return v, nil
}

func newVerifier(server Seed, client string) *Verifier {
	return &Verifier{server: server, client: client, message: []byte(client), mac: hmac.New(sha256.New, server[:])}
}

// CheckClientSeed refuses a client seed that is too long or is not UTF-8, which
// is how the published code encodes it.
func CheckClientSeed(client string) error {
	if len(client) > MaxClientSeed {
		return fmt.Errorf("the client seed is over the limit of %d bytes", MaxClientSeed)
	}
	if !utf8.ValidString(client) {
		return errors.New("the client seed is not UTF-8 text")
	}
	return nil
}

// SetDraw changes what later rounds draw.
func (v *Verifier) SetDraw(draw Draw) error {
	if err := draw.Check(); err != nil {
		return err
	}
	v.setDraw(draw)
	return nil
}

func (v *Verifier) setDraw(draw Draw) {
	v.draw = draw
	v.round.Values = slices.Grow(v.round.Values[:0], draw.Count)[:draw.Count]
	v.round.Order = slices.Grow(v.round.Order[:0], draw.Shuffle)[:draw.Shuffle]
}

// Clone returns an independent verifier for the same seeds and draw.
func (v *Verifier) Clone() *Verifier {
	clone := newVerifier(v.server, v.client)
	clone.setDraw(v.draw)
	return clone
}

// Round recomputes one nonce. The next call overwrites the result.
func (v *Verifier) Round(nonce uint64) *Round {
	v.start(nonce)
	return v.finish(&v.stream)
}

// Rounds yields the [Verifier.Round] of each nonce from first to last inclusive.
func (v *Verifier) Rounds(first, last uint64) iter.Seq[*Round] {
	return func(yield func(*Round) bool) {
		for nonce := first; nonce <= last; nonce++ {
			if !yield(v.Round(nonce)) || nonce == last { // last+1 may wrap
				return
			}
		}
	}
}

func (v *Verifier) start(nonce uint64) {
	v.message = appendNonce(v.message[:len(v.client)], nonce)
	v.round.Nonce = nonce
	v.mac.Reset()
	v.mac.Write(v.message)
	v.mac.Sum(v.round.Seed[:0])
	v.stream.Reset(v.round.Seed)
}

// source is a Stream, or an explainer around one.
type source interface {
	perm.Source
	Uint32() uint32
}

func (v *Verifier) finish(src source) *Round {
	perm.ShuffleInto(v.round.Order, src)
	for i := range v.round.Values {
		if v.draw.Range == MaxRange {
			v.round.Values[i] = src.Uint32()
		} else {
			v.round.Values[i] = src.Unbiased(uint32(v.draw.Range))
		}
	}
	return &v.round
}

// Format prints a placeholder, since a verifier holds a seed.
func (Verifier) Format(f fmt.State, verb rune) { Seed{}.Format(f, verb) }
