package gamefile

import (
	"slices"

	"github.com/croupier/croupier/peer/game"
)

// sizesLike is the numbers of players, around one, that have the same decks. The terms hold no others.
func (g *Game) sizesLike(players int) (fewest, most int) {
	same := func(n int) bool {
		return n >= g.MinPlayers && n <= g.MaxPlayers && !slices.ContainsFunc(g.decks, func(d deck) bool { return d.serves(n) != d.serves(players) })
	}
	for fewest = players; same(fewest - 1); {
		fewest--
	}
	for most = players; same(most + 1); {
		most++
	}
	return fewest, most
}

// rosterBefore is who played before some entries, given who played after them.
func rosterBefore(log []game.Entry, roster game.Seats) game.Seats {
	for i := range slices.Backward(log) {
		roster = roster&^log[i].Seated | log[i].Unseated
	}
	return roster
}

func aboutSeats(e *game.Entry) bool {
	return e.Action.Command == nil && len(e.Action.Moves) == 1 && e.Action.Moves[0].Kind >= game.KindSitOut
}

// applySeating follows an entry by which seats come or go. out is those that have gone from this hand.
func (s *state) applySeating(e *game.Entry, out game.Seats) {
	if e.Action.Proposer == 0 {
		s.planned++
	}
	if e.Action.Moves[0].Kind == game.KindLeave {
		s.folded |= game.SeatsOf(e.Action.Proposer) & out
	}
	switch roster := s.roster&^e.Unseated | e.Seated; {
	case s.touched:
		// The dealer and the partners stay as they were.
		s.folded |= e.Unseated
	case roster == s.roster:
	case s.counted && !s.stocked:
		// To begin again would take the antes twice.
		s.roster, s.folded, s.loggedDealer = roster, s.folded&^e.Seated, dealerByNumber(roster, s.hand)
		if !roster.Has(s.dealer) {
			s.dealer = nextAfter(s.dealer, roster).First()
		}
		if !roster.Has(s.turn) {
			s.turn = nextAfter(s.turn, roster).First()
		}
	default:
		// The stocks that were shuffled for the old roster are gone.
		s.beginAgain(roster, dealerAfter(s.lastDealer, roster, s.hand))
		s.folded &^= e.Seated
	}
	if s.planned+s.moved > 0 || s.folded != 0 {
		s.settle()
	}
}

func (s *state) beginAgain(roster game.Seats, dealer int) {
	fresh := s.g.begin(s.deckSize, roster, s.hand, dealer)
	fresh.planned, fresh.folded, fresh.lastDealer = s.planned, s.folded, s.lastDealer
	*s = fresh
}

// note keeps what applySeating needs to know of an entry.
func (s *state) note(e *game.Entry) {
	s.touched = s.touched || len(e.Cards) > 0
	if e.Action.Proposer == 0 && (e.Action.Label == StepShuffle || e.Action.Label == stepCounters) {
		return
	}
	for _, m := range e.Action.Moves {
		s.counted, s.stocked = s.counted || m.Kind == game.KindCount, s.stocked || m.Kind == game.KindShuffle
	}
}

// sinceReseating is the hand's log from the last change of roster on.
func sinceReseating(log []game.Entry) []game.Entry {
	for i := range slices.Backward(log) {
		if log[i].Seated|log[i].Unseated != 0 {
			return log[i:]
		}
	}
	return log
}

// shortHanded reports whether a hand cannot begin until somebody sits in.
func (s *situation) shortHanded() bool {
	if s.touched || s.moved > 0 {
		return false
	}
	return s.roster.Count() < s.v.Terms.FewestPlayers() || s.funded(s.roster) < 2 && !s.decided()
}

// judgeForLeaver votes for a player who has left the hand, and is not there to be asked. It keeps their cards hidden.
func judgeForLeaver(v *game.View, a game.Action) (game.Decision, string) {
	mine := func(c game.Card) bool { return c.SeenBy.Has(v.Me) && c.SeenBy != v.Seats() }
	for _, m := range a.Moves {
		cards := slices.Clone(v.Cards(m.Pile))
		for _, id := range m.Cards {
			card, _, _ := v.Find(id)
			cards = append(cards, card)
		}
		if slices.ContainsFunc(cards, mine) {
			return game.Refuse, "you have left, and your cards stay where they lie"
		}
	}
	return game.Allow, ""
}
