package epochs

import (
	"encoding/binary"
	"testing"

	"github.com/croupier/croupier/internal/protocol/wire"
	"github.com/croupier/croupier/internal/sim/memnet"
	"github.com/croupier/croupier/peer/game"
)

// Seat 4 votes no on the rebuild that follows the drop of seat 5.
func TestRefusingARebuildMakesNoHonestSeatAbort(t *testing.T) {
	tb := sit(t, 5, fewCards(7))
	tb.deal(1)
	tb.Node(5).Stop()
	tb.edit = func(from int, b *wire.Body) bool {
		if from == 4 && b.Kind == wire.Vote {
			b.Yes = false
		}
		return true
	}
	for seat := 1; seat <= 4; seat++ {
		must(0, tb.Node(seat).Drop(seats(5)))
		tb.Node(seat).Apply()
	}
	for i := 0; i < 200_000 && tb.Advance(); i++ {
	}
	if v := tb.view(1); v.Phase != game.Playing {
		t.Errorf("seat 1 has aborted unasked: %q", tb.last(wire.Abort, 1).Text)
	}
	for seat := 1; seat <= 3; seat++ {
		if waiting := tb.view(seat).Waiting; !waiting.Has(4) {
			t.Errorf("seat %d waits for %v", seat, waiting)
		}
	}
	tb.mustDrop(seats(1, 2, 3), seats(4, 5))
}

// Seat 1 orders steps that no plan calls for, and the others refuse them all. Then they drop it.
func TestADroppedOrdererLeavesQuotaForTheRebuild(t *testing.T) {
	tb := sit(t, 3, fewCards(7))
	tb.deal(1)
	tb.slow = func(_, to int) bool { return to == 1 }
	log, index := tb.view(2).Head, tb.last(wire.Order, 1).Action+1
	for range game.MaxActionsPerSeat - 1 {
		order := tb.sign(1, &wire.Body{Kind: wire.Order, Action: index, Log: log[:], Proposal: wire.EncodeAction(game.NewAction("", game.Say("step")))})
		hash := must(tb.wire.Parse(order)).Messages[0].Hash
		ordered := wire.Sum(wire.DomainOrder, log[:], hash[:])
		tb.give(1, seats(2, 3), order)
		tb.give(1, seats(2, 3), tb.sign(1, &wire.Body{Kind: wire.Vote, Action: index, Log: ordered[:]}))
		tb.run()
		log, index = wire.Sum(wire.DomainLog, ordered[:], binary.BigEndian.AppendUint32(nil, uint32(game.AllSeats(3)))), index+1
	}
	if vote := tb.last(wire.Vote, 2); vote.Action != index-1 || tb.view(2).Halted != "" {
		t.Fatalf("the steps were not all refused: seat 2 is at %d (%s)", vote.Action, tb.view(2).Halted)
	}
	tb.Node(1).Stop()
	if tb.drop(seats(2, 3), seats(1)); tb.view(2).Phase != game.Playing {
		t.Fatalf("seat 2 has aborted unasked: %q", tb.last(wire.Abort, 2).Text)
	}
	tb.playOn(seats(2, 3), 0)
}

// oneStep plans a single step in each hand, which needs a seat's word.
type oneStep struct{ needs game.Seats }

func (oneStep) Judge(*game.View, game.Action) (game.Decision, string) { return game.Allow, "" }

func (p oneStep) Plan(v *game.View) *game.Step {
	for _, e := range v.Log {
		if e.Action.Label == "step" {
			return nil
		}
	}
	return &game.Step{Name: "step", Moves: []game.Move{game.Say("step")}, Needs: p.needs}
}

func (tb *table) next(seat int) {
	must(0, tb.Node(seat).Next(tb.view(seat).StepKey))
	tb.Node(seat).Apply()
	for i := 0; i < 400_000 && tb.Advance(); i++ {
	}
}

// Seat 4 refuses the hand's first step until the plan has none left, and then sits out.
func TestARefuserThatSitsOutMakesNoHonestSeatAbort(t *testing.T) {
	tb := sit(t, 4, func(c *memnet.Config) { c.Rules = oneStep{seats(2)} })
	tb.edit = func(from int, b *wire.Body) bool {
		if from == 4 && b.Kind == wire.Vote {
			b.Yes = false
		}
		return true
	}
	if tb.next(2); tb.view(1).Waiting != seats(4) {
		t.Fatalf("seat 1 should wait for seat 4, not %v", tb.view(1).Waiting)
	}
	tb.edit = nil
	if tb.try(4, game.SitOut()); tb.view(1).Phase != game.Playing {
		t.Fatalf("seat 1 has aborted unasked: %q", tb.last(wire.Abort, 1).Text)
	}
}

// Seat 1 orders the step again and again before seat 2's player has said next, so seat 2 has to refuse it.
func TestAnOrdererCannotPassOffAnHonestSeatAsAnObstructer(t *testing.T) {
	tb := sit(t, 3, func(c *memnet.Config) { c.Rules = oneStep{seats(2)} })
	tb.slow = func(_, to int) bool { return to == 1 }
	log := tb.view(2).Head
	for index := range uint64(game.MaxActionsPerSeat) {
		order := tb.sign(1, &wire.Body{Kind: wire.Order, Action: index, Log: log[:], Proposal: wire.EncodeAction(game.NewAction("step", game.Say("step")))})
		hash := must(tb.wire.Parse(order)).Messages[0].Hash
		ordered := wire.Sum(wire.DomainOrder, log[:], hash[:])
		tb.give(1, seats(2, 3), order)
		tb.give(1, seats(2, 3), tb.sign(1, &wire.Body{Kind: wire.Vote, Action: index, Log: ordered[:], Yes: true}))
		tb.run()
		log = wire.Sum(wire.DomainLog, ordered[:], binary.BigEndian.AppendUint32(nil, uint32(seats(2))))
	}
	if vote := tb.last(wire.Vote, 2); vote.Action != game.MaxActionsPerSeat-1 || tb.view(3).Halted != "" {
		t.Fatalf("the steps were not all refused: seat 2 is at %d (%s)", vote.Action, tb.view(3).Halted)
	}
	if waiting := tb.view(3).Waiting; waiting.Has(2) {
		t.Errorf("seat 3 waits for %v", waiting.List())
	}
	if tb.next(2); tb.view(3).Waiting.Has(2) {
		t.Errorf("seat 2 is ready, and seat 3 still waits for %v", tb.view(3).Waiting.List())
	}
}

// Seat 4 refuses the hand's first step until the plan has none left. Seat 1, which sat out meanwhile, comes back as the orderer.
func TestAnOrdererThatSitsInAfterTheRefusalsDoesNotAbort(t *testing.T) {
	tb := sit(t, 5, func(c *memnet.Config) { c.Rules = oneStep{seats(3)} })
	tb.do(1, game.SitOut())
	tb.edit = func(from int, b *wire.Body) bool {
		if from == 4 && b.Kind == wire.Vote {
			b.Yes = false
		}
		return true
	}
	if tb.next(3); tb.view(2).Waiting != seats(4) {
		t.Fatalf("seat 2 should wait for seat 4, not %v", tb.view(2).Waiting.List())
	}
	tb.edit = nil
	if tb.try(1, game.SitIn()); tb.view(1).Phase != game.Playing {
		t.Fatalf("seat 1 has aborted unasked: %q", tb.last(wire.Abort, 1).Text)
	}
}
