package ledger

import (
	"slices"

	"github.com/croupier/croupier/internal/protocol/wire"
	"github.com/croupier/croupier/peer/game"
)

// A charge is an accusation that is neither upheld nor refuted yet.
type charge struct {
	accusation *wire.Message
	evidence   []*wire.Message
}

// hear takes in an accusation's evidence, which is then judged like any message.
func (l *Ledger) hear(m *wire.Message) {
	evidence, ok := l.attached(m, 2)
	if !ok || len(evidence) == 0 || slices.ContainsFunc(evidence, func(e *wire.Message) bool {
		return e.From != m.Subject || e.Kind == wire.Accusation
	}) {
		l.convictAccuser(m)
		return
	}
	l.charges = append(l.charges, &charge{m, evidence})
	for _, e := range evidence {
		l.admitForeign(e)
	}
	if a, b := evidence[0], evidence[len(evidence)-1]; a.Decode() == nil && b.Decode() == nil {
		if contradicts(a, b) {
			l.convictTwoFaced(a, b)
		} else if l.opensFalsely(a, b) {
			l.convict(RuleOpening, reasonOpening, a, b)
		}
	}
	// An honest accuser has stopped, so no game goes on under a charge.
	if l.trouble == "" && l.Layout.Roster.Has(m.From) && l.Layout.Roster.Has(m.Subject) {
		l.stop(m.From, l.Name(m.From)+" accused "+l.Name(m.Subject))
		l.charged = m.Subject
	}
}

// isEvidence reports whether a held accusation carries a message. It is judged however
// much its signer has sent, as it is by an audit, which lacks what came in private.
func (l *Ledger) isEvidence(m *wire.Message) bool {
	return slices.ContainsFunc(l.charges, func(c *charge) bool {
		return slices.Contains(c.evidence, m) && l.Held(c.accusation.Place) == c.accusation
	})
}

// hearAgain takes a second accusation for one place, which is no equivocation:
// a seat that lost its journal can sign one. It counts only if it convicts at once.
func (l *Ledger) hearAgain(m *wire.Message) {
	l.hear(m)
	l.CheckTransfers()
	l.weighCharges()
	l.charges = slices.DeleteFunc(l.charges, func(c *charge) bool { return c.accusation == m })
}

func (l *Ledger) weighCharges() {
	l.charges = slices.DeleteFunc(l.charges, func(c *charge) bool {
		if l.Convicted().Has(c.accusation.Subject) {
			return true
		}
		if slices.ContainsFunc(c.evidence, func(m *wire.Message) bool { return l.inDoubt(m, c) }) {
			return false
		}
		l.convictAccuser(c.accusation)
		return true
	})
}

// inDoubt reports whether a message that has convicted nobody so far could
// still do so in a fuller record. An accusation is false only if none could.
func (l *Ledger) inDoubt(m *wire.Message, c *charge) bool {
	if m.Decode() != nil {
		return true
	}
	if m.Kind == wire.Opening || m.Kind == wire.Seed {
		warrant, _ := l.attached(m, game.MaxSeats)
		allowed, sure := l.allows(warrant, m)
		return !allowed || !sure
	}
	if !wire.IsTransfer(m.Kind) {
		return m.Kind == wire.Drop && l.Held(m.Place) == nil
	}
	t := l.transfers[m.Place]
	if t == nil || t.Message == nil || t.Message.Hash != m.Hash {
		return true
	}
	opening := slices.ContainsFunc(c.evidence, func(m *wire.Message) bool { return m.Kind == wire.Opening || m.Kind == wire.Seed })
	return l.stocks[t.Subject].InDoubt(t, opening)
}

func (l *Ledger) convictAccuser(m *wire.Message) {
	l.convict(RuleAccusation, "accused "+l.Name(m.Subject)+" with evidence that does not hold", m)
}
