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
	if m.Kind == wire.Assent && l.worth(m) > l.worth(held) || m.Kind == wire.Drop && l.isEndorsed(m) && !l.isEndorsed(held) && l.readDrop(m) {
		l.drops = slices.DeleteFunc(l.drops, func(d *Drop) bool { return d.Message == held })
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
	case m.Kind == wire.Opening && r.Audit != nil:
		sound = l.opensNow(r.Audit, m)
	// A drop takes back an action whose binding messages differ.
	case t != nil && t.To == wire.Everyone && !t.Binds:
		sound = l.checksNow(t, m)
	}
	if sound {
		r.replace(held, m)
		l.changes++
	}
}

// isEndorsed reports whether a drop is decided, or has the assent of a seat that is not known to cheat.
func (l *Ledger) isEndorsed(order *wire.Message) bool {
	digest := (&Drop{Message: order}).Digest()
	return slices.ContainsFunc(l.drops, func(d *Drop) bool { return d.Message == order && l.isDecided(d) }) ||
		slices.ContainsFunc(l.seating.messages, func(m *wire.Message) bool {
			return m.Kind == wire.Assent && m.Epoch == order.Epoch && m.Log() == digest && (l.Layout.Roster &^ l.Convicted()).Has(m.From)
		})
}

// What an assent is worth.
const (
	worthless = iota
	agreeing  // with a drop's first seat that is not known to cheat
	needed    // and the owner has assented to that drop too
	deciding
)

func (l *Ledger) worth(m *wire.Message) int {
	i := slices.IndexFunc(l.drops, func(d *Drop) bool { return d.Epoch == m.Epoch && d.Digest() == m.Log() && l.hasQuorum(d) })
	if i < 0 {
		return worthless
	}
	d := l.drops[i]
	switch witness, own := l.assent(d, (d.Remaining&^l.Convicted()).First()), l.assent(d, l.Owner); {
	case l.isDecided(d) && l.assent(d, m.From) == m:
		return deciding
	case witness == nil || !bytes.Equal(m.Body.State, witness.Body.State):
		return worthless
	case own != nil && own.Log() == m.Log():
		return needed
	}
	return agreeing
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

func (l *Ledger) opensNow(a *Audit, m *wire.Message) bool {
	if !a.Unopened().Has(m.From) || !l.checkWarrant(m) {
		return false
	}
	stocks := slices.DeleteFunc(a.stocks(a.Opens), func(s *Shuffle) bool { return !(s.Roster &^ s.Opened).Has(m.From) })
	for _, s := range stocks {
		seed, ok := l.roundSeedIn(m, s.Info.Number)
		if refuted, err := s.Open(deal.NewSecrets(m.From, seed, s.Info.Size)); !ok || refuted != nil || err != nil {
			return false
		}
	}
	for _, s := range stocks {
		s.roundSeeds[m.From] = nil
		l.supply(s, m)
	}
	return len(stocks) > 0
}
