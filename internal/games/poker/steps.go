package poker

import (
	"slices"

	"github.com/croupier/croupier/internal/games/chips"
	"github.com/croupier/croupier/internal/games/poker/betting"
	"github.com/croupier/croupier/peer/game"
)

func (r *referee) runStep(t *game.Table, step string) {
	switch step {
	case stepNext:
		r.Hand = handState{}
		t.EndHand()
		fallthrough
	case stepShuffle:
		if t.Roster.Count() >= game.MinSeats {
			t.Add(game.Shuffle(t.Terms.Decks[0].Name, stockZone))
		}
	case StepDeal:
		r.deal(t)
	case stepMix:
		seat := r.Hand.Queue[0]
		r.Hand.Mixed |= game.SeatsOf(seat)
		t.Reshuffle(game.Hand(seat), game.Hand(seat))
	case stepLook:
		seat := r.Hand.Queue[0]
		t.Add(game.Reveal(game.SeatsOf(seat), game.IDs(t.Cards(game.Hand(seat)))...))
	case stepShowdown:
		r.startShowdown(t)
	case stepClose:
		t.Add(game.CloseTable())
	default:
		r.dealStreet(t)
	}
}

// seatPlayers moves the big blind on, and lists who is dealt in from the left of the button.
// The button follows the big blind, so that no change of players makes anyone post it twice, or miss it.
func (r *referee) seatPlayers(t *game.Table) []int {
	funded := r.entrants(t)
	_, big := blindPlayers(funded.Count())
	r.Button = funded.First()
	if r.BigBlind != 0 {
		fromBig := chips.LeftOf(r.BigBlind, funded)
		r.Button = fromBig[len(fromBig)-1-big]
	}
	seats := chips.LeftOf(r.Button, funded)
	seats = slices.Delete(seats, min(len(seats), r.variant.maxPlayers)-1, len(seats)-1)
	r.BigBlind = seats[big]
	return seats
}

func (r *referee) deal(t *game.Table) {
	seats := r.seatPlayers(t)
	stacks := make([]int, len(seats))
	for i, seat := range seats {
		stacks[i] = r.Chips(seat)
		t.Deal(stockZone, game.Hand(seat), r.variant.holeCards, game.SeatsOf(seat))
	}
	stakes := r.stakes(t.Hand, len(seats))
	r.Hand = handState{Phase: wagering, Gone: r.Hand.Gone, Seats: seats, Betting: betting.Start(stakes, stacks)}

	t.Tell("%s has the button.", t.Name(r.Button))
	ante := stakes.Antes[0]
	if ante > 0 {
		t.Tell("Everyone antes %d.", ante)
	}
	post := func(player int, blind string) {
		if left := stacks[player] - ante; left > 0 {
			t.Tell("%s posts the %s blind, %d%s.", t.Name(seats[player]), blind, min(left, stakes.Blinds[player]), allIn(left <= stakes.Blinds[player]))
		}
	}
	small, big := blindPlayers(len(seats))
	post(small, "small")
	post(big, "big")
	r.moveOn(t)
}

func (r *referee) dealStreet(t *game.Table) {
	cards := 1
	if r.Hand.Betting.Round == 0 {
		cards = 3
	}
	t.Deal(stockZone, burnZone, 1, 0)
	t.Deal(stockZone, BoardZone, cards, t.Everyone())
	r.Hand.Betting.NextRound()
}

func muck(t *game.Table, seat int) {
	t.Add(game.Put(muckZone, game.IDs(t.Cards(game.Hand(seat)))...))
}
