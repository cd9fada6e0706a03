package ledger

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/croupier/croupier/internal/protocol/wire"
	tablev1 "github.com/croupier/croupier/proto/croupier/table/v1"
)

// What one seat can make a round hold: well above any honest action.
const (
	maxBytesPerRound = 16 << 20
	messageOverhead  = 32 << 10
)

// ErrSignature means that an envelope was not signed by its sender for this table.
var ErrSignature = errors.New("the signature is not that seat's, or is for another table")

// Receive takes in an envelope from anywhere. It strips the envelope down to
// the bodies that changed anything, and reports whether any did: those are what
// a record must keep.
func (l *Ledger) Receive(e *wire.Envelope) (kept bool, err error) {
	if !l.HasNews(e) {
		return false, nil
	}
	if !l.Verify(e) {
		return false, ErrSignature
	}
	return l.take(e, func(m *wire.Message) {
		if !l.tooLateToProve(m) {
			l.admitForeign(m)
		}
	}), nil
}

// tooLateToProve reports whether a transfer would convict as ungranted, in a round that a seat one action
// ahead no longer holds. That seat could not judge it, and would see only the owner's accusation stop play.
func (l *Ledger) tooLateToProve(m *wire.Message) bool {
	if !l.live || l.trusts(m.From) || m.Decode() != nil || !wire.IsTransfer(m.Kind) || m.Action > l.Next-roundsBehind {
		return false
	}
	r := l.Round(m.Action)
	return r != nil && r.Accepted() && m.Epoch == r.Epoch && m.Log() == r.Log && !slices.Contains(r.Calls, m.Place) && l.transfers[m.Place] == nil
}

// Replay takes in an envelope that the owner has just signed, or has kept in its journal.
func (l *Ledger) Replay(e *wire.Envelope) (kept bool) { return l.take(e, l.admit) }

func (l *Ledger) take(e *wire.Envelope, admit func(*wire.Message)) bool {
	e.Keep(func(m *wire.Message) bool {
		before := l.changes
		admit(m)
		changed := l.changes != before
		l.advance()
		return changed
	})
	return len(e.Messages) > 0
}

// HasNews reports whether an envelope is worth a signature check.
func (l *Ledger) HasNews(e *wire.Envelope) bool { return slices.ContainsFunc(e.Messages, l.isNews) }

func (l *Ledger) isNews(m *wire.Message) bool {
	if m.Decode() != nil {
		return !l.Convicted().Has(m.From)
	}
	if held := l.Held(m.Place); held != nil {
		return held.Hash != m.Hash
	}
	return !l.isPast(m)
}

func (l *Ledger) isPast(m *wire.Message) bool {
	if wire.IsSeating(m.Kind) {
		return !l.keepsSeating(m)
	}
	return wire.HasAction(m.Kind) && (m.Action < l.Floor || m.Epoch < l.oldestEpoch()) && l.transfers[m.Place] == nil
}

// admitForeign takes a message that did not come from the owner's own journal.
// If the owner signed it and does not have it, that journal was rolled back,
// unless the message is one that may leave before it is saved, or a ticket, whose number a drop can bring back in reach.
func (l *Ledger) admitForeign(m *wire.Message) {
	if !l.trusts(m.From) || l.leftUnsaved(m) || m.Decode() == nil && m.Kind == wire.Ticket {
		l.admit(m)
	} else if l.isNews(m) && (!wire.IsDerived(m.Kind) || m.Epoch >= l.Epoch) { // else a drop may have taken its action back
		l.lost = true
	}
}

func (l *Ledger) leftUnsaved(m *wire.Message) bool {
	if m.Decode() != nil || !wire.IsDerived(m.Kind) {
		return false
	}
	t := l.transfers[m.Place]
	return t != nil && t.Message == nil && t.Log == m.Log()
}

