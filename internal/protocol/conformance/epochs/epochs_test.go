package epochs

import (
	"slices"
	"testing"

	"github.com/croupier/croupier/internal/protocol/deal/sealed"
	"github.com/croupier/croupier/internal/protocol/ledger"
	"github.com/croupier/croupier/internal/protocol/stored"
	"github.com/croupier/croupier/internal/protocol/wire"
	"github.com/croupier/croupier/internal/store/journal"
	"github.com/croupier/croupier/internal/store/journal/journaltest"
	"github.com/croupier/croupier/peer/game"
	tablev1 "github.com/croupier/croupier/proto/croupier/table/v1"
)

// promise is what a seat signs behind its node's back, on a log of one action.
func (tb *table) promise(from, epoch int, remaining game.Seats) *tablev1.Envelope {
	head := tb.view(from).Head
	return tb.sign(from, &wire.Body{Kind: wire.Promise, Epoch: uint64(epoch), Log: head[:], Promise: &tablev1.Promise{Remaining: uint32(remaining), Settled: 1, Served: 1}})
}

// forgeDrop shows some seats a whole drop that the remaining ones signed behind their nodes' backs.
func (tb *table) forgeDrop(remaining game.Seats, epoch int, to game.Seats) {
	order := &wire.Body{Kind: wire.Drop, Epoch: uint64(epoch)}
	for seat := range remaining.All() {
		order.Attached = append(order.Attached, tb.promise(seat, epoch, remaining))
	}
	signed, head := tb.sign(remaining.First(), order), tb.view(remaining.First()).Head
	digest := (&ledger.Drop{Message: must(tb.wire.Parse(signed)).Messages[0]}).Digest()
	tb.lose = func(m message) bool { return remaining.Has(m.hearer) }
	tb.split(tb.view(1).Seats())
	tb.give(remaining.First(), to, signed)
	for seat := range remaining.All() {
		tb.give(seat, to, tb.sign(seat, &wire.Body{Kind: wire.Assent, Epoch: uint64(epoch), Log: digest[:], State: head[:]}))
	}
	tb.run()
}

// copyOfDisk leaves out the envelopes of some kinds that the seat signed itself.
func (tb *table) copyOfDisk(seat int, unsaved ...wire.Kind) *journaltest.Disk {
	disk := new(journaltest.Disk)
	j, _, err := journal.OpenFile(disk)
	must(0, err)
	must(0, tb.Node(seat).Records(func(r stored.Record) error {
		e, err := tb.wire.Unmarshal(r.Data)
		if r.Kind != stored.Message || err != nil || e.From != seat || e.Messages[0].Decode() != nil || !slices.Contains(unsaved, e.Messages[0].Kind) {
			j.Append(r)
		}
		return nil
	}))
	must(0, j.Sync())
	return disk
}

// promiseUnasked has a cheat's node promise a drop that nobody else wants, which the rest then call off.
func (tb *table) promiseUnasked(cheat, victim int) {
	tb.drop(seats(cheat), seats(victim))
	remaining := tb.view(cheat).Roster.Without(victim)
	for seat := range remaining.Without(cheat).All() {
		tb.hand(seat, cheat, wire.Marshal(&tablev1.Frame{Status: &tablev1.Status{Remaining: uint32(remaining)}}))
	}
	tb.drop(seats(cheat), 0)
}

func TestCallingOffADropHidesNoCardThatACheatHasSeen(t *testing.T) {
	const tries = 4
	known := 0
	for seed := range uint64(tries) {
		tb := sit(t, 3, seeded(seed))
		tb.deal(1)
		tb.edit = func(from int, b *wire.Body) bool { return from != 3 || b.Kind != sealed.Shares || b.Epoch > 0 }
		tb.try(3, tb.draw(3, board, 1, game.AllSeats(3))...)
		seen := tb.readBy(seats(3), 1)
		// Its player would rather not have asked for that card.
		tb.Node(3).Withdraw()
		tb.promiseUnasked(3, 2)
		if tb.lastDrop(1) == nil && !tb.view(1).Waiting.Has(3) {
			t.Fatalf("seat 1 waits for %v", tb.view(1).Waiting)
		}
		if len(tb.names(1, board)) == 0 && tb.try(1, tb.draw(1, game.Hand(1), 1, seats(1))...) && slices.Contains(seen, tb.names(1, game.Hand(1))[1]) {
			known++
		}
	}
	if known == tries {
		t.Fatal("the cheat saw a flip, had it taken back, stayed in the hand, and knew the card that seat 1 then drew")
	}
}

