package epochs

import (
	"fmt"
	"testing"

	"github.com/croupier/croupier/internal/protocol/wire"
	"github.com/croupier/croupier/internal/sim/memnet"
	"github.com/croupier/croupier/peer/game"
	tablev1 "github.com/croupier/croupier/proto/croupier/table/v1"
)

// raceTheEnd ends the hand while the last seat's vote is late, so that some seats promise to drop it and the rest never do.
func (tb *table) raceTheEnd(promisers game.Seats) {
	tb.t.Helper()
	late := len(tb.Players)
	rest := game.AllSeats(late - 1)
	tb.slow = func(from, _ int) bool { return from == late }
	tb.try(late-1, game.EndHand(0))
	tb.drop(promisers, seats(late))
	for seat := range promisers.All() {
		for fellow := range (rest &^ promisers).All() {
			tb.hand(fellow, seat, wire.Marshal(&tablev1.Frame{Status: &tablev1.Status{Remaining: uint32(rest)}}))
		}
	}
	tb.slow = func(int, int) bool { return true }
	tb.flush()
	for seat := range promisers.All() {
		tb.last(wire.Promise, seat)
		if tb.view(seat).Result == nil {
			tb.drop(seats(seat), 0)
		}
	}
}

func TestAPromiseThatRacesAChangeOfRosterHoldsNobodyUp(t *testing.T) {
	for _, going := range []game.Seats{seats(1), seats(1, 2), seats(2, 3), seats(1, 2, 3)} {
		for _, promisers := range []game.Seats{seats(1), seats(3), seats(1, 3)} {
			for name, move := range map[string]game.Move{"sit out": game.SitOut(), "leave": game.Leave()} {
				if name == "leave" && going.Count() == 3 {
					continue // that closes the table
				}
				t.Run(fmt.Sprintf("%v %s and %v promise", going, name, promisers), func(t *testing.T) {
					tb := sit(t, 4, fewCards(7))
					tb.deal(1)
					for seat := range going.All() {
						tb.do(seat, move)
					}
					tb.raceTheEnd(promisers)
					tb.do(4, game.Say("on"))
					for seat := range going.All() {
						if r := tb.view(seat).Result; name == "leave" && (r == nil || r.Verdict != game.Clean) {
							t.Errorf("seat %d leaves with %+v", seat, r)
						}
					}
				})
			}
		}
	}
}

// Seats 1 and 3 have assented to the drop of seat 4, whose vote then sits out seat 2 before it has the order.
func TestADropThatIsHalfAssentedToAsTheRosterChangesHoldsNobodyUp(t *testing.T) {
	tb := sit(t, 4, fewCards(7))
	tb.deal(1)
	tb.do(1, game.SitOut())
	tb.do(2, game.SitOut())
	tb.lose = func(m message) bool { return m.from == 4 && m.Kind == wire.Vote }
	tb.try(3, game.EndHand(0))
	vote := tb.last(wire.Vote, 4).envelope
	tb.lose = func(m message) bool {
		return m.from == 4 && m.Kind == wire.Vote || m.Kind == wire.Drop && m.hearer == 2
	}
	tb.drop(seats(1, 2, 3), seats(4))
	tb.lose = nil
	tb.give(4, seats(2), vote)
	tb.give(1, seats(2), tb.last(wire.Drop, 1).envelope)
	tb.give(4, seats(1, 3), vote)
	tb.run()
	tb.do(3, game.Say("on"))
}

func TestASeatThatWasSatOutAfterItsPromiseCanComeBackAsAnotherGoes(t *testing.T) {
	tb := sit(t, 3, fewCards(7))
	tb.deal(1)
	tb.do(1, game.SitOut())
	tb.raceTheEnd(seats(1))
	tb.deal(2)
	tb.do(1, game.SitIn())
	tb.do(2, game.SitOut())
	tb.endHand(3)
	tb.do(3, game.Say("on"))
}

