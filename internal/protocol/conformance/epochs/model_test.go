package epochs

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/croupier/croupier/internal/protocol/layout"
	"github.com/croupier/croupier/peer/game"
)

// The model has the rules of ledger/drop.go and machine/drop.go for honest seats, and the real Quorum.
//
// The logs of a run form a tree. A seat may be at any log that it could have been
// told of, or stay behind for ever, which covers every split, delay and restart.
//
// A step is a whole action (its order, votes, and the verdicts that it waits for)
// or a whole drop (its promises, order and assents), and steps come in order of
// epoch. That loses no run: each seat signs in that order, nothing rests on a later
// epoch, and a step that some seat never signs only restricts those that did.
// Of seats that nothing has told apart yet, only the lowest are chosen.
//
// It leaves out cards, cheats, refused actions (which change no roster), who
// orders, and the limits on how much a ledger can take back and how fast epochs rise.

type bounds struct {
	seats   int
	drops   int
	actions int
	changes int // of roster, other than by being dropped
}

// rules are those that the tests remove, one at a time.
type rules struct {
	quorum       func(l *layout.Layout, remaining game.Seats) bool
	leaversVouch bool // the next action waits for the verdicts of those whom a change of roster took out
	helpersVouch bool // and for those of seats outside the roster that made up a drop's majority
	latestGoesOn bool // a drop goes on from the latest promise, and not from the orderer's
	votesAttest  bool // an action cannot be disputed by a seat that has voted on the next
}

// A modelLog is a log that some seat can settle or adopt.
type modelLog struct {
	layout.Layout
	parent       *modelLog
	epoch, index int
	isDrop       bool
	vouchers     game.Seats // whose verdicts the next action waits for
	playedOn     bool       // an action has been accepted on top of it
}

func (l *modelLog) leadsTo(later *modelLog) bool {
	for later != nil && later.index > l.index {
		later = later.parent
	}
	return later == l
}

func (l *modelLog) forks(other *modelLog) bool { return !l.leadsTo(other) && !other.leadsTo(l) }

// mayReach reports whether a seat can get from one log to another, by settling or by adopting.
func (l *modelLog) mayReach(other *modelLog) bool { return other.epoch > l.epoch || l.leadsTo(other) }

func (l *modelLog) setRoster(roster game.Seats) {
	if roster != l.Roster {
		l.Roster, l.Earlier = roster, append(slices.Clip(l.Earlier), l.Roster)
	}
}

func (l *modelLog) String() string {
	var steps []string
	for ; l != nil; l = l.parent {
		step := fmt.Sprint("action ", l.Roster)
		if l.isDrop {
			step = fmt.Sprintf("drop in epoch %d by %v to %v", l.epoch, l.vouchers, l.Roster)
		}
		steps = append(steps, step)
	}
	slices.Reverse(steps)
	return strings.Join(steps, ", ")
}

type modelSeat struct {
	at       *modelLog // the last log on which it signed
	promised int
}

type modelSeats [6]modelSeat // by number

// A search tries every run within its bounds, and stops at the first that breaks a property.
type search struct {
	bounds // what is left of them
	rules
	logs   []*modelLog
	states int
	broken string
}

func (s *search) run() {
	for playing := game.MinSeats; playing <= s.seats; playing++ {
		first := &modelLog{Layout: *layout.New(game.AllSeats(playing))}
		var all modelSeats
		for seat := range all {
			all[seat].at = first
		}
		s.visit(first, all)
	}
}

func (s *search) visit(newest *modelLog, all modelSeats) {
	if s.broken != "" {
		return
	}
	s.states++
	s.logs = append(s.logs, newest)
	if s.check(newest); s.broken == "" {
		s.act(newest, all)
		s.drop(newest.epoch+1, all)
		if newest.epoch > 0 {
			s.drop(newest.epoch, all) // another side, with the same number
		}
	}
	s.logs = s.logs[:len(s.logs)-1]
}

func (s *search) check(newest *modelLog) {
	for _, other := range s.logs {
		switch {
		case s.broken != "":
		case !newest.isDrop && newest.parent != nil && other.playedOn && other.forks(newest.parent):
			s.broken = fmt.Sprintf("two sides go on:\n%v\n%v", other, newest.parent)
		case other.epoch == newest.epoch && other.forks(newest) && other.Roster&newest.Roster != 0:
			s.broken = fmt.Sprintf("seats that keep each other are on two logs in one epoch:\n%v\n%v", other, newest)
		}
	}
}

