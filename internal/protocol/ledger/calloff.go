package ledger

import (
	"slices"

	"github.com/croupier/croupier/internal/protocol/deal"
	"github.com/croupier/croupier/internal/protocol/wire"
	"github.com/croupier/croupier/peer/game"
)

// CallingOff is the seats that must start an epoch together because one of them is bound by a promise, or 0.
// Beside the roster, they are those who have just gone from it, if their verdict is bound too or the roster is too few without them.
func (l *Ledger) CallingOff() game.Seats {
	var bound game.Seats
	for _, m := range l.seating.messages {
		if m.Kind == wire.Promise && m.Epoch > l.Epoch {
			bound |= game.SeatsOf(m.From)
		}
	}
	if bound == 0 {
		return 0
	}
	seats, gone := l.Layout.Roster, l.Layout.Prior()&^l.Layout.Dropped&^l.Barred()
	for _, a := range l.audits {
		seats |= a.Roster &^ a.Signed & bound & gone
	}
	switch {
	case seats&bound == 0:
		return 0
	case l.Layout.Quorum(seats):
		return seats
	case l.Layout.Quorum(seats | gone&^l.Layout.Gone): // a leaver's node may have finished
		return seats | gone&^l.Layout.Gone
	}
	return seats | gone
}

// A drop that drops nobody rebuilds nothing, so it must finish a reveal that has
// begun. Otherwise a seat could hold back its share, see the cards and have them put back.

func (l *Ledger) dropsNobody(d *Drop, index int) bool {
	return l.stateAt(index).Layout.Roster&^d.Remaining == 0
}

// revealers is the seats that say that they have given shares for the action after the latest settled one.
func (d *Drop) revealers() (seats game.Seats) {
	for _, p := range d.promises {
		if saysRevealDue(p, d.baseEpoch(), int(d.latest.Body.Promise.Settled)) {
			seats |= game.SeatsOf(p.From)
		}
	}
	return seats
}

func saysRevealDue(m *wire.Message, epoch, index int) bool {
	claim := m.Body.Promise
	return claim.GetRevealDue() && int(claim.Epoch) == epoch && int(claim.Settled) == index
}

func (l *Ledger) hasReleased(r *Round) bool {
	return r.Reveals && slices.ContainsFunc(r.Transfers, func(t *deal.Transfer) bool { return t.From == l.Owner && t.Message != nil })
}

// MayFinishReveal reports whether the owner, although it has promised, gives its shares for the next
// action: a seat says that it has given its own, and the owner has not agreed to put the cards back.
func (l *Ledger) MayFinishReveal() bool {
	putsBack := func(d *Drop) bool {
		own := l.assent(d, l.Owner)
		return own != nil && wire.Hash(own.Body.State) == l.Log && l.dropsNobody(d, l.Next)
	}
	return !slices.ContainsFunc(l.drops, putsBack) && slices.ContainsFunc(l.seating.messages, func(m *wire.Message) bool {
		return m.Epoch > l.Epoch && l.Layout.Roster.Has(m.From) && saysRevealDue(m, l.Epoch, l.Next)
	})
}

// HoldingUp is the seats that keep this record from getting to the log that a drop goes on from.
func (l *Ledger) HoldingUp(d *Drop) game.Seats {
	r := l.Round(l.Next)
	switch owing := l.Missing(r) & d.Remaining; {
	case !r.Accepted() || owing == 0:
		return d.revealers() | game.SeatsOf(d.latest.From)
	case int(d.latest.Body.Promise.Settled) > l.Next:
		return owing | game.SeatsOf(d.latest.From) // which may only say that it has their messages
	case !r.Reveals:
		return owing | d.revealers()
	default:
		return owing
	}
}
