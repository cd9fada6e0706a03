package cheat

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"google.golang.org/protobuf/proto"

	"github.com/croupier/croupier/internal/protocol/machine"
	"github.com/croupier/croupier/internal/protocol/stored"
	"github.com/croupier/croupier/internal/protocol/wire"
	"github.com/croupier/croupier/internal/sim/cheat/cheattest"
	"github.com/croupier/croupier/internal/sim/memnet"
	"github.com/croupier/croupier/peer/game"
	tablev1 "github.com/croupier/croupier/proto/croupier/table/v1"
)

func TestMangledMessages(t *testing.T) {
	t.Parallel()
	verdicts := map[string]int{}
	for seed := range seeds(t, 135) {
		random := rand.New(rand.NewPCG(seed, 2))
		s := setup{seed: seed, seats: 3 + random.IntN(4)/3, method: allMethods[seed%3], hands: 1 + random.IntN(2), openAtClose: seed%12 == 0}
		crooked := random.Perm(s.seats)[:1+random.IntN(4)/3]
		if random.IntN(3) == 0 { // so that aborts and accusations are mangled too
			s.cheats = []Cheat{{kinds[random.IntN(len(kinds))].Name, 1 + crooked[len(crooked)-1]}}
		}
		if random.IntN(4) == 0 {
			s.faults = memnet.Faults{Reorder: 0.2, EarlyTick: 0.1, Disconnect: 0.01, Crash: 0.005}
		}
		sc, err := stage(t, s)
		if err != nil {
			s.cheats = nil
			sc = mustStage(t, s)
		}
		for _, i := range crooked {
			sc.corrupt(i + 1)
		}
		rate := []float64{0.01, 0.03, 0.1}[random.IntN(3)]
		sc.open = func(c machine.Config, saved *stored.Recovered) (machine.Machine, error) {
			m, err := sc.gang.Open(c, saved)
			if !sc.gang.Honest().Has(c.Me) {
				mangled := &mangler{Machine: m, sc: sc, seat: c.Me, rate: rate}
				m, mangled.Mutator = mangled, cheattest.Mutator{Rand: random, Any: mangled.any}
			}
			return m, err
		}
		seen := sc.noteCards()
		sc.start().Run()
		sc.Faults = memnet.Faults{}
		sc.finish().judge(func(seat int, r *game.Result) {
			verdicts[fmt.Sprint(s.method, " ", r.Verdict)]++
			if r.Verdict == game.Clean && len(seen) == 0 {
				t.Fatalf("seed %d: clean, with no card seen", seed)
			}
			for card := range seen {
				if r.Verdict == game.Clean && sc.layout(card.ID.Stock, 16)[card.ID.Position] != card.Face {
					t.Fatalf("seed %d: seat %d ends clean, but an honest seat saw a wrong card at %v", seed, seat, card.ID)
				}
			}
		})
	}
	if t.Log(verdicts); len(verdicts) != 3*len(allMethods) {
		t.Errorf("some verdict was never reached: %v", verdicts)
	}
}

// noteCards collects every card that an honest player is shown.
func (sc *scene) noteCards() map[game.Card]bool {
	seen, play := map[game.Card]bool{}, sc.Play
	sc.Play = func(n *memnet.Node, v *game.View) {
		for _, e := range slices.Concat(v.LastLog, v.Log) {
			for _, touch := range e.Cards {
				if sc.gang.Honest().Has(v.Me) && touch.Face != game.Unknown {
					seen[touch.Card] = true
				}
			}
		}
		play(n, v)
	}
	return seen
}

// A mangler alters, drops, repeats, reorders and makes up a seat's messages,
// differently for each recipient.
type mangler struct {
	machine.Machine
	cheattest.Mutator
	sc    *scene
	seat  int
	rate  float64
	known []*tablev1.Envelope // each with one body
	late  []machine.Packet
}

