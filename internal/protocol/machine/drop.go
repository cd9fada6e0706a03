package machine

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"

	"github.com/croupier/croupier/internal/protocol/ledger"
	"github.com/croupier/croupier/internal/protocol/wire"
	"github.com/croupier/croupier/peer/game"
)

// One decision lets a seat make this many promises, each this far above its
// last, so that nobody can use up the epochs.
const (
	promisesPerDecision = 8
	maxEpochStep        = 16
)

// A seat helps to call off this many drops in one hand. A cheat could otherwise
// promise one after another, and the table would never wait for it long enough to offer its drop.
const callOffsPerHand = 8

// dropping is this seat's part in a change of epoch. A promise stops the seat
// from playing, so it signs one only when all who would remain ask for the same.
type dropping struct {
	drops    game.Seats // whom its player asks to drop
	epoch    int        // in which they asked
	promises int        // since then
}

// changeable reports whether players can come and go at this table.
func (s *Seat) changeable() bool {
	if s.ledger == nil || !s.Terms.Sealed() || s.Game() == nil {
		return s.ledger != nil && s.Terms.Sealed()
	}
	_, ok := s.Game().Referee.(game.Leaver)
	return ok
}

// canGoOn reports whether some seats could start an epoch. They cannot once this seat's table seed is public.
func (s *Seat) canGoOn(remaining game.Seats) bool {
	return s.changeable() && s.ledger.TableSeed(s.Me) == nil && s.ledger.Layout.Quorum(remaining)
}

func (s *Seat) canDrop(seats game.Seats) bool { return s.canGoOn(s.ledger.Layout.Roster &^ seats) }

// staysOn reports whether this seat waits for a drop when play has stopped, and does not end the table.
func (s *Seat) staysOn() bool {
	l := s.ledger
	if roster := l.Layout.Roster; !roster.Has(s.Me) {
		return roster&^l.Barred() != 0
	}
	return s.Stays && l.Culprits() != 0 && s.canDrop(l.Culprits())
}

// Drop is the player's word on whom to go on without. An empty set takes it back.
func (s *Seat) Drop(seats game.Seats) error {
	switch l := s.ledger; {
	case l == nil:
		return errSeating
	case s.stopped() || s.finished:
		return game.ErrClosed
	case seats == 0:
	case seats&^s.alreadyDropped() == 0:
		return nil // a second click, or a timer that ran out meanwhile
	case !s.changeable():
		return fmt.Errorf("%w: the players of this table stay the same until it closes", game.ErrIllegal)
	case !l.Layout.Roster.Has(s.Me):
		return fmt.Errorf("%w: only those who play this hand can drop a seat", game.ErrIllegal)
	case seats.Has(s.Me) || seats&^(l.Layout.Roster|l.Layout.Prior()) != 0:
		return fmt.Errorf("%w: only the other players of this hand can be dropped", game.ErrIllegal)
	case !s.canDrop(seats | l.Barred()):
		return fmt.Errorf("%w: too few would remain, since it takes two seats and a majority to go on; wait or abort", game.ErrIllegal)
	}
	s.dropping, s.view = dropping{drops: seats, epoch: s.ledger.Epoch}, nil
	s.tellAll()
	return nil
}

func (s *Seat) alreadyDropped() game.Seats {
	return s.ledger.Layout.Dropped & s.ledger.Layout.Prior() &^ s.ledger.Layout.Roster
}

// CanDrop reports whether the rest are enough to go on without some seats, and whether they are most of the table's members.
func (s *Seat) CanDrop(seats game.Seats) (asked, unasked bool) {
	if s.ledger == nil || s.stopped() || !s.ledger.Layout.Roster.Has(s.Me) || !s.canDrop(seats) {
		return false, false
	}
	return true, (s.ledger.Layout.Roster &^ seats).Majority(s.ledger.Layout.Members() &^ (s.ledger.Barred() & s.ledger.Layout.Dropped))
}

// hasPromised reports whether this seat may sign nothing more in this epoch.
func (s *Seat) hasPromised() bool { return s.ledger.Promised(s.Me) > s.ledger.Epoch }

// remaining is the seats that this one would go on with in a new epoch, or 0.
// If a seat is bound by a promise that nobody wants any more, they are those that call it off.
func (s *Seat) remaining() game.Seats {
	l := s.ledger
	if l == nil || s.finished {
		return 0
	}
	callingOff := l.CallingOff()
	helps := callingOff.Has(s.Me) && l.Barred()&l.Layout.Roster == 0 && l.CallOffs < callOffsPerHand
	// A request gives way to a call-off if it cannot be met, or names only seats that the call-off does without.
	givesWay := callingOff != 0 && (!s.canDrop(s.drops|l.Barred()) || helps && s.drops&callingOff == 0)
	switch {
	case s.drops != 0 && s.epoch == l.Epoch && s.plays() && !givesWay:
		return l.Layout.Roster &^ s.drops &^ l.Barred()
	case helps:
		return callingOff
	}
	return 0
}

