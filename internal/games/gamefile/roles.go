package gamefile

import (
	"cmp"
	"slices"

	"github.com/croupier/croupier/peer/game"
)

func (s *state) live() game.Seats { return s.roster &^ s.folded }

// clockwise lists some seats, starting on the left of seat.
func clockwise(seat int, among game.Seats) []int {
	upTo := game.AllSeats(seat)
	return append((among &^ upTo).List(), (among & upTo).List()...)
}

// nextAfter is the first of clockwise, or nobody.
func nextAfter(seat int, among game.Seats) game.Seats {
	if later := among &^ game.AllSeats(seat); later != 0 {
		among = later
	}
	return among & -among
}

// cast is the seats that play a role. Only a move has a me and a target.
func (s *state) cast(r role, c choice) game.Seats {
	switch r {
	case "", roleNobody:
		return 0
	case roleAll:
		return s.roster
	case roleAnyone, roleEach, roleAround:
		return s.live()
	case roleOthers:
		return s.live().Without(s.turn)
	case roleDealer:
		return game.SeatsOf(s.dealer)
	case roleTurn:
		return game.SeatsOf(s.turn)
	case roleNext:
		return nextAfter(s.turn, s.live())
	case rolePrevious:
		round := clockwise(s.turn, s.live().Without(s.turn))
		return game.SeatsOf(round[max(0, len(round)-1):]...)
	case rolePartner:
		round := clockwise(cmp.Or(c.me, s.turn), s.roster)
		return game.SeatsOf(round[max(0, len(round)/2-1)])
	case roleMe:
		return game.SeatsOf(c.me)
	case roleTarget:
		return game.SeatsOf(c.target)
	}
	return s.titles[slices.Index(s.g.titles, r)]
}

// zones resolves a place, starting on the dealer's left.
func (s *state) zones(p place, c choice) []game.Zone {
	if p.owner == "" {
		return []game.Zone{game.Pile(p.name)}
	}
	var zones []game.Zone
	for _, seat := range clockwise(s.dealer, s.cast(p.owner, c)) {
		zones = append(zones, game.Zone{Name: p.name, Owner: seat})
	}
	return zones
}

func (s *state) viewers(show role, owner int, c choice) game.Seats {
	switch show {
	case roleOthers:
		return s.roster.Without(owner)
	case roleOwner:
		return game.SeatsOf(owner)
	}
	return s.cast(show, c)
}

// awaited is the seats whose part the step waits for.
func (s *state) awaited() game.Seats {
	if s.over() {
		return 0
	}
	wait := s.current().wait
	left := s.cast(wait, choice{}) & s.live() &^ s.done
	if wait == roleAround || wait == roleOthers {
		return nextAfter(s.turn, left)
	}
	return left
}

// movers is the seats that may make a move of the current step.
func (s *state) movers(m *move) game.Seats {
	seats := s.live()
	if s.current().wait != "" {
		seats = s.awaited()
	}
	switch {
	case m.actsFor != "" && seats&s.cast(m.actsFor, choice{}) == 0:
		return 0
	case m.by != "":
		seats = s.cast(m.by, choice{}) & s.live()
	}
	return seats &^ s.cast(m.except, choice{}) &^ s.playedFor()
}

// playedFor is the seats whose part in this step another seat does.
func (s *state) playedFor() (seats game.Seats) {
	for i := range s.g.moves {
		if m := &s.g.moves[i]; m.actsFor != "" && slices.Contains(m.during, s.step) {
			seats |= s.cast(m.actsFor, choice{})
		}
	}
	return seats
}

// actor is the me of a move that a seat makes.
func (s *state) actor(m *move, seat int) int {
	seats := s.cast(m.actsFor, choice{})
	return cmp.Or((seats & s.awaited()).First(), seats.First(), seat)
}

// permitted reports whether the course of the hand lets a seat make a move, whatever the cards.
func (s *state) permitted(move, seat int) bool {
	return move >= 0 && !s.busy() && slices.Contains(s.g.moves[move].during, s.step) &&
		s.movers(&s.g.moves[move]).Has(seat) && !s.spent(move, seat)
}

func (s *state) spent(move, seat int) bool {
	m := &s.g.moves[move]
	return m.limit > 0 && count(s.made, made{move, s.actor(m, seat)}) >= m.limit
}

// candidates is the seats that a move may be aimed at. One with no target is aimed at its maker.
func (s *state) candidates(m *move, me int) game.Seats {
	seats := s.cast(m.targets, choice{me: me}) & s.live()
	switch m.targets {
	case "":
		return game.SeatsOf(me)
	case roleOthers:
		seats = s.live().Without(me)
	}
	for _, grant := range m.grants {
		if slices.Contains(grant.to, roleTarget) && slices.Contains(grant.to, grant.title) {
			seats &^= s.cast(grant.title, choice{}) // they have it already
		}
	}
	return seats
}
