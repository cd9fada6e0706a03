package gamefile

import (
	"fmt"
	"strings"

	"github.com/croupier/croupier/peer/game"
)

// Board tells where the view's hand stands. Its Phase is the step that is due
// or under way, and empty in a game with no plan.
func (g *Game) Board(v *game.View) game.Board {
	if len(v.Players) == 0 {
		return game.Board{}
	}
	s := g.situationOf(v)
	board := game.Board{Phase: s.phase(), Dealer: s.dealer, Out: v.Seats() &^ s.live()}
	if s.open() {
		board.Turn = s.expected()
	}
	for i, title := range g.titles {
		var names []string
		for seat := range s.titles[i].All() {
			names = append(names, v.Players[seat-1].Name)
		}
		if names != nil {
			board.Facts = append(board.Facts, game.Fact{Name: string(title), Text: strings.Join(names, ", ")})
		}
	}
	if s.bid.move != nil {
		board.Facts = append(board.Facts, game.Fact{Name: s.bid.move.name, Seat: s.bid.seat, Text: s.bid.String()})
	}
	return board
}

func (s *state) phase() string {
	switch {
	case len(s.g.steps) == 0:
		return ""
	case s.over():
		return StepEnd
	}
	return s.current().name
}

func (b bid) String() string {
	var parts []string
	if b.move.number != nil {
		parts = append(parts, fmt.Sprint(b.number))
	}
	if b.move.words != nil {
		parts = append(parts, b.move.words[b.word])
	}
	return strings.Join(parts, " ")
}
