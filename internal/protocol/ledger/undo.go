package ledger

import (
	"fmt"
	"slices"

	"github.com/croupier/croupier/internal/protocol/deal"
	"github.com/croupier/croupier/internal/protocol/referee"
	"github.com/croupier/croupier/internal/protocol/wire"
)

// A Mark is the ledger as it was before a round, so that a drop can take the round back.
type Mark struct {
	Revocable
	Game []byte
}

// undo takes back the rounds from an index on. Their messages stay, so that they can be run again.
func (l *Ledger) undo(index int) {
	if r := l.Round(index); index == l.Next && !r.Decided {
		l.forget(r)
		return
	}
	mark := l.rounds[index].Before
	for at := l.Next; at >= index; at-- {
		r := l.Round(at)
		l.audits = slices.DeleteFunc(l.audits, func(a *Audit) bool { return a.Index == at })
		for _, p := range r.Merged {
			l.startAudit(p)
		}
		for _, number := range slices.Backward(r.Touched) {
			l.undeal(l.stocks[number], r)
		}
		l.forget(r)
	}
	l.Revocable = mark.Revocable
	l.seatNewcomers()
	l.forgetUnseated()
	for _, r := range l.rounds {
		for i, t := range r.Transfers {
			r.Transfers[i] = l.transfers[t.Place]
		}
		r.Transfers = slices.DeleteFunc(r.Transfers, func(t *deal.Transfer) bool { return t == nil })
	}
	l.CheckTransfers()
	if l.book != nil {
		var err error
		if l.game, err = referee.Start(l.book, l.cards(), l.Founders, mark.Game); err != nil {
			l.stop(0, fmt.Sprintf("the rules cannot go back to action %d: %v", index, err))
		}
	}
	l.progress = append(l.progress, Progress{Undone: &Undone{index, l.Position}})
}

// forgetUnseated lets go of all that was signed under a seat number whose join was taken back: it will be another player's.
func (l *Ledger) forgetUnseated() {
	unseated := func(m *wire.Message) bool { return m.From > l.Seats() }
	l.seating.remove(unseated)
	l.parting.remove(unseated)
	for _, r := range l.rounds {
		r.remove(unseated)
		clear(r.bytes[l.Seats()+1:])
	}
	l.drops = slices.DeleteFunc(l.drops, func(d *Drop) bool { return d.Remaining&^l.All() != 0 })
	l.charges = slices.DeleteFunc(l.charges, func(c *charge) bool { return unseated(c.accusation) || c.accusation.Subject > l.Seats() })
	l.faults, l.convicted = slices.DeleteFunc(l.faults, func(f *Fault) bool { return f.Seat > l.Seats() }), l.convicted&l.All()
}

// Undone says that the actions from Index on were taken back.
type Undone struct {
	Index int
	To    Position
}

func (l *Ledger) forget(r *Round) {
	l.rounds[r.Index] = &Round{Index: r.Index, mailbox: r.mailbox, bytes: r.bytes}
}

// undeal builds a stock again, as if a round had not touched it.
func (l *Ledger) undeal(s *Shuffle, r *Round) {
	h := s.History
	l.release(s)
	h.Dealings = slices.DeleteFunc(slices.Clone(h.Dealings), func(d Dealing) bool { return d.Action == r.Index })
	if len(h.Dealings) == 0 {
		l.method.Forget(h.Info.Number)
		return
	}
	if prepared := r.Before.Layout.Prepared; prepared != nil && prepared.Number == h.Info.Number {
		h.Info = prepared
	}
	l.replan(h)
	for _, old := range s.Transfers {
		if t := l.transfers[old.Place]; t != nil && old.Message != nil {
			l.fill(t, old.Message)
		}
	}
}

// begin opens a round on the log as it stands.
func (l *Ledger) begin(r *Round, log wire.Hash) {
	r.Ordered, r.Epoch, r.Hand, r.Roster, r.Log = true, l.Epoch, l.Layout.Hand, l.Layout.Roster, log
	if r.Before = (Mark{Revocable: l.Revocable}); l.game != nil {
		r.Before.Game = l.game.JSON
	}
}
