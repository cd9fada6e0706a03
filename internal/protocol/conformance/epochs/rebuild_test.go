package epochs

import (
	"fmt"
	"os"
	"slices"
	"testing"

	"github.com/croupier/croupier/internal/protocol/deal"
	"github.com/croupier/croupier/internal/protocol/deal/sealed"
	"github.com/croupier/croupier/internal/protocol/deal/sealed/proof"
	"github.com/croupier/croupier/internal/protocol/wire"
	"github.com/croupier/croupier/internal/sim/memnet"
	"github.com/croupier/croupier/peer/game"
	tablev1 "github.com/croupier/croupier/proto/croupier/table/v1"
)

func (tb *table) hands(of game.Seats) (names []string) {
	for seat := range of.All() {
		names = append(names, tb.names(seat, game.Hand(seat))...)
	}
	return names
}

// keepCards drops seats, and checks that the rest go on with the cards that they held.
func (tb *table) keepCards(held []string, rest, dropped, cheats game.Seats) {
	tb.t.Helper()
	tb.drop(rest, dropped)
	if e := tb.lastDrop(rest.First()); e == nil || e.Voids || !slices.Equal(tb.hands(rest), held) {
		tb.t.Fatalf("seats %v held %q, and hold %q after %+v", rest, held, tb.hands(rest), e)
	}
	tb.playOn(rest, cheats)
}

func TestACheatInARebuildIsDroppedToo(t *testing.T) {
	// The last scalar of a proof, so that it still decodes.
	spoil := func(_ *table, b *wire.Body) { b.Payload[len(b.Payload)-32] ^= 1 }
	for name, c := range map[string]struct {
		kind   wire.Kind
		change func(*table, *wire.Body) // nil to send nothing
		rule   string
	}{
		"no handover":       {kind: sealed.Handover},
		"an empty handover": {sealed.Handover, func(_ *table, b *wire.Body) { b.Attached = nil }, "handover"},
		"another holder's share": {sealed.Handover, func(tb *table, b *wire.Body) {
			i := slices.IndexFunc(tb.heard, func(m message) bool { return m.Kind == sealed.Shares && m.from == 5 && m.to == 1 })
			b.Attached[0] = tb.heard[i].envelope
		}, "handover"},
		"a false share that the dropped seat signed": {sealed.Handover, func(tb *table, b *wire.Body) {
			lot := must(tb.wire.Parse(b.Attached[0])).Messages[0]
			must(0, lot.Decode())
			lot.Body.Payload = slices.Clone(lot.Body.Payload)
			spoil(tb, lot.Body)
			b.Attached = []*tablev1.Envelope{tb.signFor(5, 4, lot.Body)}
		}, "handover"},
		"no shuffle":      {kind: sealed.Shuffle},
		"a bad shuffle":   {sealed.Shuffle, spoil, "shuffle"},
		"no blind":        {kind: sealed.Blind},
		"a bad blind":     {sealed.Blind, spoil, "blind"},
		"no tag share":    {kind: sealed.Shares},
		"a bad tag share": {sealed.Shares, spoil, "share"},
	} {
		t.Run(name, func(t *testing.T) {
			tb, rest := sit(t, 5, fewCards(6)), game.AllSeats(3)
			tb.deal(1)
			held := tb.hands(rest)
			tb.edit = func(from int, b *wire.Body) bool {
				if from == 4 && b.Kind == c.kind && c.change != nil {
					c.change(tb, b)
				}
				return from != 4 || b.Kind != c.kind || c.change != nil
			}
			tb.Node(5).Stop()
			tb.drop(game.AllSeats(4), seats(5))
			var cheats game.Seats
			if faults := tb.audited(tb.transcript(1)).Faults; c.rule != "" {
				if cheats = seats(4); len(faults) != 1 || faults[0].Seat != 4 || faults[0].Rule != c.rule {
					t.Fatalf("the faults are %+v", faults)
				}
			}
			if v := tb.view(1); !v.Waiting.Has(4) {
				t.Fatalf("seat 1 waits for %v", v.Waiting)
			}
			tb.keepCards(held, rest, seats(4), cheats)
		})
	}
}

func TestASecondDropAfterARebuild(t *testing.T) {
	tb := sit(t, 4, fewCards(7))
	tb.deal(1)
	tb.Node(4).Stop()
	tb.drop(seats(1, 2, 3), seats(4))
	tb.do(1, tb.draw(1, game.Hand(2), 1, seats(2))...)
	held := tb.hands(seats(2, 3))
	tb.Node(1).Stop()
	tb.keepCards(held, seats(2, 3), seats(1), 0)
}

