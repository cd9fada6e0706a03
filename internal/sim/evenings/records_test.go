package evenings

import (
	"fmt"
	"slices"

	"github.com/croupier/croupier/internal/protocol/ledger"
	"github.com/croupier/croupier/internal/protocol/wire"
	"github.com/croupier/croupier/peer/game"
)

// A record is an honest seat's view at the end of the evening, and its transcript as a stranger reads it.
type record struct {
	*ledger.Ledger
	view *game.View
	log  []*ledger.Round
}

func (e *evening) readRecords() (records []record, err error) {
	for _, n := range e.honest() {
		r := record{view: n.View()}
		if r.Ledger, err = n.Audited(); err != nil {
			return nil, fmt.Errorf("the transcript of seat %d cannot be read: %w", n.Seat, err)
		}
		for _, p := range r.Progress() {
			if p.Undone != nil {
				r.log = r.log[:p.Undone.Index]
			} else if p.Settled != nil {
				r.log = append(r.log, p.Settled)
			}
		}
		records = append(records, r)
	}
	return records, nil
}

// checkVerdict fails if an honest seat is blamed, chips have gone, or the audit and the seat disagree.
func (e *evening) checkVerdict(r record) error {
	audit, own, me := r.Result(), r.view.Result, r.view.Me
	chips := 0
	for _, score := range audit.Scores {
		chips += score
	}
	switch {
	case r.Convicted()&^e.dishonest != 0 || own != nil && own.Convicted()&^e.dishonest != 0:
		return fmt.Errorf("an honest seat is convicted: seat %d has %+v, and its transcript %+v", me, own, audit)
	case e.dishonest == 0 && len(audit.Aborts)+len(audit.Strays)+len(e.Node(me).Warnings) > 0:
		return fmt.Errorf("all are honest, and seat %d has %+v and %v", me, audit, e.Node(me).Warnings)
	case own != nil && (own.Verdict != audit.Verdict || own.Passed != audit.Passed || own.Closed != audit.Closed ||
		own.Convicted() != audit.Convicted() || !sameStrays(own.Strays, audit.Strays)):
		return fmt.Errorf("seat %d has %+v, and its transcript %+v", me, own, audit)
	case chips != 0 && (r.Complete() || !r.Layout.Dealt && r.Layout.Acted == 0):
		return fmt.Errorf("the scores at seat %d are %v", me, audit.Scores)
	}
	return nil
}

// sameStrays allows for the private messages that a transcript leaves out.
func sameStrays(own, audit []game.Stray) bool {
	var public, named, audited game.Seats
	for _, s := range own {
		if named |= game.SeatsOf(s.Seat); s.Message.To == wire.Everyone {
			public |= game.SeatsOf(s.Seat)
		}
	}
	for _, s := range audit {
		audited |= game.SeatsOf(s.Seat)
	}
	return public&^audited == 0 && audited&^named == 0
}

// parting is the first action at which two logs differ, if there is one.
func parting(a, b record) (index int, differ bool) {
	for i := range min(len(a.log), len(b.log)) {
		if a.log[i].Outcome != b.log[i].Outcome {
			return i, true
		}
	}
	return 0, false
}

func (r record) drops(seat, since int) bool {
	return slices.ContainsFunc(r.log[since:], func(r *ledger.Round) bool { return r.Drop != nil && r.Drop.Dropped.Has(seat) })
}

// playsAfter reports whether an action of some seats was accepted on top of an earlier one.
func (r record) playsAfter(index int, seats game.Seats) bool {
	return slices.ContainsFunc(r.log[index+1:], func(r *ledger.Round) bool { return r.Accepted() && r.Drop == nil && seats&^r.Roster == 0 })
}

func (r record) signers(since int) (seats game.Seats) {
	for _, round := range r.log[since:] {
		seats |= round.Roster
	}
	return seats
}

// checkPair allows two honest seats to differ in an action that neither has played on from
// with the other, and to go separate ways only if a cheat signs for both sides and one has dropped the other.
func (e *evening) checkPair(a, b record) error {
	at, differ := parting(a, b)
	if !differ {
		return nil
	}
	both := game.SeatsOf(a.view.Me, b.view.Me)
	switch kept := !a.drops(b.view.Me, at) && !b.drops(a.view.Me, at); {
	case e.dishonest == 0, kept && (a.playsAfter(at, both) || b.playsAfter(at, both)):
		return fmt.Errorf("the logs of seats %v differ from action %d on", both, at)
	case !a.playsAfter(at, 0) || !b.playsAfter(at, 0):
	case a.signers(at)&b.signers(at)&e.dishonest == 0:
		return fmt.Errorf("seats %v go separate ways from action %d, with no cheat on both sides", both, at)
	default:
		e.happened[aFork] = true
	}
	return nil
}

// checkEnding fails if a seat is left waiting, although the honest seats that keep it are enough to go on.
// A newcomer whose join a drop took back has no seat.
func (e *evening) checkEnding(r record, all []record) error {
	var fellows game.Seats
	for _, other := range all {
		at, differ := parting(r, other)
		// A cheat may have had this seat assent to a rival of the drop that went on without it.
		if !differ && r.Convicted() != 0 && len(other.log) > len(r.log) {
			at, differ = len(r.log), other.drops(r.view.Me, len(r.log))
		}
		// Two limits of the protocol: a cheat can leave seats with different rosters, and keep one outside from following.
		if other.Convicted() != 0 && other.Layout.Roster != r.Layout.Roster && (differ || !other.Layout.Roster.Has(other.view.Me)) {
			continue
		}
		if other.view.Phase == game.Playing && (!differ || !other.drops(r.view.Me, at) && game.SeatsOf(r.view.Me, other.view.Me)&^other.Layout.Roster == 0) {
			fellows |= game.SeatsOf(other.view.Me) & r.Layout.Roster
		}
	}
	// A drop may have to take the last action back.
	enough := r.Layout.Quorum(fellows) && (len(r.log) == 0 || r.log[len(r.log)-1].Before.Layout.Quorum(fellows))
	if v := r.view; v.Result == nil && v.Me <= r.Seats() && (e.dishonest == 0 || fellows.Has(v.Me) && (enough || fellows == r.Layout.Roster && r.Layout.Prior()&^fellows == 0)) {
		return fmt.Errorf("seat %d is stuck at action %d with %+v, and waits for %v (%s)", v.Me, r.Next, v.Attendance, v.Waiting, v.Halted)
	}
	return nil
}
