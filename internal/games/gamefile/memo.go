package gamefile

import (
	"cmp"
	"sync"

	"github.com/croupier/croupier/peer/game"
)

// A memo remembers the state after recent entries, so that a call costs the
// same late in a hand as early. Forgetting loses only time.
type memo struct {
	mu     sync.Mutex
	states map[entryKey]state
}

const memoSize = 256

// An entryKey names one node's copy of an entry, and so the log up to it.
type entryKey struct {
	table       string
	roster, out game.Seats
	index       int
	moves       *game.Move
	command     *game.Command
}

func keyOf(v *game.View, i int) entryKey {
	e := &v.Log[i]
	key := entryKey{table: v.TableID, roster: v.Roster, out: v.Out, index: e.Index, command: e.Action.Command}
	if len(e.Action.Moves) > 0 {
		key.moves = &e.Action.Moves[0]
	}
	return key
}

// recall returns the latest known state and how many entries it covers.
func (m *memo) recall(v *game.View) (state, int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for n := len(v.Log); n > 0; n-- {
		if s, ok := m.states[keyOf(v, n-1)]; ok {
			return s, n
		}
	}
	return state{}, 0
}

func (m *memo) remember(v *game.View, s state) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.states == nil || len(m.states) >= memoSize {
		m.states = map[entryKey]state{}
	}
	m.states[keyOf(v, len(v.Log)-1)] = s
}

// A situation is where a hand stands, and how its cards lie.
type situation struct {
	state
	v *game.View
}

// situationOf works out where the view's hand stands.
func (g *Game) situationOf(v *game.View) *situation {
	s, known := g.memo.recall(v)
	if known == 0 {
		deckSize, hand, last := cmp.Or(v.Terms.Fewest, len(v.Players)), max(v.Hand, 1), lastDealer(v)
		roster := cmp.Or(rosterBefore(v.Log, v.Roster), game.AllSeats(deckSize))
		s = g.begin(deckSize, roster, hand, dealerAfter(last, roster, hand))
		s.byLabels, s.lastDealer = v.Protocol == 1, last
	}
	for i := known; i < len(v.Log); i++ {
		if e := &v.Log[i]; aboutSeats(e) {
			s.applySeating(e, v.Out)
		} else if seat := dealerNamed(e); seat != 0 {
			s.applyDealer(seat)
		} else {
			s.apply(e)
		}
	}
	if known < len(v.Log) {
		g.memo.remember(v, s)
	}
	return &situation{s, v}
}
