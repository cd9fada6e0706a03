package machine_test

import (
	"testing"

	"github.com/croupier/croupier/internal/protocol/wire"
	"github.com/croupier/croupier/internal/sim/memnet"
	"github.com/croupier/croupier/peer/game"
	tablev1 "github.com/croupier/croupier/proto/croupier/table/v1"
)

// FuzzPeerMessages stops a game at some point, and has one seat send the others
// the input: as a frame, and as a body that it has signed.
func FuzzPeerMessages(f *testing.F) {
	methods := []game.Method{game.Sealed, game.Oblivious, game.Split}
	config := func(method uint8) memnet.Config {
		c := medleyTable(1)
		c.Terms.Method = methods[int(method)%len(methods)]
		return c
	}
	for method := range uint8(len(methods)) {
		c, moment, seeded := config(method), uint8(0), map[wire.Kind]bool{}
		c.Tap = func(from, _ int, data []byte) {
			var frame tablev1.Frame
			must(0, wire.Unmarshal(data, &frame))
			if moment%64 == 0 {
				f.Add(method, moment, uint8(from-1), uint8(0), data)
			}
			for _, e := range frame.Envelopes {
				var body wire.Body
				if raw := e.Parts[0].GetBody(); wire.Unmarshal(raw, &body) == nil && !seeded[body.Kind] {
					seeded[body.Kind] = true
					f.Add(method, moment-1, uint8(e.Sender-1), uint8(e.Recipient), raw)
				}
			}
		}
		for net := memnet.New(c); net.Advance(); {
			moment++
		}
	}
	f.Fuzz(func(t *testing.T, method, moment, from, to uint8, data []byte) {
		net := memnet.New(config(method))
		for range moment {
			net.Advance()
		}
		liar := net.Node(int(from)%3 + 1)
		frames := [][]byte{data}
		if body := new(wire.Body); wire.Unmarshal(data, body) == nil && liar.View().TableID != "" {
			e := must(liar.Audited()).Seal(liar.Identity, liar.Seat, int(to)%4, body)
			frames = append(frames, wire.Marshal(&tablev1.Frame{Envelopes: []*tablev1.Envelope{e.Proto()}}))
		}
		for _, n := range net.Nodes() {
			for _, frame := range frames {
				if n != liar && n.View().Links[liar.Seat-1].Up {
					n.Receive(liar.Seat, frame)
					n.Apply()
				}
			}
		}
		net.Finish()
		for _, n := range net.Nodes() {
			if r := n.View().Result; n != liar && r != nil && r.Convicted().Without(liar.Seat) != 0 {
				t.Fatalf("seat %d lied, and seat %d found %+v", liar.Seat, n.Seat, r.Faults)
			}
		}
	})
}
