// Package ledger is the keyless half of the protocol's state machine. It takes
// in signed messages, builds the log from them, checks each against that log
// and convicts whoever signed a bad one. A playing seat and an offline audit
// feed it the same messages and so reach the same verdict.
//
// It does no I/O and has no clock, goroutine or source of randomness.
package ledger

import (
	"maps"
	"slices"

	"github.com/croupier/croupier/internal/protocol/deal"
	"github.com/croupier/croupier/internal/protocol/layout"
	"github.com/croupier/croupier/internal/protocol/referee"
	"github.com/croupier/croupier/internal/protocol/wire"
	"github.com/croupier/croupier/peer/game"
)

// No action is decided without every seat's vote, so an honest seat of the roster is never
// further than this from the ledger's next action.
const (
	roundsBehind = 2
	roundsAhead  = 1
)

// A Ledger is one record of one table.
type Ledger struct {
	*wire.Charter
	state
	findings
	stockroom
	epochs
	workshop
	live   bool // the owner is playing, so its own messages need no checking
	book   *game.Rulebook
	family deal.Family

	rounds  map[int]*Round
	audits  []*Audit // those that have not passed
	parting mailbox
	charges []*charge

	lost     bool
	changes  int
	progress []Progress
}

// Progress is a step forward: one of its fields is set.
type Progress struct {
	Settled *Round
	Passed  *Audit
	Undone  *Undone
}

// New starts the ledger of an offline audit, which trusts no message. Without
// the rulebook of a refereed table, it checks the dealing alone.
func New(t *wire.Charter, book *game.Rulebook) (*Ledger, error) {
	return start(t, book, &Snapshot{State: state{Revocable: Revocable{Position: Position{Layout: layout.New(game.AllSeats(t.Founders)), Head: t.ID}, Log: t.ID}}})
}

// NewLive starts the ledger of the seat that owns the record.
func NewLive(t *wire.Charter, book *game.Rulebook) (*Ledger, error) {
	l, err := New(t, book)
	l.live = true
	return l, err
}

func start(t *wire.Charter, book *game.Rulebook, from *Snapshot) (l *Ledger, err error) {
	l = &Ledger{
		Charter: t, state: from.State, book: book, family: FamilyOf(t.Terms),
		rounds: map[int]*Round{}, stockroom: stockroom{stocks: map[int]*Shuffle{}, transfers: map[wire.Place]*deal.Transfer{}},
	}
	l.seatNewcomers()
	if l.method, err = l.family.New(t, forMethod{l}, from.Method); err != nil || book == nil {
		return l, err
	}
	l.game, err = referee.Start(book, l.cards(), t.Founders, from.Game)
	return l, err
}

// Progress returns the steps since the last call, in order.
func (l *Ledger) Progress() []Progress {
	progress := l.progress
	l.progress = nil
	return progress
}

// Round returns an action's round, or nil if it is too far from the next.
func (l *Ledger) Round(index int) *Round {
	if index < l.Floor || index > l.Next+roundsAhead {
		return nil
	}
	if l.rounds[index] == nil {
		l.rounds[index] = &Round{Index: index}
	}
	return l.rounds[index]
}

// Held returns the message at a place, or nil.
func (l *Ledger) Held(place wire.Place) *wire.Message {
	if wire.IsParting(place.Kind) {
		return l.parting.byPlace[place]
	}
	if wire.IsSeating(place.Kind) {
		return l.seating.byPlace[place]
	}
	if t := l.transfers[place]; t != nil {
		return t.Message
	}
	if r := l.rounds[place.Action]; r != nil {
		return r.byPlace[place]
	}
	return nil
}

// Recent lists, in the log's order, the envelopes that an honest seat could still lack.
func (l *Ledger) Recent() []*wire.Envelope {
	messages := l.unacknowledged()
	for _, index := range slices.Sorted(maps.Keys(l.rounds)) {
		// A deck that was prepared earlier comes first, as it did.
		for _, place := range l.rounds[index].Calls {
			if t := l.transfers[place]; t != nil && t.Message != nil && t.Action != index {
				messages = append(messages, t.Message)
			}
		}
		messages = append(messages, l.rounds[index].messages...)
	}
	for _, t := range l.Preparing() {
		if t.Message != nil {
			messages = append(messages, t.Message)
		}
	}
	return Envelopes(slices.Concat(messages, l.seating.messages, l.parting.messages))
}

// unacknowledged is the owner's private messages of rounds that are no longer held, if only drops
// have followed. A vote on a later action would show that they have arrived, and an assent does not.
func (l *Ledger) unacknowledged() (messages []*wire.Message) {
	for index := l.Floor; index < l.Next; index++ {
		if l.rounds[index].Drop == nil {
			return nil
		}
	}
	for _, s := range l.Stocks() {
		for _, t := range s.Transfers {
			if t.Message != nil && t.From == l.Owner && t.To != wire.Everyone && t.Action < l.Floor {
				messages = append(messages, t.Message)
			}
		}
	}
	return messages
}

// Envelopes lists the messages' envelopes, once each.
func Envelopes(messages []*wire.Message) []*wire.Envelope {
	var envelopes []*wire.Envelope
	listed := map[*wire.Envelope]bool{}
	for _, m := range messages {
		if !listed[m.Envelope] {
			listed[m.Envelope], envelopes = true, append(envelopes, m.Envelope)
		}
	}
	return envelopes
}

// trusts reports whether a seat is the one that is running this ledger.
func (l *Ledger) trusts(seat int) bool { return l.live && seat == l.Owner }

// A mailbox holds one message for each place, in order of arrival.
type mailbox struct {
	byPlace  map[wire.Place]*wire.Message
	messages []*wire.Message
}

func (b *mailbox) put(m *wire.Message) {
	if b.byPlace == nil {
		b.byPlace = map[wire.Place]*wire.Message{}
	}
	b.byPlace[m.Place], b.messages = m, append(b.messages, m)
}

func (b *mailbox) remove(test func(*wire.Message) bool) {
	b.messages = slices.DeleteFunc(b.messages, test)
	maps.DeleteFunc(b.byPlace, func(_ wire.Place, m *wire.Message) bool { return test(m) })
}

func (b *mailbox) replace(held, m *wire.Message) {
	b.remove(func(other *wire.Message) bool { return other == held })
	b.put(m)
}

// Messages lists what is held, in order of arrival.
func (b *mailbox) Messages() []*wire.Message { return b.messages }
