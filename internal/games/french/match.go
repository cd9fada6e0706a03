package french

import (
	"slices"

	"github.com/croupier/croupier/peer/game"
)

// Stock is the zone that the deck is shuffled into.
var Stock = game.Pile("stock")

// The steps of every Match. The game carries out StepDeal, and clears its hand at StepNextHand.
const (
	StepShuffle  = "shuffle"
	StepDeal     = "deal"
	StepNextHand = "next hand"
	StepClose    = "close"
)

// A Stage is how far a hand has come.
type Stage string

// The stages.
const (
	Undealt  Stage = "dealing"
	InPlay   Stage = "playing"
	Scored   Stage = "hand over"
	Void     Stage = "void"
	GameOver Stage = "game over"
)

// A Match is a round of hands among the seats that began it. Any later seat only watches.
type Match struct {
	Stage  Stage
	Dealer int
	Scores []int
	Result []string
	Mixes  []int // how often each hand has been shuffled since the deal
}

// NewMatch has the last seat deal first.
func NewMatch(seats int) Match {
	return Match{Stage: Undealt, Dealer: seats, Scores: make([]int, seats), Mixes: make([]int, seats)}
}

// Seats is who plays.
func (m *Match) Seats() game.Seats { return game.AllSeats(len(m.Scores)) }

// Left is the seat that plays after another.
func (m *Match) Left(seat int) int { return seat%len(m.Scores) + 1 }

func (m *Match) allPresent(t *game.Table) bool { return m.Seats()&^t.Roster == 0 }

// Due is the step that is due between hands.
func (m *Match) Due(t *game.Table) (string, game.Seats) {
	switch {
	case m.Stage == GameOver:
		return StepClose, 0
	case m.Stage == Scored || m.Stage == Void:
		return StepNextHand, m.Seats()
	case m.Stage == InPlay || !m.allPresent(t):
		return "", 0
	case len(t.Cards(Stock)) == 0:
		return StepShuffle, 0
	}
	return StepDeal, 0
}

// Step carries out StepShuffle, StepNextHand or StepClose.
func (m *Match) Step(t *game.Table, step string) {
	switch step {
	case StepClose:
		t.Add(game.CloseTable())
		return
	case StepNextHand:
		t.EndHand()
		if m.Stage == Scored {
			m.Dealer = m.Left(m.Dealer)
		}
		m.Stage, m.Result = Undealt, nil
		clear(m.Mixes)
	}
	if m.allPresent(t) {
		t.Add(game.Shuffle(t.Terms.Decks[0].Name, Stock))
	}
}

// Deal gives each seat n cards, starting at the dealer's left.
func (m *Match) Deal(t *game.Table, n int) {
	m.Stage = InPlay
	seat := m.Dealer
	for range m.Scores {
		seat = m.Left(seat)
		t.Deal(Stock, game.Hand(seat), n, game.SeatsOf(seat))
	}
	t.Tell("%s deals.", t.Name(m.Dealer))
}

// Conclude moves to a stage after play, and adds sentences to the hand's result.
func (m *Match) Conclude(t *game.Table, stage Stage, lines ...string) {
	m.Stage, m.Result = stage, append(m.Result, lines...)
	for _, line := range lines {
		t.Tell("%s", line)
	}
}

// Win ends the game in favour of the seats that have a score.
func (m *Match) Win(t *game.Table, score int, unit string) {
	var winners game.Seats
	for i, s := range m.Scores {
		if s == score {
			winners |= game.SeatsOf(i + 1)
		}
	}
	verb := " wins"
	if winners.Count() > 1 {
		verb = " share"
	}
	m.Conclude(t, GameOver, Names(t, winners)+verb+" the game with "+Counted(score, unit)+".")
}

// Leave voids a hand in play that loses a player. The same seat deals again.
func (m *Match) Leave(t *game.Table, seats game.Seats, void bool) {
	if m.Stage == InPlay && (void || seats&m.Seats() != 0) {
		m.Conclude(t, Void, "The hand is void, since a player is gone. The scores stand.")
	}
}

// Board is the part of the board that every game has.
func (m *Match) Board(t *game.Table) game.Board {
	b := game.Board{
		Phase: string(m.Stage), Dealer: m.Dealer, Out: t.Everyone() &^ (m.Seats() & t.Roster),
		Scores: make([]int, len(t.Players)), Result: slices.Clone(m.Result),
	}
	copy(b.Scores, m.Scores)
	if m.Stage == Undealt && !m.allPresent(t) {
		b.Phase = "waiting for players"
		b.Facts = []game.Fact{{Name: "waiting for", Text: Names(t, m.Seats()&^t.Roster)}}
	}
	return b
}
