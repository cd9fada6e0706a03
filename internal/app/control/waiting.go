package control

import (
	"fmt"

	"github.com/croupier/croupier/internal/app/autoplay"
	"github.com/croupier/croupier/internal/audit/narrate"
	"github.com/croupier/croupier/internal/sys/safetext"
	"github.com/croupier/croupier/peer/game"
	controlv1 "github.com/croupier/croupier/proto/croupier/control/v1"
)

// waiting says whom the table waits for, and why.
func waiting(v *game.View, board game.Board) *controlv1.Waiting {
	down := autoplay.Unreachable(v)
	wait := func(seats game.Seats, reason controlv1.Waiting_Reason, what string) *controlv1.Waiting {
		text := fmt.Sprintf("Waiting for %s%s.", youAnd(v, seats), what)
		return &controlv1.Waiting{Seats: seatNumbers(seats), Reason: reason, Text: text}
	}
	switch {
	case v.Phase == game.Finished:
		return &controlv1.Waiting{Text: "The table has finished."}
	case v.Halted != "":
		return &controlv1.Waiting{Seats: seatNumbers(v.Suspects), Reason: controlv1.Waiting_REASON_DROP, Text: "Play has stopped: " + safetext.Line(v.Halted) + "."}
	case v.Question != nil:
		return wait(game.SeatsOf(v.Me), controlv1.Waiting_REASON_ANSWER, " to answer yes or no")
	case v.Held != nil:
		return &controlv1.Waiting{Seats: []int32{int32(v.Me)}, Reason: controlv1.Waiting_REASON_REFEREE, Text: "Waiting for your referee program."}
	case v.Phase != game.Closing && down != 0 && v.Changeable && v.Roster.Has(v.Me) && !canGoOnWithout(v, down):
		return wait(down, controlv1.Waiting_REASON_CONNECT, " to connect. Too few remain to go on without them, so you can only wait or abort")
	case v.Waiting&down != 0:
		return wait(v.Waiting&down, controlv1.Waiting_REASON_CONNECT, " to connect")
	case v.Phase != game.Closing && down != 0:
		// Every action needs the vote of every seat that plays.
		return wait(down, controlv1.Waiting_REASON_CONNECT, " to connect")
	case v.Waiting != 0 && v.Phase == game.Closing:
		return wait(v.Waiting, controlv1.Waiting_REASON_MESSAGES, " to finish the audit")
	case v.Waiting != 0:
		return wait(v.Waiting, controlv1.Waiting_REASON_MESSAGES, " to answer")
	case v.Phase != game.Playing || v.Step != nil && v.Step.Needs&^v.Ready == 0:
		return &controlv1.Waiting{Reason: controlv1.Waiting_REASON_MESSAGES, Text: "Waiting for the table."}
	case v.Step != nil:
		return wait(v.Step.Needs&^v.Ready, controlv1.Waiting_REASON_NEXT, " to say next ("+v.Step.Name+")")
	case v.Roster.Count() < v.Terms.FewestPlayers() && !v.InPlay():
		absent, what := v.Seats()&^v.Gone&^v.Roster, " to sit in"
		if absent.Count() > v.Terms.FewestPlayers()-v.Roster.Count() {
			what = fmt.Sprintf(", or any %d of them, to sit in", v.Terms.FewestPlayers()-v.Roster.Count())
		}
		if barToNewcomers(v) == "" {
			what += ", or for a newcomer"
		}
		return wait(absent, controlv1.Waiting_REASON_PLAYERS, fmt.Sprintf("%s: the game needs %d players", what, v.Terms.FewestPlayers()))
	case board.Turn != 0 && board.Phase != "":
		return wait(board.Turn, controlv1.Waiting_REASON_MOVE, " to move ("+board.Phase+")")
	case board.Turn != 0:
		return wait(board.Turn, controlv1.Waiting_REASON_MOVE, " to move")
	}
	return &controlv1.Waiting{Reason: controlv1.Waiting_REASON_MOVE, Text: "Anyone may move."}
}

func youAnd(v *game.View, seats game.Seats) string {
	var names []string
	if seats.Has(v.Me) {
		names = append(names, "you")
	}
	for seat := range seats.Without(v.Me).All() {
		names = append(names, narrate.Name(v.Players, seat))
	}
	return narrate.List(names)
}
