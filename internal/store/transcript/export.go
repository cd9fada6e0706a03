package transcript

import (
	"errors"
	"fmt"
	"io"

	"github.com/croupier/croupier/certs"
	"github.com/croupier/croupier/internal/protocol/ledger"
	"github.com/croupier/croupier/internal/protocol/stored"
	"github.com/croupier/croupier/internal/protocol/wire"
	"github.com/croupier/croupier/internal/store/journal"
	tablev1 "github.com/croupier/croupier/proto/croupier/table/v1"
)

// ErrNotBegun means that there is nothing to export.
var ErrNotBegun = errors.New("the table has no transcript yet: its players have not all sat down")

// ErrPartial is wrapped by the error of an Export that wrote a whole, sealed
// transcript of what is left of a damaged journal.
var ErrPartial = errors.New("the transcript has a gap")

// Salvaging is an export that does not fail over a gap, but tells of it.
func Salvaging(export func(io.Writer) error, tell func(gap error)) func(io.Writer) error {
	return func(out io.Writer) error {
		err := export(out)
		if errors.Is(err, ErrPartial) {
			tell(err)
			return nil
		}
		return err
	}
}

// A Scan calls each with a journal's records, from the first.
type Scan func(each func(stored.Record) error) error

// Export writes the transcript of a journal. It leaves out the well-formed private messages
// of stocks that the journal's seat has not opened and, under a method that
// passes stocks unopened, all of them: those of a passed card would add up to it.
// Of a damaged journal it writes all that can be read; see [ErrPartial].
func Export(scan Scan, id *certs.Identity, out io.Writer) error {
	s := survey{firstLine: magic, opened: map[int]bool{}}
	var loss *journal.Loss
	switch err := scan(s.note); {
	case err != nil && !errors.As(err, &loss):
		return err
	case s.table == nil && loss != nil:
		return fmt.Errorf("%w; the table's header was among them, so only another player can give you a transcript", loss)
	case s.table == nil:
		return ErrNotBegun
	case s.table.OwnerKey != id.Key():
		return errors.New("the journal was written with another identity")
	}
	w, read := newWriter(out, s.firstLine, s.header), 0
	var beforeGap []byte
	err := scan(func(r stored.Record) error {
		// A running node may have added records since the survey.
		if read++; r.Kind == stored.Time && read <= s.records {
			w.record(kindTime, r.Data)
		}
		if r.Kind != stored.Message || read > s.records {
			return nil
		}
		if loss != nil && read <= loss.Before {
			beforeGap = r.Data
		}
		data, err := s.redact(r.Data)
		if data != nil {
			w.Add(data)
		}
		return err
	})
	if err != nil && !errors.As(err, &loss) {
		return err
	}
	if err := w.Close(id); err != nil || loss == nil {
		return err
	}
	return fmt.Errorf("%w near action %d, because %w. It holds every other message, but an audit may stop there: ask another player for theirs",
		ErrPartial, s.lastAction(beforeGap), loss)
}

// lastAction is the latest that an envelope is about.
func (s *survey) lastAction(envelope []byte) (action int) {
	if e, err := s.table.Unmarshal(envelope); err == nil {
		for _, m := range e.Messages {
			if m.Decode() == nil {
				action = max(action, m.Action)
			}
		}
	}
	return action
}

// A survey finds out what a journal's seat has opened.
type survey struct {
	firstLine string
	header    []byte
	table     *wire.Charter
	records   int
	opened    map[int]bool
	openedAll bool
}

func (s *survey) note(r stored.Record) (err error) {
	if s.records++; r.Kind == stored.Time {
		s.firstLine = timedMagic
	}
	if r.Kind == stored.Header {
		s.header = r.Data
		_, s.table, err = wire.ReadHeader(r.Data)
	}
	if r.Kind != stored.Message || s.table == nil {
		return err
	}
	var p tablev1.Envelope
	if err := wire.Unmarshal(r.Data, &p); err != nil || int(p.Sender) != s.table.Owner || p.Recipient != wire.Everyone {
		return err
	}
	e, err := s.table.Parse(&p)
	if err != nil {
		return err
	}
	for _, m := range e.Messages {
		if m.Decode() != nil {
			continue
		}
		s.openedAll = s.openedAll || m.Kind == wire.Seed
		if m.Kind == wire.Opening {
			for _, stock := range m.Body.Stocks {
				s.opened[int(stock)] = true
			}
		}
	}
	return nil
}

// redact returns what may be shown of an envelope, or nil.
func (s *survey) redact(data []byte) ([]byte, error) {
	exportsOpened := ledger.FamilyOf(s.table.Terms).PassesByOpening
	if s.openedAll && exportsOpened {
		return data, nil
	}
	e, err := s.table.Unmarshal(data)
	if err != nil {
		return nil, err
	}
	if e.To == wire.Everyone {
		return data, nil
	}
	// A malformed message convicts its signer, and an accusation cannot carry every such one.
	if e.Keep(func(m *wire.Message) bool { return m.Decode() != nil || exportsOpened && s.opened[m.Subject] }); len(e.Messages) == 0 {
		return nil, nil
	}
	return wire.Marshal(e.Proto()), nil
}
