package wire

import (
	"crypto/sha256"
	"math"
	"slices"
	"strings"

	"github.com/croupier/croupier/peer/game"
	tablev1 "github.com/croupier/croupier/proto/croupier/table/v1"
)

// A Kind says what a body is.
type Kind = tablev1.Kind

// A Shape describes a kind. A field that nothing reads would let a seat fill the
// others' journals unblamed, so each kind has only its own.
type Shape struct {
	Class  Class
	Fields Fields
	Limit  int              // of an encoded body
	Since  int              // the first protocol version that has it, if that is not 1
	Valid  func(*Body) bool // what its readers rely on, if anything
	// Derived means that the body follows from the accepted log alone. A seat can
	// only ever sign it one way, so it need not be on disk before it leaves.
	Derived bool
}

// A Class says what the messages of a kind belong to.
type Class int

// The classes.
const (
	OfRound    Class = iota + 1 // public, and about one action
	OfTransfer                  // about one stock, and only where an accepted action calls for it
	OfParting                   // public; they end a table, and belong to no action
	OfSeating                   // public; they change who plays, and belong to no action
)

// The kinds that every method shares, spelled as in docs/protocol.md. Each method defines its own transfers.
var (
	Order = Define(tablev1.Kind_KIND_ORDER, Shape{Class: OfRound, Fields: HasLog | hasProposal | hasState | HasAttached, Limit: MaxOrder,
		Valid: func(b *Body) bool {
			return Orderable(b.Proposal) && len(b.State) <= sha256.Size && len(b.Attached) <= 1
		}})
	Vote    = Define(tablev1.Kind_KIND_VOTE, Shape{Class: OfRound, Fields: HasLog | hasYes | hasOpens | hasCloses, Limit: MaxNote})
	Opening = Define(tablev1.Kind_KIND_OPENING, Shape{Class: OfRound, Fields: HasLog | HasPayload | hasStocks | HasAttached, Limit: MaxBody,
		Valid: func(b *Body) bool {
			return len(b.Stocks) > 0 && len(b.Stocks) <= game.MaxUnopened && len(b.Payload) == sha256.Size*len(b.Stocks)
		}})
	Verdict = Define(tablev1.Kind_KIND_VERDICT, Shape{Class: OfRound, Fields: HasLog | hasOpens | hasCloses | hasState, Limit: MaxNote})
	Seed    = Define(tablev1.Kind_KIND_SEED, Shape{Class: OfParting, Fields: HasPayload | HasAttached, Limit: MaxBody,
		Valid: func(b *Body) bool { return len(b.Payload) == sha256.Size }})
	Abort      = Define(tablev1.Kind_KIND_ABORT, Shape{Class: OfParting, Fields: hasText | hasBlame, Limit: MaxNote})
	Accusation = Define(tablev1.Kind_KIND_ACCUSATION, Shape{Class: OfParting, Fields: hasText | HasAttached, Limit: MaxAccusation,
		Valid: func(b *Body) bool { return len(b.Attached) <= 2 }})
	Outcome = Define(tablev1.Kind_KIND_OUTCOME, Shape{Class: OfParting, Fields: HasPayload, Limit: MaxNote})

	Ticket = Define(tablev1.Kind_KIND_TICKET, Shape{Class: OfSeating, Since: 2, Fields: HasPayload | hasCloses | hasYes, Limit: MaxNote,
		Valid: func(b *Body) bool { return len(b.Payload) == sha256.Size && b.Epoch == 0 && (!b.Closes || !b.Yes) }})
	Promise = Define(tablev1.Kind_KIND_PROMISE, Shape{Class: OfSeating, Since: 2, Fields: HasLog | hasPromise | HasAttached, Limit: MaxPromise,
		Valid: func(b *Body) bool {
			return b.Promise != nil && b.Promise.Epoch < b.Epoch && max(b.Promise.Settled, b.Promise.Served) <= math.MaxInt32 && len(b.Log) == sha256.Size
		}})
	Drop   = Define(tablev1.Kind_KIND_DROP, Shape{Class: OfSeating, Since: 2, Fields: HasAttached, Limit: MaxBody})
	Assent = Define(tablev1.Kind_KIND_ASSENT, Shape{Class: OfSeating, Since: 2, Fields: HasLog | hasState, Limit: MaxNote,
		Valid: func(b *Body) bool { return len(b.Log) == sha256.Size && len(b.State) == sha256.Size }})
)

