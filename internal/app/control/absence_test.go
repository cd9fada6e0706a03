package control

import (
	"strings"
	"testing"

	"github.com/croupier/croupier/peer/game"
)

func TestAnAbsenceSaysWhetherTheNodeIsNeeded(t *testing.T) {
	me, others := game.SeatsOf(1), game.SeatsOf(2, 3)
	for want, c := range map[string]struct {
		game.Attendance
		ranOut bool
	}{
		"the table still needs you":      {game.Attendance{Roster: me | others, Resting: me}, false},
		"your node makes your moves":     {game.Attendance{Roster: me | others, Resting: me}, true},
		"since your time ran out":        {game.Attendance{Roster: others}, true},
		"Nobody waits for you":           {game.Attendance{Roster: others, Leaving: me}, true},
		"your node keeps the table open": {game.Attendance{Roster: me}, false},
	} {
		v := &game.View{Me: 1, Phase: game.Playing, Attendance: c.Attendance}
		if got := absence(v, c.ranOut); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
