// Package gametest plays a game in memory, with the real rules of legal moves
// and the real handling of referees, but no network and no cryptography.
package gametest

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/croupier/croupier/certs"
	"github.com/croupier/croupier/internal/protocol/layout"
	"github.com/croupier/croupier/internal/protocol/referee"
	"github.com/croupier/croupier/peer/game"
)

// A PlainTable accepts every legal action; its caller does the voting.
type PlainTable struct {
	History []game.Entry // of every hand
	Fouls   []game.Foul
	// Rig, if set, gives a new stock's card numbers by position, or nil to shuffle it.
	Rig func(game.Stock) []int

	cards referee.Cards
	state *referee.State
	seed  uint64
	marks map[int][]layout.Mark // each stock's cards, by position

	log, lastLog []game.Entry
}

// New is an empty table whose shuffles follow from seed.
func New(terms game.Terms, seats int, seed uint64) *PlainTable {
	t := &PlainTable{seed: seed, marks: map[int][]layout.Mark{}}
	t.cards = referee.Cards{Terms: &terms, Layout: layout.New(game.AllSeats(seats)), FaceUp: t.look}
	for seat := 1; seat <= seats; seat++ {
		t.cards.Players = append(t.cards.Players, Player(seat))
	}
	return t
}

// Player is who sits in a seat, or may Join to take it.
func Player(seat int) game.Player {
	return game.Player{Name: fmt.Sprint("seat", seat), Key: certs.FromSeed([32]byte{byte(seat)}).Key()}
}

// NewRefereed is New for a refereed game.
func NewRefereed(book *game.Rulebook, terms game.Terms, seats int, seed uint64) (t *PlainTable, err error) {
	t = New(terms, seats, seed)
	t.state, err = referee.Start(book, t.cards, seats, nil)
	return t, err
}

// Closed reports whether the table has closed.
func (t *PlainTable) Closed() bool { return t.cards.Layout.Closed }

// View is the table as a seat sees it, or the public for seat 0. Only a referee's Step is set.
func (t *PlainTable) View(seat int) *game.View {
	l := t.cards.Layout
	v := &game.View{
		Terms: t.cards.Terms, Players: t.cards.Players, Attendance: l.Attendance, Me: seat, Phase: game.Playing, Protocol: 2,
		Hand: l.Hand, Zones: l.Stacks(seat, t.look, t.cards.Terms), Stocks: l.Live(), Unopened: l.Unopened(), Counters: l.Counts(),
		Log: slices.Clip(t.log), LastLog: t.lastLog,
	}
	if t.state != nil {
		v.Referee = t.state.Referee
	}
	if t.Closed() {
		v.Phase = game.Finished
	} else if t.state != nil {
		v.Step = t.state.Due()
	}
	return v
}

// State is the referee's state as it is hashed.
func (t *PlainTable) State() []byte { return t.state.JSON }

func (t *PlainTable) look(id game.CardID) layout.Mark { return t.marks[id.Stock][id.Position] }

// Run applies a planned step.
func (t *PlainTable) Run(step *game.Step) error {
	if t.state != nil {
		return t.Force(0, game.Command{Name: step.Name})
	}
	return t.Apply(0, game.NewAction(step.Name, step.Moves...))
}

// Command gives a command as an honest node does, which first checks it against its own cards.
func (t *PlainTable) Command(seat int, c game.Command) error {
	if err := t.View(seat).Check(c); err != nil {
		return err
	}
	return t.Force(seat, c)
}

// Force gives a command as a cheat does: only public cards can make it illegal.
func (t *PlainTable) Force(seat int, c game.Command) error {
	c.Seat = seat
	ruling, err := t.state.Make(c)
	if err != nil {
		return err
	}
	return t.accept(ruling.Action, ruling)
}

// Apply accepts a seat's action if it is legal.
func (t *PlainTable) Apply(seat int, a game.Action) (err error) {
	var ruling *referee.Ruling
	if a.Proposer = seat; t.state != nil {
		if ruling, err = t.state.Judge(a); err != nil {
			return err
		}
	}
	return t.accept(a, ruling)
}

func (t *PlainTable) accept(a game.Action, ruling *referee.Ruling) error {
	effect, err := t.cards.Layout.Apply(t.forLayout(), a)
	if err != nil {
		return err
	}
	return t.settle(a, ruling, effect)
}

func (t *PlainTable) forLayout() layout.Setting {
	return layout.Setting{Terms: t.cards.Terms, Players: t.cards.Players, FaceUp: t.look}
}

func (t *PlainTable) settle(a game.Action, ruling *referee.Ruling, effect *layout.Effect) error {
	before := t.cards.Layout
	for _, stock := range effect.Shuffled {
		t.shuffle(stock)
	}
	if t.cards.Layout = effect.After; effect.Joins != nil {
		t.cards.Players = append(slices.Clip(t.cards.Players), *effect.Joins)
	}
	entry := game.Entry{Index: len(t.History), Hand: before.Hand, Action: a, Cards: effect.Cards, EndsHand: effect.After.Hand != before.Hand}
	entry.Seated, entry.Unseated, entry.Voids = effect.After.Roster&^before.Roster, before.Roster&^effect.After.Roster, effect.Voids
	if ruling != nil {
		outcome, err := ruling.Settle(t.cards, effect)
		if err != nil {
			return err
		}
		t.state, t.Fouls, entry.Told, entry.Result = outcome.State, append(t.Fouls, outcome.Fouls...), outcome.Told, outcome.Result
	}
	if t.History, t.log = append(t.History, entry), append(t.log, entry); entry.EndsHand {
		t.log, t.lastLog = nil, t.log
	}
	return nil
}

func (t *PlainTable) shuffle(stock *layout.LiveStock) {
	var numbers []int
	if t.Rig != nil {
		numbers = t.Rig(stock.Stock)
	}
	if numbers == nil {
		numbers = rand.New(rand.NewPCG(t.seed, uint64(stock.Number))).Perm(stock.Size)
	}
	if stock.Laid {
		slices.Sort(numbers)
	}
	for _, number := range numbers {
		mark := stock.Input(number)
		if mark == layout.Hidden {
			mark = t.look(stock.Sources[number].Card)
		}
		t.marks[stock.Number] = append(t.marks[stock.Number], mark)
	}
}
