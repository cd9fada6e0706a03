package epochs

import (
	"testing"

	"github.com/croupier/croupier/internal/protocol/wire"
	"github.com/croupier/croupier/internal/sim/memnet"
	"github.com/croupier/croupier/peer/game"
	tablev1 "github.com/croupier/croupier/proto/croupier/table/v1"
)

// Seat 3 has a key of its own joined as seat 4, signs nonsense with it, and is dropped along with that join.
func TestAJoinThatIsTakenBackConvictsNeitherTheAccuserNorTheNextNewcomer(t *testing.T) {
	tb := sit(t, 3)
	tb.do(1, game.Say("all here"))
	stranger := memnet.Identity(99, 4)
	tb.lose = func(m message) bool { return m.from == 3 }
	tb.try(3, game.Join(game.Player{Name: "stranger", Key: stranger.Key()}))
	vote := tb.last(wire.Vote, 3)
	tb.slow = func(_, to int) bool { return to == 3 }
	tb.lose = func(m message) bool { return m.Kind == wire.Assent || m.from == 3 }
	tb.drop(seats(1, 2), seats(3))
	// Seat 1 sees the join decided only now.
	tb.lose = func(m message) bool { return m.hearer != 1 && m.from > 2 }
	tb.give(3, seats(1), vote.envelope)
	tb.give(3, seats(1), tb.wire.Seal(stranger, 4, wire.Everyone, &wire.Body{Kind: wire.Vote}).Proto())
	tb.Node(3).Stop()
	tb.give(2, seats(1), tb.last(wire.Assent, 2).envelope)
	tb.give(1, seats(2), tb.last(wire.Assent, 1).envelope)
	tb.run()
	tb.lose, tb.slow, tb.Apart = nil, nil, nil
	tb.do(1, game.Join(tb.Newcomer()))
	tb.Welcome(tb.Node(1))
	tb.run()
	if r := tb.audited(tb.transcript(1)); r.Convicted() != 0 || !tb.view(1).Roster.Has(4) {
		t.Fatalf("the roster is %v, and the newcomer may have inherited %+v", tb.view(1).Roster, r.Faults)
	}
	// A new connection has seat 1 report all that it holds.
	tb.Cut(1, 2)
	tb.run()
	for _, seat := range []int{1, 2, 4} {
		for _, f := range tb.audited(tb.transcript(seat)).Faults {
			t.Errorf("seat %d's transcript convicts seat %d (%s): %s", seat, f.Seat, f.Rule, f.Reason)
		}
	}
}

// The other side of a fork can have given the same seat to another player.
func TestAMessageThatRestsOnAnotherNewcomerConvictsNobody(t *testing.T) {
	for _, kind := range []wire.Kind{wire.Accusation, wire.Drop, wire.Opening} {
		t.Run(wire.Name(kind), func(t *testing.T) {
			tb := sit(t, 3, fewCards(7))
			tb.do(1, game.Join(tb.Newcomer()))
			foreign := tb.wire.Seal(memnet.Identity(99, 4), 4, wire.Everyone, &wire.Body{Kind: wire.Vote}).Proto()
			body := map[wire.Kind]*wire.Body{
				wire.Accusation: {Subject: 4},
				wire.Drop:       {Epoch: 1},
				wire.Opening:    {Log: make([]byte, 32), Stocks: []uint64{0}, Payload: make([]byte, 32)},
			}[kind]
			body.Kind, body.Attached = kind, []*tablev1.Envelope{foreign}
			tb.give(2, seats(1), tb.sign(2, body))
			tb.do(1, game.Say("on"))
		})
	}
}

// Seat 3 keeps its vote on a join from seat 2, and shows it an opening with a vote attached twice: one too many for three seats, but not for four.
func TestAnOpeningThatIsPaddedDuringAJoinConvictsNoHonestSeat(t *testing.T) {
	tb := sit(t, 3, fewCards(7))
	tb.deal(1)
	tb.endHand(1)
	tb.try(1, game.OpenHand())
	for seat := 2; seat <= 3; seat++ {
		must(0, tb.Node(seat).Answer(tb.view(seat).Question.Index, true))
		tb.Node(seat).Apply()
	}
	tb.run()
	opening := tb.last(wire.Opening, 3)
	tb.lose = func(m message) bool { return m.from == 3 && m.hearer == 2 && m.Kind == wire.Vote }
	tb.do(1, game.Join(tb.Newcomer()))
	tb.give(3, seats(2), tb.sign(3, &wire.Body{
		Kind: wire.Opening, Action: opening.Action, Log: opening.Log, Stocks: opening.Stocks, Payload: opening.Payload,
		Attached: append(opening.Attached[:3:3], opening.Attached[0]),
	}))
	tb.run()
	for _, f := range tb.audited(tb.transcript(1)).Faults {
		if f.Seat != 3 {
			t.Errorf("seat 1's transcript convicts seat %d (%s): %s", f.Seat, f.Rule, f.Reason)
		}
	}
}

func TestANewcomerWhoseSeatWentToAnotherKeepsASoundTranscript(t *testing.T) {
	tb := sit(t, 3)
	tb.do(1, game.Say("all here"))
	// Seat 3 votes both ways on the join, which only seat 1 sees accepted.
	tb.lose = func(m message) bool { return m.from == 3 && m.hearer == 2 && m.Yes }
	tb.do(1, game.Join(tb.Newcomer()))
	yes := tb.last(wire.Vote, 3)
	tb.give(3, seats(2), tb.sign(3, &wire.Body{Kind: wire.Vote, Action: yes.Action, Log: yes.Log}))
	tb.Node(3).Stop()
	tb.Welcome(tb.Node(1))
	tb.Node(4).Stop()
	tb.lose = nil
	tb.drop(seats(1, 2), seats(3))
	other := tb.Newcomer()
	tb.do(1, game.Join(other))
	tb.do(1, game.Say("on"))
	tb.Node(4).Start()
	if tb.run(); tb.view(4).Players[3] != other {
		t.Fatalf("seat 4 is %+v", tb.view(4).Players[3])
	}
	if _, err := tb.Node(4).Audited(); err != nil {
		t.Fatal(err)
	}
}