// changeEpoch takes the next step of a drop, if one is under way.
func (s *Seat) changeEpoch() {
	l := s.ledger
	if s.epoch != l.Epoch {
		s.dropping, s.spreading = dropping{epoch: l.Epoch}, false
	}
	remaining := s.remaining()
	if remaining == 0 && !s.hasPromised() {
		return
	}
	// Whatever one of them holds of the last actions, all then do.
	s.spreadRecent()
	unfit := s.hasPromised() && errors.Is(s.keepPromise(), ledger.ErrOtherLog)
	if remaining != 0 && s.disagreeing(remaining) == 0 && s.canGoOn(remaining) {
		s.promise(remaining, unfit)
	}
}

func (s *Seat) disagreeing(remaining game.Seats) game.Seats {
	return remaining.Without(s.Me) &^ s.peers.where(func(r *remote) bool { return r.reported && r.agreed && r.status.remaining == remaining })
}

// holdingUpPromise is the seats that keep this one from joining a fellow's promise, which has stopped play.
func (s *Seat) holdingUpPromise() game.Seats {
	remaining := s.remaining()
	for seat := range remaining.All() {
		if s.ledger.Promised(seat) > max(s.ledger.Epoch, s.ledger.Promised(s.Me)) {
			return s.disagreeing(remaining)
		}
	}
	return 0
}

// promise joins the highest epoch that the others have promised, or starts a higher one.
func (s *Seat) promise(remaining game.Seats, unfit bool) {
	l := s.ledger
	own := max(l.Promised(s.Me), l.Epoch)
	epoch := own
	for seat := range remaining.All() {
		epoch = max(epoch, l.Promised(seat))
	}
	if epoch == l.Epoch || epoch == own && unfit || l.Promisers(epoch, func(r game.Seats) bool { return r != remaining })&remaining != 0 {
		epoch++
	}
	// A cheat may have pushed a fellow far ahead, so go there in steps.
	epoch = min(epoch, own+maxEpochStep)
	place := wire.Place{Kind: wire.Promise, Epoch: epoch, From: s.Me}
	if epoch == own || s.promises >= promisesPerDecision || !s.unsaid(place) {
		return
	}
	l.CheckAll()
	s.follow()
	served := s.Done
	if s.work.round != nil && s.work.awaits()&^remaining == 0 {
		served = max(served+1, l.Next)
	}
	s.promises++
	s.say(place, l.PromiseOf(remaining, served), true)
}

// keepPromise orders the drop that this seat has promised, if it is the one to,
// and assents to it once its own log can go on from there.
func (s *Seat) keepPromise() error {
	l := s.ledger
	epoch := l.Promised(s.Me)
	remaining := game.Seats(l.Promise(s.Me, epoch).Body.Promise.Remaining)
	if s.unreported(remaining) != 0 {
		return nil
	}
	order := wire.Place{Kind: wire.Drop, Epoch: epoch, From: s.Me}
	if remaining.First() == s.Me && s.unsaid(order) && remaining&^l.Promisers(epoch, func(r game.Seats) bool { return r == remaining }) == 0 {
		body := new(wire.Body)
		for seat := range remaining.All() {
			body.Attached = append(body.Attached, l.Promise(seat, epoch).Alone())
		}
		s.say(order, body, true)
	}
	d, assent := l.Drop(epoch, remaining), wire.Place{Kind: wire.Assent, Epoch: epoch, From: s.Me}
	switch {
	case d == nil:
		return nil
	case !s.unsaid(assent):
		return l.CheckAssents(d)
	}
	body, err := l.AssentTo(d)
	if err == nil {
		s.say(assent, body, true)
	}
	return err
}

// holdingUpDrop is the seats whose report, promise, order or assent this seat's promise waits for.
func (s *Seat) holdingUpDrop() game.Seats {
	l := s.ledger
	epoch := l.Promised(l.Owner)
	remaining := game.Seats(l.Promise(l.Owner, epoch).Body.Promise.Remaining)
	if unreported := s.unreported(remaining); unreported != 0 {
		return unreported
	}
	if d := l.Drop(epoch, remaining); d != nil && s.unsaid(wire.Place{Kind: wire.Assent, Epoch: epoch, From: l.Owner}) {
		return l.HoldingUp(d).Without(l.Owner)
	} else if d == nil {
		unpromised := remaining &^ l.Promisers(epoch, func(r game.Seats) bool { return r == remaining })
		return cmp.Or(unpromised, game.SeatsOf(remaining.First()))
	}
	own := l.Held(wire.Place{Kind: wire.Assent, Epoch: epoch, From: l.Owner})
	for seat := range remaining.All() {
		if m := l.Held(wire.Place{Kind: wire.Assent, Epoch: epoch, From: seat}); m != nil && own != nil && m.Log() == own.Log() && bytes.Equal(m.Body.State, own.Body.State) {
			remaining = remaining.Without(seat)
		}
	}
	return remaining.Without(l.Owner)
}
