package wire

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"math"

	"google.golang.org/protobuf/proto"

	"github.com/croupier/croupier/peer/game"
	tablev1 "github.com/croupier/croupier/proto/croupier/table/v1"
)

// A Place is where a message belongs at its table. A seat signs one body for each.
type Place struct {
	Kind     Kind
	Action   int
	Subject  int // a stock, or an accused seat
	From, To int
}

// Concerns reports whether a seat sends or receives the message at this place.
func (p Place) Concerns(seat int) bool { return p.To == Everyone || p.To == seat || p.From == seat }

// A Message is a body with its envelope. Call Decode before using Body, or any
// of Place but From and To.
type Message struct {
	Place
	Body     *Body
	Raw      []byte
	Hash     Hash
	Envelope *Envelope
	part     int
	decoded  bool
	err      error
}

// Decode reads the body, once. An error says how the signer broke the format,
// and reads on from "signed a message that".
func (m *Message) Decode() error {
	if !m.decoded {
		m.decoded, m.err = true, m.decode()
	}
	return m.err
}

func (m *Message) decode() error {
	if m.Body == nil {
		m.Body = new(Body)
		if Unmarshal(m.Raw, m.Body) != nil {
			return errors.New("cannot be decoded")
		}
	}
	b := m.Body
	if b.Action > math.MaxInt32 || b.Subject > math.MaxInt32 {
		return errors.New("has a number out of range")
	}
	m.Kind, m.Action, m.Subject = b.Kind, int(b.Action), int(b.Subject)
	limit, ok := m.shape()
	switch {
	case !ok || hasUnknown(b):
		return fmt.Errorf("is not a well-formed %s", Name(m.Kind))
	case len(m.Raw) > limit:
		return fmt.Errorf("is too large for a %s", Name(m.Kind))
	}
	return nil
}

// shape checks the fields that the message's place and its readers rely on.
func (m *Message) shape() (limit int, ok bool) {
	b, public := m.Body, m.To == Everyone
	if IsParting(m.Kind) {
		ok = public && m.Action == 0 && (m.Subject == 0 || m.Kind == Accusation)
	} else {
		ok = len(b.Log) == sha256.Size && (IsTransfer(m.Kind) || public && m.Subject == 0)
	}
	switch m.Kind {
	case Order:
		return MaxOrder, ok && m.From == Leader && b.Proposal != nil
	case Vote, Verdict, Abort, Outcome:
		return MaxNote, ok
	case Query:
		return MaxQuery, ok
	case Answer:
		return MaxBody, ok && len(b.Attached) == 1
	case Opening:
		return MaxBody, ok && len(b.Stocks) > 0 && len(b.Stocks) <= game.MaxUnopened && len(b.Payload) == sha256.Size*len(b.Stocks)
	case Seed:
		return MaxBody, ok && len(b.Payload) == sha256.Size
	case Accusation:
		return MaxAccusation, ok && m.Subject >= 1 && m.Subject <= game.MaxSeats
	}
	return MaxBody, ok && IsTransfer(m.Kind)
}

func hasUnknown(b *Body) bool {
	unknown := func(m proto.Message) bool { return len(m.ProtoReflect().GetUnknown()) > 0 }
	if b.Proposal != nil {
		for _, move := range b.Proposal.Moves {
			if unknown(move) {
				return true
			}
		}
		return unknown(b.Proposal) || unknown(b)
	}
	return unknown(b)
}

// Log is the log hash that the message names.
func (m *Message) Log() Hash { return Hash(m.Body.Log) }

// Alone is the message's envelope without its other bodies.
func (m *Message) Alone() *tablev1.Envelope { return m.Envelope.with(m) }

// Exhibit points to the message.
func (m *Message) Exhibit() game.Exhibit {
	return game.Exhibit{Kind: Name(m.Kind), Action: m.Action, From: m.From, To: m.To, Hash: hex.EncodeToString(m.Hash[:])}
}

// OpensDigest is how votes and verdicts name the stocks that an action opens.
func OpensDigest[N int | uint64](stocks []N) []byte {
	if len(stocks) == 0 {
		return nil
	}
	var text []byte
	for _, stock := range stocks {
		text = binary.BigEndian.AppendUint64(text, uint64(stock))
	}
	digest := Sum(DomainOpens, text)
	return digest[:]
}