var shapes = map[Kind]Shape{}

// Define enters a kind in the table of kinds. Call it only to initialise a variable.
func Define(k Kind, s Shape) Kind {
	shapes[k] = s
	return k
}

// Name is a kind's name in the manual.
func Name(k Kind) string { return strings.ToLower(strings.TrimPrefix(k.String(), "KIND_")) }

// IsTransfer reports whether a kind's class is OfTransfer.
func IsTransfer(k Kind) bool { return shapes[k].Class == OfTransfer }

// IsParting reports whether a kind's class is OfParting.
func IsParting(k Kind) bool { return shapes[k].Class == OfParting }

// IsSeating reports whether a kind's class is OfSeating.
func IsSeating(k Kind) bool { return shapes[k].Class == OfSeating }

// HasAction reports whether the messages of a kind belong to an action.
func HasAction(k Kind) bool { return !IsParting(k) && !IsSeating(k) }

// IsDerived reports whether a kind's shape is Derived.
func IsDerived(k Kind) bool { return shapes[k].Derived }

// Fields is a set of a body's fields, besides those of its place.
type Fields uint

// The fields, in the order of fieldsOf.
const (
	HasLog Fields = 1 << iota
	HasPayload
	HasAttached
	hasProposal
	hasYes
	hasOpens
	hasCloses
	hasStocks
	hasText
	hasState
	hasBlame
	hasPromise
)

func fieldsOf(b *Body) Fields {
	var set Fields
	for i, used := range [...]bool{
		len(b.Log) > 0, len(b.Payload) > 0, len(b.Attached) > 0, b.Proposal != nil, b.Yes, len(b.Opens) > 0,
		b.Closes, len(b.Stocks) > 0, b.Text != "", len(b.State) > 0, b.Awaited != 0 || b.Cause != 0 || b.Again != 0, b.Promise != nil,
	} {
		if used {
			set |= 1 << i
		}
	}
	return set
}

// fits reports whether a message has the shape of its kind, at a table of a protocol version.
func (s Shape) fits(m *Message, version int) bool {
	b, public := m.Body, m.To == Everyone
	switch {
	case s.Class == 0 || s.Since > version || fieldsOf(b)&^s.Fields != 0 || version == 1 && needsVersion2(b):
		return false
	case s.Valid != nil && !s.Valid(b):
		return false
	case s.Class == OfSeating:
		return public && m.Action == 0 && (m.Subject == 0 || m.Kind == Ticket)
	case s.Class == OfParting && m.Epoch != 0:
		return false
	case m.Kind == Accusation:
		return public && m.Action == 0 && m.Subject >= 1 && m.Subject <= game.MaxSeats
	case s.Class == OfParting:
		return public && m.Action == 0 && m.Subject == 0
	case m.Kind == Order && version == 1 && (m.From != 1 || len(b.Attached) > 0):
		return false
	}
	return len(b.Log) == sha256.Size && (s.Class == OfTransfer || public && m.Subject == 0)
}

// needsVersion2 reports whether a body has a field that version 1 calls malformed.
func needsVersion2(b *Body) bool {
	return fieldsOf(b)&(hasState|hasBlame) != 0 || b.Epoch != 0 || b.Proposal.GetCommand() != nil ||
		slices.ContainsFunc(b.Proposal.GetMoves(), func(m *tablev1.Move) bool {
			return m.Under || m.InOrder || m.Amount != 0 || m.Again != 0 || m.Player != nil
		})
}
