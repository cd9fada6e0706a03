package machine

import (
	"errors"
	"fmt"
	"slices"

	"github.com/croupier/croupier/internal/protocol/deal"
	"github.com/croupier/croupier/internal/protocol/ledger"
	"github.com/croupier/croupier/internal/protocol/wire"
	"github.com/croupier/croupier/peer/game"
	tablev1 "github.com/croupier/croupier/proto/croupier/table/v1"
)

// work is this seat's part in the action at hand, which every seat has accepted.
type work struct {
	round  *ledger.Round
	unread []*deal.Transfer
	unsent []*deal.Transfer
}

func (s *Seat) holder(stock int) deal.Holder {
	if s.holders[stock] == nil {
		s.holders[stock] = s.stock(stock).Holder(s.secrets(stock))
	}
	return s.holders[stock]
}

func (s *Seat) secrets(stock int) deal.Secrets {
	return s.Keys.Secrets(s.ledger.Charter, stock, s.stock(stock).Info.Size)
}

func newWork(r *ledger.Round, transfers []*deal.Transfer, me int) work {
	w := work{round: r}
	for _, t := range transfers {
		if t.From == me {
			w.unsent = append(w.unsent, t)
		} else if t.Concerns(me) {
			w.unread = append(w.unread, t)
		}
	}
	return w
}

// read learns from the messages that have come. One can unlock another.
func (s *Seat) read(transfers []*deal.Transfer) (unread []*deal.Transfer) {
	for before := -1; before != len(transfers); {
		before = len(transfers)
		transfers = slices.DeleteFunc(transfers, func(t *deal.Transfer) bool {
			if !t.Checked || s.complaint != "" || s.stock(t.Subject) == nil {
				return t.Checked && s.complaint == ""
			}
			err := s.holder(t.Subject).Read(t)
			if err != nil && !errors.Is(err, deal.ErrNotYet) {
				s.complaint = fmt.Sprintf("the %s from %s in action %d does not give a committed card", wire.Name(t.Kind), s.ledger.Name(t.From), t.Action)
				s.cause = t.From
			}
			return err == nil
		})
	}
	return transfers
}

// release sends what this seat owes. Only an accepted action has any work, so
// nothing is released before every seat's yes is held.
func (s *Seat) release() {
	for _, t := range s.ledger.Preparing() {
		// Not before the deal, which its proofs would hold up.
		if t.From == s.Me && s.Layout.Dealt {
			s.write(t, true)
		}
	}
	r := s.work.round
	if r == nil {
		return
	}
	for _, t := range s.work.unsent {
		s.write(t, t.Direct || !gathered(r))
	}
	switch a := r.Audit; {
	case a == nil || !a.Roster.Has(s.Me):
	case a.Seeds && !a.SeedsDue():
	case a.Seeds:
		s.publishSeed(votes(r))
	case len(a.Opens) > 0 && s.unsaid(s.mine(wire.Opening, r.Index)):
		body := &wire.Body{Log: r.Log[:], Attached: votes(r)}
		for _, stock := range a.Opens {
			round := s.secrets(stock).Round
			body.Stocks, body.Payload = append(body.Stocks, uint64(stock)), append(body.Payload, round[:]...)
		}
		s.say(s.mine(wire.Opening, r.Index), body, false)
	}
}

func (s *Seat) write(t *deal.Transfer, direct bool) {
	if t.Message != nil || s.said[t.Place] {
		return
	}
	if body := (&wire.Body{Log: t.Log[:]}); s.holder(t.Subject).Write(t, body) == nil {
		s.say(t.Place, body, direct)
	}
}

func votes(r *ledger.Round) []*tablev1.Envelope {
	var votes []*tablev1.Envelope
	for seat := range r.Roster.All() {
		votes = append(votes, r.Vote(seat).Alone())
	}
	return votes
}

func (s *Seat) publishSeed(warrant []*tablev1.Envelope) {
	if place := s.mine(wire.Seed, 0); s.unsaid(place) {
		seed := s.Keys.Current().TableSeed()
		s.say(place, &wire.Body{Payload: seed[:], Attached: warrant}, true)
	}
}

// awaits is the seats whose messages this one's work still lacks.
func (w *work) awaits() (seats game.Seats) {
	for _, t := range w.unread {
		seats |= game.SeatsOf(t.From)
	}
	return seats
}

// owed is the seat whose message this one's work waits for first.
func (w *work) owed() game.Seats {
	for _, t := range w.unread {
		if t.Message == nil && (t.After == nil || t.After.Message != nil) {
			return game.SeatsOf(t.From)
		}
	}
	return 0
}
