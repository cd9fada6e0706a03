package machine

import (
	"slices"

	"github.com/croupier/croupier/internal/protocol/deal"
	"github.com/croupier/croupier/internal/protocol/ledger"
	"github.com/croupier/croupier/internal/protocol/wire"
	"github.com/croupier/croupier/peer/game"
)

// relaying is the state of public messages that travel by way of the orderer.
//
// When every seat has something to say to all, each sends it to the orderer,
// which relays the lot: 2N frames in place of N². The direct copies follow after
// two ticks if the table has not moved on, so the orderer cannot hide who is silent.
type relaying struct {
	delayed                   []*delayed
	relayedVotes, relayedRest int // the orderer has relayed them for the actions before these
	lastStatus                status
}

type delayed struct {
	envelope *wire.Envelope
	action   int
	aged     bool
}

// relay is the orderer passing on a round's votes once it has them all, and then the rest.
func (s *Seat) relay() {
	for index := max(s.relayedRest, s.ledger.Floor); index <= s.ledger.Next; index++ {
		r := s.ledger.Round(index)
		if r.Roster.First() != s.Me {
			continue
		}
		if r.Decided && s.relayedVotes <= index {
			if s.relayedVotes = index + 1; !s.ledger.VotesDirect(&r.Proposal) {
				s.relayVotes(r, s.others()&^downstream(r))
			}
		}
		if r.Settled {
			if s.relayedRest = index + 1; gathered(r) {
				s.relayGathered(r)
			}
		}
	}
}

func (s *Seat) relayGathered(r *ledger.Round) {
	for _, m := range r.Messages() {
		if t := s.ledger.Transfer(m.Place); m.Kind == wire.Opening || t != nil && isRelayed(t) {
			s.post(s.others().Without(m.From), m.Envelope)
		}
	}
}

func isRelayed(t *deal.Transfer) bool { return t.To == wire.Everyone && !t.Direct }

func (s *sitting) carriesVotes(m *wire.Message) bool {
	t := s.ledger.Transfer(m.Place)
	return t != nil && t.CarriesVotes
}

// downstream is the seats that get a round's votes with a transfer, and so not from the orderer.
func downstream(r *ledger.Round) game.Seats {
	var seats game.Seats
	for _, t := range r.Transfers {
		if t.CarriesVotes {
			seats |= game.SeatsOf(t.To)
		}
	}
	return seats
}

// gathered reports whether enough seats speak to all in a round to go by way of the orderer.
func gathered(r *ledger.Round) bool {
	var speakers game.Seats
	for _, t := range r.Transfers {
		if isRelayed(t) {
			speakers |= game.SeatsOf(t.From)
		}
	}
	return r.Audit != nil || speakers.Count() > 2
}

// Tick says that a short while has passed. What has waited since the tick
// before is sent without more delay.
func (s *Seat) Tick() {
	if s.ledger == nil {
		return
	}
	s.delayed = slices.DeleteFunc(s.delayed, func(d *delayed) bool {
		if d.aged {
			s.post(s.others().Without(s.orderer()), d.envelope)
		}
		d.aged = !d.aged
		return !d.aged
	})
	s.tickFetch()
	s.verdictsDue, s.verdictsAging = s.verdictsAging, s.Done
	if now := s.status(); now != s.lastStatus {
		s.lastStatus = now
		return
	}
	// The table is at rest or stuck, so no batch is worth waiting for.
	s.ledger.CheckAll()
	s.tellAll()
}

func (s *Seat) status() status {
	now := status{ready: s.ready, waiting: s.missing(), withdrawn: s.withdrawn, done: s.finished, remaining: s.remaining(), introduction: s.introduction}
	if now.remaining != 0 {
		now.drops = s.drops
	}
	return now
}

// statusFor tells a seat that has gone, while the table goes on, that this one needs nothing more from it.
func (s *Seat) statusFor(seat int, now status) status {
	if l := s.ledger; l != nil && s.Terms.Sealed() && !s.stopped() && (l.HasLeft(seat) || l.Barred().Has(seat) || l.LeavesFromOutside(seat)) {
		now.done = true
	}
	return now
}

func (s *Seat) tellAll() {
	for seat := range s.others().All() {
		s.tell(seat)
	}
}

// tell brings a seat up to date on this one's status.
func (s *Seat) tell(seat int) {
	if r, now := &s.peers[seat], s.statusFor(seat, s.status()); r.agreed && seat != s.Me && r.told != now {
		r.told = now
		s.sendStatus(seat)
	}
}

// dispatch encodes the step's frames.
func (s *Seat) dispatch() {
	if s.ledger != nil {
		s.relay()
		s.remind()
		// A seat that has voted on a later action has all that came before.
		s.delayed = slices.DeleteFunc(s.delayed, func(d *delayed) bool { return d.action+1 < s.ledger.Next })
		now := s.status()
		// An abort names those it waits for only once a tick has seen the wait.
		newWait := now.waiting != 0 && now != s.lastStatus
		s.step.Tick = len(s.delayed) > 0 || s.source != 0 || s.owesVerdict() || newWait
		for seat := range s.others().All() {
			r, news := &s.peers[seat], s.statusFor(seat, now)
			if r.told.remaining != news.remaining || r.told.done != news.done {
				s.tell(seat)
			}
			s.step.Tick = s.step.Tick || r.agreed && r.told != news
		}
	}
	packets, greets := s.out.flush()
	s.step.Send, s.step.Sync = packets, s.step.Sync || greets
}
