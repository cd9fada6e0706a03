package machine_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/croupier/croupier/fairseed"
	"github.com/croupier/croupier/internal/protocol/machine"
	"github.com/croupier/croupier/internal/protocol/stored"
	"github.com/croupier/croupier/internal/protocol/wire"
	"github.com/croupier/croupier/internal/sim/memnet"
	"github.com/croupier/croupier/internal/store/journal"
	"github.com/croupier/croupier/internal/store/journal/journaltest"
	"github.com/croupier/croupier/internal/testing/testenv"
	"github.com/croupier/croupier/peer/game"
)

func TestALostOrRolledBackJournalAbortsAndConvictsNobody(t *testing.T) {
	for seed, last := testenv.Seeds(t, 60); seed <= last; seed++ {
		c := medleyTable(seed)
		c.Terms.Hands = 0
		net := memnet.New(c)
		victim := net.Node(1 + int(seed)%c.Seats)
		var backup []byte // every fourth seed loses the whole journal
		for i := range 40 + 7*int(seed%20) {
			if net.Advance(); i == 30 && seed%4 != 0 {
				backup = victim.Disk.Bytes()
			}
		}
		for offset := victim.View().Offset; victim.View().Offset < offset+4; {
			net.Advance()
		}
		victim.Stop()
		victim.Disk = journaltest.NewDisk(backup)
		victim.Start()
		net.Finish()
		for _, n := range net.Nodes() {
			r := n.View().Result
			if r == nil || r.Verdict != game.Incomplete || r.Withheld != 0 || r.Aborts[0].Seat != victim.Seat || !strings.Contains(r.Aborts[0].Reason, "rolled back") {
				t.Fatalf("seed %d: seat %d has %+v", seed, n.Seat, r)
			}
		}
	}
}

func TestASilentSeatIsNamedAndPassedHandsStayPassed(t *testing.T) {
	for silent := 1; silent <= 4; silent++ {
		c := medleyTable(10)
		c.Terms.Hands = 0
		net := memnet.New(c)
		for slices.ContainsFunc(net.Nodes(), func(n *memnet.Node) bool { return n.View().Hand < 3 }) {
			net.Advance()
		}
		net.Node(silent).Stop()
		net.Run()
		waiter := net.Node(silent%4 + 1)
		v := waiter.View()
		if awaited := v.Waiting; awaited != game.SeatsOf(silent) && (awaited != 0 || v.Links[silent-1].Up) {
			t.Errorf("seat %d is silent, and seat %d waits for %v", silent, waiter.Seat, awaited)
		}
		must(0, waiter.Abort("tired of waiting"))
		waiter.Apply()
		net.Finish()
		// The shoe never passed, but the first hand's own stock did.
		for _, r := range []*game.Result{waiter.View().Result, must(waiter.Audited()).Result()} {
			if r.Verdict != game.Incomplete || r.Withheld != game.SeatsOf(silent) || r.StocksPassed < 2 || r.Passed != 0 {
				t.Errorf("with seat %d silent: %+v", silent, r)
			}
		}
	}
}

func TestEachSeatSaysWhichFieldDiffers(t *testing.T) {
	for want, change := range map[string]func(*machine.Config){
		`method is "sealed" here and "split" there`: func(c *machine.Config) { c.Terms.Method = game.Split },
		"hands is":              func(c *machine.Config) { c.Terms.Hands = 3 },
		"open_at_close is":      func(c *machine.Config) { c.Terms.OpenAtClose = true },
		"game is":               func(c *machine.Config) { c.Terms.Game = "other" },
		"text of the game file": func(c *machine.Config) { c.Terms.Source = "x" },
		"decks differ":          func(c *machine.Config) { c.Terms.Decks = []game.Deck{tenCard} },
		"the name of seat 2":    func(c *machine.Config) { c.Players[1].Name = "other" },
		"the key of seat 2":     func(c *machine.Config) { c.Players[1].Key = memnet.Identity(9, 9).Key() },
	} {
		net := memnet.New(memnet.Config{Seats: 3, Open: func(c machine.Config, saved *stored.Recovered) (machine.Machine, error) {
			if terms := *c.Terms; c.Me == 3 {
				c.Terms, c.Players = &terms, slices.Clone(c.Players)
				change(&c)
			}
			return machine.Open(c, saved)
		}})
		net.Run()
		if v := net.Node(1).View(); v.Phase != game.Seating || !strings.Contains(v.Links[2].Problem, want) || net.Node(3).View().Links[0].Problem == "" {
			t.Errorf("want %q, got %q", want, v.Links[2].Problem)
		}
	}
}

// The journals stop in the middle of a third hand of one private card each. Their checkpoints are of
// the first release, so they are replayed from the start.
func TestVersion1JournalsResume(t *testing.T) {
	config := memnet.Config{Seats: 2, Terms: game.Terms{Method: game.Oblivious}}
	path := func(n *memnet.Node) string { return fmt.Sprintf("testdata/v1-seat-%d.journal", n.Seat) }
	net := memnet.New(config)
	for _, n := range net.Nodes() {
		n.Stop()
		n.Disk = journaltest.NewDisk(must(os.ReadFile(path(n))))
		if _, saved, _ := journal.OpenFile(n.Disk); saved.Checkpoint == nil {
			t.Fatal("the golden journal has no checkpoint")
		}
		n.Secrets = stored.NewSecrets(wire.Sum("seed", []byte{byte(n.Seat), 0, 0, 0, 0, 0, 0, 0, 0}), fairseed.Seed{})
		n.Start()
	}
	if card := net.Node(2).View().Cards(game.Hand(2))[0]; card.Name != "3♠" || card.ID.Stock != 2 {
		t.Errorf("seat 2 holds %+v", card)
	}
	must(net.Do(2, game.CloseTable()))
	if r := must(net.Node(1).Audited()).Result(); r.Verdict != game.Clean || r.StocksPassed != 3 {
		t.Errorf("the resumed table ended as %+v", r)
	}
}
