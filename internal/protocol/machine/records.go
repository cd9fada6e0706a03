package machine

import (
	"bytes"
	"encoding/gob"
	"errors"
	"fmt"
	"slices"

	"github.com/croupier/croupier/fairseed"
	"github.com/croupier/croupier/internal/protocol/ledger"
	"github.com/croupier/croupier/internal/protocol/stored"
	"github.com/croupier/croupier/internal/protocol/wire"
	tablev1 "github.com/croupier/croupier/proto/croupier/table/v1"
)

// A checkpoint follows an audit once the journal has grown by minSpacing, and by
// checkpointSpacing times the size of the last one. That bounds both their cost and a restart's.
const (
	checkpointSpacing = 4
	minSpacing        = 512 << 10
)

// checkpointVersion changes with any struct that a checkpoint holds.
const checkpointVersion = 8

type checkpoint struct {
	Version int
	Ledger  *ledger.Snapshot
	Story   story
}

type journaling struct {
	checkpointDue bool
	untilNext     int // bytes to save before another checkpoint is worth it
	durable       int // the acceptance of the actions before this one is on disk
}

func (s *Seat) save(kind stored.Kind, data []byte) {
	s.step.Save = append(s.step.Save, stored.Record{Kind: kind, Data: data})
	s.untilNext -= len(data)
}

func (s *Seat) keep(e *wire.Envelope) {
	s.save(stored.Message, e.Bytes())
	if s.finished {
		s.view = nil
	}
}

func (s *Seat) checkpoint() {
	if !s.checkpointDue || s.untilNext > 0 || s.Done != s.ledger.Next || s.stopped() || s.hasPromised() {
		return
	}
	snapshot := s.ledger.Snapshot()
	if snapshot == nil {
		return
	}
	var data bytes.Buffer
	if err := gob.NewEncoder(&data).Encode(checkpoint{checkpointVersion, snapshot, s.story}); err != nil {
		panic(fmt.Sprintf("machine: a checkpoint cannot be encoded: %v", err))
	}
	// Without this one a restart only takes longer.
	if data.Len() <= stored.MaxRecord {
		s.save(stored.Checkpoint, data.Bytes())
	}
	s.checkpointDue, s.untilNext = false, max(checkpointSpacing*data.Len(), minSpacing)
}

func (s *Seat) restore(saved *stored.Recovered) error {
	header, t, err := wire.ReadHeader(saved.Header)
	if err != nil {
		return err
	}
	if field := difference(s.header, header); field != "" {
		return fmt.Errorf("the journal is of another table: %s", field)
	}
	if saved.Checkpoint == nil && t.Version > 1 && !bindsOwner(t, saved.Messages) {
		return nil
	}
	if t.Owner != s.Me || !s.Keys.Use(ownSeedHash(header)) {
		return errors.New("the journal was not written with this seat's key and table seed")
	}
	if t.Terms.Sealed() && s.Keys.Current().DeckSecret() == (fairseed.Seed{}) {
		return errors.New("the secret of this seat's deck key is missing")
	}
	l, err := ledger.NewLive(t, s.Rulebook)
	if err != nil {
		return err
	}
	s.header = header
	s.open(l)
	defer func() { s.ledger.HandOutJobs() }()
	replay := func(data []byte) error {
		e, err := t.Unmarshal(data)
		if err != nil {
			return fmt.Errorf("a message in the journal is %w", err)
		}
		s.ledger.Replay(e)
		s.follow()
		s.step = Step{}
		return nil
	}
	// A checkpoint only saves time, so one of another release is passed over.
	if saved.Checkpoint != nil && s.resume(t, saved.Checkpoint) != nil {
		s.story = story{}
		t.Seat(nil)
		s.open(l)
		return saved.Replay(replay)
	}
	for _, data := range saved.Messages {
		if err := replay(data); err != nil {
			return err
		}
	}
	return nil
}

func ownSeedHash(h *tablev1.Header) (hash wire.Hash) {
	if h.Newcomer != nil {
		copy(hash[:], h.NewcomerSeedHash)
		return hash
	}
	return wire.Hash(h.SeedHashes[h.Owner-1])
}

// bindsOwner reports whether a journal's messages tie its seat to the table id: it has signed one, or play has stopped.
func bindsOwner(t *wire.Charter, messages [][]byte) bool {
	return slices.ContainsFunc(messages, func(data []byte) bool {
		e, err := t.Unmarshal(data)
		return err != nil || e.From == t.Owner || t.Owner <= t.Founders &&
			slices.ContainsFunc(e.Messages, func(m *wire.Message) bool { return m.Decode() != nil || wire.IsParting(m.Kind) })
	})
}

func (s *Seat) resume(t *wire.Charter, data []byte) error {
	var c checkpoint
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(&c); err != nil || c.Version != checkpointVersion || c.Ledger == nil {
		return errors.New("the journal's checkpoint is not of a version that this program knows")
	}
	l, err := ledger.Restore(t, s.Rulebook, c.Ledger)
	if err != nil {
		return err
	}
	s.story = c.Story
	s.open(l)
	for _, stock := range l.Stocks() {
		if l.OpensOnAbort() && len(s.read(newWork(nil, stock.Transfers, s.Me).unread)) > 0 {
			return errors.New("the journal's checkpoint lacks some of this seat's cards")
		}
	}
	return nil
}
