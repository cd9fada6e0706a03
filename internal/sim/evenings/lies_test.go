package evenings

import (
	"slices"

	"google.golang.org/protobuf/proto"

	"github.com/croupier/croupier/internal/protocol/deal/sealed"
	"github.com/croupier/croupier/internal/protocol/wire"
	"github.com/croupier/croupier/peer/game"
)

// overheard is a message that has been sent and passes a test, more likely a recent one. Failing that, it is any.
func (r *rogue) overheard(test func(*wire.Message) bool) *wire.Message {
	all := r.evening.tape.messages
	skip := r.IntN(1 + r.IntN(1+r.IntN(24)))
	for _, m := range slices.Backward(all) {
		if test == nil || test(m) {
			if skip--; skip < 0 {
				return m
			}
		}
	}
	return all[r.IntN(len(all))]
}

// falsify is mostly a lie that is well formed and to the point, and otherwise any change at all.
func (r *rogue) falsify(truth *wire.Body) *wire.Body {
	b := proto.CloneOf(truth)
	like := r.overheard(func(m *wire.Message) bool { return m.Kind == b.Kind }).Body
	switch {
	case r.IntN(5) == 0:
		r.Field(b.ProtoReflect())
	case b.Kind == wire.Vote:
		b.Yes, b.Opens, b.Closes = !b.Yes, nil, false
	case b.Kind == wire.Order:
		b.Proposal = wire.EncodeAction(r.peek())
	case b.Kind == wire.Promise:
		r.falsifyPromise(b)
	case b.Kind == wire.Drop && r.IntN(2) == 0:
		slices.Reverse(b.Attached)
	case b.Kind == wire.Drop || b.Kind == sealed.Handover:
		b.Attached[r.IntN(len(b.Attached))] = r.overheard(func(m *wire.Message) bool { return m.Kind == wire.Promise || m.To != wire.Everyone }).Alone()
	case b.Kind == wire.Ticket:
		b.Closes = !b.Closes
	case b.Kind == wire.Assent || b.Kind == wire.Verdict:
		b.State = r.overheard(func(m *wire.Message) bool { return m.Kind == wire.Order }).Body.Log
	case len(b.Payload) > 32 && r.IntN(2) == 0:
		b.Payload[len(b.Payload)-32] ^= 1 // the last scalar of a proof, so that it still decodes
	default:
		b.Payload = like.Payload
	}
	return b
}

func (r *rogue) falsifyPromise(b *wire.Body) {
	switch p := b.Promise; r.IntN(8) {
	case 0:
		p.Settled++
	case 1:
		p.Settled, b.Attached = max(p.Settled, 1)-1, nil
	case 2:
		p.Served, b.Attached = 0, nil
	case 3:
		p.RevealDue = !p.RevealDue
	case 4:
		p.Epoch = r.Uint64N(b.Epoch)
	case 5:
		p.Remaining = uint32(r.evening.anySeats())
	case 6:
		b.Log = r.overheard(func(m *wire.Message) bool { return m.Kind == wire.Order }).Body.Log
	default:
		// Two votes of one seat make the last action look contested.
		vote := r.overheard(func(m *wire.Message) bool { return m.Kind == wire.Vote })
		b.Attached = append(b.Attached, vote.Alone())
		if fellow := r.evening.rogues[vote.From]; fellow != nil && fellow.table != nil {
			b.Attached = append(b.Attached, fellow.sign(wire.Everyone, fellow.falsify(vote.Body)))
		}
	}
}

// peek is an action that would show the rogue a card that it may not see, in its own name, another's or the plan's.
func (r *rogue) peek() game.Action {
	v := r.View()
	a := game.Action{Proposer: []int{r.seat, r.seat, 0, r.evening.anyNode().Seat}[r.IntN(4)], Moves: []game.Move{game.OpenHand()}}
	if len(v.Zones) > 0 && r.IntN(4) > 0 {
		cards := v.Zones[r.IntN(len(v.Zones))].Cards
		a.Label, a.Moves[0] = []string{"", "deal", "show"}[r.IntN(3)], game.Reveal(game.SeatsOf(r.seat), cards[len(cards)-1].ID)
	}
	return a
}
