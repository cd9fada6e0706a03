package evenings

import (
	"fmt"
	"strings"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/croupier/croupier/internal/protocol/wire"
	"github.com/croupier/croupier/peer/game"
)

// A tape holds every well-formed message that any seat has sent, once, in order.
type tape struct {
	messages  []*wire.Message
	dishonest game.Seats
	envelopes map[string]*wire.Envelope // by their bytes
	bodies    map[signedBody]bool
	err       error
}

type signedBody struct {
	from, to int
	hash     wire.Hash
}

// anyTable reads envelopes without checking their signatures.
var anyTable = &wire.Charter{Version: wire.Version, Terms: &game.Terms{Method: game.Sealed}}

func newTape(dishonest game.Seats) *tape {
	return &tape{dishonest: dishonest, envelopes: map[string]*wire.Envelope{}, bodies: map[signedBody]bool{}}
}

// record walks a frame by hand, since most of its envelopes have been seen before.
func (t *tape) record(from, to int, frame []byte) {
	const envelopesField = 2
	for len(frame) > 0 {
		field, _, tagSize := protowire.ConsumeTag(frame)
		_, _, size := protowire.ConsumeField(frame)
		if field == envelopesField {
			data, _ := protowire.ConsumeBytes(frame[tagSize:])
			if e := t.read(data); e != nil && t.dishonest&game.SeatsOf(from, e.From) == 0 && !(wire.Place{From: e.From, To: e.To}).Concerns(to) {
				t.err = fmt.Errorf("seat %d passed seat %d a private message from seat %d to seat %d", from, to, e.From, e.To)
			}
		}
		frame = frame[size:]
	}
}

func (t *tape) read(data []byte) *wire.Envelope {
	e, known := t.envelopes[string(data)]
	if known {
		return e
	}
	e, err := anyTable.Unmarshal(data)
	if t.envelopes[string(data)] = e; err != nil {
		return nil
	}
	for _, m := range e.Messages {
		if key := (signedBody{m.From, m.To, m.Hash}); !t.bodies[key] && m.Decode() == nil {
			t.bodies[key], t.messages = true, append(t.messages, m)
		}
	}
	return e
}

// checkSignatures fails if an honest seat has signed two bodies for one place.
func (t *tape) checkSignatures() error {
	signed := map[wire.Place]bool{}
	for _, m := range t.messages {
		// Before the first action is decided, the seats may sit down again under another table id.
		reseats := m.Action == 0 && m.Epoch == 0 && (m.Kind == wire.Order || m.Kind == wire.Vote)
		if signed[m.Place] && !t.dishonest.Has(m.From) && !wire.IsParting(m.Kind) && !reseats {
			return fmt.Errorf("two bodies were signed for %+v", m.Place)
		}
		signed[m.Place] = true
	}
	return t.err
}

func (t *tape) String() string {
	var text strings.Builder
	for _, m := range t.messages {
		fmt.Fprintf(&text, "%d>%d %-10s epoch %d action %d subject %d log %.2x state %.2x", m.From, m.To, wire.Name(m.Kind), m.Epoch, m.Action, m.Subject, m.Body.Log, m.Body.State)
		switch a := wire.DecodeAction(m.Body.Proposal); {
		case m.Kind == wire.Vote:
			fmt.Fprint(&text, " ", m.Body.Yes)
		case m.Kind == wire.Promise:
			fmt.Fprint(&text, " ", game.Seats(m.Body.Promise.Remaining), " ", m.Body.Promise)
		case len(a.Moves) > 0:
			fmt.Fprintf(&text, " %q by %d: %v", a.Label, a.Proposer, a.Moves[0].Kind)
		}
		fmt.Fprintln(&text, "", m.Body.Text)
	}
	return text.String()
}

func (t *tape) lastOrder() (last *wire.Message) {
	for _, m := range t.messages {
		if m.Kind == wire.Order {
			last = m
		}
	}
	return last
}

func (t *tape) endsOnTwoVotes() bool {
	last, voted := t.lastOrder(), map[wire.Place]bool{}
	for _, m := range t.messages {
		if m.Kind == wire.Vote && m.Action >= last.Action-1 {
			if voted[m.Place] {
				return true
			}
			voted[m.Place] = true
		}
	}
	return false
}
