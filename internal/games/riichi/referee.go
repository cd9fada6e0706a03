package riichi

import (
	"time"

	"github.com/croupier/croupier/peer/game"
)

// A Referee plays a Game with a table's cards. Do checks what is public and
// turns tiles up; See then gives their faces to the Game.
type Referee struct {
	Game Game

	Drawn, Offered game.CardID
	Answers        [Players]*game.Command   `json:",omitzero"` // to the offered tile, or to the wall's end
	Unjudged       []game.Command           `json:",omitzero"` // between Do and See
	Melds          [Players][][]game.CardID `json:",omitzero"`
	RiichiAt       [Players]int             `json:",omitzero"` // the place in the river
	Indicators     int                      `json:",omitzero"` // that have been told

	Settled [Players]int // the scores after the last finished hand
	Payouts []Payout     `json:",omitzero"`
	Result  []string     `json:",omitzero"`
	Last    bool         `json:",omitzero"` // the hand that has ended was the game's last

	window time.Duration
}

// A Payout is what one win, or an exhaustive draw, moved.
type Payout struct {
	Winner   int // unused for a draw
	Payments [Players]int
}

// The steps.
const (
	stepShuffle  = "shuffle"
	stepDeal     = "deal"
	stepDraw     = "draw"
	stepNextHand = "next hand"
	stepEndGame  = "end game"
)

var allSeats = game.AllSeats(Players)

// Due names the next step that no player's command makes.
func (r *Referee) Due(t *game.Table) (string, game.Seats) {
	switch phase := r.Game.Play.Phase; {
	case phase == Drawing:
		return stepDraw, 0
	case phase == Ended && r.Last:
		return stepEndGame, 0
	case phase == Ended:
		return stepNextHand, allSeats
	case phase != Undealt || t.Roster&allSeats != allSeats:
		return "", 0
	case len(t.Cards(wallZone)) == 0:
		return stepShuffle, 0
	}
	return stepDeal, 0
}

func (r *Referee) step(t *game.Table, name string) error {
	switch name {
	case stepEndGame:
		t.Add(game.CloseTable())
	case stepNextHand:
		r.Game.Next()
		*r = Referee{Game: r.Game, Settled: r.Settled, window: r.window}
		t.EndHand()
		fallthrough
	case stepShuffle:
		t.Add(game.Shuffle(deckName, wallZone))
	case stepDeal:
		r.deal(t)
		fallthrough
	case stepDraw:
		return r.draw(t)
	}
	return nil
}

func (r *Referee) deal(t *game.Table) {
	g := &r.Game
	g.Deal()
	for i := range Players {
		seat := (g.Dealer() + i) % Players
		t.Deal(wallZone, handZone(seat), dealtTiles, game.SeatsOf(seat+1))
	}
	t.Deal(wallZone, deadWallZone, deadWallTiles, 0)
	t.Tell("%s, %d honba: %s deals.", g.roundName(), g.Honba, t.Name(g.Dealer()+1))
}

func (r *Referee) draw(t *game.Table) error {
	p, from := &r.Game.Play, wallZone
	turnUp(t, doraZone, p.Indicators)
	if p.Replacement {
		from = deadWallZone
	}
	for _, id := range t.Deal(from, handZone(p.Turn), 1, game.SeatsOf(p.Turn+1)) {
		r.Drawn = id
	}
	if wall := t.Cards(wallZone); p.Replacement && len(wall) > 0 {
		t.Add(game.PutUnder(deadWallZone, wall[0].ID))
	}
	return r.Game.Draw(p.Turn)
}

// Leave voids the hand. A player who goes forfeits a riichi stick.
func (r *Referee) Leave(t *game.Table, seats game.Seats, _ bool) {
	if phase := r.Game.Play.Phase; phase != Undealt && r.Result == nil && seats&allSeats != 0 {
		r.void(t, seats, "a player is gone")
	}
}

func (r *Referee) void(t *game.Table, forfeit game.Seats, why string) {
	r.Game.void(func(seat int) bool { return forfeit.Has(seat + 1) })
	r.finish(t, "The hand is void: "+why+".")
}
