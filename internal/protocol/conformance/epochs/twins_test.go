package epochs

import (
	"slices"
	"testing"

	"google.golang.org/protobuf/proto"

	"github.com/croupier/croupier/internal/protocol/deal/sealed"
	"github.com/croupier/croupier/internal/protocol/ledger"
	"github.com/croupier/croupier/internal/protocol/wire"
	"github.com/croupier/croupier/peer/game"
	tablev1 "github.com/croupier/croupier/proto/croupier/table/v1"
)

// Seat 4 gives seat 3 a useless twin of a message with which the others have gone on.
func TestABadTwinKeepsNobodyFromTheDrop(t *testing.T) {
	flip := func(tb *table) { tb.try(1, tb.draw(1, board, 1, game.AllSeats(5))...) }
	for _, c := range []struct {
		kind    wire.Kind
		play    func(*table)
		spoil   func(*wire.Body)
		convict game.Seats
	}{
		{wire.Vote, func(tb *table) { tb.try(1, game.Say("hello")) }, func(b *wire.Body) { b.Closes = true }, seats(4)},
		{sealed.Shares, flip, func(b *wire.Body) { b.Payload[len(b.Payload)-32] ^= 1 }, seats(4)},
		{wire.Verdict, func(tb *table) { tb.endHand(1); tb.try(1, game.Say("hello")) }, func(b *wire.Body) { b.State[0] ^= 1 }, 0},
		{wire.Assent, func(tb *table) { tb.Node(5).Stop(); tb.drop(game.AllSeats(4), seats(5)) }, func(b *wire.Body) { b.State[0] ^= 1 }, seats(4)},
	} {
		t.Run(wire.Name(c.kind), func(t *testing.T) {
			tb := sit(t, 5, fewCards(7))
			tb.deal(1)
			tb.lose = func(m message) bool { return m.Kind == c.kind && m.from == 4 && m.hearer == 3 }
			c.play(tb)
			twin := proto.CloneOf(tb.last(c.kind, 4).Body)
			c.spoil(twin)
			tb.Node(4).Stop()
			tb.lose = nil
			tb.give(1, seats(3), tb.sign(4, twin))
			if tb.run(); tb.Node(5).Running() {
				tb.Node(5).Stop()
			}
			for seat := 1; seat <= 3; seat++ {
				tb.drop(seats(seat), tb.view(seat).Roster&seats(4, 5))
			}
			if v := tb.view(3); v.Roster != game.AllSeats(3) {
				t.Fatalf("seat 3 is left with %v, and waits for %v (%s)", v.Roster, v.Waiting, v.Halted)
			}
			tb.playOn(game.AllSeats(3), c.convict)
		})
	}
}

func TestASoundOpeningSupersedesAFalseOne(t *testing.T) {
	for name, lies := range map[string]bool{"withheld": false, "false": true} {
		t.Run(name, func(t *testing.T) {
			tb := sit(t, 3)
			tb.deal(1)
			tb.endHand(1)
			tb.lose = func(m message) bool { return m.from == 3 && m.hearer == 2 && m.Kind == wire.Opening }
			tb.try(1, game.OpenHand())
			for _, seat := range []int{2, 3} {
				must(0, tb.Node(seat).Answer(tb.view(seat).Question.Index, true))
				tb.Node(seat).Apply()
			}
			tb.run()
			if lie := proto.CloneOf(tb.last(wire.Opening, 3).Body); lies {
				lie.Payload[0], tb.lose = lie.Payload[0]^1, nil
				tb.give(3, seats(2), tb.sign(3, lie))
			}
			tb.mustDrop(seats(1, 2), seats(3))
		})
	}
}

func TestAnAssentToASideDropIsSuperseded(t *testing.T) {
	for name, side := range map[string]bool{"an assent to nothing": false, "an assent to the cheats' own drop": true} {
		t.Run(name, func(t *testing.T) {
			tb := sit(t, 5)
			tb.do(1, game.Say("all here"))
			gang, head := seats(4, 5), tb.view(1).Head
			order := tb.sign(4, &wire.Body{Kind: wire.Drop, Epoch: 1, Attached: []*tablev1.Envelope{tb.promise(4, 1, gang), tb.promise(5, 1, gang)}})
			digest := (&ledger.Drop{Message: must(tb.wire.Parse(order)).Messages[0]}).Digest()
			assent := &wire.Body{Kind: wire.Assent, Epoch: 1, Log: digest[:], State: head[:]}
			tb.Node(5).Stop()
			// Seat 4 gives its assent to the real drop to seats 1 and 2, and seat 3 has the other first.
			tb.lose = func(m message) bool {
				return m.from == 4 && m.Kind == wire.Assent && m.hearer == 3 && wire.Hash(m.Log) != digest
			}
			tb.drop(game.AllSeats(4), seats(5))
			if side {
				tb.give(4, seats(3), order)
				tb.give(4, seats(3), tb.sign(5, assent))
			}
			tb.give(4, seats(3), tb.sign(4, assent))
			tb.mustDrop(seats(1, 2, 3), gang)
		})
	}
}

func TestADroppedSeatThatWasGivenAnotherOrderStillLearnsOfItsDrop(t *testing.T) {
	tb := sit(t, 4)
	tb.do(1, game.Say("all here"))
	tb.split(game.AllSeats(3))
	tb.drop(game.AllSeats(3), seats(4))
	tb.deal(1)
	tb.endHand(1)
	tb.deal(1)
	twin := proto.CloneOf(tb.last(wire.Drop, 1).Body)
	slices.Reverse(twin.Attached)
	tb.lose = func(m message) bool { return m.hearer == 4 }
	tb.split(game.AllSeats(3), seats(1, 4))
	tb.lose = nil
	tb.give(1, seats(4), tb.sign(1, twin))
	tb.Node(1).Stop()
	if tb.split(seats(2, 3), seats(2, 4)); tb.lastDrop(4) == nil {
		t.Fatalf("seat 4 has %+v", tb.view(4).Attendance)
	}
}

// Seat 2 has used its one place for accusing seat 3, and the share that it now shows waits for the rest of its batch.
func TestASecondAccusationIsJudgedAtOnce(t *testing.T) {
	for flip, cheat := range []int{2, 3} {
		tb := sit(t, 4, fewCards(7))
		tb.deal(1)
		accuse := func(evidence *wire.Body) {
			tb.give(2, seats(1), tb.sign(2, &wire.Body{Kind: wire.Accusation, Subject: 3, Attached: []*tablev1.Envelope{tb.sign(3, evidence)}}))
		}
		tb.lose = func(m message) bool { return m.Kind == sealed.Shares && m.from >= 3 }
		tb.try(1, tb.draw(1, board, 1, game.AllSeats(4))...)
		share := tb.last(sealed.Shares, 3).Body
		accuse(&wire.Body{Kind: share.Kind, Action: share.Action + 9, Log: share.Log, Subject: share.Subject, Payload: share.Payload}) // too far ahead to judge
		share.Payload = slices.Clone(share.Payload)
		share.Payload[len(share.Payload)-32] ^= byte(flip)
		accuse(share)
		if r := tb.audited(tb.transcript(1)); r.Convicted() != seats(cheat) {
			t.Errorf("seat %d cheated, and the faults are %+v", cheat, r.Faults)
		}
	}
}
