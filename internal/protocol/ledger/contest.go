package ledger

import (
	"slices"

	"github.com/croupier/croupier/internal/protocol/wire"
	"github.com/croupier/croupier/peer/game"
)

// contest finds the reasons to take the last action back: the seats that say that they lack a dropped
// seat's part of it, and two votes of such a seat. A vote on the next action attests that its signer had all of that.
func (l *Ledger) contest(d *Drop, last *Round) (disputed game.Seats, twins []*wire.Message) {
	var attested game.Seats
	votes, signed := map[int]*wire.Message{}, map[string]game.Seats{}
	for _, p := range d.promises {
		for _, attached := range p.Body.Attached[:min(len(p.Body.Attached), 2*game.MaxSeats)] {
			switch m := l.alone(attached); {
			case m == nil || m.Decode() != nil || m.Epoch != last.Epoch:
			case m.Kind == wire.Verdict && m.Action == last.Index && m.Log() == last.Log && last.Drop == nil:
				// With every seat's verdict on one outcome it has passed, whatever a seat says now.
				outcome := string(m.Body.State)
				if signed[outcome] |= game.SeatsOf(m.From); last.Roster&^signed[outcome] == 0 {
					return 0, nil
				}
			case m.Kind != wire.Vote:
			case m.Action == last.Index+1:
				attested |= game.SeatsOf(m.From)
			case m.Action == last.Index && (last.Roster &^ d.Remaining).Has(m.From):
				// A dropped seat that voted both ways has left the others on two logs.
				if earlier := votes[m.From]; earlier != nil && contradicts(earlier, m) {
					twins = []*wire.Message{earlier, m}
				}
				votes[m.From] = m
			}
		}
	}
	for _, p := range d.promises {
		claim := p.Body.Promise
		behind := int(claim.Epoch) < last.Epoch || int(claim.Settled) <= last.Index
		unserved := (int(claim.Epoch) < last.Epoch || int(claim.Served) <= last.Index) && !attested.Has(p.From)
		if unserved && slices.ContainsFunc(last.Calls, func(c wire.Place) bool { return c.To == p.From && !d.Remaining.Has(c.From) }) {
			disputed |= game.SeatsOf(p.From)
		}
		// No action can follow a drop while a seat is still owed a share from before it.
		if last.Drop != nil && int(claim.Served) < last.Index && !attested.Has(p.From) && last.Roster&^d.Remaining != 0 {
			disputed |= game.SeatsOf(p.From)
		}
		// A dropped seat may have given out two decks.
		if last.Shuffles && last.Roster&^d.Remaining != 0 && (behind && !attested.Has(p.From) || !behind && p.Log() != d.latest.Log()) {
			disputed |= game.SeatsOf(p.From)
		}
	}
	return disputed, twins
}

// mayBeTakenBack reports whether an audit must wait for the drop that the owner has promised. Its promise
// does not show the verdicts that came later, so the others could agree to take back what it had passed.
func (l *Ledger) mayBeTakenBack(a *Audit) bool {
	p := l.Promise(l.Owner, l.Promised(l.Owner))
	if p == nil || p.Epoch <= l.Epoch {
		return false
	}
	takesBack := func(m *wire.Message) bool {
		return m.Kind == wire.Assent && m.From == l.Owner && m.Epoch > l.Epoch && wire.Hash(m.Body.State) != l.Log
	}
	// Those whose close has passed are gone, and will decide no drop. So it waits only if the owner has agreed to take it back.
	if a.Closes && !slices.ContainsFunc(l.seating.messages, takesBack) {
		return false
	}
	return int(p.Body.Promise.Epoch) == l.Epoch && l.Next <= int(p.Body.Promise.Settled)+1
}
