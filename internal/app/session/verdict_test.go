package session

import (
	"strings"
	"testing"

	"github.com/croupier/croupier/peer/game"
)

func TestAVerdictIsToldAgainOnlyIfItChanged(t *testing.T) {
	end := &game.View{Result: &game.Result{Verdict: game.Clean, Left: true}}
	for first, want := range map[game.Verdict]bool{game.Clean: false, game.Incomplete: true} {
		events := func(yield func(game.Event, error) bool) { yield(game.Event{Result: &game.Result{Verdict: first}}, nil) }
		if got := strings.Join(changedVerdict(events, end), " "); strings.Contains(got, "Verdict: clean") != want {
			t.Errorf("after %s: %q", first, got)
		}
	}
}
