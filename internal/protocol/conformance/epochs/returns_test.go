package epochs

import (
	"slices"
	"testing"

	"github.com/croupier/croupier/internal/audit/audittest"
	"github.com/croupier/croupier/internal/protocol/deal/sealed"
	"github.com/croupier/croupier/internal/protocol/stored"
	"github.com/croupier/croupier/internal/protocol/wire"
	"github.com/croupier/croupier/internal/sim/memnet"
	"github.com/croupier/croupier/peer/game"
	tablev1 "github.com/croupier/croupier/proto/croupier/table/v1"
)

func TestAReturningSeatsDiscardedActionConvictsNobody(t *testing.T) {
	tb := sit(t, 3)
	tb.deal(1)
	tb.lose = func(m message) bool { return m.from == 3 }
	if !tb.try(3, tb.draw(3, game.Hand(2), 1, seats(2))...) {
		t.Fatal("seat 3 should have seen its action decided")
	}
	tb.split(seats(1, 2))
	tb.lose = nil
	tb.drop(seats(1, 2), seats(3))
	tb.split(game.AllSeats(3))
	tb.do(3, game.SitIn())
	tb.endHand(1)
	tb.playOn(game.AllSeats(3), 0)
	if r := tb.view(3).Result; r.Verdict != game.Clean {
		t.Fatalf("seat 3 ends with %+v", r)
	}
}

func TestASeatThatLostAnUnsavedShareCanReturn(t *testing.T) {
	tb := sit(t, 3)
	// The disk as it is once the acceptance is durable, and before the shares are.
	tb.shuffle(1)
	tb.lose = func(m message) bool { return m.from == 3 && m.Kind == sealed.Shares && m.hearer == 1 }
	tb.try(1, append(tb.draw(1, game.Pile("pair"), 1, seats(1, 2)), game.Say("a look"))...)
	disk := tb.copyOfDisk(3, sealed.Shares)
	tb.Node(3).Stop()
	tb.Node(3).Disk, tb.lose = disk, nil
	tb.drop(seats(1, 2), seats(3))
	tb.split(seats(1, 2), seats(1, 3))
	tb.Node(3).Start()
	tb.run()
	tb.split(game.AllSeats(3))
	tb.do(3, game.SitIn())
}

func TestAnEndlessBacklogHoldsNobody(t *testing.T) {
	tb := sit(t, 3)
	tb.do(3, game.SitOut())
	tb.split(seats(1, 2))
	for range 6 {
		tb.do(2, game.Say("meanwhile"))
	}
	// Seat 1 is asked first, and always says that there is more.
	tb.Apart = func(a, b int) bool { return a+b == 5 }
	more := wire.Marshal(&tablev1.Frame{Backlog: &tablev1.Backlog{More: true}})
	tb.Tap = func(_, to int, frame []byte) {
		if to == 1 && isFetch(frame) {
			tb.slow, tb.Apart = func(from, to int) bool { return from == 3 && to == 1 }, nil
		}
	}
	for range 1000 {
		tb.Advance()
		if tb.slow != nil {
			tb.hand(1, 3, more)
			tb.Node(3).Tick()
			tb.Node(3).Apply()
		}
	}
	if tb.slow == nil || tb.view(3).Head != tb.view(2).Head {
		t.Fatal("seat 3 has not caught up from seat 2")
	}
}

func TestNoCutOfATranscriptConvictsAnHonestSeat(t *testing.T) {
	tb := sit(t, 3, fewCards(5), func(c *memnet.Config) { c.Terms.OpenAtClose = true })
	tb.deal(1)
	tb.do(1, game.Join(tb.Newcomer()))
	tb.Welcome(tb.Node(1))
	tb.lose = func(m message) bool { return m.from == 3 && m.Kind == sealed.Shares }
	tb.try(2, tb.draw(2, game.Hand(1), 1, seats(1))...)
	tb.split(seats(1, 2, 4))
	tb.lose = nil
	tb.drop(seats(1, 2), seats(3))
	tb.split(game.AllSeats(4))
	tb.do(3, game.SitIn())
	tb.endHand(1)
	tb.deal(1)
	tb.do(1, game.CloseTable())
	whole := audittest.Split(t, tb.transcript(1))
	if r := tb.audited(tb.transcript(1)); r.Verdict != game.Clean {
		t.Fatalf("the whole transcript gives %+v", r)
	}
	// Whichever envelope is missing, the log stops there and all the later ones come too early.
	for i := range whole.Envelopes {
		cut := whole
		cut.Envelopes = append(whole.Envelopes[:i:i], whole.Envelopes[i+1:]...)
		if r := tb.audited(cut.Sealed(tb.Node(1).Identity)); r.Convicted() != 0 {
			t.Fatalf("without envelope %d: %+v", i, r.Faults)
		}
	}
}

