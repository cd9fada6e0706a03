// Hanabi is an example of a game on package peer: three bots, each with its own
// node, play one game over loopback. Everyone sees every hand but their own, so
// no player could be the dealer.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"os"
	"path/filepath"

	"github.com/croupier/croupier/certs"
	"github.com/croupier/croupier/peer"
	"github.com/croupier/croupier/peer/game"
)

func main() {
	if err := run(context.Background(), os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, out io.Writer) error {
	dir, err := os.MkdirTemp("", "hanabi")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	nodes, err := sitDown(dir, rules{}, rules{}, rules{})
	for _, n := range nodes {
		defer n.Close()
	}
	if err != nil {
		return err
	}

	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	for _, n := range nodes {
		go func() {
			if err := playSeat(ctx, n); err != nil {
				stop(err)
			}
		}()
	}
	for e, err := range nodes[0].Events(ctx, 0) {
		if err != nil {
			return errors.Join(err, context.Cause(ctx))
		}
		if e.Entry != nil && e.Entry.Action.Proposer != 0 {
			fmt.Fprintln(out, retell(e.Entry))
		}
	}
	for _, n := range nodes {
		result, err := n.Result(ctx)
		if err != nil {
			return errors.Join(err, context.Cause(ctx))
		}
		v := n.View()
		fmt.Fprintf(out, "%s: score %d, audit %s\n", names[v.Me-1], replay(v.LastLog).score(), result.Verdict)
	}
	return nil
}

var names = []string{"ann", "bob", "cy", "di", "ed"}

// sitDown starts a node for each of the rules. In a real game each player would
// start one, after swapping keys and addresses with the others.
func sitDown(dir string, rules ...game.Rules) ([]*peer.Node, error) {
	terms := game.Terms{Game: "hanabi", Decks: []game.Deck{deck()}, Hands: 1}
	configs, seats := make([]peer.Config, len(rules)), make([]peer.Seat, len(rules))
	for i := range rules {
		id, err := certs.Generate()
		if err != nil {
			return nil, err
		}
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			return nil, err
		}
		seats[i] = peer.Seat{Name: names[i], Key: id.Key(), Addresses: []string{listener.Addr().String()}}
		configs[i] = peer.Config{Identity: id, Terms: terms, Seats: seats, Dir: filepath.Join(dir, names[i]), Listener: listener, Rules: rules[i]}
	}
	var nodes []*peer.Node
	for _, config := range configs {
		n, err := peer.Start(config)
		if err != nil {
			return nodes, err
		}
		nodes = append(nodes, n)
	}
	return nodes, nil
}

func retell(e *game.Entry) string {
	who := names[e.Action.Proposer-1]
	if e.Action.Label == "clue" {
		c := readClue(e.Action.Moves[0].Text)
		return fmt.Sprintf("%s tells %s: %d of your cards are %s", who, names[c.seat-1], len(c.cards), c.word)
	}
	return fmt.Sprintf("%s %ss %s", who, e.Action.Label, e.Cards[0].Name)
}
