package machine_test

import (
	"testing"

	"github.com/croupier/croupier/internal/games/poker"
	"github.com/croupier/croupier/internal/sim/memnet"
	"github.com/croupier/croupier/internal/testing/testenv"
	"github.com/croupier/croupier/peer/game"
)

// pokerNight is hold'em between players who never fold, and who drop a seat as soon as they cannot reach it.
func pokerNight(seed uint64, seats, hands int) *memnet.Net {
	terms := must(poker.Holdem.Terms(seats, nil))
	terms.Hands = hands
	return memnet.New(memnet.Config{Seed: seed, Seats: seats, Terms: terms, Rulebook: poker.Holdem, Stays: true, Play: playAdvised})
}

func playAdvised(n *memnet.Node, v *game.View) {
	if c, ok := v.Advise(game.Plain); ok {
		_ = n.Give(v, c)
	} else if v.Step != nil && (v.Step.Needs &^ v.Ready).Has(v.Me) {
		_ = n.Next(v.StepKey)
	}
}

// dropAll has every running seat of the roster ask to drop some seats, and runs the table.
func dropAll(t *testing.T, net *memnet.Net, seats game.Seats) {
	t.Helper()
	net.Run()
	for _, n := range net.Nodes() {
		if v := n.View(); n.Running() && !seats.Has(n.Seat) && v.Roster.Has(n.Seat) && v.Phase != game.Finished {
			if err := n.Drop(seats); err != nil {
				t.Fatalf("seed %d: seat %d cannot drop %v: %v", net.Seed, n.Seat, seats, err)
			}
			n.Apply()
		}
	}
	net.Run()
}

func TestTheOthersFinishTheHandWheneverASeatVanishes(t *testing.T) {
	for seed, last := testenv.Seeds(t, 24); seed <= last; seed++ {
		seats := 3 + int(seed%8)/7
		net, gone := pokerNight(seed, seats, 2), 1+int(seed)%seats
		for net.Node(gone).View().Offset == 0 {
			net.Advance()
		}
		for range int(seed*37) % (70 * seats) {
			net.Advance()
		}
		net.Node(gone).Stop()
		dropAll(t, net, game.SeatsOf(gone))
		rest := game.AllSeats(seats).Without(gone)
		for seat := range rest.All() {
			v := net.Node(seat).View()
			r := v.Result
			if r == nil || r.Verdict != game.Incomplete || r.Passed != 2 || !r.Closed || r.Dropped != game.SeatsOf(gone) || r.Unsigned != r.Dropped || sum(r.Scores) != 0 {
				t.Fatalf("seed %d: seat %d is in hand %d and waits for %v (%s), with %+v", seed, seat, v.Hand, v.Waiting, v.Halted, r)
			}
			for _, e := range net.Node(seat).Events {
				if e.Entry != nil && e.Entry.Voids {
					t.Fatalf("seed %d: the hand was void", seed)
				}
			}
		}
		if err := net.CheckCards(rest); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		if r := must(net.Node(rest.First()).Audited()).Result(); r.Passed != 2 || r.Verdict != game.Incomplete || r.Dropped != game.SeatsOf(gone) {
			t.Fatalf("seed %d: the transcript audits as %+v", seed, r)
		}
	}
}

func sum(numbers []int) (total int) {
	for _, n := range numbers {
		total += n
	}
	return total
}

func runTo(t *testing.T, net *memnet.Net, seat, hand int) {
	t.Helper()
	for v := net.Node(seat).View(); v.Hand < hand || !v.InPlay(); v = net.Node(seat).View() {
		if !net.Advance() {
			t.Fatalf("seed %d: seat %d is stuck in hand %d, waiting for %v (%s): %+v", net.Seed, seat, v.Hand, v.Waiting, v.Halted, v.Result)
		}
	}
}

// ask has a seat propose a move as soon as it has no other proposal waiting.
func ask(t *testing.T, net *memnet.Net, seat int, m game.Move) {
	t.Helper()
	for n := net.Node(seat); n.Proposing(); {
		net.Advance()
	}
	if err := net.Node(seat).Do(net.Node(seat).View(), game.NewAction("", m)); err != nil {
		t.Fatalf("seed %d: %v", net.Seed, err)
	}
	net.Node(seat).Apply()
}

func TestAnEveningOfComingAndGoingIsOneCleanRecord(t *testing.T) {
	for seed, last := testenv.Seeds(t, 4); seed <= last; seed++ {
		net, host, guest := pokerNight(seed, 4, 14), 1+int(seed)%4, 1+int(seed+1)%4
		watcher := 1 + int(seed+2)%4
		runTo(t, net, watcher, 1)
		ask(t, net, guest, game.SitOut())
		runTo(t, net, watcher, 2)
		net.Node(guest).Stop()

		net.Node(host).Stop()
		net.Run()
		for seat := range (game.AllSeats(4) &^ game.SeatsOf(host, guest)).All() {
			must(0, net.Node(seat).Drop(game.SeatsOf(host)))
			net.Node(seat).Apply()
		}
		runTo(t, net, watcher, 4)
		for _, seat := range []int{host, guest} {
			net.Node(seat).Start()
			for net.Node(seat).View().Hand < 4 || net.Node(seat).View().Phase != game.Playing {
				net.Advance()
			}
			ask(t, net, seat, game.SitIn())
		}
		runTo(t, net, watcher, 7)
		ask(t, net, watcher, game.Join(net.Newcomer()))
		for len(net.Node(watcher).View().Players) < 5 {
			net.Advance()
		}
		newcomer := net.Welcome(net.Node(watcher))
		runTo(t, net, watcher, 11)
		ask(t, net, host, game.Leave())
		net.Run()

		if roster := net.Node(watcher).View().Roster; roster != game.AllSeats(5).Without(host) {
			t.Fatalf("seed %d: the last roster was %v", seed, roster)
		}
		for _, n := range []*memnet.Node{net.Node(watcher), net.Node(host), net.Node(guest), newcomer} {
			for _, r := range []*game.Result{n.View().Result, must(n.Audited()).Result()} {
				if r == nil || r.Verdict != game.Clean || r.Dropped != game.SeatsOf(host) || n.Seat != host && r.Passed != 14 || sum(r.Scores) != 0 || !n.Released() {
					t.Fatalf("seed %d: seat %d has %+v", seed, n.Seat, r)
				}
			}
		}
	}
}
