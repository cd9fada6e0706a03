package ledger

import (
	"slices"

	"github.com/croupier/croupier/internal/protocol/wire"
	"github.com/croupier/croupier/peer/game"
	tablev1 "github.com/croupier/croupier/proto/croupier/table/v1"
)

// epochsAhead bounds the messages that a seat can make a record hold about changes of epoch.
const epochsAhead = 256

// A Newcomer is a seat that joined after the table began.
type Newcomer struct {
	game.Player
	SeedHash wire.Hash // zero until it first sits in
}

// Seated reports whether the log has the record's owner in its seat. It may not have reached that join, or have taken it back.
func (l *Ledger) Seated() bool { return l.Owner <= l.Seats() && l.Players[l.Owner-1].Key == l.OwnerKey }

// Ticket is a seat's signed request to sit in, sit out or leave, if one waits to be ordered.
func (l *Ledger) Ticket(seat int) *wire.Message { return l.seating.byPlace[l.TicketPlace(seat)] }

// ActionOf is what a ticket asks for.
func ActionOf(ticket *wire.Message) game.Action {
	a := game.Action{Label: "sit in", Moves: []game.Move{game.SitIn()}, Proposer: ticket.From}
	if ticket.Body.Closes {
		a.Label, a.Moves[0] = "leave", game.Leave()
	} else if ticket.Body.Yes {
		a.Label, a.Moves[0] = "sit out", game.SitOut()
	}
	return a
}

// ticketIn returns the ticket that an order needs for the action of a seat outside the roster.
func (l *Ledger) ticketIn(order *wire.Message, a game.Action) *wire.Message {
	if len(order.Body.Attached) != 1 {
		return nil
	}
	ticket := l.alone(order.Body.Attached[0])
	if ticket == nil || ticket.Decode() != nil || ticket.Place != l.TicketPlace(a.Proposer) || !ActionOf(ticket).Equal(a) {
		return nil
	}
	return ticket
}

func (l *Ledger) admitSeating(m *wire.Message) {
	if !l.keepsSeating(m) || m.Kind == wire.Drop && !l.readDrop(m) {
		return
	}
	l.seating.put(m)
	l.changes++
}

func (l *Ledger) keepsSeating(m *wire.Message) bool {
	if m.Kind == wire.Ticket {
		return m.Subject >= l.Tickets[m.From]-roundsBehind && m.Subject <= l.Tickets[m.From]+1
	}
	return l.Terms.Sealed() && m.Epoch > l.oldestEpoch() && m.Epoch <= max(l.Epoch, l.Promised(l.Owner))+epochsAhead
}

// oldestEpoch is the first that a drop could take the log back to.
func (l *Ledger) oldestEpoch() int {
	if r := l.rounds[l.Floor]; r != nil && r.Ordered {
		return r.Before.Epoch
	}
	return l.Epoch
}

// pruneSeating lets go of what can no longer be taken back or used.
func (l *Ledger) pruneSeating() {
	past := map[*wire.Message]bool{} // first, since keepsSeating reads the mailbox
	for _, m := range l.seating.messages {
		past[m] = !l.keepsSeating(m)
	}
	l.seating.remove(func(m *wire.Message) bool { return past[m] })
	l.drops = slices.DeleteFunc(l.drops, func(d *Drop) bool { return l.seating.byPlace[d.Place] == nil })
}

// reseat applies what an accepted action does to the list of players.
func (l *Ledger) reseat(r *Round) {
	// A ticket that was on its way would otherwise lie in wait until its seat is next outside the roster.
	for seat := range (r.Effect.After.Roster &^ r.Before.Layout.Roster).All() {
		l.Tickets[seat]++
	}
	if p := r.Effect.Joins; p != nil {
		l.Newcomers = append(slices.Clip(l.Newcomers), Newcomer{Player: *p})
		if r.Effect.After.Seats == l.Owner && p.Key != l.OwnerKey {
			l.stop(0, "this seat's number was given to another player")
		}
	}
	if i := r.Action.Proposer - l.Founders - 1; r.ticket != nil && i >= 0 && l.Newcomers[i].SeedHash == (wire.Hash{}) {
		l.Newcomers = slices.Clone(l.Newcomers)
		l.Newcomers[i].SeedHash = wire.Hash(r.ticket.Body.Payload)
	}
	if r.Effect.Joins != nil || r.ticket != nil {
		l.seatNewcomers()
	}
}

func (l *Ledger) seatNewcomers() {
	var players []game.Player
	l.SeedHashes = l.SeedHashes[:l.Founders:l.Founders]
	for _, n := range l.Newcomers {
		players, l.SeedHashes = append(players, n.Player), append(l.SeedHashes, n.SeedHash)
	}
	l.Seat(players)
}

// TooEarly reports whether a message is for a part of the log that this record has not reached.
func (l *Ledger) TooEarly(m *wire.Message) bool {
	stranger := func(e *tablev1.Envelope) bool { return l.Terms.Sealed() && int(e.GetSender()) > l.Seats() }
	if m.From > l.Seats() || m.Decode() != nil {
		return m.From > l.Seats()
	}
	return m.Action > l.Next+roundsAhead || slices.ContainsFunc(m.Body.Attached, stranger) ||
		wire.HasAction(m.Kind) && l.transfers[m.Place] == nil && l.Held(m.Place) == nil && !l.mayCount(m)
}

// restsOnStranger reports whether a message would convict its signer for an attachment that is not a newcomer's.
// That proves nothing: after a fork, or a join that was taken back, the signer may have had another player in that seat.
func (l *Ledger) restsOnStranger(m *wire.Message) bool {
	stranger := func(e *tablev1.Envelope) bool { return int(e.GetSender()) > l.Founders && l.alone(e) == nil }
	return l.Terms.Sealed() && slices.Contains([]wire.Kind{wire.Accusation, wire.Drop, wire.Opening, wire.Seed}, m.Kind) &&
		len(m.Body.Attached) <= game.MaxSeats && slices.ContainsFunc(m.Body.Attached, stranger)
}

// mayCount reports whether a round could turn out to be of a message's epoch, with
// its sender in the roster. Any other message would only fill the journal.
func (l *Ledger) mayCount(m *wire.Message) bool {
	seats := l.Layout.Roster | l.Layout.Returning | l.Layout.Prior()
	for index := l.Floor; index < l.Next; index++ {
		before := l.rounds[index].Before.Layout
		seats |= before.Roster | before.Prior() // who may have helped with a drop
	}
	return (seats.Has(m.From) || l.Ticket(m.From) != nil) &&
		(m.Epoch <= l.Epoch || slices.ContainsFunc(l.drops, func(d *Drop) bool { return d.Epoch == m.Epoch && l.hasQuorum(d) }))
}
