package epochs

import (
	"testing"

	"github.com/croupier/croupier/internal/protocol/deal/sealed"
	"github.com/croupier/croupier/internal/protocol/wire"
	"github.com/croupier/croupier/peer/game"
	tablev1 "github.com/croupier/croupier/proto/croupier/table/v1"
)

func TestACheatThatHasSatOutHoldsUpNoAudit(t *testing.T) {
	tb := sit(t, 4)
	tb.deal(1)
	tb.do(4, game.SitOut())
	tb.lose = func(m message) bool { return m.Kind == wire.Verdict && m.from == 3 }
	tb.endHand(1)
	tb.Node(4).Stop()
	yes := tb.last(wire.Vote, 4)
	tb.give(1, seats(2, 3), tb.sign(4, &wire.Body{Kind: wire.Vote, Action: yes.Action, Log: yes.Log}))
	tb.give(2, seats(1), tb.sign(4, &wire.Body{Kind: wire.Vote, Action: yes.Action, Log: yes.Log}))
	tb.lose = nil
	tb.split()
	tb.split(game.AllSeats(3))
	tb.deal(1)
	tb.playOn(game.AllSeats(3), seats(4))
}

func TestASeatCannotStallBehindOneThatSitsOut(t *testing.T) {
	tb := sit(t, 4)
	tb.do(4, game.SitOut())
	tb.Node(4).Stop()
	tb.slow = func(_, to int) bool { return to == 3 }
	tb.try(1, game.Say("hello"))
	tb.hand(3, 1, wire.Marshal(&tablev1.Frame{Status: &tablev1.Status{Waiting: uint32(seats(4))}}))
	if waiting := tb.view(1).Waiting; waiting != seats(3) {
		t.Fatalf("seat 1 waits for %v", waiting)
	}
}

func TestASeatThatPromisesDropAfterDropIsWaitedFor(t *testing.T) {
	tb := sit(t, 3)
	tb.deal(1)
	for range 9 {
		tb.promiseUnasked(3, 2)
	}
	tb.try(1, game.Say("hello"))
	if waiting := tb.view(1).Waiting; !waiting.Has(3) {
		t.Fatalf("seat 1 waits for %v after %+v", waiting, tb.lastDrop(1).Drop)
	}
	tb.drop(seats(1, 2), seats(3))
	tb.playOn(seats(1, 2), 0)
}

func TestASeatThatAsksForADropLearnsOfARosterThatItMissed(t *testing.T) {
	tb := sit(t, 4)
	tb.do(1, game.Say("all here"))
	tb.lose = func(m message) bool { return m.from == 2 && m.hearer != 4 }
	tb.try(1, game.SitOut())
	tb.Node(2).Stop()
	tb.lose = nil
	if tb.view(3).Roster == tb.view(4).Roster {
		t.Fatal("only seat 4 should have seen seat 1 sit out")
	}
	if tb.drop(seats(3), seats(2)); tb.view(3).Roster != seats(2, 3, 4) {
		t.Fatalf("seat 3 has the roster %v", tb.view(3).Roster)
	}
}

func TestTheAuditKeepsAFalseAccusationAboutAnActionThatIsTakenBack(t *testing.T) {
	tb := sit(t, 4)
	tb.do(4, game.SitOut())
	tb.Node(4).Stop()
	tb.deal(1)
	tb.edit = func(from int, b *wire.Body) bool { return from != 3 || b.Kind != sealed.Shares }
	tb.try(1, tb.draw(1, board, 1, game.AllSeats(4))...)
	tb.give(2, seats(1), tb.sign(4, &wire.Body{Kind: wire.Accusation, Subject: 2, Attached: []*tablev1.Envelope{tb.last(sealed.Shares, 2).envelope}}))
	tb.Node(3).Stop()
	tb.drop(seats(1, 2), seats(3))
	tb.playOn(seats(1, 2), seats(4))
}

func TestAStrayMessageStopsNothingOnceItsSenderHasSatOut(t *testing.T) {
	tb := sit(t, 4)
	tb.do(1, game.Say("all here"))
	tb.lose = func(m message) bool { return m.Kind == wire.Vote && m.from == 2 && m.hearer == 3 }
	tb.try(4, game.SitOut())
	tb.give(4, seats(3), tb.sign(4, &wire.Body{Kind: wire.Order, Action: 1, Log: make([]byte, 32), Proposal: wire.EncodeAction(game.NewAction("", game.Say("stray")))}))
	if tb.view(3).Halted == "" {
		t.Fatal("the stray message should have stopped seat 3")
	}
	tb.Node(4).Stop()
	tb.lose = nil
	tb.give(2, seats(3), tb.last(wire.Vote, 2).envelope)
	tb.do(1, game.Say("on"))
}

