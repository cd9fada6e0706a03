package epochs

import (
	"testing"

	"google.golang.org/protobuf/proto"

	"github.com/croupier/croupier/internal/protocol/deal/sealed"
	"github.com/croupier/croupier/internal/protocol/wire"
	"github.com/croupier/croupier/peer/game"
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
