package sim

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	controlv1 "github.com/croupier/croupier/proto/croupier/control/v1"
)

// MaxKills bounds Apart.Kills.
const MaxKills = 1_000_000

// killAtRandom spreads kills over the hands, and restarts each victim at once.
// It returns how many landed before the table ended.
func (r *room) killAtRandom(ctx context.Context, kills, hands int) (landed int) {
	schedule := make([]int, kills)
	for i := range schedule {
		schedule[i] = 1 + rand.IntN(hands)
	}
	slices.Sort(schedule)
	// Roughly a hand of poker, shared among the kills that fall in it.
	window := time.Duration(len(r.processes)) * 10 * time.Millisecond / time.Duration(1+kills/hands)
	for _, hand := range schedule {
		// One kill in four does not wait for the table to recover from the last.
		if !r.reach(ctx, hand, rand.IntN(4) > 0) || !pause(ctx, rand.N(window+1)) || !r.killOne(rand.IntN(len(r.processes))) {
			break
		}
		landed++
	}
	return landed
}

// reach waits until the table is at a hand, and reports whether it is still open.
func (r *room) reach(ctx context.Context, hand int, connected bool) bool {
	absent := func(s *controlv1.Seat) bool { return !s.GetConnected() }
	for i := 0; ; i++ {
		p := r.processes[i%len(r.processes)]
		switch s := p.status(ctx); {
		case s.GetState() == controlv1.State_STATE_FINISHED, s == nil && p.verdict() != "":
			return false
		case int(s.GetHand()) >= hand && (!connected || !slices.ContainsFunc(s.GetSeats(), absent)):
			return true
		}
		if !pause(ctx, 3*time.Millisecond) {
			return false
		}
	}
}

// killOne reports whether the victim's table was open, and so whether it was restarted.
func (r *room) killOne(i int) bool {
	victim := r.processes[i]
	if victim.verdict() != "" {
		return false
	}
	if victim.kill(); victim.verdict() != "" {
		return false
	}
	p, err := startProcess(r.command, victim.home, r, r.fail)
	if err != nil {
		r.fail(err)
		return false
	}
	r.cpu, r.processes[i] = r.cpu+victim.cpu(), p
	return true
}
