package epochs

import (
	"fmt"
	"testing"

	"github.com/croupier/croupier/internal/protocol/wire"
	"github.com/croupier/croupier/internal/sim/memnet"
	"github.com/croupier/croupier/peer/game"
	tablev1 "github.com/croupier/croupier/proto/croupier/table/v1"
)

func TestTheOrdererMovesNoSeatWithoutItsSignature(t *testing.T) {
	sitIn := game.Action{Label: "sit in", Moves: []game.Move{game.SitIn()}, Proposer: 3}
	leave := game.Action{Label: "leave", Moves: []game.Move{game.Leave()}, Proposer: 3}
	ticket := func(tb *table, from int) *tablev1.Envelope {
		return tb.sign(from, &wire.Body{Kind: wire.Ticket, Subject: 2, Payload: make([]byte, 32)})
	}
	for name, c := range map[string]struct {
		action game.Action
		ticket func(*table) *tablev1.Envelope
		works  bool
	}{
		"its own ticket":           {sitIn, func(tb *table) *tablev1.Envelope { return ticket(tb, 3) }, true},
		"no ticket":                {action: sitIn},
		"a used ticket":            {action: sitIn, ticket: func(tb *table) *tablev1.Envelope { return tb.last(wire.Ticket, 3).envelope }},
		"another seat's ticket":    {action: sitIn, ticket: func(tb *table) *tablev1.Envelope { return ticket(tb, 1) }},
		"a ticket for another end": {action: leave, ticket: func(tb *table) *tablev1.Envelope { return ticket(tb, 3) }},
		"a forged ticket": {action: sitIn, ticket: func(tb *table) *tablev1.Envelope {
			forged := ticket(tb, 1)
			forged.Sender = 3
			return forged
		}},
		"sitting a player out":  {action: game.Action{Moves: []game.Move{game.SitOut()}, Proposer: 2}},
		"making a player leave": {action: game.Action{Moves: []game.Move{game.Leave()}, Proposer: 2}},
	} {
		t.Run(name, func(t *testing.T) {
			tb := sit(t, 3)
			tb.do(3, game.SitOut())
			tb.do(3, game.SitIn())
			tb.do(3, game.SitOut())
			head, index := tb.view(2).Head, tb.last(wire.Order, 1).Action+1
			order := &wire.Body{Kind: wire.Order, Action: index, Log: head[:], Proposal: wire.EncodeAction(c.action)}
			if c.ticket != nil {
				order.Attached = append(order.Attached, c.ticket(tb))
			}
			tb.lose = func(m message) bool { return m.hearer == 1 }
			tb.give(1, seats(2), tb.sign(1, order))
			tb.run()
			if vote := tb.last(wire.Vote, 2); vote.Action != index || vote.Yes != c.works {
				t.Fatalf("seat 2 votes %v on action %d", vote.Yes, vote.Action)
			}
		})
	}
}

func TestASeatThatSitsOutCannotGetTheOrdererBlamed(t *testing.T) {
	tb := sit(t, 4)
	tb.do(4, game.SitOut())
	tb.run()
	tb.lose = func(m message) bool { return m.hearer == 4 }
	head := tb.view(2).Head
	tb.give(4, seats(2, 3), tb.sign(4, &wire.Body{Kind: wire.Vote, Action: 1, Log: head[:]}))
	tb.run()
	if waiting := tb.view(2).Waiting; waiting != 0 {
		t.Fatalf("nothing is due, and seat 2 waits for %v", waiting)
	}
}

func TestASeatThatHasAskedToSitInCanTakeThatBack(t *testing.T) {
	tb := sit(t, 3)
	tb.do(3, game.SitOut())
	tb.deal(1)
	tb.do(3, game.SitIn())
	tb.do(3, game.SitOut())
	if tb.endHand(1); tb.view(1).Roster != seats(1, 2) {
		t.Fatalf("the next hand's roster is %v", tb.view(1).Roster)
	}
}

func TestASeatThatSitsOutAndAbortsLeavesAtOnce(t *testing.T) {
	tb := sit(t, 3)
	tb.do(3, game.SitOut())
	tb.deal(1)
	n := tb.Node(3)
	must(0, n.Abort("bedtime"))
	if n.Apply(); n.Parting() {
		t.Error("it waits for last words that nobody will sign")
	}
	for !n.Released() && tb.Advance() {
	}
	if !n.Released() {
		t.Error("it is never let go")
	}
	if tb.endHand(1); tb.view(1).Gone != seats(3) {
		t.Errorf("the others have %+v", tb.view(1).Attendance)
	}
	tb.deal(1)
	tb.playOn(seats(1, 2), 0)
}

// mustReturn fails unless a seat that sits out can sit in again.
func (tb *table) mustReturn(seat int) {
	tb.t.Helper()
	if err := tb.Node(seat).Do(tb.view(seat), game.NewAction("", game.SitIn())); err != nil {
		tb.t.Fatalf("seat %d cannot ask to sit in: %v", seat, err)
	}
	tb.Node(seat).Apply()
	if tb.run(); !tb.view(1).Roster.Has(seat) {
		tb.t.Fatalf("seat %d is not dealt in", seat)
	}
}

// Nobody cheats: the hand ends while the ticket is on its way.
func TestASitOutTicketThatComesTooLateLocksNobodyOut(t *testing.T) {
	tb := sit(t, 3)
	tb.do(3, game.SitOut())
	tb.deal(1)
	tb.do(3, game.SitIn())
	tb.slow = func(from, _ int) bool { return from == 3 }
	tb.try(3, game.SitOut())
	tb.endHand(1)
	tb.flush()
	if tb.view(3).Roster.Has(3) {
		tb.do(3, game.SitOut())
	}
	tb.mustReturn(3)
}

