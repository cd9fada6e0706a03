package layout

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/croupier/croupier/peer/game"
)

// Members is who belongs to the table, absent or not.
func (l *Layout) Members() game.Seats { return game.AllSeats(l.Seats) &^ l.Gone }

// Quorum reports whether some seats may go on without the rest of the roster.
func (l *Layout) Quorum(remaining game.Seats) bool {
	lacks := func(roster game.Seats) bool { return !remaining.Majority(roster) }
	return (remaining&(l.Roster|l.Prior())).Count() >= game.MinSeats && !lacks(l.Roster) && !slices.ContainsFunc(l.Earlier, lacks)
}

// Prior is the seats of the Earlier rosters.
func (l *Layout) Prior() (seats game.Seats) {
	for _, roster := range l.Earlier {
		seats |= roster
	}
	return seats
}

// setRoster keeps the old roster in mind: some of its seats may not have seen the change.
func (l *Layout) setRoster(roster game.Seats) {
	if roster != l.Roster {
		l.Roster, l.Earlier = roster, append(slices.Clip(l.Earlier), l.Roster)
	}
}

// seat carries out a move by which a seat comes or goes.
func (c *change) seat(m game.Move, proposer int) error {
	l, seat := c.After, game.SeatsOf(proposer)
	switch playing := l.Roster.Has(proposer); {
	case !c.Terms.Sealed():
		return fmt.Errorf("under the %s method the players stay the same until the table closes", c.Terms.Method)
	case m.Kind == game.KindJoin:
		return c.join(m.Player)
	case m.Kind == game.KindSitIn && (playing && !l.Resting.Has(proposer) || l.Returning.Has(proposer)):
		return errors.New("that seat is not sitting out")
	case m.Kind == game.KindSitIn && l.Gone.Has(proposer) && l.Members().Count() >= c.Terms.MostPlayers():
		return errors.New("the table is full")
	case m.Kind == game.KindSitIn:
		l.Resting, l.Leaving, l.Gone, l.Returning = l.Resting&^seat, l.Leaving&^seat, l.Gone&^seat, l.Returning|seat&^l.Roster
	case (l.Gone | l.Leaving).Has(proposer):
		return errors.New("that seat has left")
	case m.Kind == game.KindSitOut && l.Returning.Has(proposer):
		l.Returning &^= seat
	case m.Kind == game.KindSitOut && (!playing || l.Resting.Has(proposer)):
		return errors.New("that seat is sitting out already")
	case m.Kind == game.KindSitOut:
		l.Resting |= seat
	default:
		l.Leaving, l.Resting, l.Returning = l.Leaving|seat, l.Resting&^seat, l.Returning&^seat
		// With no referee and nobody left to play it, nothing else would end the hand.
		if playing && l.hasBegunFor(seat) {
			return c.takeOut(seat, c.Terms.Rules == 0 && l.Roster&^l.Out&^seat == 0)
		}
	}
	if l.Dealt {
		return nil
	}
	// Those who have moved already see the hand out, but keep nobody else waiting.
	resting, leaving := l.Resting&l.Acted, l.Leaving&l.Acted
	l.Resting, l.Leaving = l.Resting&^resting, l.Leaving&^leaving
	err := c.reseat()
	l.Resting, l.Leaving = resting, leaving
	return err
}

// hasBegunFor reports whether the hand is too far on for some seats to step out of it unnoticed.
func (l *Layout) hasBegunFor(seats game.Seats) bool { return l.Dealt || l.Acted&seats != 0 }

func (c *change) join(p game.Player) error {
	switch l := c.After; {
	case l.Seats >= game.MaxSeats:
		return fmt.Errorf("a table has at most %d seats, those who have left included", game.MaxSeats)
	case l.Members().Count() >= c.Terms.MostPlayers():
		return errors.New("the table is full")
	case !l.Roster.Majority(l.Members()):
		return errors.New("a newcomer needs the consent of most of the table, and too many are sitting out")
	}
	if err := game.CheckPlayers(append(slices.Clip(c.Players), p)); err != nil {
		return err
	}
	c.After.Seats, c.Joins = c.After.Seats+1, &p
	return nil
}

// takeOut takes seats out of the hand. A referee is told, and ends a void hand
// itself. With none, the hand ends here.
func (c *change) takeOut(seats game.Seats, void bool) error {
	l := c.After
	l.Out, c.TakesOut = l.Out|seats, seats
	if c.Voids = void || !c.Terms.Folds; !c.Voids || c.Terms.Rules != 0 {
		return nil
	}
	return c.retire(game.EndHand(slices.Sorted(maps.Keys(l.Stocks))...))
}

// reseat lets those who wait to come or go do so. Cards that were shuffled for another roster are thrown away.
func (c *change) reseat() error {
	l := c.After
	roster := l.Roster&^(l.Resting|l.Leaving) | l.Returning
	l.Gone, l.Resting, l.Leaving, l.Returning = l.Gone|l.Leaving, 0, 0, 0
	if l.Members().Count() < c.Terms.FewestPlayers() || roster == 0 && l.Roster&^l.Gone == 0 {
		return c.closeForLack()
	}
	if roster == 0 {
		// Somebody has to order the others' return.
		roster = game.SeatsOf((l.Roster &^ l.Gone).First())
	}
	l.setRoster(roster)
	return c.discardStale()
}

func (c *change) discardStale() error {
	l := c.After
	if p := l.Prepared; p != nil && p.Roster != l.Roster {
		l.Prepared, c.Forgets = nil, append(c.Forgets, p.Number)
	}
	if !l.isStale() {
		return nil
	}
	clear(l.Zones)
	for _, number := range slices.Sorted(maps.Keys(l.Stocks)) {
		if err := c.putAway(number); err != nil {
			return err
		}
	}
	return nil
}

// isStale reports whether any stock was shuffled for another roster.
func (l *Layout) isStale() bool {
	for _, s := range l.Stocks {
		if s.Roster != l.Roster {
			return true
		}
	}
	return false
}

// closeForLack closes a table that too few remain at, whether or not this action has ended a hand already.
func (c *change) closeForLack() error {
	c.After.Hand = c.before.Hand
	return c.retire(game.CloseTable())
}
