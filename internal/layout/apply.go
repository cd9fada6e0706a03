package layout

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"unicode/utf8"

	"github.com/croupier/croupier/peer/game"
)

// A Table is what a layout needs to know of its table.
type Table struct {
	Terms *game.Terms
	Seats int
	// FaceUp gives the face of a card that every seat has seen.
	FaceUp func(game.CardID) int
}

// An Effect is what a legal action does.
type Effect struct {
	After    *Layout
	Cards    []game.Touch // with their faces Unknown
	Grants   []Grant
	Shuffled []*Stock
	Opens    []int // the stocks to open now, in order
}

// A Grant lets seats see a card.
type Grant struct {
	Card   game.CardID
	From   int        // a seat that has seen it before, or 0
	To     game.Seats // the seats that have not
	Public bool       // every seat has seen it afterwards
}

// change is an action being applied. It copies a stock or a zone before it
// first writes to it.
type change struct {
	Effect
	Table
	before   *Layout
	touched  map[game.CardID]int // index in Cards
	revealed map[game.CardID]bool
	dealing  map[int]bool // stocks shuffled or revealed from
}

// Apply works out an action's effect. An error wraps game.ErrIllegal.
func (l *Layout) Apply(t Table, a game.Action) (*Effect, error) {
	after := *l
	after.Zones, after.Stocks = maps.Clone(l.Zones), maps.Clone(l.Stocks)
	c := &change{
		Effect: Effect{After: &after}, Table: t, before: l,
		touched: map[game.CardID]int{}, revealed: map[game.CardID]bool{}, dealing: map[int]bool{},
	}
	if err := c.apply(a); err != nil {
		return nil, fmt.Errorf("%w: %w", game.ErrIllegal, err)
	}
	return &c.Effect, nil
}

func (c *change) apply(a game.Action) error {
	if err := c.checkShape(a); err != nil {
		return err
	}
	for _, m := range a.Moves {
		var err error
		switch {
		case c.After.Closed:
		case m.Kind == game.KindShuffle:
			err = c.shuffle(m)
		case m.Kind == game.KindMove:
			err = c.move(m)
		case m.Kind == game.KindReveal:
			err = c.reveal(m)
		case m.Kind == game.KindRetire:
			err = c.retire(m)
		}
		if err != nil {
			return err
		}
	}
	slices.Sort(c.Opens)
	return c.checkLimits()
}

func (c *change) checkShape(a game.Action) error {
	switch {
	case c.before.Closed:
		return game.ErrClosed
	case len(a.Moves) == 0 || len(a.Moves) > game.MaxMoves:
		return fmt.Errorf("an action has 1 to %d moves, not %d", game.MaxMoves, len(a.Moves))
	case a.Proposer < 0 || a.Proposer > c.Seats:
		return fmt.Errorf("there is no seat %d", a.Proposer)
	}
	if err := game.CheckName(a.Label); a.Label != "" && err != nil {
		return fmt.Errorf("the label %w", err)
	}
	if err := game.CheckName(a.ID); a.ID != "" && err != nil {
		return fmt.Errorf("the request id %w", err)
	}
	cards, stocks, text := 0, 0, 0
	for _, m := range a.Moves {
		// Stray fields would let a move look like one thing to a game's rules and be another.
		if !m.Equal(essence(m)) {
			return errors.New("a move is of no known kind, or has a field that its kind does not use")
		}
		if m.Kind == game.KindSay && (m.Text == "" || !utf8.ValidString(m.Text)) {
			return errors.New("a message must be UTF-8 text, and not empty")
		}
		// Moves that a close drops meet no other check, and seat 1 has to sign them too.
		for _, name := range []string{m.Zone.Name, m.Pile.Name, m.Deck} {
			if err := game.CheckName(name); name != "" && err != nil {
				return fmt.Errorf("the name of a zone or a deck %w", err)
			}
		}
		cards, stocks, text = cards+len(m.Cards), stocks+len(m.Stocks), text+len(m.Text)
	}
	switch {
	case cards > game.MaxCardsPerAction:
		return fmt.Errorf("an action names at most %d cards", game.MaxCardsPerAction)
	case stocks > game.MaxUnopened:
		return fmt.Errorf("an action names at most %d stocks", game.MaxUnopened)
	case text > game.MaxSay:
		return fmt.Errorf("an action says at most %d bytes", game.MaxSay)
	}
	return nil
}

// essence is m with only the fields that its kind uses.
func essence(m game.Move) game.Move {
	switch {
	case m.Kind == game.KindShuffle && m.Deck != "":
		return game.Shuffle(m.Deck, m.Zone)
	case m.Kind == game.KindShuffle && m.Sides != 0:
		return game.Die(m.Sides, m.Zone)
	case m.Kind == game.KindShuffle:
		return game.Reshuffle(m.Pile, m.Zone)
	case m.Kind == game.KindMove:
		return game.Put(m.Zone, m.Cards...)
	case m.Kind == game.KindReveal:
		return game.Reveal(m.To, m.Cards...)
	case m.Kind == game.KindRetire && m.Close:
		return game.CloseTable()
	case m.Kind == game.KindRetire && m.EndHand:
		return game.EndHand(m.Stocks...)
	case m.Kind == game.KindRetire:
		return game.Retire(m.Stocks...)
	}
	return game.Say(m.Text)
}

func (c *change) checkLimits() error {
	switch {
	case len(c.After.Zones) > game.MaxZones:
		return fmt.Errorf("at most %d zones can hold cards", game.MaxZones)
	case len(c.After.Stocks) > game.MaxLiveStocks:
		return fmt.Errorf("at most %d stocks can be in play; retire some", game.MaxLiveStocks)
	case len(c.After.Stocks)+len(c.After.Deferred) > game.MaxUnopened:
		return fmt.Errorf("at most %d stocks can wait for their audit; close the table", game.MaxUnopened)
	case len(c.dealing) > game.MaxStocksPerAction:
		return fmt.Errorf("an action shuffles or reveals from at most %d stocks", game.MaxStocksPerAction)
	}
	type transfer struct{ stock, seat int }
	fetched := map[transfer]int{}
	for _, g := range c.Grants {
		if g.From != 0 || g.Public {
			continue
		}
		t, size := transfer{g.Card.Stock, g.To.First()}, c.before.Stocks[g.Card.Stock].Size
		if fetched[t]++; fetched[t]*size > game.MaxTransfer {
			return fmt.Errorf("one action deals a seat at most %d unseen cards of a %d-card stock", game.MaxTransfer/size, size)
		}
	}
	return nil
}

func (c *change) checkZone(z game.Zone) error {
	if err := game.CheckName(z.Name); err != nil {
		return fmt.Errorf("a zone's name %w", err)
	}
	if z.Owner < 0 || z.Owner > c.Seats {
		return fmt.Errorf("there is no seat %d", z.Owner)
	}
	return nil
}

// edit returns a card's state for writing.
func (c *change) edit(id game.CardID) *Position {
	stock := c.After.Stocks[id.Stock]
	if stock == c.before.Stocks[id.Stock] {
		copied := *stock
		copied.Positions = slices.Clone(stock.Positions)
		stock, c.After.Stocks[id.Stock] = &copied, &copied
	}
	return &stock.Positions[id.Position]
}

// keep leaves in a zone only the cards that pass the test.
func (c *change) keep(z game.Zone, test func(game.CardID) bool) {
	kept := slices.DeleteFunc(slices.Clone(c.After.Zones[z]), func(id game.CardID) bool { return !test(id) })
	if c.After.Zones[z] = kept; len(kept) == 0 {
		delete(c.After.Zones, z)
	}
}
