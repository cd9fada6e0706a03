package peer_test

import (
	"context"
	"fmt"
	"log"
	"net"
	"os"

	"github.com/croupier/croupier/certs"
	"github.com/croupier/croupier/peer"
	"github.com/croupier/croupier/peer/game"
)

func check[T any](v T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return v
}

// Each player would run one node, on their own machine.
func Example() {
	ctx := context.Background()
	deck := game.Pile("deck")
	// A real game looks at the action. This one trusts the players with any move.
	rules := game.RulesFunc(func(*game.View, game.Action) game.Decision { return game.Allow })

	var configs []peer.Config
	var seats []peer.Seat
	for _, name := range []string{"north", "east", "south"} {
		id, listener := check(certs.Generate()), check(net.Listen("tcp", "127.0.0.1:0"))
		dir := check(os.MkdirTemp("", "table"))
		defer os.RemoveAll(dir)
		seats = append(seats, peer.Seat{Name: name, Key: id.Key(), Addresses: []string{listener.Addr().String()}})
		configs = append(configs, peer.Config{Identity: id, Listener: listener, Dir: dir, Rules: rules})
	}
	var nodes []*peer.Node
	for _, c := range configs {
		c.Seats, c.Terms = seats, game.Terms{Game: "high card", Decks: []game.Deck{game.StandardDeck()}}
		node := check(peer.Start(c))
		defer node.Close()
		nodes = append(nodes, node)
	}
	north, east := nodes[0], nodes[1]

	check(north.Propose(ctx, north.View(), game.NewAction("shuffle", game.Shuffle("standard", deck))))
	dealt := check(north.Do(ctx, func(v *game.View) (game.Action, error) {
		moves, err := v.Deal(deck, game.Hand(1), 1, game.SeatsOf(1))
		return game.NewAction("deal", moves...), err
	}))
	seen := check(east.Wait(ctx, func(v *game.View) bool { return len(v.Cards(game.Hand(1))) == 1 }))
	fmt.Println("north knows the card:", dealt.Cards[0].Name != "")
	fmt.Println("east knows the card:", seen.Cards(game.Hand(1))[0].Name != "")

	check(east.Propose(ctx, seen, game.NewAction("close", game.CloseTable())))
	fmt.Println("verdict:", check(east.Result(ctx)).Verdict)
	// Output:
	// north knows the card: true
	// east knows the card: false
	// verdict: clean
}
