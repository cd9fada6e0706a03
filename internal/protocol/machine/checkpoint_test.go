package machine_test

import (
	"errors"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/croupier/croupier/internal/protocol/stored"
	"github.com/croupier/croupier/internal/sim/memnet"
	"github.com/croupier/croupier/internal/store/journal"
	"github.com/croupier/croupier/internal/testing/testenv"
	"github.com/croupier/croupier/peer/game"
)

// restart stops and starts a node, and returns what it had to read.
func restart(t *testing.T, net *memnet.Net, n *memnet.Node) *stored.Recovered {
	t.Helper()
	before := n.View()
	must(n.Transcript())
	n.Stop()
	_, saved, err := journal.OpenFile(n.Disk)
	must(0, err)
	n.Start()
	net.Run()
	if after := n.View(); after.Phase != game.Playing || !reflect.DeepEqual(before.Zones, after.Zones) || before.Offset != after.Offset || before.Passed != after.Passed {
		t.Fatalf("seed %d: in hand %d a restart changed the view of seat %d: %+v", net.Seed, before.Hand, n.Seat, after.Result)
	}
	return saved
}

// anyReveals shows a few cards of any stocks to any seats.
func anyReveals(r *rand.Rand, v *game.View) []game.Move {
	var moves []game.Move
	for range 1 + r.IntN(5) {
		cards := v.Zones[r.IntN(len(v.Zones))].Cards
		to := []game.Seats{v.Seats(), game.SeatsOf(1 + r.IntN(len(v.Players))), game.Seats(1 + r.IntN(int(v.Seats())))}[r.IntN(3)]
		moves = append(moves, game.Reveal(to, cards[r.IntN(len(cards))].ID))
	}
	return moves
}

// A checkpoint holds the messages of stocks in play, whose envelopes mix kinds, stocks and actions.
func TestACheckpointRestoresAnyMixOfReveals(t *testing.T) {
	for seed, last := testenv.Seeds(t, 20); seed <= last; seed++ {
		c, r := medleyTable(seed), rand.New(rand.NewPCG(seed, 1))
		c.Rules, c.Play, c.Terms.Hands, c.Terms.OpenAtClose = nil, nil, 0, false
		net := memnet.New(c)
		for _, pile := range []string{"one", "two", "three"} {
			must(net.Do(1, game.Shuffle("ten", game.Pile(pile))))
		}
		for range 8 {
			if _, err := net.Do(1+r.IntN(c.Seats), anyReveals(r, net.Node(1).View())...); err != nil && !errors.Is(err, game.ErrIllegal) {
				t.Fatal(err)
			}
		}
		must(net.Do(1, game.Die(6, board)))
		must(net.Do(1, game.Retire(net.Node(1).View().Cards(board)[0].ID.Stock)))
		for _, n := range net.Nodes() {
			if restart(t, net, n).Checkpoint == nil {
				t.Fatal("there was no checkpoint")
			}
		}
		must(net.Do(1, game.CloseTable()))
		if r := net.Node(2).View().Result; r.Verdict != game.Clean {
			t.Fatalf("seed %d: %+v", seed, r)
		}
	}
}

func TestARestartReadsNoMoreAfterManyHandsThanAfterFew(t *testing.T) {
	net := memnet.New(memnet.Config{Seats: 3})
	must(net.Do(1, game.Die(2, shoe))) // stays in play, so later stocks pass out of order
	most := func(hands int) (checkpoint, total int) {
		for range hands {
			must(net.Do(1, game.EndHand(net.Node(1).View().StockNumbers()[1:]...), game.Die(2, stock)))
			saved := restart(t, net, net.Node(2))
			size := len(saved.Checkpoint)
			for _, m := range saved.Messages {
				size += len(m)
			}
			checkpoint, total = max(checkpoint, len(saved.Checkpoint)), max(total, size)
		}
		return checkpoint, total
	}
	firstCheckpoint, firstTotal := most(40)
	if checkpoint, total := most(80); checkpoint > firstCheckpoint*9/8 || total > firstTotal*9/8 {
		t.Errorf("checkpoints grew from %d to %d bytes, and restarts from %d to %d", firstCheckpoint, checkpoint, firstTotal, total)
	}
}
