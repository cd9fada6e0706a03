package epochs

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/croupier/croupier/internal/sim/memnet"
	"github.com/croupier/croupier/internal/testing/testenv"
	"github.com/croupier/croupier/peer/game"
)

// A churn is a table with no cheat, at which changes of roster and drops follow each other far more closely than in an evening.
type churn struct {
	*table
	rand  *rand.Rand
	held  [game.MaxSeats + 1]game.Seats // by sender: those who do not get its frames yet
	links [][2]int                      // of the frames that are late
}

func TestNoChurnOfHonestSeatsStopsATableOrLeavesASeatBehind(t *testing.T) {
	first, last := testenv.Seeds(t, 30)
	for seed := first; seed <= last; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			c := &churn{rand: rand.New(rand.NewPCG(seed, 0))}
			c.table = sit(t, 3+c.rand.IntN(3), fewCards(7), func(config *memnet.Config) { config.Terms.Folds = c.rand.IntN(2) == 0 })
			c.deal(1)
			c.slow = c.holds
			for range 1 + c.rand.IntN(3) {
				c.propose(c.anySeat(), []game.Move{game.SitOut(), game.SitOut(), game.Leave()}[c.rand.IntN(3)])
			}
			for range 8 + c.rand.IntN(30) {
				c.step()
				c.welcome()
			}
			for _, n := range c.Nodes() {
				c.free(n.Seat)
			}
			for _, n := range c.Nodes() {
				_ = c.ask(seats(n.Seat), 0)
			}
			c.check()
		})
	}
}

func (c *churn) anySeat() int { return 1 + c.rand.IntN(len(c.Nodes())) }

func (c *churn) step() {
	switch seat, other, what := c.anySeat(), c.anySeat(), c.rand.IntN(24); {
	case what < 1:
		c.hold(seat, seats(other))
	case what < 4:
		c.hold(seat, game.AllSeats(game.MaxSeats))
		c.proposeEnd(other)
	case what < 7:
		c.free(seat)
	case what < 12:
		c.askToDrop(seat)
	case what < 13:
		c.t.Log(seat, "would rather wait")
		_ = c.ask(seats(seat), 0)
	case what < 14:
		c.proposeEnd(seat)
	case what < 15:
		c.restart(seat)
	case what < 16:
		c.propose(seat, game.Join(c.Newcomer()))
	case what < 19:
		c.proposeCard(seat, other)
	default:
		moves := []game.Move{game.SitIn(), game.SitIn(), game.SitIn(), game.SitIn(), game.SitOut(), game.SitOut(), game.Leave(), game.Leave(), game.Say("hello"), game.CloseTable()}
		c.propose(seat, moves[c.rand.IntN(len(moves))])
	}
}

func (c *churn) holds(from, to int) bool {
	if c.held[from].Has(to) {
		c.links = append(c.links, [2]int{from, to})
	}
	return c.held[from].Has(to)
}

func (c *churn) hold(from int, to game.Seats) {
	c.t.Log(from, "is slow to", to&game.AllSeats(len(c.Nodes())))
	c.held[from] |= to
}

// take removes the late frames of some links.
func (c *churn) take(from, to int) (frames []func()) {
	late, links := c.late, c.links
	c.late, c.links = nil, nil
	for i, link := range links {
		if link[0] == from || link[1] == to {
			frames = append(frames, late[i])
		} else {
			c.late, c.links = append(c.late, late[i]), append(c.links, link)
		}
	}
	return frames
}

func (c *churn) free(from int) {
	c.t.Log(from, "is heard again")
	c.held[from] = 0
	for _, deliver := range c.take(from, 0) {
		deliver()
	}
	c.run()
}

// restart also brings back a seat that has left.
func (c *churn) restart(seat int) {
	if r := c.view(seat).Result; r == nil || r.Left {
		c.t.Log(seat, "restarts")
		c.take(seat, seat)
		c.Node(seat).Stop()
		c.Node(seat).Returns = true
		c.Node(seat).Start()
		c.run()
	}
}

// askToDrop has most seats ask to drop one, a slow one if there is any. Some are slow themselves.
func (c *churn) askToDrop(seat int) {
	if slow := slices.IndexFunc(c.held[:], func(to game.Seats) bool { return to.Count() > 1 }); slow > 0 && c.rand.IntN(3) > 0 {
		seat = slow
	}
	for _, i := range c.rand.Perm(len(c.Nodes())) {
		if by := i + 1; by != seat && c.rand.IntN(12) > 0 {
			if c.rand.IntN(4) == 0 {
				c.hold(by, game.AllSeats(game.MaxSeats))
			}
			if c.ask(seats(by), seats(seat)) == nil {
				c.t.Log(by, "asks to drop", seat)
			}
		}
	}
	if c.rand.IntN(2) == 0 {
		c.free(seat)
	}
}

// welcome starts a newcomer once its join can no longer be taken back.
func (c *churn) welcome() {
	unsure := func(n *memnet.Node) bool {
		if len(n.View().Players) <= len(c.Nodes()) {
			return true
		}
		l := must(n.Audited())
		return l.Promised(n.Seat) > l.Epoch
	}
	if !slices.ContainsFunc(c.Nodes(), unsure) {
		c.t.Log(c.Welcome(c.Node(1)).Seat, "arrives")
		c.run()
	}
}

func (c *churn) propose(seat int, moves ...game.Move) {
	c.t.Log(seat, "proposes a move of kind", moves[0].Kind, moves[0].Close, c.try(seat, moves...))
}

func (c *churn) proposeCard(seat, to int) {
	if moves, err := c.view(seat).Deal(stock, game.Hand(to), 1, seats(to)); err == nil {
		c.propose(seat, moves...)
	} else {
		c.propose(seat, game.Shuffle(c.Terms.Decks[0].Name, stock))
	}
}

func (c *churn) proposeEnd(seat int) {
	var stocks []int
	for _, s := range c.view(seat).Stocks {
		stocks = append(stocks, s.Number)
	}
	c.propose(seat, game.EndHand(stocks...))
}

// check wants every seat that has not finished to be on one log, on which all who play can act.
func (c *churn) check() {
	next := map[int]int{}
	furthest := c.view(1)
	for _, n := range c.Nodes() {
		if next[n.Seat] = must(n.Audited()).Next; next[n.Seat] > next[furthest.Me] {
			furthest = n.View()
		}
	}
	for _, n := range c.Nodes() {
		switch v := n.View(); {
		case v.Halted != "" || v.Result != nil && len(v.Result.Faults)+len(v.Result.Aborts) > 0:
			c.t.Errorf("seat %d has stopped: %s %+v", n.Seat, v.Halted, v.Result)
		case v.Result != nil:
		case v.Head != furthest.Head || furthest.Result != nil && furthest.Result.Closed:
			c.t.Errorf("seat %d is left at action %d of %d, waiting for %v", n.Seat, next[n.Seat], next[furthest.Me], v.Waiting)
		case v.Roster&v.Gone != 0:
			c.t.Errorf("the roster is %v, and %v have gone", v.Roster, v.Gone)
		}
	}
	for _, n := range c.Nodes() {
		if v := n.View(); v.Result == nil && v.Roster.Has(n.Seat) && !c.try(n.Seat, game.Say("on")) {
			c.t.Errorf("seat %d cannot play: it waits for %v, with roster %v", n.Seat, n.View().Waiting, v.Roster)
		}
	}
}
