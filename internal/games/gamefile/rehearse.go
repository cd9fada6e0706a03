package gamefile

import (
	"fmt"
	"slices"

	"github.com/croupier/croupier/peer/game"
)

// A rehearsal deals one hand in which nobody folds or moves, to see that the
// deck suffices and that each action is within the table's limits.
type rehearsal struct {
	state
	*draft
	effort   int // cards and zones handled
	shuffles int
}

// mostEffort bounds the time that a file can take to check. Real games need a small part of it.
const mostEffort = 30_000

// ShufflesPerHand is how many stocks the steps of a hand make at the least, for a new deck each hand.
func (g *Game) ShufflesPerHand(players int) int {
	shuffles, _ := g.rehearse(players) // a stored file may fail it
	return max(1, shuffles)
}

// rehearse follows a loop made by then only once, as the players decide how long that lasts.
func (g *Game) rehearse(players int) (shuffles int, err error) {
	const longestHand = 2 * maxRepeat
	r := &rehearsal{state: g.begin(players, game.AllSeats(players), 1, 1), draft: draftOf(nil)}
	if r.deck != nil {
		r.draft.zones[Stock], r.shuffles = r.invent(r.deck.keep), 1
	}
	for _, c := range g.counters {
		for owner := range players + 1 {
			r.counters[game.Zone{Name: c.name, Owner: owner}] = c.start
		}
	}
	visited := map[int]bool{}
	for n := 0; !r.over(); n++ {
		index, this := r.step, r.current()
		if n == longestHand {
			return 0, errorAt(g.file, this.line, "the repeats make a hand of more than %d steps", longestHand)
		}
		if len(r.cards(Stock)) <= this.floor || !r.holds(&r.state, this.conditions, choice{}) {
			break
		}
		for i := 0; i < len(this.stages) && r.effort < mostEffort; i++ {
			if err := r.runStage(this.stages[i], n == 0); err != nil {
				return 0, err
			}
		}
		visited[index] = true
		laps := len(r.laps)
		if r.finishStep(); len(r.laps) > laps {
			clear(visited)
		} else if visited[r.step] {
			break
		}
	}
	return r.shuffles, nil
}

func (r *rehearsal) runStage(stage []transfer, first bool) error {
	r.moves, r.revealed = nil, map[game.CardID]bool{}
	for i, t := range stage {
		left, invented := len(r.cards(Stock)), r.invented
		r.lacking = nil
		for _, way := range r.routes(&t, choice{}) {
			r.effort += 1 + (len(r.cards(way.from))+len(r.cards(way.to)))/16
		}
		r.foresee(&r.state, stage[i:i+1], choice{})
		r.effort += r.invented - invented
		switch dice := r.invented - invented; {
		case t.verb == verbDeck:
			r.shuffles += len(r.routes(&t, choice{}))
		case t.verb == verbRoll && dice > maxDice:
			return errorAt(r.g.file, t.line, "with %d players this rolls %d dice, and the limit is %d", r.deckSize, dice, maxDice)
		case t.verb == verbRoll:
			r.shuffles += dice
		// After the first deal, what the players throw away may refill the stock.
		case slices.Contains(r.lacking, Stock) && r.deck != nil && (first || r.deck.refill == "" && t.refill == "") && !r.g.movesFillStock():
			return r.tooFew(&t, left)
		}
	}
	return r.checkSize()
}

func (g *Game) movesFillStock() bool {
	return slices.ContainsFunc(g.moves, func(m move) bool {
		return slices.ContainsFunc(m.transfers, func(t transfer) bool { return t.to == stockPlace && t.verb != verbShuffle })
	})
}

func (r *rehearsal) tooFew(t *transfer, left int) error {
	wanted := max(t.top.n, r.worth(t.fill, 1, choice{})) * len(r.routes(t, choice{}))
	lack := fmt.Sprintf("the deck of %d has only %d left", r.deck.keep, left)
	if r.deck.keep < len(r.deck.Cards) {
		lack = fmt.Sprintf("a stock kept at %d has only %d left", r.deck.keep, left)
	} else if left == r.deck.keep {
		lack = fmt.Sprintf("the deck has only %d", left)
	}
	if r.deckSize > r.g.MinPlayers {
		lack += fmt.Sprintf("; it will do for players = [%d, %d]", r.g.MinPlayers, r.deckSize-1)
	}
	return errorAt(r.g.file, t.line, "with %d players, step %q needs %s here, but %s", r.deckSize, r.current().name, cardCount(wanted, wanted), lack)
}

func (r *rehearsal) checkSize() error {
	named, most := 0, game.MaxCards
	if r.deck != nil {
		most = game.MaxTransfer / len(r.deck.Cards)
	}
	dealt := map[int]int{}
	for _, m := range r.moves {
		if named += len(m.Cards); m.Kind == game.KindReveal && m.To != game.AllSeats(r.deckSize) {
			dealt[m.To.First()] += len(m.Cards)
		}
		if named > game.MaxCardsPerAction || dealt[m.To.First()] > most {
			return errorAt(r.g.file, r.current().line, "step %q is too large for one action, which names at most %d cards and deals a seat at most %d; make two steps",
				r.current().name, game.MaxCardsPerAction, most)
		}
	}
	r.effort += named
	return nil
}