// Or seat 2 could help to call off one drop, and then make up the majority of another.
func TestASeatThatMakesUpAMajorityFromOutsideVouchesForIt(t *testing.T) {
	tb := sit(t, 4, fewCards(7))
	tb.deal(1)
	tb.do(1, game.SitOut())
	tb.do(2, game.SitOut())
	tb.lose = func(m message) bool { return m.from == 2 && m.Kind == wire.Verdict && m.Epoch > 0 }
	tb.raceTheEnd(seats(3))
	if drop := tb.lastDrop(3); drop == nil || !drop.Drop.By.Has(2) {
		t.Fatalf("seat 2 did not help: %+v", drop)
	}
	if tb.try(3, game.Say("on")) {
		t.Fatal("the roster went on without seat 2's verdict")
	}
}

// Seat 3 has gone on to promise a call-off when the drop that it assented to is decided after all, and sits it out.
func TestASeatThatHasPromisedMoreThanTheDropThatSitsItOutHoldsNobodyUp(t *testing.T) {
	tb := sit(t, 5, func(c *memnet.Config) { c.Terms.Folds = false })
	tb.deal(1)
	tb.do(3, game.SitOut())
	tb.lose = assentsTo(3)
	tb.split(seats(1, 2, 3))
	tb.drop(seats(1, 2, 3), seats(4, 5))
	tb.split(seats(3, 4))
	tb.drop(seats(3), seats(1, 2))
	for seat := 4; seat <= 5; seat++ {
		tb.split(seats(3, 4, 5))
		tb.slow = func(from, _ int) bool { return from == 3 }
		tb.hand(seat, 3, wire.Marshal(&tablev1.Frame{Status: &tablev1.Status{Remaining: uint32(seats(3, 4, 5))}}))
	}
	tb.run()
	tb.Node(4).Stop()
	tb.Node(5).Stop()
	tb.lose, tb.slow, tb.late = nil, nil, nil
	if tb.split(seats(1, 2, 3)); tb.last(wire.Promise, 3).Epoch < 2 {
		t.Fatal("seat 3 should have promised a second epoch")
	}
	tb.do(1, game.Say("on"))
}

// promiseUnheard ends the hand while the last seat's vote is late. All the others ask to drop it, and seat 1,
// which is about to go, promises. Then the vote comes. Seat 1's frames stay on their way until flush.
func (tb *table) promiseUnheard() {
	tb.t.Helper()
	last := len(tb.Players)
	tb.slow = func(from, _ int) bool { return from == last }
	tb.try(2, game.EndHand(0))
	tb.slow = func(from, _ int) bool { return from == last || from == 1 }
	tb.drop(game.AllSeats(last-1), seats(last))
	held := tb.late
	tb.late, tb.slow = nil, func(from, _ int) bool { return from == 1 }
	for _, deliver := range held {
		deliver()
	}
	if tb.run(); tb.view(2).Roster.Has(1) || must(tb.Node(1).Audited()).Promised(1) != 1 {
		tb.t.Fatal("seat 1 should have promised, and then gone from the roster")
	}
}

// A roster that had published its table seeds could start no epoch.
func TestACloseThatIsAcceptedBeforeAnOutgoingPromiseArrivesPasses(t *testing.T) {
	tb := sit(t, 4, fewCards(7), func(c *memnet.Config) { c.Terms.OpenAtClose = true })
	tb.deal(1)
	tb.do(1, game.SitOut())
	tb.promiseUnheard()
	tb.drop(seats(2, 3), 0)
	tb.try(2, game.CloseTable())
	tb.flush()
	tb.try(2, game.CloseTable()) // a call-off may have taken it back
	if v := tb.view(2); v.Result == nil || !v.Result.Closed {
		t.Fatalf("seat 2 waits for %v, with %d hands passed; dropping seat 1 gives: %v", v.Waiting, v.Passed, tb.ask(seats(2, 3, 4), seats(1)))
	}
}

// Seat 2 still asks for a drop that the new roster has no majority for.
func TestARequestThatCanNoLongerBeMetHoldsUpNoCallOff(t *testing.T) {
	tb := sit(t, 4, fewCards(7))
	tb.deal(1)
	tb.do(1, game.SitOut())
	tb.promiseUnheard()
	tb.drop(seats(3), 0)
	tb.flush()
	tb.do(3, game.Say("on"))
}