func TestACheckpointKeepsTheStrays(t *testing.T) {
	tb := sit(t, 3)
	tb.do(1, game.Say("all here"))
	tb.Node(3).Stop()
	tb.try(1, game.Say("and now"))
	order := tb.last(wire.Order, 1)
	tb.hand(2, 1, wire.Marshal(&tablev1.Frame{Envelopes: []*tablev1.Envelope{tb.sign(3, &wire.Body{Kind: wire.Vote, Action: order.Action, Log: make([]byte, 32)})}}))
	tb.drop(seats(1, 2), seats(3))
	for range 3 {
		tb.deal(1)
		tb.endHand(1)
	}
	checkpoints := 0
	must(0, tb.Node(1).Records(func(r stored.Record) error {
		if r.Kind == stored.Checkpoint {
			checkpoints++
		}
		return nil
	}))
	tb.Node(1).Stop()
	tb.Node(1).Start()
	tb.do(1, game.CloseTable())
	if own, audit := tb.view(1).Result.Strays, tb.audited(tb.transcript(1)).Strays; len(own) != len(audit) {
		t.Fatalf("after %d checkpoints seat 1 names %d strays, seat 2 %d, and seat 1's transcript %d", checkpoints, len(own), len(tb.view(2).Result.Strays), len(audit))
	}
}

func TestEvidenceThatADroppedSeatSentInPrivateReachesTheTranscript(t *testing.T) {
	tb := sit(t, 3)
	tb.deal(1)
	tb.Node(3).Stop()
	tb.drop(seats(1, 2), seats(3))
	malformed := tb.signFor(3, 2, &wire.Body{Kind: sealed.Shares})
	tb.give(1, seats(2), malformed)
	tb.playOn(seats(1, 2), seats(3))
}

// Seat 1 sits out, and loses its links with a verdict on its way. The table closes two actions later.
func TestASeatThatMissedAVerdictJustBeforeTheCloseCatchesUp(t *testing.T) {
	tb := sit(t, 3, fewCards(7))
	tb.do(1, game.SitOut())
	tb.deal(2)
	tb.lose = func(m message) bool { return m.hearer == 1 && m.from == 3 && m.Kind == wire.Verdict }
	tb.endHand(2)
	tb.split(seats(2, 3))
	tb.lose = nil
	tb.do(2, game.Say("bye"))
	tb.do(2, game.CloseTable())
	if tb.split(seats(1, 2, 3)); tb.view(1).Result == nil {
		t.Fatalf("seat 1 waits for %v at action %d, and seat 2 has closed at %d", tb.view(1).Waiting, must(tb.Node(1).Audited()).Next, must(tb.Node(2).Audited()).Next)
	}
}

// Seat 1 keeps the messages that show what it lacks, and restarts before it has fetched that.
func TestASeatThatRestartsWithAGapInItsJournalCatchesUp(t *testing.T) {
	tb := sit(t, 3, fewCards(7))
	tb.do(1, game.SitOut())
	tb.deal(2)
	tb.lose = func(m message) bool { return m.hearer == 1 && m.from == 3 && m.Kind == wire.Verdict }
	tb.endHand(2)
	tb.do(2, game.Say("one"))
	tb.do(2, game.Say("two"))
	tb.transcript(1) // syncs the journal
	tb.Node(1).Stop()
	tb.lose = nil
	tb.Node(1).Start()
	if tb.run(); tb.view(1).Head != tb.view(2).Head {
		t.Fatalf("seat 1 waits for %v at action %d", tb.view(1).Waiting, must(tb.Node(1).Audited()).Next)
	}
}

func TestASeatThatLostPatienceWithABacklogAsksAgain(t *testing.T) {
	t.Run("when it comes", func(t *testing.T) { losePatience(t, (*table).flush) })
	t.Run("on a new connection", func(t *testing.T) {
		losePatience(t, func(tb *table) {
			tb.slow, tb.late = nil, nil
			tb.lose = func(m message) bool { return m.hearer == 3 }
			tb.Tap = func(from, _ int, frame []byte) {
				if from == 3 && isFetch(frame) {
					tb.lose = nil // so the report gave it no cause
				}
			}
			tb.Cut(1, 3)
			tb.run()
		})
	})
}