func TestADropThatIsCalledOffFinishesTheRevealThatWasDue(t *testing.T) {
	tb := sit(t, 3)
	tb.deal(1)
	// Seat 1 gives its share. Seats 2 and 3 promise before they see the flip decided.
	tb.lose = func(m message) bool { return m.Kind == wire.Vote && m.from+m.hearer == 5 }
	tb.try(1, tb.draw(1, board, 1, game.AllSeats(3))...)
	tb.promiseUnasked(3, 1)
	tb.lose = nil
	tb.split()
	tb.split(game.AllSeats(3))
	if e := tb.lastDrop(1); e == nil || e.Drop.Dropped != 0 || e.Drop.RevealDue || len(tb.names(2, board)) != 1 {
		t.Fatalf("the board is %q after %+v", tb.names(2, board), e)
	}
	tb.playOn(game.AllSeats(3), 0)
}

func TestEpochsRiseByBoundedSteps(t *testing.T) {
	tb := sit(t, 3)
	tb.do(1, game.Say("all here"))
	tb.slow = func(_, to int) bool { return to == 3 }
	for seat := 1; seat <= 2; seat++ {
		tb.hand(3, seat, wire.Marshal(&tablev1.Frame{Status: &tablev1.Status{Remaining: uint32(game.AllSeats(3))}}))
	}
	for _, epoch := range []int{200, 1<<31 - 1} {
		tb.give(3, seats(1, 2), tb.promise(3, epoch, game.AllSeats(3)))
		tb.run()
	}
	tb.drop(seats(1, 2), seats(3))
	if e := tb.lastDrop(1); e == nil || e.Drop.Epoch > 8*16+1 {
		t.Fatalf("the drop is %+v", e)
	}
	tb.playOn(seats(1, 2), 0)
}

func TestASeatPushedFarAheadCanStillDropThePusher(t *testing.T) {
	tb := sit(t, 3)
	tb.do(1, game.Say("all here"))
	all := game.AllSeats(3)
	tb.slow = func(_, to int) bool { return to == 3 }
	tb.give(3, seats(1, 2), tb.promise(3, 1, all))
	tb.run()
	tb.hand(3, 1, wire.Marshal(&tablev1.Frame{Status: &tablev1.Status{Remaining: uint32(all)}}))
	tb.give(3, seats(1), tb.promise(3, 17, all))
	tb.give(3, seats(1), tb.promise(3, 33, all))
	tb.run()
	tb.Node(3).Stop()
	tb.drop(seats(1, 2), seats(3))
	if tb.lastDrop(1) == nil {
		t.Fatalf("seat 1 has promised epoch %d, and seat 2 will not follow", tb.last(wire.Promise, 1).Epoch)
	}
	tb.playOn(seats(1, 2), 0)
}

func TestASeatThatHoldsUpADropIsNamed(t *testing.T) {
	for _, c := range []struct {
		cheat int
		kind  wire.Kind
	}{{3, wire.Promise}, {1, wire.Drop}, {3, wire.Assent}} {
		t.Run(wire.Name(c.kind), func(t *testing.T) {
			tb := sit(t, 5)
			tb.do(1, game.Say("all here"))
			tb.edit = func(from int, b *wire.Body) bool { return from != c.cheat || b.Kind != c.kind }
			tb.Node(5).Stop()
			tb.drop(game.AllSeats(4), seats(5))
			if waiting := tb.view(2).Waiting; !waiting.Has(c.cheat) {
				t.Errorf("seat 2 waits for %v", waiting)
			}
			rest := game.AllSeats(4).Without(c.cheat)
			tb.drop(rest, seats(c.cheat, 5))
			tb.playOn(rest, 0)
		})
	}
}