func TestASeatLearnsOfItsDropFromPromisesAlone(t *testing.T) {
	tb := sit(t, 5)
	tb.do(1, game.Say("all here"))
	tb.split(game.AllSeats(4))
	tb.drop(game.AllSeats(4), seats(5))
	for range 4 {
		tb.promiseUnasked(3, 2)
	}
	tb.lose = func(m message) bool { return m.Kind == wire.Verdict }
	if tb.split(game.AllSeats(5)); !tb.view(5).Dropped.Has(5) {
		t.Fatalf("seat 5 has %+v", tb.view(5).Attendance)
	}
}

func TestTheLastVerdictOfASeatThatHasSatOutIsPassedOn(t *testing.T) {
	tb := sit(t, 3)
	tb.lose = func(m message) bool { return m.Kind == wire.Verdict && m.from == 3 }
	tb.try(3, game.SitOut())
	tb.Node(3).Stop()
	tb.lose = nil
	tb.give(1, seats(2), tb.last(wire.Verdict, 3).envelope)
	tb.do(2, game.Say("on"))
	if tb.run(); tb.view(1).Head != tb.view(2).Head {
		t.Fatalf("seat 1 waits for %v", tb.view(1).Waiting)
	}
}

func TestAFloodedSeatStillGetsTheVoteThatADropGoesOnFrom(t *testing.T) {
	for name, junk := range map[string]int{"no flood": 0, "flood": 520} {
		t.Run(name, func(t *testing.T) {
			tb := sit(t, 3)
			tb.deal(1)
			tb.lose = func(m message) bool { return m.from == 3 && m.hearer == 2 }
			tb.do(1, game.Say("seat 1 settles this, and seat 2 lacks a vote"))
			vote := tb.last(wire.Vote, 3)
			tb.lose = nil
			for i := range junk {
				body := &wire.Body{Kind: sealed.Shares, Action: vote.Action, Subject: uint64(1000 + i), Log: vote.Log, Payload: []byte{1}}
				tb.give(3, seats(2), tb.signFor(3, 2, body))
			}
			tb.mustDrop(seats(1, 2), seats(3))
		})
	}
}

// Nobody need cheat: seat 4 sits out and shuts the laptop while its verdict is on the way to seat 2.
func TestASeatThatLacksALeaversVerdictIsNotTheOneBlamed(t *testing.T) {
	tb := sit(t, 4)
	tb.lose = func(m message) bool { return m.from == 4 && m.hearer == 2 && m.Kind == wire.Verdict }
	tb.do(4, game.SitOut())
	tb.Node(4).Stop()
	tb.lose = nil
	tb.do(1, game.Say("one"))
	tb.drop(seats(2), tb.view(2).Waiting)
	if !tb.try(1, game.Say("two")) && !tb.view(1).Waiting.Has(4) {
		t.Fatalf("seat 2 waits for %v, but seats 1 and 3 are shown %v and %v", tb.view(2).Waiting, tb.view(1).Waiting, tb.view(3).Waiting)
	}
}

func TestASeatThatAgreesToACallOffWithOnlySomeIsNamed(t *testing.T) {
	tb := sit(t, 3)
	tb.do(1, game.Say("all here"))
	tb.slow = func(_, to int) bool { return to == 3 }
	tb.give(3, seats(1, 2), tb.promise(3, 1, game.AllSeats(3)))
	tb.hand(3, 1, wire.Marshal(&tablev1.Frame{Status: &tablev1.Status{Remaining: uint32(game.AllSeats(3))}}))
	tb.run()
	if a, b := tb.view(1).Waiting, tb.view(2).Waiting; !a.Has(3) || !b.Has(3) {
		t.Fatalf("seat 1 waits for %v, and seat 2 for %v", a, b)
	}
}

func (tb *table) mustWaitFor(honest game.Seats, cheat int) {
	tb.t.Helper()
	for seat := range honest.All() {
		if v := tb.view(seat); tb.lastDrop(seat) == nil && !v.Waiting.Has(cheat) {
			tb.t.Errorf("seat %d has adopted no drop, and waits for %v (%q)", seat, v.Waiting.List(), v.Halted)
		}
	}
}

// Seat 4 gives everyone the same useless assent.
func TestASeatWithAUselessAssentIsWaitedFor(t *testing.T) {
	for name, spoil := range map[string]func(*wire.Body){
		"another drop": func(b *wire.Body) { b.Log = make([]byte, 32) },
		"another log":  func(b *wire.Body) { b.State = make([]byte, 32) },
	} {
		t.Run(name, func(t *testing.T) {
			tb := sit(t, 5, fewCards(7))
			tb.deal(1)
			tb.Node(5).Stop()
			tb.edit = func(from int, b *wire.Body) bool {
				if from == 4 && b.Kind == wire.Assent {
					spoil(b)
				}
				return true
			}
			tb.drop(game.AllSeats(4), seats(5))
			tb.mustWaitFor(game.AllSeats(3), 4)
		})
	}
}

