package layout

import (
	"errors"
	"fmt"
	"math"
	"unicode/utf8"

	"github.com/croupier/croupier/peer/game"
)

func (c *change) checkShape(a game.Action) error {
	switch {
	case c.before.Closed:
		return game.ErrClosed
	case len(a.Moves) == 0 && a.Command == nil || len(a.Moves) > game.MaxMoves:
		return fmt.Errorf("an action has 1 to %d moves, not %d", game.MaxMoves, len(a.Moves))
	case a.Proposer < 0 || a.Proposer > c.Seats:
		return fmt.Errorf("there is no seat %d", a.Proposer)
	case a.Proposer != 0 && !c.before.Roster.Has(a.Proposer) && !NeedsTicket(a):
		return errors.New("a seat that is not in this hand can only sit in, sit out, or leave")
	}
	if err := game.CheckName(a.Label); a.Label != "" && err != nil {
		return fmt.Errorf("the label %w", err)
	}
	if err := game.CheckName(a.ID); a.ID != "" && err != nil {
		return fmt.Errorf("the request id %w", err)
	}
	if err := c.checkCommand(a); err != nil {
		return err
	}
	cards, stocks, text := 0, 0, 0
	for _, m := range a.Moves {
		// Stray fields would let a move look like one thing to a game's rules and be another.
		if !m.Equal(withoutStrayFields(m)) {
			return errors.New("a move is of no known kind, or has a field that its kind does not use")
		}
		if m.Kind == game.KindSay && (m.Text == "" || !utf8.ValidString(m.Text)) {
			return errors.New("a message must be UTF-8 text, and not empty")
		}
		if c.Protocol == 1 && (m.Kind > game.KindSay || m.Under || m.InOrder || m.Again != 0) {
			return errOldTable
		}
		if m.Kind >= game.KindOpen && (len(a.Moves) > 1 || a.Command != nil || (a.Proposer == 0) != (m.Kind == game.KindRebuild)) {
			return errors.New("opening a hand, or a change of seats, is an action by itself, which a player proposes")
		}
		if err := c.checkNames(m); err != nil {
			return err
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

// NeedsTicket reports whether an action is one that a seat outside the roster may have ordered.
func NeedsTicket(a game.Action) bool {
	return a.ChangesSeats() && a.Moves[0].Kind != game.KindJoin
}

var errOldTable = errors.New("this table began under version 1 of the protocol, which has no such move; start a new one")

func (c *change) checkCommand(a game.Action) error {
	switch command := a.Command; {
	case command == nil:
	case c.Protocol == 1:
		return errOldTable
	case command.Name == "" || command.Name != a.Label || command.Seat != a.Proposer:
		return errors.New("a command's name must be its action's label, and its seat the proposer")
	case command.Word != "" && game.CheckName(command.Word) != nil:
		return fmt.Errorf("a command's word %w", game.CheckName(command.Word))
	case !inRange(command.Number):
		return fmt.Errorf("a command's number stays within %d of 0", game.MaxCount)
	case command.Target < 0 || command.Target > c.Seats:
		return fmt.Errorf("there is no seat %d", command.Target)
	case len(command.Cards) > game.MaxCards:
		return fmt.Errorf("a command names at most %d cards", game.MaxCards)
	}
	return nil
}

// checkNames also covers the moves that a close drops: the orderer has to sign them,
// and players are shown them.
func (c *change) checkNames(m game.Move) error {
	if (m.Kind == game.KindShuffle || m.Kind == game.KindMove) && m.Zone.Name == "" {
		return errors.New("a move names no zone to put its cards in")
	}
	if m.Kind == game.KindCount && m.Zone.Name == "" {
		return errors.New("a move names no counter")
	}
	for _, name := range []string{m.Zone.Name, m.Pile.Name, m.Deck} {
		if err := game.CheckName(name); name != "" && err != nil {
			return fmt.Errorf("the name of a zone or a deck %w", err)
		}
	}
	for _, owner := range []int{m.Zone.Owner, m.Pile.Owner} {
		if owner < 0 || owner > c.Seats {
			return fmt.Errorf("there is no seat %d", owner)
		}
	}
	if m.Kind == game.KindReveal && m.To == 0 || (m.To|m.Again)&^game.AllSeats(c.Seats) != 0 {
		return fmt.Errorf("a reveal, or a close for another table, must name some of seats 1 to %d", c.Seats)
	}
	return nil
}

// withoutStrayFields is m with only the fields that its kind uses.
func withoutStrayFields(m game.Move) game.Move {
	switch {
	case m.Kind == game.KindShuffle && m.Deck != "" && m.InOrder:
		return game.Lay(m.Deck, m.Zone)
	case m.Kind == game.KindMove && m.Under:
		return game.PutUnder(m.Zone, m.Cards...)
	case m.Kind == game.KindCount:
		return game.Count(m.Zone.Name, m.Zone.Owner, m.Amount)
	case m.Kind == game.KindJoin:
		return game.Join(m.Player)
	case m.Kind >= game.KindOpen && m.Kind <= game.KindLeave, m.Kind == game.KindRebuild:
		return game.Move{Kind: m.Kind}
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
		return game.CloseForAnother(m.Again)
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
	case len(c.After.Counters) > game.MaxCounters:
		return fmt.Errorf("a table has at most %d counters", game.MaxCounters)
	case len(c.After.Stocks) > game.MaxLiveStocks:
		return fmt.Errorf("at most %d stocks can be in play; retire some", game.MaxLiveStocks)
	case c.After.Unopened() > game.MaxUnopened:
		return fmt.Errorf("at most %d stocks can wait to be opened; close the table", game.MaxUnopened)
	case c.After.NextStock > math.MaxInt32:
		return errors.New("the table has used up its stock numbers; close it")
	}
	type transfer struct{ stock, seat int }
	fetched := map[transfer]int{}
	for _, g := range c.Grants {
		if g.From != 0 || g.Public || c.Terms.Sealed() {
			continue
		}
		t, size := transfer{g.Card.Stock, g.To.First()}, c.before.Stocks[g.Card.Stock].Size
		if fetched[t]++; fetched[t]*size > game.MaxTransfer {
			return fmt.Errorf("one action deals a seat at most %d unseen cards of a %d-card stock", game.MaxTransfer/size, size)
		}
	}
	return nil
}
