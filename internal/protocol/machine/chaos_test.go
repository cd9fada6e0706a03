package machine_test

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"github.com/croupier/croupier/internal/protocol/wire"
	"github.com/croupier/croupier/internal/sim/memnet"
	"github.com/croupier/croupier/internal/testing/testenv"
	"github.com/croupier/croupier/peer/game"
	tablev1 "github.com/croupier/croupier/proto/croupier/table/v1"
)

// A witness sees every frame, and fails if a seat signs two bodies for one place.
type witness struct {
	signed map[wire.Place]wire.Hash
	err    error
}

func (w *witness) tap(_, _ int, frame []byte) {
	var f tablev1.Frame
	w.err = errors.Join(w.err, wire.Unmarshal(frame, &f))
	for _, e := range f.Envelopes {
		for _, part := range e.Parts {
			var b wire.Body
			if part.GetBody() == nil || wire.Unmarshal(part.GetBody(), &b) != nil || wire.IsParting(b.Kind) {
				continue
			}
			place := wire.Place{Kind: b.Kind, Epoch: int(b.Epoch), Action: int(b.Action), Subject: int(b.Subject), From: int(e.Sender), To: int(e.Recipient)}
			if b.Action == 0 && (b.Kind == wire.Order || b.Kind == wire.Vote) {
				place.Subject = int(binary.BigEndian.Uint32(b.Log)) // the seats may yet sit down again under another table id
			}
			if earlier, ok := w.signed[place]; ok && earlier != sha256.Sum256(part.GetBody()) {
				w.err = fmt.Errorf("two bodies were signed for %+v", place)
			}
			w.signed[place] = sha256.Sum256(part.GetBody())
		}
	}
}

type sight struct {
	seat int
	card game.CardID
}

// look fails if a seat sees a card that it should not, or another than it saw before.
func (w *witness) look(v *game.View, seen map[sight]string) {
	for _, e := range slices.Concat(v.LastLog, v.Log) {
		for _, card := range e.Cards {
			key := sight{v.Me, card.ID}
			if card.SeenBy.Has(v.Me) != (card.Name != "") || seen[key] != "" && card.Name != "" && seen[key] != card.Name {
				w.err = fmt.Errorf("seat %d saw card %s as %q, and before as %q", v.Me, card.ID, card.Name, seen[key])
			}
			if card.Name != "" {
				seen[key] = card.Name
			}
		}
	}
}

// play runs a table to its end, and returns each card that each seat saw.
func play(c memnet.Config, before func(*memnet.Net)) (seen map[sight]string, net *memnet.Net, err error) {
	w := &witness{signed: map[wire.Place]wire.Hash{}}
	seen, c.Tap = map[sight]string{}, w.tap
	var looked [game.MaxSeats + 1]*game.View
	c.Play = func(n *memnet.Node, v *game.View) {
		if looked[v.Me] != v {
			looked[v.Me] = v
			w.look(v, seen)
		}
		playMedley(n, v)
	}
	net = memnet.New(c)
	if before != nil {
		before(net)
	}
	net.Run()
	for _, n := range net.Nodes() {
		if v := n.View(); v.Result == nil || v.Result.Verdict != game.Clean || v.Result.Passed != c.Terms.Hands || !n.Released() || len(n.Warnings) > 0 {
			return nil, net, fmt.Errorf("seat %d in hand %d waits for %v, with result %+v and warnings %v", n.Seat, v.Hand, v.Waiting, v.Result, n.Warnings)
		}
	}
	return seen, net, w.err
}

func TestFaultsCostOnlyAPause(t *testing.T) {
	var total memnet.Stats
	for seed, last := testenv.Seeds(t, 300); seed <= last; seed++ {
		c := medleyTable(seed)
		c.Fresh = seed%13 != 0
		c.Faults = memnet.Faults{Repeat: 0.05, Reorder: 0.3, Disconnect: 0.02, Crash: 0.015, EarlyTick: 0.1}
		seen, net, err := play(c, func(net *memnet.Net) {
			net.Node(1 + int(seed/3)%c.Seats).Disk.FailAt(1 + int(seed/12)%40)
		})
		if err == nil && seed%13 == 0 {
			if calm, _, _ := play(medleyTable(seed), nil); !reflect.DeepEqual(seen, calm) {
				err = errors.New("the cards differ from those of an undisturbed run")
			} else if r := must(net.Node(c.Seats).Audited()).Result(); r.Verdict != game.Clean {
				err = fmt.Errorf("the transcript audits as %+v", r)
			}
		}
		if err != nil {
			t.Fatalf("%v\nrepeat it with CROUPIER_SEEDS=%d-%[2]d", err, seed)
		}
		total.Crashes, total.Cuts = total.Crashes+net.Crashes, total.Cuts+net.Cuts
	}
	t.Logf("%d crashes and %d cut connections", total.Crashes, total.Cuts)
}

func TestACrashAtEveryWrite(t *testing.T) {
	for _, seed := range []uint64{1, 3, 4} { // three seats, by each method
		calm, net, err := play(medleyTable(seed), nil)
		if err != nil {
			t.Fatal(err)
		}
		for _, n := range net.Nodes() {
			t.Run(strconv.Itoa(n.Seat), func(t *testing.T) {
				crashes := 0
				for op := 1; op <= n.Disk.Ops() && (op < 12 || !testing.Short()); op++ {
					seen, net, err := play(medleyTable(seed), func(net *memnet.Net) { net.Node(n.Seat).Disk.FailAt(op) })
					if err != nil || !reflect.DeepEqual(seen, calm) {
						t.Fatalf("seed %d, crash at write %d: other cards, or %v", seed, op, err)
					}
					crashes += net.Crashes
				}
				if crashes < 10 {
					t.Errorf("only %d crashes happened", crashes)
				}
			})
		}
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
