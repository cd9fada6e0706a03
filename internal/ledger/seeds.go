package ledger

import (
	"github.com/croupier/croupier/fairseed"
	"github.com/croupier/croupier/internal/wire"
)

// seedHistory remembers, in constant space, the round seeds of the stocks that
// have passed, so that they can be checked against the table seeds at the close.
type seedHistory struct {
	Chains []wire.Hash // by seat: a running hash of the seeds of stocks 0 to Folded-1
	Folded int
	Later  map[int][]wire.Hash // by stock and seat: those that passed out of order
}

func chain(sofar, seed wire.Hash) wire.Hash { return wire.Sum(wire.DomainSeeds, sofar[:], seed[:]) }

func (h *seedHistory) add(s *Stock) {
	seeds := make([]wire.Hash, len(s.Opened))
	for seat := 1; seat < len(seeds); seat++ {
		seeds[seat] = s.Opened[seat].Round
	}
	if h.Later == nil {
		h.Later = map[int][]wire.Hash{}
	}
	for h.Later[s.Number] = seeds; h.Later[h.Folded] != nil; h.Folded++ {
		for seat, seed := range h.Later[h.Folded] {
			h.Chains[seat] = chain(h.Chains[seat], seed)
		}
		delete(h.Later, h.Folded)
	}
}

// cameFrom reports whether all of a seat's round seeds are those that derive gives.
func (h *seedHistory) cameFrom(seat int, derive func(stock int) fairseed.Seed) bool {
	var want wire.Hash
	for stock := range h.Folded {
		want = chain(want, derive(stock))
	}
	for stock, seeds := range h.Later {
		if seeds[seat] != wire.Hash(derive(stock)) {
			return false
		}
	}
	return want == h.Chains[seat]
}

// TableSeed is the message in which a seat published its table seed, or nil.
func (l *Ledger) TableSeed(seat int) *wire.Message {
	return l.parting.byPlace[wire.Place{Kind: wire.Seed, From: seat}]
}

func (l *Ledger) takeTableSeed(m *wire.Message) {
	derive := func(stock int) fairseed.Seed {
		seed, _ := l.roundSeedIn(m, stock)
		return seed
	}
	if !l.Seeds.cameFrom(m.From, derive) {
		l.convict(RuleRoundSeed, reasonRoundSeed, m)
	}
}
