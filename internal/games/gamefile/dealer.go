package gamefile

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/croupier/croupier/peer/game"
)

// The deal passes to the next seat of the roster after the last dealer. A View
// holds only two hands, so each hand's own log has to tell who dealt it: the
// seat that a step names, or else the one that the hand's number gives.

// dealerByNumber is the dealer at a table where nobody has come or gone.
func dealerByNumber(roster game.Seats, hand int) int { return roster.List()[(hand-1)%roster.Count()] }

func sayDeals(seat int) game.Move { return game.Say(fmt.Sprintf("seat %d deals", seat)) }

// nameDealer is due while the log would give another dealer.
func (s *situation) nameDealer() *game.Step {
	if s.dealer == s.loggedDealer {
		return nil
	}
	return &game.Step{Name: stepDealer, Moves: []game.Move{sayDeals(s.dealer)}}
}

// dealerNamed is the seat that an entry names as the dealer, or 0.
func dealerNamed(e *game.Entry) int {
	if e.Action.Proposer != 0 || e.Action.Label != stepDealer {
		return 0
	}
	for seat := 1; seat <= game.MaxSeats; seat++ {
		if slices.ContainsFunc(e.Action.Moves, sayDeals(seat).Equal) {
			return seat
		}
	}
	return 0
}

// applyDealer follows the step that names the dealer. It is news only to a node
// that has forgotten the last hand, because a drop took back the end of this one.
func (s *state) applyDealer(seat int) {
	if seat != s.dealer && !s.touched && !s.counted {
		s.beginAgain(s.roster, seat)
	}
	s.dealer, s.loggedDealer, s.planned = seat, seat, s.planned+1
}

// lastDealer is who dealt the hand before the view's, or 0 if the view does not tell.
func lastDealer(v *game.View) int {
	if len(v.LastLog) == 0 {
		return 0
	}
	roster, named, touched := rosterBefore(v.LastLog, rosterBefore(v.Log, v.Roster)), 0, false
	for i := range v.LastLog {
		e := &v.LastLog[i]
		named, touched = cmp.Or(dealerNamed(e), named), touched || len(e.Cards) > 0
		if e.Seated|e.Unseated != 0 && !touched && !e.EndsHand {
			roster, named = roster&^e.Unseated|e.Seated, 0
		}
	}
	return cmp.Or(named, dealerByNumber(roster, v.LastLog[0].Hand))
}

// dealerAfter is the dealer of a hand, given its lastDealer.
func dealerAfter(last int, roster game.Seats, hand int) int {
	if last == 0 {
		return dealerByNumber(roster, hand)
	}
	return nextAfter(last, roster).First()
}
