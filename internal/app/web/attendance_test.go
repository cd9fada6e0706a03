package web

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/croupier/croupier/internal/audit/audittest"
	"github.com/croupier/croupier/internal/games"
	"github.com/croupier/croupier/peer/game"
	controlv1 "github.com/croupier/croupier/proto/croupier/control/v1"
)

func (p *tab) end(choice, effect string) {
	p.t.Helper()
	p.click("nav button", "Rules")
	p.click(".ending button", choice)
	p.see(".confirm", effect)
	p.click(".confirm .danger", "")
}

func TestComingAndGoing(t *testing.T) {
	b := newBrowser(t)
	players := sitDown(t, load(t, "holdem"), games.Choices{}, "ann", "bob", "cy", "di")
	ann, bob := b.visit(t, players[0].site), b.visit(t, players[1].site)
	cy, di := players[2], players[3]
	for _, p := range players {
		p.sayNext(t)
	}
	ann.count(".me .face[title]", 2)
	held := ann.faces(".me")

	ann.click(".sit-out", "")
	bob.see(".plate", "sits out next hand")
	ann.click(".sit-in", "")
	bob.count(".tag.attendance", 0)

	players[0].server.OnInvite(func(context.Context) (*controlv1.InviteResponse, error) {
		return &controlv1.InviteResponse{Invite: "come-in"}, nil
	})
	ann.stopClock()
	ann.click(".seating button", "Invite")
	ann.see(".invitation code", "come-in")
	if ann.heldFor(".invitation button", "Hide") == 0 {
		t.Error("a second click on Invite would hide the invite")
	}
	ann.do(chromedp.Reload())

	ann.end("Close", "play goes on")
	bob.see(".question", "After a no, play goes on")
	bob.click(".refuse", "")
	ann.see(".error", "did not agree")

	if err := di.node.Abort("bedtime"); err != nil {
		t.Fatal(err)
	}
	ann.click(".drop", "Drop di")
	ann.see(".drop", "Wait instead")
	bob.click(".drop", "Drop di")
	cy.drop(t, 4)
	ann.count(".obstacle", 0)
	ann.see(".plate", "dropped")
	ann.see(".offer", "Call") // di was first to speak
	if now := ann.faces(".me"); !slices.Equal(now, held) {
		t.Errorf("ann held %v, and after the drop %v", held, now)
	}

	bob.end("Leave", "folds your hand")
	bob.see(".obstacle", "You have left")
	ann.see(".plate", "leaving")
	players[0].play(t, "fold")
	bob.see(".final", "Scores when you left")
	bob.click(".see-audit", "")
	bob.see(".verdict", "where this seat left")

	players[1].comeBack(t)
	bob.see(".log", "bob will play the next hand")
	bob.click("nav button", "Audit")
	bob.see(".hands h2", "provisional")
	bob.click(".chip.passed", "1")
	bob.see(".story", "dropped di")
	ann.end("Close", "play goes on")
	cy.allow(t)
	bob.click(".see-audit", "")
	bob.see(".verdict", "2 of 2 hands passed")
}

