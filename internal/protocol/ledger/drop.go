package ledger

import (
	"cmp"
	"errors"
	"slices"

	"github.com/croupier/croupier/internal/protocol/deal"
	"github.com/croupier/croupier/internal/protocol/wire"
	"github.com/croupier/croupier/peer/game"
	tablev1 "github.com/croupier/croupier/proto/croupier/table/v1"
)

// A Drop is the order that starts an epoch: the promises of all the seats that
// are to remain. It is decided once they have all assented to it. Which log goes
// on follows from the promises alone, so the orderer has no choice to make.
type Drop struct {
	*wire.Message
	Remaining game.Seats
	promises  []*wire.Message
	latest    *wire.Message // the promise whose log has come furthest
}

// Digest is what an assent to the drop signs.
func (d *Drop) Digest() wire.Hash { return wire.Sum(wire.DomainDrop, d.Hash[:]) }

func (d *Drop) baseEpoch() int { return int(d.latest.Body.Promise.Epoch) }

func (l *Ledger) readDrop(m *wire.Message) bool {
	promises, ok := l.attached(m, game.MaxSeats)
	d := &Drop{Message: m, promises: promises}
	for _, p := range promises {
		ok = ok && p.Decode() == nil && p.Kind == wire.Promise && p.Epoch == m.Epoch && !d.Remaining.Has(p.From)
		d.Remaining |= game.SeatsOf(p.From)
	}
	disagrees := func(p *wire.Message) bool { return game.Seats(p.Body.Promise.Remaining) != d.Remaining }
	if !ok || d.Remaining.First() != m.From || slices.ContainsFunc(promises, disagrees) {
		l.convict(RuleMalformed, "ordered a drop without the promises of all who were to remain", m)
		return false
	}
	d.latest = slices.MaxFunc(promises, func(a, b *wire.Message) int {
		return cmp.Or(cmp.Compare(a.Body.Promise.Epoch, b.Body.Promise.Epoch), cmp.Compare(a.Body.Promise.Settled, b.Body.Promise.Settled))
	})
	l.drops = append(l.drops, d)
	return true
}

// PromiseOf is the body of the owner's promise. served is the number of actions
// for which it has all that the seats which are not to remain owe it.
func (l *Ledger) PromiseOf(remaining game.Seats, served int) *wire.Body {
	next := l.Round(l.Next)
	body := &wire.Body{Log: l.Log[:], Promise: &tablev1.Promise{
		Remaining: uint32(remaining), Settled: uint64(l.Next), Epoch: uint64(l.Epoch), Served: uint64(served),
		RevealDue: next.Accepted() && next.Reveals && next.Roster.Has(l.Owner) && (l.Promised(l.Owner) <= l.Epoch || l.hasReleased(next)),
	}}
	for _, r := range []*Round{l.Round(l.Next - 1), next} {
		for seat := 1; r != nil && seat <= l.Seats(); seat++ {
			place := wire.Place{Kind: wire.Vote, Epoch: l.Epoch, Action: r.Index, From: seat}
			if r.Index < l.Final {
				place.Kind = wire.Verdict
			}
			if m := r.byPlace[place]; m != nil {
				body.Attached = append(body.Attached, m.Alone())
			}
		}
	}
	return body
}

// hasQuorum reports whether a drop's seats are enough for any roster that this record could still be on.
func (l *Ledger) hasQuorum(d *Drop) bool {
	for index := l.Floor; index < l.Next; index++ {
		if l.rounds[index].Before.Layout.Quorum(d.Remaining) {
			return true
		}
	}
	return l.Layout.Quorum(d.Remaining)
}

// nextDrop is the first of the decided drops that lead to the latest one that this record can get to, or nil.
func (l *Ledger) nextDrop() (next *Drop) {
	if len(l.drops) == 0 {
		return nil
	}
	toward := map[int]*Drop{} // by epoch: the first drop on the way there
	for _, d := range slices.SortedStableFunc(slices.Values(l.drops), func(a, b *Drop) int { return a.Epoch - b.Epoch }) {
		first := d
		if d.baseEpoch() > l.Epoch {
			first = toward[d.baseEpoch()]
		}
		if d.Epoch > l.Epoch && first != nil && toward[d.Epoch] == nil && l.isDecided(d) && l.hasQuorum(d) {
			toward[d.Epoch], next = first, first
		}
	}
	return next
}

// ErrOtherLog means that a drop goes on from a log that this record cannot get to.
var ErrOtherLog = errors.New("the drop is for another log")

// A footing is where a drop goes on from.
type footing struct {
	index    int
	disputed game.Seats
	twins    []*wire.Message // a dropped seat's two votes on the action that is taken back
	reveals  bool            // the action that is taken back does
	unread   bool            // the disputed reveal is behind an earlier drop, and so cannot be taken back
	finishes bool            // a reveal that was due, which is kept
}

