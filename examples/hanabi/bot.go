package main

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/croupier/croupier/peer"
	"github.com/croupier/croupier/peer/game"
)

// playSeat takes this seat's turns until the table closes.
func playSeat(ctx context.Context, n *peer.Node) error {
	for {
		v, err := n.Wait(ctx, myTurn)
		if err == nil {
			_, err = n.Propose(ctx, v, choose(v))
		}
		if errors.Is(err, game.ErrClosed) {
			return nil
		} else if err != nil && !errors.Is(err, game.ErrConflict) {
			return err
		}
	}
}

func myTurn(v *game.View) bool {
	s := replay(v.Log)
	return v.Phase == game.Playing && v.InPlay() && !s.over(len(v.Players)) && s.turn(len(v.Players)) == v.Me
}

// choose follows one convention: the newest card that a clue points at is to be played.
func choose(v *game.View) game.Action {
	s := replay(v.Log)
	hand := v.Cards(game.Hand(v.Me))
	if i := slices.IndexFunc(hand, s.marked); i >= 0 {
		return use(v, "play", v.Me, hand[i].ID)
	}
	var last clue
	for seat := range v.Seats().Without(v.Me).All() {
		for _, card := range v.Cards(game.Hand(seat)) {
			for word := range strings.FieldsSeq(card.Name) {
				last = clueFor(v, seat, word)
				if s.tokens > 0 && s.fits(card) && last.marks(card) && !s.promised(v, card.Name) {
					return last.action()
				}
			}
		}
	}
	if s.tokens == maxTokens { // the rules forbid a discard
		return last.action()
	}
	return use(v, "discard", v.Me, hand[0].ID)
}

func (c clue) marks(card game.Card) bool { return c.cards[len(c.cards)-1] == card.ID.String() }

func (s state) marked(card game.Card) bool {
	return slices.ContainsFunc(s.clues, func(c clue) bool { return c.marks(card) })
}

// promised reports whether someone is already due to play a card of this name.
func (s state) promised(v *game.View, name string) bool {
	for seat := range v.Seats().All() {
		if slices.ContainsFunc(v.Cards(game.Hand(seat)), func(c game.Card) bool { return c.Name == name && s.marked(c) }) {
			return true
		}
	}
	return false
}