// Every backlog reaches seat 3 a little after it has lost patience.
func TestASeatOnASlowLinkCatchesUp(t *testing.T) {
	const delay = 110 // ticks
	tb := sit(t, 3)
	tb.do(3, game.SitOut())
	tb.split(seats(1, 2))
	for range 6 {
		tb.do(2, game.Say("meanwhile"))
	}
	asked, fetches := game.Seats(0), 0
	tb.Tap = func(from, to int, frame []byte) {
		if from == 3 && isFetch(frame) {
			asked, fetches = asked|seats(to), fetches+1
		}
	}
	tb.Apart, tb.slow = nil, func(from, to int) bool { return to == 3 && asked.Has(from) }
	due := map[int][]func(){}
	for now := range 50 * delay {
		tb.Advance() // a tick, unless a frame is on its way
		due[now+delay], tb.late = tb.late, nil
		slow := tb.slow
		tb.slow = nil
		for _, deliver := range due[now] {
			deliver()
		}
		tb.slow = slow
	}
	if fetches > 10 || tb.view(3).Head != tb.view(2).Head {
		t.Fatalf("seat 3 has fetched %d times, and has caught up: %v", fetches, tb.view(3).Head == tb.view(2).Head)
	}
}

func isFetch(frame []byte) bool {
	f := new(tablev1.Frame)
	return wire.Unmarshal(frame, f) == nil && f.Fetch != nil
}

func losePatience(t *testing.T, then func(*table)) {
	tb := sit(t, 3)
	tb.do(3, game.SitOut())
	tb.split(seats(1, 2))
	for range 6 {
		tb.do(2, game.Say("meanwhile"))
	}
	asked := game.Seats(0)
	tb.Tap = func(from, to int, frame []byte) {
		if from == 3 && isFetch(frame) {
			asked |= seats(to)
		}
	}
	tb.slow = func(from, to int) bool { return from == 3 && asked.Has(to) }
	if tb.split(seats(1, 2, 3)); asked != seats(1, 2) {
		t.Fatalf("seat 3 has asked %v", asked)
	}
	if then(tb); tb.view(3).Head != tb.view(2).Head {
		t.Fatal("seat 3 has not caught up")
	}
}

// Seat 4 hears first of a drop by enough seats for its own roster, which rests on one by too few for that.
func TestASeatFollowsAnEarlierDropWhileALaterOneIsOutOfReach(t *testing.T) {
	tb := sit(t, 4)
	tb.do(1, game.Say("all here"))
	tb.split(seats(1, 2, 3))
	tb.drop(seats(1, 2, 3), seats(4))
	tb.do(1, game.Say("three"))
	tb.split(seats(1, 2))
	tb.drop(seats(1, 2), seats(3))
	tb.split(seats(1, 2, 3))
	tb.do(3, game.SitIn())
	tb.do(1, game.Say("three again"))
	// A promise that nobody wants is called off by all three.
	tb.drop(seats(1), seats(3))
	tb.hand(2, 1, wire.Marshal(&tablev1.Frame{Status: &tablev1.Status{Remaining: uint32(seats(1, 2))}}))
	tb.drop(seats(1), 0)
	if drop := tb.lastDrop(1).Drop; drop.By != seats(1, 2, 3) || drop.Epoch < 3 {
		t.Fatalf("the last drop is %+v", drop)
	}
	if tb.split(game.AllSeats(4)); tb.view(4).Head != tb.view(1).Head {
		t.Fatal("seat 4 has not caught up")
	}
}

// The last share of a card reaches seat 1, which sits out, when it already holds the close.
func TestASeatThatSitsOutSeesACardWhoseShareComesLast(t *testing.T) {
	tb := sit(t, 3, fewCards(7))
	tb.do(1, game.SitOut())
	tb.shuffle(2)
	tb.lose = func(m message) bool { return m.hearer == 1 && m.from == 3 && m.Kind == sealed.Shares }
	tb.do(2, tb.draw(2, board, 1, game.AllSeats(3))...)
	card := tb.names(2, board)[0]
	tb.do(2, game.CloseTable())
	tb.lose = nil
	tb.give(3, seats(1), tb.last(sealed.Shares, 3).envelope)
	shows := func(e game.Event) bool {
		return e.Entry != nil && slices.ContainsFunc(e.Entry.Cards, func(c game.Touch) bool { return c.Name == card })
	}
	if tb.view(1).Result == nil || !slices.ContainsFunc(tb.Node(1).Events, shows) {
		t.Fatalf("seat 1 was not shown %s, and ends with %+v", card, tb.view(1).Result)
	}
}
