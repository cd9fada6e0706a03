package ledger

import (
	"github.com/croupier/croupier/internal/protocol/layout"
	"github.com/croupier/croupier/internal/protocol/wire"
	"github.com/croupier/croupier/peer/game"
)

// state is what outlasts the messages that it came from.
type state struct {
	Revocable
	Floor int // the first action whose round is still held
	Final int // the first action that a drop could take back: those before it have passed an audit

	HandsSigned  int // under a method whose hands pass unopened
	StocksPassed int
	Seeds        seedHistory
}

// Revocable is the part of the state that goes back with an action that a drop takes back.
type Revocable struct {
	Position           // after the last settled action
	Next     int       // the first action that is not settled
	Log      wire.Hash // of all settled actions
	Epoch    int

	// In this hand, by proposer: those that it signed, and those ordered in its name that it did not.
	Proposals, Disowned [game.MaxSeats + 1]int
	CallOffs            int // in this hand: the drops that dropped nobody
	HandsPlayed         int

	Newcomers   []Newcomer
	Tickets     [game.MaxSeats + 1]int // by seat: the number of its next one
	EverDropped game.Seats
}

// Hand is the hand that the table is in, or closed in.
func (r *Revocable) Hand() int {
	if r.Layout.Closed {
		return r.Layout.Hand - 1
	}
	return r.Layout.Hand
}

// LogWith is the log hash that includes an order, given the hash of its body.
func (r *Revocable) LogWith(order wire.Hash) wire.Hash {
	return wire.Sum(wire.DomainOrder, r.Log[:], order[:])
}

// MayPropose reports whether a seat, or the plan for 0, has any of this hand's quota left.
func (r *Revocable) MayPropose(seat int) bool {
	return max(r.Proposals[seat], r.Disowned[seat]) < game.MaxActionsPerSeat
}

// MayOrder is MayPropose for the orderer, which stops one short: the last
// disowned action would name it, although the proposer may be the one to blame.
func (r *Revocable) MayOrder(seat int) bool {
	return r.MayPropose(seat) && r.Disowned[seat] < game.MaxActionsPerSeat-1
}

// TicketPlace is that of a seat's next ticket. Each is used once, so the orderer cannot pull a seat in again.
func (r *Revocable) TicketPlace(seat int) wire.Place {
	return wire.Place{Kind: wire.Ticket, Subject: r.Tickets[seat], From: seat}
}

// blockedByRebuild reports whether an action is out of turn because a rebuild is under way.
func (r *Revocable) blockedByRebuild(a game.Action) bool {
	return r.Layout.Rebuilding != 0 && !a.Equal(game.NewAction(layout.RebuildStep().Name, layout.RebuildStep().Moves...))
}
