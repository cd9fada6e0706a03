package game_test

import (
	"fmt"

	"github.com/croupier/croupier/peer/game"
)

// These rules let a player move their own cards, and ask about anything else.
func ExampleRulesFunc() {
	rules := game.RulesFunc(func(v *game.View, a game.Action) game.Decision {
		for _, move := range a.Moves {
			if move.Kind != game.KindMove {
				return game.Ask
			}
			for _, card := range move.Cards {
				if _, zone, _ := v.Find(card); zone != game.Hand(a.Proposer) {
					return game.Ask
				}
			}
		}
		return game.Allow
	})

	card := game.CardID{Stock: 0, Position: 7}
	view := &game.View{Zones: []game.Stack{{Zone: game.Hand(2), Cards: []game.Card{{ID: card}}}}}
	for seat := 1; seat <= 2; seat++ {
		decision, _ := rules.Judge(view, game.Action{Proposer: seat, Moves: []game.Move{game.Put(game.Pile("discard"), card)}})
		fmt.Printf("seat %d needs no asking: %v\n", seat, decision == game.Allow)
	}
	// Output:
	// seat 1 needs no asking: false
	// seat 2 needs no asking: true
}
