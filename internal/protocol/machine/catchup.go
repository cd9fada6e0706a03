package machine

import (
	"errors"
	"slices"

	"github.com/croupier/croupier/internal/protocol/stored"
	"github.com/croupier/croupier/internal/protocol/wire"
	"github.com/croupier/croupier/peer/game"
	tablev1 "github.com/croupier/croupier/proto/croupier/table/v1"
)

const (
	backlogSize   = 1 << 20 // of one frame, unless a single envelope is larger
	fetchPatience = 100     // ticks, doubled each time that a peer runs out of it
	mostLapses    = 4
)

// catchingUp is the state of a seat that the log has moved on without: it sat
// out, was dropped, or has just joined. It reads the public messages of a peer's
// journal, and checks them all as an audit would.
type catchingUp struct {
	source  int // the seat that it has asked, or 0
	last    int // the one that it asked before
	from    int // the ledger's next action when it asked
	reached int // and after the last frame
	ticks   int
}

// A Fetch is a peer's request for a part of this seat's journal.
type Fetch struct {
	Seat    int
	table   *wire.Charter
	request *tablev1.Fetch
}

var errFull = errors.New("the frame is full")

// Answer is the frame to send, given a function that reads the journal. It may
// be called on any goroutine.
func (f Fetch) Answer(scan func(each func(stored.Record) error) error) ([]byte, error) {
	var frame []byte
	backlog := new(tablev1.Backlog)
	wanted := func(m *wire.Message) bool {
		return m.Decode() != nil || !wire.HasAction(m.Kind) || uint64(m.Action) >= f.request.From
	}
	err := scan(func(r stored.Record) error {
		if backlog.Cursor >= f.request.Cursor && r.Kind == stored.Message {
			if e, err := f.table.Unmarshal(r.Data); err == nil && e.To == wire.Everyone && slices.ContainsFunc(e.Messages, wanted) {
				if len(frame) > 0 && len(frame)+len(r.Data) > backlogSize {
					return errFull
				}
				frame = e.AppendToFrame(frame)
			}
		}
		backlog.Cursor++
		return nil
	})
	if backlog.More = errors.Is(err, errFull); backlog.More {
		err = nil
	}
	return append(frame, wire.Marshal(&tablev1.Frame{Backlog: backlog})...), err
}

func (s *Seat) fetched(seat int, request *tablev1.Fetch) {
	switch {
	case !s.Terms.Sealed():
	case request.Recent:
		s.report(seat)
	default:
		table := *s.ledger.Charter
		s.step.Fetches, s.step.Sync = append(s.step.Fetches, Fetch{seat, &table, request}), true
	}
}

func (s *Seat) noteGaps(seat int, e *wire.Envelope) {
	for _, m := range e.Messages {
		if r := &s.peers[seat]; s.Terms.Sealed() && s.showsGap(m) {
			r.missed = max(r.missed, m.Action, s.ledger.Next+2)
		}
	}
}

// showsGap reports whether a message shows that the log has gone on beyond what a report would bring.
func (s *Seat) showsGap(m *wire.Message) bool {
	next := s.ledger.Next
	return s.ledger.TooEarly(m) ||
		m.Body.GetPromise().GetSettled() > uint64(next)+2 || // after several drops in a row, only promises may show it
		!s.plays() && m.Action > next && len(s.ledger.Audits()) > 0 // its sender may have let go of the verdicts that this seat lacks
}

// behind is the seats that have sent messages for a part of the log that this one has not reached.
func (s *Seat) behind() game.Seats {
	return s.peers.where(func(r *remote) bool { return r.agreed && r.missed > s.ledger.Next+1 })
}

// catchUp asks again for the messages that came too early.
func (s *Seat) catchUp() {
	behind := s.behind()
	for seat := range (s.peers.where(func(r *remote) bool { return r.agreed && r.missed > 0 }) &^ behind).All() {
		s.peers[seat].missed, s.out.frame(seat).Fetch = 0, &tablev1.Fetch{Recent: true}
	}
	if s.source != 0 || behind == 0 {
		return
	}
	// In turn, since any one of them may hold things back.
	seat := (behind &^ game.AllSeats(s.catchingUp.last)).First()
	if seat == 0 {
		seat = behind.First()
	}
	s.catchingUp = catchingUp{source: seat, last: seat, from: s.ledger.Next, reached: s.ledger.Next}
	s.fetch()
}

func (s *Seat) fetch() {
	from := s.ledger.Floor
	for _, t := range s.ledger.Preparing() {
		from = min(from, t.Action)
	}
	for _, t := range s.ledger.Round(s.ledger.Next).Transfers {
		from = min(from, t.Action)
	}
	s.out.frame(s.source).Fetch = &tablev1.Fetch{From: uint64(from), Cursor: s.peers[s.source].cursor}
}

func (s *Seat) backlogRead(seat int, backlog *tablev1.Backlog) {
	r := &s.peers[seat]
	if r.cursor = backlog.Cursor; backlog.More {
		// Only a backlog that moves the log on earns more patience.
		if s.ledger.Next > s.reached {
			s.reached, s.ticks = s.ledger.Next, 0
		}
		s.fetch()
		return
	}
	// Its private messages, and those that it has had since, come with a report.
	if s.source, r.missed = 0, min(r.missed, 1); s.ledger.Next == s.from {
		r.missed, r.cursor = 0, 0
	}
}

func (s *Seat) tickFetch() {
	if s.ticks++; s.source != 0 && s.ticks > fetchPatience<<s.peers[s.source].lapses {
		r := &s.peers[s.source]
		r.missed, r.unanswered, r.lapses, s.source = 0, true, min(r.lapses+1, mostLapses), 0
	}
}

// askAgain goes back to a peer that this seat lost patience with: the table may be waiting, and give no other cause.
func (s *Seat) askAgain(seat int) {
	if r := &s.peers[seat]; r.unanswered {
		r.missed, r.unanswered = max(r.missed, s.ledger.Next+2), false
	}
}
