package audit

import (
	"fmt"
	"slices"
	"time"

	"github.com/croupier/croupier/internal/audit/narrate"
	"github.com/croupier/croupier/internal/protocol/ledger"
	"github.com/croupier/croupier/internal/protocol/referee"
	"github.com/croupier/croupier/peer/game"
)

// A SeatChange is players coming or going. Its JSON is the audit command's.
type SeatChange struct {
	Kind   ChangeKind `json:"kind"`
	Seats  game.Seats `json:"seats"`
	Action int        `json:"action"`
	Hand   int        `json:"hand"` // in which it happened or, for sitting in and out, from which it holds
	// Time is when the owner of the fullest transcript took it in, on that seat's word. It may be nil.
	Time *time.Time `json:"time"`
	// Voided is set if it left the hand with no winner.
	Voided bool `json:"voided"`

	// As in game.Drop.
	By        game.Seats `json:"by"`
	RevealDue bool       `json:"reveal_due"`
	Disputed  game.Seats `json:"disputed"`
}

// A ChangeKind says how players came or went.
type ChangeKind string

// The kinds of SeatChange.
const (
	Joined  ChangeKind = "joined"
	SatIn   ChangeKind = "sat_in"
	SatOut  ChangeKind = "sat_out"
	Left    ChangeKind = "left"
	Dropped ChangeKind = "dropped"
)

// attendance is what one record shows of who came and went.
type attendance struct {
	changes []SeatChange
	voided  []int          // the hands that a seat's going made void
	game    *referee.State // after the last accepted action; nil with no referee
}

// voids reports whether a round left its hand with no winner. One that was won
// already keeps its result, though its cards are still on the table.
func (a *attendance) voids(r *ledger.Round) bool {
	return r.Effect.Voids && (a.game == nil || len(a.game.Board().Result) == 0)
}

func (a *attendance) note(r *ledger.Round) {
	if !r.Accepted() {
		return
	}
	voids := a.voids(r)
	a.game = r.After.Game()
	add := func(c SeatChange) {
		if c.Action = r.Index; c.Seats != 0 {
			a.changes = append(a.changes, c)
		}
	}
	before, after := r.Before.Layout, r.Effect.After
	unseated := before.Roster &^ after.Roster &^ after.Gone
	switch d := r.Drop; {
	case d != nil:
		add(SeatChange{Kind: Dropped, Seats: d.Dropped, Hand: r.Hand, Voided: voids, By: d.By, RevealDue: d.RevealDue, Disputed: d.Disputed})
		unseated &^= d.Dropped
	case r.Effect.Joins != nil:
		add(SeatChange{Kind: Joined, Seats: game.SeatsOf(after.Seats), Hand: r.Hand})
	case r.Action.ChangesSeats() && r.Action.Moves[0].Kind == game.KindLeave:
		add(SeatChange{Kind: Left, Seats: game.SeatsOf(r.Action.Proposer), Hand: r.Hand, Voided: voids})
	}
	add(SeatChange{Kind: SatOut, Seats: unseated, Hand: after.Hand})
	add(SeatChange{Kind: SatIn, Seats: after.Roster &^ before.Roster, Hand: after.Hand})
	if voids {
		a.voided = append(a.voided, r.Hand)
	}
}

func (r *Report) addAttendance(from *replay) {
	r.Attendance, r.voided = from.story.changes, from.story.voided
	// The seal alone vouches for the times.
	for i, c := range r.Attendance {
		if at, ok := from.records.reader.Times[c.Action]; ok && from.Damage == "" {
			r.Attendance[i].Time, r.clockOwner = &at, from.Seat
		}
	}
}

// Voided reports whether a hand had no winner because a player went. Its dealing can still pass.
func (r *Report) Voided(hand int) bool {
	_, found := slices.BinarySearch(r.voided, hand)
	return found
}

// AttendanceLines says who came and went, in sentences that are safe to print and blame nobody.
func (r *Report) AttendanceLines() []string {
	if len(r.Attendance) == 0 {
		return nil
	}
	lines := []string{"Who came and went:"}
	if r.clockOwner != 0 {
		lines[0] = fmt.Sprintf("Who came and went, by %s's clock:", narrate.Name(r.Players, r.clockOwner))
	}
	for _, c := range r.Attendance {
		when := "  "
		if c.Time != nil {
			when += c.Time.Local().Format("2006-01-02 15:04:05 MST  ")
		}
		lines = append(lines, when+r.tell(c))
	}
	return lines
}

var changeWords = map[ChangeKind]string{
	Joined: "%s joined in hand %d", SatIn: "%s sat in from hand %d", SatOut: "%s sat out from hand %d", Left: "%s left in hand %d",
	Dropped: "Play went on without %s in hand %d",
}

func (r *Report) tell(c SeatChange) string {
	line := fmt.Sprintf(changeWords[c.Kind]+" (action %d)", narrate.Names(r.Players, c.Seats), c.Hand, c.Action)
	if c.Kind == Dropped {
		line += ": dropped by " + narrate.Names(r.Players, c.By)
	}
	if c.RevealDue {
		line += ", while a reveal was due"
	}
	if c.Disputed != 0 {
		line += "; the last action was done again at the word of " + narrate.Names(r.Players, c.Disputed)
	}
	if c.Voided {
		line += ". That made the hand void"
	}
	return line + "."
}
