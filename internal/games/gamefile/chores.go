package gamefile

import (
	"fmt"
	"slices"

	"github.com/croupier/croupier/peer/game"
)

// chore is what the table must do, with no next, before any step or move.
func (s *situation) chore() *game.Step {
	if s.busy() {
		return s.stepOf(s.task)
	}
	for _, chore := range []func() *game.Step{s.nameDealer, s.lookAgain, s.setUpCounters, s.restock, s.dropOut, s.goOtherwise, s.hideHands} {
		if step := chore(); step != nil {
			return step
		}
	}
	return nil
}

func stepIfAny(name string, moves []game.Move) *game.Step {
	if len(moves) == 0 {
		return nil
	}
	return &game.Step{Name: name, Moves: moves}
}

func (s *situation) setUpCounters() *game.Step {
	if s.g.counters == nil {
		return nil
	}
	var moves []game.Move
	present := draftOf(s.v).counters
	for _, c := range s.g.counters {
		for _, owner := range append([]int{0}, s.roster.List()...) {
			if _, ok := present[game.Zone{Name: c.name, Owner: owner}]; !ok && (owner == 0 && c.ofTable || owner > 0 && (c.ofSeats || !c.ofTable)) {
				moves = append(moves, game.Count(c.name, owner, c.start))
			}
		}
	}
	return stepIfAny(stepCounters, moves)
}

// emptied is those of some seats that have nothing left of what out names.
func (s *situation) emptied(among game.Seats) (seats game.Seats) {
	d := draftOf(s.v)
	for seat := range among.All() {
		if d.size(&s.state, game.Zone{Name: s.g.out.name, Owner: seat}) <= 0 {
			seats |= game.SeatsOf(seat)
		}
	}
	return seats
}

func sayOut(seat int) game.Move { return game.Say(fmt.Sprintf("seat %d is out", seat)) }

func (s *situation) dropOut() *game.Step {
	if s.g.out.name == "" || s.over() || !s.dealt && s.g.counterCalled(s.g.out.name) == nil {
		return nil
	}
	var moves []game.Move
	for seat := range s.emptied(s.live()).All() {
		moves = append(moves, sayOut(seat))
	}
	return stepIfAny(stepOut, moves)
}

func (s *situation) goOtherwise() *game.Step {
	if s.over() || s.current().conditions == nil || !s.beginning() || draftOf(s.v).holds(&s.state, s.current().conditions, choice{}) {
		return nil
	}
	return &game.Step{Name: stepOtherwise, Moves: []game.Move{game.Say("no " + s.current().name + " now")}}
}

// hideHands shuffles each hand from which its owner may now pick a card to go
// face down, if others have seen some of it and so could tell which card went.
func (s *situation) hideHands() *game.Step {
	if s.byLabels || s.over() {
		return nil
	}
	var moves []game.Move
	for i := range s.g.moves {
		m := &s.g.moves[i]
		if !slices.Contains(m.during, s.step) || !s.g.picksInSecret(m) {
			continue
		}
		for seat := range s.movers(m).All() {
			z := s.zones(m.pick.from, choice{me: s.actor(m, seat)})[0]
			cards, shuffle := s.v.Cards(z), game.Reshuffle(z, z)
			if z.Owner == seat && len(cards) > m.pick.pickMin && s.v.Table().Traceable(z) &&
				!slices.ContainsFunc(cards, func(c game.Card) bool { return !c.SeenBy.Has(seat) }) &&
				!slices.ContainsFunc(moves, shuffle.Equal) && s.targets(i, seat) != 0 {
				moves = append(moves, shuffle)
			}
		}
	}
	return stepIfAny(stepHide, moves[:min(len(moves), game.MaxStocksPerAction)])
}

// picksInSecret reports whether a move picks cards to go face down, out of a
// zone that the file deals to for its owner's eyes. Any other zone lies open on purpose.
func (g *Game) picksInSecret(m *move) bool {
	return m.pick.to.name != "" && m.pick.show != roleAll && slices.Contains(g.secretZones, m.pick.from.name) && m.pick.from.owner != ""
}

func (s *situation) lookAgain() *game.Step {
	var moves []game.Move
	for _, z := range s.unseen {
		if cards := game.IDs(s.v.Cards(z)); len(cards) > 0 && !s.over() {
			moves = append(moves, game.Reveal(game.SeatsOf(z.Owner), cards...))
		}
	}
	return stepIfAny(stepLook, moves)
}