// Seat 4 keeps its vote on a flip until the others have promised, and says that it has settled that flip.
func TestASeatThatClaimsAnUnsettledRevealIsWaitedFor(t *testing.T) {
	tb := sit(t, 5, fewCards(7))
	tb.deal(1)
	tb.lose = func(m message) bool { return m.from == 4 && m.Kind == wire.Vote }
	tb.try(1, tb.draw(1, board, 1, game.AllSeats(5))...)
	vote := tb.last(wire.Vote, 4).envelope
	tb.Node(5).Stop()
	tb.edit = func(from int, b *wire.Body) bool {
		if from == 4 && b.Kind == wire.Promise {
			b.Promise.Settled, b.Promise.RevealDue = b.Promise.Settled+1, false
		}
		return true
	}
	tb.drop(game.AllSeats(4), seats(5))
	tb.lose = nil
	tb.give(4, game.AllSeats(3), vote)
	tb.run()
	for seat := 1; seat <= 3; seat++ {
		tb.hand(4, seat, wire.Marshal(&tablev1.Frame{Status: &tablev1.Status{Remaining: uint32(game.AllSeats(4))}}))
	}
	tb.run()
	tb.mustWaitFor(game.AllSeats(3), 4)
}

// Nobody cheats. A drop is called off while a flip is due, and seat 3 hangs, still connected, once its promise is out.
func TestOnlyTheSeatThatOwesItsSharesHoldsUpACallOff(t *testing.T) {
	tb := sit(t, 3, fewCards(7))
	tb.deal(1)
	// Seat 3 lacks a vote on the flip, and so has given no shares.
	lacksVote := func(m message) bool { return m.hearer == 3 && m.from == 2 && m.Kind == wire.Vote }
	tb.lose = lacksVote
	tb.try(1, tb.draw(1, board, 1, game.AllSeats(3))...)
	// Seat 2 asks for seat 3's drop, and takes that back just as seat 1 agrees and promises.
	tb.drop(seats(2), seats(3))
	tb.slow = func(from, to int) bool { return from == 2 && to == 1 }
	tb.drop(seats(2), 0)
	tb.drop(seats(1), seats(3))
	tb.drop(seats(1), 0)
	late := tb.late
	tb.late, tb.slow = nil, func(_, to int) bool {
		for _, m := range tb.heard {
			if m.Kind == wire.Promise && m.from == 3 && to == 3 {
				return true
			}
		}
		return false
	}
	for _, deliver := range late {
		deliver()
	}
	tb.run()
	if tb.last(wire.Drop, 1).Epoch != tb.last(wire.Promise, 3).Epoch || tb.last(sealed.Shares, 2).Action != tb.last(wire.Order, 1).Action {
		t.Fatal("the call-off should have been ordered, with seat 2's shares given")
	}
	if waiting := tb.view(1).Waiting; waiting != seats(3) {
		t.Errorf("seat 1 waits for %v", waiting.List())
	}
}

func TestAnAccuserIsNotBlamedOnceTheCheatHasSatOut(t *testing.T) {
	tb := sit(t, 4)
	tb.do(1, game.Say("all here"))
	tb.lose = func(m message) bool { return m.Kind == wire.Vote && m.from == 2 && m.hearer == 3 }
	tb.try(4, game.SitOut())
	tb.Node(4).Stop()
	tb.give(1, seats(3), tb.sign(4, &wire.Body{Kind: wire.Vote}))
	tb.run()
	tb.lose = nil
	tb.give(2, seats(3), tb.last(wire.Vote, 2).envelope)
	tb.deal(1)
	tb.playOn(game.AllSeats(3), seats(4))
}

func TestASeatThatRestartsInADropWaitsForTheFellowThatHasGone(t *testing.T) {
	tb := sit(t, 5, fewCards(7))
	tb.do(1, game.Say("all here"))
	tb.Node(5).Stop()
	tb.lose = func(m message) bool { return m.Kind == wire.Drop && m.hearer == 3 }
	tb.drop(seats(1, 2, 3, 4), seats(5))
	tb.Node(4).Stop()
	tb.Node(3).Stop()
	tb.lose = nil
	tb.Node(3).Start()
	if tb.run(); tb.view(3).Waiting != seats(4) {
		t.Fatalf("seat 3 waits for %v", tb.view(3).Waiting)
	}
}

// Two drops in a row push the deal out of the rounds that a record holds, before seat 3 has its card.
func TestAShareThatWasLostIsSentAgainAfterTwoDrops(t *testing.T) {
	tb := sit(t, 4)
	tb.lose = func(m message) bool { return m.from == 1 && m.to == 3 }
	tb.deal(1)
	tb.promiseUnasked(4, 2)
	tb.drop(seats(1, 2, 3), seats(4))
	if next := must(tb.Node(3).Audited()).Next; next != 4 {
		t.Fatalf("seat 3 has settled %d actions", next)
	}
	tb.lose = nil
	tb.Cut(1, 3)
	tb.do(1, game.Say("on"))
}
