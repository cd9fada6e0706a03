package evenings

import (
	"github.com/croupier/croupier/internal/protocol/deal/sealed"
	"github.com/croupier/croupier/internal/protocol/stored"
	"github.com/croupier/croupier/internal/protocol/wire"
	"github.com/croupier/croupier/internal/sim/memnet"
	"github.com/croupier/croupier/internal/store/journal"
	"github.com/croupier/croupier/internal/store/journal/journaltest"
	"github.com/croupier/croupier/peer/game"
	tablev1 "github.com/croupier/croupier/proto/croupier/table/v1"
)

var (
	playKinds    = []wire.Kind{wire.Order, wire.Vote, wire.Verdict, sealed.Key, sealed.Shuffle, sealed.Shares}
	seatingKinds = []wire.Kind{wire.Ticket, wire.Promise, wire.Promise, wire.Drop, wire.Assent}
	rebuildKinds = []wire.Kind{wire.Vote, sealed.Handover, sealed.Shuffle, sealed.Blind, sealed.Shares}
)

// scheme has the rogue try one thing, or nothing, so that some last until late in the evening.
func (r *rogue) scheme() {
	if r.table == nil {
		r.plotAgainst([]wire.Kind{wire.Ticket, sealed.Key})
		return
	}
	e := r.evening
	n, victims := e.Node(r.seat), e.anySeats()
	switch r.IntN(24) {
	case 0, 1, 2:
		r.plotAgainst(playKinds)
	case 3, 4, 5, 6:
		r.plotAgainst(seatingKinds)
	case 7:
		r.accuse(victims)
	case 8:
		for range 4 {
			r.send(victims, &tablev1.Frame{Envelopes: []*tablev1.Envelope{r.Any()}})
		}
	case 9:
		// Those who are told that it wants a drop may promise one that never comes.
		r.plot = plot{victims: victims, status: &tablev1.Status{Remaining: uint32(r.View().Roster.Without(e.anyNode().Seat)), Waiting: uint32(e.anySeats())}}
		r.send(victims, &tablev1.Frame{Status: r.plot.status})
	case 10:
		promiseAlone(n, e.anyNode().Seat)
	case 11:
		_ = n.Do(n.View(), r.peek())
	case 12:
		r.send(victims, &tablev1.Frame{Envelopes: []*tablev1.Envelope{r.sign(wire.Everyone, &wire.Body{Kind: wire.Abort})}})
	case 13:
		// It has said one thing to its victims, and now says another to all.
		r.plot = plot{kinds: playKinds, victims: victims, strikes: 1 + r.IntN(3)}
		disk := r.copyOfDisk()
		e.pass(10)
		r.goBackTo(disk)
	case 14, 15:
		r.fork(victims)
	case 16:
		r.poisonBacklog(e.anyNode().Seat)
	case 17:
		r.flood(e.anyNode().Seat)
	}
	n.Apply()
}

func (r *rogue) plotAgainst(kinds []wire.Kind) {
	r.plot = plot{
		kinds: []wire.Kind{kinds[r.IntN(len(kinds))], kinds[r.IntN(len(kinds))]}, victims: r.evening.anySeats(),
		manner: manner(r.IntN(int(manners))), strikes: 1 + r.IntN(3),
	}
}

// accuse offers messages that an honest seat did sign as evidence against it, best two of one kind.
func (r *rogue) accuse(to game.Seats) {
	first := r.overheard(func(m *wire.Message) bool { return !r.evening.dishonest.Has(m.From) })
	second := r.overheard(func(m *wire.Message) bool { return m.From == first.From && m.Kind == first.Kind && m != first })
	evidence := []*tablev1.Envelope{first.Alone(), second.Alone()}[:1+r.IntN(2)]
	r.send(to, &tablev1.Frame{Envelopes: []*tablev1.Envelope{r.sign(wire.Everyone, &wire.Body{Kind: wire.Accusation, Subject: uint64(first.From), Attached: evidence})}})
}

// fork splits the honest seats, and has all the rogues drop each side with the other.
func (r *rogue) fork(side game.Seats) {
	e, disks := r.evening, map[int]*journaltest.Disk{}
	gang := e.dishonest & game.AllSeats(len(e.Players))
	for seat := range gang.All() {
		disks[seat] = e.rogues[seat].copyOfDisk()
	}
	e.partition(side | gang)
	e.react(false)
	e.pass(40)
	e.partition(side &^ gang)
	for seat := range gang.All() {
		e.rogues[seat].goBackTo(disks[seat])
	}
	e.pass(8)
	e.react(false)
	e.pass(40)
}

// flood uses up what a seat will hold from the rogue for the next action, and then tells that seat nothing.
func (r *rogue) flood(seat int) {
	last, f := r.evening.tape.lastOrder(), new(tablev1.Frame)
	for lot := range 9 {
		var junk []*wire.Body
		for i := range wire.MaxParts {
			junk = append(junk, &wire.Body{Kind: sealed.Shares, Epoch: uint64(last.Epoch), Action: uint64(last.Action + 1), Subject: uint64(1000 + lot*wire.MaxParts + i), Log: last.Body.Log, Payload: []byte{1}})
		}
		f.Envelopes = append(f.Envelopes, r.Keyring.Seal(r.table, seat, junk).Proto())
	}
	r.plot = plot{kinds: playKinds, victims: game.SeatsOf(seat), strikes: 2}
	r.send(r.plot.victims, f)
}

// poisonBacklog sends a seat, which may be catching up, some of the table's messages in another order.
func (r *rogue) poisonBacklog(seat int) {
	f := &tablev1.Frame{Backlog: &tablev1.Backlog{Cursor: r.Uint64N(100), More: r.IntN(2) == 0}}
	for _, m := range r.evening.tape.messages {
		if r.IntN(8) > 0 && m.To == wire.Everyone {
			f.Envelopes = append(f.Envelopes, m.Alone())
		}
	}
	if r.IntN(2) == 0 {
		f.Backlog = nil
	}
	r.send(game.SeatsOf(seat), f)
}

func (r *rogue) node() *memnet.Node { return r.evening.Node(r.seat) }

func (r *rogue) copyOfDisk() *journaltest.Disk {
	disk := new(journaltest.Disk)
	j, _, err := journal.OpenFile(disk)
	must(0, err)
	must(0, r.node().Records(func(record stored.Record) error {
		j.Append(record)
		return nil
	}))
	must(0, j.Sync())
	return disk
}

// goBackTo starts the rogue again from an earlier journal, so that it signs afresh whatever came after.
func (r *rogue) goBackTo(disk *journaltest.Disk) {
	n := r.node()
	if n.Running() {
		n.Stop()
	}
	n.Disk, r.plot, r.lives = disk, plot{}, r.lives+1
	n.Start()
}
