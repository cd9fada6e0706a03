package machine

import (
	"errors"
	"slices"

	"github.com/croupier/croupier/internal/protocol/wire"
	"github.com/croupier/croupier/peer/game"
	tablev1 "github.com/croupier/croupier/proto/croupier/table/v1"
)

// Connected says that a new connection to a seat is up.
func (s *Seat) Connected(seat int) {
	r := &s.peers[seat]
	r.up, r.agreed, r.briefed, r.problem, r.told, s.view = true, false, false, "", status{}, nil
	r.status, r.request, r.left, r.seedHashes = status{done: r.status.done}, nil, false, nil
	s.out.discard(seat)
	if s.source == seat {
		s.source = 0
	}
	s.askAgain(seat)
	s.greet(seat)
}

// Disconnected says that a seat cannot be reached, and why.
func (s *Seat) Disconnected(seat int, problem string) {
	r := &s.peers[seat]
	r.status.introduction = introduction{}
	r.up, r.agreed, r.problem, r.status.waiting, s.view = false, false, problem, 0, nil
	if r.seedHashes = nil; s.source == seat {
		s.source = 0
	}
	if s.out.discard(seat); r.left {
		r.problem = problemLeft
	}
}

// Receive takes a frame from a seat's connection.
func (s *Seat) Receive(seat int, data []byte) {
	var f tablev1.Frame
	if wire.Unmarshal(data, &f) != nil {
		s.warn(seat, errors.New("not a frame"))
		return
	}
	if f.Greeting != nil {
		s.greeted(seat, f.Greeting)
	}
	if !s.peers[seat].agreed {
		return
	}
	switch {
	case f.Backlog == nil:
		s.receiveAll(seat, f.Envelopes)
	case seat == s.source:
		s.ledger.CatchUp(func() { s.receiveAll(seat, f.Envelopes) })
		s.backlogRead(seat, f.Backlog)
	default:
		s.askAgain(seat)
	}
	r := &s.peers[seat]
	if f.Reported && !r.briefed {
		r.reported, r.briefed, s.view = true, true, nil
	}
	if f.Status != nil {
		r.status = status{game.StepKey(f.Status.Ready), game.Seats(f.Status.Waiting) & s.ledger.All(), int(f.Status.Withdrawn), f.Status.Done,
			game.Seats(f.Status.Drops) & s.ledger.All(), game.Seats(f.Status.Remaining), decodeIntroduction(f.Status.Introduction)}
		s.view = nil
	}
	if f.Fetch != nil {
		s.fetched(seat, f.Fetch)
	}
	if f.Request != nil {
		s.requested(seat, f.Request)
	}
}

// receiveAll stops at the first bad envelope, so that a frame of forgeries costs little.
func (s *Seat) receiveAll(seat int, list []*tablev1.Envelope) {
	for chunk := range slices.Chunk(list, 2*game.MaxSeats) {
		if err := s.receiveEnvelopes(seat, chunk); err != nil {
			s.warn(seat, err)
			break
		}
	}
}

func (s *Seat) receiveEnvelopes(seat int, list []*tablev1.Envelope) error {
	var news []*wire.Envelope
	for _, p := range list {
		e, err := s.ledger.Parse(p)
		if err != nil {
			return err
		}
		if s.ledger.HasNews(e) {
			news = append(news, e)
		} else if !s.peers[seat].briefed {
			s.noteGaps(seat, e) // this seat may have kept it, and then lost its source or restarted
		}
	}
	s.ledger.VerifyTogether(news)
	for _, e := range news {
		if s.noteGaps(seat, e); e.From > s.ledger.Seats() {
			continue
		}
		kept, err := s.ledger.Receive(e)
		if err != nil {
			return err
		}
		if kept {
			s.keep(e)
			s.spread(e)
			s.follow()
			s.accuseAtOnce()
		}
	}
	return nil
}

// warn reports the first thing that a seat sends amiss. The table plays on.
func (s *Seat) warn(seat int, err error) {
	if r := &s.peers[seat]; !r.warned {
		r.warned, s.step.Warnings = true, append(s.step.Warnings, Warning{seat, err})
	}
}

// remind reports, once for each action, to those who count on a seat that has gone from the roster: they may lack its last messages.
func (s *Seat) remind() {
	for seat := range s.others().All() {
		r := &s.peers[seat]
		if r.agreed && r.reminded != s.ledger.Next && (r.status.remaining|r.status.waiting)&^s.ledger.Layout.Roster != 0 {
			r.reminded = s.ledger.Next
			s.report(seat)
		}
	}
}

// report sends a peer every recent message that concerns it. That gives it what
// it missed and, since its own are among them, shows it if its journal lost any.
func (s *Seat) report(seat int) {
	for _, e := range s.ledger.Recent() {
		if (wire.Place{From: e.From, To: e.To}).Concerns(seat) {
			s.post(game.SeatsOf(seat), e)
		}
	}
	s.postEvidence(game.SeatsOf(seat), s.ledger.Faults())
	s.out.frame(seat).Reported = true
	s.tell(seat)
	if seat == s.orderer() {
		s.sendRequest()
	}
}
