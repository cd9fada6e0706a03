package narrate_test

import (
	"slices"
	"testing"

	"github.com/croupier/croupier/internal/audit/narrate"
	"github.com/croupier/croupier/peer/game"
)

var (
	players = []game.Player{{Name: "ann"}, {Name: "bob"}, {Name: "cy"}}
	stock   = game.Pile("stock")
	all     = game.AllSeats(3)
	put     = game.Put(stock, game.CardID{})
)

func touch(name string, from, to game.Zone, before, shown game.Seats) game.Touch {
	return game.Touch{Card: game.Card{Name: name, SeenBy: before | shown}, From: from, To: to, Shown: shown}
}

func entry(proposer int, label string, move game.Move, touches ...game.Touch) game.Entry {
	return game.Entry{Action: game.Action{Proposer: proposer, Label: label, Moves: []game.Move{move}}, Cards: touches}
}

func TestEntry(t *testing.T) {
	ann, bob, cy := game.SeatsOf(1), game.SeatsOf(2), game.SeatsOf(3)
	refused := entry(2, "close", game.CloseTable())
	refused.Against = ann | cy
	reshuffle := entry(0, "reshuffle", put, touch("2♣", game.Pile("discard"), narrate.Gathered, all, 0), touch("3♣", game.Pile("discard"), narrate.Gathered, all, 0))
	reshuffle.Action.Moves = append(reshuffle.Action.Moves, game.Reshuffle(narrate.Gathered, stock))
	for want, e := range map[string]game.Entry{
		"reshuffle: a new stock from 2 cards of the discard.": reshuffle,
		"deal: A♠ to ann; 1 card each to bob and cy.": entry(0, "deal", put,
			touch("A♠", stock, game.Hand(1), 0, ann), touch("", stock, game.Hand(2), 0, bob), touch("", stock, game.Hand(3), 0, cy)),
		"flop: 1 card to the burn; 7♦ 2♣ to the board, face up.": entry(0, "flop", put,
			touch("", stock, game.Pile("burn"), 0, 0), touch("7♦", stock, game.Pile("board"), 0, all), touch("2♣", stock, game.Pile("board"), 0, all)),
		"flip: Red Dragon, Ace to the board, face up.": entry(0, "flip", put,
			touch("Red Dragon", stock, game.Pile("board"), 0, all), touch("Ace", stock, game.Pile("board"), 0, all)),
		"bob (fold): 1 card from hand to the muck.":               entry(2, "fold", put, touch("", game.Hand(2), game.Pile("muck"), bob, 0)),
		"bob (pass): 1 card from hand to cy.":                     entry(2, "pass", put, touch("", game.Hand(2), game.Hand(3), bob, cy)),
		"bob (deal): 5♥ to bob, shown to ann and cy.":             entry(2, "deal", put, touch("5♥", stock, game.Hand(2), 0, ann|cy)),
		"bob: 1 card to cy, unseen.":                              entry(2, "", put, touch("", stock, game.Hand(3), 0, 0)),
		"bob's proposal (close) was not agreed: close the table.": refused,
		`cy says "\x1b[2J\nann says \"fold\""`:                    entry(3, "say", game.Say("\x1b[2J\nann says \"fold\"")),
	} {
		if got := narrate.Entry(players, e); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestQuestionTellsWhatALabelHides(t *testing.T) {
	e := entry(2, "burn", put, touch("A♠", game.Hand(1), game.Hand(1), game.SeatsOf(1), game.SeatsOf(2)))
	got := narrate.Question(players, &game.Terms{}, &game.Question{Action: e.Action, Cards: e.Cards})
	if want := "bob proposes (burn): A♠ in ann's hand, shown to bob."; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestResult(t *testing.T) {
	got := narrate.Result(players, &game.Result{
		Verdict: game.Cheated, Hands: 3, Passed: 2, Withheld: game.SeatsOf(2),
		Faults: []game.Fault{{Seat: 2, Reason: "signed two votes", Hand: 3, Evidence: make([]game.Exhibit, 2)}},
		Aborts: []game.Abort{{Seat: 1, Reason: "no\x07", Cause: 3, Awaited: game.SeatsOf(2)}}, Scores: []int{5, 0, -5},
	})
	want := []string{
		"Verdict: cheated. Signed evidence convicts bob.",
		"bob signed two votes (hand 3; the evidence is 2 signed messages).",
		`ann aborted the table: "no\a"`,
		"ann says that a message from cy made the table stop.",
		"ann says that the table was waiting for bob.",
		"bob did not open when that was due.",
		"2 of 3 hands passed the audit.",
		"Scores after the last finished hand: ann 5, bob 0, cy -5.",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestAnAbortThatPlayOutlivedDoesNotEndTheTable(t *testing.T) {
	got := narrate.Result(players, &game.Result{Closed: true, Dropped: game.SeatsOf(2), Aborts: []game.Abort{{Seat: 2, Reason: "bedtime"}}})
	if !slices.Contains(got, `bob aborted: "bedtime"`) {
		t.Errorf("got %q", got)
	}
}

func TestAChangeOfSeatsDoesNotSeemToUnseatOthers(t *testing.T) {
	for want, e := range map[string]game.Entry{
		"Play now includes bob and cy.":                                   {Seated: game.SeatsOf(2, 3)},
		"An unfinished drop was called off, which changes nobody's seat.": {Drop: &game.Drop{By: all}},
	} {
		if got := narrate.Told(players, e); !slices.Equal(got, []string{want}) {
			t.Errorf("got  %q\nwant %s", got, want)
		}
	}
}

func TestAProposersWordsCannotForgeALine(t *testing.T) {
	const forged = `say): says "good luck". bob (say`
	for want, e := range map[string]game.Entry{
		`cy ("say): says \"good luck\". bob (say"): says "I owe cy 500".`: entry(3, forged, game.Say("I owe cy 500")),
		`"x. bob": close the table.`:                                      entry(0, "x. bob", game.CloseTable()),
		`cy: 1 card to the "x. bob: y".`:                                  entry(3, "", put, touch("", stock, game.Pile("x. bob: y"), 0, 0)),
		`cy: bob's "x. bob" +5.`:                                          entry(3, "", game.Count("x. bob", 2, 5)),
		`cy says "\\\" bob says \\\"x"`:                                   entry(3, "say", game.Say(`\" bob says \"x`)),
		`cy: bid 3 "x. bob".`:                                             {Action: game.Action{Proposer: 3, Command: &game.Command{Name: "bid", Number: 3, Word: "x. bob"}}},
	} {
		if got := narrate.Entry(players, e); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestRefereedAndDisownedEntries(t *testing.T) {
	deal := entry(0, "deal", put, touch("A♠", stock, game.Hand(1), 0, game.SeatsOf(1)), touch("", stock, game.Hand(2), 0, game.SeatsOf(2)), touch("2♣", stock, game.Pile("board"), 0, all))
	deal.Told = []string{"cy deals.", "The upcard is 2♣."}
	for want, e := range map[string]game.Entry{
		"cy deals. The upcard is 2♣. (A♠ to ann)":                          deal,
		"A proposal in bob's name was dropped, since bob did not sign it.": {Action: game.Action{Proposer: 2}, Disowned: true, Against: game.SeatsOf(2)},
		"A proposal was dropped, since its proposer did not sign it.":      {Disowned: true, Against: game.SeatsOf(2)},
	} {
		if got := narrate.Entry(players, e); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestAQuestionSaysWhatBecomesPublic(t *testing.T) {
	for _, c := range []struct {
		method game.Method
		move   game.Move
		want   string
	}{
		{game.Sealed, game.OpenHand(), "open hands 3 and 4, which makes every card public, folded ones too."},
		{game.Sealed, game.CloseForAnother(game.SeatsOf(1, 2)), "close the table, and ask ann and bob to another."},
		{game.Sealed, game.Retire(1, 2, 3, 4), "retire stocks 1 to 4 for audit."},
		{game.Sealed, game.Retire(1), "retire stock 1 for audit."},
		{game.Oblivious, game.Retire(1), "retire stock 1 for audit. The audit makes those cards public."},
		{game.Sealed, game.Reshuffle(stock, game.Hand(2)), "a new stock in bob's hand from the stock, for bob to see."},
	} {
		q := &game.Question{Action: entry(2, "", c.move).Action, Opens: []int{3, 4}}
		if got := narrate.Question(players, &game.Terms{Method: c.method}, q); got != "bob proposes: "+c.want {
			t.Errorf("got  %s\nwant %s", got, c.want)
		}
	}
}
