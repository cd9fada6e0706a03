package audit_test

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/croupier/croupier/internal/audit/audittest"
	"github.com/croupier/croupier/internal/games/gin"
	"github.com/croupier/croupier/internal/games/poker"
	"github.com/croupier/croupier/internal/protocol/machine"
	"github.com/croupier/croupier/internal/protocol/stored"
	"github.com/croupier/croupier/internal/sim/memnet"
	"github.com/croupier/croupier/internal/store/transcript"
	"github.com/croupier/croupier/peer/game"
)

func changing(t *testing.T, seats int, folds bool) *audittest.RecordedTable {
	c := audittest.Small(18, seats, game.Sealed)
	c.Stays, c.Terms.Folds = true, folds
	return audittest.Sit(t, c)
}

func dealTo(table *audittest.RecordedTable, seats ...int) {
	table.Shuffle(audittest.Stock)
	for _, seat := range seats {
		table.Must(1, table.Draw(audittest.Stock, game.Hand(seat), 1, game.SeatsOf(seat))...)
	}
}

func recalled(t *testing.T, n *memnet.Node, book *game.Rulebook) (list []game.Entry) {
	if err := machine.Recall(n.Records, n.Secrets, book, func(e game.Entry) error { list = append(list, e); return nil }); err != nil {
		t.Fatal(err)
	}
	return list
}

func TestAnEveningIsOneAudit(t *testing.T) {
	table := changing(t, 4, false)
	dealTo(table, 1, 2)
	table.Must(2, game.SitOut())
	table.EndHand()
	dealTo(table, 1, 3)
	beforeDrop := table.Export(3)
	table.Drop(3)
	table.Node(3).Start()
	table.Must(3, game.SitIn())
	table.Must(1, game.Join(table.Newcomer()))
	table.Welcome(table.Node(1))
	table.Run()
	table.Must(4, game.Leave())
	leaver := table.Export(4)
	dealTo(table, 3, 5)
	table.EndHand()
	open := table.Export(1)
	table.Close()

	const want = `Who came and went:
  seat2 sat out from hand 2 (action 4).
  Play went on without seat3 in hand 2 (action 8): dropped by seat1 and seat4. That made the hand void.
  seat3 sat in from hand 3 (action 9).
  seat5 joined in hand 3 (action 10).
  seat5 sat in from hand 3 (action 11).
  seat4 left in hand 3 (action 12).`
	first, newcomer := table.Export(1), table.Export(5)
	for _, set := range [][][]byte{{first}, {newcomer}, {table.Export(3)}, {beforeDrop, leaver, newcomer, first}} {
		f := expect(t, game.Clean, 0, set...)
		if got := strings.Join(f.AttendanceLines(), "\n"); got != want {
			t.Errorf("the attendance is:\n%s", got)
		}
		if h := f.hands[1]; !strings.Contains(h.Line(len(h.Entries)-1), "The hand is void.") {
			t.Errorf("hand 2 ends with %q", h.Line(len(h.Entries)-1))
		}
		if f.statuses(t) != "[passed passed passed]" || !f.Voided(2) || f.Voided(3) || f.Dropped != game.SeatsOf(3) || f.Left || !f.Seats[4].Signed {
			t.Errorf("the hands are %s, and the report is %+v", f.statuses(t), f.Report)
		}
	}
	if f := expect(t, game.Clean, 0, leaver); !f.Left || f.Passed != 2 {
		t.Errorf("the record of the player who left gives %+v", f.Report)
	}
	// That record does not vouch for what came after.
	if f := expect(t, game.Incomplete, 0, leaver, open); f.Left || f.Passed != 3 {
		t.Errorf("beside an open record it gives %+v", f.Report)
	}
	if got := recalled(t, table.Node(5), nil); !reflect.DeepEqual(got, entries(table.Node(5).Events)) {
		t.Errorf("the newcomer recalls %v", got)
	}

	forged := audittest.Split(t, newcomer)
	own, other := table.Node(5).Identity.Key(), memnet.Identity(99, 1)
	otherKey := other.Key()
	forged.Header = bytes.Replace(forged.Header, own[:], otherKey[:], 1)
	if f := expect(t, game.Incomplete, 0, forged.Sealed(other)); !f.Damaged() {
		t.Errorf("a stranger's copy passes for the newcomer's: %+v", f.Sources)
	}
}

