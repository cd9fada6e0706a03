package auditcmd

import (
	"fmt"
	"slices"

	"github.com/croupier/croupier/internal/audit"
	"github.com/croupier/croupier/internal/audit/narrate"
	"github.com/croupier/croupier/peer/game"
)

// A hand is one that --hand retells, as the JSON has it.
type hand struct {
	Number     int          `json:"number"`
	Status     audit.Status `json:"status"`
	Passed     bool         `json:"passed"`
	Voided     bool         `json:"voided"`
	Unfinished bool         `json:"unfinished"`
	Result     []string     `json:"result"`
	Scores     []int        `json:"scores"`
	Entries    []entry      `json:"entries"`
	Notes      []string     `json:"notes"` // why cards have no name
}

type entry struct {
	Action   int        `json:"action"`
	Proposer int        `json:"proposer"`
	Label    string     `json:"label"`
	Against  game.Seats `json:"against"`
	Disowned bool       `json:"disowned"`
	Command  *command   `json:"command"`
	Cards    []touch    `json:"cards"`
	Counts   []counter  `json:"counts"`
	Opens    []int      `json:"opens"`
	Says     []string   `json:"says"`
	Text     string     `json:"text"`
}

type command struct {
	Name   string        `json:"name"`
	Word   string        `json:"word"`
	Number int           `json:"number"`
	Target int           `json:"target"`
	Cards  []audit.Place `json:"cards"`
}

type touch struct {
	audit.Place
	Face    *int       `json:"face"`
	Name    string     `json:"name"`
	Deck    string     `json:"deck"`
	From    zone       `json:"from"`
	To      zone       `json:"to"`
	ShownTo game.Seats `json:"shown_to"`
	SeenBy  game.Seats `json:"seen_by"`
}

type zone struct {
	Name  string `json:"name"`
	Owner int    `json:"owner"`
}

type counter struct {
	Name  string `json:"name"`
	Owner int    `json:"owner"`
	Value int    `json:"value"`
}

// retell leaves out the status, which only the verdict gives.
func retell(h *audit.Hand) hand {
	told := hand{Number: h.Number, Unfinished: h.Unfinished, Result: []string{}, Entries: []entry{}, Notes: []string{}}
	for i, e := range h.Entries {
		if told.Entries = append(told.Entries, retellEntry(e, h.Line(i))); e.Result != nil {
			told.Result, told.Scores = append(told.Result, e.Result.Lines...), e.Result.Scores
		}
	}
	for _, s := range h.Stocks {
		unnamed := func(e game.Entry) bool {
			return slices.ContainsFunc(e.Cards, func(c game.Touch) bool { return c.ID.Stock == s.Number && c.Face == game.Unknown })
		}
		switch {
		case s.Unopened == 0 || !slices.ContainsFunc(h.Entries, unnamed):
		case len(s.Permutations) > 0:
			told.Notes = append(told.Notes, fmt.Sprintf("Stock %d lacks the opening of %s, so its hidden cards are not named.", s.Number, narrate.Names(h.Players, s.Unopened)))
		case !slices.Contains(told.Notes, notOpened):
			told.Notes = append(told.Notes, notOpened)
		}
	}
	return told
}

const notOpened = "The hand was not opened, so its hidden cards stay hidden."

func retellEntry(e game.Entry, text string) entry {
	a := e.Action
	told := entry{
		Action: e.Index, Proposer: a.Proposer, Label: a.Label, Against: e.Against, Disowned: e.Disowned,
		Cards: each(e.Cards, retellTouch), Counts: []counter{}, Opens: append([]int{}, e.Opens...), Says: []string{}, Text: text,
	}
	if c := a.Command; c != nil {
		told.Command = &command{c.Name, c.Word, c.Number, c.Target, each(c.Cards, func(id game.CardID) audit.Place { return audit.Place(id) })}
	}
	for _, m := range a.Moves {
		switch m.Kind {
		case game.KindSay:
			told.Says = append(told.Says, m.Text)
		case game.KindCount:
			told.Counts = append(told.Counts, counter{m.Zone.Name, m.Zone.Owner, m.Amount})
		}
	}
	return told
}

func retellTouch(t game.Touch) touch {
	told := touch{audit.Place(t.ID), nil, t.Name, t.Deck, zone(t.From), zone(t.To), t.Shown, t.SeenBy}
	if t.Face != game.Unknown {
		told.Face = &t.Face
	}
	return told
}
