package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/croupier/croupier/peer/game"
)

const (
	maxTokens = 8
	maxBombs  = 3
)

var (
	colours = []string{"red", "yellow", "green", "blue", "white"}
	numbers = []string{"1", "2", "3", "4", "5"}
	stock   = game.Pile("stock")
)

// deck has cards such as "red 1".
func deck() game.Deck {
	d := game.Deck{Name: "fireworks"}
	for _, colour := range colours {
		for _, number := range "1112233445" {
			d.Cards = append(d.Cards, fmt.Sprintf("%s %c", colour, number))
		}
	}
	return d
}

func is(card game.Card, word string) bool { return slices.Contains(strings.Fields(card.Name), word) }

// A clue points at every card in a seat's hand that has one colour or number.
type clue struct {
	seat  int
	word  string
	cards []string // their ids, oldest first
}

func (c clue) String() string {
	return fmt.Sprint(c.seat, " ", c.word, " ", strings.Join(c.cards, " "))
}

func readClue(text string) clue {
	fields := strings.Fields(text)
	if len(fields) < 3 {
		return clue{}
	}
	seat, _ := strconv.Atoi(fields[0])
	return clue{seat, fields[1], fields[2:]}
}

// A state is where the game stands. It is worked out from the public log each
// time, so it is the same at every seat and survives a restart.
type state struct {
	turns, tokens, bombs int
	undrawn              int            // turns taken since the stock ran out
	fireworks            map[string]int // the highest number played in each colour
	clues                []clue
}

func replay(log []game.Entry) state {
	s := state{tokens: maxTokens, fireworks: map[string]int{}}
	left := len(deck().Cards)
	for _, e := range log {
		if e.Action.Proposer != 0 {
			if s.turns++; left == 0 {
				s.undrawn++
			}
			s.apply(e)
		}
		for _, c := range e.Cards {
			if c.From == stock {
				left--
			}
		}
	}
	return s
}

func (s *state) apply(e game.Entry) {
	switch e.Action.Label {
	case "clue":
		s.tokens--
		s.clues = append(s.clues, readClue(e.Action.Moves[0].Text))
	case "discard":
		s.tokens++
	case "play":
		card := e.Cards[0].Card
		if !s.fits(card) {
			s.bombs++
			return
		}
		s.fireworks[strings.Fields(card.Name)[0]]++
		if is(card, "5") {
			s.tokens = min(s.tokens+1, maxTokens)
		}
	}
}

func (s state) fits(card game.Card) bool {
	colour, number, _ := strings.Cut(card.Name, " ")
	return number == strconv.Itoa(s.fireworks[colour]+1)
}

func (s state) score() (score int) {
	for _, n := range s.fireworks {
		score += n
	}
	return score
}

func (s state) turn(seats int) int { return s.turns%seats + 1 }

func (s state) over(seats int) bool {
	return s.bombs == maxBombs || s.undrawn == seats || s.score() == len(colours)*len(numbers)
}
