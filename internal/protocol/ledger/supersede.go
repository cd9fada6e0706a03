package ledger

import (
	"bytes"
	"slices"

	"github.com/croupier/croupier/internal/protocol/deal"
	"github.com/croupier/croupier/internal/protocol/wire"
	"github.com/croupier/croupier/peer/game"
)

// supersede lets a sound message take the place of one that counted for nothing. Otherwise a cheat
// that gave one seat the bad one could keep it from ever reaching the log that a drop goes on from.
func (l *Ledger) supersede(held, m *wire.Message) {
	if m.Kind == wire.Assent && l.agrees(m) && !l.agrees(held) {
		l.seating.replace(held, m)
		l.changes++
	}
	r := l.Round(m.Action)
	if !l.Terms.Sealed() || !wire.HasAction(m.Kind) || r == nil || !r.Ordered || m.Epoch != r.Epoch || m.Log() != r.Log {
		return
	}
	var sound bool
	switch t := l.transfers[m.Place]; {
	case m.Kind == wire.Vote:
		sound = l.countsNow(r, m, &r.Voted)
	case m.Kind == wire.Verdict && r.Audit != nil:
		sound = l.countsNow(r, m, &r.Audit.Signed)
	// A drop takes back an action whose binding messages differ.
	case t != nil && t.To == wire.Everyone && !t.Binds:
		sound = l.checksNow(t, m)
	}
	if sound {
		r.replace(held, m)
		l.changes++
	}
}

// agrees reports whether an assent says the same as that of a drop's first seat that is not known to cheat.
func (l *Ledger) agrees(m *wire.Message) bool {
	return slices.ContainsFunc(l.drops, func(d *Drop) bool {
		witness := l.assent(d, (d.Remaining &^ l.Convicted()).First())
		return witness != nil && d.Epoch == m.Epoch && m.Log() == d.Digest() && bytes.Equal(m.Body.State, witness.Body.State)
	})
}

func (l *Ledger) countsNow(r *Round, m *wire.Message, counted *game.Seats) bool {
	if counted.Has(m.From) {
		return false
	}
	l.place(r, m)
	return counted.Has(m.From)
}

func (l *Ledger) checksNow(t *deal.Transfer, m *wire.Message) bool {
	if l.CheckTransfers(); t.Checked {
		return false
	}
	held := t.Message
	l.fill(t, m)
	if l.CheckTransfers(); !t.Checked {
		t.Message = held
	}
	return t.Checked
}
