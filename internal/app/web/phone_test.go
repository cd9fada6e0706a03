package web

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"

	controlv1 "github.com/croupier/croupier/proto/croupier/control/v1"
)

func TestAShowdownOfNineFitsAPhone(t *testing.T) {
	status := &controlv1.Status{
		TableId: "00", Game: &controlv1.Game{Name: "holdem", RulesVersion: 1}, State: controlv1.State_STATE_PLAYING, Me: 1, Hand: 1,
		Board: &controlv1.Board{Result: []string{"ann wins 900 with a pair of aces, by the kicker."}},
	}
	lay := func(zone string, owner int32, cards int) {
		pile := &controlv1.Pile{Zone: &controlv1.Zone{Name: zone, Owner: owner}}
		for i := range cards {
			pile.Cards = append(pile.Cards, &controlv1.Card{Id: fmt.Sprintf("0.%d%d", owner, i), Name: "A♠"})
		}
		status.Piles = append(status.Piles, pile)
	}
	lay("board", 0, 5)
	for i, name := range []string{"ann", "bob", "cy", "dee", "eli", "fay", "gus", "hal", "ida"} {
		seat := int32(i + 1)
		status.Seats = append(status.Seats, &controlv1.Seat{Number: seat, Name: name, Connected: true})
		status.Board.Facts = append(status.Board.Facts,
			&controlv1.Fact{Seat: seat, Name: "stack", Text: "1,000"}, &controlv1.Fact{Seat: seat, Name: "holds", Text: "a pair of sevens"})
		lay("hand", seat, 2)
	}
	status.Held = status.Piles[1].Cards

	node := &stagedNode{statuses: make(chan *controlv1.Status, 1)}
	p := newBrowser(t).visit(t, serve(t, node))
	p.do(chromedp.EmulateViewport(390, 750))
	node.statuses <- status
	p.count(".face[title]", 23)
	if width := eval[float64](p, "document.documentElement.scrollWidth"); width > 390 {
		t.Errorf("the page is %v wide", width)
	}
	if hidden := eval[float64](p, `(box => box(".felt").bottom - box(".prompt").top)(s => document.querySelector(s).getBoundingClientRect())`); hidden > 0 {
		t.Errorf("the bar hides %v pixels of the table", hidden)
	}
}
