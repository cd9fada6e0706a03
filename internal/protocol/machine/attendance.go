package machine

import (
	"fmt"

	"github.com/croupier/croupier/internal/protocol/ledger"
	"github.com/croupier/croupier/internal/protocol/wire"
	"github.com/croupier/croupier/peer/game"
	tablev1 "github.com/croupier/croupier/proto/croupier/table/v1"
)

// After this many drops a seat comes back only if the players allow it.
const dropsForgiven = 2

// join starts a newcomer's record from the header that the table began with.
func (s *Seat) join() error {
	header, _, err := wire.ReadHeader(s.Welcome)
	if err != nil {
		return err
	}
	me := s.Players[s.Me-1]
	header.Owner, header.Newcomer, header.NewcomerSeedHash = uint32(s.Me), &tablev1.Player{Name: me.Name, Key: me.Key[:]}, seedHash(s.Keys)
	if _, err := wire.NewCharter(header); err != nil {
		return err
	}
	s.header = header
	s.begin(header.SeedHashes)
	return nil
}

// Header is what a newcomer needs, as its Config's Welcome, to follow the log from the start.
func (s *Seat) Header() []byte {
	header := wire.NewHeader(s.ledger.Terms, s.ledger.Players[:s.ledger.Founders], 1)
	header.SeedHashes = s.header.SeedHashes
	return wire.Marshal(header)
}

// notePlayers follows the ledger's list of players, once this seat is on it.
func (s *Seat) notePlayers() {
	if players := s.ledger.Players; len(players) >= s.Me {
		s.Players = players
	}
	for len(s.peers) <= len(s.Players) {
		s.peers = append(s.peers, remote{})
	}
}

func (s *Seat) plays() bool { return s.ledger.Layout.Roster.Has(s.Me) }

// sitInUnasked has a newcomer, or a seat that has come back after leaving, ask to be dealt in once it has caught up.
func (s *Seat) sitInUnasked() {
	l := s.ledger
	isNew := s.Me > l.Founders && l.Seated() && l.Tickets[s.Me] == 0
	if s.Returns = s.Returns && (l.Layout.Gone | l.Layout.Leaving).Has(s.Me); (isNew || s.Returns && !s.plays()) && !l.Layout.Closed &&
		s.peers.where(func(r *remote) bool { return r.reported }).Without(s.Me) != 0 && s.behind() == 0 && s.source == 0 {
		s.Returns = false
		s.signTicket(game.KindSitIn)
	}
}

func (s *Seat) signTicket(kind game.Kind) {
	if place := s.ledger.TicketPlace(s.Me); s.unsaid(place) {
		s.say(place, &wire.Body{Payload: seedHash(s.Keys), Closes: kind == game.KindLeave, Yes: kind == game.KindSitOut}, true)
	}
}

// requestByTicket is how a seat outside the roster, which has no vote to sign with, asks for something.
func (s *Seat) requestByTicket(a game.Action) error {
	if s.plays() {
		return game.ErrConflict
	}
	kind := a.Moves[0].Kind
	if ticket := s.ledger.Ticket(s.Me); ticket != nil && ledger.ActionOf(ticket).Moves[0].Kind != kind {
		return fmt.Errorf("%w: this seat's request to %s is still waiting", game.ErrIllegal, ledger.ActionOf(ticket).Label)
	}
	s.signTicket(kind)
	return nil
}

// consentToSeating is what becomes of the rules' decision on a seat that comes or goes.
func (s *Seat) consentToSeating(a game.Action, d game.Decision) game.Decision {
	switch kind := a.Moves[0].Kind; {
	case kind == game.KindJoin && !s.admits(a):
		return d
	case kind == game.KindSitIn && s.ledger.Barred().Has(a.Proposer):
		return game.Refuse
	case kind == game.KindSitIn && !s.Layout.Roster.Has(a.Proposer) && s.Drops[a.Proposer] > dropsForgiven:
		return d
	}
	return game.Allow
}
