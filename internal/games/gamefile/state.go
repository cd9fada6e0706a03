package gamefile

import (
	"slices"

	"github.com/croupier/croupier/peer/game"
)

// A state is where a hand stands. It follows from the last dealer and the hand's log:
// whenever the cards on the table change the hand's course, a planned step
// records it. Copies share their slices, which are never written in place.
type state struct {
	g        *Game
	deck     *deck // of the stock, or nil
	byLabels bool  // the table has version 1 of the protocol; see protocol1.go
	deckSize int   // a number of players that has the table's decks
	hand     int
	roster   game.Seats // with those that have gone since a card was dealt

	dealer       int
	lastDealer   int // see dealer.go
	loggedDealer int // whom the log so far gives

	touched          bool // a card has been moved or revealed
	counted, stocked bool // a step or a move has changed a counter, or made a stock

	step         int  // len(g.steps) at the end of the hand, and one more at the end of the game
	dealt        bool // a step has put cards in the zone that out names
	turn         int
	folded, done game.Seats
	titles       [maxTitles]game.Seats
	bid          bid         // the last rising move
	task         task        // the step or move that is under way
	unseen       []game.Zone // hands that were just shuffled

	made     []made // in this run of the step
	laps     []int  // the repeating steps, once for each time that they have run
	restarts int    // moves that have led straight back to the step that is due
	idle     int    // skips since a card last moved
	planned  int    // actions of the plan
	moved    int    // moves of the players
}

type made struct{ move, seat int }

// A choice is what a player decides about a move. It is zero for a step.
type choice struct {
	me, target int
	cards      []game.CardID
	number     int
	word       string
}

// A task is the transfers of a step or a move, which may take several actions.
type task struct {
	*deed      // nil for no task
	move   int // or -1 for the current step
	choice choice
	stage  int
	part   int // actions that the stage has taken
}

// A bid is a rising move's number and the index of its word. Its move is nil before the first.
type bid struct {
	move         *move
	seat         int
	number, word int
}

func (g *Game) begin(deckSize int, roster game.Seats, hand, dealer int) state {
	s := state{g: g, deck: g.deckCalled("", deckSize), deckSize: deckSize, roster: roster, hand: hand}
	s.dealer, s.loggedDealer, s.turn = dealer, dealerByNumber(roster, hand), dealer
	if s.enter(0); g.version > 1 {
		s.settle()
	}
	return s
}

func (s *state) over() bool     { return s.step >= len(s.g.steps) }
func (s *state) current() *step { return &s.g.steps[s.step] }
func (s *state) busy() bool     { return s.task.deed != nil }

func (s *state) stepTask() task { return task{deed: &s.current().deed, move: -1} }

func count[T comparable](list []T, item T) (n int) {
	for _, other := range list {
		if other == item {
			n++
		}
	}
	return n
}

func (s *state) enter(step int) {
	s.step, s.done, s.made = step, 0, nil
	for !s.over() && s.current().skipEvery > 0 && s.hand%s.current().skipEvery == 0 {
		s.step++
	}
}

func (s *state) finishStep() {
	this, index := s.current(), s.step
	s.grant(this.grants, choice{})
	if next := s.cast(this.passTurn, choice{}); next != 0 {
		s.turn = next.First()
	}
	if count(s.laps, index)+1 < this.repeat {
		s.laps = append(slices.Clip(s.laps), index)
		s.enter(this.back)
		return
	}
	if this.repeat > 0 {
		s.laps = slices.DeleteFunc(slices.Clone(s.laps), func(i int) bool { return i == index })
	}
	s.enter(this.then)
}

func (s *state) grant(grants []grant, c choice) {
	titles := s.titles
	for _, grant := range grants {
		i := slices.Index(s.g.titles, grant.title)
		titles[i] = 0
		for _, r := range grant.to {
			titles[i] |= s.cast(r, c)
		}
	}
	s.titles = titles
}

// settle passes over the steps that have nothing to do and nobody to wait for. It
// ends a hand that only one seat is still in, or that goes round with no card moving.
func (s *state) settle() {
	patience := len(s.g.steps) * s.roster.Count()
	for passed := 0; !s.over() && !s.busy(); passed++ {
		switch this := s.current(); {
		case s.live().Count() < 2 || passed > patience || s.idle > patience:
			s.enter(len(s.g.steps))
		case this.wait != "" && s.awaited() == 0, this.atOnce && this.transfers == nil && this.conditions == nil && this.floor < 0:
			s.finishStep()
		default:
			return
		}
	}
}

func (s *state) finishStage() {
	if s.task.stage, s.task.part = s.task.stage+1, 0; s.task.stage < len(s.task.stages) {
		return
	}
	t := s.task
	if s.task = (task{}); t.move >= 0 {
		s.finishMove(t.move, t.choice)
		return
	}
	s.dealt = s.dealt || slices.ContainsFunc(t.transfers, func(t transfer) bool { return t.to.name == s.g.out.name })
	s.finishStep()
}

func (s *state) finishMove(move int, c choice) {
	m := &s.g.moves[move]
	s.made, s.moved = append(slices.Clip(s.made), made{move, c.me}), s.moved+1
	if m.rising {
		s.bid = bid{m, c.me, c.number, slices.Index(m.words, c.word)}
	}
	awaited := s.awaited().Has(c.me)
	s.grant(m.grants, c)
	switch {
	case m.then >= 0:
		s.turn = c.me
		s.enter(int(m.then))
	case m.then == fold:
		s.folded |= game.SeatsOf(c.me)
	case m.then == stay || !awaited:
	case s.current().wait == roleAnyone:
		s.turn, s.done = c.me, s.live()
	default:
		s.done |= game.SeatsOf(c.me)
	}
}
