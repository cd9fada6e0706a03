package poker_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/croupier/croupier/internal/games/chips/chipstest"
	"github.com/croupier/croupier/internal/games/poker"
	"github.com/croupier/croupier/peer/game"
)

// Seat 1 has the first button, so seat 2 is dealt first. Each street burns a card.
const (
	dryBoard = " 2c 3d 7h 9s 2d Jc 2h 4s"
	checks   = "2 check, 3 check, 1 check,"
)

func TestHands(t *testing.T) {
	for _, c := range []struct {
		name, options string
		book          *game.Rulebook
		decks         []string
		script        string
		scores        []int
		told          string
	}{
		{
			name: "turns and sizes", scores: []int{-30, 40, -10}, told: "seat2 wins 70.",
			script: `2 call ! seat1's turn, 1 check ! 10 to call, 1 bet 20 ! raise instead, 1 raise 19 ! from 20 to 1000, 1 raise 99999999 ! to 1000,
				1 fold 3 ! no argument, 1 rebuy ! busted, 1 show ! during the betting, 1 raise 30, 2 raise 49 ! from 50, 2 raise 50, 3 fold,
				3 call ! not in this hand, 1 fold, 2 check ! is over`,
		},
		{
			name: "a late bet goes round again", scores: []int{20, -10, -10},
			script: "1 call, 2 call, 3 call ! check instead, 3 check, 2 check, 3 check, 1 raise 10 ! bet instead, 1 bet 10, 2 fold, 3 fold",
		},
		{
			name: "heads-up the button is first before the flop and last after", scores: []int{-10, 10},
			script: "2 check ! seat1's turn, 1 call, 2 check, 1 check ! seat2's turn, 2 bet 10, 1 fold",
		},
		{
			name: "the last bettor shows first, and only the beaten muck", decks: []string{"Qs Qd Ks Kd As Ad" + dryBoard},
			script: "1 call, 2 call, 3 check," + checks + checks + "2 check, 3 bet 10, 1 call, 2 call, 2 muck ! seat1's turn, 1 muck ! show it, 1 show, 2 muck",
			scores: []int{40, -20, -20}, told: "seat3 shows K♠ K♦: a pair of kings.\nseat1 shows A♠ A♦: a pair of aces.\nseat2 mucks.\nseat1 wins 60 with a pair of aces.",
		},
		{
			name: "the odd chip goes left of the button", decks: []string{"8s 5d As Kd Ah Kc" + dryBoard},
			script: "1 call, 2 fold, 3 check," + strings.Repeat("3 check, 1 check,", 3) + "1 show",
			scores: []int{2, -5, 3}, told: "seat3 ties and takes 13 with ace high.",
		},
		{
			name: "a kicker decides", options: "stack=10", decks: []string{"As Kd Ah Qc" + dryBoard},
			script: "1 call", scores: []int{-10, 10}, told: "seat2 wins 20 with ace high, by the kicker.",
		},
		{
			name: "side pots, and a rebuy", options: "stack=100", decks: []string{"", "Ks Kd Qs Qd As Ad" + dryBoard},
			script: "1 raise 40, 2 call, 3 call, 2 check, 3 bet 10, 1 call, 2 fold, 3 bet 10, 1 fold, next, 2 raise 60, 3 raise 190 ! nobody has the chips, 3 call, 1 call, 1 rebuy, 1 rebuy ! busted",
			scores: []int{-100, 70, 30}, told: "seat2 wins 150 from the main pot with a pair of aces.\nseat2 wins 20 from side pot 1",
		},
		{
			name: "pot limit", book: poker.Omaha, scores: []int{-35, 45, -10},
			script: "1 raise 36 ! to 35, 1 raise 35, 2 raise 116 ! to 115, 2 raise 115, 3 fold, 1 fold",
		},
		{
			name: "omaha plays exactly two hole cards", book: poker.Omaha, options: "stack=10", decks: []string{"As Kd Qd 9c 5c 5d 8h Th 2c 3s 7s 4s 2d Js 2h Ks"},
			script: "1 call", scores: []int{-10, 10}, told: "seat2 shows A♠ K♦ Q♦ 9♣: a pair of kings.",
		},
		{
			name: "fixed limit", options: "limit=fixed", scores: []int{-50, 100, -50},
			script: `1 raise 30 ! must be 20, 1 raise 20, 2 raise 30, 3 raise 40, 1 raise 50, 2 raise 60 ! capped, 2 call, 3 call,` + checks +
				"2 bet 10 ! must be 20, 2 bet 20, 3 fold, 1 fold",
		},
		{
			name: "antes, and blinds that rise", options: "ante=1 blinds_double=1", scores: []int{63, -8, -55},
			script: "1 fold, 2 fold, next, 2 fold, 3 raise 40, 1 raise 60, 3 call, 3 fold", told: "Everyone antes 2.\nseat3 posts the small blind, 10.",
		},
		{
			name: "without rebuys the game ends", options: "rebuys=no", decks: []string{"Ks Kd As Ad" + dryBoard},
			script: "1 raise 1000, 2 call", scores: []int{1000, -1000}, told: "seat1 has all the chips and wins the game.",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			if c.book == nil {
				c.book = poker.Holdem
			}
			table := chipstest.New(t, c.book, len(c.scores), c.options, game.Sealed, 1)
			table.Stack(c.decks...)
			table.Play(c.script)
			table.Expect(c.scores, c.told)
			if table.Closed() != (c.options == "rebuys=no") {
				t.Errorf("closed is %v", table.Closed())
			}
		})
	}
}

