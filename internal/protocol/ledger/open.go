package ledger

import (
	"bytes"
	"slices"

	"github.com/croupier/croupier/fairseed"
	"github.com/croupier/croupier/internal/protocol/deal"
	"github.com/croupier/croupier/internal/protocol/wire"
	"github.com/croupier/croupier/peer/game"
)

type openedSeed struct {
	seed    fairseed.Seed
	message *wire.Message
	judged  bool
}

// checkWarrant makes sure that an opening carries what allows it: every seat's
// yes to the action that opens those stocks or, for a table seed under a method
// that opens on one, an abort.
func (l *Ledger) checkWarrant(m *wire.Message) bool {
	warrant, ok := l.attached(m, game.MaxSeats)
	if allowed, _ := l.allows(warrant, m); !ok || !allowed {
		l.convict(RuleEarlyOpening, "opened without every seat's vote to do so", m)
		return false
	}
	for _, part := range warrant {
		l.admitForeign(part)
	}
	if m.Kind == wire.Seed && l.SeedHashes[m.From-1] == (wire.Hash{}) && m.From > l.Founders {
		return false // this record has not reached the ticket that announced it
	}
	if m.Kind == wire.Seed && fairseed.Seed(m.Body.Payload).Hash() != l.SeedHashes[m.From-1] {
		l.convict(RuleTableSeed, "published a table seed that is not the one it announced", m)
		return false
	}
	return true
}

// allows is not sure if the record does not know who had to vote.
func (l *Ledger) allows(warrant []*wire.Message, m *wire.Message) (allowed, sure bool) {
	var yes, signers game.Seats
	digest := wire.OpensDigest(m.Body.Stocks)
	for _, part := range warrant {
		switch {
		case part.Decode() != nil || signers.Has(part.From):
			return false, true
		case part.Kind == wire.Abort:
			return m.Kind == wire.Seed && len(warrant) == 1 && l.OpensOnAbort(), true
		case part.Kind != wire.Vote || !part.Body.Yes || part.Log() != warrant[0].Log():
			return false, true
		case m.Kind == wire.Seed && part.Body.Closes && l.publishesSeeds(),
			m.Kind == wire.Opening && part.Action == m.Action && part.Log() == m.Log() && bytes.Equal(part.Body.Opens, digest):
			yes |= game.SeatsOf(part.From)
		}
		signers |= game.SeatsOf(part.From)
	}
	if l.OpensOnAbort() || !yes.Has(m.From) {
		return yes == l.All(), true
	}
	if r := l.rounds[warrant[0].Action]; r != nil && r.Ordered && r.Log == warrant[0].Log() {
		return r.Roster&^yes == 0, true
	}
	return true, false
}

// roundSeedIn finds the round seed of a stock in an opening or a table seed.
func (l *Ledger) roundSeedIn(m *wire.Message, stock int) (fairseed.Seed, bool) {
	if m.Kind == wire.Seed {
		return deal.RoundSeed(l.Charter, fairseed.Seed(m.Body.Payload), stock), true
	}
	if i := slices.Index(m.Body.Stocks, uint64(stock)); i >= 0 && m.Kind == wire.Opening {
		return fairseed.Seed(m.Body.Payload[i*len(fairseed.Seed{}):]), true
	}
	return fairseed.Seed{}, false
}

// supply gives a stock one seat's round seed, from an opening or a table seed.
func (l *Ledger) supply(s *Shuffle, m *wire.Message) {
	seed, ok := l.roundSeedIn(m, s.Info.Number)
	switch known := s.roundSeeds[m.From]; {
	case !ok:
	case known == nil:
		s.roundSeeds[m.From] = &openedSeed{seed: seed, message: m}
	case known.seed != seed:
		l.convictReseeder([]int{s.Hand()}, known.message, m)
	}
}

// open checks a seat's round seed against its commitment, once both are held.
func (l *Ledger) open(s *Shuffle, seat int) {
	opened := s.roundSeeds[seat]
	if opened == nil || opened.judged {
		return
	}
	refuted, err := s.Open(deal.NewSecrets(seat, opened.seed, s.Info.Size))
	switch opened.judged = err == nil; {
	case refuted != nil:
		l.convictRigger(game.Fault{Rule: RuleOpening, Reason: reasonOpening, Rigged: s.passedHands()}, refuted, opened.message)
	case err == nil:
		s.Opened |= game.SeatsOf(seat)
	}
}

// opensFalsely judges a commitment and an opening from the two messages alone.
func (l *Ledger) opensFalsely(commitment, opening *wire.Message) bool {
	seed, ok := l.roundSeedIn(opening, commitment.Subject)
	return ok && l.method.OpensFalsely(commitment, seed)
}

// passedHands lists the hands of a stock that passed before it was opened.
func (s *Shuffle) passedHands() (hands []int) {
	for _, d := range s.Dealings[1:] {
		if s.Passed && !slices.Contains(hands, d.Hand) {
			hands = append(hands, d.Hand)
		}
	}
	return hands
}