func TestLeavingVoidsAHandOnlyUntilItIsWon(t *testing.T) {
	for _, won := range []bool{false, true} {
		c := audittest.Bots(t, gin.Rulebook, 2, 0, nil)
		play, left := c.Play, false
		c.Stays, c.Play = true, func(n *memnet.Node, v *game.View) {
			if left || won && len(v.Board().Result) == 0 || !v.InPlay() {
				play(n, v)
			}
		}
		table := audittest.Sit(t, c)
		left = true
		table.Must(2, game.Leave())
		f := expect(t, game.Clean, 0, table.Export(1))
		told := fmt.Sprint(f.AttendanceLines())
		for i := range f.hands[0].Entries {
			told += f.hands[0].Line(i)
		}
		if f.Voided(1) == won || f.Attendance[0].Voided == won || strings.Contains(told, "void") == won {
			t.Errorf("won: %v, voided: %v, and the audit says %s", won, f.Voided(1), told)
		}
	}
}

func TestADroppedSeatsCardIsNotNamedAfterTheOneThatTookItsPlace(t *testing.T) {
	table := changing(t, 3, true)
	dealTo(table, 1, 3)
	table.Drop(3)
	table.Must(1, game.Reveal(game.AllSeats(3), table.View().Cards(game.Hand(3))[0].ID))
	table.EndHand()
	f := expect(t, game.Incomplete, 0, table.Closed().Export(2))
	var names []string
	for _, e := range f.hands[0].Entries {
		for _, c := range e.Cards {
			names = append(names, c.Name)
		}
	}
	if s := f.stocks[0]; len(names) != 3 || names[1] != "" || names[2] == "" || !s.Rebuilt || s.Layout != nil || f.Unsigned != game.SeatsOf(3) || f.Voided(1) {
		t.Errorf("the cards are told as %q, of the stock %+v", names, s)
	}
}

func TestWhatADropTookBackIsNotTold(t *testing.T) {
	undone := 0
	for seed := range 16 {
		c := audittest.Bots(t, poker.Holdem, 3, 1, nil)
		c.Seed, c.Stays = uint64(seed), true
		net := audittest.Start(t, c)
		// Seat 1 has the deal, which seat 2 may still lack seat 3's shares of.
		for len(net.Node(1).View().Log) < 2 {
			net.Advance()
		}
		early := net.Export(1)
		net.Drop(3)
		late := net.Export(1)
		var want []game.Entry
		for _, e := range net.Node(1).Events {
			if e.Undone != nil {
				undone, want = undone+1, want[:*e.Undone]
			} else if e.Entry != nil {
				want = append(want, *e.Entry)
			}
		}
		same := func(a, b game.Entry) bool { return a.Index == b.Index && a.Action.Equal(b.Action) }
		if f := expect(t, game.Incomplete, 0, early, late); !slices.EqualFunc(f.hands[0].Entries, want, same) || f.Passed != 1 || len(f.results) != 1 {
			t.Fatalf("seed %d: the audit tells %v", seed, f.hands[0].Entries)
		}
		if got := recalled(t, net.Node(1), poker.Holdem); !reflect.DeepEqual(got, want) {
			t.Fatalf("seed %d: seat 1 recalls %v", seed, got)
		}
		if undone == 2 {
			return
		}
	}
	t.Errorf("only %d drops took anything back", undone)
}

func TestTimesAreTheOwnersWordUnderItsSeal(t *testing.T) {
	table := changing(t, 3, false)
	table.Must(2, game.SitOut())
	table.Close()
	n, at := table.Node(1), time.Date(2030, 5, 6, 21, 30, 0, 0, time.UTC)
	var out bytes.Buffer
	err := transcript.Export(func(each func(stored.Record) error) error {
		return errors.Join(n.Records(each), each(stored.Moment{Action: 0, Time: at}.Record()))
	}, n.Identity, &out)
	if err != nil {
		t.Fatal(err)
	}
	data := out.Bytes()
	f := expect(t, game.Clean, 0, data)
	if text := fmt.Sprint(f.AttendanceLines()); !f.Attendance[0].Time.Equal(at) || !strings.Contains(text, "by seat1's clock:   2030-05-0") {
		t.Errorf("the attendance is %s", text)
	}
	data[len(data)-70]++ // the last byte before the seal
	if f := expect(t, game.Incomplete, 0, data); f.Attendance[0].Time != nil {
		t.Errorf("an edited time is told: %v", f.Attendance[0].Time)
	}
}