// Seat 1 is dropped in epoch 1, and has promised epoch 2. It sits in as seat 2 leaves.
func TestASeatThatComesBackWithAPromiseAsAnotherLeavesHoldsNobodyUp(t *testing.T) {
	tb := sit(t, 3, fewCards(7))
	tb.do(1, game.Say("all here"))
	// Seat 1 hears seat 2 ask to drop seat 3, and then seat 3 ask to drop seat 2. It agrees to each, and is not heard.
	tb.slow = func(from, _ int) bool { return from == 1 }
	tb.drop(seats(1, 2), seats(3))
	tb.drop(seats(1, 3), seats(2))
	tb.drop(seats(2, 3), seats(1))
	tb.drop(seats(1), 0)
	tb.flush()
	if l := must(tb.Node(1).Audited()); l.Promised(1) != 2 || l.Epoch != 1 {
		t.Fatalf("seat 1 has promised %d in epoch %d", l.Promised(1), l.Epoch)
	}
	tb.shuffle(2)
	tb.do(2, tb.draw(2, game.Hand(2), 1, seats(2))...)
	tb.try(1, game.SitIn())
	tb.do(2, game.Leave())
	tb.endHand(3)
	if v := tb.view(3); v.Roster != seats(1, 3) {
		t.Fatalf("the roster is %v", v.Roster)
	}
	if !tb.try(3, game.Say("on")) {
		t.Fatalf("seat 3 waits for %v; seat 2 has finished: %v", tb.view(3).Waiting, tb.view(2).Result != nil)
	}
}

// Seat 2 still asks to drop seat 5, which has gone from the roster with the end of the hand.
func TestARequestToDropASeatThatHasGoneHoldsUpNoCallOff(t *testing.T) {
	for name, move := range map[string]game.Move{"sit out": game.SitOut(), "leave": game.Leave()} {
		t.Run(name, func(t *testing.T) {
			tb := sit(t, 5, fewCards(7))
			tb.deal(1)
			tb.do(1, game.SitOut())
			tb.do(5, move)
			tb.slow = func(from, _ int) bool { return from == 5 }
			tb.try(2, game.EndHand(0))
			tb.slow = func(from, _ int) bool { return from == 5 || from == 1 }
			tb.drop(seats(1, 2, 3, 4), seats(5))
			tb.drop(seats(3, 4), 0)
			held := tb.late
			tb.late, tb.slow = nil, func(from, _ int) bool { return from == 1 }
			for _, deliver := range held {
				deliver()
			}
			tb.run()
			tb.flush()
			tb.last(wire.Promise, 1)
			tb.do(3, game.Say("on"))
		})
	}
}

// Seat 1 has gone from the roster without its verdict, so the others rightly keep their seeds.
func TestSeatsThatWaitForAnOutgoingVerdictWithholdNoSeed(t *testing.T) {
	tb := sit(t, 4, fewCards(7), func(c *memnet.Config) { c.Terms.OpenAtClose = true })
	tb.deal(1)
	tb.do(1, game.SitOut())
	tb.edit = func(from int, b *wire.Body) bool { return from != 1 || b.Kind != wire.Verdict }
	tb.try(2, game.EndHand(0))
	tb.try(2, game.CloseTable())
	if waiting := tb.view(2).Waiting; waiting != seats(1) {
		t.Errorf("seat 2 waits for %v", waiting)
	}
	for seat := 2; seat <= 4; seat++ {
		must(0, tb.Node(seat).Abort("seat 1 never signs"))
		tb.Node(seat).Apply()
	}
	tb.run()
	if r := tb.audited(tb.transcript(2)); r.Withheld != 0 {
		t.Errorf("the record says that %v did not open when that was due: %+v", r.Withheld, r.Aborts)
	}
}

func TestACallOffDoesWithoutALeaverIfItCan(t *testing.T) {
	tb := sit(t, 4, fewCards(7))
	tb.deal(1)
	tb.do(1, game.SitOut())
	tb.do(2, game.Leave())
	tb.raceTheEnd(seats(3))
	if drop := tb.lastDrop(3); drop == nil || drop.Drop.By != seats(1, 3, 4) {
		t.Fatalf("the call-off is %+v", drop)
	}
}

