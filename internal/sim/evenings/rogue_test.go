package evenings

import (
	"slices"

	"google.golang.org/protobuf/proto"

	"github.com/croupier/croupier/fairseed"
	"github.com/croupier/croupier/internal/protocol/deal"
	"github.com/croupier/croupier/internal/protocol/machine"
	"github.com/croupier/croupier/internal/protocol/stored"
	"github.com/croupier/croupier/internal/protocol/wire"
	"github.com/croupier/croupier/internal/sim/cheat/cheattest"
	"github.com/croupier/croupier/peer/game"
	tablev1 "github.com/croupier/croupier/proto/croupier/table/v1"
)

// A rogue is a dishonest seat: a real machine, whose keys, ears and mouth it controls.
// It knows all that has been sent to any seat, as the network's owner would.
type rogue struct {
	machine.Machine
	machine.Keyring
	cheattest.Mutator
	evening *evening
	seat    int
	table   *wire.Charter // nil until it first signs

	plot      plot
	forgeries map[wire.Hash]forgery // by the hash of the true body
	extra     []machine.Packet
	lives     int // how often it has gone back on its journal
}

// A plot is what a rogue does to the next few messages of some kinds.
type plot struct {
	kinds   []wire.Kind
	victims game.Seats
	manner  manner
	strikes int
	status  *tablev1.Status // what it tells the victims that it wants, if it lies about that
}

type manner int

const (
	withholding manner = iota // from the victims, relayed messages too
	twoFaced                  // the victims get a lie, and the rest the truth
	lying                     // to all, and to its own record
	manners
)

// A forgery is what some seats get in place of a body: another, or nil.
type forgery struct {
	victims  game.Seats
	envelope *tablev1.Envelope
}

func newRogue(e *evening, seat int) *rogue {
	r := &rogue{evening: e, seat: seat, forgeries: map[wire.Hash]forgery{}}
	r.Mutator = cheattest.Mutator{Rand: e.rand, Any: func() *tablev1.Envelope { return proto.CloneOf(r.overheard(nil).Alone()) }}
	return r
}

func (r *rogue) open(c machine.Config, saved *stored.Recovered) (_ machine.Machine, err error) {
	r.Keyring, c.Keys, r.extra = c.Keys, r, nil
	c.Rules = lax{c.Rules}
	r.Machine, err = machine.Open(c, saved)
	return r, err
}

// lax rules follow the plan, and allow whatever else is proposed.
type lax struct{ rules game.Rules }

func (lax) Judge(*game.View, game.Action) (game.Decision, string) { return game.Allow, "" }

func (l lax) Plan(v *game.View) *game.Step { return l.rules.(game.Planner).Plan(v) }

// Secrets differ in each life, so that a deck that is shuffled again is another, with a proof that holds.
func (r *rogue) Secrets(t *wire.Charter, stock, size int) deal.Secrets {
	s := r.Keyring.Secrets(t, stock, size)
	other := deal.NewSecrets(s.Seat, fairseed.Labelled(s.Round, string(rune(r.lives))), size)
	s.Round, s.Perm, s.Another = other.Round, other.Perm, func(stock, size int) deal.Secrets { return r.Secrets(t, stock, size) }
	return s
}

func (r *rogue) Seal(t *wire.Charter, to int, bodies []*wire.Body) *wire.Envelope {
	r.table = t
	forged := map[int]forgery{}
	for i, b := range bodies {
		if r.plot.strikes == 0 || !slices.Contains(r.plot.kinds, b.Kind) {
			continue
		}
		switch r.plot.strikes--; r.plot.manner {
		case withholding:
			forged[i] = forgery{victims: r.plot.victims}
		case twoFaced:
			forged[i] = forgery{r.plot.victims, r.sign(to, r.falsify(b))}
		default:
			bodies[i] = r.falsify(b)
		}
	}
	e := r.Keyring.Seal(t, to, bodies)
	for i, f := range forged {
		r.forgeries[e.Messages[i].Hash] = f
	}
	return e
}

// sign signs a body behind the machine's back.
func (r *rogue) sign(to int, b *wire.Body) *tablev1.Envelope {
	return r.Keyring.Seal(r.table, to, []*wire.Body{b}).Proto()
}

func (r *rogue) send(to game.Seats, f *tablev1.Frame) {
	for seat := range to.Without(r.seat).All() {
		r.extra = append(r.extra, machine.Packet{To: seat, Data: wire.Marshal(f)})
	}
}

// Receive keeps from the machine what the rogue has signed behind its back, or it would stop.
func (r *rogue) Receive(seat int, data []byte) {
	var f tablev1.Frame
	must(0, wire.Unmarshal(data, &f))
	f.Envelopes = slices.DeleteFunc(f.Envelopes, func(e *tablev1.Envelope) bool { return int(e.Sender) == r.seat })
	r.Machine.Receive(seat, wire.Marshal(&f))
}

func (r *rogue) Step() machine.Step {
	step := r.Machine.Step()
	for i, p := range step.Send {
		if r.table != nil && (len(r.forgeries) > 0 || r.plot.victims.Has(p.To)) {
			step.Send[i].Data = r.doctor(p.To, p.Data)
		}
	}
	step.Send, r.extra = append(step.Send, r.extra...), nil
	return step
}

func (r *rogue) doctor(to int, data []byte) []byte {
	var f tablev1.Frame
	must(0, wire.Unmarshal(data, &f))
	plotted, envelopes := r.plot.victims.Has(to), f.Envelopes
	f.Envelopes = nil
	for _, p := range envelopes {
		e, err := r.table.Parse(p)
		if err != nil {
			continue
		}
		e.Keep(func(m *wire.Message) bool {
			if forged := r.forgeries[m.Hash]; m.From == r.seat && forged.victims.Has(to) {
				if forged.envelope != nil {
					f.Envelopes = append(f.Envelopes, forged.envelope)
				}
				return false
			}
			return m.From == r.seat || !plotted || r.plot.manner != withholding || m.Decode() != nil || !slices.Contains(r.plot.kinds, m.Kind)
		})
		f.Envelopes = append(f.Envelopes, e.Proto())
	}
	if lie := r.plot.status; f.Status != nil && lie != nil && plotted {
		f.Status.Remaining, f.Status.Drops, f.Status.Waiting = lie.Remaining, lie.Drops, lie.Waiting
	}
	return wire.Marshal(&f)
}
