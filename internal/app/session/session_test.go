package session

import (
	"strings"
	"testing"

	"github.com/croupier/croupier/peer/game"
)

func TestListenFor(t *testing.T) {
	for addresses, want := range map[string]string{
		"":                          "127.0.0.1:0",
		"127.0.0.1:9":               "127.0.0.1:9",
		"[::1]:9":                   "[::1]:9",
		"Localhost:9":               "Localhost:9",
		"127.0.0.1:8 192.0.2.1:9":   ":9",
		"[2001:db8::1]:9 ann.lan:8": ":9",
	} {
		if got := listenFor(strings.Fields(addresses)); got != want {
			t.Errorf("%q: listens on %s, want %s", addresses, got, want)
		}
	}
}

func TestAPauseSaysWhetherTheOthersWait(t *testing.T) {
	me, others := game.SeatsOf(1), game.SeatsOf(2, 3)
	for want, a := range map[string]game.Attendance{
		"open, and the others wait": {Roster: me | others, Resting: me},
		"play on without you":       {Roster: others},
		"no verdict yet":            {Roster: me | others, Leaving: me},
	} {
		v := &game.View{Me: 1, Attendance: a}
		if v.Changeable = true; !strings.Contains(whilePaused(v), want) {
			t.Errorf("got %q, want %q", whilePaused(v), want)
		}
	}
}

func TestWhoAskedAgain(t *testing.T) {
	entry := func(label string, move game.Move) []game.Entry {
		return []game.Entry{{Action: game.Action{Label: label, Moves: []game.Move{move}, Proposer: 2}}}
	}
	most := game.AllSeats(game.MaxSeats).Without(2)
	if len(againLabel(most)) > game.MaxName {
		t.Errorf("%q is too long for a label", againLabel(most))
	}
	all := game.AllSeats(game.MaxSeats)
	for name, c := range map[string]struct {
		protocol int
		log      []game.Entry
		aborts   []game.Abort
		host     int
		asked    game.Seats
	}{
		"a close":         {2, entry("again", game.CloseForAnother(most)), nil, 2, most},
		"only a label":    {2, entry("again", game.CloseTable()), []game.Abort{{Seat: 1, Reason: "again"}}, 0, 0},
		"an abort":        {2, nil, []game.Abort{{Seat: 1}, {Seat: 3, Again: most}}, 3, most},
		"an old close":    {1, entry(againLabel(most), game.CloseTable()), nil, 2, game.SeatsOf(2)},
		"a plain close":   {1, entry("close", game.CloseTable()), nil, 0, 0},
		"only words":      {1, entry("again", game.Say("again")), nil, 0, 0},
		"a like reason":   {1, nil, []game.Abort{{Seat: 1, Reason: "again 3 aces"}}, 0, 0},
		"two aborts":      {1, nil, []game.Abort{{Seat: 3, Reason: "again"}, {Seat: 1, Reason: "again without 2 (while waiting for bob)"}}, 1, most},
		"close and abort": {1, entry("again", game.CloseTable()), []game.Abort{{Seat: 1, Reason: "again"}}, 2, all},
	} {
		end := &game.View{Protocol: c.protocol, Players: make([]game.Player, game.MaxSeats), LastLog: c.log, Result: &game.Result{Aborts: c.aborts}}
		if host, asked := whoAskedAgain(end); host != c.host || asked != c.asked {
			t.Errorf("%s: seat %d asks %v", name, host, asked)
		}
	}
}
