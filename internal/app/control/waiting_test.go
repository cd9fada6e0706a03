package control

import (
	"testing"

	"github.com/croupier/croupier/peer/game"
)

func TestAShortTableAsksOnlyForWhatWillWork(t *testing.T) {
	players := []game.Player{{Name: "ann"}, {Name: "bob"}, {Name: "cy"}}
	for want, c := range map[string]struct{ fewest, most, playing int }{
		"Waiting for cy to sit in: the game needs 3 players.":                            {3, 3, 2},
		"Waiting for cy to sit in, or for a newcomer: the game needs 3 players.":         {3, 4, 2},
		"Waiting for bob and cy to sit in: the game needs 3 players.":                    {3, 4, 1},
		"Waiting for bob and cy, or any 1 of them, to sit in: the game needs 2 players.": {2, 9, 1},
	} {
		v := &game.View{Me: 1, Phase: game.Playing, Players: players, Terms: &game.Terms{Fewest: c.fewest, Most: c.most}}
		v.Roster = game.AllSeats(c.playing)
		if got := waiting(v, game.Board{}).GetText(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
