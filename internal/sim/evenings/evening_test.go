package evenings

import (
	"cmp"
	"math/rand/v2"

	"github.com/croupier/croupier/internal/protocol/machine"
	"github.com/croupier/croupier/internal/protocol/stored"
	"github.com/croupier/croupier/internal/sim/memnet"
	"github.com/croupier/croupier/peer/game"
)

// An evening is one seed's table, and what its players do.
type evening struct {
	*memnet.Net
	rand      *rand.Rand
	tape      *tape
	dishonest game.Seats // newcomers included
	rogues    map[int]*rogue
	side      game.Seats // of a partition
	closing   bool
	happened  map[event]bool
	misblamed error
}

func newEvening(seed uint64) *evening {
	e := &evening{rand: rand.New(rand.NewPCG(seed, 1)), rogues: map[int]*rogue{}, happened: map[event]bool{}}
	c := tableFor(seed)
	// At least two of the founders are honest, so that there is a pair to divide.
	for range min([]int{0, 1, 1, 1, 1, 2, 2, 3}[e.rand.IntN(8)], c.Seats-2) {
		e.dishonest |= game.SeatsOf(1 + e.rand.IntN(c.Seats))
	}
	if e.dishonest != 0 && e.rand.IntN(3) == 0 {
		e.dishonest |= game.SeatsOf(c.Seats + 1)
	}
	e.tape = newTape(e.dishonest)
	c.Open, c.Play, c.Tap = e.open, e.play, e.tape.record
	c.Faults = memnet.Faults{Repeat: 0.02, Reorder: 0.2, Disconnect: 0.002, Crash: 0.001, EarlyTick: 0.05}
	e.Net = memnet.New(c)
	e.Apart = func(a, b int) bool { return e.side.Has(a) != e.side.Has(b) }
	return e
}

func (e *evening) open(c machine.Config, saved *stored.Recovered) (machine.Machine, error) {
	if !e.dishonest.Has(c.Me) {
		return machine.Open(c, saved)
	}
	if e.rogues[c.Me] == nil {
		e.rogues[c.Me] = newRogue(e, c.Me)
	}
	return e.rogues[c.Me].open(c, saved)
}

func (e *evening) play(n *memnet.Node, v *game.View) {
	if e.closing {
		return
	}
	if c, ok := v.Advise(game.Plain); ok {
		_ = n.Give(v, c)
	} else if v.Step != nil && (v.Step.Needs &^ v.Ready).Has(v.Me) {
		_ = n.Next(v.StepKey)
	}
}

