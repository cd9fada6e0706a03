package machine

import (
	"github.com/croupier/croupier/internal/protocol/ledger"
	"github.com/croupier/croupier/internal/protocol/wire"
	"github.com/croupier/croupier/peer/game"
	tablev1 "github.com/croupier/croupier/proto/croupier/table/v1"
)

// neighbours is what this seat knows of the others outside the log, and what it is about to send them.
type neighbours struct {
	me    int
	peers remotes
	out   outbox
}

// A remote is what this seat knows of another, outside the log.
type remote struct {
	up         bool
	agreed     bool // on the table id, over this connection
	reported   bool // since this seat started
	briefed    bool // it has reported over this connection
	warned     bool
	left       bool // before the table began
	problem    string
	seedHash   []byte   // its own, as it last said before it was under way
	seedHashes [][]byte // in its last greeting on this connection

	missed     int    // the furthest action that it has sent a message for too early
	cursor     uint64 // how far its journal has been read
	unanswered bool   // a request for that journal
	lapses     int    // how many it has been too slow to answer
	reminded   int    // the ledger's next action when it was last reminded

	status  status   // as it last said
	told    status   // as it was last told
	request *request // the orderer only: what it asked to have ordered
}

// remotes is by seat.
type remotes []remote

func (peers remotes) where(test func(*remote) bool) game.Seats {
	var seats game.Seats
	for seat := 1; seat < len(peers); seat++ {
		if test(&peers[seat]) {
			seats |= game.SeatsOf(seat)
		}
	}
	return seats
}

// A status is a Status as a value that can be compared.
type status struct {
	ready            game.StepKey
	waiting          game.Seats
	withdrawn        int
	done             bool
	drops, remaining game.Seats
	introduction     introduction
}

func (n *neighbours) others() game.Seats { return game.AllSeats(len(n.peers) - 1).Without(n.me) }

// post sends an envelope to those of some seats that are there. The others get it in a report.
func (n *neighbours) post(to game.Seats, e *wire.Envelope) {
	for seat := range to.Without(n.me).All() {
		if n.peers[seat].agreed {
			n.out.add(seat, e)
		}
	}
}

func (n *neighbours) sendStatus(seat int) {
	told := n.peers[seat].told
	n.out.frame(seat).Status = &tablev1.Status{Ready: string(told.ready), Waiting: uint32(told.waiting), Withdrawn: uint64(told.withdrawn), Done: told.done,
		Drops: uint32(told.drops), Remaining: uint32(told.remaining), Introduction: told.introduction.encode()}
}

// relayVotes leaves out the orderer's own, which came with the order.
func (n *neighbours) relayVotes(r *ledger.Round, to game.Seats) {
	for seat := range r.Roster.Without(r.Roster.First()).All() {
		if m := r.Vote(seat); m != nil {
			n.post(to.Without(seat), m.Envelope)
		}
	}
}
