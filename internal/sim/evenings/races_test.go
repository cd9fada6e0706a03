package evenings

import (
	"slices"

	"github.com/croupier/croupier/internal/protocol/wire"
	"github.com/croupier/croupier/internal/sim/memnet"
	"github.com/croupier/croupier/peer/game"
	tablev1 "github.com/croupier/croupier/proto/croupier/table/v1"
)

// raceAChangeOfRoster has several seats go at once, and some promise a drop just before they see that happen.
func (e *evening) raceAChangeOfRoster(roster game.Seats) {
	for seat := range e.anySeats().All() {
		if n := e.Node(seat); n.Running() {
			propose(n, []game.Move{game.SitOut(), game.SitOut(), game.Leave()}[e.rand.IntN(3)])
		}
	}
	seen := func(n *memnet.Node) bool { return n.Running() && roster.Has(n.Seat) && n.View().Roster != roster }
	for steps := 0; !slices.ContainsFunc(e.Nodes(), seen); steps++ {
		if steps == 150*len(e.Players) || !e.Advance() {
			return
		}
	}
	slow := e.anyNode().Seat
	for seat := range e.anySeats().All() {
		if n := e.Node(seat); n.Running() && promiseAlone(n, slow) {
			// New connections bring the others' true word.
			for other := range game.AllSeats(len(e.Players)).Without(seat).All() {
				e.Cut(seat, other)
			}
		}
	}
}

// promiseAlone has a seat hear that all want a drop, as if they had asked for it and changed their minds.
func promiseAlone(n *memnet.Node, victim int) (asked bool) {
	if n.Drop(game.SeatsOf(victim)) != nil {
		return false
	}
	remaining := n.View().Roster.Without(victim)
	for seat := range remaining.Without(n.Seat).All() {
		n.Receive(seat, wire.Marshal(&tablev1.Frame{Status: &tablev1.Status{Remaining: uint32(remaining)}}))
	}
	n.Apply()
	_ = n.Drop(0)
	return true
}