func (l *Ledger) admit(m *wire.Message) {
	if err := m.Decode(); err != nil {
		l.convict(RuleMalformed, "signed a message that "+err.Error(), m)
		return
	}
	held := l.Held(m.Place)
	if held != nil && held.Hash == m.Hash {
		return
	}
	if held != nil && contradicts(held, m) {
		l.convictTwoFaced(held, m)
		l.supersede(held, m)
		return
	}
	if l.Terms.Sealed() && l.TooEarly(m) || !l.checkAlone(m) {
		return
	}
	switch t := l.transfers[m.Place]; {
	case m.Kind == wire.Accusation && l.Convicted().Has(m.From):
	case m.Kind == wire.Accusation && held != nil:
		l.hearAgain(m)
	case held != nil:
		l.supersede(held, m)
	case wire.IsParting(m.Kind):
		l.admitParting(m)
	case wire.IsSeating(m.Kind):
		l.admitSeating(m)
	case t != nil:
		if r := l.Round(m.Action); r != nil {
			r.put(m)
		}
		l.changes++
		l.fill(t, m)
	default:
		l.admitToRound(m)
	}
}

func (l *Ledger) admitToRound(m *wire.Message) {
	r := l.Round(m.Action)
	if r == nil || l.isPast(m) {
		return
	}
	held := &r.bytes[m.From].public
	if m.To != wire.Everyone {
		held = &r.bytes[m.From].private
	}
	// The other kinds have one place each, and a drop may have to go on from them however much their sender has sent.
	if *held += len(m.Raw) + messageOverhead; *held > maxBytesPerRound && wire.IsTransfer(m.Kind) && !l.trusts(m.From) && !l.isEvidence(m) {
		l.stray(m, fmt.Sprintf("sent far more than action %d could need", m.Action))
		return
	}
	r.put(m)
	l.changes++
	l.place(r, m)
}

// place makes a held message count, if its round has come far enough to tell
// what it should be. It is called again when the round is ordered or decided.
func (l *Ledger) place(r *Round, m *wire.Message) {
	switch {
	case !r.Ordered || m.Epoch != r.Epoch:
	case m.Kind == wire.Order:
		if m.From != r.Roster.First() {
			l.stray(m, fmt.Sprintf("ordered action %d, which is not for it to order", r.Index))
		}
	case m.Kind == wire.Vote:
		if !r.Decided && r.Roster.Has(m.From) {
			l.count(r, m)
		}
	case !r.Decided:
	case wire.IsTransfer(m.Kind):
		l.placeTransfer(r, m)
	case r.Audit != nil:
		l.placeInAudit(r, m)
	case !r.Audited:
		l.stray(m, fmt.Sprintf("sent a %s message for action %d, which calls for none", wire.Name(m.Kind), r.Index))
	}
}

func (l *Ledger) placeAll(r *Round) {
	for _, m := range r.messages {
		l.place(r, m)
	}
}

// contradicts reports whether two bodies for one place prove equivocation.
func contradicts(a, b *wire.Message) bool {
	switch {
	case a.Place != b.Place || wire.IsParting(a.Kind) || a.Kind == wire.Verdict || a.Kind == wire.Ticket:
		return false
	case a.Kind == wire.Opening:
		return !bytes.Equal(a.Body.Payload, b.Body.Payload)
	}
	return a.Hash != b.Hash
}

// checkAlone runs the checks that need nothing but the message, and takes in
// what is attached to it.
func (l *Ledger) checkAlone(m *wire.Message) bool {
	if l.restsOnStranger(m) {
		return false
	}
	if m.Kind == wire.Opening || m.Kind == wire.Seed {
		return l.checkWarrant(m)
	}
	earlier, ok := l.method.RestsOn(m)
	if earlier != nil {
		l.admitForeign(earlier)
	}
	return ok
}

// attached opens the envelopes that a message rests on. It fails unless each
// holds one body and is properly signed.
func (l *Ledger) attached(m *wire.Message, most int) ([]*wire.Message, bool) {
	if len(m.Body.Attached) > most {
		return nil, false
	}
	var messages []*wire.Message
	for _, p := range m.Body.Attached {
		inner := l.alone(p)
		if inner == nil {
			return nil, false
		}
		messages = append(messages, inner)
	}
	return messages, true
}

func (l *Ledger) alone(p *tablev1.Envelope) *wire.Message {
	e, err := l.Parse(p)
	if err != nil || len(e.Messages) != 1 {
		return nil
	}
	m := e.Messages[0]
	if m.Decode() == nil {
		// The same body is not enough to skip the signature: a seat that lacks it must judge alike.
		if held := l.Held(m.Place); held != nil && held.Hash == m.Hash && held.Envelope.Same(e) {
			return held
		}
	}
	if !l.Verify(e) {
		return nil
	}
	return m
}
