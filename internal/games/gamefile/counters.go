package gamefile

import (
	"slices"

	"github.com/croupier/croupier/peer/game"
)

func (d *draft) count(s *state, t *transfer, c choice) {
	for _, r := range s.routes(t, c) {
		if d.frozen(r.from) || d.frozen(r.to) {
			continue
		}
		n := d.worth(t.amount, 0, c)
		if t.verb == verbSet {
			n -= d.counters[r.to]
		}
		if t.from.name != "" {
			there := max(0, d.counters[r.from])
			if n > there || n < 0 {
				d.lacking = append(d.lacking, r.from)
			}
			if n = max(0, min(n, there)); t.amount.word == amountAll {
				n = there
			}
			d.add(r.from, -n)
		}
		if t.to.name != "" {
			d.add(r.to, n)
		}
	}
}

// frozen reports whether a counter is that of a seat dropped from this hand, which no action may change.
func (d *draft) frozen(counter game.Zone) bool {
	return d.view != nil && counter.Owner != 0 && !d.view.Roster.Has(counter.Owner)
}

// add stops at the limits of a counter.
func (d *draft) add(counter game.Zone, n int) {
	within := func(n int) int { return max(-game.MaxCount, min(n, game.MaxCount)) }
	if n = within(within(d.counters[counter]+n) - d.counters[counter]); n != 0 {
		d.counters[counter] += n
		d.moves = append(d.moves, game.Count(counter.Name, counter.Owner, n))
	}
}

// holds reports whether conditions are met, by every seat that they name.
func (d *draft) holds(s *state, conditions []condition, c choice) bool {
	for _, test := range conditions {
		for _, z := range s.zones(test.of, c) {
			if n := d.size(s, z); n < test.least || n > test.most {
				return false
			}
		}
	}
	return true
}

// size is a counter, the number of seats with a title, or the number of cards in a zone.
func (d *draft) size(s *state, z game.Zone) int {
	switch {
	case s.g.counterCalled(z.Name) != nil:
		return d.counters[z]
	case slices.Contains(s.g.titles, role(z.Name)):
		return s.cast(role(z.Name), choice{}).Count()
	}
	return len(d.cards(z))
}
