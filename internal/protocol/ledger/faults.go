package ledger

import (
	"fmt"
	"slices"

	"github.com/croupier/croupier/internal/protocol/wire"
	"github.com/croupier/croupier/peer/game"
)

// The rules that a fault can name, besides those of the methods.
const (
	RuleMalformed    = "malformed"
	RuleEquivocation = "equivocation"
	RuleUngranted    = "ungranted"
	RuleEarlyOpening = "early-opening"
	RuleOpening      = "opening"
	RuleTableSeed    = "table-seed"
	RuleRoundSeed    = "round-seed"
	RuleAccusation   = "false-accusation"
	RuleFoul         = "foul"
)

const reasonOpening = "committed to something other than what its opened seed gives"

// A Fault is a broken rule and the signed messages that prove it.
type Fault struct {
	game.Fault
	Messages []*wire.Message
}

// Accusable reports whether the evidence belongs in an accusation: it fits,
// and it holds without the rest of the record.
func (f *Fault) Accusable() bool {
	return f.Rule != RuleRoundSeed && f.Rule != RuleFoul && !slices.ContainsFunc(f.Messages, func(m *wire.Message) bool {
		return m.Kind == wire.Accusation || len(m.Raw) > wire.MaxBody
	})
}

// findings are all that a record holds against its seats.
type findings struct {
	faults    []*Fault
	convicted game.Seats
	reseeded  game.Seats // who broke RuleRoundSeed, even if convicted of something else first
	strays    []game.Stray
	troubler  int    // whose message it was, or 0
	charged   int    // whom that message accused, or 0
	trouble   string // the first reason to stop that convicts nobody
}

// Faults lists the convictions, in the order they were found.
func (f *findings) Faults() []*Fault { return f.faults }

// Convicted is the seats that have a fault.
func (f *findings) Convicted() game.Seats { return f.convicted }

// Culprits is the seats of the roster that have stopped play: those that are barred or, failing any, the sender of a stray message.
func (l *Ledger) Culprits() game.Seats {
	if barred := l.Barred() & l.Layout.Roster; barred != 0 || l.trouble == "" || l.troubler == 0 {
		return barred
	}
	return game.SeatsOf(l.troubler)
}

// Cause is the seat whose message stopped the table, or 0.
func (l *Ledger) Cause() int {
	if convicted := l.convicted & l.Layout.Roster; convicted != 0 || l.trouble == "" {
		return convicted.First()
	}
	return l.troubler
}

// convict finds against the seat that signed the evidence.
func (l *Ledger) convict(rule, reason string, evidence ...*wire.Message) {
	if !l.trusts(evidence[0].From) {
		l.record(game.Fault{Rule: rule, Reason: reason}, evidence...)
	}
}

func (l *Ledger) record(f game.Fault, evidence ...*wire.Message) {
	if f.Seat = evidence[0].From; l.convicted.Has(f.Seat) {
		return
	}
	if f.Hand == 0 {
		f.Hand = l.handOf(evidence[0])
	}
	for _, m := range evidence {
		f.Evidence = append(f.Evidence, m.Exhibit())
	}
	if t := l.transfers[evidence[0].Place]; t != nil {
		for _, position := range t.Positions {
			f.Cards = append(f.Cards, game.CardID{Stock: t.Subject, Position: position})
		}
	}
	l.faults, l.convicted = append(l.faults, &Fault{f, evidence}), l.convicted|game.SeatsOf(f.Seat)
	l.changes++
}

func (l *Ledger) convictTwoFaced(a, b *wire.Message) {
	l.convict(RuleEquivocation, fmt.Sprintf("signed two different %s messages for action %d", wire.Name(a.Kind), a.Action), a, b)
}

func (l *Ledger) convictReseeder(hands []int, evidence ...*wire.Message) {
	if seat := evidence[0].From; !l.trusts(seat) {
		l.reseeded |= game.SeatsOf(seat)
	}
	l.convictRigger(game.Fault{
		Rule: RuleRoundSeed, Reason: "opened a round seed that does not come from its table seed", Hand: hands[0], Rigged: hands,
	}, evidence...)
}

// convictRigger undoes the hands that a seat rigged, even if it was first convicted of something else.
func (l *Ledger) convictRigger(f game.Fault, evidence ...*wire.Message) {
	seat := evidence[0].From
	if l.trusts(seat) {
		return
	}
	l.record(f, evidence...)
	first := l.faults[slices.IndexFunc(l.faults, func(f *Fault) bool { return f.Seat == seat })]
	first.Rigged = slices.Compact(slices.Sorted(slices.Values(slices.Concat(first.Rigged, f.Rigged))))
}

// stray stops the table over a message that convicts nobody, and names its sender.
func (l *Ledger) stray(m *wire.Message, reason string) {
	if !l.Layout.Roster.Has(m.From) {
		return // it has no say, and may be far behind
	}
	if !slices.ContainsFunc(l.strays, func(s game.Stray) bool { return s.Seat == m.From }) && !l.Complete() {
		l.strays = append(l.strays, game.Stray{Seat: m.From, Reason: reason, Hand: l.handOf(m), Message: m.Exhibit()})
		l.changes++
	}
	l.stop(m.From, l.Name(m.From)+" "+reason)
}

func (l *Ledger) stop(seat int, reason string) {
	if l.trouble == "" {
		l.troubler, l.charged, l.trouble = seat, 0, reason
		l.changes++
	}
}

// handOf is the hand that a message bears on.
func (l *Ledger) handOf(m *wire.Message) int {
	if l.transfers[m.Place] != nil {
		s := l.stocks[m.Subject]
		for _, d := range s.Dealings[1:] {
			if d.Action == m.Action {
				return d.Hand
			}
		}
		return s.Hand()
	}
	if r := l.rounds[m.Action]; r != nil && r.Hand != 0 && wire.HasAction(m.Kind) {
		return r.Hand
	}
	return l.Hand()
}
