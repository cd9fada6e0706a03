package ledger

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/croupier/croupier/internal/protocol/deal"
	"github.com/croupier/croupier/internal/protocol/wire"
	"github.com/croupier/croupier/peer/game"
)

// A Round is one action and its messages. It is ordered by one seat, decided by
// the votes of the whole roster, and settled when all that it makes public has come.
type Round struct {
	mailbox
	Index                     int
	Ordered, Decided, Settled bool

	Ruling
	Proposal
	Voted game.Seats

	Transfers []*deal.Transfer
	Audit     *Audit

	// Once the action is accepted and settled.
	After       Position
	Told        []string
	Result      *game.HandResult
	HandsPassed int

	bytes [game.MaxSeats + 1]struct{ public, private int } // apart, so that a transcript without the private ones counts alike
}

// A Ruling is all that it takes to judge a message that comes after its round.
type Ruling struct {
	Epoch    int
	Hand     int
	Roster   game.Seats
	Log      wire.Hash // including this action
	Against  game.Seats
	Calls    []wire.Place // for these transfers
	Audited  bool
	Reveals  bool
	Shuffles bool
	Outcome  wire.Hash  // the log hash after it, once it is settled
	Drop     *game.Drop // if it is one

	// What it takes to undo the round.
	Before  Mark
	Touched []int       // stocks
	Merged  []AuditPlan // the earlier audits that a drop took over
}

// Accepted reports whether every seat voted yes. A yes to an illegal action is never counted.
func (r *Round) Accepted() bool { return r.Decided && r.Against == 0 }

// Vote is a seat's vote, or nil.
func (r *Round) Vote(seat int) *wire.Message {
	return r.byPlace[wire.Place{Kind: wire.Vote, Epoch: r.Epoch, Action: r.Index, From: seat}]
}

// Entry tells a decided round. No card has its face filled in.
func (r *Round) Entry() game.Entry {
	e := game.Entry{Index: r.Index, Hand: r.Hand, Action: r.Action, Against: r.Against}
	switch {
	case r.Accepted():
		e.Cards, e.Opens, e.Told, e.Result = slices.Clone(r.Effect.Cards), r.Effect.OpensHands, r.Told, r.Result
		before, after := r.Before.Layout.Roster, r.Effect.After.Roster
		e.Seated, e.Unseated, e.Voids, e.Drop = after&^before, before&^after, r.Effect.Voids, r.Drop
		e.EndsHand = r.Settled && r.Effect.After.Hand != r.Hand
	case r.disowned():
		e.Action, e.Disowned = game.Action{}, true
	}
	return e
}

// disowned reports whether the seat that is named as the proposer never signed the action.
func (r *Round) disowned() bool { return r.Effect != nil && r.Against.Has(r.Action.Proposer) }

// advance takes every step that the held messages allow.
func (l *Ledger) advance() {
	for moved := true; moved; {
		stopped := l.Stopped()
		l.checkTransfers()
		l.examine()
		r := l.Round(l.Next)
		switch {
		case len(l.drops) > 0 && l.steer():
		case !r.Ordered:
			moved = l.order(r)
		case !r.Decided:
			moved = l.decide(r)
		default:
			moved = l.settle(r)
		}
		moved = moved || stopped != l.Stopped()
	}
	l.weighCharges()
}

func (l *Ledger) order(r *Round) bool {
	m := r.byPlace[wire.Place{Kind: wire.Order, Epoch: l.Epoch, Action: r.Index, From: l.Layout.Orderer()}]
	if m == nil || l.Layout.Closed || !l.onLog(m, l.Log) {
		return false
	}
	l.begin(r, l.LogWith(m.Hash))
	r.Proposal = l.read(m)
	if !l.MayPropose(r.Action.Proposer) {
		l.stray(m, "ordered more actions than one hand may have")
	}
	l.placeAll(r)
	return true
}

// count takes a vote. A yes says what it lets be opened, because openings show it as their warrant.
func (l *Ledger) count(r *Round, m *wire.Message) {
	switch {
	case !l.onLog(m, r.Log):
		return
	case !m.Body.Yes:
		r.Against |= game.SeatsOf(m.From)
	case r.Effect == nil || !opensAsLogged(m, r.Effect.Opens, r.Effect.After.Closed):
		l.stray(m, fmt.Sprintf("voted for something that action %d cannot be", r.Index))
		return
	}
	r.Voted |= game.SeatsOf(m.From)
}

