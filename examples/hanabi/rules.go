package main

import (
	"slices"

	"github.com/croupier/croupier/peer/game"
)

// rules vote for this seat's node, which never has to ask its player.
type rules struct{}

// Plan shuffles, deals and ends the game. No step waits for anyone to say next.
func (rules) Plan(v *game.View) *game.Step {
	switch {
	case len(v.Stocks) == 0:
		return &game.Step{Name: "shuffle", Moves: []game.Move{game.Shuffle(deck().Name, stock)}}
	case !v.InPlay():
		return &game.Step{Name: "deal", Moves: deal(v)}
	case replay(v.Log).over(len(v.Players)):
		return &game.Step{Name: "end", Moves: []game.Move{game.EndHand(v.StockNumbers()...)}}
	}
	return nil
}

func deal(v *game.View) (moves []game.Move) {
	size := 5
	if len(v.Players) > 3 {
		size = 4
	}
	cards, _ := v.Top(stock, size*len(v.Players)) // a fresh stock has enough
	for seat := range v.Seats().All() {
		moves = append(moves, give(v, seat, cards[(seat-1)*size:seat*size]...)...)
	}
	return moves
}

// give deals cards that everyone but their holder sees.
func give(v *game.View, seat int, cards ...game.CardID) []game.Move {
	return []game.Move{game.Put(game.Hand(seat), cards...), game.Reveal(v.Seats().Without(seat), cards...)}
}

// Judge allows an action only if it is, move for move, one that the game has.
// The label proves nothing: the proposer picks it.
func (rules) Judge(v *game.View, a game.Action) (game.Decision, string) {
	s := replay(v.Log)
	if !v.InPlay() || s.over(len(v.Players)) || a.Proposer != s.turn(len(v.Players)) {
		return game.Refuse, "it is not that player's turn"
	}
	legal := cardActions(v, s, a.Proposer)
	if c := readClue(a.Moves[0].Text); s.tokens > 0 && len(c.cards) > 0 && v.Seats().Without(a.Proposer).Has(c.seat) {
		// This seat cannot see its own cards, so it leaves a clue about them to
		// the others: one honest vote against a lie is enough.
		if c.seat != v.Me {
			c = clueFor(v, c.seat, c.word)
		}
		legal = append(legal, c.action())
	}
	if slices.ContainsFunc(legal, func(l game.Action) bool {
		return l.Label == a.Label && slices.EqualFunc(l.Moves, a.Moves, game.Move.Equal)
	}) {
		return game.Allow, ""
	}
	return game.Refuse, "that is not a true clue, a play or a discard"
}

func cardActions(v *game.View, s state, seat int) (actions []game.Action) {
	for _, card := range v.Cards(game.Hand(seat)) {
		actions = append(actions, use(v, "play", seat, card.ID))
		if s.tokens < maxTokens {
			actions = append(actions, use(v, "discard", seat, card.ID))
		}
	}
	return actions
}

// use plays or discards a card face up, and draws another if there is one.
func use(v *game.View, label string, seat int, card game.CardID) game.Action {
	moves := []game.Move{game.Put(game.Pile(label), card), game.Reveal(v.Seats(), card)}
	if top, err := v.Top(stock, 1); err == nil {
		moves = append(moves, give(v, seat, top...)...)
	}
	return game.NewAction(label, moves...)
}

// clueFor is the true clue about another seat's hand.
func clueFor(v *game.View, seat int, word string) clue {
	c := clue{seat: seat, word: word}
	for _, card := range v.Cards(game.Hand(seat)) {
		if is(card, word) {
			c.cards = append(c.cards, card.ID.String())
		}
	}
	return c
}

func (c clue) action() game.Action { return game.NewAction("clue", game.Say(c.String())) }
