package poker_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/croupier/croupier/internal/games/chips"
	"github.com/croupier/croupier/internal/games/chips/chipstest"
	"github.com/croupier/croupier/internal/games/gametest"
	"github.com/croupier/croupier/internal/games/poker"
	"github.com/croupier/croupier/peer/game"
)

func TestTheBigBlindGoesRoundWhoeverComesOrGoes(t *testing.T) {
	deals := 0
	for seed := range uint64(30) {
		dice := rand.New(rand.NewPCG(seed, 1))
		table := chipstest.New(t, books[seed%3], 2+dice.IntN(4), "stack=60", game.Sealed, seed)
		last := 0
		for range 200 {
			var err error
			before, step := len(table.History), table.View(0).Step
			if stuck := table.ShortHanded() || step == nil && !table.View(0).InPlay(); stuck || dice.IntN(4) == 0 {
				err = table.ComeOrGo(dice)
			} else {
				err = table.Advance(gametest.Random(dice))
			}
			if err != nil {
				t.Fatalf("seed %d: %v", seed, err)
			} else if table.Closed() {
				break
			}
			for _, e := range table.History[before:] {
				if e.Action.Command == nil || e.Action.Command.Name != poker.StepDeal {
					continue
				}
				dealt, big := dealtIn(e)
				if want := chips.LeftOf(last, dealt)[0]; last != 0 && big != want {
					t.Fatalf("seed %d, hand %d of seats %v: the big blind went from seat %d to %d, not %d", seed, e.Hand, dealt.List(), last, big, want)
				}
				last, deals = big, deals+1
			}
		}
	}
	if deals < 200 {
		t.Errorf("only %d hands were dealt", deals)
	}
}

// dealtIn is who got cards in a deal, and who was said to post the big blind.
func dealtIn(e game.Entry) (seats game.Seats, big int) {
	for _, c := range e.Cards {
		seats |= game.SeatsOf(c.To.Owner)
	}
	for seat := range seats.All() {
		if strings.Contains(strings.Join(e.Told, "\n"), gametest.Player(seat).Name+" posts the big blind") {
			big = seat
		}
	}
	return seats, big
}