func opensAsLogged(m *wire.Message, stocks []int, closes bool) bool {
	return m.Body.Closes == closes && bytes.Equal(m.Body.Opens, wire.OpensDigest(stocks))
}

func (l *Ledger) decide(r *Round) bool {
	if r.Voted != r.Roster {
		return false
	}
	r.Decided = true
	if r.Accepted() {
		l.planTransfers(r)
		l.planAudit(r)
	}
	l.placeAll(r)
	return true
}

// Missing is the seats whose public messages a round waits for.
func (l *Ledger) Missing(r *Round) game.Seats {
	var missing game.Seats
	switch {
	case !r.Ordered && slices.ContainsFunc(r.messages, func(m *wire.Message) bool { return m.Epoch == l.Epoch && l.Layout.Roster.Has(m.From) }):
		return game.SeatsOf(l.Layout.Orderer())
	case r.Ordered && !r.Decided:
		return r.Roster &^ r.Voted
	}
	for _, t := range r.Transfers {
		if t.To == wire.Everyone && t.Message == nil && (t.After == nil || t.After.Message != nil) {
			missing |= game.SeatsOf(t.From)
		}
	}
	for _, a := range l.audits {
		if missing |= a.overdue(); a.Index != r.Index {
			missing |= a.Roster &^ a.Signed
		}
	}
	return missing
}

func (l *Ledger) settle(r *Round) bool {
	if l.Missing(r) != 0 || slices.ContainsFunc(r.Transfers, func(t *deal.Transfer) bool { return t.To == wire.Everyone && !t.Checked }) {
		return false
	}
	outcome := binary.BigEndian.AppendUint32(nil, uint32(r.Against))
	for _, t := range r.Transfers {
		if t.Binds {
			outcome = append(outcome, t.Message.Hash[:]...)
		}
	}
	r.Settled, l.Log = true, wire.Sum(wire.DomainLog, r.Log[:], outcome)
	// What a seat never signed must not use up its own quota.
	if r.disowned() {
		l.Disowned[r.Action.Proposer]++
		if !l.MayPropose(r.Action.Proposer) {
			l.stray(r.byPlace[wire.Place{Kind: wire.Order, Epoch: r.Epoch, Action: r.Index, From: r.Roster.First()}],
				"ordered a whole hand's quota of actions that "+l.Name(r.Action.Proposer)+" did not sign")
		}
	} else {
		l.Proposals[r.Action.Proposer]++
	}
	if r.ticket != nil {
		l.Tickets[r.ticket.From]++
	}
	if r.Outcome = l.Log; r.Accepted() {
		l.accept(r)
	}
	for l.Next++; l.Floor < l.Next-roundsBehind; l.Floor++ {
		delete(l.rounds, l.Floor)
	}
	if l.pruneSeating(); r.Audit != nil && !l.family.PassesByOpening {
		l.placeAll(r) // its verdicts name the outcome
	}
	l.progress = append(l.progress, Progress{Settled: r})
	return true
}

func (l *Ledger) accept(r *Round) {
	l.Head, l.Layout = l.Log, r.Effect.After
	l.reseat(r)
	if r.Before.Layout.Roster != l.Layout.Roster {
		l.Proposals[0] = 0 // whoever used them up may have gone, and a new orderer would not know who it was
	}
	if gone := l.All() &^ l.Layout.Roster; gone.Has(l.troubler) || gone.Has(l.charged) {
		l.trouble = "" // as its drop would, which nobody can ask for now
	}
	for _, touch := range r.Effect.Cards {
		if s := l.stocks[touch.ID.Stock]; s.FirstHand == 0 {
			s.FirstHand = r.Hand
		}
		l.HandsPlayed = r.Hand
	}
	if l.game != nil {
		l.consult(r)
	}
	if l.Layout.Hand != r.Hand {
		clear(l.Proposals[:])
		clear(l.Disowned[:])
		l.CallOffs = 0
	}
	r.After, r.HandsPassed = l.Position, l.HandsPassed()
}

// onLog reports whether a message was made for this log. One that was not
// convicts nobody: its sender may have been told something else.
func (l *Ledger) onLog(m *wire.Message, log wire.Hash) bool {
	if m.Log() != log {
		l.stray(m, fmt.Sprintf("signed a %s message for another log at action %d", wire.Name(m.Kind), m.Action))
	}
	return m.Log() == log
}
