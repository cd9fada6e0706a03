package autoplay

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/croupier/croupier/internal/games"
	"github.com/croupier/croupier/peer"
	"github.com/croupier/croupier/peer/game"
)

// A Clock times the decisions at a table whose terms have one, and moves for its own player when time is up.
type Clock struct {
	game   *games.Game
	ranOut atomic.Bool

	mu     sync.Mutex
	offset uint64 // of the latest view, since callers may bring an older one
	timed  [game.MaxSeats + 1]timed
}

// A decision is a move or a next that the table waits for.
type decision struct {
	hand  int
	after int // the index of the last step, or of the seat's own last move
	step  game.StepKey
}

type timed struct {
	decision
	deadline time.Time
}

// NewClock returns a clock for one table of a game.
func NewClock(g *games.Game) *Clock { return &Clock{game: g} }

// deciding is the seats whose time runs. It stands still while their decision could not go through.
func (c *Clock) deciding(v *game.View) game.Seats {
	if v.Terms.Clock == 0 || !takesMoves(v) || v.Question != nil || v.Held != nil || Unreachable(v) != 0 {
		return 0
	}
	var seats game.Seats
	if board := c.game.Board(v); board.Window == 0 { // a window is a time limit of its own
		seats = board.Turn
	}
	if v.Step != nil {
		seats |= v.Step.Needs &^ v.Ready
	}
	return seats & v.Roster
}

func decisionOf(v *game.View, seat int) decision {
	d := decision{hand: v.Hand, step: v.StepKey}
	for _, e := range slices.Backward(v.Log) {
		if a := e.Action; a.Proposer == 0 || a.Proposer == seat && a.Command != nil {
			d.after = e.Index
			break
		}
	}
	return d
}

// Deadline is whose decisions are timed, and when this seat's time ends or, if it has no decision, the first of theirs.
func (c *Clock) Deadline(v *game.View, now time.Time) (seats game.Seats, deadline time.Time) {
	seats = c.deciding(v)
	c.mu.Lock()
	defer c.mu.Unlock()
	all := c.timed
	for seat := range v.Seats().All() {
		if !seats.Has(seat) {
			all[seat] = timed{}
		} else if d := decisionOf(v, seat); d != all[seat].decision {
			all[seat] = timed{d, now.Add(v.Terms.Clock)}
		}
	}
	if v.Offset >= c.offset {
		c.offset, c.timed = v.Offset, all
	}
	if seats.Has(v.Me) {
		return seats, all[v.Me].deadline
	}
	for seat := range seats.All() {
		if deadline.IsZero() || all[seat].deadline.Before(deadline) {
			deadline = all[seat].deadline
		}
	}
	return seats, deadline
}

// RanOut reports whether this seat's time was up, and its player has not sat in since.
func (c *Clock) RanOut() bool { return c.ranOut.Load() }

// Run keeps the time until the table finishes. Once it is up, the seat sits out, and
// makes game.Absent's moves at once for the rest of the hand, unless its player sits in.
func (c *Clock) Run(ctx context.Context, n *peer.Node) {
	for v := n.View(); v.Phase != game.Finished && ctx.Err() == nil; v = n.View() {
		seats, deadline := c.Deadline(v, time.Now())
		if (v.Roster&^v.Resting | v.Returning).Has(v.Me) {
			c.ranOut.Store(false)
		}
		mine := seats.Has(v.Me)
		// While the table is busy, the player's own move may be on its way. A failure means that it has moved on.
		if mine && v.Waiting == 0 && (c.RanOut() || !time.Now().Before(deadline)) {
			if c.ranOut.Store(true); v.Changeable && !v.Resting.Has(v.Me) && n.SitOut(ctx) == nil {
				continue
			}
			_ = bot{style: always(game.Absent)}.act(ctx, n, c.game, v)
		}
		if !mine || !time.Now().Before(deadline) {
			deadline = time.Now().Add(v.Terms.Clock)
		}
		timer, cancel := context.WithDeadline(ctx, deadline)
		_, err := n.Wait(timer, func(now *game.View) bool { return now != v })
		stopped := err != nil && timer.Err() == nil
		if cancel(); stopped {
			return
		}
	}
}
