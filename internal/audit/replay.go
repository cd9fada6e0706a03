package audit

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/croupier/croupier/internal/protocol/ledger"
	"github.com/croupier/croupier/internal/protocol/wire"
	"github.com/croupier/croupier/internal/store/transcript"
	"github.com/croupier/croupier/peer/game"
	tablev1 "github.com/croupier/croupier/proto/croupier/table/v1"
)

// A replay is one transcript on its way through a ledger of its own.
type replay struct {
	Source
	records   records
	jobs      jobs
	ledger    *ledger.Ledger // nil if the file is cut within its header
	story     story
	noReferee error

	revocable []*ledger.Round // settled, and not yet told
	signers   game.Seats
	opened    int // stocks
	ended     bool
}

func newReplay(f File, out *callbacks) (*replay, error) {
	r := &replay{Source: Source{Name: f.Name, Verdict: game.Incomplete}}
	reader, err := transcript.NewReader(f.Reader)
	if errors.Is(err, transcript.ErrEdited) {
		r.Damage = err.Error()
		return r, nil
	}
	if err != nil {
		return nil, err
	}
	if reader.Table.Terms.Rules != 0 {
		r.ledger, r.noReferee = refereedLedger(reader.Table, out.Games)
	}
	if r.ledger == nil {
		if r.ledger, err = ledger.New(reader.Table, nil); err != nil {
			return nil, err
		}
	}
	r.jobs.ledger = r.ledger
	r.ledger.HandOutJobs()
	r.records, r.Seat = records{reader: reader, count: 1}, reader.Table.Owner
	r.story = story{callbacks: out, ledger: r.ledger, waiting: map[int]*AuditedStock{}}
	return r, nil
}

// next takes in one record. A bad one is noted and passed over, because sound
// evidence may follow it.
func (r *replay) next() error {
	e, err := r.records.next()
	switch {
	case err == nil:
		if err := r.take(e); err != nil {
			r.damaged(fmt.Errorf("%w: record %d: %w", transcript.ErrEdited, r.records.count, err))
		}
		return nil
	case errors.Is(err, transcript.ErrEdited):
		r.damaged(err)
	case !errors.Is(err, io.EOF):
		return err
	}
	r.jobs.finish()
	r.ledger.CheckAll()
	if l := r.ledger; l.Owner <= l.Seats() && l.Players[l.Owner-1].Key != l.OwnerKey {
		r.damaged(fmt.Errorf("%w: it is sealed with another key than seat %d's, as when its owner's join was taken back", transcript.ErrEdited, l.Owner))
	}
	result := r.ledger.Result()
	r.ended, r.Actions = true, r.ledger.Next
	if r.Damage == "" || result.Verdict == game.Cheated {
		r.Verdict = result.Verdict
	}
	return nil
}

func (r *replay) take(e *wire.Envelope) error {
	if e == nil {
		return wire.ErrEnvelope
	}
	// The ledger drops what it does not need unchecked, but no seat keeps a forgery.
	if r.jobs.catchUp(e); !r.ledger.Verify(e) {
		return ledger.ErrSignature
	}
	r.Signatures++
	r.signers |= game.SeatsOf(e.From)
	return r.jobs.receive(e)
}

func (r *replay) damaged(cause error) {
	if r.Damage == "" {
		r.Damage = cause.Error()
	}
}

// follow passes the ledger's progress on to the story, but holds back the rounds
// that a drop could undo. It returns those that settled, and those that became final.
func (r *replay) follow() (settled, final []*ledger.Round) {
	for _, p := range r.ledger.Progress() {
		switch {
		case p.Settled != nil:
			settled, r.revocable = append(settled, p.Settled), append(r.revocable, p.Settled)
		case p.Undone != nil:
			r.revocable = slices.DeleteFunc(r.revocable, func(round *ledger.Round) bool { return round.Index >= p.Undone.Index })
		default:
			final = append(final, r.release(p.Passed.Index+1)...)
			r.opened += len(p.Passed.Opens)
			r.story.passed(p.Passed)
		}
	}
	return settled, append(final, r.release(r.ledger.Floor)...)
}

// release tells the story the rounds before an index.
func (r *replay) release(before int) (rounds []*ledger.Round) {
	for ; len(r.revocable) > 0 && r.revocable[0].Index < before; r.revocable = r.revocable[1:] {
		rounds = append(rounds, r.revocable[0])
		r.story.settled(r.revocable[0])
	}
	return rounds
}

// exhibits is what this record can show another: its last rounds, and its evidence.
func (r *replay) exhibits() []*tablev1.Envelope {
	var list []*tablev1.Envelope
	for _, e := range r.ledger.Recent() {
		list = append(list, e.Proto())
	}
	for _, f := range r.ledger.Faults() {
		for _, m := range f.Messages {
			list = append(list, m.Alone())
		}
	}
	return list
}

// hear takes in another record's exhibits, which that record's ledger has verified.
func (r *replay) hear(exhibits []*tablev1.Envelope) {
	for _, p := range exhibits {
		if e, err := r.ledger.Parse(p); err == nil {
			_ = r.jobs.receive(e)
		}
	}
	r.jobs.finish()
	r.follow()
}
