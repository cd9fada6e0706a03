package table_test

import (
	"strings"
	"testing"

	"github.com/croupier/croupier/internal/journal"
	"github.com/croupier/croupier/internal/memnet"
	"github.com/croupier/croupier/internal/table"
	"github.com/croupier/croupier/internal/wire"
	"github.com/croupier/croupier/peer/game"
	tablev1 "github.com/croupier/croupier/proto/croupier/table/v1"
)

// A rogue keyring may change each body, and signs only those that it returns true for.
type rogue struct {
	table.Keyring
	edit func(*wire.Body) bool
}

func (r rogue) Seal(t *wire.Table, to int, bodies []*wire.Body) *wire.Envelope {
	var kept []*wire.Body
	for _, body := range bodies {
		if r.edit(body) {
			kept = append(kept, body)
		}
	}
	return r.Keyring.Seal(t, to, kept)
}

func withRogues(seats int, edits map[int]func(*wire.Body) bool) *memnet.Net {
	net := memnet.New(memnet.Config{Seats: seats, Open: func(c table.Config, saved *journal.Recovered) (table.Machine, error) {
		if edit := edits[c.Me]; edit != nil {
			c.Keys = rogue{c.Keys, edit}
		}
		return table.Open(c, saved)
	}})
	must(net.Do(1, game.Shuffle("standard", stock)))
	return net
}

func TestABadAnswerConvictsThoughEarlierSeatsNeverOpen(t *testing.T) {
	neverOpens := func(b *wire.Body) bool { return b.Kind != wire.Seed }
	net := withRogues(5, map[int]func(*wire.Body) bool{1: neverOpens, 3: neverOpens, 4: func(b *wire.Body) bool {
		if b.Kind == wire.Answer {
			clear(b.Payload[32:])
		}
		return neverOpens(b)
	}})
	_, _ = net.Do(2, game.Reveal(game.SeatsOf(2), top))
	net.Finish()
	for _, honest := range []int{2, 5} {
		if r := audited(net.Node(honest)).Result(); r.Convicted() != game.SeatsOf(4) {
			t.Errorf("the transcript of seat %d gives %+v", honest, r)
		}
	}
}

func TestAStallerCannotPassTheBlameOnAndIsNamedThoughItOpens(t *testing.T) {
	for blamed := 1; blamed <= 4; blamed++ {
		net := withRogues(4, map[int]func(*wire.Body) bool{3: func(b *wire.Body) bool { return b.Kind != wire.Vote || b.Action == 0 }})
		_, _ = net.Do(2, game.Say("hello"))
		waiter := net.Node(2)
		waiter.Receive(4, wire.Marshal(&tablev1.Frame{Status: &tablev1.Status{}})) // it has noticed nothing yet
		waiter.Receive(3, wire.Marshal(&tablev1.Frame{Status: &tablev1.Status{Waiting: uint32(game.SeatsOf(blamed))}}))
		if waiting := waiter.View().Waiting; !waiting.Has(3) {
			t.Errorf("seat 3 stalls and blames seat %d, and seat 2 waits for %v", blamed, waiting)
		}
		must(0, waiter.Abort("enough"))
		waiter.Apply()
		net.Finish()
		if r := audited(net.Node(4)).Result(); r.Verdict != game.Incomplete || !strings.Contains(r.Aborts[0].Reason, "seat3") {
			t.Errorf("the transcript gives %+v", r)
		}
	}
}

func TestAnOpeningOrAVerdictForNoAuditStopsTheTable(t *testing.T) {
	for kind, want := range map[wire.Kind]game.Verdict{wire.Opening: game.Cheated, wire.Verdict: game.Incomplete} {
		var stray *wire.Body
		net := withRogues(2, map[int]func(*wire.Body) bool{2: func(b *wire.Body) bool {
			if b.Kind == kind {
				stray = b
			}
			return true
		}})
		must(net.Do(1, game.Retire(0)))
		stray.Action = uint64(must(net.Do(1, game.Say("hello"))).Index)
		e := audited(net.Node(2)).Seal(net.Node(2).Identity, 2, wire.Everyone, stray)
		net.Node(1).Receive(2, wire.Marshal(&tablev1.Frame{Envelopes: []*tablev1.Envelope{e.Proto()}}))
		net.Node(1).Apply()
		net.Finish()
		if r := net.Node(1).View().Result; r == nil || r.Verdict != want {
			t.Errorf("after a stray %s: %+v", wire.Name(kind), r)
		}
	}
}
