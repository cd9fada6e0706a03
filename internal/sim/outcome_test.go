package sim

import (
	"slices"
	"testing"

	"github.com/croupier/croupier/peer/game"
)

func TestNoDisagreementIsHidden(t *testing.T) {
	clean, incomplete := &game.Result{Verdict: game.Clean}, &game.Result{Verdict: game.Incomplete}
	convicts := func(seat int) *game.Result {
		return &game.Result{Verdict: game.Cheated, Faults: []game.Fault{{Seat: seat}}}
	}
	for _, test := range []struct {
		first, second *game.Result
		verdict       game.Verdict
		convicted     game.Seats
		problems      []string
	}{
		{clean, clean, game.Clean, 0, nil},
		{convicts(3), convicts(3), game.Cheated, game.SeatsOf(3), nil},
		{clean, incomplete, game.Incomplete, 0, []string{"first says clean, but second says incomplete"}},
		{incomplete, clean, game.Incomplete, 0, []string{"first says incomplete, but second says clean"}},
		{clean, convicts(3), game.Cheated, game.SeatsOf(3), []string{"first says clean, but second says cheated by cy"}},
		{convicts(3), convicts(1), game.Cheated, game.SeatsOf(1, 3), []string{
			"first says cheated by cy, but second says cheated by ann", "second convicts ann, who did not cheat",
		}},
	} {
		o := &Outcome{Players: []game.Player{{Name: "ann"}, {Name: "bob"}, {Name: "cy"}}, Honest: game.SeatsOf(1, 2)}
		o.hear("first", test.first)
		o.hear("second", test.second)
		if o.Result.Verdict != test.verdict || o.Result.Convicted() != test.convicted || !slices.Equal(o.Problems, test.problems) {
			t.Errorf("%+v and %+v gave %+v with the problems %q", test.first, test.second, o.Result, o.Problems)
		}
	}
}
