package machine

import (
	"slices"

	"github.com/croupier/croupier/internal/protocol/wire"
	"github.com/croupier/croupier/peer/game"
)

// drafts are the bodies that this seat is about to sign.
type drafts struct {
	pending []*draft
	said    map[wire.Place]bool
}

// A draft is the bodies that will share one signature.
type draft struct {
	to, stock int
	direct    bool
	bodies    []*wire.Body
	size      int
}

// say drafts a body. Unless it is direct, a public one travels by way of the orderer.
func (ds *drafts) say(place wire.Place, body *wire.Body, direct bool) {
	body.Kind, body.Epoch, body.Action, body.Subject = place.Kind, uint64(place.Epoch), uint64(place.Action), uint64(place.Subject)
	// A slice of a round's own hash would keep that round, and so every earlier one, in memory.
	body.Log = slices.Clone(body.Log)
	ds.said[place] = true
	size, stock := wire.Size(body), 0
	if place.To != wire.Everyone {
		stock = place.Subject
	}
	i := slices.IndexFunc(ds.pending, func(d *draft) bool {
		return d.to == place.To && d.stock == stock && len(d.bodies) < wire.MaxParts && d.size+size <= wire.MaxAccusation
	})
	if i < 0 {
		i, ds.pending = len(ds.pending), append(ds.pending, &draft{to: place.To, stock: stock})
	}
	d := ds.pending[i]
	d.bodies, d.size, d.direct = append(d.bodies, body), d.size+size, d.direct || direct
}

func (ds *drafts) speaksToAll() bool {
	return slices.ContainsFunc(ds.pending, func(d *draft) bool { return d.to == wire.Everyone })
}

// unsaid reports whether this seat has yet to sign for a place.
func (s *sitting) unsaid(place wire.Place) bool { return !s.said[place] && s.ledger.Held(place) == nil }

func (s *Seat) mine(kind wire.Kind, action int) wire.Place {
	place := wire.Place{Kind: kind, Action: action, From: s.Me}
	if r := s.ledger.Round(action); wire.HasAction(kind) && r != nil && r.Ordered {
		place.Epoch = r.Epoch
	} else if wire.HasAction(kind) {
		place.Epoch = s.ledger.Epoch
	}
	return place
}

// seal signs the drafts and takes them into the ledger like any other message.
func (s *Seat) seal() bool {
	pending := s.pending
	s.pending = nil
	for _, d := range pending {
		s.step.Sync = s.step.Sync || slices.ContainsFunc(d.bodies, s.needsSync)
		e := s.Keys.Seal(s.ledger.Charter, d.to, d.bodies)
		switch {
		case !s.ledger.Seated() || !s.ledger.Replay(e):
			continue
		case d.to != wire.Everyone:
			if slices.ContainsFunc(e.Messages, s.carriesVotes) {
				s.relayVotes(s.work.round, game.SeatsOf(d.to))
			}
			s.post(game.SeatsOf(d.to), e)
		case d.direct:
			s.post(s.others(), e)
		default:
			s.post(game.SeatsOf(s.orderer()), e)
			s.delayed = append(s.delayed, &delayed{envelope: e, action: s.Done})
		}
		s.keep(e)
	}
	return len(pending) > 0
}

// needsSync reports whether the journal must be durable before a body leaves.
// Once an action's acceptance is, what follows from it alone need not wait.
func (s *sitting) needsSync(b *wire.Body) bool {
	if wire.IsDerived(b.Kind) && int(b.Action) < s.durable {
		return false
	}
	if s.durable = s.ledger.Next; s.ledger.Round(s.durable).Decided {
		s.durable++
	}
	return true
}
