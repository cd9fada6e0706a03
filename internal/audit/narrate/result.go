package narrate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/croupier/croupier/internal/sys/safetext"
	"github.com/croupier/croupier/peer/game"
)

// Result tells a verdict in its first line, and the grounds in the rest.
func Result(players []game.Player, r *game.Result) []string {
	var lines []string
	add := func(format string, args ...any) { lines = append(lines, fmt.Sprintf(format, args...)) }
	switch r.Verdict {
	case game.Clean:
		if r.Left {
			add("Verdict: clean, up to where this seat left. %s played; every shuffle and every card shown has been checked and signed.", Count(r.Hands, "hand"))
			return slices.Concat(lines, droppedLines(players, r), scoreLines("Scores by then", players, r))
		}
		add("Verdict: clean. %s played; every shuffle and every card shown has been checked, and every seat has signed so.", Count(r.Hands, "hand"))
		return slices.Concat(lines, droppedLines(players, r), scoreLines("Final scores", players, r))
	case game.Cheated:
		add("Verdict: cheated. Signed evidence convicts %s.", Names(players, r.Convicted()))
	default:
		add("Verdict: incomplete. Not everything could be checked, and nobody is convicted.")
	}
	for _, f := range r.Faults {
		lines = append(lines, Fault(players, f))
	}
	for _, s := range r.Strays {
		add("%s %s (hand %d). That stopped the table, but proves no cheating.", Name(players, s.Seat), strings.TrimSuffix(safetext.Line(s.Reason), "."), s.Hand)
	}
	for _, a := range r.Aborts {
		lines = append(lines, abortLines(players, a, r.Dropped.Has(a.Seat))...)
	}
	if lines = append(lines, droppedLines(players, r)...); r.Left {
		add("The record ends where this seat left.")
	} else if !r.Closed && len(r.Aborts) == 0 && len(r.Faults) == 0 {
		add("The table was not closed.")
	}
	if r.Missing != 0 {
		add("The record ends while waiting for %s.", Names(players, r.Missing))
	}
	if r.Withheld != 0 {
		add("%s did not open when that was due.", Names(players, r.Withheld))
	}
	add("%d of %s passed the audit.", r.Passed, Count(r.Hands, "hand"))
	return append(lines, scoreLines("Scores after the last finished hand", players, r)...)
}

func droppedLines(players []game.Player, r *game.Result) (lines []string) {
	if back := r.Dropped &^ r.Unsigned; back != 0 {
		lines = append(lines, "Dropped, and came back to sign the log: "+Names(players, back)+".")
	}
	if r.Unsigned != 0 {
		lines = append(lines, "Dropped, and did not come back to sign the log: "+Names(players, r.Unsigned)+". Being dropped convicts nobody.")
	}
	return lines
}

func scoreLines(title string, players []game.Player, r *game.Result) []string {
	if len(r.Scores) == 0 {
		return nil
	}
	return []string{title + ": " + Scores(players, r.Scores) + "."}
}

// Scores is "ann 120, bob 80".
func Scores(players []game.Player, scores []int) string {
	items := make([]string, len(scores))
	for i, score := range scores {
		items[i] = fmt.Sprint(Name(players, i+1), " ", score)
	}
	return strings.Join(items, ", ")
}

func abortLines(players []game.Player, a game.Abort, dropped bool) []string {
	who, did := Name(players, a.Seat), " aborted the table"
	if dropped { // the table went on
		did = " aborted"
	}
	lines := []string{who + did + "."}
	if a.Reason != "" {
		lines[0] = who + did + ": " + quote(a.Reason)
	}
	if a.Again != 0 {
		lines = append(lines, fmt.Sprintf("%s asked %s to another table.", who, Names(players, a.Again)))
	}
	if a.Cause != 0 {
		lines = append(lines, fmt.Sprintf("%s says that a message from %s made the table stop.", who, Name(players, a.Cause)))
	}
	if a.Awaited != 0 {
		lines = append(lines, fmt.Sprintf("%s says that the table was waiting for %s.", who, Names(players, a.Awaited)))
	}
	return lines
}

// Fault tells who broke which rule.
func Fault(players []game.Player, f game.Fault) string {
	where := fmt.Sprint("hand ", f.Hand)
	if len(f.Rigged) > 0 {
		where = numbered("hand", f.Rigged)
	}
	if len(f.Cards) > 0 {
		const most = 3
		var cards []string
		for _, id := range f.Cards[:min(most, len(f.Cards))] {
			cards = append(cards, fmt.Sprintf("position %d of stock %d", id.Position, id.Stock))
		}
		if len(f.Cards) > most {
			cards = append(cards, fmt.Sprint(len(f.Cards)-most, " more"))
		}
		where += "; the card at " + List(cards)
	}
	return fmt.Sprintf("%s %s (%s; the evidence is %s).", Name(players, f.Seat),
		strings.TrimSuffix(safetext.Line(f.Reason), "."), where, Count(len(f.Evidence), "signed message"))
}

// Audit tells that stocks have passed.
func Audit(a *game.Audit) string {
	text := "Audit:"
	if len(a.Stocks) > 0 {
		text += " " + numbered("stock", a.Stocks) + " passed."
	} else if len(a.Opened) > 0 {
		return text + " " + numbered("stock", a.Opened) + " opened and checked."
	}
	switch {
	case a.Passed == 1:
		text += " Hand 1 was dealt fairly."
	case a.Passed > 1:
		text += fmt.Sprintf(" Hands 1 to %d were dealt fairly.", a.Passed)
	case len(a.Stocks) == 0:
		text += " every proof so far holds."
	}
	return text
}
