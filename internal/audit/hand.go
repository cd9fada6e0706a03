package audit

import (
	"slices"

	"github.com/croupier/croupier/internal/audit/narrate"
	"github.com/croupier/croupier/peer/game"
)

// A Hand is the log from one end of a hand to the next. A table that is closed
// between hands has a last one with no card in it.
type Hand struct {
	Number  int
	Players []game.Player // as in the Report, which comes too late for telling the hand
	Ended   bool
	// Passed is as things stood when the hand was told. A table seed can still
	// show that it was rigged, so only Report.Status is final.
	Passed bool
	// Entries are its decided actions, refused ones included. Every card that
	// the audit knows is named, whoever saw it.
	Entries []game.Entry
	// Unfinished is set if the record lacks messages that the last entry called
	// for. That entry names no card.
	Unfinished bool
	// Stocks are those shuffled for it or used in it, by number. The hands of a
	// shoe share one Stock, whose reveals say which hand they are of.
	Stocks []*AuditedStock
}

// Line tells the i-th entry in a sentence that is safe to print. Number it by
// the entry's Index, as charges do.
func (h *Hand) Line(i int) string {
	line := narrate.Entry(h.Players, h.Entries[i])
	if i > 0 && h.rebuilds(i-1) && h.rebuilds(i) {
		line = "That shuffle goes through its next stage."
	}
	if h.Unfinished && i == len(h.Entries)-1 && h.Entries[i].Against == 0 {
		return "Agreed, but not carried out in full: " + line
	}
	return line
}

func (h *Hand) rebuilds(i int) bool {
	return h.Entries[i].Against == 0 && narrate.IsRebuild(h.Entries[i].Action.Moves)
}

func (h *Hand) find(stock int) (int, bool) {
	return slices.BinarySearchFunc(h.Stocks, stock, func(s *AuditedStock, number int) int { return s.Number - number })
}

func (h *Hand) described() bool {
	return !slices.ContainsFunc(h.Stocks, func(s *AuditedStock) bool { return s.cards == nil })
}

func (h *Hand) nameCards() {
	done := h.Entries
	if h.Unfinished {
		done = done[:len(done)-1]
	}
	for _, e := range done {
		for i := range e.Cards {
			card := &e.Cards[i]
			at, _ := h.find(card.ID.Stock)
			if s, position := h.Stocks[at], card.ID.Position; e.Index >= s.since[position] {
				card.Face, card.Name, card.Deck = s.cards[position].Face, s.cards[position].Name, s.cards[position].Deck
			}
		}
	}
}
