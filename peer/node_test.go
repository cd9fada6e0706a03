package peer_test

import (
	"context"
	"fmt"
	"net"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/croupier/croupier/certs"
	"github.com/croupier/croupier/peer"
	"github.com/croupier/croupier/peer/game"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var (
	stock    = game.Pile("stock")
	anything = game.RulesFunc(func(*game.View, game.Action) game.Decision { return game.Allow })
)

// A room is a table of real nodes on loopback.
type room struct {
	t       *testing.T
	ctx     context.Context
	configs []peer.Config
	nodes   []*peer.Node
}

func newRoom(t *testing.T, seats int, adjust func(seat int, c *peer.Config)) *room {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	r := &room{t: t, ctx: ctx, nodes: make([]*peer.Node, seats)}
	roster := make([]peer.Seat, seats)
	for i := range roster {
		id, listener := must(certs.Generate()), must(net.Listen("tcp", "127.0.0.1:0"))
		roster[i] = peer.Seat{Name: fmt.Sprint("seat", i+1), Key: id.Key(), Addresses: []string{listener.Addr().String()}}
		r.configs = append(r.configs, peer.Config{
			Identity: id, Seats: roster, Dir: t.TempDir(), Listener: listener, Rules: anything,
			Terms: game.Terms{Game: "test", Decks: []game.Deck{game.StandardDeck()}},
		})
	}
	for i := range r.configs {
		if adjust != nil {
			adjust(i+1, &r.configs[i])
		}
		r.start(i + 1)
	}
	return r
}

func (r *room) start(seat int) {
	c := &r.configs[seat-1]
	if r.nodes[seat-1] != nil {
		c.Listener = must(net.Listen("tcp", "127.0.0.1:0"))
	}
	n := must(peer.Start(*c))
	r.nodes[seat-1] = n
	r.t.Cleanup(func() { _ = n.Close() })
}

func (r *room) seat(seat int) *peer.Node { return r.nodes[seat-1] }

func (r *room) try(seat int, moves ...game.Move) (game.Entry, error) {
	return r.seat(seat).Do(r.ctx, func(*game.View) (game.Action, error) { return game.NewAction("", moves...), nil })
}

// do makes moves and waits until every seat has them.
func (r *room) do(seat int, moves ...game.Move) game.Entry {
	r.t.Helper()
	e, err := r.try(seat, moves...)
	if err != nil {
		r.t.Fatal(err)
	}
	offset := uint64(2*e.Index + 1)
	for seat := range r.nodes {
		r.wait(seat+1, func(v *game.View) bool { return v.Offset >= offset })
	}
	return e
}

func (r *room) wait(seat int, test func(*game.View) bool) *game.View {
	r.t.Helper()
	v, err := r.seat(seat).Wait(r.ctx, test)
	if err != nil {
		r.t.Fatalf("seat %d: %v; it waits for %v", seat, err, r.seat(seat).View().Waiting)
	}
	return v
}

func (r *room) dealOneEach() {
	r.t.Helper()
	r.do(1, game.Shuffle("standard", stock))
	var moves []game.Move
	for seat := 1; seat <= len(r.nodes); seat++ {
		card := game.CardID{Position: seat - 1}
		moves = append(moves, game.Put(game.Hand(seat), card), game.Reveal(game.SeatsOf(seat), card))
	}
	r.do(len(r.nodes), moves...)
}

func (r *room) expect(verdict game.Verdict) *game.Result {
	r.t.Helper()
	var result *game.Result
	for i, n := range r.nodes {
		if result = must(n.Result(r.ctx)); result.Verdict != verdict {
			r.t.Fatalf("seat %d: %+v, want %s", i+1, result, verdict)
		}
	}
	return result
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func TestEverySeatGetsAPrivateCard(t *testing.T) {
	for method, sizes := range map[game.Method][]int{game.Split: {3, 4, 9}, game.Oblivious: {2, 3, 4, 9}} {
		for _, seats := range sizes {
			t.Run(fmt.Sprint(method, seats), func(t *testing.T) {
				r := newRoom(t, seats, func(_ int, c *peer.Config) { c.Terms.Method = method })
				r.dealOneEach()
				held := map[string]int{}
				for viewer := 1; viewer <= seats; viewer++ {
					for holder := 1; holder <= seats; holder++ {
						card := r.seat(viewer).View().Cards(game.Hand(holder))[0]
						if (card.Name != "") != (viewer == holder) {
							t.Fatalf("seat %d sees %q in the hand of seat %d", viewer, card.Name, holder)
						}
						if viewer == holder {
							held[card.Name] = holder
						}
					}
				}
				for name, holder := range held {
					r.do(holder, game.Reveal(game.AllSeats(seats), game.CardID{Position: holder - 1}))
					if shown := r.seat(holder%seats + 1).View().Cards(game.Hand(holder))[0].Name; shown != name {
						t.Errorf("seat %d held %s and showed %s", holder, name, shown)
					}
				}
				if len(held) != seats {
					t.Errorf("%d seats got %d different cards", seats, len(held))
				}
				r.do(1, game.EndHand(0))
				r.wait(2, func(v *game.View) bool { return v.Passed == 1 })
				r.do(2, game.CloseTable())
				r.expect(game.Clean)
			})
		}
	}
}
