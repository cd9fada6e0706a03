package epochs

import (
	"testing"

	"github.com/croupier/croupier/internal/protocol/wire"
	"github.com/croupier/croupier/peer/game"
	tablev1 "github.com/croupier/croupier/proto/croupier/table/v1"
)

// Seat 4 would have the end of a hand taken back with seat 5's drop, although it has signed its verdict on it.
func TestDisputingAHandThatAllHaveSignedHoldsUpNoDrop(t *testing.T) {
	for _, when := range []string{"passed", "passed at seat 2 alone", "passing late at seat 2"} {
		t.Run(when, func(t *testing.T) {
			tb := sit(t, 5, fewCards(7))
			tb.deal(1)
			if when != "passed" {
				tb.lose = func(m message) bool { return m.Kind == wire.Verdict && m.from == 5 }
			}
			tb.do(1, game.EndHand(0), game.Shuffle(tb.Terms.Decks[0].Name, stock))
			verdict := tb.last(wire.Verdict, 5).envelope
			tb.Node(5).Stop()
			late := func() {
				tb.lose = func(m message) bool { return m.Kind == wire.Verdict && m.from == 5 && m.hearer != 2 }
				tb.give(1, seats(2), verdict)
			}
			if when == "passed at seat 2 alone" {
				late()
			}
			tb.edit = func(from int, b *wire.Body) bool {
				if from == 4 && b.Kind == wire.Promise {
					b.Promise.Settled, b.Attached = b.Promise.Settled-1, nil
				}
				return true
			}
			if when == "passing late at seat 2" {
				tb.lose = func(m message) bool {
					return m.Kind == wire.Verdict && m.from == 5 || m.Kind == wire.Assent && m.hearer == 2 && m.from == 3
				}
			}
			tb.drop(game.AllSeats(4), seats(5))
			// Its own node knows better than to assent.
			tb.Node(4).Stop()
			tb.give(1, seats(2, 3), tb.sign(4, tb.last(wire.Assent, 1).Body))
			tb.give(3, seats(1), tb.sign(4, tb.last(wire.Assent, 1).Body))
			if when == "passing late at seat 2" {
				late()
				tb.give(3, seats(2), tb.last(wire.Assent, 3).envelope)
			}
			tb.run()
			if a, b := tb.lastDrop(1), tb.lastDrop(2); a == nil || b == nil || a.Index != b.Index {
				t.Fatalf("seat 1 has adopted %+v and waits for %v, and seat 2 has adopted %+v", a, tb.view(1).Waiting, b)
			}
		})
	}
}

// Seat 4's promise shows two votes of seat 5 on the close, and seat 5's verdict reaches seat 2 after its assent.
func TestACloseThatHasPassedIsNotTakenBack(t *testing.T) {
	tb := sit(t, 5, fewCards(7))
	tb.deal(1)
	tb.lose = func(m message) bool { return m.Kind == wire.Verdict && m.from == 5 }
	tb.try(1, game.CloseTable())
	verdict, yes := tb.last(wire.Verdict, 5).envelope, tb.last(wire.Vote, 5)
	tb.Node(5).Stop()
	tb.edit = func(from int, b *wire.Body) bool {
		if from == 4 && b.Kind == wire.Promise {
			b.Attached = []*tablev1.Envelope{yes.envelope, tb.sign(5, &wire.Body{Kind: wire.Vote, Action: yes.Action, Log: yes.Log})}
		}
		return true
	}
	tb.lose = func(m message) bool {
		return m.Kind == wire.Verdict && m.from == 5 || m.Kind == wire.Assent && m.hearer == 2 && m.from == 3
	}
	tb.drop(game.AllSeats(4), seats(5))
	tb.lose = nil
	tb.give(4, seats(2), verdict)
	tb.give(3, seats(2), tb.last(wire.Assent, 3).envelope)
	tb.run()
	if a, b := tb.view(1), tb.view(2); a.Head != b.Head {
		t.Fatalf("seat 1 is in phase %v with roster %v and waits for %v, but seat 2 has ended with %+v", a.Phase, a.Roster.List(), a.Waiting.List(), b.Result)
	}
}