// AssentTo is the body of the owner's assent, deal.ErrNotYet, or ErrOtherLog. It names the log that
// goes on, since seats that were given different votes can read the same promises differently.
func (l *Ledger) AssentTo(d *Drop) (*wire.Body, error) {
	f, err := l.footingOf(d)
	if err != nil {
		return nil, err
	}
	if l.dropsNobody(d, f.index) && l.hasReleased(l.Round(f.index)) {
		return nil, ErrOtherLog
	}
	digest, log := d.Digest(), l.stateAt(f.index).Log
	return &wire.Body{Log: digest[:], State: log[:]}, nil
}

// footingOf keeps every action that a remaining seat has settled, unless the last is contested.
func (l *Ledger) footingOf(d *Drop) (f footing, err error) {
	f.index = int(d.latest.Body.Promise.Settled)
	claimed := f.index
	if l.Epoch == d.baseEpoch() && claimed >= l.Floor && claimed <= l.Next && d.revealers() != 0 && l.dropsNobody(d, claimed) {
		f.index, f.finishes = claimed+1, true
	}
	last := l.Round(f.index - 1)
	switch {
	case l.Epoch > d.baseEpoch() || f.index < l.Floor:
		return f, ErrOtherLog
	case l.Epoch < d.baseEpoch() || f.index > l.Next && (last == nil || !last.Decided):
		return f, deal.ErrNotYet
	}
	var contested bool
	if last != nil {
		f.disputed, f.twins = l.contest(d, last)
		contested, f.unread = last.Drop == nil && (f.disputed != 0 || f.twins != nil), last.Drop != nil && f.disputed != 0
	}
	if contested {
		f.index, f.reveals = f.index-1, last.Reveals
	} else if f.index > l.Next {
		return f, deal.ErrNotYet
	}
	at := l.stateAt(f.index)
	if f.index < l.Final || at.Epoch != d.baseEpoch() || !contested && l.stateAt(claimed).Log != d.latest.Log() || !at.Layout.Quorum(d.Remaining) {
		return f, ErrOtherLog
	}
	return f, nil
}

func (l *Ledger) stateAt(index int) *Revocable {
	if index == l.Next {
		return &l.Revocable
	}
	return &l.rounds[index].Before.Revocable
}

// steer moves the log toward the latest decided drop, and reports whether it did.
func (l *Ledger) steer() bool {
	d := l.nextDrop()
	if d == nil {
		return false
	}
	// A drop that this record adopted may never have reached those who went on.
	for index := max(l.Floor, l.Final); index < l.Next && l.Epoch > d.baseEpoch(); index++ {
		if r := l.rounds[index]; r.Epoch > d.baseEpoch() && r.Before.Epoch <= d.baseEpoch() && r.Before.Layout.Quorum(d.Remaining) {
			l.undo(index)
			return true
		}
	}
	f, err := l.footingOf(d)
	if err != nil || l.stateAt(f.index).Log != wire.Hash(l.assent(d, d.From).Body.State) {
		return false
	}
	l.undo(f.index)
	return l.adopt(d, f)
}

func (l *Ledger) adopt(d *Drop, f footing) bool {
	effect, err := l.Layout.Drop(l.forLayout(), d.Remaining, d.Epoch-l.Epoch, f.unread)
	if err != nil {
		return false
	}
	if f.twins != nil {
		l.convictTwoFaced(f.twins[0], f.twins[1])
	}
	r, dropped := l.Round(l.Next), l.Layout.Roster&^d.Remaining
	l.begin(r, wire.Sum(wire.DomainDrop, l.Log[:], d.Hash[:]))
	r.Proposal = Proposal{Action: game.NewAction("drop", game.Move{Kind: game.KindDrop, To: dropped}), Effect: effect}
	if l.game != nil {
		r.ruling, _ = l.game.Judge(r.Action) // the table's own business is always allowed
	}
	r.Drop = &game.Drop{Epoch: d.Epoch, Dropped: dropped, By: d.Remaining, Disputed: f.disputed, RevealDue: f.reveals}
	for _, p := range d.promises {
		r.Drop.RevealDue = r.Drop.RevealDue || p.Body.Promise.RevealDue && !f.finishes
	}
	// Those who sit out once the drop has ended a hand must still vouch that they have adopted it.
	r.Roster &= d.Remaining
	r.Epoch, r.Voted, r.Decided = d.Epoch, r.Roster, true
	l.Epoch, l.EverDropped, l.trouble = d.Epoch, l.EverDropped|dropped, ""
	if clear(l.Disowned[:]); dropped == 0 {
		l.CallOffs++
	}
	l.planAudit(r)
	l.placeAll(r)
	return true
}
