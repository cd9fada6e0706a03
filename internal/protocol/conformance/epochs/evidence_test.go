package epochs

import (
	"testing"

	"github.com/croupier/croupier/internal/protocol/deal/sealed"
	"github.com/croupier/croupier/internal/protocol/wire"
	"github.com/croupier/croupier/peer/game"
	tablev1 "github.com/croupier/croupier/proto/croupier/table/v1"
)

// uncalled is a share that the action of a vote did not call for.
func (tb *table) uncalled(vote message, to int) *tablev1.Envelope {
	return tb.signFor(vote.from, to, &wire.Body{Kind: sealed.Shares, Action: vote.Action, Subject: 99, Log: vote.Log, Payload: []byte{1}})
}

// flood sends a seat as many private strays as one action may hold.
func (tb *table) flood(vote message, to int) {
	for i := range uint64(511) {
		body := &wire.Body{Kind: sealed.Shares, Action: vote.Action, Subject: 1000 + i, Log: make([]byte, 32), Payload: []byte{1}}
		tb.give(vote.from, seats(to), tb.signFor(vote.from, to, body))
	}
}

// keepVoteBack has seat 3 vote on a new action, and send that vote to nobody.
func (tb *table) keepVoteBack() message {
	tb.lose = func(m message) bool { return m.from == 3 && m.Kind == wire.Vote }
	tb.try(1, game.Say("one vote is missing"))
	tb.lose = nil
	return tb.last(wire.Vote, 3)
}

// mustConvict checks some seats' own findings, and their transcripts'.
func (tb *table) mustConvict(honest, cheats game.Seats) {
	tb.t.Helper()
	tb.slow = func(_, to int) bool { return !honest.Has(to) } // a node would abort over what was signed behind its back
	tb.run()
	for seat := range honest.All() {
		if suspects := tb.view(seat).Suspects; suspects != cheats {
			tb.t.Errorf("seat %d suspects %v", seat, suspects)
		}
	}
	for seat := range honest.All() {
		node := tb.Node(seat)
		if err := node.Abort("enough"); err != nil {
			tb.t.Fatal(err)
		}
		node.Apply()
		node.GiveUp()
		node.Apply()
		if own, audited := tb.view(seat).Result.Convicted(), tb.audited(tb.transcript(seat)).Convicted(); own != cheats || audited != cheats {
			tb.t.Errorf("seat %d convicts %v, and its transcript %v", seat, own, audited)
		}
	}
}

// No accusation can carry another, so the transcript itself must.
func TestATranscriptKeepsAPrivateAccusationThatConvicts(t *testing.T) {
	tb := sit(t, 3)
	tb.deal(1)
	tb.give(3, seats(1), tb.signFor(3, 1, &wire.Body{Kind: wire.Accusation, Action: 1}))
	tb.mustConvict(seats(1), seats(3))
}

// A transcript leaves the flood out, so its audit judges what follows.
func TestAPrivateFloodHidesNoFault(t *testing.T) {
	t.Run("in public, before its action is decided", func(t *testing.T) {
		tb := sit(t, 3)
		vote := tb.keepVoteBack()
		tb.flood(vote, 1)
		tb.give(3, seats(1), tb.uncalled(vote, wire.Everyone))
		tb.give(3, seats(1), vote.envelope)
		tb.mustConvict(seats(1), seats(3))
	})
	t.Run("in another's accusation", func(t *testing.T) {
		tb := sit(t, 3)
		vote := tb.keepVoteBack()
		tb.flood(vote, 1)
		tb.lose = func(m message) bool { return m.hearer != 2 }
		tb.give(3, seats(2), vote.envelope)
		tb.give(3, seats(2), tb.uncalled(vote, 2))
		tb.run()
		tb.lose = nil
		tb.give(3, seats(1), tb.last(wire.Accusation, 2).envelope)
		tb.give(3, seats(1), vote.envelope)
		tb.mustConvict(seats(1, 2), seats(3))
	})
}

// Seat 3 holds seat 2 one action behind the others, and then breaks a rule in front of it.
func TestNoEvidenceIsTooOldForTheOthersToJudge(t *testing.T) {
	for _, to := range []int{wire.Everyone, 2} {
		for age, cheats := range []game.Seats{seats(3), 0} {
			tb := sit(t, 4)
			tb.do(1, game.Say("this calls for no share"))
			share := tb.uncalled(tb.last(wire.Vote, 3), to)
			for range age {
				tb.do(1, game.Say("later"))
			}
			vote := tb.keepVoteBack()
			tb.give(3, seats(1, 4), vote.envelope)
			tb.give(3, seats(2), share)
			tb.mustConvict(seats(1, 2, 4), cheats)
		}
	}
}

// An audit meets the private share only in the accusation, and by then would have let a second cheat's lie count.
func TestAnAccusationFollowsItsEvidenceAtOnce(t *testing.T) {
	tb := sit(t, 4)
	tb.do(1, game.Say("this calls for no share"))
	vote := tb.last(wire.Vote, 3)
	lie := tb.sign(4, &wire.Body{Kind: wire.Accusation, Subject: 3, Attached: []*tablev1.Envelope{vote.envelope}})
	tb.hand(3, 1, wire.Marshal(&tablev1.Frame{Envelopes: []*tablev1.Envelope{tb.uncalled(vote, 1), lie}}))
	tb.mustConvict(seats(1), seats(3))
}

// Only an accusation needs a round that all still hold: a stray is relayed as it is.
func TestASeatThatIsOneActionAheadStillNamesAStray(t *testing.T) {
	tb := sit(t, 4)
	tb.do(1, game.Say("this calls for no share"))
	stray := tb.sign(3, &wire.Body{Kind: sealed.Shares, Action: tb.last(wire.Vote, 3).Action, Subject: 99, Log: make([]byte, 32), Payload: []byte{1}})
	tb.give(3, seats(1, 4), tb.keepVoteBack().envelope)
	tb.give(3, seats(2), stray)
	tb.slow = func(_, to int) bool { return to == 3 }
	if tb.run(); tb.view(1).Suspects != seats(3) {
		t.Fatalf("seat 1 suspects %v, and waits for %v", tb.view(1).Suspects, tb.view(1).Waiting)
	}
}

func TestANewcomerAccusesOfWhatItSawBeforeItReachedItsJoin(t *testing.T) {
	tb := sit(t, 3)
	tb.do(1, game.Say("all here"))
	tb.do(1, game.Join(tb.Newcomer()))
	tb.lose = func(m message) bool { return m.hearer == 4 }
	tb.Welcome(tb.Node(1))
	tb.run()
	tb.lose = nil
	tb.give(3, seats(4), tb.sign(3, &wire.Body{Kind: wire.Vote}))
	for seat := range seats(1, 2, 3).All() {
		tb.Cut(4, seat)
	}
	tb.slow = func(from, to int) bool { return from == 4 && to == 3 }
	if tb.run(); tb.view(1).Suspects != seats(3) {
		t.Fatalf("seat 1 suspects %v, and waits for %v", tb.view(1).Suspects, tb.view(1).Waiting)
	}
}
