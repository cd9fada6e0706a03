package machine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/croupier/croupier/internal/protocol/ledger"
	"github.com/croupier/croupier/internal/protocol/wire"
	"github.com/croupier/croupier/peer/game"
	tablev1 "github.com/croupier/croupier/proto/croupier/table/v1"
)

// ending is how far this seat has come in leaving the table.
type ending struct {
	complaint string     // this seat's own reason to abort
	cause     int        // the seat whose message gave it
	awaited   game.Seats // when its player gave up
	again     game.Seats // whom it asks to a new table
	abandoned bool       // before the table id was known
	spreading bool
	accused   int // the number of faults that have been made known
	gaveUp    bool
	finished  bool

	verdictsDue, verdictsAging int // audits of the actions before these have waited two ticks, and one
}

func (s *Seat) stopped() bool {
	l := s.ledger
	if l == nil {
		return s.abandoned
	}
	return (s.complaint != "" || l.Lost()) && !l.Complete() || l.Stopped() && (l.Barred().Has(s.Me) || !s.staysOn())
}

// Abort is the player's word that the table ends here.
func (s *Seat) Abort(reason string) error {
	if s.finished {
		return game.ErrClosed
	}
	reason = cmp.Or(reason, "no reason given")
	// A seat that stalls and then opens leaves no other trace in the record.
	if awaited := s.heldUpBy(); awaited != 0 && s.ledger != nil && (s.status() == s.lastStatus || s.missing() == 0) {
		reason = fmt.Sprintf("%.400s (while waiting for %s)", reason, s.names(awaited))
		s.awaited = awaited
	}
	if s.complaint, s.abandoned = cmp.Or(s.complaint, reason), s.ledger == nil; s.abandoned {
		s.greetAll()
	}
	return nil
}

// heldUpBy is the other seats that the table waits for: their messages, their players or their links.
func (s *Seat) heldUpBy() game.Seats {
	v := s.View()
	var due game.Seats
	if v.Step != nil {
		due = v.Step.Needs &^ v.Ready
	}
	down := s.peers.where(func(r *remote) bool { return !r.up }) & v.Roster
	if v.Waiting.Without(s.Me) != 0 || !s.Terms.Sealed() {
		return v.Waiting.Without(s.Me)
	}
	return cmp.Or(down, due, s.Turn).Without(s.Me)
}

// AbortForAnother is Abort that also asks some seats to a new table.
func (s *Seat) AbortForAnother(reason string, seats game.Seats) error {
	s.again = seats
	return s.Abort(reason)
}

// Parting reports whether the table was aborted and this seat waits for the others' last words.
func (s *Seat) Parting() bool { return s.stopped() && !s.finished }

// GiveUp says that the seats which are silent after an abort have had time enough.
func (s *Seat) GiveUp() { s.gaveUp = s.stopped() }

// runAbort is all that a seat does once play has stopped: it shows everyone what
// it holds, accuses, opens if its method does, and signs what it made of it.
func (s *Seat) runAbort() {
	l := s.ledger
	s.spreadRecent()
	s.accuse()
	abort, reason := l.Abort(), cmp.Or(l.Grievance(), s.complaint)
	switch {
	case l.Complete():
	case (abort == nil || s.complaint != "" && !l.OpensOnAbort()) && s.unsaid(s.mine(wire.Abort, 0)):
		text := strings.ToValidUTF8(reason[:min(len(reason), wire.MaxReason)], "")
		body := &wire.Body{Text: text}
		if l.Version > 1 {
			body.Again, body.Awaited, body.Cause = uint32(s.again), uint32(s.awaited), uint32(cmp.Or(l.Cause(), s.cause))
		}
		s.say(s.mine(wire.Abort, 0), body, true)
		// The others keep no abort of a seat outside the roster.
		if !s.plays() && (l.Layout.Members() &^ l.Layout.Leaving).Has(s.Me) {
			s.signTicket(game.KindLeave)
		}
	case abort != nil && l.OpensOnAbort() && s.unsaid(s.mine(wire.Seed, 0)):
		s.publishSeed([]*tablev1.Envelope{abort.Alone()})
	case s.unsaid(s.mine(wire.Outcome, 0)) && (s.gaveUp || s.unopened() == 0):
		body := &wire.Body{}
		for seat := range l.Convicted().All() {
			body.Payload = append(body.Payload, byte(seat))
		}
		s.say(s.mine(wire.Outcome, 0), body, true)
	}
}