func TestADroppedSeatThatVotedBothWaysDividesNobody(t *testing.T) {
	for _, name := range []string{"before the promises", "between the promises"} {
		t.Run(name, func(t *testing.T) {
			tb := sit(t, 3)
			tb.deal(1)
			tb.lose = func(m message) bool { return m.from == 3 }
			tb.try(2, tb.draw(2, game.Hand(1), 1, seats(1))...)
			yes := tb.last(wire.Vote, 3)
			tb.lose = func(m message) bool { return m.from == 3 && m.Kind != wire.Vote }
			tb.slow = func(_, to int) bool { return to == 3 }
			if name == "between the promises" {
				tb.drop(seats(2), seats(3))
				tb.slow = func(_, to int) bool { return to != 1 }
				tb.drop(seats(1), seats(3))
			}
			tb.give(3, seats(1), yes.envelope)
			tb.slow = nil
			tb.give(3, seats(2), tb.sign(3, &wire.Body{Kind: wire.Vote, Action: yes.Action, Log: yes.Log}))
			tb.Node(3).Stop()
			tb.flush()
			if tb.lastDrop(1) == nil {
				tb.drop(seats(1, 2), seats(3))
			}
			if a, b := tb.lastDrop(1), tb.lastDrop(2); a == nil || b == nil || a.Index != b.Index {
				t.Fatalf("seat 1 has adopted %+v, and seat 2 %+v", a, b)
			}
			tb.playOn(seats(1, 2), seats(3))
		})
	}
}

func TestACallOffTakesBackNoSettledAction(t *testing.T) {
	tb := sit(t, 4)
	tb.do(4, game.SitOut())
	tb.deal(1)
	tb.do(3, game.Count("bet", 3, 100))
	vote := tb.last(wire.Vote, 3)
	// Seat 4 had no vote on that action. Seat 3 shows two of them all the same.
	tb.edit = func(from int, b *wire.Body) bool {
		if from == 3 && b.Kind == wire.Promise {
			for _, yes := range []bool{true, false} {
				b.Attached = append(b.Attached, tb.sign(4, &wire.Body{Kind: wire.Vote, Action: vote.Action, Log: vote.Log, Yes: yes}))
			}
		}
		return true
	}
	tb.promiseUnasked(3, 2)
	if e := tb.lastDrop(1); e != nil && e.Index <= int(vote.Action) {
		t.Fatalf("seat 3's bet was action %d, which is now %+v; the counters are %v, and %v are convicted",
			vote.Action, e.Drop, tb.view(1).Counters, tb.audited(tb.transcript(1)).Convicted())
	}
}

func TestTwoVotesThatTakeAnActionBackConvictTheirSigner(t *testing.T) {
	tb := sit(t, 5)
	tb.deal(1)
	tb.do(3, game.Count("bet", 3, 100))
	yes := tb.last(wire.Vote, 4)
	tb.Node(4).Stop()
	tb.edit = func(from int, b *wire.Body) bool {
		if from == 3 && b.Kind == wire.Promise {
			b.Attached = append(b.Attached, tb.sign(4, &wire.Body{Kind: wire.Vote, Action: yes.Action, Log: yes.Log}))
		}
		return true
	}
	tb.drop(seats(1, 2, 3, 5), seats(4))
	tb.playOn(seats(1, 2, 3, 5), seats(4))
}

func TestAskingTwiceForADropStartsOneEpoch(t *testing.T) {
	tb := sit(t, 3)
	tb.do(1, game.Say("all here"))
	tb.Node(3).Stop()
	tb.drop(seats(1, 2), seats(3))
	if tb.drop(seats(1, 2), seats(3)); tb.lastDrop(1).Drop.Epoch != 1 {
		t.Fatalf("the last drop is %+v", tb.lastDrop(1).Drop)
	}
}
