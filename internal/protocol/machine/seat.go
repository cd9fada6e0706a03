// Package machine is one seat's state machine. It takes frames, a player's
// choices and the passing of time as inputs, and says what to save, send,
// compute and show. It does no I/O and has no clock, goroutine or source of
// randomness, so play, restart and simulation all run this one body of code.
// What needs no secret is in package ledger, which the audit runs alone.
package machine

import (
	"strings"

	"github.com/croupier/croupier/internal/protocol/deal"
	"github.com/croupier/croupier/internal/protocol/ledger"
	"github.com/croupier/croupier/internal/protocol/stored"
	"github.com/croupier/croupier/peer/game"
	tablev1 "github.com/croupier/croupier/proto/croupier/table/v1"
)

// Config is what a seat is given.
type Config struct {
	Terms    *game.Terms
	Players  []game.Player
	Me       int
	Keys     Keyring
	Rules    game.Rules
	Rulebook *game.Rulebook // nil unless the terms have a referee

	// Welcome is the table's header, for a seat that has joined since it began.
	Welcome []byte
	// Stays has the seat wait for a drop when another aborts or is convicted, if enough would remain.
	Stays bool
	// Returns has a seat that has left ask to sit in again.
	Returns bool
}

// A Seat is the state machine. After any of its inputs, call Step.
type Seat struct {
	Config
	header *tablev1.Header
	neighbours
	sitting
	ending
	view *game.View // nil when out of date
	step Step
}

// sitting is all that belongs to one table id.
type sitting struct {
	ledger *ledger.Ledger // nil until that id is known
	story
	holders  map[int]deal.Holder // by stock
	progress []ledger.Progress   // that this seat has yet to follow
	work     work

	consent
	dropping
	introducing
	catchingUp
	drafts
	relaying
	journaling
	plan *plan // nil when out of date
}

// A Step is everything that a seat does in answer to its inputs.
type Step struct {
	// Begin, unless it is nil, holds the secrets of a table that has just got its
	// id. Empty the journal and store them, before anything else.
	Begin    stored.Secrets
	Save     []stored.Record
	Sync     bool // make all records so far durable before sending anything
	Send     []Packet
	Jobs     []*ledger.Job // run each, outside any lock, and give it to Finish
	Fetches  []Fetch       // answer each, once the journal is synced
	Events   []game.Event
	Outcome  *Outcome // of this seat's proposal
	Warnings []Warning
	Tick     bool // call Tick after a short while
}

// A Packet is an encoded frame for one seat.
type Packet struct {
	To   int
	Data []byte
}

// A Warning is something that a seat sent and that was dropped.
type Warning struct {
	Seat int
	Err  error
}

// Step runs the seat as far as it can go.
func (s *Seat) Step() Step {
	for s.ledger != nil {
		s.follow()
		s.checkpoint()
		stopped := s.stopped()
		if s.act(); !s.seal() && stopped == s.stopped() {
			s.step.Jobs = append(s.step.Jobs, s.ledger.Jobs()...)
			s.catchUp()
			break
		}
	}
	s.conclude()
	s.dispatch()
	step := s.step
	s.step = Step{}
	return step
}

func (s *Seat) act() {
	if s.stopped() {
		s.runAbort()
		return
	}
	s.changeEpoch()
	s.sitInUnasked()
	s.hearIntroductions()
	switch {
	case s.ledger.Stopped():
		s.spreadRecent()
	case s.mayPlay():
		s.release()
		s.judge()
		s.vote()
		s.signVerdicts()
	case s.mayAct() && len(s.pending) == 0 && s.Done == s.ledger.Next && s.ledger.MayFinishReveal():
		for _, t := range s.work.unsent {
			s.write(t, true)
		}
	}
	// Even a seat that has gone from the roster, or a transcript would lack evidence that came in private.
	s.accuse()
}

// mayPlay reports whether this seat may sign for the log in its present epoch.
func (s *Seat) mayPlay() bool {
	return s.mayAct() && !s.ledger.Stopped() && !s.hasPromised() && len(s.pending) == 0
}

// Finish takes in a job that has run.
func (s *Seat) Finish(j *ledger.Job) { s.ledger.Finish(j) }

// mayAct reports whether every seat of the roster has said what it holds. Until then this
// seat could be signing something that it has signed before and forgotten.
func (s *Seat) mayAct() bool {
	return s.unreported(s.ledger.Layout.Roster) == 0
}

func (s *Seat) unreported(among game.Seats) game.Seats {
	return s.peers.where(func(r *remote) bool { return !r.reported }) & among
}

// orderer is the seat that orders the next action that this one has to follow.
func (s *sitting) orderer() int { return s.Layout.Orderer() }

func (s *Seat) names(seats game.Seats) string {
	var names []string
	for seat := range (seats & game.AllSeats(len(s.Players))).All() {
		names = append(names, s.Players[seat-1].Name)
	}
	return strings.Join(names, ", ")
}