func TestBoardAndOffers(t *testing.T) {
	table := chipstest.New(t, poker.Holdem, 2, "", game.Sealed, 1)
	table.Stack("Ks Kd As Ad" + dryBoard)
	table.Play("")
	if got := fmt.Sprint(table.View(1).Offers()[2].Number.Usual); got != "[{min 0 20 } {¾ pot 0 25 } {pot 0 30 } {all in 0 1000 }]" {
		t.Errorf("the usual sizes are %s", got)
	}
	if facts := fmt.Sprint(table.View(1).Board().Facts); !strings.Contains(facts, "aces") || strings.Contains(facts, "kings") {
		t.Errorf("seat 1 is shown %s", facts)
	}
	table.Play("1 raise 1000, 2 call")
	v := table.View(0)
	var winning []string
	for _, id := range v.Board().Groups[0].Cards {
		card, _, _ := v.Find(id)
		winning = append(winning, card.Name)
	}
	if got := strings.Join(winning, " "); got != "A♠ A♦ 7♥ 9♠ J♣" {
		t.Errorf("the winning cards are %s", got)
	}
	table.Play("next")
	if v := table.View(2); v.Step != nil || v.Board().Phase != "waiting for players" {
		t.Errorf("with one stack left, the step is %v", v.Step)
	}
	table.Play("2 rebuy, 2 call")
}

func TestAShownCardCannotBeFollowedThroughTheDraw(t *testing.T) {
	for method, shuffles := range map[game.Method]bool{game.Sealed: true, game.Oblivious: false} {
		table := chipstest.New(t, poker.Draw, 2, "", method, 1)
		table.Play("")
		shown := table.View(2).Cards(game.Hand(2))[0].ID
		if err := table.Apply(2, game.NewAction("show", game.Reveal(game.AllSeats(2), shown))); err != nil {
			t.Fatal(err)
		}
		table.Play("1 call, 2 check, 2 check ! discard or stand, 2 discard ! 1 to 3")
		hand := game.IDs(table.View(2).Cards(game.Hand(2)))
		if slices.Contains(hand, shown) == shuffles {
			t.Errorf("%s: the hand is %v", method, hand)
		}
		for _, cards := range [][]game.CardID{hand[:4], {hand[0], hand[0]}, game.IDs(table.View(1).Cards(game.Hand(1)))[:1]} {
			if table.Force(2, game.Command{Name: "discard", Cards: cards}) == nil {
				t.Errorf("%v were discarded", cards)
			}
		}
		if err := table.Command(2, game.Command{Name: "discard", Cards: hand[:3]}); err != nil {
			t.Fatal(err)
		}
		table.Play("1 stand, 2 bet 10, 1 fold")
		table.Expect([]int{-10, 10}, "seat2 draws three cards.\nseat1 stands pat.")
	}
}

func TestPlayersComeAndGo(t *testing.T) {
	table := chipstest.New(t, chipstest.WithComings(poker.Holdem, 3), 4, "", game.Sealed, 1)
	table.Play("1 raise 30, 2 call, 1 leave, 3 fold")
	table.Expect([]int{-30, 40, -10}, "seat1 is gone, and folds.")
	// Seat 3 has just posted the big blind, so heads-up it has the button.
	table.Play("next, 3 fold, 4 join, 1 return, next")
	table.Expect([]int{-30, 45, -15, 0}, "seat2 wins 10.\nseat1 has the button.\nseat2 posts the small blind")
	table.Play("4 raise 31, 1 call, 2 fold, 4 void")
	table.Expect([]int{-15, 45, 1, -31}, "The hand is void")
}

func TestAHandThatIsVoidBeforeTheDealIsNotDealt(t *testing.T) {
	table := chipstest.New(t, chipstest.WithComings(poker.Holdem, 3), 3, "", game.Sealed, 1)
	if err := errors.Join(table.Run(table.View(0).Step), table.Force(1, game.Command{Name: "void"})); err != nil {
		t.Fatal(err)
	}
	table.Play("")
	if v := table.View(2); v.Hand != 2 || v.Cards(game.Hand(2))[0].ID.Stock == 0 {
		t.Errorf("hand %d deals %v", v.Hand, v.Cards(game.Hand(2)))
	}
}

func TestOptionsThatDoNotGoTogether(t *testing.T) {
	for _, set := range []game.Options{{"small_blind": "10"}, {"stack": "10", "ante": "1"}} {
		if _, err := poker.Holdem.Terms(2, set); err == nil {
			t.Errorf("%v were accepted", set)
		}
	}
}