func (e *evening) honest() (nodes []*memnet.Node) {
	for _, n := range e.Nodes() {
		if !e.dishonest.Has(n.Seat) {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

// run plays the evening from its first action to its end.
func (e *evening) run() {
	for e.Node(1).View().Offset == 0 {
		e.Advance()
	}
	e.pass(40)
	for range 6 {
		if r := e.anyRogue(); r != nil {
			r.scheme()
		}
		e.mishap()
		e.pass(8)
		e.react(false)
		if !e.pass(30) {
			e.checkBlame()
			e.react(true)
			e.pass(30)
		}
	}
	e.mend()
}

// pass lets up to some things happen for each seat, and reports whether the table is still busy.
func (e *evening) pass(most int) bool {
	for range e.rand.IntN(most * len(e.Players)) {
		if !e.Advance() {
			return false
		}
	}
	return true
}

func (e *evening) anyNode() *memnet.Node { return e.Node(1 + e.rand.IntN(len(e.Players))) }

func (e *evening) anySeats() game.Seats { return game.Seats(e.rand.IntN(1 << len(e.Players))) }

// anyRogue is a dishonest seat whose node is running, or nil.
func (e *evening) anyRogue() *rogue {
	seats := (e.dishonest & game.AllSeats(len(e.Players))).List()
	if len(seats) == 0 {
		return nil
	}
	if seat := seats[e.rand.IntN(len(seats))]; e.Node(seat).Running() {
		return e.rogues[seat]
	}
	return nil
}

func propose(n *memnet.Node, m game.Move) {
	_ = n.Do(n.View(), game.NewAction("", m)) // illegal as often as not
	n.Apply()
}

func (e *evening) mishap() {
	switch n, choice := e.anyNode(), e.rand.IntN(17); {
	case !n.Running():
		e.restart(n)
	case choice < 2:
		n.Stop()
	case choice == 2:
		n.Stop()
		if other := e.anyNode(); other.Running() {
			other.Stop()
		}
	case choice < 6:
		n.Stop()
		e.troubleTheRebuild()
	case choice == 6:
		e.partition(e.anySeats())
	case choice == 7:
		e.partition(0)
	case choice < 10:
		propose(n, game.SitIn())
	case choice == 10:
		propose(n, game.SitOut())
	case choice == 16:
		e.raceAChangeOfRoster(n.View().Roster)
	case choice == 11:
		propose(n, game.Leave())
	case choice == 12:
		// Each for reasons of their own, so that they may ask for different drops at once.
		for _, n := range e.Nodes() {
			if n.Running() && n.Drop(game.SeatsOf(len(e.Players)-e.rand.IntN(2))) == nil {
				n.Apply()
			}
		}
	case choice == 13:
		n.Stop()
		e.restart(n)
	case len(e.Players) < mostSeats:
		propose(n, game.Join(e.Newcomer()))
	}
}

func (e *evening) restart(n *memnet.Node) {
	e.happened[aRestart], n.Returns = true, true
	n.Start()
}

// troubleTheRebuild has a seat fail, or cheat, once a drop has come as far as a rebuild.
func (e *evening) troubleTheRebuild() {
	e.pass(4)
	e.react(false)
	for n, steps := e.anyNode(), 0; n.Running() && steps < 60*len(e.Players) && e.Advance(); steps++ {
		if step := n.View().Step; step == nil || step.Name != "rebuild" {
			continue
		}
		if r := e.anyRogue(); r != nil && e.rand.IntN(2) == 0 {
			r.plotAgainst(rebuildKinds)
		} else if e.pass(12); n.Running() {
			n.Stop()
		}
		return
	}
}

func (e *evening) partition(side game.Seats) {
	e.side = side
	for a := 1; a <= len(e.Players); a++ {
		for b := 1; b < a; b++ {
			if e.Apart(a, b) {
				e.happened[aPartition] = true
				e.Cut(a, b)
			}
		}
	}
}

// react has each player ask to drop whom their node would offer, and lets in a newcomer who has been admitted.
// Once the table is stuck, that includes the seats which it waits for, true or not.
func (e *evening) react(stuck bool) {
	for _, n := range e.Nodes() {
		if !n.Running() {
			continue
		}
		v := n.View()
		var suspects game.Seats
		needed := v.Roster | v.Waiting
		for _, asked := range v.Drops {
			needed |= asked
		}
		for i, link := range v.Links {
			if !link.Up && needed.Has(i+1) {
				suspects |= game.SeatsOf(i + 1)
			}
		}
		if suspects == 0 && stuck {
			suspects = cmp.Or(e.estranged(v), v.Waiting.Without(n.Seat))
		}
		if n.Drop(suspects|v.Suspects) != nil && n.Drop(suspects) != nil {
			_ = n.Drop(0)
		}
		if n.Apply(); n.Running() && len(v.Players) > len(e.Players) && v.Players[len(e.Players)] == e.Newcomer() {
			e.Welcome(n)
		}
	}
}

// estranged is the seats of a roster whose players would say, if asked, that they do not play with this one.
func (e *evening) estranged(v *game.View) (seats game.Seats) {
	for _, n := range e.honest() {
		if n.Running() && (v.Waiting.Has(n.Seat) || v.Suspects != 0) && game.SeatsOf(n.Seat, v.Me)&^n.View().Roster != 0 && v.Roster.Has(n.Seat) {
			seats |= game.SeatsOf(n.Seat)
		}
	}
	return seats
}

// mend ends the evening: the dishonest go home, the network heals, and the rest sit in and close the table if they can.
func (e *evening) mend() {
	e.closing, e.Faults = true, memnet.Faults{}
	e.partition(0)
	for range 3 {
		for _, n := range e.Nodes() {
			if e.dishonest.Has(n.Seat) && n.Running() {
				n.Stop()
			} else if !e.dishonest.Has(n.Seat) && !n.Running() {
				e.restart(n)
			}
		}
		e.Run()
		e.react(false)
		e.Run()
		for _, n := range e.honest() {
			propose(n, game.SitIn())
		}
	}
	for _, move := range []game.Move{game.Say("so that those who were dropped have signed the log"), game.CloseTable(), game.CloseTable()} {
		e.Run()
		if e.dishonest != 0 {
			e.react(true)
		}
		for _, n := range e.honest() {
			if e.Run(); n.View().Roster.Has(n.Seat) {
				propose(n, move)
			}
		}
	}
	e.Run()
}
