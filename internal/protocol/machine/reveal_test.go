package machine_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/croupier/croupier/internal/sim/memnet"
	"github.com/croupier/croupier/peer/game"
)

func numbered(size int) game.Terms {
	deck := game.Deck{Name: "numbers"}
	for i := range size {
		deck.Cards = append(deck.Cards, fmt.Sprint(i))
	}
	return game.Terms{Game: "numbers", Decks: []game.Deck{deck}}
}

func TestTheSmallestAndLargestTables(t *testing.T) {
	for _, c := range []struct {
		method       game.Method
		seats, cards int
	}{
		{game.Oblivious, 2, 2}, {game.Oblivious, 16, 16}, {game.Oblivious, 3, 1024},
		{game.Split, 3, 2}, {game.Split, 16, 1024},
	} {
		terms := numbered(c.cards)
		terms.Method = c.method
		net := memnet.New(memnet.Config{Seats: c.seats, Terms: terms})
		must(net.Do(1, game.Shuffle("numbers", stock)))
		var deal []game.Move
		for position := range min(c.seats, c.cards) {
			deal = append(deal, game.Reveal(game.SeatsOf(position+1), game.CardID{Position: position}))
		}
		must(net.Do(2, deal...))
		private, _, _ := net.Node(1).View().Find(top)
		e := must(net.Do(2, game.Reveal(game.AllSeats(c.seats), must(net.Node(2).View().Top(stock, c.cards))...)))
		faces := map[int]bool{}
		for _, card := range e.Cards {
			faces[card.Face] = true
		}
		if len(faces) != c.cards || faces[game.Unknown] || e.Cards[0].Face != private.Face {
			t.Errorf("%+v: %d different cards were shown, and the first is not the one dealt", c, len(faces))
		}
		must(net.Do(1, game.CloseTable()))
		if r := must(net.Node(2).Audited()).Result(); r.Verdict != game.Clean {
			t.Errorf("%+v: %+v", c, r)
		}
	}
}

func TestTheLargestTransferFitsAndOneMoreIsRefused(t *testing.T) {
	if testing.Short() {
		t.Skip("it encrypts 65,536 entries")
	}
	terms := numbered(1024)
	terms.Method = game.Oblivious
	net := memnet.New(memnet.Config{Seats: 2, Terms: terms})
	must(net.Do(1, game.Shuffle("numbers", stock)))
	cards := must(net.Node(1).View().Top(stock, 65))
	if _, err := net.Do(1, game.Reveal(game.SeatsOf(1), cards...)); !errors.Is(err, game.ErrIllegal) {
		t.Errorf("65 cards: %v", err)
	}
	if e := must(net.Do(1, game.Reveal(game.SeatsOf(1), cards[:64]...))); e.Cards[63].Name == "" {
		t.Error("the last of 64 cards did not arrive")
	}
}

func TestOpenAtCloseKeepsFoldedCardsOutOfTranscripts(t *testing.T) {
	net := memnet.New(memnet.Config{Seats: 3, Terms: game.Terms{OpenAtClose: true, Method: game.Oblivious}})
	net.Run()
	handsOf(net, 3)
	l := must(net.Node(2).Audited())
	for _, s := range l.Stocks() {
		for _, transfer := range s.Transfers {
			if transfer.To != 0 && transfer.Message != nil || s.Opened != 0 {
				t.Fatalf("the transcript gives away stock %d", s.Info.Number)
			}
		}
	}
	if r := l.Result(); r.StocksPassed != 0 || len(r.Unpassed) != 3 {
		t.Errorf("before the close: %+v", r)
	}
	must(net.Do(3, game.CloseTable()))
	if r := must(net.Node(2).Audited()).Result(); r.Verdict != game.Clean || r.StocksPassed != 3 {
		t.Errorf("after the close: %+v", r)
	}
}

// handsOf plays hands of one private card each, and stops in the middle of one more.
func handsOf(net *memnet.Net, hands int) {
	for range hands {
		v := net.Node(1).View()
		must(net.Do(1, game.EndHand(v.StockNumbers()...), game.Shuffle("standard", stock)))
		must(net.Do(2, must(net.Node(2).View().Deal(stock, game.Hand(2), 1, game.SeatsOf(2)))...))
	}
}
