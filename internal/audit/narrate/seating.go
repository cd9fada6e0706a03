package narrate

import (
	"fmt"
	"slices"

	"github.com/croupier/croupier/peer/game"
)

// Told is what the referee says of an accepted action, with who came and went by it.
func Told(players []game.Player, e game.Entry) []string {
	if e.Against != 0 || e.Disowned {
		return nil
	}
	cause, about := seatingCause(players, e)
	return slices.Concat(cause, e.Told, seatingEffects(players, e, about))
}

// IsRebuild reports whether moves are a stage of rebuilding the stocks after a drop.
func IsRebuild(moves []game.Move) bool { return len(moves) == 1 && moves[0].Kind == game.KindRebuild }

func isSeating(e game.Entry) bool {
	return e.Drop != nil || e.Action.ChangesSeats() || IsRebuild(e.Action.Moves)
}

// seatingCause tells an action that is only about the seats, and whom it has then told of.
func seatingCause(players []game.Player, e game.Entry) (lines []string, about game.Seats) {
	if d := e.Drop; d != nil {
		return dropLines(players, d), d.Dropped
	} else if !isSeating(e) {
		return nil, 0
	}
	m, seat := e.Action.Moves[0], e.Action.Proposer
	who, atOnce := Name(players, seat), (e.Seated | e.Unseated).Has(seat)
	text := who + " leaves the table."
	switch {
	case m.Kind == game.KindRebuild:
		text = "The cards that no remaining player has seen are shuffled afresh. Everyone keeps their own."
	case m.Kind == game.KindJoin:
		text = fmt.Sprintf("%s joins the table, at %s's invitation.", word(m.Player.Name), who)
	case m.Kind == game.KindSitOut && atOnce:
		text = who + " sits out."
	case m.Kind == game.KindSitOut:
		text = who + " will sit out from the next hand."
	case m.Kind == game.KindSitIn && atOnce:
		text = who + " sits in."
	case m.Kind == game.KindSitIn:
		text = who + " will play the next hand."
	}
	return []string{text}, game.SeatsOf(seat)
}

func dropLines(players []game.Player, d *game.Drop) []string {
	if d.Dropped == 0 {
		return []string{"An unfinished drop was called off, which changes nobody's seat."}
	}
	lines := []string{fmt.Sprintf("%s dropped %s.", Names(players, d.By), Names(players, d.Dropped))}
	if d.RevealDue {
		lines = append(lines, "A reveal was due.")
	}
	if d.Disputed != 0 {
		lines = append(lines, Names(players, d.Disputed)+" disputed the last reveal.")
	}
	return lines
}

func seatingEffects(players []game.Player, e game.Entry, told game.Seats) (lines []string) {
	if e.Voids && e.EndsHand { // a referee ends the hand later, and says itself if it is void
		lines = append(lines, "The hand is void.")
	}
	if seats := e.Unseated &^ told; seats != 0 {
		lines = append(lines, "Play goes on without "+Names(players, seats)+".")
	}
	if seats := e.Seated &^ told; seats != 0 {
		lines = append(lines, "Play now includes "+Names(players, seats)+".")
	}
	return lines
}

// seatingClause is what a proposed change of seats would do.
func seatingClause(m game.Move) string {
	switch m.Kind {
	case game.KindSitOut:
		return "sit out"
	case game.KindSitIn:
		return "play again from the next hand"
	case game.KindLeave:
		return "leave the table"
	case game.KindJoin:
		return fmt.Sprintf("give a seat to %s (key %s), who can then read the whole log and is dealt in at the next hand", word(m.Player.Name), m.Player.Key.Fingerprint())
	}
	return "rebuild the stock"
}