// Seat 1's checkpoint comes an action late, when no round that it holds had it in the roster.
func TestASeatThatHelpedFromOutsideKeepsItsVerdictOverARestart(t *testing.T) {
	tb := sit(t, 4, fewCards(7))
	tb.deal(1)
	tb.do(1, game.SitOut())
	tb.do(2, game.SitOut())
	tb.lose = func(m message) bool { return m.hearer == 1 && m.from == 4 && m.Kind == wire.Verdict && m.Epoch > 0 }
	tb.raceTheEnd(seats(3))
	tb.do(3, game.Say("on"))
	tb.lose = nil
	tb.give(4, seats(1), tb.last(wire.Verdict, 4).envelope)
	tb.hand(3, 1, wire.Marshal(&tablev1.Frame{Fetch: new(tablev1.Fetch)})) // which has it sync its journal
	tb.Node(1).Stop()
	tb.Node(1).Start()
	if tb.run(); tb.view(1).Result != nil {
		t.Fatalf("seat 1 ends with %+v", tb.view(1).Result)
	}
}

// goWithoutVerdict has a seat sit out, and stop before it has signed for that.
func (tb *table) goWithoutVerdict(seat int) {
	tb.edit = func(from int, b *wire.Body) bool { return from != seat || b.Kind != wire.Verdict }
	tb.try(seat, game.SitOut())
	tb.Node(seat).Stop()
	tb.edit = nil
}

// Seat 4 uses up the hand's call-offs, and then goes from the roster without its verdict.
func TestASeatThatHasGoneCanBeDroppedAfterTheLastCallOff(t *testing.T) {
	tb := sit(t, 4)
	tb.do(1, game.Say("all here"))
	for range 8 {
		tb.promiseUnasked(4, 2)
	}
	tb.goWithoutVerdict(4)
	tb.try(1, game.Say("one"))
	if v := tb.view(1); v.Roster != seats(1, 2, 3) || v.Waiting != seats(4) {
		t.Fatalf("seat 1 has the roster %v, and waits for %v", v.Roster, v.Waiting)
	}
	tb.mustDropGone(seats(1, 2, 3), 4)
}

// Seat 5 goes from the roster without its verdict, and seat 4 aborts.
func TestADropOfASeatThatHasGoneTakesOneThatAbortedWithIt(t *testing.T) {
	tb := sit(t, 5)
	tb.do(1, game.Say("all here"))
	tb.goWithoutVerdict(5)
	must(0, tb.Node(4).Abort("tired of waiting"))
	tb.Node(4).Apply()
	tb.run()
	tb.mustDropGone(seats(1, 2, 3), 5)
}

func (tb *table) mustDropGone(by game.Seats, gone int) {
	tb.t.Helper()
	for range 3 {
		for seat := range by.All() {
			tb.drop(seats(seat), seats(gone))
		}
		if tb.try(2, game.Say("on")) {
			return
		}
	}
	for seat := range by.All() {
		tb.t.Errorf("seat %d is stuck with roster %v, and waits for %v", seat, tb.view(seat).Roster, tb.view(seat).Waiting)
	}
}

// A promise keeps seat 1 from signing as it goes, so the next action waits for a call-off. Seat 3 spoils that.
func TestASeatThatClaimsARevealOfAnActionWithNoneIsWaitedFor(t *testing.T) {
	tb := sit(t, 4, fewCards(7))
	tb.deal(1)
	tb.do(1, game.SitOut())
	tb.lose = func(m message) bool { return m.Kind == wire.Promise }
	tb.raceTheEnd(seats(1))
	tb.try(2, game.Say("accepted, but not settled"))
	tb.lose, tb.edit = nil, func(from int, b *wire.Body) bool {
		if from == 3 && b.Kind == wire.Promise {
			b.Promise.RevealDue = true
		}
		return true
	}
	tb.give(1, seats(2, 3, 4), tb.last(wire.Promise, 1).envelope)
	if tb.run(); !tb.view(2).Waiting.Has(3) {
		t.Fatalf("seat 2 waits for %v", tb.view(2).Waiting)
	}
}