func (m *mangler) Receive(seat int, data []byte) {
	var f tablev1.Frame
	must(m.sc.t, wire.Unmarshal(data, &f))
	m.note(&f)
	m.Machine.Receive(seat, data)
}

func (m *mangler) note(f *tablev1.Frame) {
	for _, e := range f.Envelopes {
		for _, part := range e.Parts {
			if part.GetBody() != nil {
				m.known = append(m.known, only(e, part.GetBody()))
			}
		}
	}
}

func (m *mangler) Step() machine.Step {
	step := m.Machine.Step()
	late := m.late
	m.late = nil
	for i, p := range step.Send {
		var f tablev1.Frame
		must(m.sc.t, wire.Unmarshal(p.Data, &f))
		m.note(&f)
		envelopes := f.Envelopes
		f.Envelopes = nil
		for _, e := range envelopes {
			if m.Float64() < m.rate {
				f.Envelopes = append(f.Envelopes, m.mangle(p.To, e)...)
			} else {
				f.Envelopes = append(f.Envelopes, e)
			}
		}
		if len(envelopes) > 0 && m.Float64() < m.rate {
			m.Shuffle(len(f.Envelopes), func(i, j int) { f.Envelopes[i], f.Envelopes[j] = f.Envelopes[j], f.Envelopes[i] })
		}
		step.Send[i].Data = wire.Marshal(&f)
	}
	step.Send, step.Tick = append(step.Send, late...), step.Tick || len(m.late) > 0
	return step
}

func (m *mangler) mangle(to int, e *tablev1.Envelope) []*tablev1.Envelope {
	switch m.IntN(12) {
	case 0:
		return nil
	case 1:
		return []*tablev1.Envelope{e, m.any(), e}
	case 2:
		m.late = append(m.late, machine.Packet{To: to, Data: wire.Marshal(&tablev1.Frame{Envelopes: []*tablev1.Envelope{e}})})
		return nil
	case 3:
		return []*tablev1.Envelope{m.invent(), e}
	case 4: // with the old signature
		changed := proto.CloneOf(e)
		m.Field(changed.ProtoReflect())
		return []*tablev1.Envelope{changed}
	}
	raw := e.Parts[m.IntN(len(e.Parts))].GetBody()
	body := new(wire.Body)
	if m.IntN(3) == 0 || wire.Unmarshal(raw, body) != nil {
		// Unknown fields are encoded as they are, so this signs any bytes at all.
		body.Reset()
		body.ProtoReflect().SetUnknown(m.Bytes(raw))
	} else {
		m.Field(body.ProtoReflect())
	}
	recipient := int(e.Recipient)
	if m.IntN(10) == 0 {
		recipient = m.IntN(m.sc.Seats + 1)
	}
	if m.IntN(3) > 0 {
		e = without(e, func(b []byte) bool { return slices.Equal(b, raw) })
	}
	return []*tablev1.Envelope{m.sc.signAs(m.seat, recipient, body), e}
}

// any is a message that the seat has sent or got, more likely a recent one.
func (m *mangler) any() *tablev1.Envelope {
	return proto.CloneOf(m.known[len(m.known)-1-m.IntN(1+m.IntN(len(m.known)))])
}

// invent makes an accusation or a table seed that rests on true or doctored messages.
func (m *mangler) invent() *tablev1.Envelope {
	first := m.any()
	body := &wire.Body{Kind: wire.Accusation, Subject: uint64(first.Sender), Attached: []*tablev1.Envelope{first, m.any()}[:1+m.IntN(2)]}
	if m.IntN(3) == 0 {
		first = m.sc.signAs(m.seat, wire.Everyone, &wire.Body{Kind: wire.Abort})
		body = &wire.Body{Kind: wire.Seed, Payload: new(m.sc.keys[m.seat].Current().TableSeed())[:], Attached: []*tablev1.Envelope{first}}
	}
	if m.IntN(3) == 0 {
		m.Field(first.ProtoReflect())
	}
	return m.sc.signAs(m.seat, wire.Everyone, body)
}
