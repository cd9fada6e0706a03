package auditcmd_test

import (
	"bytes"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/croupier/croupier/internal/audit/audittest"
	"github.com/croupier/croupier/internal/games/poker"
	"github.com/croupier/croupier/internal/games/riichi"
	"github.com/croupier/croupier/internal/sim/memnet"
	"github.com/croupier/croupier/peer/game"
)

// An evening is a table of bots that stop once the cards of a hand are dealt.
type evening struct {
	*audittest.RecordedTable
	stopAt int
}

func newEvening(t *testing.T, c memnet.Config) *evening {
	e, play := &evening{stopAt: 1}, c.Play
	c.Stays, c.Play = true, func(n *memnet.Node, v *game.View) {
		if v.Hand < e.stopAt || !v.InPlay() {
			play(n, v)
		}
	}
	e.RecordedTable = audittest.Sit(t, c)
	return e
}

func (e *evening) playUpTo(hand int) {
	e.stopAt = hand
	for _, n := range e.Nodes() {
		if n.Running() {
			e.Play(n, n.View())
			n.Apply()
		}
	}
	e.Run()
}

func TestPHHNamesThePlayersOfEachHand(t *testing.T) {
	table := newEvening(t, audittest.Bots(t, poker.Holdem, 3, 4, nil))
	table.Must(2, game.Join(table.Newcomer()))
	table.Welcome(table.Node(2))
	table.Run()
	table.Drop(1)
	table.playUpTo(3)
	table.Must(3, game.Leave())
	table.playUpTo(5)

	p := playerOf(t, table.RecordedTable, 4)
	var out, errs bytes.Buffer
	execute(p.dir, nil, &out, &errs, "audit", "--phh", "-", "--mine", p.transcript)
	got := regexp.MustCompile(`(?m)^(hand|players) = .*`).FindAllString(out.String(), -1)
	if !slices.Equal(got, []string{"hand = 2", "players = ['seat3', 'seat4', 'seat2']", "hand = 4", "players = ['seat4', 'seat2']"}) {
		t.Errorf("the hands are:\n%s", &out)
	}
	for _, want := range []string{"hand 1 is left out: a player went", "hand 3 is left out: a player went", "Play went on without seat1 in hand 1"} {
		if !strings.Contains(errs.String(), want) {
			t.Errorf("the audit does not say %q:\n%s", want, &errs)
		}
	}
	if text := p.audit(3, "--hand", "1"); strings.Count(text, "shuffled afresh") != 1 {
		t.Errorf("the one shuffle after the drop is not told once:\n%s", text)
	}
	if text := p.audit(3, "--json"); !strings.Contains(text, `"dropped":[1],"unsigned":[1],"left":false,"attendance":[{"kind":"joined","seats":[4]`) {
		t.Errorf("the JSON is:\n%s", text)
	}
}

func TestAVoidedHandIsMarkedInEveryForm(t *testing.T) {
	table := newEvening(t, audittest.Bots(t, riichi.Rulebook, 4, 0, game.Options{"window": "0"}))
	table.Drop(3)
	table.Node(3).Start()
	table.Must(3, game.SitIn())
	table.playUpTo(2)
	table.Close()

	p := playerOf(t, table.RecordedTable, 1)
	if text := p.audit(0); strings.Count(text, "voided") != 1 || !strings.Contains(text, "Hand 1, dealt fairly, but voided") {
		t.Errorf("the audit says:\n%s", text)
	}
	type marks []struct{ Voided bool }
	var got struct{ Results, Retold, Attendance marks }
	want := marks{{true}, {false}}
	err := json.Unmarshal([]byte(p.audit(0, "--json", "--hand", "all")), &got)
	if err != nil || !slices.Equal(got.Results, want) || !slices.Equal(got.Retold, want) || !slices.Equal(got.Attendance, want) {
		t.Errorf("the JSON has %+v (error: %v)", got, err)
	}
	events := p.audit(0, "--mjai", "-")
	if !strings.Contains(events, `"names":["seat1","seat2","seat3","seat4"]`) || strings.Count(events, `"kyoku":1,"honba":0`) != 2 {
		t.Errorf("the hand is not dealt again to the same players:\n%s", events)
	}
}
