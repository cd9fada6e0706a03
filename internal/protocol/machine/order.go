package machine

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/croupier/croupier/internal/protocol/ledger"
	"github.com/croupier/croupier/internal/protocol/wire"
	"github.com/croupier/croupier/peer/game"
	tablev1 "github.com/croupier/croupier/proto/croupier/table/v1"
)

// requested queues what a seat asks to have ordered.
func (s *Seat) requested(seat int, p *tablev1.Request) {
	if len(p.Head) != len(wire.Hash{}) || !wire.Orderable(p.Action) {
		return
	}
	p.Action.Proposer = int32(seat)
	r := &request{action: wire.DecodeAction(p.Action), head: wire.Hash(p.Head), turn: int(p.Turn)}
	// A request is sent again on each connection, so it may have been ordered already.
	for index := max(int(p.Unvoted)-1, s.ledger.Next-1); p.Unvoted > 0 && index <= s.ledger.Next; index++ {
		if round := s.ledger.Round(index); round != nil && round.Ordered && round.Epoch == s.ledger.Epoch && r.is(&s.Position, round.Action) {
			return
		}
	}
	s.peers[seat].request = r
}

// order takes the plan's step and the seats' requests in turn.
func (s *Seat) order() *ballot {
	for i := range s.peers {
		proposer := (s.lastTurn + 1 + i) % len(s.peers)
		if proposer != 0 && s.Layout.Rebuilding != 0 {
			continue
		}
		action, ok := s.takeRequest(proposer)
		if !ok {
			continue
		}
		proposal, err := s.ledger.Make(&s.Position, action)
		if err != nil && proposer == 0 {
			s.complaint = fmt.Sprintf("the game's step %q cannot run: %v", action.Label, err)
		}
		// A ticket that has become illegal is ordered all the same, to be refused.
		if err != nil && (proposer == 0 || s.Layout.Roster.Has(proposer)) {
			continue
		}
		s.lastTurn = proposer
		body := s.ledger.OrderOf(proposal.Action)
		s.say(s.mine(wire.Order, s.Done), body, true)
		return &ballot{Proposal: proposal, index: s.Done, log: s.ledger.LogWith(sha256.Sum256(wire.Marshal(body)))}
	}
	return nil
}

// takeRequest takes a proposer's action out of the queue, if it has one that can go now.
func (s *Seat) takeRequest(proposer int) (game.Action, bool) {
	if proposer == 0 {
		return s.takeStep()
	}
	if !s.Layout.Roster.Has(proposer) {
		ticket := s.ledger.Ticket(proposer)
		if ticket == nil || s.ledger.Barred().Has(proposer) || !s.ledger.MayOrder(proposer) {
			return game.Action{}, false
		}
		return ledger.ActionOf(ticket), true
	}
	r := s.peers[proposer].request
	if r == nil || !r.fits(&s.Position) || !s.ledger.MayOrder(proposer) {
		return game.Action{}, false
	}
	s.peers[proposer].request = nil
	return r.action, true
}

func (s *Seat) takeStep() (game.Action, bool) {
	step := s.planned()
	if step == nil || step.Needs&^s.readySeats() != 0 {
		return game.Action{}, false
	}
	if s.obstructers() != 0 {
		return game.Action{}, false
	}
	if !s.ledger.MayPropose(0) {
		s.complaint = fmt.Sprintf("the game's plan has had all its %d actions for one hand", game.MaxActionsPerSeat)
		if last := s.ledger.Round(s.Done - 1); last != nil && last.Against != 0 {
			s.complaint = fmt.Sprintf("the step %q is still refused by %s", step.Name, s.refusers(last.Against))
		}
		return game.Action{}, false
	}
	// If the step is refused, each seat says again whether it is ready.
	for seat := range s.peers {
		s.peers[seat].status.ready = ""
	}
	return s.actionOf(step), true
}

// obstructers is the seats that have refused the plan's steps until this hand has none left, if the rest could drop them.
func (s *Seat) obstructers() (seats game.Seats) {
	if s.ledger.MayPropose(0) || s.planned() == nil {
		return 0
	}
	most := max(slices.Max(s.Refusals[:]), 1)
	for seat := range s.Layout.Roster.All() {
		if s.Refusals[seat] == most {
			seats |= game.SeatsOf(seat)
		}
	}
	if !s.Stays || !s.canDrop(seats) {
		return 0
	}
	return seats
}

// actionOf is a step as it is ordered. A referee's gets its moves from the rules.
func (s *story) actionOf(step *game.Step) game.Action {
	a := game.NewAction(step.Name, step.Moves...)
	if s.Game() != nil && s.Layout.Rebuilding == 0 {
		a.Command = &game.Command{Name: step.Name}
	}
	return a
}