func TestClockNewcomerAndUndone(t *testing.T) {
	node := &stagedNode{statuses: make(chan *controlv1.Status, 1), events: []*controlv1.Event{
		{Offset: 1, Kind: &controlv1.Event_Entry{Entry: &controlv1.Entry{Index: 4, Hand: 1, Told: []string{"bob calls."}}}},
		{Offset: 2, Kind: &controlv1.Event_Entry{Entry: &controlv1.Entry{Index: 5, Hand: 1, Told: []string{"The flop comes."}}}},
		{Offset: 3, Kind: &controlv1.Event_Undone{Undone: &controlv1.Undone{Index: 5, Text: "Taken back."}}},
	}}
	p := newBrowser(t).visit(t, serve(t, node))
	node.show(t, fmt.Sprintf(`"clock": {"seats": [1, 2], "deadlineMs": %d},
		"question": {"text": "Admit eve?", "newcomer": {"fingerprint": "abcd", "checkWords": "otter tulip"}}`, time.Now().Add(time.Hour).UnixMilli()))
	p.see(".question .words", "otter tulip")
	p.see(".log", "Taken back.")
	p.see(".log", "bob calls.")
	p.count(".log p", 2)
	p.count(".plate .clock", 1)
	eval[bool](p, `(now => Date.now = () => now + 3600e3)(Date.now()), true`)
	p.see(".waiting .clock.urgent", "0:00")

	timed := &controlv1.Status{TableId: "00", Game: &controlv1.Game{ClockMs: 1000}, Me: 1, Changeable: true, Seats: []*controlv1.Seat{{Number: 1}, {Number: 2}}}
	node.statuses <- timed
	p.click("nav button", "Rules")
	p.see(".ending", "makes the plainest move and sits you out")
	node.statuses <- &controlv1.Status{
		TableId: "00", Game: timed.Game, Me: 1, Seats: timed.Seats, Result: &controlv1.Result{Scores: []int32{5, -5}, Aborts: []*controlv1.Abort{{Seat: 1}}},
	}
	p.see(".final", "Scores when you left")
}

func TestRunningOutOfTime(t *testing.T) {
	b := newBrowser(t)
	players := sitDown(t, load(t, "holdem"), games.Choices{Clock: 3 * time.Second}, "ann", "bob")
	ann, bob := b.visit(t, players[0].site), b.visit(t, players[1].site)
	ann.see(".obstacle", "your node keeps the table open")
	bob.see(".obstacle", "time ran out")
	bob.click(".sit-in", "")
	bob.count(".obstacle", 0)
}

func TestANewcomerJoinsWhileTheLastHandShows(t *testing.T) {
	node := &stagedNode{statuses: make(chan *controlv1.Status, 1), events: []*controlv1.Event{{Offset: 1, Kind: &controlv1.Event_Entry{Entry: &controlv1.Entry{
		Hand: 1, Cards: []*controlv1.Touch{{Card: &controlv1.Card{Id: "0.1"}, From: &controlv1.Zone{Name: "stock"}, To: &controlv1.Zone{Name: "hand", Owner: 1}}},
	}}}}}
	p := newBrowser(t).visit(t, serve(t, node))
	node.show(t, `"head": "01"`)
	p.count(".plate", 3)
	node.statuses <- &controlv1.Status{
		TableId: "00", Game: &controlv1.Game{}, State: controlv1.State_STATE_PLAYING, Me: 1, Hand: 2,
		Seats: []*controlv1.Seat{{Number: 1}, {Number: 2}, {Number: 3}, {Number: 4, Name: "eve"}},
	}
	p.see(".past", "How hand 1 ended")
	p.see(".plate", "eve")
}

func TestAuditPageSaysWhoWent(t *testing.T) {
	b := newBrowser(t)
	config := audittest.Small(1, 3, game.Sealed)
	config.Stays = true
	table := audittest.Sit(t, config)
	table.Hand()
	table.Deal()
	table.Drop(3)
	table.Close()
	p := b.open(t, writePage(t, table.Export(1)))
	p.see(".comings li", "Play went on without seat3")
	p.see(".hands h2", "1 passed, 1 voided")
	p.click(".chip.voided", "2")
	p.see(".deal", "it has no winner")

	players := sitDown(t, load(t, "hearts"), games.Choices{}, "ann", "bob", "cy", "di")
	p = b.visit(t, players[0].site)
	p.count(".me .offered", 13)
	if err := players[3].node.Abort(""); err != nil {
		t.Fatal(err)
	}
	for _, other := range players[:3] {
		other.drop(t, 4)
		other.sayNext(t)
	}
	p.click("nav button", "Audit")
	p.see(".hands h2", "1 voided, 1 provisional")
}
