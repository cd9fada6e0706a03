package narrate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/croupier/croupier/internal/safetext"
	"github.com/croupier/croupier/peer/game"
)

// Entry tells a decided action in one line, naming each card that has a name in e:
//
//	flop: 1 card to the burn; A♠ 7♦ 2♣ to the board, face up.
//	ann (fold): 2 cards from hand to the muck.
//	bob says "raise 20"
func Entry(players []game.Player, e game.Entry) string {
	a := e.Action
	who, what := Name(players, a.Proposer), clauses(players, a, e.Cards)
	switch {
	case e.Against != 0 && a.Proposer == 0:
		return fmt.Sprintf("%s refused the step%s: %s.", Names(players, e.Against), label(a), what)
	case e.Against == game.SeatsOf(a.Proposer):
		return fmt.Sprintf("%s withdrew a proposal%s: %s.", who, label(a), what)
	case e.Against != 0:
		return fmt.Sprintf("%s refused %s's proposal%s: %s.", Names(players, e.Against.Without(a.Proposer)), who, label(a), what)
	case a.Proposer == 0:
		return fmt.Sprintf("%s: %s.", safetext.Line(a.Label), what)
	case len(a.Moves) == 1 && a.OnlySays() && (a.Label == "" || a.Label == "say" || a.Label == a.Moves[0].Text):
		return who + " " + what
	}
	return fmt.Sprintf("%s%s: %s.", who, label(a), what)
}

// Question tells what a proposal would do. The label is the proposer's choice,
// so everything after it comes from the moves.
func Question(players []game.Player, q *game.Question) string {
	return fmt.Sprintf("%s proposes%s: %s.", Name(players, q.Action.Proposer), label(q.Action), clauses(players, q.Action, q.Cards))
}

func label(a game.Action) string {
	if a.Label == "" {
		return ""
	}
	return " (" + safetext.Line(a.Label) + ")"
}

func clauses(players []game.Player, a game.Action, touches []game.Touch) string {
	var parts []string
	toldCards := false
	for _, m := range a.Moves {
		switch m.Kind {
		case game.KindMove, game.KindReveal:
			if !toldCards {
				parts, toldCards = append(parts, cardClauses(players, a, touches)...), true
			}
		case game.KindShuffle:
			parts = append(parts, shuffleClause(players, m))
		case game.KindRetire:
			parts = append(parts, retireClause(m))
		case game.KindSay:
			parts = append(parts, "says "+quote(m.Text))
		}
		if m.Close {
			break
		}
	}
	return strings.Join(parts, "; ")
}

func shuffleClause(players []game.Player, m game.Move) string {
	switch {
	case m.Deck != "":
		return fmt.Sprintf("shuffle the %s deck into %s", safetext.Line(m.Deck), Zone(players, m.Zone))
	case m.Sides != 0:
		return fmt.Sprintf("shake a die of %d sides", m.Sides)
	}
	return fmt.Sprintf("reshuffle %s into %s", Zone(players, m.Pile), Zone(players, m.Zone))
}

func retireClause(m game.Move) string {
	switch {
	case m.Close:
		return "close the table"
	case m.EndHand && len(m.Stocks) == 0:
		return "end the hand, keeping every stock"
	case m.EndHand:
		return "end the hand and retire " + numbered("stock", m.Stocks)
	}
	return "retire " + numbered("stock", m.Stocks) + " for audit, which makes the cards public"
}

// A fate is what happens alike to several cards.
type fate struct {
	from, to      game.Zone
	shown, seenBy game.Seats
}

type group struct {
	fate
	names  []string
	hidden int
	alike  game.Seats // the seats that are each dealt such a group
}

func cardClauses(players []game.Player, a game.Action, touches []game.Touch) []string {
	if len(touches) == 0 {
		// A refused action may come without its effect.
		named := map[game.CardID]bool{}
		for _, m := range a.Moves {
			for _, id := range m.Cards {
				named[id] = true
			}
		}
		return []string{"move or show " + Count(len(named), "card")}
	}
	var parts []string
	for _, g := range mergeDeals(groupByFate(touches)) {
		parts = append(parts, g.clause(players, a.Proposer))
	}
	return parts
}

func groupByFate(touches []game.Touch) []*group {
	var groups []*group
	byFate := map[fate]*group{}
	for _, t := range touches {
		f := fate{t.From, t.To, t.Shown, t.SeenBy}
		g := byFate[f]
		if g == nil {
			g = &group{fate: f}
			byFate[f], groups = g, append(groups, g)
		}
		if t.Name == "" {
			g.hidden++
		} else {
			g.names = append(g.names, safetext.Line(t.Name))
		}
	}
	return groups
}

// mergeDeals turns equal face-down deals to several seats into one group.
func mergeDeals(groups []*group) []*group {
	var merged []*group
	for _, g := range groups {
		if g.dealt() && len(g.names) == 0 {
			g.alike = g.shown
			same := func(o *group) bool { return o.alike != 0 && o.from == g.from && o.hidden == g.hidden }
			if i := slices.IndexFunc(merged, same); i >= 0 {
				merged[i].alike |= g.alike
				continue
			}
		}
		merged = append(merged, g)
	}
	return merged
}

// dealt reports whether the cards go to a hand, and only its holder has seen them.
func (g *group) dealt() bool {
	return g.from != g.to && g.toHand() && g.shown == game.SeatsOf(g.to.Owner) && g.seenBy == g.shown
}

func (g *group) toHand() bool { return g.to.Owner != 0 && g.to == game.Hand(g.to.Owner) }

func (g *group) clause(players []game.Player, proposer int) string {
	cards := strings.Join(g.names, " ")
	if g.hidden > 0 {
		cards = strings.TrimPrefix(cards+" and "+Count(g.hidden, "card"), " and ")
	}
	if g.from == g.to {
		if g.shown == 0 {
			return fmt.Sprintf("%s touched in %s", cards, Zone(players, g.to))
		}
		return fmt.Sprintf("%s in %s%s", cards, Zone(players, g.to), g.sight(players))
	}
	from := " from " + Zone(players, g.from)
	switch g.from {
	case game.Pile("stock"):
		from = ""
	case game.Hand(proposer):
		if proposer != 0 {
			from = " from hand"
		}
	}
	switch {
	case g.alike.Count() > 1:
		return fmt.Sprintf("%s each%s to %s", cards, from, Names(players, g.alike))
	case g.toHand():
		return fmt.Sprintf("%s%s to %s%s", cards, from, Name(players, g.to.Owner), g.sight(players))
	}
	return fmt.Sprintf("%s%s to %s%s", cards, from, Zone(players, g.to), g.sight(players))
}

// sight says who gets to see the cards, unless it is just their new holder.
func (g *group) sight(players []game.Player) string {
	switch {
	case g.shown == 0 && g.toHand() && !g.seenBy.Has(g.to.Owner):
		return ", unseen"
	case g.shown == 0:
		return ""
	case g.seenBy == game.AllSeats(len(players)) && (len(players) > 2 || !g.passed()):
		return ", face up"
	case g.passed():
		return ""
	}
	return ", shown to " + Names(players, g.shown)
}

func (g *group) passed() bool {
	return g.from != g.to && g.toHand() && g.shown == game.SeatsOf(g.to.Owner)
}