// Seat 3 gives its vote on seat 4's return to seat 4 alone, is dropped, and then shows seat 4 an old ticket of its own.
func TestAnOldTicketMakesNobodyLeave(t *testing.T) {
	for name, replays := range map[string]bool{"no replay": false, "replay": true} {
		t.Run(name, func(t *testing.T) {
			tb := sit(t, 4)
			tb.do(4, game.SitOut())
			tb.do(4, game.SitIn())
			old := tb.last(wire.Ticket, 4).envelope
			tb.do(4, game.SitOut())
			tb.do(1, game.Say("three of us"))
			tb.lose = func(m message) bool { return m.from == 3 && m.hearer != 4 }
			tb.do(4, game.SitIn())
			// Seat 4 learns of the drop before its ticket is ordered again.
			tb.slow = func(from, to int) bool { return from == 4 || to == 3 }
			tb.lose = func(m message) bool { return m.from == 3 || m.hearer == 4 && m.Kind == wire.Order }
			if tb.drop(seats(1, 2), seats(3)); tb.lastDrop(4) == nil {
				t.Fatal("seat 4 should have followed the drop")
			}
			if replays {
				tb.give(3, seats(4), old)
			}
			tb.Node(3).Stop()
			tb.lose = nil
			if tb.flush(); tb.view(4).Phase != game.Playing {
				t.Fatalf("seat 4 has aborted unasked: %q", tb.last(wire.Abort, 4).Text)
			}
		})
	}
}

// Seat 4 asks to sit in and takes that back. A drop undoes the first, and seat 2 refuses it once.
func TestASitOutTicketThatADropLeavesIllegalLocksNobodyOut(t *testing.T) {
	tb := sit(t, 4, fewCards(7))
	tb.do(4, game.SitOut())
	tb.deal(1)
	tb.lose = func(m message) bool { return m.from == 3 && m.hearer != 4 }
	tb.do(4, game.SitIn())
	tb.try(4, game.SitOut())
	tb.Node(3).Stop()
	tb.lose = func(m message) bool { return m.from == 3 }
	again := tb.last(wire.Order, 1).Action + 4 // after the drop and the rebuild
	tb.edit = func(from int, b *wire.Body) bool {
		if from == 2 && b.Kind == wire.Vote && b.Action == again {
			b.Yes = false
		}
		return true
	}
	tb.drop(seats(1, 2), seats(3))
	tb.lose, tb.edit = nil, nil
	tb.endHand(1)
	tb.Node(4).Stop()
	tb.Node(4).Start()
	tb.run()
	tb.mustReturn(4)
}

// Nobody cheats: seat 3 asks to sit in, and its player quits before that is ordered.
func TestASeatThatAbortsWithATicketWaitingHoldsNobodyUp(t *testing.T) {
	tb := sit(t, 3)
	tb.do(3, game.SitOut())
	tb.slow = func(from, _ int) bool { return from == 3 }
	tb.try(3, game.SitIn())
	must(0, tb.Node(3).Abort("bedtime"))
	tb.Node(3).Apply()
	tb.run()
	tb.flush()
	if v := tb.view(1); v.Roster.Has(3) && v.Suspects != seats(3) || !tb.Node(3).Released() {
		t.Errorf("the others have %+v, and seat 3 is released: %v", v.Attendance, tb.Node(3).Released())
	}
	tb.drop(seats(1, 2), tb.view(1).Suspects)
	tb.do(1, game.Say("on"))
}

// Seat 1 orders an action of a seat that does not exist, with some signed message in place of a ticket.
func TestAnOrderForNoSeatCrashesNobody(t *testing.T) {
	for _, c := range []struct {
		method   game.Method
		proposer int
	}{{game.Sealed, 16}, {game.Sealed, 17}, {game.Sealed, -1}, {game.Oblivious, 17}, {game.Split, 17}} {
		t.Run(fmt.Sprint(c.method, " ", c.proposer), func(t *testing.T) {
			tb := sit(t, 3, func(config *memnet.Config) { config.Terms.Method, config.Terms.Folds = c.method, false })
			tb.do(1, game.Say("all here"))
			defer func() {
				if p := recover(); p != nil {
					t.Fatalf("seat 2 panics: %v", p)
				}
			}()
			a, log, vote := game.NewAction("", game.Say("hello")), tb.view(2).Head, tb.last(wire.Vote, 1)
			a.Proposer = c.proposer
			tb.give(1, seats(2), tb.sign(1, &wire.Body{
				Kind: wire.Order, Action: vote.Action + 1, Log: log[:], Proposal: wire.EncodeAction(a), Attached: []*tablev1.Envelope{vote.envelope},
			}))
		})
	}
}

func TestASeatThatLeavesFromOutsideAndComesBackInOneHandHasNotGone(t *testing.T) {
	tb := sit(t, 3)
	tb.do(3, game.SitOut())
	tb.deal(1)
	tb.do(3, game.Leave())
	tb.do(3, game.SitIn())
	tb.endHand(1)
	if v := tb.view(3); v.Roster != game.AllSeats(3) || v.Gone != 0 {
		t.Fatalf("the roster is %v, and %v have gone", v.Roster, v.Gone)
	}
	tb.do(3, game.Say("back"))
}
