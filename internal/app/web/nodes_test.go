package web

import (
	"net"
	"path/filepath"
	"sync"
	"testing"

	"github.com/croupier/croupier/certs"
	"github.com/croupier/croupier/internal/app/control"
	"github.com/croupier/croupier/internal/games"
	"github.com/croupier/croupier/internal/games/gamefile"
	"github.com/croupier/croupier/internal/testing/testenv"
	"github.com/croupier/croupier/peer"
	"github.com/croupier/croupier/peer/game"
	controlv1 "github.com/croupier/croupier/proto/croupier/control/v1"
)

const checkWords = "otter lantern maple quartz river tulip"

// A player is a real node, its local API and its page.
type player struct {
	config peer.Config
	game   *games.Game
	server *control.Server
	node   *peer.Node
	site   *Site
}

// sitDown starts a table over loopback.
func sitDown(t *testing.T, g *games.Game, choices games.Choices, names ...string) []*player {
	t.Helper()
	terms, err := g.Terms(len(names), choices)
	if err != nil {
		t.Fatal(err)
	}
	seats := make([]peer.Seat, len(names))
	players := make([]*player, len(names))
	for i, name := range names {
		identity := certs.FromSeed([32]byte{byte(i + 1)})
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			t.Fatal(err)
		}
		seats[i] = peer.Seat{Name: name, Key: identity.Key(), Addresses: []string{listener.Addr().String()}}
		players[i] = &player{game: g, config: peer.Config{
			Identity: identity, Terms: terms, Seats: seats, Dir: t.TempDir(), Listener: listener, Rules: g.Rules(), Rulebook: g.Book, Stays: true,
		}}
	}
	for _, p := range players {
		p.start(t)
	}
	return players
}

func (p *player) start(t *testing.T) {
	t.Helper()
	node, err := peer.Start(p.config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { node.Close() })
	server := control.NewServer()
	server.SetCheckWords(checkWords)
	server.SetTable(node, p.game)
	p.node, p.server, p.site = node, server, serve(t, server)
}

func (p *player) stop() {
	p.site.Close()
	p.node.Close()
}

func (p *player) restart(t *testing.T) {
	t.Helper()
	p.config.Listener, p.config.Listen = nil, p.config.Seats[p.node.View().Me-1].Addresses[0]
	p.start(t)
}

// comeBack has a player who has left sit in again, behind the same page.
func (p *player) comeBack(t *testing.T) {
	t.Helper()
	p.node.Close()
	p.config.Listener, p.config.Listen, p.config.Returns = nil, p.config.Seats[p.node.View().Me-1].Addresses[0], true
	node, err := peer.Start(p.config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { node.Close() })
	p.node = node
	p.server.SetTable(node, p.game)
}

// drop asks to go on without a seat, once that is on offer.
func (p *player) drop(t *testing.T, seat int) {
	t.Helper()
	_, err := p.node.Wait(t.Context(), func(v *game.View) bool { return v.Suspects.Has(seat) })
	if err == nil {
		err = p.node.Drop(game.SeatsOf(seat))
	}
	if err != nil {
		t.Fatal(err)
	}
}

// allow says yes to the next question.
func (p *player) allow(t *testing.T) {
	t.Helper()
	v, err := p.node.Wait(t.Context(), func(v *game.View) bool { return v.Question != nil })
	if err == nil {
		err = p.node.Answer(v.Question.Index, true)
	}
	if err != nil {
		t.Fatal(err)
	}
}

// do makes a move of a seat that has no page open.
func (p *player) do(t *testing.T, moves ...game.Move) {
	t.Helper()
	if _, err := p.node.Do(t.Context(), func(*game.View) (game.Action, error) { return game.NewAction("move", moves...), nil }); err != nil {
		t.Fatal(err)
	}
}

// play makes a named move, once it is on offer.
func (p *player) play(t *testing.T, name string, typed ...string) {
	t.Helper()
	if _, err := p.server.Play(t.Context(), &controlv1.PlayRequest{Name: name, Typed: typed, Wait: true}); err != nil {
		t.Fatal(err)
	}
}

// sayNext has a seat agree to every step from now on.
func (p *player) sayNext(t *testing.T) {
	var running sync.WaitGroup
	t.Cleanup(running.Wait)
	running.Go(func() {
		for err := error(nil); err == nil; {
			_, err = p.server.Next(t.Context(), &controlv1.NextRequest{Wait: true})
		}
	})
}

func load(t *testing.T, name string) *games.Game {
	t.Helper()
	g, err := games.Catalog{}.Load(name)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// dealOnly is hold'em with no referee.
func dealOnly(t *testing.T) *games.Game {
	t.Helper()
	return load(t, filepath.Join(testenv.Repo(), "examples", "games", "holdem-deal.toml"))
}

func parse(t *testing.T, source string) *games.Game {
	t.Helper()
	g, err := gamefile.Parse("test.toml", []byte("version = 1\nname = \"test\"\nplayers = 2\n"+source))
	if err != nil {
		t.Fatal(err)
	}
	return games.OfFile(g)
}

// twoPages seats ann and bob, each at a page.
func twoPages(t *testing.T, g *games.Game, choices games.Choices) (b *browser, players []*player, ann, bob *tab) {
	t.Helper()
	b = newBrowser(t)
	players = sitDown(t, g, choices, "ann", "bob")
	return b, players, b.visit(t, players[0].site), b.visit(t, players[1].site)
}