func TestTheLastRevealIsDoneAgainIfItIsDisputed(t *testing.T) {
	tb := sit(t, 3)
	tb.deal(1)
	held := tb.hands(seats(1, 2))
	tb.edit = func(from int, b *wire.Body) bool { return from != 3 || b.Kind != sealed.Shares }
	tb.do(1, tb.draw(1, game.Hand(2), 1, seats(2))...)
	tb.keepCards(held, seats(1, 2), seats(3), 0)
	if d := tb.lastDrop(1).Drop; d.Disputed != seats(2) || !d.RevealDue {
		t.Fatalf("the record says %+v", d)
	}
}

func TestASeatThatHasVotedSinceCannotDisputeAReveal(t *testing.T) {
	for _, settled := range []bool{false, true} {
		t.Run(fmt.Sprint("the next action settled: ", settled), func(t *testing.T) {
			tb := sit(t, 3)
			tb.deal(1)
			held := tb.hands(seats(1, 2))
			tb.edit = func(from int, b *wire.Body) bool {
				if from == 2 && b.Kind == wire.Promise {
					b.Promise.Served, b.Attached = 0, nil
				}
				return from != 3 || b.Kind != wire.Vote || settled
			}
			tb.try(1, game.Say("bet"))
			tb.keepCards(held, seats(1, 2), seats(3), 0)
			if d := tb.lastDrop(1).Drop; d.Disputed != 0 {
				t.Fatalf("the record says %+v", d)
			}
		})
	}
}

func TestASeatThatIsOwedAShareOutlastsTwoDrops(t *testing.T) {
	tb := sit(t, 5, fewCards(7))
	tb.deal(1)
	tb.edit = func(from int, b *wire.Body) bool { return from != 4 || b.Kind != sealed.Shares }
	tb.do(1, tb.draw(1, game.Hand(2), 1, seats(2))...)
	tb.Node(5).Stop()
	tb.drop(game.AllSeats(4), seats(5))
	if v := tb.view(2); v.Waiting != seats(4) {
		t.Errorf("seat 2 waits for %v", v.Waiting)
	}
	tb.drop(game.AllSeats(3), seats(4))
	// The reveal lies behind the first drop, so it cannot be done again.
	if e := tb.lastDrop(2); e == nil || !e.Voids || e.Drop.Disputed != seats(2) {
		t.Fatalf("the second drop is %+v", e)
	}
	tb.deal(1)
	tb.playOn(game.AllSeats(3), 0)
}

func TestADroppedSeatThatGaveOutTwoDecksDividesNobody(t *testing.T) {
	// The last to shuffle can have both decks settled. The first sets its successor against the rest.
	for _, cheat := range []int{1, 3} {
		t.Run(fmt.Sprint("seat ", cheat), func(t *testing.T) {
			tb, rest := sit(t, 3, fewCards(5)), game.AllSeats(3).Without(cheat)
			tb.lose = func(m message) bool { return m.from == cheat && m.Kind == sealed.Shuffle && m.hearer == rest.First() }
			tb.try(cheat, game.Shuffle("twelve", stock))
			other := tb.otherShuffle(cheat)
			tb.lose = nil
			tb.give(cheat, seats(rest.First()), other)
			tb.Node(cheat).Stop()
			tb.drop(rest, seats(cheat))
			if e := tb.lastDrop(2); e == nil || e.Index != 0 {
				t.Fatalf("the shuffle was not taken back: %+v", e)
			}
			tb.deal(2)
			tb.playOn(rest, seats(cheat))
		})
	}
}

// otherShuffle is a second sound shuffle of the first stock, by the first or the last of three seats.
func (tb *table) otherShuffle(seat int) *tablev1.Envelope {
	var keys []*proof.Key
	for _, n := range tb.Nodes() {
		keys = append(keys, proof.NewSecret(n.Secrets.DeckSecret()).Key())
	}
	var in proof.Deck
	for face := range tb.Terms.Decks[0].Cards {
		in = append(in, proof.FaceUp(0, face))
	}
	if seat == 1 {
		in = must(proof.DeckOf(tb.last(sealed.Shuffle, 2).Payload[64:][:len(in)*proof.CardSize]))
	}
	first := tb.last(sealed.Shuffle, seat)
	context := sealed.Context(tb.wire, wire.Place{Kind: sealed.Shuffle, From: seat}, wire.Hash(first.Log))
	own := deal.NewSecrets(seat, [32]byte{1}, len(in))
	payload, _ := proof.NewSecret(tb.Node(seat).Secrets.DeckSecret()).Shuffle(context, must(proof.Join(keys...)), in, own.Perm, own.Round)
	return tb.sign(seat, &wire.Body{Kind: sealed.Shuffle, Log: first.Log, Payload: slices.Concat(first.Payload[:32], payload)})
}

