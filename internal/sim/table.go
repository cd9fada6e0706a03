package sim

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/croupier/croupier/internal/table"
	"github.com/croupier/croupier/internal/tabledir"
	"github.com/croupier/croupier/internal/tablefile"
	"github.com/croupier/croupier/peer"
	"github.com/croupier/croupier/peer/game"
)

// A Table is a node for each seat, all in this process. They talk mutual TLS
// over loopback and keep their journals in a temporary folder.
type Table struct {
	File *tablefile.Table

	config Config
	dir    string
	nodes  []*peer.Node
	honest game.Seats
	clock  clock

	stop    context.CancelFunc
	workers sync.WaitGroup
}

// Start seats the nodes and sets the bots playing. Close the table afterwards.
func Start(c Config) (_ *Table, err error) {
	t := &Table{}
	if t.File, err = c.complete(); err != nil {
		return nil, err
	}
	t.config, t.honest = c, game.AllSeats(c.Players)
	if t.dir, err = os.MkdirTemp("", "croupier-sim-"); err != nil {
		return nil, err
	}
	var ctx context.Context
	ctx, t.stop = context.WithCancel(context.Background())
	if err := t.startNodes(); err != nil {
		return nil, errors.Join(err, t.Close())
	}
	for seat := range game.AllSeats(c.Players).All() {
		t.workers.Go(func() { t.play(ctx, seat) })
	}
	return t, nil
}

func (t *Table) startNodes() error {
	var unused []net.Listener
	defer func() {
		for _, listener := range unused {
			_ = listener.Close()
		}
	}()
	var seats []peer.Seat
	for i := range t.File.Seats {
		if err := tabledir.WriteSeed(t.seatDir(i+1), t.config.tableSeed(i+1)); err != nil {
			return err
		}
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			return err
		}
		unused = append(unused, listener)
		t.File.Seats[i].Addresses = []string{listener.Addr().String()}
		seats = append(seats, peer.Seat(t.File.Seats[i]))
	}
	for i, seat := range seats {
		c := peer.Config{
			Identity: t.config.identity(i + 1), Terms: t.File.Terms, Seats: seats, Dir: t.seatDir(i + 1),
			Listener: unused[0], Rules: t.File.Rules.Game, Logger: t.config.Logger.Named(seat.Name),
		}
		unused = unused[1:]
		node, err := peer.Assemble(c, table.Open)
		if err != nil {
			return err
		}
		t.nodes = append(t.nodes, node)
	}
	return nil
}

func (t *Table) seatDir(seat int) string { return filepath.Join(t.dir, fmt.Sprint("seat-", seat)) }

func (t *Table) play(ctx context.Context, seat int) {
	node := t.Node(seat)
	if _, err := node.Wait(ctx, func(v *game.View) bool { return v.Phase != game.Seating }); err != nil {
		return
	}
	t.clock.start()
	if seat == t.config.Person {
		return
	}
	if err := t.config.Bot(ctx, node, t.File.Rules.Game); err != nil && ctx.Err() == nil && t.honest.Has(seat) {
		_ = node.Abort("could not go on: " + err.Error()) // if the node has stopped, Wait says why
	}
}

// Node is the node of a seat, from 1.
func (t *Table) Node(seat int) *peer.Node { return t.nodes[seat-1] }

// Wait returns once every honest node has its verdict.
func (t *Table) Wait(ctx context.Context) (*Outcome, error) {
	o := &Outcome{Players: t.File.Players()}
	for seat := range t.honest.All() {
		v, err := t.Node(seat).Wait(ctx, func(v *game.View) bool { return v.Phase == game.Finished })
		if err != nil {
			return nil, fmt.Errorf("seat %d: %w", seat, err)
		}
		o.Result = v.Result
	}
	o.CPU, o.Wall = t.clock.read()
	return o, nil
}

// An Outcome is how a table ended.
type Outcome struct {
	Players   []game.Player
	Result    *game.Result
	CPU, Wall time.Duration
}

// Close stops the nodes and removes their folders.
func (t *Table) Close() error {
	t.stop()
	errs := make([]error, len(t.nodes))
	for i, node := range t.nodes {
		t.workers.Go(func() { errs[i] = node.Close() })
	}
	t.workers.Wait()
	return errors.Join(append(errs, os.RemoveAll(t.dir))...)
}
