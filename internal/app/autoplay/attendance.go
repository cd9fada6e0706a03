package autoplay

import (
	"context"

	"github.com/croupier/croupier/internal/audit/narrate"
	"github.com/croupier/croupier/peer"
	"github.com/croupier/croupier/peer/game"
)

// Unreachable is the seats that the table needs, and that this one cannot reach.
func Unreachable(v *game.View) (down game.Seats) {
	for i, link := range v.Links {
		if !link.Up {
			down |= game.SeatsOf(i + 1)
		}
	}
	return down & (v.Roster | v.Waiting)
}

// atPlay reports whether the table takes this seat's moves now.
func atPlay(v *game.View) bool { return v.Roster.Has(v.Me) && takesMoves(v) }

// takesMoves reports whether the table takes anybody's moves now.
func takesMoves(v *game.View) bool {
	return v.Phase == game.Playing && v.Halted == "" && (v.Step == nil || !narrate.IsRebuild(v.Step.Moves))
}

func askedByOthers(v *game.View) (seats game.Seats) {
	for seat, asked := range v.Drops {
		if seat+1 != v.Me {
			seats |= asked
		}
	}
	return seats
}

// toDrop is whom an unattended seat agrees to go on without. It never drops a
// seat that it can reach, unless that seat is convicted or has aborted.
func toDrop(v *game.View) game.Seats {
	if v.Phase != game.Playing || !v.Roster.Has(v.Me) {
		return 0
	}
	down := Unreachable(v) & v.Roster
	seats := askedByOthers(v) & down
	if v.Halted != "" {
		return seats | v.Suspects
	}
	// By itself it asks only as the terms would have it ask, and only if play can then go on.
	silent := v.Suspects & down
	if rest := v.Roster &^ silent; v.Terms.DropAfter == 0 && rest.Majority(v.Seats()&^v.Gone) && rest.Count() >= v.Terms.FewestPlayers() {
		seats |= silent
	}
	return seats
}

// hopeless reports whether play has stopped for seats that the game cannot do without.
func hopeless(v *game.View) bool {
	return v.Phase == game.Playing && v.Halted != "" && (v.Seats()&^v.Gone&^v.Dropped&^v.Suspects).Count() < v.Terms.FewestPlayers()
}

// A dropper remembers what it has asked for, so that it takes back no request but its own.
type dropper struct{ asked game.Seats }

func (d *dropper) consider(n *peer.Node, v *game.View) {
	if hopeless(v) {
		_ = n.Abort("too few players remain")
		return
	}
	d.ask(n, v, toDrop(v))
}

// ask ignores errors: a drop that is not possible now is asked for again at the next view.
func (d *dropper) ask(n *peer.Node, v *game.View, seats game.Seats) {
	if seats == d.asked && (seats == 0 || v.Drops[v.Me-1] != 0) {
		return
	}
	if n.Drop(seats) == nil {
		d.asked = seats
	}
}

// SeeOut agrees to the others' drops as an unattended seat would, once the player has left.
// A drop needs a leaver's node until the hand ends, and nobody may be watching it.
func SeeOut(ctx context.Context, n *peer.Node) {
	var drops dropper
	for v := range n.Watch(ctx) {
		if v.Leaving.Has(v.Me) {
			drops.ask(n, v, toDrop(v)&askedByOthers(v))
		}
	}
}
