package evenings

import (
	"slices"

	"github.com/croupier/croupier/internal/games/poker"
	"github.com/croupier/croupier/internal/sim/memnet"
	"github.com/croupier/croupier/peer/game"
)

const mostSeats = 6

var (
	stock = game.Pile("stock")
	board = game.Pile("board")
	eight = game.Deck{Name: "eight", Cards: []string{"a", "b", "c", "d", "e", "f", "g", "h"}}
	// In high card only these seats ever show their cards.
	showers = game.SeatsOf(1, 3, 5)
)

// tableFor is mostly high card, whose small deck makes a seed cheap, and now and then hold'em.
func tableFor(seed uint64) memnet.Config {
	c := memnet.Config{Seed: seed, Seats: []int{3, 4, 3, 5}[seed%4], Stays: true}
	if seed%29 == 0 {
		c.Rulebook, c.Terms = poker.Holdem, must(poker.Holdem.Terms(c.Seats, nil))
		c.Rules = game.RulesFunc(func(_ *game.View, a game.Action) game.Decision { return consent(a) })
	} else {
		c.Rules, c.Terms = highCard{}, game.Terms{Game: "high card", Decks: []game.Deck{eight}, Folds: seed%7 != 0, Most: mostSeats}
	}
	return c
}

// consent is what honest players allow each other to propose.
func consent(a game.Action) game.Decision {
	if a.Command != nil || a.OnlySays() || a.ChangesSeats() || a.Equal(game.Action{Proposer: a.Proposer, Moves: []game.Move{game.CloseTable()}}) {
		return game.Allow
	}
	return game.Refuse
}

// highCard deals each seat a card, turns one up, deals one seat another, and has some show theirs.
type highCard struct{}

func (highCard) Judge(_ *game.View, a game.Action) (game.Decision, string) { return consent(a), "" }

func (highCard) Plan(v *game.View) *game.Step {
	did := func(label string) bool {
		return slices.ContainsFunc(v.Log, func(e game.Entry) bool { return e.Action.Label == label && e.Action.Proposer == 0 })
	}
	t, name, in := v.Table(), "end", v.Roster&^v.Out
	var needs game.Seats
	switch {
	case len(v.Stocks) == 0:
		name = "shuffle"
		t.Add(game.Shuffle(eight.Name, stock))
	case !did("deal"):
		name, needs = "deal", v.Roster
		for seat := range v.Roster.All() {
			t.Deal(stock, game.Hand(seat), 1, game.SeatsOf(seat))
		}
	case !did("flip"):
		name = "flip"
		t.Deal(stock, board, 1, t.Everyone())
	case !did("draw") && in != 0:
		name = "draw"
		seat := in.List()[v.Hand%in.Count()]
		t.Deal(stock, game.Hand(seat), 1, game.SeatsOf(seat))
	case !did("show") && in&showers != 0:
		name = "show"
		for seat := range (in & showers).All() {
			t.Add(game.Reveal(t.Everyone(), game.IDs(t.Cards(game.Hand(seat)))...))
		}
	default:
		t.EndHand()
		t.Add(game.Shuffle(eight.Name, stock))
	}
	return &game.Step{Name: name, Needs: needs, Moves: must(t.Action(name)).Moves}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