func TestAHandThatCannotBeRebuiltIsVoid(t *testing.T) {
	for name, play := range map[string]func(*table){
		"the dropped seat has seen a held card": func(tb *table) { tb.do(1, game.Reveal(seats(3), game.IDs(tb.view(1).Cards(game.Hand(1)))...)) },
		"a stock was made of face-down cards":   func(tb *table) { tb.do(1, game.Reshuffle(stock, stock)) },
	} {
		t.Run(name, func(t *testing.T) {
			tb := sit(t, 3, fewCards(6))
			tb.deal(1)
			play(tb)
			tb.drop(seats(1, 2), seats(3))
			if e := tb.lastDrop(1); e == nil || !e.Voids || tb.view(1).Hand != 2 {
				t.Fatalf("the drop is %+v", e)
			}
			if slices.ContainsFunc(tb.heard, func(m message) bool { return m.Kind == sealed.Handover }) {
				t.Fatal("a share was handed over")
			}
			tb.deal(1)
			tb.playOn(seats(1, 2), 0)
		})
	}
}

func TestTheCardsAfterADropAreUniform(t *testing.T) {
	// Of five cards two are held, and one was the dropped seat's. The next two come in one of six ways.
	const ways, chiSquareLimit = 6, 20.5 // five degrees of freedom, p = 0.001
	tables := 60
	if os.Getenv("CROUPIER_EPOCH_BOUNDS") != "" {
		tables = 1200
	}
	counts := map[[2]int]int{}
	for seed := range tables {
		tb := sit(t, 3, fewCards(5), seeded(uint64(seed)), func(c *memnet.Config) { c.Terms.Hands = 1 })
		tb.deal(1)
		lost, held := tb.hands(seats(3)), tb.hands(seats(1, 2))
		tb.Node(3).Stop()
		tb.drop(seats(1, 2), seats(3))
		tb.do(1, tb.draw(1, board, 2, seats(1, 2))...)
		// The dropped seat's card counts as the first.
		unseen := append(lost, slices.DeleteFunc(slices.Clone(tb.Terms.Decks[0].Cards), func(c string) bool { return c == lost[0] || slices.Contains(held, c) })...)
		drawn := tb.names(1, board)
		way := [2]int{slices.Index(unseen, drawn[0]), slices.Index(unseen, drawn[1])}
		if counts[way]++; min(way[0], way[1]) < 0 || way[0] == way[1] {
			t.Fatalf("seed %d: %q were held, and %q came", seed, held, drawn)
		}
	}
	expected := float64(tables) / ways
	chiSquare := float64(ways-len(counts)) * expected
	for _, n := range counts {
		chiSquare += (float64(n) - expected) * (float64(n) - expected) / expected
	}
	if t.Logf("χ² = %.1f for %v", chiSquare, counts); chiSquare > chiSquareLimit {
		t.Fail()
	}
}

func TestNoStockNumberIsShuffledTwice(t *testing.T) {
	tb := sit(t, 5, fewCards(6))
	tb.deal(1)
	tb.edit = func(from int, b *wire.Body) bool { return from != 1 || b.Kind != sealed.Blind || b.Epoch > 1 }
	tb.Node(5).Stop()
	tb.drop(game.AllSeats(4), seats(5))
	// Calling a drop off starts the rebuild again, with as many cards under the same key.
	tb.promiseUnasked(1, 3)
	tb.playOn(game.AllSeats(4), 0)
	if len(tb.rebuiltAs[2]) != 2 {
		t.Fatalf("seat 2 rebuilt as %v", tb.rebuiltAs[2])
	}
	// A rebuild's messages name the stock that it rebuilds, so the other numbers are those of new decks.
	for _, m := range tb.heard {
		if m.Kind == sealed.Shuffle && slices.Contains(tb.rebuiltAs[2], int(m.Subject)) || tb.rebuiltAs[2][0] == tb.rebuiltAs[2][1] {
			t.Fatalf("seat 2 shuffled stock %d, and rebuilt as %v", m.Subject, tb.rebuiltAs[2])
		}
	}
}