// choices lists the sets of seats, but only one of those that differ by seats that are still alike.
func (s *search) choices(all modelSeats, apart game.Seats) (sets []game.Seats) {
	var likeLast game.Seats
	for seat := 2; seat <= s.seats; seat++ {
		parts := func(set game.Seats) bool { return set.Has(seat) != set.Has(seat-1) }
		if all[seat] == all[seat-1] && !parts(apart) && !slices.ContainsFunc(s.logs, func(l *modelLog) bool { return parts(l.Roster) || parts(l.vouchers) }) {
			likeLast |= seats(seat)
		}
	}
	for set := game.Seats(1); set <= game.AllSeats(s.seats); set++ {
		if set&likeLast&^(set<<1) == 0 {
			sets = append(sets, set)
		}
	}
	return sets
}

// reseat visits a new log as it is, and with each other roster.
func (s *search) reseat(next modelLog, all modelSeats) {
	same := next
	if s.visit(&same, all); s.changes == 0 {
		return
	}
	s.changes--
	for _, roster := range s.choices(all, next.Roster) {
		if changed := next; roster != next.Roster {
			if changed.setRoster(roster); s.leaversVouch {
				changed.vouchers |= next.Roster
			} else {
				changed.vouchers = 0
			}
			s.visit(&changed, all)
		}
	}
	s.changes++
}

func (s *search) act(on *modelLog, all modelSeats) {
	if s.actions == 0 {
		return
	}
	for seat := range (on.Roster | on.vouchers).All() {
		if all[seat].promised > on.epoch || !all[seat].at.mayReach(on) {
			return
		}
		all[seat].at = on
	}
	on.playedOn, s.actions = true, s.actions-1
	s.reseat(modelLog{Layout: *layout.New(on.Roster), parent: on, epoch: on.epoch, index: on.index + 1}, all)
	on.playedOn, s.actions = false, s.actions+1
}

func (s *search) drop(epoch int, all modelSeats) {
	if s.drops == 0 || s.broken != "" {
		return
	}
	s.drops--
	for _, remaining := range s.choices(all, 0) {
		s.promise(epoch, remaining, remaining, all, true)
	}
	s.drops++
}

// promise has the next seat promise from each log that it could be on. Only the latest promise
// counts, and a seat that stays behind can do all that it could further on, so only one moves further than it must.
func (s *search) promise(epoch int, remaining, rest game.Seats, all modelSeats, mayLead bool) {
	seat := rest.First()
	if seat == 0 {
		s.assent(epoch, remaining, all)
		return
	}
	was := all[seat]
	fits := func(l *modelLog) bool {
		callsOff := l.Roster&^remaining == 0 && remaining&^(l.Roster|l.Prior()) == 0
		return was.promised < epoch && l.epoch < epoch && (remaining&^l.Roster == 0 || callsOff) && was.at.mayReach(l) && s.quorum(&l.Layout, remaining)
	}
	for i, l := range s.logs {
		if !fits(l) {
			continue
		}
		leads := slices.ContainsFunc(s.logs[:i], func(earlier *modelLog) bool { return earlier.mayReach(l) && fits(earlier) })
		if all[seat] = (modelSeat{l, epoch}); mayLead || !leads {
			s.promise(epoch, remaining, rest.Without(seat), all, mayLead && !leads)
		}
	}
}

func (s *search) assent(epoch int, remaining game.Seats, all modelSeats) {
	latest := all[remaining.First()].at
	for seat := range remaining.All() {
		if at := all[seat].at; s.latestGoesOn && cmp.Or(at.epoch-latest.epoch, at.index-latest.index) > 0 {
			latest = at
		}
	}
	footings := []*modelLog{latest}
	if latest.parent != nil && !latest.isDrop && (!latest.playedOn || !s.votesAttest) {
		footings = append(footings, latest.parent) // it is disputed
	}
	for _, from := range footings {
		if s.quorum(&from.Layout, remaining) {
			next := modelLog{Layout: from.Layout, parent: from, epoch: epoch, index: from.index + 1, isDrop: true, vouchers: from.Roster & remaining}
			if s.helpersVouch {
				next.vouchers |= from.Prior() & remaining
			}
			next.setRoster(from.Roster & remaining)
			s.reseat(next, all)
		}
	}
}