// spreadRecent starts to relay every recent public message to all. If a seat told two
// stories, both then reach every honest seat.
func (s *Seat) spreadRecent() {
	if !s.spreading {
		s.spreading, s.view = true, nil
		for _, e := range s.ledger.Recent() {
			s.spread(e)
		}
	}
}

func (s *Seat) spread(e *wire.Envelope) {
	if s.spreading && e.To == wire.Everyone {
		s.post(s.others().Without(e.From), e)
	}
}

// unaccused is the faults that this seat has yet to make known. It can sign nothing until the log has it in its seat.
func (s *Seat) unaccused() []*ledger.Fault {
	if !s.ledger.Seated() {
		return nil
	}
	return s.ledger.Faults()[s.accused:]
}

func (s *Seat) accuse() {
	faults := s.unaccused()
	s.accused += len(faults)
	s.postEvidence(s.others(), faults)
	for _, f := range faults {
		if place := (wire.Place{Kind: wire.Accusation, Subject: f.Seat, From: s.Me}); f.Accusable() && s.unsaid(place) {
			body := &wire.Body{Text: f.Rule}
			for _, m := range f.Messages {
				body.Attached = append(body.Attached, m.Alone())
			}
			s.say(place, body, true)
		}
	}
}

// accuseAtOnce puts an accusation right behind its evidence in the journal, so that
// an audit, which lacks a private message, judges it at the point where this seat did.
func (s *Seat) accuseAtOnce() {
	private := func(m *wire.Message) bool { return m.To != wire.Everyone }
	if !slices.ContainsFunc(s.unaccused(), func(f *ledger.Fault) bool { return slices.ContainsFunc(f.Messages, private) }) {
		return
	}
	if s.ledger.Stopped() {
		s.spreadRecent()
	}
	s.accuse()
	s.seal()
}

// postEvidence relays the evidence that no accusation can carry.
func (s *Seat) postEvidence(to game.Seats, faults []*ledger.Fault) {
	for _, f := range faults {
		evidence := f.Messages
		if f.Accusable() {
			evidence = s.ledger.Support(f)
		}
		for _, e := range ledger.Envelopes(evidence) {
			s.post(to, e)
		}
	}
}

// unopened is the seats that have yet to open after an abort.
func (s *Seat) unopened() game.Seats {
	if !s.ledger.OpensOnAbort() {
		return 0
	}
	return s.silent(wire.Seed)
}

// silent is the seats, convicted ones aside, whose parting message has not come.
func (s *Seat) silent(kind wire.Kind) game.Seats {
	silent := s.ledger.Without(kind).Without(s.Me) & s.ledger.Layout.Roster &^ s.ledger.Convicted()
	if !s.plays() && s.complaint != "" {
		return 0
	}
	if s.Terms.Sealed() {
		// Those that play on will never sign one, and nothing depends on those that cannot be reached.
		silent &^= s.peers.where(func(r *remote) bool { return r.status.done || s.Stays && !r.up })
	}
	return silent
}

// conclude ends the table once its verdict is known.
func (s *Seat) conclude() {
	if s.request != nil && s.phase() > game.Playing {
		s.answerRequest(Outcome{Err: game.ErrClosed})
	}
	if s.finished || !s.over() {
		return
	}
	s.finished, s.step.Sync, s.view = true, true, nil
	s.emit(game.Event{Offset: resultOffset, Result: s.result()})
	if s.ledger != nil {
		s.tellAll()
	}
}

func (s *Seat) over() bool {
	switch {
	case s.ledger == nil:
		return s.abandoned
	case s.ledger.Complete():
		return true
	case s.ledger.HasLeft(s.Me) && !s.Returns && s.Done == s.ledger.Next && s.remaining() == 0:
		return true
	}
	return s.stopped() && !s.unsaid(s.mine(wire.Outcome, 0)) && (s.gaveUp || s.silent(wire.Outcome) == 0)
}

func (s *Seat) result() *game.Result {
	if s.ledger == nil {
		return &game.Result{Verdict: game.Incomplete, Aborts: []game.Abort{{Seat: s.Me, Reason: s.complaint}}}
	}
	return s.ledger.Result()
}

// Released reports whether the table is finished and no other seat can still need this one.
func (s *Seat) Released() bool {
	if !s.finished || s.gaveUp || s.ledger == nil {
		return s.finished
	}
	needy := s.peers.where(func(r *remote) bool { return r.up })
	if !s.Stays || !s.stopped() {
		needy |= s.ledger.Layout.Roster
	}
	return needy&s.peers.where(func(r *remote) bool { return !r.status.done }).Without(s.Me)&^s.ledger.Convicted() == 0
}
